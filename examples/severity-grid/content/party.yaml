isaude:
  text: A knight who has outlived her oath
  attack: {offense: +75}
  defense: {defense: 20, hits: 70, armor: plate}
  weapons: [broadsword]
tormod:
  text: A bell founder, far from home
  attack: {offense: +55}
  defense: {defense: 10, hits: 60, armor: leather}
  weapons: [war-hammer]
