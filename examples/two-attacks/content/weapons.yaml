greatsword: {text: As tall as its owner., icon: two-handed-sword, damage: 2d6}
rapier: {text: Finds the gap in any armor., icon: piercing-sword, damage: 1d8}
hand-axe: {name: Hand axe, text: Best in pairs., icon: hatchet, damage: 1d6}
