title: Class tables
summary: Each class has its own crit table, and a crit die that reaches further down it with every few levels.
icon: dice-twenty-faces-twenty
trigger: A natural **20** crits. So does a warrior's hit on 19, or on 18 from level 5.
steps:
  - Roll **d20** plus your bonus against AC. A 1 always misses, and a 20 always hits.
  - On a hit, roll your weapon's damage.
  - On a crit, also roll on your class's table, with your **crit die plus luck**.

# `bonus`, `damage`, `ac` and `hp` would have these roles by their names alone.
inputs:
  class:
    label: Class
    in_sentence: class
    options: {warrior: Warrior, thief: Thief, priest: Priest, wizard: Wizard}
  level: {label: Level, in_sentence: level, default: 1, range: 1 to 10}
  luck: {label: Luck, in_sentence: luck, default: +0, range: -3 to +3}
  bonus: {label: Attack bonus, in_sentence: attack bonus, default: +2, range: 0 to +10, role: skill}
  damage: {label: Damage, in_sentence: damage, default: 1d8, role: damage}
  ac: {label: AC, default: 14, range: 8 to 22, role: defense}
  hp: {label: Hit points, in_sentence: hit points, default: 12, range: 1 to 100, role: health}

lookups:
  # The level picks a row, and the class picks a column.
  crit_die:
    title: Crit die
    key: Level
    columns: [Warrior, Thief, Priest, Wizard]
    rows:
      1-2: [d8, d6, d6, d4]
      3-4: [d10, d8, d6, d4]
      5-7: [d12, d10, d8, d6]
      8-10: [d20, d12, d10, d8]

values:
  own_die: crit_die(level, class)
  threat: 20 if class is not warrior else 19 if level < 5 else 18

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural is 20 or (natural >= threat and natural + bonus >= ac):
          - mark: hit
          - mark: crit
          - damage: damage
          # Each option of `class` is also the name of a table.
          - {roll_on: class, plus: luck}
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage}]

tables:
  warrior:
    title: Warrior crits
    roll: own_die
    rows:
      2 or less: {name: Heavy blow, text: +1d6 damage., damage: 1d6}
      3-5: {name: Driven back, text: "+1d6 damage, and you take the foe's ground.", damage: 1d6}
      6-8: {name: Splinters, text: "+1d8 damage, and a shield or weapon breaks.", damage: 1d8}
      9-11: {name: Felled, text: "+2d6 damage, and the foe lands on its back.", damage: 2d6}
      12-15: {name: Red arc, text: +2d8 damage. Lesser foes check morale., damage: 2d8}
      16+: {name: One for the songs, text: "+4d8 damage, and a limb of your choice.", damage: 4d8}
  thief:
    title: Thief crits
    roll: own_die
    rows:
      2 or less: {name: Light fingers, text: You come away with the foe's purse.}
      3-4: {name: Low blow, text: "+1d4 damage, and the foe acts last.", damage: 1d4, effect: {acts: last}}
      5-6: {name: Heel cut, text: "+1d6 damage, and half speed.", damage: 1d6}
      7-9: {name: Between the ribs, text: +2d6 damage. The foe cannot cry out., damage: 2d6}
      10+: {name: Never saw you, text: "+3d6 damage, and you are hidden again.", damage: 3d6}
  priest:
    title: Priest crits
    roll: own_die
    rows:
      2 or less: {name: Rebuke, text: The foe has −2 on its next attack., effect: {attack: {bonus: -2}}}
      3-4: {name: Humbled, text: "+1d4 damage, and the foe falls to its knees.", damage: 1d4}
      5-6: {name: Heartened, text: "+1d6 damage, and an ally heals as much.", damage: 1d6}
      7-9: {name: Tolling blow, text: +1d10 damage. The unquiet dead draw back., damage: 1d10}
      10+: {name: Judgment, text: "+2d10 damage, in a shaft of white light.", damage: 2d10}
  wizard:
    title: Wizard crits
    roll: own_die
    rows:
      1 or less: {name: Astonishment, text: You both stare. Step away unharmed.}
      2-3: {name: Applied anatomy, text: +1d4 damage., damage: 1d4}
      4-5: {name: Stray spark, text: "+1d6 damage, and the foe's hair is alight.", damage: 1d6}
      6-7: {name: Sudden insight, text: +1d6 damage. Recall a spent spell., damage: 1d6}
      8+: {name: Something answers, text: +2d8 damage. It will want a favor., damage: 2d8}
