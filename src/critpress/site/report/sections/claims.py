"""The author's claims, each with its verdict."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.analysis.evidence import judge
from critpress.content import prose
from critpress.content.edition import Claim, Edition, Ruleset
from critpress.problems import Text
from critpress.site.report.views import Ruling, Section
from critpress.site.report.words import listed, said
from critpress.views.renderer import Renderer


def rulings(renderer: Renderer, ruleset: Ruleset) -> list[tuple[Edition, Ruling]]:
    found = []
    for edition, claim in ruleset.claims():
        if edition.runnable:
            with renderer.problems.at(claim.place):
                found.append((edition, _ruling(renderer, ruleset, edition, claim)))
    return found


def _ruling(renderer: Renderer, ruleset: Ruleset, edition: Edition, claim: Claim) -> Ruling:
    verdict = judge(edition, claim)
    cases = f"{verdict.cases:,} cases"
    if verdict.counter_example is None:
        proof = "Worked out exactly" if verdict.cases == 1 else f"Checked in all {cases}"
    else:
        proof = "Worked out exactly" if verdict.cases == 1 else f"Fails in {verdict.failures:,} of {cases}"
    if titles := [prose.plain(variant.title) for variant in edition.variants]:
        proof += f", under {listed(titles)}"
    elif ruleset.in_play:
        proof += ", under the rules as written"
    proof += "."
    if verdict.counter_example and (names := [axis.name for axis in claim.over] or list(claim.given)):
        proof += f" Counter-example: {edition.describe(verdict.counter_example, names)}."
    evidence = renderer.inline(Text.at(verdict.evidence, claim.place))
    return Ruling(verdict.holds, renderer.inline(claim.text), proof, evidence)


def claims_section(claims: list[Ruling]) -> Iterator[Section]:
    if claims:
        words = [said("What is said about these rules, tested against every case that each claim covers.")]
        yield Section("claims", "Claims, checked", words, claims=claims)
