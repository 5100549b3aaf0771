title: Morale
note: Test when the leader falls, half are down, or a card says so.
icon: flying-flag
order: 8
roll: 2d6
rows:
  2-3: {name: Rout, icon: run, text: They drop everything and run.}
  4-5: {name: Yield, icon: kneeling, text: They beg for terms.}
  6-7: {name: Fall Back, icon: return-arrow, text: They retreat in good order.}
  8-10: {name: Hold, icon: shield, text: They fight on.}
  11-12: {name: Fury, icon: enrage, text: Their next attacks have an edge.}
