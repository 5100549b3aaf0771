extends: common
title: Duel
icon: crossed-swords
summary: A crit rolls a d8, and a keen edge moves it up.
credit: Made for these tests.
stats: "{damage}"
trigger: A hit with a natural **{crit_on}** or more.
steps:
  - Roll **d8** plus your edge.
  - Apply the row.
rulings:
  again: A reroll replaces the roll.
inputs:
  advantage: no
  stance:
    options: {press: Press on, guard: Stay on guard}
values:
  most: highest(damage)
lookups:
  skill:
    title: Skill
    key: Bonus
    columns: [press, guard]
    ours: yes
    rows:
      3 or less: [+0, +0]
      4+: [+2, +1]
checklists:
  edge:
    title: Edge
    lines:
      cut: {text: A blade against the living, weapon: blade, not_target: dead, change: +2}
      mail: {text: Against mail, target: mailed, change: -1}
      bold: {text: With advantage, if: advantage, change: +1}
      heavy: {weapon: heavy, change: +1, off: yes}
rules:
  attack:
    - roll: natural = 2d20kh1 if advantage else d20
      as: Attack roll
    - {set: margin = natural + bonus - ac, as: hidden}
    - when:
        natural is 1 or margin < 0: {say: A miss.}
        natural >= crit_on: [{mark: hit}, {mark: crit}, {do: crit}]
        otherwise: [{mark: hit}, {damage: damage}]
  crit:
    - choose: stance
    - when:
        most >= hp: {use_row: blows.full}
        otherwise: {roll_on: blows, plus: "edge + skill(bonus, stance)"}
tables:
  blows:
    title: Blows
    roll: d8
    rows:
      natural 8: {id: again, text: Roll again at +2., again: +2}
      3 or less: {id: full, name: Full, text: "Deal {most | your maximum}.", short: Maximum., damage: most}
      4-6: {id: scar, text: Maximum and a scar., damage: most, steps: {roll_on: scars}}
      7+:
        id: deep
        label: 7 and up
        text: Twice the maximum, and 1 more for each further 3.
        damage: most * 2
        more: {every: 3, damage: 1}
variants:
  grim:
    title: Grim
    text: Every crit rolls a d6, and earns another attack.
    excludes: mild
    changes:
      rules:
        crit: [{roll_on: blows, dice: d6, plus: edge}, {do: attack}]
      tables: {blows: {rows: {3 or less: Deal the maximum.}}}
  mild:
    ours: yes
    text: No extra for further stretches.
    changes:
      tables: {blows: {rows: {7+: {text: Twice the maximum., more: remove}}}}
without_crits:
  rules:
    attack:
      - roll: natural = 2d20kh1 if advantage else d20
      - when:
          natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage}]
examples:
  deep:
    text: A duellist rolls high twice.
    given: {bonus: +2}
    dice: [20, 8, 5]
    expect: {damage: 12, row: deep, marks: [hit, crit], chance(crit): 1/20}
claims:
  rare:
    text: One attack in twenty crits.
    given: {ac: 13}
    over: {bonus: 0 to 2}
    test: chance(crit) is 5%
    show: "{chance(crit)} do."
  sure: {text: Every attack hits., variants: mild, test: chance(hit) is 100%, holds: no}
blocks:
  blows: {table: blows, intro: Roll a d8., across: {weapon_tags: {Plain: none, Blade: blade}}}
  raw: {title: Raw rolls, rolls: blows, given: {hp: 60}, down: {bonus: [0, 4]}}
  means: {title: Mean damage, down: {ac: project}, across: {bonus: 0 to 4 by 2}, cell: "{mean_damage}"}
  sizes:
    down: {damage: [1d4, 1d8]}
    columns: {Full: "{deals(full)}", Drops: "{drop}"}
    note: Against {hp} hit points.
  lines: {checklist: edge, brief: yes}
  skills: {lookup: skill, sideways: yes}
  notes: {title: Scars, tracker: [Who, Where], lines: 3}
  worked: {example: deep}
  tip: {if: crit_on < 20, each: {natural: 20 to crit_on}, text: "A {natural} crits.", ours: yes}
layout:
  page: [steps, in-play, blows, raw, means, sizes, edge, skills, worked, tip, rulings]
  screen: [steps, {block: blows, panel: 1}, notes]
  players: [steps, example]
  handout: [steps, blows, terms]
  weapon_card: {front: [raw], back: [lines, steps]}
  character_card: {front: [tip, lines], back: [steps]}
  resolver: [advantage]
