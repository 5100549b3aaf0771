title: Double the dice
summary: A crit rolls every damage die twice.
icon: dice-twenty-faces-twenty
trigger: You crit when the d20 shows **{crit_on | your crit number}** or more.
steps:
  - Roll all the damage dice **twice**, and add your modifier once.
  - Ambush dice go on your first hit of the turn. If that is the crit, roll them twice too.

inputs:
  bonus: {label: Attack bonus, in_sentence: attack bonus, role: skill, default: +6, range: 0 to +14}
  ac: {label: AC, role: defense, default: 15, range: 8 to 22}
  hp: {label: Hit points left, in_sentence: hit points left, role: health, default: 22, range: 1 to 200}
  damage: {label: Damage dice, in_sentence: damage dice, role: damage, default: 1d8}
  modifier: {label: Damage modifier, in_sentence: damage modifier, default: +0, range: 0 to +7}
  crit_on: {label: Crits on, in_sentence: crits on, default: 20, range: 18 to 20}
  attacks: {label: Attacks, in_sentence: attacks, default: 1, range: 1 to 3}
  ambush: {label: Ambush dice, in_sentence: ambush dice, default: 0, dice: yes}
  advantage: {label: Advantage, in_sentence: advantage, default: no}

# The rules are for one attack. After a hit, `ambush` is 0 for the rest of the turn.
turn:
  attacks: attacks
  once: ambush

rules:
  attack:
    - roll: natural = 2d20kh1 if advantage else d20
    - when:
        natural >= crit_on: [{mark: hit}, {mark: crit}, {do: crit}]
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage + ambush + modifier}]
  crit:
    - damage: repeat(damage + ambush, 2) + modifier
