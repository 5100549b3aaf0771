# A high roll only threatens a crit. A second attack roll must hit to confirm it.
title: Threat and confirm
summary: A high roll threatens, a second hit confirms, and the weapon sets the multiplier.
trigger: A hit with a natural **{crit_on}** or more threatens a crit.
steps:
  - Roll the attack again.
  - If that hits too, roll damage **{multiplier} times**, modifier included. Otherwise roll it once.

inputs:
  bonus: {label: Attack bonus, in_sentence: attack bonus, default: +5, range: -5 to +20}
  ac: {label: AC, default: 15, range: 5 to 30}
  hp: {label: Hit points left, in_sentence: hit points left, default: 20, range: 1 to 999}
  damage: 1d8+3
  crit_on: {label: Threatens on, in_sentence: threatens on, default: 19, range: 15 to 20}
  multiplier: {default: 2, range: 1 to 4}

values:
  # The natural roll that hits. A 1 never does, and a 20 always does.
  need: min(20, max(2, ac - bonus))

rules:
  attack:
    - {roll: natural = d20, as: Attack roll}
    - when:
        natural < need: {say: A miss.}
        natural >= crit_on: [{mark: hit}, {do: confirm}]
        otherwise: [{mark: hit}, {damage: damage}]
  confirm:
    - {roll: second = d20, as: Confirmation}
    - when:
        second >= need: [{mark: crit}, {damage: "repeat(damage, multiplier)"}]
        otherwise: {damage: damage}

examples:
  confirmed:
    text: An attacker at +5 deals 1d8+3 against AC 15.
    dice: [19, 12, 4, 7]
    expect: {damage: 17}

claims:
  ten-percent:
    text: Threats on 19–20 at × 2 add 10% to mean damage, whenever every threat hits.
    given: {crit_on: 19, multiplier: 2}
    over: {bonus: 0 to 15, ac: 10 to 19}
    test: mean_damage is 1.1 * (mean_damage with multiplier=1)
