title: Klingentanz
summary: Wer niedrig würfelt, trifft. Eine bestätigte 1 schlägt eine Wunde.
icon: crossed-swords
trigger: Kritisch ist eine **1** auf dem W20, wenn ein zweiter Wurf ebenfalls trifft.
steps:
  - Würfle mit dem W20 höchstens deinen Kampfwert, um zu treffen.
  - Würfle bei einer **1** noch einmal. Triffst du wieder, ist der Treffer kritisch.
  - Würfle den Schaden und ziehe die Rüstung ab.
  - Würfle bei einem kritischen Treffer **2W6** für die Wunde. Gegen sie hilft keine Rüstung.

# Die Schlüssel bleiben englisch, die Namen sind frei. `role` sagt, wofür ein Wert steht.
inputs:
  kampfwert: {label: Kampfwert, role: skill, default: 12, range: 6 bis 18}
  panzer: {label: Rüstung, role: defense, default: 2, range: 0 bis 6}
  leben: {label: Lebenspunkte, role: health, default: 12, range: 1 bis 60}
  schaden: {label: Schaden, role: damage, default: 1W6+3}

rules:
  attack:
    - {roll: wurf = W20, as: Angriff}
    - when:
        wurf is 1:
          - {roll: probe = W20, as: Bestätigung}
          - when:
              probe <= kampfwert: [{mark: crit}, {do: treffer}, {roll_on: wunden}]
              otherwise: {do: treffer}
        wurf <= kampfwert: {do: treffer}
  treffer: [{mark: hit}, {damage: schaden - panzer}]

tables:
  wunden:
    title: Wunden
    roll: 2W6
    rows:
      bis 4: {name: Schramme, text: +1 Schaden., damage: 1}
      5 bis 6: {name: Taube Finger, text: Die Waffe fällt zu Boden.}
      7 bis 8: {name: Fleischwunde, text: +1W6 Schaden., damage: 1W6}
      9 bis 10: {name: Brummschädel, text: Für 1W4 Runden benommen., effect: {stunned: yes, rounds: 2}}
      11: {name: Rippenbruch, text: +2W6 Schaden., damage: 2W6}
      ab 12: {name: Meisterstreich, text: +3W6 Schaden., damage: 3W6}
