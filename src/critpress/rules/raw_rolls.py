"""Raw rolls turn a table round: each result is given the faces of the bare dice that lead to it."""

from __future__ import annotations

from critpress.problems import Fault
from critpress.rules.bands import Band, runs
from critpress.rules.survey import Arrival
from critpress.rules.tables import Landing, Row, Table

Result = tuple[Row, int]  # a row, and how many times its `more` applies


def _results(landing: Landing) -> list[Result]:
    return [(row, landing.extras if row.more else 0) for row in landing.rows if row.again is None]


class RawRolls:
    """`results` holds every result of a first roll, and every row that rerolls lead on to."""

    def __init__(self, table: Table, arrivals: list[Arrival]) -> None:
        found = {
            result for each in arrivals for landing in each.direct.values() for result in _results(landing)
        }
        order = {row: index for index, row in enumerate(table.rows)}
        for again in (row.again for row in table.rerolls if row.again):
            reached = [order[row] for row, _ in found] or list(order.values())
            onward = table.rows[min(reached) :] if again > 0 else table.rows[: max(reached) + 1]
            found |= {(row, 0) for row in onward if row.again is None}
        self.results = sorted(found, key=lambda result: (order[result[0]], result[1]))
        self.shifts = all(self._shifts(arrival, row) for arrival in arrivals for row in table.rerolls)
        self._adds = not self.shifts and any(row.again for row in table.rerolls)
        if self._adds and not all(row.natural for row in table.rerolls):
            raise Fault("raw rolls cannot show a reroll that depends on the total; use a 'table' block")

    def _shifts(self, arrival: Arrival, reroll: Row) -> bool:
        """A reroll shifts if it moves every face on by exactly one result, however often it happens."""
        if not reroll.again or not reroll.natural:
            return False
        (last, extras), counts = self.results[-1], range(1, len(self.results) + 1)
        ladder = self.results + [(last, extras + times if last.more else 0) for times in counts]
        return all(
            _results(landing) == [ladder[ladder.index(before[0]) + times]]
            for times in counts
            for natural, landing in arrival.landings(reroll.again * times).items()
            if (before := _results(arrival.direct[natural]))
        )

    def bands(self, arrival: Arrival, result: Result) -> list[Band]:
        """Where a reroll adds to the roll, the bands run on past the die's own faces."""
        (row, extras), faces = result, list(arrival.direct)
        if not self._adds or row.band is None:
            return runs([face for face in faces if result in _results(arrival.direct[face])], faces)
        low, high = (None if end is None else end - arrival.plus for end in (row.band.lo, row.band.hi))
        if row.more and low is not None:
            low, high = low + extras * row.more.size, low + (extras + 1) * row.more.size - 1
        if any((other.again or 0) < 0 for other in arrival.table.rerolls):
            return [Band(low, high)]
        low = faces[0] if low is None else max(faces[0], low)
        return [Band(low, high)] if high is None or low <= high else []
