title: Mud and steel
description: Critical wounds for a game in which you roll under your skill.
decks:
  # Each card has a wound for every location. Read the one that was struck.
  wounds:
    title: Critical wounds
    tables: [roll-under/head, roll-under/arm, roll-under/body, roll-under/leg]
