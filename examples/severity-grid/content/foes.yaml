secret: no  # Without this line, only the GM's edition has these foes.
hill-raider:
  icon: bandit
  attack: {offense: +45}
  defense: {defense: 20, hits: 40, armor: leather}
  weapons: [broadsword]
tomb-warden:
  icon: skeleton
  attack: {offense: +80}
  defense: {defense: 10, hits: 80, armor: mail}
  weapons: [war-hammer]
