marisol:
  text: Cavalry deserter
  attack: {trait: d10, edge: +1}
  defense: {guard: 7, grit: 6, wounds: 3}
  weapons: saber
deacon:
  text: Card sharp
  attack: {trait: d6, edge: +0}
  defense: {guard: 5, grit: 5, wounds: 3}
  weapons: boot-knife, pick-handle
