"""The checks that need the whole project, or the solver."""

from __future__ import annotations

from critpress.analysis.evidence import contradictions, judge
from critpress.content.edition import Bundle, Edition, Ruleset
from critpress.content.files import SHIPPED
from critpress.content.project import Project
from critpress.problems import Place, Problem, Problems, unknown
from critpress.rules import USUAL, Input, check_by_running, split_tags
from critpress.work import Work


def check_project(project: Project, problems: Problems, work: Work) -> None:
    # A table's faults are already reported, and the solver would only trip over them again.
    flawed = frozenset(problem.place for problem in problems if problem.severity == "error")
    for ruleset in project.rulesets.values():
        with problems.at(Place(ruleset.file)):
            # Only a system takes longer to check than to look up.
            is_slow = ruleset.kind == "system" and not flawed
            problems.extend(work.result(_faults, ruleset, flawed) if is_slow else _faults(ruleset, flawed))
    check_catalogues(project, problems)


def check_catalogues(project: Project, problems: Problems) -> None:
    """Holds the weapons, party and foes to the systems' inputs, which takes no solving."""

    def knows_inputs(edition: Edition) -> bool:
        return edition.runnable or edition.system.inputs_whole

    editions: list[Edition] = []
    for ruleset in project.rulesets.values():
        with problems.at(Place(ruleset.file)):
            editions += [edition for edition in ruleset.editions() if knows_inputs(edition)]
    if project.systems and all(knows_inputs(ruleset.edition(())) for ruleset in project.systems):
        _check_bundles(project.bundles, editions, problems)
        _check_sides(project, editions, problems)


def _faults(ruleset: Ruleset, flawed: frozenset[Place]) -> list[Problem]:
    problems, editions = Problems(), [edition for edition in ruleset.editions() if edition.runnable]
    tables = [table for edition in editions for table in edition.system.with_columns]
    faulty = {table.place for table in tables if flawed & {table.place, *(row.place for row in table.rows)}}
    faulty |= flawed & {row.place for table in tables for row in table.rows}
    for edition in editions:
        if not check_by_running(edition.system, problems, faulty):
            break  # each other variant would take as long to reach the same limit
    known = {name: given for edition in editions for name, given in edition.system.inputs.items()}
    for name, text in editions[0].house_inputs.items() if editions else ():
        with problems.at(text.place):
            if name not in known:
                problems.error(name.place, unknown("input", name, known))
            else:
                known[name].read(text)
    if ruleset.edition(()) in editions:
        found = Problems()
        _check_evidence(ruleset, editions, found)
        problems.extend(problem for problem in found if problem.place not in faulty)
    return list(problems)


def _check_evidence(ruleset: Ruleset, editions: list[Edition], problems: Problems) -> None:
    """What another file says of its own rules does not bind a file that changes them."""
    for edition in editions:
        for example in edition.examples.values():
            if example.place.file == ruleset.file:
                with problems.at(example.place):
                    written_for = ruleset.edition(
                        example.variants or _variants_adding(ruleset, edition, example.id)
                    )
                    if not written_for.runnable:
                        continue
                    for fault in contradictions(written_for, example):
                        problems.error(fault.place, fault.message)
    for edition, claim in ruleset.claims():
        if not edition.runnable:  # its own fault is already reported
            continue
        with problems.at(claim.place):
            verdict = judge(edition, claim)
            if claim.place.file != ruleset.file or verdict.holds == claim.holds:
                continue
            if verdict.counter_example:
                case = verdict.counter_example.describe([axis.name for axis in claim.over] or claim.given)
                evidence = f" ({verdict.evidence})" if verdict.evidence else ""
                problems.error(
                    claim.place,
                    f"this claim is false with {case or 'the defaults'}{evidence}; "
                    "narrow it, or add 'holds: no'",
                )
            else:
                problems.error(claim.place, "this claim holds in every case; remove 'holds: no'")


def _variants_adding(ruleset: Ruleset, edition: Edition, example: str) -> tuple[str, ...]:
    return () if example in ruleset.edition(()).examples else edition.system.variants


def _check_sides(project: Project, editions: list[Edition], problems: Problems) -> None:
    """An input on the wrong side would be lost, or would replace the opponent's own."""
    of_the_attacker, of_the_target = set[str](), set[str]()
    for edition in editions:
        system, roles = edition.system, edition.system.roles
        # An author's formula may draw on either side, so only built-in inputs are judged by what they feed.
        feeders = system.sources([roles.skill, *(edition.stats.names if edition.stats else ())])
        built_in = {
            name for name, given in system.inputs.items() if given.place.file.startswith(SHIPPED.prefix)
        }
        of_the_attacker |= roles.of_the_attacker | (feeders & built_in) - roles.of_the_target
        of_the_target |= roles.of_the_target
    # One name may be an attacker's in one system and a target's in another.
    of_the_attacker, of_the_target = of_the_attacker - of_the_target, of_the_target - of_the_attacker
    for name, text in (item for mode in project.modes for item in mode.inputs.items()):
        if name in of_the_target:
            problems.error(
                name.place,
                f"'{name}' belongs to a target, not to an attack or a weapon; move it under the defense of "
                f"a party member or foe, as in 'defense: {{{name}: {_pasteable(text)}}}'",
            )
    for name, text in (item for each in project.combatants for item in each.defense.items()):
        if name in of_the_attacker:
            problems.error(
                name.place,
                f"'{name}' belongs to an attacker; move it under attack, "
                f"as in 'attack: {{{name}: {_pasteable(text)}}}'",
            )


def _pasteable(text: str) -> str:
    return f"[{text}]" if "," in text else text


def _check_bundles(bundles: tuple[Bundle, ...], editions: list[Edition], problems: Problems) -> None:
    """Every input and tag must mean something to at least one system. Built-in bundles suit any."""
    inputs: dict[str, list[Input]] = {}
    for edition in editions:
        for name, given in edition.system.inputs.items():
            inputs.setdefault(name, []).append(given)
        for name in (USUAL.weapon_tags, USUAL.target_tags):
            if tagged := edition.system.inputs.get(edition.system.roles.own(name)):
                inputs.setdefault(name, []).append(tagged)
    for bundle in bundles:
        for edition in editions:
            for name, text in bundle.items():
                with problems.at(text.place):
                    edition.values({name: text})
        for name, text in bundle.items():
            if text.place.file.startswith(SHIPPED.prefix):
                continue
            if name not in inputs:
                problems.error(name.place, unknown("input", name, inputs))
            elif tags := {
                tag.casefold() for given in inputs[name] if given.kind == "tags" for tag in given.words
            }:
                for tag in split_tags(text):
                    if tag.casefold() not in tags:
                        column = text.place.source.find(tag, text.place.column - 1) + 1
                        place = text.place.shifted(column - text.place.column) if column else text.place
                        problems.error(place, unknown("tag", tag, tags))
