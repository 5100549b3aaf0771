title: Conditions
note: A condition ends after the victim's next turn, unless it or the card says otherwise.
icon: bandage-roll
order: 2
look_up: Condition
columns: [Effect]
rows:
  Bleeding: {icon: bleeding-wound, text: Take 1 damage each turn until an action binds the wound.}
  Blinded: {icon: blindfold, text: Attack with a setback. Attacks on you have an edge.}
  Burning: {icon: flame, text: Take one die each turn until an action puts it out.}
  Dazed: {icon: knocked-out-stars, text: "Move or act, but not both."}
  Deafened: {icon: hearing-disabled, text: Hear no orders or warnings. Cast spells with a setback.}
  Disarmed: {icon: drop-weapon, text: Your weapon lies two paces off until fetched. With none to drop you are **weakened**.}
  Dying: {icon: tombstone, text: Fall senseless. Save each turn until tended; the third failure kills.}
  Exposed: {icon: cracked-shield, text: Attacks on you have an edge.}
  Frightened: {icon: screaming, text: "Come no closer to the cause, and attack it with a setback."}
  Pinned: {icon: nailed-foot, text: Stay where you are until an action frees you.}
  Prone: {icon: falling, text: Close attacks on you have an edge until you spend a move to stand.}
  Silenced: {icon: mute, text: "No speech, commands or spoken spells."}
  Slowed: {icon: snail, text: Move at half speed.}
  Stunned: {icon: knockout, text: Lose your turn.}
  Weakened: {icon: arm-sling, text: Deal half damage.}
