"""Shows the author's claims, each with its verdict."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.analysis.evidence import judge
from critpress.content import prose
from critpress.content.edition import Claim, Edition, Ruleset
from critpress.problems import Text
from critpress.site.report.parts import CheckedClaim, ReportPart
from critpress.views.renderer import Renderer
from critpress.words import listed, number, say, say_html


def checked_claims(renderer: Renderer, ruleset: Ruleset) -> list[tuple[Edition, CheckedClaim]]:
    found = []
    for edition, claim in ruleset.claims():
        if edition.runnable:
            with renderer.problems.at(claim.place):
                found.append((edition, _checked(renderer, ruleset, edition, claim)))
    return found


def _checked(renderer: Renderer, ruleset: Ruleset, edition: Edition, claim: Claim) -> CheckedClaim:
    verdict = judge(edition, claim)
    count, failures = verdict.cases, number(verdict.failures)
    if count == 1:
        proof = say("Worked out exactly")
    elif verdict.holds:
        proof = say("Checked in all {count} case", "Checked in all {count} cases", count=count)
    else:
        proof = say(
            "Fails in {some} of {count} case", "Fails in {some} of {count} cases", some=failures, count=count
        )
    if titles := [prose.plain(variant.title) for variant in edition.variants]:
        proof = say("{statement}, under {variants}.", statement=proof, variants=listed(titles))
    elif ruleset.in_play:
        proof = say("{statement}, under the rules as written.", statement=proof)
    else:
        proof = say("{statement}.", statement=proof)
    if verdict.counter_example and (names := [axis.name for axis in claim.over] or list(claim.given)):
        proof += " " + say(
            "Counter-example: {inputs}.", inputs=edition.describe(verdict.counter_example, names)
        )
    evidence = renderer.inline(Text.at(verdict.evidence, claim.place))
    return CheckedClaim(verdict.holds, renderer.inline(claim.text), proof, evidence)


def claims_section(claims: list[CheckedClaim]) -> Iterator[ReportPart]:
    if claims:
        opening = [
            say_html("What is said about these rules, tested against every case that each claim covers.")
        ]
        yield ReportPart("claims", say("Claims, checked"), opening, claims=claims)
