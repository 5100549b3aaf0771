base: yes
inputs:
  bonus: {label: Attack bonus, default: +2, range: -2 to +8, text: All that is added to the roll.}
  ac: {label: AC, default: 13, range: 8 to 20}
  hp: {default: 10, range: 1 to 60}
  damage: {default: 1d6, dice: yes}
  crit_on: {default: 20, range: 18 to 20}
  weapon_tags:
    tags: {blade: Cuts., heavy: Needs both hands.}
  target_tags:
    tags: {mailed: Wears mail., dead: Does not bleed.}
rulings:
  naturals: A natural 1 always misses.
