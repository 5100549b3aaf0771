"""The export: its size, its limits, and text that stays text."""

# ruff: noqa: F811 (the browser fixtures are imported)
import gzip
import os
import random
import re
import subprocess
import sys

from browser import browser, page  # noqa: F401
from resolver.bench import ROOT, enter, make_bench, press, shown_steps

_PRINT_FILES = """
import pathlib, sys
from resolver.bench import Bench
for root, name in zip(sys.argv[1::2], sys.argv[2::2]):
    print(*Bench(pathlib.Path(root)).embedded(name).files)
"""


def test_every_page_is_far_below_the_size_limit(shipped):
    for name in shipped.project.rulesets:
        assert sum(len(gzip.compress(data)) for data in shipped.embedded(name).files.values()) < 100_000
    assert not list(shipped.problems)


def test_the_files_are_the_same_under_any_hash_seed(shipped, written, tmp_path):
    def names(seed):
        """Each file is named after its content."""
        path = os.pathsep.join(["src", "tests/site"])
        settings = {"PYTHONHASHSEED": seed, "CRITPRESS_CACHE": str(tmp_path / seed), "PYTHONPATH": path}
        command = [sys.executable, "-c", _PRINT_FILES, shipped.root, "checklist", written.root, "frenzy"]
        return subprocess.check_output(command, env=os.environ | settings, cwd=ROOT, text=True).split()

    assert names("1") == names("2") != []


def test_text_stays_text(tmp_path, page):
    tag = "</script><img src=x onerror=alert(1)>"
    system = f"""
        title: "{tag}"
        inputs:
          ac: {{label: "{tag}", default: 3}}
          __proto__: {{options: {{a: "{tag}", b: B}}}}
        values: {{word: "'{tag}'"}}
        variants: {{odd: {{title: "{tag}", text: '"{tag}'}}}}
        rules:
          attack:
            - {{roll: x = d2, as: "{tag}"}}
            - choose: __proto__
            - say: "{{word}} AC <{{ac}} 1d6*{{x}} or 1d8*2, {{{{name}}}} Ранен [x](javascript:alert(1))"
            - say: "[Read {{x}}](help.md) and [on](https://example.org/{{x}})"
    """
    files = {"systems/odd.yaml": system, "pages/help.md": "# Help"}
    files["foes.yaml"] = f'a: {{name: "{tag}", defense: {{ac: 5}}}}'
    bench = make_bench(tmp_path, files)
    bench.open(page, "odd", "variant=odd&target=foe-a")
    press(page, "Enter my dice")
    enter(page, 2)
    press(page, tag)
    roll, choice, said, _ = shown_steps(page)
    assert roll["label"] == choice["detail"] == tag
    assert said["detail"] == f"{tag} AC <5 1d6*2 or 1d8*2, {{{{name}}}} Ранен [x](javascript:alert(1))"
    assert page.text_content(".resolver-form").count(tag) == 3
    assert not page.locator(".resolver img").count()
    links = page.eval_on_selector_all(".resolver-steps a", "links => links.map(link => link.href)")
    assert links == [(bench.site / "pages/help.html").as_uri(), "https://example.org/2"]
    assert not any(b"<" in data for name, data in bench.embedded("odd").files.items() if "/rules-" in name)


def test_a_fault_in_one_case_stops_only_that_case(tmp_path, page):
    system = """
        inputs: {parts: {default: 2, range: 0 to 3}}
        rules: {attack: [{roll: x = d6}, {damage: x / parts}]}
    """
    bench = make_bench(tmp_path, {"systems/split.yaml": system})
    for parts, shown in [(0, "this divides by zero"), (3, "2 damage")]:
        bench.open(page, "split", f"parts={parts}")
        press(page, "Enter my dice")
        enter(page, 6)
        assert shown in page.inner_text(".resolver-stage")


def test_a_long_checklist_needs_no_vast_table(tmp_path, page):
    tags = [f"t{number}" for number in range(40)]
    lines = ", ".join(f"{tag}: {{if: mood has {tag}, change: {at}}}" for at, tag in enumerate(tags))
    system = f"""
        inputs: {{mood: {{tags: {{{", ".join(f"{tag}: x" for tag in tags)}}}}}}}
        checklists: {{sum: {{lines: {{{lines}}}}}}}
        rules: {{attack: [{{say: "{{reasons(sum)}}"}}, {{damage: sum}}]}}
    """
    bench = make_bench(tmp_path, {"systems/long.yaml": system})
    bench.open(page, "long", "mood=t3,t39")
    press(page, "Roll the attack")
    assert [step["detail"] for step in shown_steps(page)] == ["T3 +3; T39 +39", "42"]
    assert not list(bench.problems)


def test_wide_inputs_have_no_limit_on_their_cases(tmp_path, page):
    system = """
        inputs: {a: {default: 1, range: 1 to 900}, b: {default: 1, range: 1 to 900}}
        rules: {attack: {damage: a * b}}
    """
    bench = make_bench(tmp_path, {"systems/vast.yaml": system})
    for query, shown in [("a=7&b=6", "42 damage"), ("a=900&b=900", "810000 damage")]:
        bench.open(page, "vast", query)
        press(page, "Roll the attack")
        assert shown in page.inner_text(".resolver-stage")
    assert not list(bench.problems)


def test_a_picked_word_is_part_of_its_sentences_markdown(tmp_path, page):
    system = """
        inputs: {loud: no}
        values: {stars: "'**' if loud else ''"}
        rules: {attack: [{say: "{stars}Hit{stars} for {1 + 1}."}]}
    """
    bench = make_bench(tmp_path, {"systems/loud.yaml": system})
    for query, shown in [("loud=no", "Hit for 2."), ("loud=yes", "<strong>Hit</strong> for 2.")]:
        bench.open(page, "loud", query)
        press(page, "Roll the attack")
        assert page.inner_html(".resolver-steps .resolver-detail") == shown


def test_a_default_that_follows_another_field_is_shown(tmp_path, page):
    system = """
        inputs: {count: {default: 1, range: 1 to 9}, blow: {dice: yes, default: "repeat(d6, count)"}}
        rules: {attack: {damage: blow}}
    """
    make_bench(tmp_path, {"systems/many.yaml": system}).open(page, "many", "count=7")
    assert page.text_content("#_resolver-input-blow :checked") == "7d6"


def test_every_phrase_is_written_out_where_it_is_said():
    """A catalogue can then be gathered from the scripts' text."""
    paths = sorted((ROOT / "templates/site/resolver").glob("*.js"))
    scripts = "".join(path.read_text(encoding="utf-8") for path in paths if path.name != "words.js")
    assert re.findall(r'\bsay\((?!\s*").*|\bsayCount\((?!"[^"]+", ").*', scripts) == []
    assert len(re.findall(r"\bsay\(", scripts)) > 50


def test_rules_too_large_for_a_page_are_left_out_with_a_warning(tmp_path):
    rng = random.Random(1)
    rows = "".join(f"  {roll}: x{rng.randbytes(3000).hex()}\n" for roll in range(1, 101))
    bench = make_bench(tmp_path, {"tables/huge.yaml": f"roll: d100\nrows:\n{rows}"})
    assert bench.embedded("huge") is None
    assert [problem.severity for problem in bench.problems] == ["warning"]
