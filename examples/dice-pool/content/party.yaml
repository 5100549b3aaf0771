ylva:
  text: Trapper
  attack: {skill: 5}
  defense: {armor: 1, vigor: 4}
  weapons: ice-axe, skinning-knife
torben:
  text: Sled driver
  attack: {skill: 4}
  defense: {armor: 3, vigor: 5}
  weapons: maul
