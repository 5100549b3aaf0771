"""Draws the outcomes of many attacks at once."""

from __future__ import annotations

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from critpress import limits
from critpress.analysis.fights.pairings import Pairings
from critpress.problems import Fault
from critpress.rules import Outcome, Scene, State

Indices = NDArray[np.intp]
_BITS, _GUIDE_BITS, _SITUATION_BITS = 32, 9, 20


class Draws:
    """Each situation is solved when a fight first comes to it, and gets a table of outcomes.

    numpy promises the raw bits of PCG64 for ever, and all else here is whole numbers of a stated size.
    """

    def __init__(self, pairings: Pairings, seed: int) -> None:
        self.pairings, self._source = pairings, np.random.PCG64(seed)
        self._stride = max(pairings.health) + 1 if pairings.reads_health else 1
        # With no effect in force, an attacker's table is found by its target, and maybe their health.
        self._usual = np.full((len(pairings.fighters), len(pairings.kinds) * self._stride), -1, np.intp)
        self._situations: dict[tuple[int, int, int, int], int] = {}
        self._tables: dict[tuple[tuple[Outcome, ...], int], int] = {}
        # A link stands for what an outcome goes on to: a table to draw from, and a link for the rest.
        self._links: dict[tuple[tuple[State, ...], int], int] = {}
        self._then, self._link_tables, self._link_rests = (np.zeros(0, np.intp) for _ in range(3))
        # All the tables stand end to end. Each outcome ends at an edge, and the guide finds most at a glance.
        self._edges, self._guide = np.zeros(0, np.int64), np.zeros(0, np.intp)
        self.damage = np.zeros(0, np.int32)
        self.lasting = np.zeros((0, len(pairings.system.lasting)), np.int32)  # how often each thing happens
        self.lasts = np.zeros(0, np.bool_)

    def numbers(self, count: int) -> NDArray[np.int64]:
        """Each has 32 random bits."""
        return (self._source.random_raw(count) >> np.uint64(_BITS)).view(np.int64)

    def below(self, tops: NDArray[np.int8]) -> NDArray[np.int8]:
        return (self.numbers(len(tops)) * tops >> _BITS).astype(np.int8)

    def outcomes(
        self, kind: int, targets: Indices, health: NDArray[np.int32], bits: NDArray[np.int64] | None
    ) -> tuple[Indices, Indices]:
        """Outcomes come with the places of their attacks: one for each in order, and then any more."""
        places = targets * self._stride + health if self.pairings.reads_health else targets
        tables = self._usual[kind][places]
        (others,) = (tables < 0 if bits is None else (tables < 0) | (bits != 0)).nonzero()
        if others.size:
            keys = places[others].astype(np.int64)
            keys = keys if bits is None else keys | bits[others].astype(np.int64) << _SITUATION_BITS
            distinct, which = np.unique(keys, return_inverse=True)
            tables[others] = np.array([self._table(kind, key) for key in distinct.tolist()], np.intp)[which]
        first = self._drawn(tables)
        owners, found = [np.arange(len(first), dtype=np.intp)], [first]
        waiting, links = owners[0], self._then[first]
        while self._links and (going := (links >= 0).nonzero()[0]).size:
            if len(found) > limits.REPEATS or going.size > limits.FIGHTS:
                raise Fault(
                    "an attack goes on without end; check the rules for a loop", self.pairings.system.place
                )
            waiting, links = waiting[going], links[going]
            owners.append(waiting)
            found.append(self._drawn(self._link_tables[links]))
            links = np.concatenate([self._then[found[-1]], self._link_rests[links]])
            waiting = np.concatenate([waiting, waiting])
        return (np.concatenate(owners), np.concatenate(found)) if len(found) > 1 else (owners[0], first)

    def _drawn(self, tables: Indices) -> Indices:
        points = tables.astype(np.int64, copy=False) << _BITS | self.numbers(len(tables))
        found: Indices = self._guide[(points >> (_BITS - _GUIDE_BITS)).astype(np.intp, copy=False)]
        (unsure,) = (found < 0).nonzero()
        found[unsure] = self._edges.searchsorted(points[unsure], "right")
        return found

    def _table(self, kind: int, key: int) -> int:
        bits, place = divmod(key, 1 << _SITUATION_BITS)
        target, health = divmod(place, self._stride)
        target = self.pairings.kinds[target]
        situation = kind, target, bits, health or self.pairings.health[target]
        if situation not in self._situations:
            if len(self._situations) >= limits.FIGHT_SITUATIONS:
                raise Fault(
                    f"this fight passes the limit of {limits.FIGHT_SITUATIONS:,} different attacks "
                    "to work out, counting each effect in force and each point of health that the "
                    "rules read; use fewer kinds of combatant"
                )
            self._situations[situation] = self._add(
                self.pairings.outcomes(*situation), self.pairings.health[target]
            )
            self._follow_links()
        if not bits:
            self._usual[kind, place] = self._situations[situation]
        return self._situations[situation]

    def _link(self, states: tuple[State, ...], most: int) -> int:
        return self._links.setdefault((states, most), len(self._links)) if states else -1

    def _follow_links(self) -> None:
        while new := list(self._links)[len(self._link_tables) :]:
            scene = Scene(self.pairings.system)
            tables = [self._add(scene.joint_outcomes(most, states[0]), most) for states, most in new]
            rests = [self._link(states[1:], most) for states, most in new]
            self._link_tables = np.concatenate([self._link_tables, np.array(tables, np.intp)])
            self._link_rests = np.concatenate([self._link_rests, np.array(rests, np.intp)])

    def _add(self, outcomes: tuple[Outcome, ...], most: int) -> int:
        count = len(self._tables)
        if (table := self._tables.setdefault((outcomes, most), count)) < count:
            return table
        start = table << _BITS
        sums = list(accumulate(each.chance for each in outcomes))
        edges = np.array([start + int(each / sums[-1] * 2**_BITS) for each in sums], np.int64)
        step = 1 << (_BITS - _GUIDE_BITS)
        firsts = start + np.arange(1 << _GUIDE_BITS, dtype=np.int64) * step
        first, last = edges.searchsorted(firsts, "right"), edges.searchsorted(firsts + (step - 1), "right")
        lasting = np.zeros((len(outcomes), self.lasting.shape[1]), np.int32)
        for row, each in enumerate(outcomes):
            for at in each.lasting:
                lasting[row, at] += 1
        self._guide = np.concatenate([self._guide, np.where(first == last, first + len(self._edges), -1)])
        self._edges = np.concatenate([self._edges, edges])
        self.damage = np.concatenate([self.damage, np.array([each.damage for each in outcomes], np.int32)])
        self.lasting = np.concatenate([self.lasting, lasting])
        self.lasts = np.concatenate([self.lasts, lasting.any(1)])
        then = np.array([self._link(each.then, most) for each in outcomes], np.intp)
        self._then = np.concatenate([self._then, then])
        return table
