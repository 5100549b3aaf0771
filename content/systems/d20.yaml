# What the d20 systems share. Start a system with "extends: d20" to get these inputs.
base: yes

inputs:
  bonus:
    label: Attack bonus
    in_sentence: attack bonus
    default: bab + magic
    range: -5 to +20
    text: Everything that is added to the attack roll.
  ac:
    label: AC
    default: 15
    range: 5 to 30
    text: Ascending armor class. No armor is 10 and plate is 16.
  hp:
    label: Hit points left
    in_sentence: hit points left
    default: 20
    range: 1 to 999
  damage:
    label: Damage
    in_sentence: damage
    default: 1d8
    text: The weapon's damage, with any flat modifier of its own.
  crit_on:
    label: Crits on
    in_sentence: crits on
    default: 20
    range: 15 to 20
    text: The lowest natural roll that crits.
  bab:
    label: Basic attack bonus
    in_sentence: basic attack bonus
    default: +3
    range: -5 to +20
  magic:
    label: Magic plus
    in_sentence: magic plus
    default: +0
    range: 0 to +5
  damage_mod:
    label: Damage modifier
    in_sentence: damage modifier
    default: +0
    range: -5 to +10
    text: What the wielder adds to damage, for strength and the like.
  weapon_tags:
    label: Weapon
    in_sentence: weapon tags
    tags:
      sword: Slashes with a long edge.
      axe: Chops with a heavy head.
      spear: Pierces with a point.
      blunt: Crushes.
      arrow: Shot from a bow or crossbow.
      missile: Thrown, slung or shot.
      small: Light enough for a belt or a boot.
      two-handed: Needs both hands.
      brutal: Bites deeper on a crit.
      fast: Recovers quickly for a second blow.
  target_tags:
    label: Target
    in_sentence: target tags
    tags:
      armored: Wears armor, or has a tough or brittle body.
      shield: Carries a shield.
      soft: Wears no armor, or has a flexible body.
      bloodless: Has no blood or working organs.
      ooze: Has no fixed shape.
      large: Much bigger than a human.

values:
  lead: bonus - ac                           # the margin is this plus the natural roll
  blow: max(1, damage + damage_mod + magic)  # the dice of an ordinary hit
  maximum: highest(blow)

stats: "{blow}"
