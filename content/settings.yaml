# yaml-language-server: $schema=../.critpress/settings.schema.json
format: 1
title: Three Ways to Crit
description: Three old-school house rules for critical hits, with exact odds and cards to print.

print:
  paper: letter
  screen: {panels: 3}

decks:
  wounds: {tables: wounds, icon: bleeding-wound}
  sixes:
    title: Sixes, d12
    tables: sixes
    set: {damage_bonus: +3}

lethality:
  set: {bonus: +7}
