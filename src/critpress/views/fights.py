"""Puts sampled fights into words, for the report and the command line alike."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from critpress.analysis.fights.estimates import NEVER, Estimate
from critpress.analysis.fights.forecast import Fights, Forecast, Mark
from critpress.analysis.versions import Version
from critpress.content import prose
from critpress.content.encounters import Encounter, Side
from critpress.rules import as_label
from critpress.words import listed, number, percentage, say, say_html

_REAL_RISK = 0.05  # of losing one fight, which is two in five over ten of them
_FAR_LIKELIER = 2  # times


class Finding(NamedTuple):
    label: str
    crits: Estimate
    plain: Estimate | None
    is_chance: bool = True

    @property
    def texts(self) -> list[str]:
        text = chance_text if self.is_chance else mean_text
        return [text(each) for each in (self.crits, self.plain) if each]

    @property
    def change(self) -> int:
        """It is 1 if crits clearly raise the figure, −1 if they clearly lower it, and otherwise 0."""
        # Two bounds on the same side, such as >99.9% and >99.8%, show a reader no difference.
        if not self.plain or {text[0] for text in self.texts} in ({"<"}, {">"}):
            return 0
        return self.crits.is_above(self.plain) - self.plain.is_above(self.crits)


def chance_text(chance: Estimate) -> str:
    """A margin is rounded up. One that reaches 0% or 100% is given as a bound."""
    if chance == NEVER:
        return say("never")
    low, high = (chance.value - chance.margin) * 1000, (chance.value + chance.margin) * 1000
    if low <= 0.5 and high < 999.5:
        return "<" + percentage(number(f"{max(1, math.ceil(high)) / 10:.1f}"))
    if high >= 999.5 and low > 0.5:
        return ">" + percentage(number(f"{min(999, math.floor(low)) / 10:.1f}"))
    margin = number(f"{math.ceil(chance.margin * 1000) / 10:.1f}")
    return f"{percentage(number(f'{chance.value * 100:.1f}'))}\xa0±\xa0{margin}"


def mean_text(mean: Estimate) -> str:
    margin = max(1, math.ceil(mean.margin * 100)) / 100
    return f"{number(f'{mean.value:.2f}')}\xa0±\xa0{number(f'{margin:.2f}')}"


def side_text(side: Side) -> str:
    return listed(who.name if count == 1 else f"{number(count)}\xa0×\xa0{who.name}" for who, count in side)


def member_names(encounter: Encounter) -> list[str]:
    return [
        who.name if count == 1 else f"{who.name} {at + 1}"
        for who, count in encounter.party
        for at in range(count)
    ]


def version_label(version: Version) -> str:
    """The label has the variants, and then the options chosen."""
    titles = [(prose.plain(each.title), each.ours) for each in version.edition.variants]
    names = [say("{title} (ours)", title=title) if ours else title for title, ours in titles]
    title = " + ".join(names) or say("As written")
    return f"{title}: {', '.join(version.choices.values())}" if version.choices else title


def _finding(forecast: Forecast, label: str, figure: Callable[[Fights], Estimate]) -> Finding:
    assert forecast.crits
    return Finding(label, figure(forecast.crits), figure(forecast.plain) if forecast.plain else None)


def danger(forecast: Forecast) -> Finding:
    return _finding(forecast, say("Someone goes down"), lambda fights: fights.anyone_down)


def defeat(forecast: Forecast) -> Finding:
    return _finding(forecast, "", lambda fights: fights.win.opposite)


def risk_of_defeat(forecast: Forecast) -> float:
    """It is 0 if the risk is too slight to lead with."""
    risk = defeat(forecast).crits.value
    return risk if risk >= _REAL_RISK else 0


def main_findings(forecast: Forecast, campaign: int) -> list[Finding]:
    many = say(
        "Someone goes down in {count} such fight", "Someone goes down in {count} such fights", count=campaign
    )
    return [
        _finding(forecast, say("The party wins"), lambda fights: fights.win),
        _finding(forecast, say("Rounds"), lambda fights: fights.rounds)._replace(is_chance=False),
        danger(forecast),
        _finding(forecast, many, lambda fights: fights.anyone_down.at_least_once(campaign)),
    ]


def all_findings(forecast: Forecast, encounter: Encounter, campaign: int) -> Iterator[Finding]:
    crits, plain = forecast.crits, forecast.plain
    assert crits
    yield from main_findings(forecast, campaign)
    for at, name in enumerate(member_names(encounter) if len(crits.down) > 1 else ()):
        yield Finding(say("{name} goes down", name=name), crits.down[at], plain.down[at] if plain else None)
    for name, mark in crits.marks.items():
        other = plain.marks.get(name, Mark(NEVER, NEVER)) if plain else None
        labels = (
            say("{result}, rolled against the party", result=as_label(name)),
            say("{result}, rolled against a foe", result=as_label(name)),
        )
        yield Finding(labels[0], mark.by_foes, other.by_foes if other else None)
        yield Finding(labels[1], mark.by_party, other.by_party if other else None)


def fight_sentence(system: str, forecast: Forecast, encounter: Encounter) -> Markup:
    """Losing the fight comes before all else, where that is a real risk."""
    can_lose = risk_of_defeat(forecast)
    found, foes = (defeat if can_lose else danger)(forecast), side_text(encounter.foes)
    parts = {"system": system, "foes": foes, "chance": found.texts[0]}
    risk = (_of_defeat if can_lose else _of_danger)(parts)
    return risk + " " + _of_crits(found) if found.plain else risk


def far_deadlier(first: Forecast, others: Iterable[tuple[str, Forecast, Encounter]]) -> Markup:
    """This names the worst of the other fights, each with its system, if it is far worse than the first."""
    fights = [each for each in others if each[1].crits]
    for measure in (defeat, danger):
        usual = measure(first).crits
        for system, forecast, encounter in sorted(fights, key=lambda at: -measure(at[1]).crits.value)[:1]:
            found = measure(forecast)
            # A risk that is already large cannot double, but the chance to escape it can halve.
            least = max(
                _REAL_RISK, min(usual.value * _FAR_LIKELIER, 1 - usual.opposite.value / _FAR_LIKELIER)
            )
            if found.crits.value < least or not found.crits.is_above(usual):
                continue
            parts = {"fight": encounter.name, "system": system, "chance": found.texts[0]}
            if measure is defeat:
                return say_html(
                    "The fight “{fight}” is far deadlier: under {system}, the party <b>loses</b> an "
                    "estimated <b>{chance}</b> of the time.",
                    **parts,
                )
            if not risk_of_defeat(first):
                return say_html(
                    "The fight “{fight}” is far deadlier: under {system}, someone goes down an estimated "
                    "<b>{chance}</b> of the time.",
                    **parts,
                )
    return Markup()


def _of_defeat(parts: dict[str, str]) -> Markup:
    return say_html(
        "Against {foes}, the party <b>loses the fight</b> an estimated <b>{chance}</b> of the time "
        "under {system}.",
        **parts,
    )


def _of_danger(parts: dict[str, str]) -> Markup:
    return say_html(
        "Against {foes}, the chance that someone in the party goes down is an estimated <b>{chance}</b> "
        "under {system}.",
        **parts,
    )


def _of_crits(found: Finding) -> Markup:
    if found.change > 0:
        return say_html("Crits <b>raise</b> that risk from {plain}.", plain=found.texts[-1])
    if found.change < 0:
        return say_html("Crits <b>lower</b> that risk from {plain}.", plain=found.texts[-1])
    return say_html("Crits make <b>no clear difference</b> to that risk.")
