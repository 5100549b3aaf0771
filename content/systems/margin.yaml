# yaml-language-server: $schema=../../.critpress/system.schema.json
extends: d20-rulings
title: Margin crits
icon: crossed-swords
summary: The cleaner the hit, the harder the crit, and every crit earns another attack.
credit: A house rule written for Dark Fantasy Basic.

trigger: An attack crits when it hits with a natural **{crit_on}{'' if crit_on is 20 else ' or more'}**.
steps:
  - Find your **margin**, which is the attack total less the target's ascending AC.
  - Roll **d20 + margin** on the severity table, in place of the damage roll.
  - Then **attack again**, at any target in reach.

inputs:
  choice:
    label: Your choice
    in_sentence: your choice
    options:
      table: Roll on the severity table
      attack: Attack again

values:
  multiplied: maximum  # what the top three rows multiply
  least: 0             # no row deals less than this
  brutal: 1 if weapon_tags has brutal else 0
  fast: 1 if weapon_tags has fast else 0
  edge: 0              # added to the attack roll; a fast weapon sets it for extra attacks

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - set: margin = natural + lead + edge
    - when:
        natural is 1 or (margin < 0 and natural < 20): {say: A miss.}
        natural >= crit_on: [{mark: hit}, {mark: crit}, {do: crit}]
        otherwise: [{mark: hit}, {damage: blow}]
  crit:
    - {roll_on: severity, plus: margin}
    - do: extra
  extra:
    - say: Attack again{', at +1' if fast > 0 else ''}.
    - {set: edge = fast, as: hidden}
    - do: attack

tables:
  severity:
    title: Severity
    roll: d20
    columns: [Damage]
    rows:
      9 or less:
        id: normal
        text: Rolled as usual
        damage: max(least, blow) + brutal
      10-19:
        id: max
        text: Maximum
        damage: maximum + brutal
      20-29:
        id: x2
        text: Maximum × 2
        damage: max(least, multiplied * 2) + brutal
      30-39:
        id: x3
        text: Maximum × 3
        damage: max(least, multiplied * 3) + brutal
      40+:
        id: x4
        text: Maximum × 4
        damage: max(least, multiplied * 4) + brutal
      natural 20:
        id: again
        text: Roll again at a further +10
        again: +10

rulings:
  reroll: >-
    After a natural 20 on the table, the new roll replaces it, and each further +10 adds to the last.
    At margin 12, that makes × 4 the result of {chance(x4) with variant=none, natural=20, margin=12} of crits.
    Were the rolls added instead, every reroll would reach it.
  chains: The extra attack can crit and earn another, with no limit.
  wide-range: With a wider crit range, a natural 20 is still the best crit, because its margin is the highest.
  brutal: A brutal weapon's +1 is added once, after any multiplying, in every variant.
  fast: A fast weapon's +1 applies to each extra attack, and never grows.

variants:
  softer:
    title: Softer multiples
    text: The top three rows multiply *rolled* damage, modifier included, in place of the maximum.
    changes:
      values: {multiplied: blow}
      tables:
        severity:
          rows:
            20-29: {reword: Rolled × 2}
            30-39: {reword: Rolled × 3}
            40+: {reword: Rolled × 4}
      blocks:
        multiples:
          columns:
            replace: yes
            Max: "{deals(max)}"
            20–29: "{deals(x2)}"
            30–39: "{deals(x3)}"
            40+: "{deals(x4)}"
        memory: {text: "Two rows go by the tens digit: **20** is twice the roll and **30** three times."}

  uncapped:
    title: No ceiling
    text: Every further 10 is one more multiple, so 50 is × 5, 60 is × 6, and so on.
    excludes: softer
    changes:
      tables:
        severity:
          rows:
            40+:
              text: Maximum × 4, and one more multiple for each further 10
              more: {every: 10, damage: maximum}
      rulings:
        no-ceiling: The memory aid ends with "and so on", which this variant takes at its word.

  either:
    title: Table or attack
    text: A crit earns the table *or* the extra attack, as the player chooses.
    changes:
      steps:
        - Choose one of the next two steps.
        - Roll **d20 + margin** on the severity table, in place of the damage roll.
        - Or roll damage as usual, then **attack again** at any target in reach.
      rules:
        crit:
          - choose: choice
          - when:
              choice is table: {roll_on: severity, plus: margin}
              otherwise: [{damage: blow + brutal}, {do: extra}]
      blocks:
        by-margin: &either {note: "**Or** deal {blow + brutal} and attack again{', at +1' if fast > 0 else ''}."}
        by-ac: *either

  cleave:
    title: Cleave
    text: A crit always deals maximum damage. The player then picks the extra attack, or the table at +10.
    excludes: either
    changes:
      steps:
        - You deal at least **maximum damage**. Choose one of the next two steps.
        - Roll **d20 + margin + 10** on the severity table, and deal that instead.
        - Or keep the maximum, then **attack again** at any target in reach.
      values: {least: maximum}
      rules:
        crit:
          - choose: choice
          - when:
              choice is table: {roll_on: severity, plus: margin + 10}
              otherwise: [{damage: maximum + brutal}, {do: extra}]
      tables:
        severity:
          rows:
            9 or less: {reword: Maximum}
      rulings:
        cleave: The table's result replaces the damage, and is never below the maximum.
      blocks:
        severity: {intro: Roll d20 + margin + 10.}
        by-margin: &cleave {note: "**Or** deal {maximum + brutal} and attack again{', at +1' if fast > 0 else ''}."}
        by-ac: *cleave

  d6:
    title: Only a d6
    text: >-
      For a game that attacks with one d6. A 6 crits, which happens often, so the table stops at × 3
      and there is no extra attack.
    ours: yes
    excludes: softer, uncapped, either, cleave
    changes:
      trigger: An attack crits when its d6 shows a **6**.
      steps:
        - Find your **margin**, which is 6 less the number that you needed to hit.
        - Roll **d6 + margin** on the severity table, in place of the damage roll.
      inputs:
        need:
          label: Needed to hit
          in_sentence: needed to hit
          default: min(6, max(2, 7 - ((21 + lead) * 3 + 5) / 10))
          range: 2 to 6
          text: The lowest d6 roll that hits. Unless given, the one nearest to the d20 chance.
      rules:
        attack:
          - {roll: natural = d6, as: Attack roll}
          - set: margin = natural - need
          - when:
              natural is 6: [{mark: hit}, {mark: crit}, {do: crit}]
              margin >= 0: [{mark: hit}, {damage: blow}]
              otherwise: {say: A miss.}
        crit: {roll_on: severity, plus: margin}
        extra: remove
      tables:
        severity:
          roll: d6
          rows:
            replace: yes
            3 or less: {id: normal, text: Rolled as usual, damage: blow + brutal}
            4-6: {id: max, text: Maximum, damage: maximum + brutal}
            7-9: {id: x2, text: Maximum × 2, damage: maximum * 2 + brutal}
            10+: {id: x3, text: Maximum × 3, damage: maximum * 3 + brutal}
            natural 6: {id: again, text: Roll again at a further +3, again: +3}
      rulings:
        replace: yes
        d6-reroll: After a natural 6 on the table, the new roll replaces it, and each further +3 adds to the last.
        brutal: A brutal weapon's +1 is added once, after any multiplying.
      blocks:
        severity: {intro: Roll d6 + margin., given: {natural: 6}, across: {margin: 0 to 4}}
        margins:
          title: Margin of a natural 6
          intro: ""
          given: {natural: 6}
          down: remove
          across: {replace: yes, need: 2 to 6}
        multiples:
          given: {natural: 6}
          columns: {× 4: remove}
        memory: {text: "Each row is three wide: **4** is the maximum, **7** is twice that and **10** three times."}
        traits: {text: A **brutal** weapon (an axe) deals +1 on a crit.}
        by-margin:
          title: "On a 6, roll d6"
          given: {natural: 6}
          down: {replace: yes, need: 2 to 6}
          note: There is no extra attack.
        own-odds: remove
      layout:
        weapon_card: {front: [by-margin], back: [steps]}
        character_card: {front: [by-margin], back: [steps]}

examples:
  clean-hit:
    text: A fighter at +7 swings a 1d8 sword at ascending AC 15.
    given: {bonus: +7, ac: 15, damage: 1d8}
    dice: [20, 9, 2]
    expect: {damage: 16, row: x2, "margin with natural=20": 12}
  rerolled:
    text: The same fighter rolls a natural 20 on the table too.
    given: {bonus: +7, ac: 15, damage: 1d8}
    dice: [20, 20, 9, 12, 5]
    expect: {damage: 29, row: x3, chance(x4): 0.66%}

claims:
  unarmored:
    text: Against AC 10, every crit deals maximum damage or more, from an attack bonus of −1 up.
    given: {ac: 10, crit_on: 20}
    over: {bonus: -1 to 20}
    test: chance(normal) is 0
  unarmored-anyone:
    text: Against AC 10, every crit deals maximum damage or more, even at −2.
    given: {ac: 10, crit_on: 20}
    over: {bonus: -2 to 20}
    test: chance(normal) is 0
    show: "{one_in(chance(normal))} crits deals normal damage."
    holds: no
  poor-against-plate:
    text: A poor attacker against plate often gets only normal damage, in a quarter of crits at +0 against AC 16.
    given: {bonus: 0, ac: 16, crit_on: 20}
    test: chance(normal) is 25%
    show: Normal damage is {chance(normal)} of crits.
  normal-is-rare:
    text: From +5 up, no crit against plate or lighter armor deals only normal damage.
    given: {crit_on: 20}
    over: {bonus: 5 to 20, ac: 10 to 16}
    test: chance(normal) is 0
  doubled:
    text: Doubled rolled damage averages a little above the maximum, and more so with a positive modifier.
    over: {damage: [1d4, 1d6, 1d8, 1d10, 1d12, 2d6], damage_mod: 1 to 5}
    test: average(blow * 2) - maximum > average(damage * 2) - highest(damage) and average(damage * 2) > highest(damage)
    show: "{damage} doubled averages {average(damage * 2)} against a maximum of {highest(damage)}; {blow} doubled averages {average(blow * 2)} against {maximum}."
  same-mean:
    text: 1d6+1 and 1d8 have the same mean, yet the d8 gains more from crits.
    given: {damage: 1d8}
    over: {bonus: -5 to 20, ac: [10, 13, 16, 20]}
    test: average(1d6+1) is average(1d8) and mean_damage > (mean_damage with damage=1d6+1)
    show: At {signed(bonus)} against AC {ac}, the d8 averages {mean_damage} an attack and 1d6+1 averages {mean_damage with damage=1d6+1}.

blocks:
  severity:
    table: severity
    intro: Roll d20 + margin.
    given: {natural: 20, choice: table}
    across: {margin: [0, 4, 8, 12, 16]}
  memory:
    title: Memory aid
    text: "Read the total as a share of the maximum: **10** is 100%, **20** is 200%, and so on."
  traits:
    title: Weapon traits
    text: |
      A **brutal** weapon (an axe) deals +1 on a crit.
      A **fast** weapon (a rapier) gets +1 to hit on the extra attack.
  margins:
    title: Margin of a natural 20
    intro: Take 1 off for a 19, and 2 for an 18.
    given: {natural: 20}
    down: {bonus: 0 to 12}
    across: {ac: project}
    cell: "{margin}"
  multiples:
    title: Damage for common dice
    given: {natural: 20, choice: table, crit_on: 20}
    down: {damage: [1d3, 1d4, 1d6, 1d6+1, 1d8, 1d8+1, 2d4, 1d10, 1d12, 2d6, 2d8, 3d6, 2d10]}
    columns:
      Max: "{deals(max)}"
      × 2: "{deals(x2)}"
      × 3: "{deals(x3)}"
      × 4: "{deals(x4)}"
  by-margin:
    title: On a crit, roll d20
    rolls: severity
    given: {natural: 20, choice: table}
    down: {margin: -1 to 9}
    note: &then "**Then attack again**{', at +1' if fast > 0 else ''}."
  by-high-margin:
    title: At higher margins
    rolls: severity
    given: {natural: 20, choice: table}
    down: {margin: 10 to 19}
  by-ac:
    title: On a natural {natural}, roll d20
    rolls: severity
    given: {choice: table}
    each: {natural: 20 to crit_on}
    down: {ac: project}
    note: *then
  own-odds:
    title: What your crits come to
    if: crit_on is 20  # a wider range needs the back for its second grid
    table: severity
    given: {natural: 20, choice: table}
    across: {ac: [12, 16]}

layout:
  page: [steps, in-play, severity, memory, traits, example, margins, multiples]
  screen: [steps, in-play, severity, memory, traits, margins, multiples, rulings]
  players: [steps, in-play, severity, traits, example, multiples, terms]
  handout: [steps, in-play, severity, traits, example, terms]
  weapon_card: {front: [by-margin], back: [by-high-margin]}
  character_card: {front: [by-ac], back: [own-odds]}
  resolver: [crit_on]
