# Ohne `secret: no` sieht nur die Spielleitung einen Gegner.
wegelagerer:
  icon: bandit
  secret: no
  attack: {kampfwert: 10, schaden: 1W6+2}
  defense: {panzer: 1, leben: 10}
moorunhold:
  icon: shambling-zombie
  secret: no
  attack: {kampfwert: 13, schaden: 2W6+2}
  defense: {panzer: 3, leben: 24}
