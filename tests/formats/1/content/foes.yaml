drowned:
  attack: {bonus: +1, damage: 1d4}
  defense: {ac: 11, hp: 6, tags: dead}
