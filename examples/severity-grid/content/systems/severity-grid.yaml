title: Severity grid
summary: An open-ended roll on your weapon's chart gives the damage, and how grave a crit to roll.
icon: crossed-swords
trigger: A hit crits if the chart gives a **letter**, as in 13 B slash.
steps:
  - Roll **d100**. On 96 or more, roll again and add. A first roll of 4 or less always misses.
  - Add your offense, and subtract their defense.
  - Find the total on your weapon's chart, under their armor. Deal that many hits.
  - For a crit, roll **d100** on the table named, and read that letter's column.

inputs:
  offense: {label: Offense, in_sentence: offense, default: +60, range: 0 to +120, role: skill}
  chart: {label: Chart, in_sentence: chart, options: {blade: Blade, hammer: Hammer}}
  defense: {label: Defense, in_sentence: defense, default: 20, range: 0 to 50, role: defense}
  hits: {label: Hits, in_sentence: hits, default: 50, range: 1 to 150, role: health}
  armor: {label: Armor, in_sentence: armor, options: {leather: Leather, mail: Mail, plate: Plate}}

lookups:
  # `gives` names each part of a cell such as "13 B slash". A part that is left off is `none`.
  blade:
    title: Blade chart
    key: Total
    columns: [Leather, Mail, Plate]
    gives: [blade_hits, blade_severity, blade_table]
    rows:
      69 or less: [0, 0, 0]
      70-89: [4, 2, 1]
      90-109: [8 A slash, 5, 3]
      110-129: [13 B slash, 8 A slash, 5 A crush]
      130+: [19 C slash, 13 B slash, 8 A slash]
  hammer:
    title: Hammer chart
    key: Total
    columns: [Leather, Mail, Plate]
    gives: [hammer_hits, hammer_severity, hammer_table]
    rows:
      69 or less: [0, 0, 0]
      70-89: [3, 3, 2]
      90-109: [6, 6 A crush, 5]
      110-129: [10 A crush, 10 B crush, 8 A crush]
      130+: [15 B crush, 14 C crush, 12 B crush]

rules:
  attack:
    - {roll: natural = d100!>=96, as: Attack roll}
    - {set: score = natural + offense - defense, as: Total}
    - when:
        natural <= 4: {say: A clumsy miss.}
        chart is blade:
          - {set: "dealt = blade_hits(score, armor)", as: hidden}
          - set: severity = blade_severity(score, armor)
          - {set: "kind = blade_table(score, armor)", as: Table}
          - do: land
        otherwise:
          - {set: "dealt = hammer_hits(score, armor)", as: hidden}
          - set: severity = hammer_severity(score, armor)
          - {set: "kind = hammer_table(score, armor)", as: Table}
          - do: land
  land:
    - when:
        dealt > 0:
          - mark: hit
          - damage: dealt
          - when:
              # The chart's words pick the table, and then one column of it.
              severity is not none: [{mark: crit}, {roll_on: kind, column: severity}]

tables:
  slash:
    title: Slash crits
    roll: d100
    columns: [A, B, C]
    rows:
      01-30:
        - "**Torn sleeve.** Only pride is hurt."
        - {text: "**Nicked ear.** +2 hits.", damage: 2}
        - {text: "**Raked ribs.** +4 hits.", damage: 4}
      31-60:
        - {text: "**Skinned knuckles.** +1 hit.", damage: 1}
        - {text: "**Cut calf.** +3 hits, and half speed.", damage: 3}
        - {text: "**Open thigh.** +6 hits, and bleeds 2 a round.", damage: 6, effect: {bleed: 2}}
      61-80:
        - {text: "**Scored cheek.** +2 hits, and a fine scar.", damage: 2}
        - {text: "**Slit forearm.** +5 hits, and bleeds 1 a round.", damage: 5, effect: {bleed: 1}}
        - {text: "**Cut sinew.** +8 hits. The arm hangs useless.", damage: 8}
      81-95:
        - {text: "**Cut strap.** +3 hits. The shield falls.", damage: 3}
        - {text: "**Scalp wound.** +7 hits, and blind for a round.", damage: 7}
        - {text: "**Belly wound.** +12 hits, and stunned for 2 rounds.", damage: 12, effect: {stunned: yes, rounds: 2}}
      96-00:
        - {text: "**Lost finger.** +5 hits. The weapon drops.", damage: 5}
        - {text: "**Cleft shoulder.** +10 hits, and stunned for 2 rounds.", damage: 10, effect: {stunned: yes, rounds: 2}}
        - {text: "**Throat.** +25 hits, and bleeds 6 a round.", damage: 25, effect: {bleed: 6}}
  crush:
    title: Crush crits
    roll: d100
    columns: [A, B, C]
    rows:
      01-30:
        - "**Loud clang.** Everyone looks round."
        - {text: "**Bruised hip.** +2 hits.", damage: 2}
        - {text: "**Jarred spine.** +5 hits.", damage: 5}
      31-60:
        - {text: "**Mashed toe.** +2 hits.", damage: 2}
        - {text: "**Breathless.** +4 hits, and acts last next round.", damage: 4, effect: {acts: last}}
        - {text: "**Bowled over.** +7 hits, and lands two paces back.", damage: 7}
      61-80:
        - {text: "**Dead arm.** +3 hits, and −10 offense for a round.", damage: 3, effect: {attack: {offense: -10}}}
        - {text: "**Flat nose.** +6 hits, and stunned for a round.", damage: 6, effect: {stunned: yes}}
        - {text: "**Stove ribs.** +10 hits, and −20 offense.", damage: 10, effect: {attack: {offense: -20}, rounds: all}}
      81-95:
        - {text: "**Buckled knee.** +4 hits, and must kneel.", damage: 4}
        - {text: "**Broken collarbone.** +8 hits, and −20 offense.", damage: 8, effect: {attack: {offense: -20}, rounds: all}}
        - {text: "**Smashed hip.** +14 hits, and cannot stand.", damage: 14}
      96-00:
        - {text: "**Seeing stars.** +6 hits, and stunned for a round.", damage: 6, effect: {stunned: yes}}
        - {text: "**Temple.** +12 hits, and out cold for a minute.", damage: 12, effect: {down: yes}}
        - {text: "**Caved helm.** +25 hits, and out cold for a day.", damage: 25, effect: {down: yes}}
