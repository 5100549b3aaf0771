format: 1
title: The Ferryman's Crits
description: A project in format 1, which every later release must build.
language: en
site_url: https://example.org/crits
use: glossary
in_play:
  duel:
    variants: grim
    set: {crit_on: 19}
armor_class: {show: both, base: 20, range: 12 to 15}
theme: {accent: "#1c4f8a", ink_saver: no}
print:
  paper: a4
  pieces: [screen, cards, decks, handout]
  cards: {size: poker, sheets: long-edge, bleed: no, back_offset: 0 x 0 mm}
  screen: {size: a4, orientation: portrait, players_side: yes}
decks:
  scars: scars
  blows: {title: Blows, tables: duel/blows, set: {bonus: +2}, cards: 20}
lethality: {attacks: 10, set: {hp: 8}}
