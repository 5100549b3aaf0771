# yaml-language-server: $schema=../../.critpress/table.schema.json
title: Telling wounds
roll: 2d6
ours: yes
note: Roll when a crit leaves its target standing, under any of the systems.
columns: [Wound, Lasts]
rows:
  2: ["**Hamstrung.** Half speed, and no charging.", Until healed by magic]
  3-4: ["**Numb arm.** Drop what that hand holds.", 1d4 rounds]
  5-6: ["**Winded.** −1 to hit.", Until a short rest]
  7: ["**A scar to boast of.** No other effect.", For life]
  8-9: ["**Driven back.** Give 5 feet of ground, or fall.", At once]
  10-11: ["**Blood in the eyes.** −2 to hit.", Until wiped; one round]
  12: ["**Out cold.** Fall senseless.", 1d6 rounds]
