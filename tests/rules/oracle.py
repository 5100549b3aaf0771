"""The three shipped systems, worked out by hand from their prose. Nothing here uses critpress.

Each system is a function that gives the ways one attack can go, as (chance, damage, follows)
where `follows` is true if another attack follows.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

ONE, TWENTIETH = Fraction(1), Fraction(1, 20)


@dataclass
class Attack:
    ways: Counter = field(default_factory=Counter)  # (damage, follows): chance
    hit: Fraction = Fraction(0)
    crit: Fraction = Fraction(0)
    rows: Counter = field(default_factory=Counter)  # not yet divided by the chance of a crit
    unlisted_mean: Fraction = Fraction(0)

    def add(self, chance, damages, follows=False):
        for damage, share in damages.items():
            self.ways[damage, follows] += chance * share


def rolled(text):
    count, sides, flat = re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", text).groups()
    throws = list(product(range(1, int(sides) + 1), repeat=int(count)))
    counts = Counter(max(1, sum(throw) + int(flat or 0)) for throw in throws)
    return {damage: Fraction(ways, len(throws)) for damage, ways in counts.items()}


def hits(natural, margin):
    return natural == 20 or (natural != 1 and margin >= 0)


def multiples(modifier, top, sides=20, step=10, band=lambda total: total // 10):
    """The chance of each multiple of maximum damage, where 0 is normal damage."""
    found, reached = Counter(), ONE
    while band(1 + modifier) < top:
        for face in range(1, sides):
            found[max(0, min(top, band(face + modifier)))] += reached / sides
        reached, modifier = reached / sides, modifier + step
    found[top] += reached
    return found


def uncapped_mean(modifier):
    """The mean number of multiples past the fourth."""
    here = sum(max(0, (face + modifier) // 10 - 4) for face in range(1, 20)) * TWENTIETH
    if modifier >= 39:  # a reroll now adds exactly one
        return (here + TWENTIETH) / (1 - TWENTIETH)
    return here + uncapped_mean(modifier + 10) * TWENTIETH


def margin(given, variants, extra=False):
    attack, blow = Attack(), rolled(given["damage"])
    most, tags = max(blow), given["weapon_tags"]
    brutal, choosing = "brutal" in tags, {"either", "cleave"} & set(variants)
    for natural in range(1, 21):
        lead = natural + given["bonus"] - given["ac"] + (extra and "fast" in tags)
        if not hits(natural, lead):
            attack.add(TWENTIETH, {0: 1})
            continue
        attack.hit += TWENTIETH
        if natural < given["crit_on"]:
            attack.add(TWENTIETH, blow)
            continue
        attack.crit += TWENTIETH
        if choosing and given["choice"] == "attack":
            damages = {most: 1} if "cleave" in variants else blow
            attack.add(TWENTIETH, {damage + brutal: share for damage, share in damages.items()}, True)
            continue
        modifier, least = (lead + 10, most) if "cleave" in variants else (lead, 0)
        # Any multiple that reaches hp is as good as the next; what that leaves out of the mean is added back.
        top = max(4, given["hp"] // most + 1) if "uncapped" in variants else 4
        for times, share in multiples(modifier, top).items():
            attack.rows[("normal", "max", "x2", "x3", "x4")[min(times, 4)]] += share * TWENTIETH
            base = blow if times == 0 or (times > 1 and "softer" in variants) else {most: 1}
            for damage, part in base.items():
                dealt = max(least, damage * max(times, 1)) + brutal
                attack.add(TWENTIETH * share, {dealt: part}, not choosing)
            attack.unlisted_mean -= TWENTIETH * share * max(0, times - 4) * most
        if "uncapped" in variants:
            attack.unlisted_mean += TWENTIETH * uncapped_mean(modifier) * most
    return attack


def margin_on_a_d6(given):
    attack, blow = Attack(), rolled(given["damage"])
    brutal, sixth = "brutal" in given["weapon_tags"], Fraction(1, 6)
    attack.hit, attack.crit = (7 - given["need"]) * sixth, sixth
    attack.add(1 - attack.hit, {0: 1})
    attack.add(attack.hit - sixth, blow)
    for times, share in multiples(6 - given["need"], 3, 6, 3, lambda total: (total - 1) // 3).items():
        attack.rows[("normal", "max", "x2", "x3")[times]] += share * sixth
        base = {max(blow) * times: 1} if times else blow
        attack.add(share * sixth, {damage + brutal: part for damage, part in base.items()})
    return attack


def checklist_change(weapon, target):
    lines = [
        ({"two-handed"}, True, 10),
        ({"sword", "axe"}, "armored" in target, -10),
        ({"sword", "spear", "arrow"}, "shield" in target, -10),
        ({"sword"}, "soft" in target, 20),
        ({"axe"}, "soft" in target, 10),
        ({"sword", "spear"}, "bloodless" in target, -20),
        ({"spear"}, "bloodless" not in target, 10),
        ({"blunt", "small", "missile"}, "ooze" in target, -20),
        ({"blunt", "small", "missile"}, "large" in target, -20),
    ]
    return sum(change for tags, applies, change in lines if applies and tags & set(weapon))


def checklist(given, variants, extra=False):
    attack, blow = Attack(), rolled(given["damage"])
    most = max(blow)
    for natural in range(1, 21):
        lead = natural + given["bonus"] - given["ac"]
        if not hits(natural, lead):
            attack.add(TWENTIETH, {0: 1})
            continue
        attack.hit += TWENTIETH
        if not (lead >= 10 if "by-margin" in variants else natural >= given["crit_on"]):
            attack.add(TWENTIETH, blow)
            continue
        attack.crit += TWENTIETH
        chance = 5 * lead + checklist_change(given["weapon_tags"], given["target_tags"])
        rows = Counter(max=100)
        if chance > 0 and most < given["hp"]:
            doubles = {11, 22, 33, 44, 55, 66, 77, 88, 99, 100}
            names = {(True, True): "x3", (True, False): "x2", (False, True): "plus2", (False, False): "max"}
            rows = Counter(names[roll <= chance, roll in doubles] for roll in range(1, 101))
        for row, count in rows.items():
            attack.rows[row] += Fraction(count, 2000)
            damage = {"x3": most * 3, "x2": most * 2, "plus2": most + 2, "max": most}[row]
            attack.add(Fraction(count, 2000), {damage: 1})
    return attack


def stunt(attack, chance, dealt, row, bonus):
    if row != 11:
        attack.add(chance, {dealt + {3: 1, 8: max(bonus, 0)}.get(row, 0): 1}, row == 5)
        return
    attack.add(chance / 6, {dealt + face: 1 for face in range(1, 6)})
    for second in range(1, 7):
        stunt(attack, chance / 36, dealt + 6, second, bonus)


def sixes(given, variants, extra=False):
    attack, plus = Attack(), given["damage_bonus"]
    attack.hit = sum(hits(face, face + given["bonus"] - given["ac"]) for face in range(1, 21)) * TWENTIETH
    attack.add(1 - attack.hit, {0: 1})
    sides = (2, 3, 4, 6, 8, 10, 12)[max(-3, min(3, plus)) + 3]
    for face in range(1, 7):
        if face < 6 or 1 <= given["monster_hd"] <= 3:
            attack.add(attack.hit / 6, {max(1, face + plus): 1})
            continue
        attack.crit = attack.hit / 6
        for row in range(1, sides + 1):
            attack.rows[str(row)] += attack.crit / sides
            stunt(attack, attack.crit / sides, max(1, 6 + plus), row, given["bonus"])
    return attack


def attacks(system, given, variants):
    """The first attack, and each extra one."""
    if "d6" in variants:
        return margin_on_a_d6(given), margin_on_a_d6(given)
    rules = {"margin": margin, "checklist": checklist, "sixes": sixes}[system]
    return rules(given, variants), rules(given, variants, extra=True)


def mean_damage(first, extra):
    def own(attack):
        return attack.unlisted_mean + sum(damage * chance for (damage, _), chance in attack.ways.items())

    def goes_on(attack):
        return sum(chance for (_, follows), chance in attack.ways.items() if follows)

    return own(first) + goes_on(first) * own(extra) / (1 - goes_on(extra))


def damage_below(first, extra, hp):
    """The chance of each total short of hp. An attack that earns another always deals at least 1."""

    def exactly(attack, total, later):
        chained = [(damage, chance) for (damage, follows), chance in attack.ways.items() if follows]
        return attack.ways[total, False] + sum(
            chance * later[total - damage] for damage, chance in chained if damage <= total
        )

    chain = []
    for total in range(hp):
        chain.append(exactly(extra, total, chain))
    return [exactly(first, total, chain) for total in range(hp)]


def odds(system, given, variants):
    first, extra = attacks(system, given, variants)
    return {
        "hit": first.hit,
        "crit": first.crit,
        "outcomes": {row: chance / first.crit for row, chance in first.rows.items() if chance},
        "mean_damage": mean_damage(first, extra),
        "drop": 1 - sum(damage_below(first, extra, given["hp"])),
    }


def attacks_to_drop(system, given, variants):
    needed = [0]
    for left in range(1, given["hp"] + 1):
        nothing, *some = damage_below(*attacks(system, {**given, "hp": left}, variants), left)
        needed.append(
            (1 + sum(chance * needed[-damage] for damage, chance in enumerate(some, 1))) / (1 - nothing)
        )
    return needed[-1]
