"""The baseline counts every crit as an ordinary hit, where the rules' shape shows what that is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from critpress.rules.language.expression import YES, Either, Expression, names_in, parts
from critpress.rules.program import Program
from critpress.rules.steps import CRIT, HIT, Branch, Damage, Do, Mark, Say, Set, Step, When, flattened
from critpress.rules.system import System


class _Unclear(Exception):
    """Nothing says what the roll would have done, had it not been a crit."""


def without_crits(system: System) -> System | None:
    """The result is None where it would be a guess. The attack roll is kept, so a sure hit still hits."""
    rewriter = _Rewriter(system)
    try:
        rules = {name: rewriter.steps(steps, name == system.start) for name, steps in system.rules.items()}
    except _Unclear:
        return None
    plain = replace(system, rules=rules, with_variants=None)
    start = Program(plain).start
    return plain if rewriter.changed and start and CRIT not in start.meets else None


class _Rewriter:
    def __init__(self, system: System) -> None:
        self.system, self.changed = system, False
        self.nodes = {node.step: node for node in Program(replace(system, turn=None)).nodes}

    def steps(self, steps: Sequence[Step], is_attack: bool) -> tuple[Step, ...]:
        return tuple(
            self._when(step, [other for other in steps if other is not step], is_attack)
            if isinstance(step, When)
            else step
            for step in steps
        )

    def _when(self, when: When, beside: Sequence[Step], is_attack: bool) -> When:
        branches = []
        for branch in when.branches:
            steps: Sequence[Step] | None = branch.steps
            if self._is_crit(branch):
                steps, self.changed = self._in_place_of(branch, when, beside, is_attack), True
            if steps is not None:
                branches.append(replace(branch, steps=self.steps(steps, is_attack)))
        return replace(when, branches=tuple(branches))

    def _in_place_of(
        self, crit: Branch, when: When, beside: Sequence[Step], is_attack: bool
    ) -> Sequence[Step] | None:
        """An ordinary hit runs these steps. None drops the line and lets the roll fall through."""
        hits = self._marks(crit, HIT)
        others = [branch for branch in when.branches if not self._is_crit(branch)]
        ordinary = [each for each in others if (self._marks(each, HIT) if hits else self._deal(each.steps))]
        later = [branch for branch in when.branches[when.branches.index(crit) :] if branch in others]
        dealt_anyway = [step.amount for step in beside if isinstance(step, Damage)]
        only_a_label = all(isinstance(step, Mark | Say) for step in crit.steps)
        if only_a_label and (
            not dealt_anyway or names_in(crit.test) & self._sources(names_in(*dealt_anyway))
        ):
            raise _Unclear  # the crit's damage is worked out somewhere else
        if self._turns_on(dealt_anyway, crit.test):
            raise _Unclear
        if later and later[-1].test == YES and all(branch in ordinary for branch in later):
            return None
        if len(ordinary) == 1 and (hits or (is_attack and not self._deal(beside))):
            return ordinary[0].steps
        if dealt_anyway and not (hits and ordinary):
            return None
        raise _Unclear

    def _turns_on(self, amounts: Sequence[Expression], test: Expression) -> bool:
        """Damage that makes the crit's test itself would keep the crit's effect without its line."""
        read = self._sources(names_in(*amounts))
        feeding = [step.value for step in self.system.steps if isinstance(step, Set) and step.name in read]
        made = (
            part.test for each in (*amounts, *feeding) for part in parts(each) if isinstance(part, Either)
        )
        return any(each in parts(test) for each in made)

    def _sources(self, names: frozenset[str]) -> set[str]:
        """The result holds the names, and all that the steps which set them read."""
        found, size = set(names), 0
        while size < (size := len(found)):
            for step in self.system.steps:
                if isinstance(step, Set) and step.name in found:
                    found |= names_in(step.value)
        return found

    def _is_crit(self, branch: Branch) -> bool:
        """Rules that never mark a crit may still run a rule of that name."""
        if CRIT in self.system.marks:
            return self._marks(branch, CRIT)
        return any(isinstance(step, Do) and step.rule == CRIT for step in branch.steps)

    def _marks(self, branch: Branch, mark: str) -> bool:
        certain = self._certain(branch.steps, {self.system.start})
        return any(isinstance(step, Mark) and step.name == mark for step in certain)

    def _certain(self, steps: Sequence[Step], seen: set[str]) -> Iterator[Step]:
        """These steps run whatever the dice show, short of a further attack."""
        for step in steps:
            yield step
            if isinstance(step, Do) and step.rule not in seen:
                seen.add(step.rule)
                yield from self._certain(self.system.rules[step.rule], seen)

    def _deal(self, steps: Sequence[Step]) -> bool:
        return any(
            isinstance(step, Damage) or any(callee.deals for callee in self.nodes[step].calls)
            for step in flattened(steps)
        )
