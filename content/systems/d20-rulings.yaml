# The rulings that the three shipped systems share.
extends: d20
base: yes

rulings:
  naturals: >-
    A natural 20 always hits, even when its margin is below zero, and a natural 1 always misses.
    Any other roll has to hit before it can crit.
  least-damage: >-
    Rolled damage is never below 1, and that floor comes before any multiple or crit bonus.
    Maximum damage counts flat modifiers, so it is {highest(1d6+1)} for 1d6+1.
  same-target: The odds assume that every extra attack faces the same target, and they count all its damage.
