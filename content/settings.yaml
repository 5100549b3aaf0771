# yaml-language-server: $schema=../.critpress/settings.schema.json
format: 1
title: Three Ways to Crit
description: Three old-school house rules for critical hits, with exact odds and cards to print.

print:
  paper: letter

decks:
  wounds: wounds
  sixes:
    title: Sixes, d12
    tables: sixes
    set: {damage_bonus: +3}
