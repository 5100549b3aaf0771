# yaml-language-server: $schema=../../.critpress/system.schema.json
extends: d20-rulings
title: Sixes
icon: perspective-dice-six
summary: A natural 6 on the damage die earns a stunt, and a bigger damage bonus reaches better ones.
credit: A house rule written for Swords & Wizardry Continual Light.

trigger: A hit crits when its damage die shows a **natural 6**.
steps:
  - Every weapon deals **d6 + damage bonus**. Deal that as usual.
  - Find your **table die** from your total damage bonus.
  - Roll it on the table of sixes, and apply the result.

inputs:
  bonus:
    default: class_bonus(level + magic + 2 * potion, class)
  damage_bonus:
    label: Damage bonus
    in_sentence: damage bonus
    default: d6_mod + damage_mod + magic + 2 * potion
    range: -5 to +10
    text: Everything that is added to the damage die.
  d6_mod:
    label: Weapon modifier
    in_sentence: weapon modifier
    default: +0
    range: -2 to +3
    text: The weapon's own flat modifier in this system.
  class:
    label: Class
    in_sentence: class
    options:
      fighter: Fighter
      cleric: Cleric
      thief: Thief
      mage: Magic-user
  level: {default: 4, range: 1 to 12}
  potion: {label: Potion of heroism, in_sentence: potion of heroism, default: no, defense: {ac: +2}}
  monster_hd:
    label: Monster's hit dice
    in_sentence: monster's hit dice
    default: 0
    range: 0 to 30
    text: 0 for a player character, and 1 for anything under one hit die.
  minor_hd:
    label: Largest minor monster
    in_sentence: largest minor monster
    default: 3
    range: 0 to 30
    text: Monsters with this many hit dice or fewer never roll on the table. 0 lets them all.

values:
  blow: max(1, d6 + damage_bonus)
  minor: monster_hd > 0 and monster_hd <= minor_hd
  stunt_die: table_die(damage_bonus)

lookups:
  table_die:
    title: Table die
    key: Damage bonus
    rows:
      -3 or less: d2
      -2: d3
      -1: d4
      0: d6
      +1: d8
      +2: d10
      +3 or more: d12
  class_bonus:
    title: Attack bonus by level
    key: Level
    ours: yes
    columns: [fighter, cleric, thief, mage]
    rows:
      1 or less: [+0, +0, +0, +0]
      2: [+1, +0, +0, +0]
      3: [+2, +1, +1, +0]
      4: [+3, +1, +1, +1]
      5: [+4, +2, +2, +1]
      6: [+5, +3, +2, +1]
      7: [+6, +3, +3, +2]
      8: [+7, +4, +3, +2]
      9: [+8, +5, +4, +2]
      10+: [+9, +5, +4, +3]

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural is 1 or (natural + lead < 0 and natural < 20): {say: A miss.}
        otherwise: [{mark: hit}, {do: hit}]
  hit:
    - {roll: face = d6, as: Damage die}
    - damage: max(1, face + damage_bonus)
    - when:
        face is 6 and minor: {say: A minor monster does not roll on the table.}
        face is 6: [{mark: crit}, {roll_on: stunts}]

tables:
  stunts:
    title: Table of sixes
    roll: stunt_die
    columns: [Effect]
    rows:
      1:
        name: Quick
        text: You act before this foe next round.
        short: Act before this foe next round.
        effect: {who: attacker, acts: first}
      2:
        name: Wary
        text: Next round, the foe attacks you at −1.
        short: Foe is −1 to hit you next round.
        effect: {attack: {bonus: -1}, against: attacker}
      3:
        name: Solid
        text: This blow deals 1 more.
        short: +1 damage.
        damage: 1
      4:
        name: Opening
        text: Next round, you attack this foe at +1.
        short: +1 to hit this foe next round.
        effect: {who: attacker, attack: {bonus: +1}, against: target}
      5:
        name: Follow-up
        text: Attack this foe again at once, for free.
        short: Attack this foe again now.
        steps: {do: attack}
      6:
        name: Cut
        text: The foe bleeds 1 at the start of each round, from the next.
        short: Foe bleeds 1 a round, from the next.
        effect: {bleed: 1}
      7:
        name: Stagger
        text: The foe staggers, and can do nothing next round.
        short: Foe loses its next round.
        effect: {stunned: yes}
      8:
        name: Skill
        text: Add your whole attack bonus to this blow's damage.
        short: Add {max(0, bonus) | your attack bonus} to the damage.
        damage: max(0, bonus)
      9:
        name: Knockdown
        text: The foe falls. Its AC is 2 worse, and it spends next round rising or crawling off.
        short: "Foe falls: AC 2 worse; rises or crawls next round."
        effect:
          - {stunned: yes}
          - {defense: {ac: -2}, starts: now}
      10:
        name: Gash
        text: The foe bleeds 2 at the start of each round, from the next.
        short: Foe bleeds 2 a round, from the next.
        effect: {bleed: 2}
      11:
        name: Second die
        text: Add another d6 of damage, unmodified. If it shows 6, roll a d6 on this table.
        short: +d6 damage; on a 6, roll d6 here.
        steps:
          - {roll: second = d6, as: Second die}
          - damage: second
          - when:
              second is 6: {roll_on: stunts, dice: d6}
      12:
        name: Lasting wound
        text: The foe takes −1 to a stat of your choice, until it heals in 6 months.
        short: −1 to a stat you pick, for 6 months.
        steps: {mark: lasting wound}

rulings:
  one-die: Every weapon rolls a d6 in this system, with a flat modifier of its own that is 0 unless given.
  lowest-die: A damage bonus of −3 or less rolls a d2.
  unmodified: Row 11's table roll is unmodified, which makes it a d6. It cannot reach 11 again, but it can reach 5.
  free-attack: The free attack of row 5 keeps its bonuses, and can crit.
  negative-bonus: Row 8 adds nothing when the attack bonus is below zero.
  bleeding: Bleeding goes on until it is bound or healed. The odds of one attack leave it out.
  least-damage: Rolled damage is never below 1, and that floor comes before anything that the table adds.

examples:
  follow-up:
    text: A fighter at +3, with a damage bonus of +1, attacks ascending AC 13.
    given: {bonus: +3, ac: 13, damage_bonus: +1}
    dice: [14, 6, 5, 12, 3]
    expect: {damage: 11, row: 5, stunt_die: 1d8}
  second-die:
    given: {bonus: +3, ac: 13, damage_bonus: +3}
    dice: [14, 6, 11, 6, 3]
    expect: {damage: 16, row: 11}
  magic-and-potion:
    given: {class: cleric, level: 3, magic: +1, potion: yes}
    expect: {bonus: +3, damage_bonus: +3, stunt_die: 1d12}

blocks:
  table_die:
    lookup: table_die
    sideways: yes
  stunts:
    table: stunts
    given: {monster_hd: 0}
    across:
      damage_bonus: {d2: -3, d3: -2, d4: -1, d6: 0, d8: +1, d10: +2, d12: +3}
  effects:
    table: stunts
    given: {monster_hd: 0, damage_bonus: +3}
    odds: no
  monsters:
    title: Minor monsters
    if: minor_hd > 0
    text: A monster of **{minor_hd} hit dice or fewer** never rolls on the table.
  too-minor:
    if: minor
    text: A monster needs more than **{minor_hd} hit dice** to roll on it.
  magic:
    title: Magic weapons
    text: >-
      A magic weapon adds its plus to damage. It also adds it to your *level* when you look up your
      attack bonus, not to the bonus itself, so at some levels that gains nothing.
  magic-gain:
    title: Attack bonus gained from a +1 weapon
    ours: yes
    given: {magic: +1}
    down: {class: [fighter, cleric, thief, mage]}
    across: {level: 1 to 10}
    cell: "{signed(bonus - (bonus with magic=0)) if bonus > (bonus with magic=0) else 'none'}"
  potion:
    title: Potion of heroism
    text: >-
      For an hour, you gain **+2 AC**, **+2 damage** (and so a bigger table die), and **two levels**
      when you look up your attack bonus.
  healing:
    title: Healing a lasting wound
    text: |
      It heals in **6 months**, less:

      - **2 weeks** for each Cure Wounds I or healing potion
      - **1 month** for each Cure Wounds II
  bleeding:
    title: Who is bleeding
    tracker: [Foe, Per round, Since round, Bound]
    lines: 7
  own-rows:
    title: On a 6, roll {die(stunt_die)}
    table: stunts
    brief: yes
  weapon-rows:
    title: On a 6, roll {die(stunt_die)}
    intro: With no other damage bonus.
    table: stunts
    brief: yes
  bigger-die:
    title: With a damage bonus
    across: {damage_mod: 1 to 4}
    cell: "{die(stunt_die)}"
  potion-rows:
    title: With a potion, roll {die(stunt_die)}
    intro: Attack {signed(bonus)}, damage {blow}, AC 2 better.
    given: {potion: yes}
    table: stunts
    brief: yes
  all-rows:
    title: With a potion, roll {die(stunt_die)}
    given: {potion: yes}
    table: stunts
    brief: yes

layout:
  page: [steps, in-play, table_die, stunts, monsters, healing, example, magic, potion, class_bonus, magic-gain]
  screen: [steps, in-play, table_die, monsters, magic, potion, class_bonus, stunts, healing, bleeding, rulings]
  players: [steps, in-play, table_die, effects, example, magic, potion, healing, class_bonus]
  handout: [steps, in-play, table_die, effects, example, magic, potion, healing, terms]
  weapon_card: {front: [weapon-rows, bigger-die], back: [all-rows]}
  character_card: {front: [own-rows, too-minor], back: [potion-rows]}
  resolver: [damage_mod, potion]
