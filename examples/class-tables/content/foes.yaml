secret: no  # Without this line, only the GM's edition has these foes.
cutpurse:
  icon: hood
  attack: {class: thief, level: 1, luck: +0, bonus: +1}
  defense: {ac: 12, hp: 6}
  weapons: [dagger]
pit-champion:
  icon: orc-head
  attack: {class: warrior, level: 4, luck: +0, bonus: +5}
  defense: {ac: 15, hp: 30}
  weapons: [battle-axe]
