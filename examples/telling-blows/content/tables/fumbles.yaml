title: Fumbles
note: Roll on the worst natural roll, at most once a fight for each fighter.
icon: foot-trip
order: 3
roll: d12
rows:
  1: {name: Butterfingers, text: You are **disarmed**.}
  2: {name: Loose Stone, text: You fall **prone**.}
  3: {name: Overreach, text: You are **exposed**.}
  4: {name: Snagged, text: You are **pinned** by your own gear.}
  5: {name: Grit in the Eye, text: You are **blinded**.}
  6: {name: Pulled Muscle, text: You are **weakened**.}
  7: {name: Turned Ankle, text: You are **slowed**.}
  8: {name: Wild Swing, text: The nearest ally saves or takes one die.}
  9: {name: Burst Strap, text: Something you carry falls.}
  10: {name: Telegraphed, text: Your next attack has a setback.}
  11: {name: Outstepped, text: The foe moves you one pace.}
  12: {name: Meant to Do That, text: No harm done. Say how.}
