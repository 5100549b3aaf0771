# Each card has only its owner's table, with their crit die and luck worked in.
brakka:
  text: Warrior, level 5
  attack: {class: warrior, level: 5, luck: +1, bonus: +6}
  defense: {ac: 16, hp: 38}
  weapons: [battle-axe]
fennel:
  text: Thief, level 3
  attack: {class: thief, level: 3, luck: +2, bonus: +3}
  defense: {ac: 13, hp: 14}
  weapons: [dagger]
anselm:
  text: Priest, level 3
  attack: {class: priest, level: 3, luck: +0, bonus: +2}
  defense: {ac: 15, hp: 19}
  weapons: [mace]
ysolde:
  text: Wizard, level 2
  attack: {class: wizard, level: 2, luck: -1, bonus: +1}
  defense: {ac: 10, hp: 7}
  weapons: [staff]
