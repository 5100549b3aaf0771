title: $title
summary: A d20 attack against AC. A natural 20 deals its usual damage, and then rolls on the table.
extends: d20
trigger: An attack crits on a natural **20**.
steps:
  - Roll damage as usual, and then roll on the table.

# A row adds to the hit. Its damage may use "dealt" and "maximum", so "damage: dealt" doubles it.
rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural is 20:
          - mark: hit
          - mark: crit
          - {roll: dealt = blow, as: Damage roll}
          - damage: dealt
          - roll_on: $table
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: blow}]
        otherwise: {say: A miss.}
