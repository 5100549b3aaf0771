# yaml-language-server: $schema=../.critpress/glossary.schema.json
AAC: Ascending armor class. Higher is harder to hit; no armor is 10 and plate is 16.
AC:
  text: Armor class, the attack total needed to hit. Descending AC is 19 less ascending AC (20 less, in some games).
  also: armor class
BAB:
  text: Basic attack bonus, before magic and circumstances.
  also: basic attack bonus
Bloodless: Having no blood or working organs, like the undead and constructs.
Brutal: A weapon, such as an axe, that bites deeper on a crit.
Damage bonus: Everything that is added to the damage die, from strength, magic, potions and the weapon.
Doubles: A d100 roll whose two dice match, from 11 up to 00.
Fast: A weapon, such as a rapier, that recovers quickly for an extra attack.
Hit dice:
  text: A monster's size in dice of hit points, and so its rough power.
  also: [hit die, HD]
Margin: The attack total less the target's ascending AC. An attack that only just hits has a margin of 0.
Maximum damage: The most that the damage dice can roll, plus flat modifiers.
Natural: The number that the die shows, before anything is added.
Ours: A rule or table that its source does not have, and that we designed.
Ruling:
  text: Our answer to a point that the source leaves open.
  also: rulings
Soft: Wearing no armor, or having a flexible body.
