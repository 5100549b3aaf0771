"""An effect outlasts the attack that causes it. Of that attack's odds, it can change only those of a drop."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from critpress.rules.figures import signed
from critpress.words import number, say


class Change(NamedTuple):
    name: str  # of an input
    by: int
    in_defense: bool  # it holds when its bearer is the target, and otherwise when they attack


@dataclass(frozen=True)
class Effect:
    on_attacker: bool = False
    down: bool = False  # out of the fight, whatever health is left
    bleed: int = 0  # it adds up
    bleed_rounds: int | None = None  # None is the whole fight
    stunned: bool = False
    acts: str = ""  # "first" or "last"
    changes: tuple[Change, ...] = ()
    between_them: bool = False  # the changes hold only between this attacker and this target
    rounds: int | None = 1  # those after this one; None is all of them
    starts_now: bool = False

    @property
    def drops_target(self) -> bool:
        return self.down and not self.on_attacker

    def words(self, in_sentence: Callable[[str], str]) -> tuple[str, str]:
        """These are a label for whom it falls on, and inline Markdown for what it does."""
        changes = [
            say("{input} {value}", input=in_sentence(name), value=signed(by)) for name, by, _ in self.changes
        ]
        timed = [
            *([say("effect|cannot act")] if self.stunned else ()),
            *([say("effect|acts first")] if self.acts == "first" else ()),
            *([say("effect|acts last")] if self.acts == "last" else ()),
            *changes,
        ]
        terms = [_duration(self.rounds, self.starts_now)]
        terms += [say("effect|only between these two")] if self.between_them else []
        parts = [say("effect|out of the fight")] if self.down else []
        if self.bleed:
            bleeds = say("effect|bleeds {amount} a round", amount=number(self.bleed))
            parts.append(f"{bleeds} ({_duration(self.bleed_rounds)})" if self.bleed_rounds else bleeds)
        parts += [f"{', '.join(timed)} ({', '.join(terms)})"] if timed else []
        return say("effect|Attacker") if self.on_attacker else say("effect|Target"), "; ".join(parts)


def _duration(rounds: int | None, starts_now: bool = False) -> str:
    if rounds is None:
        return say("effect|from now on") if starts_now else say("effect|from next round on")
    if starts_now:
        return say("effect|now and for {count} more round", "now and for {count} more rounds", count=rounds)
    if rounds == 1:
        return say("effect|next round")
    return say("effect|for the next {count} round", "for the next {count} rounds", count=rounds)
