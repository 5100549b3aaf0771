irmgard:
  text: Söldnerin
  attack: {kampfwert: 15}
  defense: {panzer: 4, leben: 20}
  weapons: langschwert, streitkolben
joerg:
  name: Jörg
  text: Wildhüter
  attack: {kampfwert: 12}
  defense: {panzer: 1, leben: 16}
  weapons: jagdspiess
