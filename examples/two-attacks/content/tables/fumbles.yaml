title: Fumbles
note: Roll when your first attack of the turn is a natural 1.
roll: d8
rows:
  1-2: {name: Overreach, icon: falling, text: The next attack on you has advantage.}
  3-4: {name: Loose stone, icon: stone-pile, text: You drop to one knee and cannot move this turn.}
  5: {name: Stuck fast, icon: sword-in-stone, text: Spend an attack to wrench your weapon free.}
  6: {name: Sweaty grip, icon: drop-weapon, text: Your weapon skids 1d4 paces away.}
  7: {name: Burst buckle, icon: belt-buckles, text: Lose 1 AC until you can mend it.}
  8: {name: Meant to do that, icon: jester-hat, text: "You miss so wildly that they flinch. No harm done."}
