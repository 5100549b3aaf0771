odo:
  text: A toll guard with no bridge left to guard
  attack: {skill: 60}
  defense: {guard: 10, toughness: 4, wounds: 14, armor: mail}
  weapons: [halberd, sword]
wren:
  text: A grave robber, between graves
  attack: {skill: 45}
  defense: {guard: 20, toughness: 2, wounds: 10, armor: leather}
  weapons: [knife]
