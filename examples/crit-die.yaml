# A character's class gives a crit die, and luck moves the roll.
title: Crit die and luck
summary: A natural 20 rolls your crit die plus your luck, so veterans reach the grisly rows.
trigger: An attack crits on a natural **20**.
steps:
  - Roll damage as usual.
  - Roll your **crit die + luck** on the table, and add its result.

inputs:
  bonus: {label: Attack bonus, in_sentence: attack bonus, default: +2, range: -5 to +20}
  ac: {label: AC, default: 14, range: 5 to 30}
  hp: {label: Hit points left, in_sentence: hit points left, default: 12, range: 1 to 999}
  damage: 1d8
  crit_die: 1d12
  luck: {default: +0, range: -3 to +3}

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural is 20: [{mark: hit}, {mark: crit}, {damage: damage}, {roll_on: blows, plus: luck}]
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage}]
        otherwise: {say: A miss.}

tables:
  blows:
    title: Mighty blows
    roll: crit_die
    rows:
      0 or less: {id: jarred, text: The blow jars your arm. Nothing more.}
      1-4: {id: solid, text: A solid strike deals 1d4 more., damage: 1d4}
      5-8: {id: reeling, text: The foe takes 1d6 more and acts last next round., damage: 1d6, effect: {acts: last}}
      9-11: {id: floored, text: The foe takes 2d6 more and falls., damage: 2d6}
      12+: {id: opened, text: "The foe takes 2d6 more, and you attack again.", damage: 2d6, steps: {do: attack}}

blocks:
  blows:
    table: blows
    across: {luck: [-2, 0, +2]}

examples:
  lucky:
    text: A lucky warrior (+2) with a d12 crit die deals 1d8.
    given: {luck: +2}
    dice: [20, 5, 7, 3, 4]
    expect: {damage: 12, row: floored, chance(opened): 1/4}
