title: Fumbles
note: Roll when your first attack of the turn is a natural 1.
roll: d8
rows:
  1-2: {name: Overreach, text: The next attack on you has advantage.}
  3-4: {name: Loose stone, text: You drop to one knee and cannot move this turn.}
  5: {name: Stuck fast, text: Spend an attack to wrench your weapon free.}
  6: {name: Sweaty grip, text: Your weapon skids 1d4 paces away.}
  7: {name: Burst buckle, text: Lose 1 AC until you can mend it.}
  8: {name: Meant to do that, text: "You miss so wildly that they flinch. No harm done."}
