title: Count the sixes
summary: Every six is a success, and a blow that takes the last of your vigor leaves a wound.
icon: perspective-dice-six
trigger: You crit when one blow takes **all the vigor** that the target has left.
stats: "Gear {gear} · Damage {damage}"
steps:
  - Roll your skill and gear dice. Any **6** hits.
  - With no 6, you may **push** once, and reroll all but the 1s. Any 1 then leaves you strained.
  - Deal the weapon's damage, +1 for each 6 after the first. Each 6 on the target's armor dice stops 1.
  - If that takes all their vigor, roll **d66** for a wound.

# A role tells the cards and the report what an input is for, whatever its name.
inputs:
  skill: {label: Skill, in_sentence: skill dice, role: skill, default: 4, range: 1 to 8}
  gear: {label: Gear dice, in_sentence: gear dice, default: 1, range: 0 to 3}
  damage: {label: Damage, in_sentence: damage, role: damage, default: 2, range: 1 to 3}
  armor: {label: Armor dice, in_sentence: armor dice, role: defense, default: 2, range: 0 to 6}
  vigor: {label: Vigor, in_sentence: vigor, role: health, default: 3, range: 1 to 8}
  wound:
    label: Wounds
    in_sentence: wounds
    options: {cuts: Blades and claws, breaks: Clubs and falls}
  nerve:
    label: With no 6
    in_sentence: a player who
    options: {holds: Keep the roll, pushes: Push the roll}

rules:
  attack:
    # A named pool keeps its dice, so they can be counted and rerolled.
    - roll: pool = (skill + gear)d6
    - when:
        count(pool, 6) is 0:
          - choose: nerve
          - when:
              nerve is pushes:
                - roll: pool = reroll(pool, 2 to 5)
                - when:
                    count(pool, 1) > 0: {mark: strained}
    - set: sixes = count(pool, 6)
    - when:
        sixes > 0:
          - mark: hit
          - roll: stopped = count((armor)d6, 6)
          - set: dealt = max(0, damage + sixes - 1 - stopped)
            as: hidden
          - damage: dealt
          - when:
              # The weapon's option is the name of its table.
              dealt >= vigor: [{mark: crit}, {roll_on: wound}]

tables:
  cuts:
    title: Cuts
    roll: d66
    rows:
      11-16: {name: Split brow, text: Blood blinds you for a round.}
      21-26: {name: Sliced palm, text: Drop what you hold.}
      31-36: {name: Hamstrung, text: No running for 1d6 days.}
      41-46: {name: Opened arm, text: One die fewer for 2d6 days.}
      51-56: {name: Red snow, text: Get stitched within the hour or die.}
      61-65: {name: Lost fingers, text: That hand never grips again., steps: {mark: maimed}}
      66: {name: Throat, text: You have time for three words., steps: {mark: killed}}
  breaks:
    title: Breaks
    roll: d66
    rows:
      11-16: {name: Winded, text: Lose your next action.}
      21-26: {name: Broken teeth, text: Soup and mumbling for a week.}
      31-36: {name: Cracked ribs, text: No pushing for 1d6 days.}
      41-46: {name: Rung like a bell, text: Out cold for 2d6 minutes.}
      51-56: {name: Snapped shin, text: Ride the sled for a month.}
      61-65: {name: Crushed knee, text: You limp for life., steps: {mark: maimed}}
      66: {name: Skull, text: You never hear it land., steps: {mark: killed}}

# `critpress check` plays these dice through the rules.
examples:
  pushed:
    text: Five dice show no 6. The push finds two, and the armor stops nothing.
    given: {nerve: pushes}
    dice: [1, 2, 4, 4, 5, 6, 6, 3, 2, 4, 1, 35]
    expect: {damage: 3}
