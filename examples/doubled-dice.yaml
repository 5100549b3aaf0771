# A natural 20 rolls the damage dice twice. Flat modifiers are added once.
title: Doubled dice
summary: A natural 20 doubles the damage dice, and advantage makes one nearly twice as likely.
trigger: An attack crits on a natural **20**.
steps:
  - Roll all the damage dice **twice**, and add the modifier once.

inputs:
  bonus: {label: Attack bonus, in_sentence: attack bonus, default: +5, range: -5 to +20}
  ac: {label: AC, default: 15, range: 5 to 30}
  hp: {label: Hit points left, in_sentence: hit points left, default: 20, range: 1 to 999}
  damage: 1d8+3
  advantage: no

rules:
  attack:
    - roll: natural = 2d20kh1 if advantage else d20
      as: Attack roll
    - when:
        natural is 20: [{mark: hit}, {mark: crit}, {damage: dice_of(damage) + damage}]
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage}]
        otherwise: {say: A miss.}

examples:
  with-advantage:
    text: With advantage, an attacker at +5 deals 1d8+3 against AC 15.
    given: {advantage: yes}
    dice: [7, 20, 6, 2]
    expect: {damage: 11, chance(crit): 39/400}
