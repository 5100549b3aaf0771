# yaml-language-server: $schema=../../.critpress/system.schema.json
extends: d20-rulings
title: Checklist crits
icon: broken-shield
summary: A crit deals maximum damage, and the right weapon against the right foe may double it.
credit: A house rule from the old-school gaming blogs.

trigger: An attack crits when it hits with a natural **{crit_on}{'' if crit_on is 20 else ' or more'}**.
steps:
  - Deal **maximum damage**. If that drops the target, stop here.
  - Take **5% for each point of margin**, then add every checklist line that applies.
  - If that chance is above 0, roll **d100**. At or under the chance, the damage is doubled.

checklists:
  weapon_edge:
    title: Weapon against foe
    lines:
      two-handed: {text: Two-handed weapon, weapon: two-handed, change: +10}
      edge-on-armor: {text: Sword or axe against armor, weapon: [sword, axe], target: armored, change: -10}
      shield: {text: "Sword, spear or arrow against a shield", weapon: [sword, spear, arrow], target: shield, change: -10}
      sword-on-soft: {text: Sword against a soft foe, weapon: sword, target: soft, change: +20}
      axe-on-soft: {text: Axe against a soft foe, weapon: axe, target: soft, change: +10}
      bloodless: {text: Sword or spear against the bloodless, weapon: [sword, spear], target: bloodless, change: -20}
      spear-on-living: {text: Spear against a foe that bleeds, weapon: spear, not_target: bloodless, change: +10}
      ooze: {text: "Blunt, small or missile against an ooze", weapon: [blunt, small, missile], target: ooze, change: -20}
      large: {text: "Blunt, small or missile against a large foe", weapon: [blunt, small, missile], target: large, change: -20}

values:
  applied: reasons(weapon_edge)

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - set: margin = natural + lead
    - when:
        natural is 1: {do: natural_one}
        margin < 0 and natural < 20: {say: A miss.}
        otherwise: [{mark: hit}, {do: hit}]
  natural_one:
    - say: A miss.
  hit:
    - when:
        natural >= crit_on: [{mark: crit}, {do: crit}]
        otherwise: {damage: blow}
  crit:
    - when:
        maximum >= hp:
          - say: The maximum drops the target, so there is no roll.
          - use_row: doubling.max
        otherwise:
          - {set: base = margin * 5, as: Base chance}
          - say: "Checklist: {applied}."
          - {set: chance = base + weapon_edge, as: Chance to double}
          - when:
              chance > 0: {roll_on: doubling}
              otherwise: {use_row: doubling.max}

tables:
  doubling:
    title: Doubling roll
    roll: d100
    columns: [Damage]
    rows:
      if total <= chance and doubles(total):
        id: x3
        label: Success, doubles
        text: Maximum × 3. The GM describes the wound, and any death, in vivid detail
        damage: maximum * 3
      if total <= chance:
        id: x2
        label: Success
        text: Maximum × 2
        damage: maximum * 2
      if doubles(total):
        id: plus2
        label: Failure, doubles
        text: Maximum + 2
        damage: maximum + 2
      otherwise:
        id: max
        label: Failure, or no roll
        text: Maximum
        damage: maximum

rulings:
  double-zero: A roll of 00 is 100, and counts as doubles. Where there is no roll, there is no +2.
  negative-margin: A margin below zero takes 5% off for each point.
  once-each: >-
    The lines add up, and each counts once. A sling stone is blunt, small and a missile, yet against an ooze it
    changes the chance by only {weapon_edge with weapon_tags=blunt small missile, target_tags=ooze}.
  tags: Tags do not imply each other. An ooze is tagged ooze, soft and bloodless; an arrow, arrow and missile.
  polearms: A polearm has a mode for each class that it combines. Its wielder picks one for each attack.

variants:
  by-margin:
    title: Crit by margin
    text: Any hit with a margin of 10 or more is a crit, whatever the die shows.
    changes:
      trigger: An attack crits when it hits with a **margin of 10 or more**.
      rules:
        hit:
          - when:
              margin >= 10: [{mark: crit}, {do: crit}]
              otherwise: {damage: blow}
      rulings:
        only-margin: Nothing else crits, not even a natural 20.
      blocks:
        base-by-ac: {down: {natural: 20 to 2}}
        base-by-margin: {across: {margin: 10 to 20}}

  fumbles:
    title: Fumbles
    text: A natural 1 gives a *chance* to fumble, moved by circumstances, so fewer than 5% of attacks do.
    changes:
      inputs:
        circumstances:
          label: Circumstances
          in_sentence: circumstances
          tags:
            dark: Fighting in the dark, or blinded.
            slippery: On ice, mud or loose rubble.
            cramped: With no room to swing.
            unfamiliar: With a weapon never trained in.
            careful: Taking time over the blow.
      checklists:
        fumble_risk:
          title: Chance to fumble
          ours: yes
          lines:
            base: {text: Any natural 1, change: +25}
            dark: {text: In the dark or blinded, if: circumstances has dark, change: +20}
            slippery: {text: Bad footing, if: circumstances has slippery, change: +15}
            cramped: {text: No room to swing, if: circumstances has cramped, change: +15}
            unfamiliar: {text: Unfamiliar weapon, if: circumstances has unfamiliar, change: +20}
            careful: {text: Taking care, if: circumstances has careful, change: -15}
      rules:
        natural_one:
          - {set: risk = fumble_risk, as: Chance to fumble}
          - {roll: slip = d100, as: Fumble roll}
          - when:
              slip <= risk: [{mark: fumble}, {say: The GM says what goes wrong.}]
              otherwise: {say: Only a miss.}
      rulings:
        fumble-list: The source's list of circumstances is lost, so the base chance and the list are ours.
      blocks:
        fumbles:
          replace: yes
          checklist: fumble_risk
          intro: On a natural 1, add these up and roll d100. At or under the total, you fumble.
          note: With no circumstances, {chance(fumble)} of attacks fumble.
      layout:
        resolver: [crit_on, circumstances]

examples:
  doubled:
    text: A fighter at +3 swings a 1d8 mace at an armored foe with ascending AC 13, for a total of 23.
    given: {bonus: +3, ac: 13, hp: 20, damage: 1d8, weapon_tags: blunt, target_tags: armored}
    dice: [20, 37]
    expect: {damage: 16, row: x2, "chance with natural=20": 50}
  sling:
    given: {bonus: +3, ac: 13, hp: 20, damage: 1d4, weapon_tags: [blunt, small, missile], target_tags: [ooze, soft, bloodless]}
    dice: [20, 44]
    expect: {damage: 6, row: plus2, weapon_edge: -20}

claims:
  fumbles-are-rare:
    text: However bad the circumstances, fewer than 5% of attacks fumble.
    variants: fumbles
    over: {circumstances: [none, careful, [dark, slippery], [dark, slippery, cramped, unfamiliar]]}
    test: chance(fumble) < 5%

blocks:
  doubling:
    table: doubling
    intro: Roll d100 against your chance. Doubles are 11, 22 and so on, up to 00.
    given: {natural: 20, margin: 10, hp: 999}
    across: {chance: [10, 30, 50, 70, 90]}
    key: chance to double
  classes:
    title: Other weapons
    text: |
      Use the nearest class: slashing as a **sword**, piercing as a **spear**, and crushing as **blunt**.
      A polearm combines classes; pick one for each attack.
  matrix:
    title: Net change, by weapon and foe
    intro: A two-handed weapon adds {signed(weapon_edge with weapon_tags=two-handed)} more.
    down:
      target_tags: &foes
        Unarmored: soft
        "Unarmored, shield": [soft, shield]
        Armored: armored
        "Armored, shield": [armored, shield]
        "Large, soft": [large, soft]
        "Large, armored": [large, armored]
        "Bloodless, soft": [bloodless, soft]
        "Bloodless, brittle": [bloodless, armored]
        Ooze: [ooze, soft, bloodless]
        Large ooze: [ooze, soft, bloodless, large]
    across:
      weapon_tags:
        Sword: sword
        Axe: axe
        Spear: spear
        Blunt: blunt
        Dagger: [spear, small]
        Arrow: [arrow, missile]
    cell: "{0 if weapon_edge is 0 else signed(weapon_edge)}"
  base-by-bonus:
    title: Base chance on a natural 20
    given: {natural: 20, hp: 999}
    down: {bonus: 0 to 12}
    across: {ac: project}
    cell: "{base}"
  fumbles: {if: no, text: Fumbles are not in play.}
  results:
    title: Roll d100 at or under the sum
    given: {natural: 20, margin: 10, hp: 999}
    columns:
      Failure: "**{deals(max)}**"
      Failure, doubles: "**{deals(plus2)}**"
      Success: "**{deals(x2)}**"
      Success, doubles: "**{deals(x3)}**"
    note: No chance, or {maximum} drops the foe? Just deal {maximum}.
  base-by-ac:
    title: Base chance, by AC
    given: {hp: 999}
    down: {natural: 20 to crit_on}
    key: d20
    across: {ac: project}
    cell: "{base}"
  base-by-margin:
    title: Base chance, by margin
    given: {natural: 20, hp: 999}
    across: {margin: 1 to 11}
    cell: "{base}"
  by-foe:
    title: Add for the foe
    down: {target_tags: *foes}
    across: modes
    cell: "{0 if weapon_edge is 0 else signed(weapon_edge)}"
  own-lines:
    title: This weapon's lines
    checklist: weapon_edge
    brief: yes

layout:
  page: [steps, in-play, weapon_edge, doubling, classes, fumbles, example, matrix, base-by-bonus]
  screen: [steps, in-play, doubling, classes, example, fumbles, weapon_edge, matrix, base-by-bonus, rulings]
  players: [steps, in-play, doubling, weapon_edge, fumbles, example, terms]
  handout: [steps, in-play, weapon_edge, doubling, fumbles, example, terms]
  weapon_card: {front: [base-by-margin, by-foe, results], back: [own-lines, steps]}
  character_card: {front: [base-by-ac, by-foe, results], back: [own-lines, steps]}
  resolver: [crit_on]
