langschwert: {text: Ein Erbstück mit Scharten., icon: broadsword, schaden: 1W6+4}
streitkolben: {text: Beult jeden Helm., icon: flanged-mace, schaden: 2W6}
jagdspiess: {name: Jagdspieß, text: Für Keiler und Schlimmeres., icon: barbed-spear, schaden: 1W6+3}
