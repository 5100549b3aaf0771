title: Trait and wild die
summary: Roll two exploding dice and keep the better one.
icon: perspective-dice-six
trigger: You crit when you beat the target's guard by **4 or more**.
stats: "Trait {trait}"
steps:
  - Roll your trait die and a wild d6, and keep the better. Two 1s are a fumble.
  - Any die that shows its top face **explodes**, so roll it again and add.
  - Reach their guard to hit, and roll the weapon's force. A crit adds a **d6**.
  - Force that reaches their grit shakes them. Each full **4** beyond it is a wound.
  - If a crit wounds, roll **2d6** to see where.

inputs:
  trait: {label: Trait die, in_sentence: trait die, default: d8}
  edge: {label: Edge, in_sentence: edge, role: skill, default: +0, range: -2 to +4}
  force: {label: Force, in_sentence: force, role: damage, default: 2d6}
  guard: {label: Guard, in_sentence: guard, role: defense, default: 5, range: 3 to 9}
  grit: {label: Grit, in_sentence: grit, default: 6, range: 4 to 12}
  wounds: {label: Wounds left, in_sentence: wounds left, role: health, default: 3, range: 1 to 4}

rules:
  attack:
    # Write plain dice on the sheets, and let the rules explode them.
    - {roll: own = explode(trait), as: Trait die}
    - {roll: wild = d6!, as: Wild die}
    - set: best = max(own, wild) + edge
    - when:
        own is 1 and wild is 1: {mark: fumble}
        best >= guard + 4:
          - mark: hit
          - mark: crit
          - roll: blow = explode(force + d6)
          - do: harm
          - when:
              blow >= grit + 4: {roll_on: places}
        best >= guard: [{mark: hit}, {roll: blow = explode(force)}, {do: harm}]
  # Damage is counted in wounds. Division rounds down.
  harm:
    - when:
        blow >= grit: [{mark: shaken}, {damage: (blow - grit) / 4}]

tables:
  places:
    title: Where it lands
    roll: 2d6
    rows:
      2: {name: Ear, text: Your hat never sits straight again.}
      3-4: {name: Good hand, text: Fight with the other at −2., effect: {attack: {edge: -2}, rounds: all, starts: now}}
      5-6: {name: Shoulder, text: Spun round and knocked flat.}
      7-8: {name: Ribs, text: It hurts to laugh or to ride.}
      9-10: {name: Thigh, text: Hobble at half pace.}
      11: {name: Belly, text: Find a doctor by sundown.}
      12: {name: Temple, text: Lights out for 1d6 hours., effect: {down: yes}}
