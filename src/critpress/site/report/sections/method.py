"""What the figures assume, and what the report had to leave out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Sized

from markupsafe import Markup

from critpress.analysis.lethality.cast import Cast
from critpress.analysis.lethality.findings import Fights, Study
from critpress.content.project import Project
from critpress.site.report import grids
from critpress.site.report.views import Section
from critpress.site.report.words import UNKNOWN, said

NO_BASELINE = said(
    "These rules do not show what an attack would do with no crits, so there is nothing to set beside them. "
    "To add that, give the system a <code>without_crits</code> key."
)


def method_section(
    studies: Sequence[Study], cast: Cast, project: Project, fights: Fights | None = None
) -> Section:
    armed = grids.texts(["Attacker", "Weapon", "Numbers"], fights.armed) if fights and fights.armed else None
    words = list(_assumptions(studies, cast, project))
    return Section("method", "How this is counted", words, grid=armed, grid_label="What each attacker uses")


def coverage(cast: Cast, project: Project) -> Iterator[Markup]:
    kinds: list[tuple[str, Sized, Sized]] = [
        ("This report covers {} of the {:,} party members.", cast.party, project.party),
        ("This report covers {} of the {:,} foes.", cast.foes, project.foes),
        ("This report covers {} of the {:,} weapons.", cast.weapons, project.weapons),
    ]
    if cut := [said(words, len(some), len(every)) for words, some, every in kinds if len(some) < len(every)]:
        advice = said(
            "Your own come first, unless you pick others under <code>lethality</code> in the settings."
        )
        yield Markup(" ").join([*cut, advice])


def _assumptions(studies: Sequence[Study], cast: Cast, project: Project) -> Iterator[Markup]:
    yield said(
        "Every figure is worked out exactly from the rules, then rounded. An <b>attack</b> includes "
        "any extra "
        "attacks that it earns, and a miss counts as no damage. Only damage dealt at once is counted, so "
        "an effect that is given in words adds nothing here."
    )
    if any(study.has_baseline for study in studies):
        yield said("<b>No crits</b> is the same attack roll, with each crit counted as an ordinary hit.")
    if any(study.sample.hp is not None for study in studies):
        yield said(
            "To <b>drop</b> a target is to bring it to 0 hit points. <b>Attacks needed</b> is the average "
            "number that one attacker takes to do that, misses included."
        )
    if any(study.fights for study in studies):
        yield said(
            "Everyone uses the first weapon that they list, and the system’s default for any number that "
            "they lack. The chance over many attacks picks a foe and a party member at random for each, "
            "and meets that member at full health. The wounded fall sooner."
        )
    elif missing := [name for name in ("party", "foes") if not getattr(project, name)]:
        files = Markup(" and ").join(said("<code>content/{}.yaml</code>", name) for name in missing)
        yield said("To see who can drop whom at your own table, add {}.", files)
    if any(study.faults for study in studies):
        yield said(
            "Some figures could not be worked out, and are left out or shown as {}. "
            "<code>critpress check</code> says why.",
            UNKNOWN,
        )
