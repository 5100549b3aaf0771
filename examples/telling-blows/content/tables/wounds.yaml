title: Lasting wounds
note: When a card names one, roll in that column. To heal, 1–3 is light, 4–5 serious and 6 grievous.
icon: broken-bone
order: 5
roll: d6
columns: [Head, Body, Arm, Leg]
rows:
  1-3:
    severity: light
    text: [Setback to notice things., Setback to run or swim., Setback to climb or lift., Setback to jump or sneak.]
  4-5:
    severity: serious
    text: ["**Dazed** as each fight starts.", Rest heals half as much., No shield or two-handed weapon., "**Slowed.**"]
  6:
    severity: grievous
    text: [Setback to shoot or cast., "**Weakened.**", The arm is useless., "**Slowed,** and needs a crutch."]
