title: Telling Blows
description: A 52-card crit deck and a GM screen for any fantasy game.

decks:
  telling-blows:
    tables: crits
    icon: crossed-swords
    title_card:
      - Set this card aside. Shuffle the rest before each session.
      - Draw a card, read the line for your kind of attack, and discard it.

screens:
  telling-blows:
    title: Telling Blows
    icon: crossed-swords
    contents:
      - {block: "rules#When a blow crits", panel: 1}
      - {block: "rules#Reading a card", panel: 1}
      - {block: "rules#When monsters crit", panel: 1}
      - {block: "rules#Calls at the table", panel: 1}
      - {block: hazards, panel: 1}
      - {block: reactions, panel: 1}
      - {block: last-words, panel: 1}
      - {block: conditions, panel: 2}
      - {block: fumbles, panel: 2}
      - {block: misfires, panel: 2}
      - {block: wounds, panel: 3}
      - {block: healing, panel: 3}
      - {block: scars, panel: 3}
      - {block: morale, panel: 3}

handouts:
  telling-blows: {title: Telling Blows, contents: [rules, conditions]}
