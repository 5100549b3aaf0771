# Only what differs from double.yaml is written here.
extends: double
title: Lasting injuries
summary: A crit deals ordinary damage, and leaves something to remember it by.
icon: bleeding-wound
steps:
  - Deal ordinary damage. Ambush dice go on your first hit of the turn.
  - Roll **d20** for an injury.

rules:
  crit: [{damage: damage + ambush + modifier}, {roll_on: injury}]

tables:
  injury:
    title: Injuries
    roll: d20
    rows:
      1-6: {name: A fine scar, text: Worth a drink in any tavern.}
      7-10: {name: Ringing ears, text: Deaf until you rest.}
      11-14: {name: Deep gash, text: Take 1d6 more damage., damage: 1d6}
      15-17: {name: Broken ribs, text: Take 2d6 more damage., damage: 2d6}
      # A mark of your own gets its chance in `critpress odds` and in the report.
      18-19: {name: Ruined hand, text: It holds nothing again., steps: {mark: maimed}}
      20: {name: Lost eye, text: Halve your range for life., steps: {mark: maimed}}
