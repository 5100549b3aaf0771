# yaml-language-server: $schema=../.critpress/combatants.schema.json
# A sample party. To give an attack bonus outright, write "bonus: +7" in place of bab.
fighter:
  name: Brannoc
  text: Fighter, level 5
  icon: visored-helm
  attack: {class: fighter, level: 5, bab: +6, damage_mod: +0}
  defense: {ac: 17, hp: 31, tags: [armored, shield]}
  weapons:
    - {weapon: longsword, name: Longsword +1, magic: +1}
    - longbow
dwarf:
  name: Hild
  text: Dwarf fighter, level 4
  icon: dwarf-face
  attack: {class: fighter, level: 4, bab: +5, damage_mod: +1}
  defense: {ac: 16, hp: 28, tags: armored}
  weapons: [battle-axe, halberd]
cleric:
  name: Odo
  text: Cleric, level 4
  icon: holy-symbol
  attack: {class: cleric, level: 4, bab: +3}
  defense: {ac: 15, hp: 19, tags: [armored, shield]}
  weapons: [mace, sling]
thief:
  name: Wren
  text: Thief, level 5
  icon: hood
  attack: {class: thief, level: 5, bab: +4}
  defense: {ac: 13, hp: 15, tags: soft}
  weapons:
    - {weapon: rapier, crit_on: 19}
    - dagger
mage:
  name: Ysolde
  text: Magic-user, level 4
  icon: pointy-hat
  attack: {class: mage, level: 4, bab: +1}
  defense: {ac: 10, hp: 10, tags: soft}
  weapons: [quarterstaff]
