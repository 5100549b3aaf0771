sword: {damage: 6, icon: broadsword}
halberd: {damage: 8, icon: halberd}
knife: {damage: 4, icon: plain-dagger}
