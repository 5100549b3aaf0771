secret: no  # Without this line, only the GM's edition has these foes.
deserter:
  icon: bandit
  attack: {skill: 45}
  defense: {guard: 10, toughness: 3, wounds: 11, armor: leather}
  weapons: [sword]
robber-knight:
  icon: black-knight-helm
  attack: {skill: 65}
  defense: {guard: 20, toughness: 4, wounds: 16, armor: plate}
  weapons: [sword]
