# The shortest useful system: borrow the d20 inputs, and add one table.
extends: d20
title: Plain d6 crits
summary: One d6 decides, from a little more damage to triple.
trigger: An attack crits on a natural **20**.
steps: Roll a d6 on the table.

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural is 20: [{mark: hit}, {mark: crit}, {roll_on: crits}]
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: blow}]
        otherwise: {say: A miss.}

tables:
  crits:
    roll: d6
    rows:
      1-2: {text: Damage + 2, damage: blow + 2}
      3: {text: Maximum damage, damage: maximum}
      4-5: {text: Damage × 2, damage: blow * 2}
      6: {text: Damage × 3, damage: blow * 3}
