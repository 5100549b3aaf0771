"""A small game, and the studio's forms on it with no browser."""

from critpress.authoring.studio.forms import changing, reading

SYSTEM = """\
inputs:
  skill: {label: Swordplay, role: skill, default: +2}
  guard: {role: defense, default: 12, range: 5 to 20}
  life: {role: health, default: 8}
  hurt: {role: damage, default: 1d6}
  luck: 0
  hide: {options: {thin: Thin skin, thick: Thick fur}}
  edge: {role: weapon_tags, tags: {keen: Sharp., heavy: Slow.}}
rules:
  attack:
    - roll: natural = d20
    - when:
        natural is 20: [{mark: crit}, {damage: hurt + hurt + luck}]
        natural + skill >= guard: [{mark: hit}, {damage: hurt}]
"""
VARIANTS = """\
variants:
  lucky: {title: Lucky, changes: {inputs: {luck: 9}}}
  cursed: {excludes: lucky, changes: {inputs: {luck: -1}}}
"""
PARTY = """\
# Thursdays.
hild:   # our tank
  Text: A dwarf <!-- and a spy -->
  attack: {skill: +5}
  defense:
    guard: 16  # with her shield
    life: 28
  weapons: axe, knife  # in that order

# He joined late.
odo:
  defense: {hide: thick}
"""
FILES = {
    "systems/duel.yaml": SYSTEM,
    "party.yaml": PARTY,
    "weapons.yaml": "axe: {hurt: 1d8, tags: heavy}\nknife: {hurt: 1d4}\n",
    "foes.yaml": "orc: {weapons: [axe]}\nogre: {secret: no}\n",
    "encounters.yaml": "ambush: orc*4, ogre  # at the ford\n",
}


class Forms:
    def __init__(self, root, files):
        self.root = root
        self.write({f"content/{name}": text for name, text in files.items()})

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, "utf-8")

    def do(self, verb, kind, path, *more):
        """Gives the new text of that kind's file."""
        self.write(getattr(changing, verb)(self.root, kind, path, *more)["files"])
        return self.text(kind)

    def text(self, kind):
        return (self.root / f"content/{kind}.yaml").read_text("utf-8")

    def parts(self, kind, key="", **more):
        def below(part):
            return [part, *(each for inner in part.get("parts", ()) for each in below(inner))]

        form = reading.read(self.root, kind, key, **more)["form"]
        return {"/".join(map(str, part["path"][1:])): part for part in below(form)}
