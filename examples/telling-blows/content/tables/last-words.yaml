title: Last words
note: For a foe who deserves some.
icon: tombstone
order: 11
roll: d6
rows:
  1: “We were paid to lose.”
  2: “Take the ring to my sister.”
  3: “Who will feed it now?”
  4: “You are a day too late.”
  5: “That was well struck.”
  6: “Ask your friend how we found you.”
