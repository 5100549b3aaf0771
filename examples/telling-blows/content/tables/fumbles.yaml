title: Fumbles
note: Roll on the worst natural roll, at most once a fight for each fighter.
icon: foot-trip
order: 3
roll: d12
rows:
  1: {name: Butterfingers, icon: drop-weapon, text: You are **disarmed**.}
  2: {name: Loose Stone, icon: falling, text: You fall **prone**.}
  3: {name: Overreach, icon: cracked-shield, text: You are **exposed**.}
  4: {name: Snagged, icon: spider-web, text: You are **pinned** by your own gear.}
  5: {name: Grit in the Eye, icon: blindfold, text: You are **blinded**.}
  6: {name: Pulled Muscle, icon: muscle-up, text: You are **weakened**.}
  7: {name: Turned Ankle, icon: foot-plaster, text: You are **slowed**.}
  8: {name: Wild Swing, icon: sword-spin, text: The nearest ally saves or takes one die.}
  9: {name: Burst Strap, icon: knapsack, text: Something you carry falls.}
  10: {name: Telegraphed, icon: eye-target, text: Your next attack has a setback.}
  11: {name: Outstepped, icon: footsteps, text: The foe moves you one pace.}
  12: {name: Meant to Do That, icon: thumb-up, text: No harm done. Say how.}
