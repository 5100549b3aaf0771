roll: d%
modifier: -5 to +5
rows:
  - {roll: 50 or less, text: Nothing.}
  - {roll: 51+, text: A coin.}
  - {roll: 96–00, text: And a ring., overlaps: yes}
