"""Plays a batch of fights side by side, one attack at a time. docs/lethality.md states the model."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from critpress import limits
from critpress.analysis.fights.draws import Draws, Indices
from critpress.analysis.fights.pairings import Pairings
from critpress.problems import Fault
from critpress.rules import Effect

_BATCH = 25_000
_STUNNED, _FIRST, _LAST = 1, 2, 4
_NEVER = 3
# By a combatant's status: whether they act first, as usual, last or never.
_RANKS = np.array([1, _NEVER, 0, _NEVER, 2, _NEVER, 0, _NEVER], np.int8)


def tally(pairings: Pairings, fights: int, seed: int) -> Counter[Hashable]:
    draws, counts = Draws(pairings, seed), Counter[Hashable]()
    for done in range(0, fights, _BATCH):
        batch = _Batch(pairings, draws, min(_BATCH, fights - done))
        batch.play()
        counts.update(batch.counts())
    return counts


class _Blows(NamedTuple):
    """These attacks did more than damage."""

    attackers: Indices
    targets: Indices
    fights: Indices
    outcomes: Indices


class _Batch:
    """An array's last axis is the fight, and any other is a combatant."""

    def __init__(self, pairings: Pairings, draws: Draws, size: int) -> None:
        self.pairings, self.draws, self.size = pairings, draws, size
        count, effects = len(pairings.kinds), pairings.effects
        self.party, self.foes = range(pairings.party_size), range(pairings.party_size, count)
        health = np.array([pairings.health[kind] for kind in pairings.kinds], np.int32)
        self.health = np.repeat(health[:, None], size, 1)
        self.bleeding = np.zeros((count, size), np.int32)
        # By its last round, each wound that will stop: who has it, in which fight, and what it costs.
        self.closing: dict[int, list[tuple[Indices, Indices, NDArray[np.int32]]]] = defaultdict(list)
        self.targets = np.full((count, size), -1, np.intp)
        # Each pair has the bits of the changes that bear on the one's attack on the other.
        # In place of an attack on themselves, each combatant has their status.
        self.flags = np.zeros((count, count, size), np.min_scalar_type(max([_LAST, *pairings.bits.values()])))
        self.statuses = self.flags.diagonal().T
        self.timed: dict[tuple[int, int], list[Indices]] = defaultdict(list)  # by last round and bit
        self.marks = {
            at: np.zeros((2, size), np.bool_)
            for at in range(len(pairings.system.lasting))
            if at not in effects
        }
        self.at_once = [at for at, each in effects.items() if each.starts_now or each.down]
        self.rounds = np.zeros(size, np.int64)
        self.round = 0

    def play(self) -> None:
        going = np.arange(self.size, dtype=np.intp)
        while going.size:
            if self.round == limits.FIGHT_ROUNDS:
                raise Fault(
                    f"some of these fights are not over at the limit of {limits.FIGHT_ROUNDS} rounds, as "
                    "those left standing can do each other little or no harm; check their numbers"
                )
            self.round += 1
            self.rounds[going] = self.round
            self._play_round(going)
            standing = self.health.take(going, 1) > 0
            going = going[standing[: len(self.party)].any(0) & standing[len(self.party) :].any(0)]

    def _play_round(self, going: Indices) -> None:
        if any(each.bleed for each in self.pairings.effects.values()):
            self.health[:, going] -= self.bleeding.take(going, 1)
            for bearers, fights, lost in self.closing.pop(self.round, ()):
                np.subtract.at(self.bleeding, (bearers, fights), lost)
        self._keep_time()
        orders = {each.acts for each in self.pairings.effects.values()} if self.timed else set()
        blows: list[_Blows] = []
        heads = self.draws.numbers(len(going)) & 1 == 1
        for rank, (acts, bit) in enumerate((("first", _FIRST), ("", 0), ("last", _LAST))):
            if acts and acts not in orders:
                continue
            some = (self.statuses[:, going] & bit).any(0) if bit else np.ones_like(heads)
            order = (self.party, some & heads), (self.foes, some), (self.party, some & ~heads)
            for side, chosen in order:
                if (fights := going[chosen]).size:
                    for attacker in side:
                        blows += self._attack(attacker, fights, rank)
        if blows:
            self._cause(_Blows(*map(np.concatenate, zip(*blows, strict=True))), at_once=False)

    def _attack(self, attacker: int, fights: Indices, rank: int) -> list[_Blows]:
        able = self.health[attacker][fights] > 0
        if self.timed:
            able &= _RANKS[self.statuses[attacker][fights].astype(np.intp)] == rank
        if not (fights := fights[able]).size:
            return []
        everyone = self.health.reshape(-1)
        targets = self.targets[attacker][fights]
        places = targets * self.size + fights
        health = everyone[places]
        (lost,) = ((health <= 0) | (targets < 0)).nonzero()
        if lost.size:
            targets[lost] = self.targets[attacker][fights[lost]] = self._pick(attacker, fights[lost])
            places = targets * self.size + fights
            health = everyone[places]
            if not (facing := health > 0).all():
                fights, targets, places, health = (
                    fights[facing],
                    targets[facing],
                    places[facing],
                    health[facing],
                )
        bits = self.flags[attacker].reshape(-1)[places] if self.timed else None
        owners, outcomes = self.draws.outcomes(self.pairings.kinds[attacker], targets, health, bits)
        damage, count = self.draws.damage[outcomes], len(fights)
        np.subtract.at(health, owners[count:], damage[count:])
        everyone[places] = health - damage[:count]
        if not self.pairings.system.lasting or not (some := self.draws.lasts[outcomes].nonzero()[0]).size:
            return []
        owners = owners[some]
        blows = _Blows(np.full(some.size, attacker, np.intp), targets[owners], fights[owners], outcomes[some])
        if self.at_once:
            self._cause(blows, at_once=True)
        return [blows]

    def _pick(self, attacker: int, fights: Indices) -> Indices:
        """Each is a standing enemy picked at random, or the last enemy if none stands."""
        enemies = self.foes if attacker in self.party else self.party
        so_far = (self.health[enemies.start : enemies.stop].take(fights, 1) > 0).view(np.int8)
        for at in range(1, len(enemies)):  # far quicker than `cumsum` down a short axis
            so_far[at] += so_far[at - 1]
        passed: NDArray[np.int8] = (so_far[:-1] <= self.draws.below(so_far[-1])).sum(0, dtype=np.int8)
        return passed.astype(np.intp) + enemies.start

    def _cause(self, blows: _Blows, at_once: bool) -> None:
        """What can wait is done once for the whole round, which is quicker."""
        counts = self.draws.lasting[blows.outcomes]
        waiting = (
            at for at in range(counts.shape[1]) if at not in self.at_once or self.pairings.effects[at].bleed
        )
        for at in self.at_once if at_once else waiting:
            if not (some := counts[:, at].nonzero()[0]).size:
                continue
            attackers, targets, fights = blows.attackers[some], blows.targets[some], blows.fights[some]
            if at in self.marks:
                by_foes = (attackers >= self.foes.start).astype(np.intp)
                self.marks[at][by_foes, fights] = True
                continue
            effect = self.pairings.effects[at]
            bearers, others = (attackers, targets) if effect.on_attacker else (targets, attackers)
            if effect.bleed and not at_once:
                # No more than this can matter, and the sums then stay within 32 bits.
                lost = np.minimum(counts[some, at].astype(np.int64) * effect.bleed, limits.HIT_POINTS)
                np.add.at(self.bleeding, (bearers, fights), wounds := lost.astype(np.int32))
                if effect.bleed_rounds:
                    self.closing[self.round + effect.bleed_rounds].append((bearers, fights, wounds))
            if at_once == (at in self.at_once):
                self._begin(effect, bearers, others, fights)

    def _begin(self, effect: Effect, bearers: Indices, others: Indices, fights: Indices) -> None:
        if effect.down:
            self.health[bearers, fights] = 0
        count = len(self.health)
        last = limits.FIGHT_ROUNDS if effect.rounds is None else self.round + effect.rounds

        def flag(bit: int, attackers: Indices, targets: Indices) -> None:
            places = ((attackers * count + targets) * self.size + fights).reshape(-1)
            self.timed[last, bit].append(places)
            if effect.starts_now:
                self.flags.reshape(-1)[places] |= bit

        if effect.stunned:
            flag(_STUNNED, bearers, bearers)
        if effect.acts:
            flag(_FIRST if effect.acts == "first" else _LAST, bearers, bearers)
        if effect.changes and not effect.between_them:
            others = (bearers + np.arange(1, count, dtype=np.intp)[:, None]) % count
        for change in effect.changes:
            bit = self.pairings.bits[change, effect.between_them]
            flag(bit, *((others, bearers) if change.in_defense else (bearers, others)))

    def _keep_time(self) -> None:
        """What has run out is cleared, and then all that is still in force is set."""
        flags = self.flags.reshape(-1)
        for (last, bit), lists in sorted(self.timed.items()):
            lists[:] = [places := np.concatenate(lists)]
            if last < self.round:
                flags[places] &= ~flags.dtype.type(bit)
                del self.timed[last, bit]
            else:
                flags[places] |= bit

    def counts(self) -> dict[Hashable, int]:
        """Each is a number of fights, but for the sums of rounds and of their squares."""
        down = self.health[: len(self.party)] <= 0
        sums: dict[Hashable, Any] = {"win": ~down.all(0), "anyone": down.any(0)}
        sums |= {"rounds": self.rounds, "squares": self.rounds * self.rounds}
        sums.update(enumerate(down))
        for at, (by_party, by_foes) in self.marks.items():
            name = self.pairings.system.lasting[at]
            sums |= {(name, False): by_party, (name, True): by_foes}
        return {key: int(values.sum()) for key, values in sums.items()}
