sabre: {name: Old sabre, text: Curved., icon: broadsword, damage: 1d8, tags: blade}
bill:
  damage: 1d6+1
  tags: heavy
  modes:
    cut: {name: Cut, tags: blade}
    butt: {damage: 1d4}
