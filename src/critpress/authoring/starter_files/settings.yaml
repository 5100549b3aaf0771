# yaml-language-server: $schema=../.critpress/settings.schema.json
# A line that starts with # is a note. Remove the # before a setting to use it.
format: 1
title: My critical hits
# description: The house rules of our Thursday game.

# Where you will publish the site. Handouts then get a QR code that leads to it.
# site_url: https://example.org/crits/

# Built-in systems, weapons, party, foes or glossary to include without copying them.
# use: [weapons, party, foes, glossary]

theme:
  accent: "#8a1c1c"       # the one colour; keep the quotes
  ink_saver: false        # true prints with no colour and no filled areas

print:
  paper: letter           # or a4
  cards:
    size: poker           # or bridge, tarot, mini, index, or a size such as 70 x 120 mm
    sheets: long-edge     # how your printer turns the paper over; fold or fronts if it cannot
  screen:
    orientation: portrait # or landscape
