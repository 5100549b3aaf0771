battle-axe: {damage: 1d10, icon: battle-axe}
dagger: {damage: 1d4, icon: plain-dagger}
mace: {damage: 1d6, icon: flanged-mace}
staff: {damage: 1d4, icon: bo}
