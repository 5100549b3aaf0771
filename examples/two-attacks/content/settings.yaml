title: Steel and sparks
description: Several attacks in a turn, doubled dice, lasting injuries and a deck of flourishes.
# The sample turn in the lethality report.
lethality:
  set: {attacks: 2, modifier: +3}
