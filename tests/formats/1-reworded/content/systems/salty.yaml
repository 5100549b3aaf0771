# The same wounds, for a game at sea.
extends: plain
title: Salty
tables:
  wounds:
    rows:
      1: A soaking.
      2-3: Rope burn, and a cut.  # the bosun's favourite
      4:
        text: Keelhauled.
variants:
  calm:
    text: Gentler words.
    changes:
      tables: {wounds: {rows: {4: A bad day.}}}
