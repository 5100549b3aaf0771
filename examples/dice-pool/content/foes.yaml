# Foes are kept from the players unless you say otherwise.
gaunt-wolf:
  name: Gaunt wolf
  icon: wolf-head
  secret: no
  attack: {skill: 5, gear: 0, damage: 2, wound: cuts}
  defense: {armor: 0, vigor: 3}
drift-troll:
  name: Drift troll
  icon: ogre
  secret: no
  attack: {skill: 6, gear: 1, damage: 3, wound: breaks}
  defense: {armor: 4, vigor: 5}
