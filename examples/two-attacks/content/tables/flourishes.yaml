title: Flourishes
note: After a crit, draw a card and read the line for your weapon.
columns: [Edge, Point, Weight]
# A deck needs no die. Its odds come from the copies.
cards:
  Off balance:
    text: [They leap back five feet., They twist and show their flank., They land flat on their back.]
    copies: 4
  Ruined gear:
    text: [A strap parts and their shield falls., Their waterskin empties., Their helm jams over one eye.]
    copies: 3
  Disarmed:
    text: [Their weapon spins away., Their sleeve is pinned fast., Their fingers go numb and open.]
    copies: 3
  First blood:
    text: [They bleed 1d4 a round., They limp at half speed., They cannot speak for a round.]
    copies: 3
  An opening:
    text: [Your swing nicks a second foe., An ally may strike at once., You shove them where you like.]
    copies: 3
  One for the songs: [Their banner falls in two., Their leader steps back., The whole field turns to look.]
