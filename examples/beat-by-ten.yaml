# Results come in four degrees: 0 and 1 miss, 2 hits and 3 crits.
title: Beat it by ten
summary: Beating the AC by 10 doubles the damage, and a natural 20 or 1 moves the result a step.
trigger: An attack crits when its total beats the AC by **10 or more**.
steps:
  - A natural 20 makes the result one step better, and a natural 1 one step worse.
  - On a crit, roll damage and **double it**.

inputs:
  bonus: {label: Attack bonus, in_sentence: attack bonus, default: +9, range: -5 to +20}
  ac: {label: AC, default: 16, range: 5 to 30}
  hp: {label: Hit points left, in_sentence: hit points left, default: 20, range: 1 to 999}
  damage: 1d8+4

lookups:
  degree_for:
    title: Degree of success
    key: Total less AC
    rows:
      -10 or less: 0
      -9 to -1: 1
      0-9: 2
      10+: 3

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - set: degree = degree_for(natural + bonus - ac) + (1 if natural is 20 else -1 if natural is 1 else 0)
    - when:
        degree >= 3: [{mark: hit}, {mark: crit}, {damage: damage * 2}]
        degree is 2: [{mark: hit}, {damage: damage}]
        otherwise: {say: A miss.}

examples:
  ten-over:
    text: An attacker at +9 deals 1d8+4 against AC 16.
    dice: [17, 5]
    expect: {damage: 18, chance(crit): 1/5}
