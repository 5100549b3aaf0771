# yaml-language-server: $schema=../.critpress/combatants.schema.json
# A foe is kept from players unless it has "secret: no", as these samples do.
goblin:
  secret: no
  text: Under one hit die, and never alone.
  icon: goblin-head
  attack: {bonus: +0, monster_hd: 1}
  defense: {ac: 12, hp: 3, tags: [soft, shield]}
  weapons: [dagger, sling]
orc:
  secret: no
  text: One hit die, in a stolen hauberk.
  icon: orc-head
  attack: {bonus: +1, monster_hd: 1}
  defense: {ac: 14, hp: 6, tags: armored}
  weapons: [battle-axe]
bandit:
  secret: no
  text: One hit die, behind a tree.
  icon: bandit
  attack: {bonus: +1, monster_hd: 1}
  defense: {ac: 12, hp: 5, tags: soft}
  weapons: [longbow, short-sword]
skeleton:
  secret: no
  text: One hit die of dry, brittle bone.
  icon: skeleton
  attack: {bonus: +1, monster_hd: 1}
  defense: {ac: 12, hp: 5, tags: [armored, bloodless, shield]}
  weapons: [spear]
zombie:
  secret: no
  text: Two hit dice, and in no hurry.
  icon: shambling-zombie
  attack: {bonus: +2, damage: 1d8, tags: blunt, monster_hd: 2}
  defense: {ac: 11, hp: 9, tags: [soft, bloodless]}
wolf:
  secret: no
  text: Two hit dice. Its bite counts as a spear.
  icon: wolf-head
  attack: {bonus: +2, damage: 1d6, tags: [spear, fast], monster_hd: 2}
  defense: {ac: 12, hp: 11, tags: soft}
black-knight:
  secret: no
  text: Six hit dice, in plate.
  icon: black-knight-helm
  attack: {bonus: +6, damage_mod: +1, monster_hd: 6}
  defense: {ac: 16, hp: 33, tags: armored}
  weapons: [greatsword]
ogre:
  secret: no
  text: Four hit dice, and most of a tree.
  icon: ogre
  attack: {bonus: +4, damage: 1d10+1, d6_mod: +2, tags: [blunt, two-handed], monster_hd: 4}
  defense: {ac: 14, hp: 19, tags: [soft, large]}
ooze:
  secret: no
  text: Three hit dice of hungry jelly.
  icon: slime
  attack: {bonus: +3, damage: 2d6, d6_mod: +1, monster_hd: 3}
  defense: {ac: 11, hp: 14, tags: [ooze, soft, bloodless]}
stone-golem:
  secret: no
  text: Twelve hit dice of walking masonry.
  icon: rock-golem
  attack: {bonus: +12, damage: 3d8, d6_mod: +3, tags: blunt, monster_hd: 12}
  defense: {ac: 18, hp: 60, tags: [armored, bloodless, large]}
