# yaml-language-server: $schema=../../.critpress/table.schema.json
# Each file in this folder becomes a web page, a screen panel, a deck of cards and a handout.
title: Quick crits
roll: 2d6                 # any dice: d20, d100, d66, 3d6
note: Roll when an attack hits with a natural 20.

# Every roll needs exactly one row. "critpress check" finds gaps and overlaps.
# Put quotes around text that starts with ** or holds a colon or a #.
rows:
  2-6: Maximum damage.
  7-9: Maximum damage, and the foe is **driven back** 5 feet.
  10-11: Maximum damage, and the foe is **knocked down**.
  12: "**A telling blow.** Double the maximum damage."
