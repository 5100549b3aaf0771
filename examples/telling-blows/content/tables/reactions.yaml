title: Reactions
note: Roll when you do not know how strangers feel.
icon: duality-mask
order: 9
roll: 2d6
rows:
  2: Weapons come out.
  3-5: They want you gone, or want a toll.
  6-8: They watch, and let you speak first.
  9-11: They will trade goods or news.
  12: They need help, and will repay it.
