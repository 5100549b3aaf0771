# Foes are kept from the players unless you say otherwise.
claim-jumper:
  name: Claim jumper
  icon: bandit
  secret: no
  attack: {trait: d6, edge: +0, force: 2d6}
  defense: {guard: 5, grit: 5, wounds: 1}
mine-haunt:
  name: Mine haunt
  icon: skeleton
  secret: no
  attack: {trait: d8, edge: +1, force: 2d8}
  defense: {guard: 6, grit: 8, wounds: 3}
