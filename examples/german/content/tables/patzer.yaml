title: Patzer
note: Würfle hier, wenn dein Angriff eine 20 zeigt.
roll: 2W6
rows:
  2: {name: Klingenbruch, icon: shattered-sword, text: Dir bleibt nur der Griff in der Hand.}
  3 bis 5: {name: Bauchlandung, icon: falling, text: "Du liegst im Dreck, bis du dich aufrappelst."}
  6 bis 8: {name: Luftloch, icon: whirlwind, text: Der Schwung reißt dich herum. Du handelst als Letzter.}
  9 bis 11: {name: Festgehakt, icon: wood-beam, text: Deine Waffe steckt für 1W3 Runden im Gebälk.}
  12: {name: Narrenglück, icon: jester-hat, text: Vor Lachen vergisst dein Gegner seinen Angriff.}
