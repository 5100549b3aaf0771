"""Systems and tables that use the corners of the rules language."""

FRENZY = """
title: Frenzy
inputs:
  bonus: {default: +2, range: -5 to +10}
  ac: {default: 12, range: 5 to 20}
  hp: 15
  damage: 1d6!+1
  edge: no
  grip: {options: {light: A *light* grip, heavy: A heavy grip}}
  ground: {tags: {mud: Soft going., high: Above the foe., dark: No light.}}
values:
  streak: 0
  weight: 2 if grip is heavy else 0
checklists:
  footing:
    lines:
      mud: {text: In *mud*, if: ground has mud, change: -2}
      high: {text: High ground, if: ground has high and not ground has dark, change: +3}
rules:
  attack:
    - roll: natural = 3d8kh2 if edge else 2d8ro1
    - set: score = natural + bonus + footing - streak
    - say: "On {ground}: {reasons(footing)}. **{score}** to {ac}{', *tired*' if streak > 1 else ''}."
    - when:
        natural >= 14: [{mark: hit}, {mark: crit}, {do: crit}]
        score >= ac: [{mark: hit}, {damage: "min(damage, 2d4kl1 * 3) - 2"}]
        otherwise: {say: Wide.}
  crit:
    - choose: grip
    - roll: burst = d4!
    - {set: blow = damage + weight}
    - {set: blow = blow * 2 if burst > 4 else blow}
    - damage: (blow + 2d6rr1 + 4dF) / 2 + burst
    - {roll_on: frenzy, plus: streak}
    - when:
        burst >= hp: {roll_on: body}
        streak < 3: [{set: streak = streak + 1}, {do: attack}]
tables:
  frenzy:
    roll: d6
    rows:
      natural 6: {text: Again., again: +2}
      if total is burst: {id: echo, text: "An echo of {burst}.", damage: total}
      4 or less: {name: Graze, text: "{total} in all."}
      5+: {text: "Deep, for {2 * total}.", damage: 2, more: {every: 2, damage: 1d4}}
"""

TABLES = {
    "tables/body.yaml": """
        roll: d66
        rows:
          11-36: Arm.
          41-65: "Leg: 1d6*2 or 1d8*2 {{name}}"
          66: {text: Twice., steps: [{roll_on: luck}, {roll_on: luck}]}
    """,
    "tables/luck.yaml": """
        roll: d100
        modifier: -10 to +20
        overlaps: yes
        columns: [Effect, Lasts]
        rows:
          50 or less: [Bruise., A day]
          40-99: [Cut., A week]
          100+: {text: [Worse., ""], again: -30}
    """,
}

POOL = """
inputs:
  size: {default: 4, range: 0 to 7}
  need: {default: 6, range: 4 to 6}
  push: {options: {keep: Keep the roll, again: Push}}
rules:
  attack:
    - roll: pool = (size)d6ro3
    - choose: push
    - when:
        push is again:
          - roll: pool = reroll(pool, 2 to need - 1)
    - say: "{count(pool, 1)} banes, and {pool} in all."
    - when:
        count(pool, need or more) > 1: [{mark: hit}, {mark: crit}, {damage: pool / 2 + d4}]
        pool > 9: [{mark: hit}, {damage: pool}]
"""

FLURRY = """
inputs:
  attacks: {default: 2, range: 1 to 3}
  sneak: 1d4
  might: {default: 1, range: 0 to 3}
values:
  blow: d2 + sneak
  penalty: attack_number - 1
turn: {attacks: attacks, once: sneak}
rules:
  attack:
    - roll: natural = d6
    - when:
        natural is 6:
          [{mark: hit}, {mark: crit}, {set: might = might * 2}, {damage: "repeat(blow, 2) + might"}]
        natural - penalty >= 3: [{mark: hit}, {damage: blow + might}]
"""

GRID = """
inputs:
  armor: {options: {plate: Plate, bare-skin: Bare skin}}
  level: {default: 1, range: 1 to 4}
lookups:
  sword:
    columns: [Plate, Bare skin]
    gives: [hits, severity, wound]
    rows:
      1-2: ["-", 1]
      3-4: [2 A crush, 3 A slash]
      5-6: [3 B crush, 1d4 B slash]
  location:
    rows: {1: Head, 2-4: Left arm}
  padding:
    columns: [1-2, 3+]
    rows: {head: [0, 1], left-arm: [2, 3]}
rules:
  attack:
    - roll: natural = d6
    - roll: spot = d4
    - set: place = location(spot)
    - say: It finds the *{place}*.
    - damage: hits(natural, armor) + padding(place, level)
    - when:
        place is head and severity(natural, armor) is not none: {mark: crit}
    - {roll_on: "wound(natural, armor)", column: "severity(natural, armor)"}
tables:
  slash:
    roll: d4
    columns: [A, B]
    rows:
      1-3: [Nick., {text: Gash., damage: 10}]
      4: [{text: Cut., damage: 20}, {text: Maimed., steps: [{mark: maimed}, {roll_on: sizes, column: level}]}]
  crush:
    roll: d2
    columns: [A, B]
    rows:
      1: [Bruise., Crack.]
      2: {text: [Dent., {text: Break., damage: 100}], damage: 1}
"""

SIZES = """
roll: d4 | d6
roll_columns: [1-2, 3+]
rows:
  1-3 | 1-2: Bleeds 1d4+10 for **1d4** rounds.
  4 | 3-6: {text: Takes 1d2!, damage: 1d2}
"""

FILES = {"systems/frenzy.yaml": FRENZY, "systems/pool.yaml": POOL, **TABLES}
FILES |= {"systems/flurry.yaml": FLURRY, "systems/grid.yaml": GRID, "tables/sizes.yaml": SIZES}
