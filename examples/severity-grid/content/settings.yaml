title: The long road
description: Attack charts and graded crits for an open-ended d100 game.
decks:
  # A card holds a whole row of the grid. Read the severity that the chart gave.
  slash: {tables: severity-grid/slash}
  crush: {tables: severity-grid/crush}
