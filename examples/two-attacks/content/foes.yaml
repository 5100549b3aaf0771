# Foes are kept from the players unless you say otherwise.
toll-ogre:
  name: Toll ogre
  icon: ogre
  secret: no
  attack: {bonus: +6, damage: 2d8, modifier: +4, attacks: 1}
  defense: {ac: 11, hp: 50}
barrow-knight:
  name: Barrow knight
  icon: black-knight-helm
  secret: no
  attack: {bonus: +5, damage: 1d10, modifier: +2, attacks: 2}
  defense: {ac: 16, hp: 27}
