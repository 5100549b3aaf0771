title: Spell misfires
note: Roll in place of a fumble.
icon: fire-spell-cast
order: 4
roll: d6
rows:
  1: {name: Backlash, icon: lightning-arc, text: You take one die.}
  2: {name: Singed Sleeves, icon: flame, text: You are **burning**.}
  3: {name: Swallowed Word, icon: mute, text: You are **silenced**.}
  4: {name: Sidestep, icon: teleport, text: You appear three paces away; the GM says where.}
  5: {name: Late, icon: hourglass, text: The spell goes off next round; roll it again then.}
  6: {name: Omen, icon: wolf-howl, text: "Milk sours, and dogs howl for a mile around."}
