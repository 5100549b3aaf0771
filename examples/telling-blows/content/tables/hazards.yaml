title: Hazards
icon: falling-rocks
order: 10
look_up: Hazard
columns: [Effect]
rows:
  A fall: 1d6 damage for each two paces, and **prone**.
  Open fire: Save or be **burning**.
  Thick smoke: "**Blinded** while in it."
  Ice or scree: Save or fall **prone** if you run.
  Deep mud: "**Slowed** while in it."
  No air: After a minute, save each turn or be **dying**.
