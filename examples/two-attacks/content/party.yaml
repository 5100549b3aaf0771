maud:
  text: Veteran of the border wars
  attack: {bonus: +7, modifier: +4, attacks: 2, crit_on: 19}
  defense: {ac: 17, hp: 44}
  # She rerolls 1s and 2s once, and her card says so in words.
  weapons: [{weapon: greatsword, damage: 2d6ro<=2}]
finch:
  text: Cutpurse
  attack: {bonus: +7, modifier: +4, attacks: 1, ambush: 3d6, advantage: yes}
  defense: {ac: 15, hp: 30}
  weapons: rapier
oriel:
  text: Scout
  attack: {bonus: +6, modifier: +3, attacks: 2, ambush: 1d8}
  defense: {ac: 15, hp: 36}
  weapons: hand-axe
