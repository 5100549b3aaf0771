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

FILES = {"systems/frenzy.yaml": FRENZY, "systems/pool.yaml": POOL, **TABLES}
