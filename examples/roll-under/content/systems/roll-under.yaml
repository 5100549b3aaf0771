title: Roll under
summary: Roll d100 under your skill. The digits say where you hit, and doubles leave a wound that lasts.
icon: bleeding-wound
trigger: A hit crits if it shows **doubles**, such as 11 or 22.
steps:
  - Roll **d100** at or under skill less guard. Each full 10 to spare is +1 damage.
  - Swap the digits for the location, so 27 is 72.
  - Subtract toughness and the armor there from your damage, but deal at least 1.
  - A crit subtracts neither, and rolls **d10** on that location's table.
  - If wounds fall below 0, look up how far.

# A role tells the cards and the report what an input is for, whatever you call it.
inputs:
  skill: {label: Skill, in_sentence: skill, default: 50, range: 20 to 90, role: skill}
  damage: {label: Damage, in_sentence: damage, default: 6, range: 1 to 12, role: damage}
  guard: {label: Guard, in_sentence: guard, default: 10, range: 0 to 30, role: defense}
  wounds: {label: Wounds, in_sentence: wounds, default: 12, range: 1 to 30, role: health}
  toughness: {label: Toughness, in_sentence: toughness, default: 3, range: 0 to 6}
  armor:
    label: Armor
    in_sentence: armor
    options: {leather: Leather, mail: Mail, plate: Plate, cloth: Cloth}

lookups:
  # A lookup can give a word.
  location:
    title: Hit location
    key: Swapped roll
    columns: [Location]
    rows: {01-15: Head, 16-45: Arm, 46-80: Body, 81-100: Leg}
  # This one is found by two words.
  protection:
    title: Armor by location
    key: Armor
    columns: [Head, Arm, Body, Leg]
    rows:
      Cloth: [0, 0, 0, 0]
      Leather: [0, 1, 1, 0]
      Mail: [1, 2, 3, 1]
      Plate: [4, 3, 5, 3]

rules:
  attack:
    - {roll: natural = d100, as: Attack roll}
    - when:
        natural <= skill - guard: [{mark: hit}, {do: strike}]
  strike:
    - {set: edge = (skill - guard - natural) / 10, as: Tens to spare}
    - {set: place = location(reverse(natural)), as: Location}
    - when:
        doubles(natural):
          - mark: crit
          - {set: lost = damage + edge, as: hidden}
          - roll_on: place  # The word in `place` is the name of a table.
        otherwise:
          - {set: "stopped = toughness + protection(armor, place)", as: Toughness and armor}
          - {set: "lost = max(1, damage + edge - stopped)", as: hidden}
    - damage: lost
    - when:
        lost > wounds: {roll_on: dying, look_up: lost - wounds}

tables:
  head:
    title: Head
    roll: d10
    rows:
      1-3: {name: Split brow, text: "Blood in the eyes: −10 skill next round.", effect: {attack: {skill: -10}}}
      4-6: {name: Rung like a bell, text: Lose your next action., effect: {stunned: yes}}
      7-8: {name: Broken jaw, text: No speech or solid food for 1d4 weeks.}
      9: {name: Lost eye, text: "−10 skill, for good.", effect: {attack: {skill: -10}, rounds: all, starts: now}, steps: {mark: maimed}}
      10: {name: Cracked skull, text: "Out cold, and dead by dawn without a surgeon.", effect: {down: yes}}
  arm:
    title: Arm
    roll: d10
    rows:
      1-3: {name: Numb fingers, text: Drop what that hand holds.}
      4-6: {name: Opened forearm, text: Bleed 1 wound a round until bound., effect: {bleed: 1}}
      7-8: {name: Wrenched shoulder, text: No guard until it is put back., effect: {defense: {guard: -30}, rounds: all, starts: now}}
      9: {name: Snapped wrist, text: Useless for 1d6 weeks.}
      10: {name: Severed hand, text: Bleed 3 wounds a round until seared., effect: {bleed: 3}, steps: {mark: maimed}}
  body:
    title: Body
    roll: d10
    rows:
      1-3: {name: Winded, text: No guard next round., effect: {defense: {guard: -30}}}
      4-6: {name: Cracked ribs, text: No running for 1d4 weeks.}
      7-8: {name: Deep gash, text: Bleed 2 wounds a round until stitched., effect: {bleed: 2}}
      9: {name: Pierced lung, text: "Move or act each round, but not both."}
      10: {name: Run through, text: Dead in 1d6 rounds without a surgeon.}
  leg:
    title: Leg
    roll: d10
    rows:
      1-3: {name: Swept away, text: Fall flat in the mud.}
      4-6: {name: Turned ankle, text: Half speed until you rest.}
      7-8: {name: Slashed thigh, text: Bleed 2 wounds a round until bound., effect: {bleed: 2}}
      9: {name: Cut hamstring, text: "Half speed, for good.", steps: {mark: maimed}}
      10: {name: Shattered knee, text: Crawl until someone carves you a crutch., steps: {mark: maimed}}
  # Nobody rolls on this table, so it has `look_up` in place of `roll`.
  dying:
    title: Below zero
    look_up: Past 0 by
    rows:
      1-2: {name: Down, text: "You can crawl and curse, but not fight."}
      3-5: {name: Fading, text: Dead in ten minutes unless tended.}
      6+: {name: Gone, text: There is time for three last words.}
