"""Shows the author's claims, each with its verdict."""

from __future__ import annotations

from critpress.analysis.evidence import judge
from critpress.content import prose
from critpress.content.edition import Claim, Edition, Ruleset
from critpress.problems import Text
from critpress.site.report.parts import CheckedClaim, ReportPart
from critpress.views.renderer import Renderer
from critpress.words import listed, number, say


def checked_claims(renderer: Renderer, ruleset: Ruleset) -> list[CheckedClaim]:
    found = []
    for edition, claim in ruleset.claims():
        if edition.runnable:
            with renderer.problems.at(claim.place):
                found.append(_checked(renderer, ruleset, edition, claim))
    return found


def _checked(renderer: Renderer, ruleset: Ruleset, edition: Edition, claim: Claim) -> CheckedClaim:
    verdict = judge(edition, claim)
    titles = [prose.plain(variant.title) for variant in edition.variants]
    names = [axis.name for axis in claim.over] or list(claim.given)
    return CheckedClaim(
        verdict.holds,
        renderer.inline(claim.text),
        verdict.cases,
        number(verdict.failures),
        listed(titles) if titles else "",
        bool(ruleset.in_play),
        edition.describe(verdict.counter_example, names) if verdict.counter_example else "",
        renderer.inline(Text.at(verdict.evidence, claim.place)),
    )


def claims_section(claims: list[CheckedClaim]) -> list[ReportPart]:
    return [ReportPart("claims", say("Claims, checked"), claims=claims)] if claims else []
