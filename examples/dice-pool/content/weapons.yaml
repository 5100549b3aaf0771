ice-axe: {name: Ice axe, text: Made for glaciers., icon: war-axe, gear: 1, damage: 2, wound: cuts}
skinning-knife: {name: Skinning knife, text: Short and very sharp., icon: plain-dagger, gear: 2, damage: 1, wound: cuts}
maul: {text: Drives tent pegs into rock., icon: warhammer, gear: 0, damage: 3, wound: breaks}
