"""Asks the rules what one fighter's attack does to another, at any point in a fight."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from critpress import limits
from critpress.analysis.versions import Version
from critpress.content.encounters import Encounter
from critpress.problems import Fault
from critpress.rules import USUAL, Change, Effect, Outcome, Scene, State, System
from critpress.rules.building import OPERATORS

_MOST_TRIED = 200  # different attacks, in a proof that something cannot happen


def why_no_fights(system: System) -> str:
    """The text is empty if the system can have fights."""
    health = system.inputs.get(system.roles.health)
    if not system.deals_damage:
        return f"{system.id} deals no damage, so it cannot have fights; give its hits 'damage'"
    if health is None or health.kind != "number":
        fix = f"add a number named '{USUAL.health}' to its inputs, or give one 'role: health'"
        return f"nobody in {system.id} has any health to lose, so it cannot have fights; {fix}"
    return ""


class Pairings:
    """Fighters go by their kind, which is their place in the encounter, with the party first."""

    def __init__(self, version: Version, system: System, encounter: Encounter) -> None:
        if reason := why_no_fights(system):
            raise Fault(reason, system.place)
        self.version, self.system = version, system
        groups = (*encounter.party, *encounter.foes)
        self.fighters = [fighter for fighter, _ in groups]
        self.kinds = [
            kind for kind, (_, count) in enumerate(groups) for _ in range(count)
        ]  # of each combatant
        self.party_size = sum(count for _, count in encounter.party)
        own = [version.scene(each.attack, each.defense).under(system) for each in self.fighters]
        self.health = [scene.hp for scene in own]
        self._standing = [
            [
                change
                for name, given in system.inputs.items()
                for change in given.changes
                if scene.starting[name]
            ]
            for scene in own
        ]
        self.reads_health = system.roles.health in own[0].program.read_inputs
        self.effects = {at: each for at, each in enumerate(system.lasting) if isinstance(each, Effect)}
        # The same change twice counts once, so each is one bit.
        changes = ((change, each.between_them) for each in self.effects.values() for change in each.changes)
        self.bits = {change: 1 << at for at, change in enumerate(dict.fromkeys(changes))}
        if len(self.bits) > limits.CHANGES:
            message = (
                f"these effects pass the limit of {limits.CHANGES} different changes to inputs; use fewer"
            )
            raise Fault(message, system.place)
        self._scenes: dict[tuple[int, int, int], Scene] = {}
        party, foes = range(len(encounter.party)), range(len(encounter.party), len(groups))
        self.opening = {
            (attacker, target): self.outcomes(attacker, target, 0, self.health[target])
            for attackers, targets in ((party, foes), (foes, party))
            for attacker in attackers
            for target in targets
        }

    @property
    def can_harm(self) -> bool:
        harmful = {at for at, each in self.effects.items() if each.bleed or each.down}
        # Until someone is harmed, everyone is at full health.
        return self._can(lambda _, each: each.damage > 0 or not harmful.isdisjoint(each.lasting), False)

    def can_mark(self, name: str, by_foes: bool) -> bool:
        start, at = Scene(self.system).program.start, self.system.lasting.index(name)
        foes = self.kinds[self.party_size]
        return bool(start and name in start.meets) and self._can(
            lambda attacker, each: (attacker >= foes) == by_foes and at in each.lasting, self.reads_health
        )

    def _can(self, is_sought: Callable[[int, Outcome], bool], at_any_health: bool) -> bool:
        """It is False only with proof: no attack has such an outcome, under any changes that can arise."""
        attacks = [
            (attacker, target, health)
            for attacker, target in self.opening
            for health in range(1 if at_any_health else self.health[target], self.health[target] + 1)
        ]
        mixes = [0]  # of the changes met so far; the last has them all
        try:
            for done, bits in enumerate(mixes):
                if (done or at_any_health) and len(mixes) * len(attacks) > _MOST_TRIED:
                    return True
                for attacker, target, health in attacks:
                    for each in self._with_sequels(attacker, target, bits, health):
                        if is_sought(attacker, each):
                            return True
                        for bit in self._bits_of(each):
                            if not bit & mixes[-1] and len(mixes) <= _MOST_TRIED:
                                mixes += [mix | bit for mix in mixes]
        except Fault:  # the fight itself will meet this, if it matters
            return True
        return False

    def _bits_of(self, outcome: Outcome) -> Iterator[int]:
        for effect in filter(None, map(self.effects.get, outcome.lasting)):
            yield from (self.bits[change, effect.between_them] for change in effect.changes)

    def _with_sequels(self, attacker: int, target: int, bits: int, health: int) -> Iterator[Outcome]:
        """The attack's outcomes come first, and then those of all that they go on to."""
        is_opening = not bits and health == self.health[target]
        lists = [
            self.opening[attacker, target] if is_opening else self.outcomes(attacker, target, bits, health)
        ]
        seen: set[State] = set()
        for outcomes in lists:
            yield from outcomes
            for state in (state for each in outcomes for state in each.then if state not in seen):
                seen.add(state)
                lists.append(Scene(self.system).joint_outcomes(self.health[target], state))

    @property
    def signature(self) -> Hashable:
        """Two sets of rules with the same signature give the very same fights."""
        if self.reads_health or (
            self.bits and any(each.lasting or each.then for some in self.opening.values() for each in some)
        ):
            return self
        return tuple(self.system.lasting), tuple(self.health), tuple(self.opening.values())

    def outcomes(self, attacker: int, target: int, bits: int, health: int) -> tuple[Outcome, ...]:
        if (key := (attacker, target, bits)) not in self._scenes:
            self._scenes[key] = self._scene(*key)
        return self._scenes[key].but({self.system.roles.health: health}).joint_outcomes(self.health[target])

    def _scene(self, attacker: int, target: int, bits: int) -> Scene:
        system = self.system
        scene = self.version.scene(self.fighters[attacker].attack, self.fighters[target].defense).under(
            system
        )
        changes: list[Change] = [
            *(change for change in self._standing[attacker] if not change.in_defense),
            *(change for change in self._standing[target] if change.in_defense),
            *(change for (change, _), bit in self.bits.items() if bits & bit),
        ]
        added: Counter[str] = Counter()
        for change in changes:
            added[change.name] += change.by
        # An input that feeds another's default is changed before it.
        for name in sorted(added, key=lambda name: len(system.sources([name]))):
            before, allowed = scene.starting[name], system.inputs[name].range
            value = OPERATORS["+"](before, added[name])
            if allowed and isinstance(value, int) and allowed.lo is not None and allowed.hi is not None:
                value = min(max(value, min(allowed.lo, before)), max(allowed.hi, before))
            scene = scene.but({name: value})
        return scene
