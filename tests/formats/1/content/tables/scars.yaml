title: Scars
roll: 2d6
note: "Rules text stays as typed: 1d6*2 or 1d8*2."
columns: [Scar, Lasts]
rows:
  2-6: [A nick., A week]
  7: ["**Шрам.** AC <10", For life]
  8+: [A limp., 1d4 days]
