title: My system
summary: A natural 20 deals the most that the weapon can, and rolls on a table.
trigger: An attack crits on a natural **20**.
steps:
  - Deal **maximum damage**, and roll on the table.

# What the odds depend on. Weapons, party members and foes set these.
inputs:
  bonus: {label: Attack bonus, default: +5, range: -5 to +20}
  ac: {label: AC, default: 15, range: 5 to 30}
  hp: {label: Hit points left, default: 20, range: 1 to 999}
  damage: 1d8+3

# One attack, step by step. Under "when", the first test that holds is the one that runs.
rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural is 20: [{mark: hit}, {mark: crit}, {damage: highest(damage)}, {roll_on: results}]
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage}]
        otherwise: {say: A miss.}

tables:
  results:
    roll: d6
    rows:
      1-3: The foe is driven back.
      4-5: {text: The foe bleeds 1 a round., effect: {bleed: 1}}
      6: {text: Roll the damage again and add it., damage: damage}
