"""Weapons side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from critpress.analysis.lethality.findings import Arms, Outcome
from critpress.site.report import charts, grids
from critpress.site.report.views import Exhibit, Section
from critpress.site.report.words import listed, said, signed, told

_MOST_NAMED = 3


def weapons_section(arms: Arms) -> Iterator[Section]:
    exhibits = []
    if arms.weapons:
        caption = "Average damage in the sample attack, and what crits add to it."
        exhibits.append(_exhibit("Every weapon", caption, "Weapon", arms.weapons))
    if arms.like_dice:
        caption = Markup(" ").join(_like_dice(mean, group) for mean, group in arms.like_dice)
        dice = [each for _, group in arms.like_dice for each in group]
        exhibits.append(_exhibit("Same average, different dice", caption, "Dice", dice))
    if arms.no_trait:
        caption = _traits(arms.traits, arms.no_trait)
        exhibits.append(_exhibit("What a trait is worth", caption, "Trait", [*arms.traits, arms.no_trait]))
    if exhibits:
        words = [Markup(" ").join(leaders)] if (leaders := list(_leaders(arms.weapons))) else []
        yield Section("weapons", "Weapons side by side", words, exhibits=exhibits)


def _exhibit(title: str, caption: str, heading: str, found: Sequence[Outcome]) -> Exhibit:
    rows = [
        (
            each.name,
            told(each.mean.crits) + (f" ({signed(each.mean.gain)})" if each.mean.gain else ""),
            each.mean,
        )
        for each in found
    ]
    return Exhibit(title, caption, charts.bars(rows), grids.outcomes(heading, found))


def _names(found: Sequence[Outcome]) -> str:
    names = [each.name for each in found]
    return listed(names if len(names) <= _MOST_NAMED else [*names[:2], f"{len(names) - 2} others"])


def _leaders(weapons: Sequence[Outcome]) -> Iterator[Markup]:
    best = weapons[0].mean.crits if weapons else None
    hardest = [each for each in weapons if each.mean.crits == best]
    if len(hardest) < len(weapons):
        yield said("The most damage comes from <b>{}</b>, at {} an attack.", _names(hardest), told(best))
    gains = [each.mean.gain for each in weapons if each.mean.gain]
    if len({gain.text for gain in gains}) > 1 and (most := max(gains, key=lambda gain: gain.size)).size > 0:
        gainers = [each for each in weapons if each.mean.gain == most]
        yield said("Crits do the most for <b>{}</b>: {}.", _names(gainers), signed(most))


def _like_dice(mean: str, group: Sequence[Outcome]) -> Markup:
    first, last = group[0], group[-1]
    start = f"{_names(group)} {'both' if len(group) == 2 else 'all'} roll {mean} on average"
    if first.mean.crits == last.mean.crits:
        return said("{}, and deal the same here: {} an attack.", start, told(first.mean.crits))
    return said(
        "{}, yet <b>{} beats {}</b>, with {} damage an attack to {}.",
        start,
        first.name,
        last.name,
        told(first.mean.crits),
        told(last.mean.crits),
    )


def _traits(traits: Sequence[Outcome], bare: Outcome) -> Markup:
    each = [said("{} with <b>{}</b>", told(one.mean.crits), one.name.lower()) for one in traits[:_MOST_NAMED]]
    return said(
        "An attack averages {}, and {} with no trait. Any others change nothing for this attack.",
        Markup(", ").join(each),
        told(bare.mean.crits),
    )
