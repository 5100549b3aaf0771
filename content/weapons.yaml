# yaml-language-server: $schema=../.critpress/weapons.schema.json
# d6_mod is the weapon's flat modifier in systems where every weapon rolls a d6.
dagger:
  text: Never far from a hand.
  icon: plain-dagger
  damage: 1d4
  d6_mod: -1
  tags: [spear, small, fast]
short-sword:
  text: Made for close ranks and narrow halls.
  icon: gladius
  damage: 1d6
  tags: sword
longsword:
  text: The measure of every other blade.
  icon: broadsword
  damage: 1d8
  tags: sword
greatsword:
  text: Five feet of steel, and no hand for a shield.
  icon: two-handed-sword
  damage: 1d10
  d6_mod: +1
  tags: [sword, two-handed]
rapier:
  text: Back on guard before the foe has flinched.
  icon: piercing-sword
  damage: 1d8
  tags: [spear, fast]
hand-axe:
  text: Splits kindling by day.
  icon: hatchet
  damage: 1d6
  tags: [axe, small, brutal]
battle-axe:
  text: All its weight is behind the edge.
  icon: war-axe
  damage: 1d8
  tags: [axe, brutal]
great-axe:
  text: Slow to raise, and final.
  icon: battle-axe
  damage: 1d12
  d6_mod: +1
  tags: [axe, two-handed, brutal]
club:
  text: Grows on trees.
  icon: wood-club
  damage: 1d4
  d6_mod: -1
  tags: blunt
mace:
  text: As hard-hitting as a longsword on average, with a lower ceiling.
  icon: flanged-mace
  damage: 1d6+1
  tags: blunt
war-hammer:
  text: An answer to plate.
  icon: warhammer
  damage: 2d4
  tags: blunt
quarterstaff:
  text: Passes for a walking stick.
  icon: bo
  damage: 1d6
  tags: [blunt, two-handed]
spear:
  text: The oldest good idea.
  icon: barbed-spear
  damage: 1d6
  tags: spear
halberd:
  text: An axe, a spike and a hammer on one pole.
  icon: halberd
  damage: 1d10
  d6_mod: +1
  tags: two-handed
  modes:
    chop: {tags: axe}
    thrust: {tags: spear}
    hammer: {tags: blunt}
javelin:
  text: Carried in threes.
  icon: thrown-spear
  damage: 1d6
  tags: [spear, missile]
longbow:
  text: Ten years to learn, and worth it.
  icon: high-shot
  damage: 1d6
  tags: [arrow, missile]
crossbow:
  text: A week to learn.
  icon: crossbow
  damage: 1d6+1
  d6_mod: +1
  tags: [arrow, missile]
sling:
  text: Its ammunition lies in every stream.
  icon: sling
  damage: 1d4
  d6_mod: -1
  tags: [blunt, small, missile]
