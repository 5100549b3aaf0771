title: Scars
note: Roll when a grievous wound heals.
icon: stitched-wound
order: 7
roll: d6
rows:
  1: It aches a day before a storm.
  2: Old soldiers see it and buy you a drink.
  3: It matches one on a wanted poster.
  4: It itches when its maker's kin are near.
  5: It gives you an edge to threaten.
  6: It is shaped like a coastline. Which one?
