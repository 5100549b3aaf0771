"""Sets weapons side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.analysis.lethality.findings import Arms, Figure, Outcome
from critpress.rules import as_label, figures
from critpress.site.report import charts, grids
from critpress.site.report.numbers import change_text, full_text
from critpress.site.report.parts import Exhibit, ReportPart
from critpress.site.report.turns import in_turns
from critpress.words import listed, say, say_html

_MOST_NAMED = 3


def weapons_section(arms: Arms) -> Iterator[ReportPart]:
    exhibits = []
    per_turn = say("Average damage in the sample turn.") if in_turns() else ""
    if arms.weapons:
        caption = say("Average damage in the sample attack, and what crits add to it.")
        caption = per_turn or caption
        exhibits.append(_exhibit(say("Every weapon"), caption, say("Weapon"), arms.weapons))
    if arms.like_dice:
        caption = per_turn or Markup(" ").join(_like_dice(mean, group) for mean, group in arms.like_dice)
        dice = [each for _, group in arms.like_dice for each in group]
        exhibits.append(_exhibit(say("Same average, different dice"), caption, say("Dice"), dice))
    if arms.no_trait:
        # A tag keeps its hyphens, as it does on cards.
        named = [replace(each, name=as_label(each.name[0]) + each.name[1:]) for each in arms.traits]
        named.append(replace(arms.no_trait, name=say("No trait")))
        caption = per_turn or _traits(arms.traits, arms.no_trait)
        exhibits.append(_exhibit(say("What a trait is worth"), caption, say("Trait"), named))
    if exhibits:
        opening = [Markup(" ").join(leaders)] if (leaders := list(_leaders(arms.weapons))) else []
        yield ReportPart("weapons", say("Weapons side by side"), opening, exhibits=exhibits)


def _exhibit(title: str, caption: str, heading: str, found: Sequence[Outcome]) -> Exhibit:
    rows = []
    for each in found:
        gain = f" ({change_text(each.mean.gain)})" if each.mean.gain else ""
        rows.append((each.name, full_text(each.mean.crits) + gain, each.mean))
    return Exhibit(title, caption, charts.bars(rows), grids.outcomes(heading, found))


def _names(found: Sequence[Outcome]) -> str:
    names = [each.name for each in found]
    if len(names) <= _MOST_NAMED:
        return listed(names)
    first, count = ", ".join(names[:2]), len(names) - 2
    return say("{names} and {count} other", "{names} and {count} others", names=first, count=count)


def _leaders(weapons: Sequence[Outcome]) -> Iterator[Markup]:
    best = weapons[0].mean.crits if weapons else None
    hardest = [each for each in weapons if each.mean.crits == best]
    if len(hardest) < len(weapons) and not in_turns():
        names, mean = _names(hardest), full_text(best)
        yield say_html(
            "The most damage comes from <b>{names}</b>, at {mean} an attack.", names=names, mean=mean
        )
    gains = [each.mean.gain for each in weapons if each.mean.gain]
    if len(set(map(change_text, gains))) > 1 and (most := max(gains, key=lambda gain: gain.size)).size > 0:
        names = _names([each for each in weapons if each.mean.gain == most])
        yield say_html(
            "Crits do the most for <b>{names}</b>: {change}.", names=names, change=change_text(most)
        )


def _like_dice(mean: Figure, group: Sequence[Outcome]) -> Markup:
    first, last = group[0], group[-1]
    parts = {"dice": _names(group), "mean": figures.short_decimal(mean.amount), "first": first.name}
    parts |= {"last": last.name, "most": full_text(first.mean.crits), "least": full_text(last.mean.crits)}
    if len(group) == 2:
        parts["dice_roll"] = say("{dice} both roll {mean} on average", **parts)
    else:
        parts["dice_roll"] = say("{dice} all roll {mean} on average", **parts)
    if first.mean.crits == last.mean.crits:
        return say_html("{dice_roll}, and deal the same here: {most} an attack.", **parts)
    return say_html(
        "{dice_roll}, yet <b>{first} beats {last}</b>, with {most} damage an attack to {least}.", **parts
    )


def _traits(traits: Sequence[Outcome], bare: Outcome) -> Markup:
    means = Markup(", ").join(
        say_html("{mean} with <b>{trait}</b>", mean=full_text(each.mean.crits), trait=each.name)
        for each in traits[:_MOST_NAMED]
    )
    return say_html(
        "An attack averages {means}, and {bare} with no trait. Any others change nothing for this attack.",
        means=means,
        bare=full_text(bare.mean.crits),
    )
