"""No content gives a traceback: it is read, or refused with a place."""

import re
import tempfile
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path

import yaml
from fuzzing import fuzz
from hypothesis import event, example, given
from hypothesis import strategies as st
from loading import ROOT

from critpress.build.pipeline import build, check
from critpress.content.files import LOCAL
from critpress.content.prose import document, inline
from critpress.content.yaml_reader import read_yaml
from critpress.problems import ContentError, Fault, Problems
from critpress.rules.bands import parse_band
from critpress.rules.dice.distribution import distribution
from critpress.rules.dice.terms import span
from critpress.rules.dice.throw import random_faces, throw
from critpress.rules.language.parser import Scope, parse, parse_dice
from critpress.rules.language.values import show


def strung(pieces, most=10):
    return st.lists(st.sampled_from(pieces.split("~")) | st.text(max_size=1), max_size=most).map("".join)


DICE = "d6~2d4~1d3!~d~dF~d%~d66~0~1~2~3~k~kh~kl~dl~ro~rr~!~!!~x~<~>~=~+~-~*~/~(~)~min(~max(~,~ ~²~٣~.5~%"
VALUES = {
    "n": 3,
    "blow": parse_dice("1d4+1"),
    "wild": parse_dice("1d4!"),
    "tags": frozenset("a"),
    "pick": "a",
}
ATOMS = st.sampled_from([*VALUES, "0", "-1", "2", "1.5", "5%", "yes", "'a'", "2d6", "999999999"])
SHAPES = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "<", "is", "and", "if n > 1 else")),
    *(f"{name}({{}})" for name in ("not ", "-", "lowest", "highest", "average", "dice_of", "flat_of", "die")),
    *(f"{name}({{}})" for name in ("doubles", "signed", "percent", "one_in")),
    *(f"{name}({{}}, {{}})" for name in ("min", "max", "repeat")),
    "({} has a)",
]
EXPRESSIONS = st.recursive(
    ATOMS, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=6
)


@fuzz(300)
@given(strung(DICE, 6))
def test_dice(text):
    with suppress(Fault):
        dice = parse_dice(text)
        rolled, (low, high) = distribution(dice), span(dice)
        assert sum(rolled.weights.values()) == rolled.total
        assert all(low <= value <= high for value in (*rolled.listed, throw(dice, random_faces(1), [])))


@fuzz(300)
@given(strung("0~00~1~20~-~–~−~+~ ~to~or less~≤~<~>=~..~٣~²", 6))
def test_bands(text):
    with suppress(Fault):
        band = parse_band(text)
        assert parse_band(str(band)) == band


@fuzz(300)
@given(EXPRESSIONS | strung(f"{DICE}~n~tags~ has ~ is ~ if ~ else ~ with ~'"))
def test_expressions(text):
    with suppress(Fault):
        assert isinstance(show(parse(text, Scope(VALUES, {"tags": "ab"})).evaluate(VALUES)), str)


@fuzz(300)
@given(strung("a~a: ~\n~\n  ~- ~{~}~[~]~, ~: ~ #~ # ~&a ~*a~!~|~>~'~\"~\\~? ~---~<<: ~\t~\x85~é", 14))
def test_yaml(text):
    problems = Problems()
    assert read_yaml(text, "f", problems) is not None or problems.error_count
    assert all(problem.place.file == "f" for problem in problems)


class _Inert(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert re.fullmatch("p|a|em|strong|code|pre|span|br|hr|img|[ou]l|li|h[1-6]|blockquote|t[a-z]+", tag)
        for name, value in attributes:
            assert name in ("href", "src", "alt", "title", "id", "class", "start", "value", "style")
            if name in ("href", "src"):
                assert re.match(f"(?i){LOCAL}|https?://|mailto:|ftps?://", value)


@fuzz(300)
@given(
    strung(
        '[a]~(~)~[~]~!~javascript:x~<~>~<b~ on=x~"~`~```~'
        "*~**~_~\n~\n\n~1. ~3. ~- ~    ~> ~# ~: ~&#58;~|~-|-~\\",
        16,
    )
)
def test_markdown(text):
    for convert in (inline, document):
        _Inert().feed(convert(text))


SAMPLE = ROOT / "tests/formats/1"
PROJECTS = [
    {
        path.relative_to(SAMPLE).as_posix(): path.read_text("utf-8")
        for path in sorted(SAMPLE.glob("content/**/*.*"))
    },
    *({"content/systems/s.yaml": path.read_text("utf-8")} for path in sorted(ROOT.glob("examples/*.yaml"))),
    {"content/tables/t.yaml": (ROOT / "content/tables/wounds.yaml").read_text("utf-8")},
]
ODD = (
    "~0~-1~99~1d6!~d0~2d6~1.5~5%~yes~no~remove~[]~{}~[a, b]~{a: b}~''~1+~attack~total~hp~modes~project~{x}~Ёж"
)
_WORD = re.compile(r"[\w+!.-]+")


@st.composite
def damaged_projects(draw):
    files = dict(draw(st.sampled_from(PROJECTS[:1] * 6 + PROJECTS)))
    choose = draw(st.randoms(use_true_random=True))
    for _ in range(choose.randint(1, 3)):
        (name,) = choose.choices(list(files), [len(text) + 1 for text in files.values()])
        lines = files[name].split("\n")
        at = choose.randrange(len(lines))
        line, words = lines[at], _WORD.findall(files[name])
        other = choose.choice(choose.choice([ODD.split("~"), words or [""]]))
        spans = [word.span() for word in _WORD.finditer(line)] or [(0, 0)]
        start, end = choose.choice(spans)
        swapped, value = line[:start] + other + line[end:], f"{line.partition(': ')[0]}: {other}"
        moved = choose.choice(["", f"{line}\n{choose.choice(lines)}", line[2:], f"  {line}"])
        lines[at] = choose.choice([swapped, swapped, value, moved])
        files[name] = "\n".join(lines)
    return files


def written(files, folder):
    root = Path(folder) / "project"
    (root / "content").mkdir(parents=True)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root


def checked(root):
    try:
        problems = list(check(root))
    except ContentError as error:
        problems = error.problems
    assert all(problem.place.file for problem in problems), problems
    return not any(problem.severity == "error" for problem in problems)


@fuzz(30, cost=20)
@given(damaged_projects())
def test_damaged_projects(files):
    with tempfile.TemporaryDirectory() as folder:
        checked(written(files, folder))


def one(*choices):
    return st.sampled_from(choices)


def some(**parts):
    """A mapping with any of those keys, which shrinks to none."""
    return st.fixed_dictionaries({}, optional=parts)


LONG = "Bleed for 1d4 rounds. " * 40
TEXT = one("a", "", "**b**", "**Hurt.** Badly.", "&nbsp;", "W" * 90, "a\n\nb", "` `", "[](index.md)", LONG)
NAME = one("A", "", "*", "W" * 40, "A long name " * 9)
CELLS = TEXT | st.lists(TEXT, max_size=2) | some(name=NAME, text=TEXT, again=one(0), damage=one("1d4"))
TABLE = st.builds(
    lambda rest, first, second: {"roll": "d2", "rows": {"1": first, "2+": second}, **rest},
    some(title=NAME, note=TEXT, modifier=one("0 to 2"), columns=st.lists(NAME, min_size=2, max_size=2)),
    one("a") | CELLS,
    one("b") | CELLS,
)
PAGE = st.lists(
    one(
        "# T",
        "## H",
        "###",
        "a",
        "---",
        "-",
        "1.",
        ">",
        "```\n```",
        "|a|\n|-|",
        "||\n|-|\n||",
        "- a\n    - b",
        LONG,
    ),
    max_size=4,
).map("\n\n".join)
BLOCK = (
    st.fixed_dictionaries({"text": TEXT}, optional={"title": NAME})
    | st.fixed_dictionaries({"tracker": st.lists(NAME, max_size=12)}, optional={"lines": one(1, 0, 30)})
    | st.fixed_dictionaries({"table": one("t")}, optional={"brief": st.booleans(), "odds": st.booleans()})
)
PLACED = st.lists(one("x", "y", "rulings"), max_size=3, unique=True)
PINNED = PLACED | st.lists(st.fixed_dictionaries({"block": one("x"), "panel": one(1, 3)}), max_size=1)
HITS = {
    "natural is 20": [{"mark": "hit"}, {"mark": "crit"}, {"roll_on": "t"}],
    "natural > 9": [{"mark": "hit"}],
}
SYSTEM = st.builds(
    lambda rest, table, x, y: {
        "extends": "d20",
        "rules": {"attack": [{"roll": "natural = d20"}, {"when": HITS}]},
        "tables": {"t": table},
        "blocks": {"x": x, "y": y},
        **rest,
    },
    some(title=NAME, summary=TEXT, layout=some(page=PLACED, handout=PLACED, screen=PINNED, players=PINNED)),
    one({"roll": "d2", "rows": {"1-2": "a"}}) | TABLE,
    BLOCK,
    BLOCK,
)
SETTINGS = some(
    title=NAME,
    description=TEXT,
    print=some(
        cards=some(size=one("mini", "1.5 x 1.5 in", "5 x 3 in"), sheets=one("fold", "fronts")),
        screen=some(size=one("4x6", "3 x 3 in", "24 x 3 in"), panels=one(1, 4)),
    ),
)
FILES = {
    "pages/index.md": PAGE,
    "pages/notes.md": PAGE,
    "settings.yaml": SETTINGS,
    "tables/a.yaml": TABLE,
    "tables/b.yaml": TABLE,
    "systems/s.yaml": SYSTEM,
    "weapons.yaml": some(axe=some(name=NAME, damage=one("1d6", "1"), text=TEXT)),
    "party.yaml": some(pip=some(name=NAME, text=TEXT, weapons=one([], ["axe"]))),
    "glossary.yaml": some(prone=TEXT),
}


@fuzz(15, cost=100)
@given(
    st.lists(one(*FILES), max_size=4, unique=True).flatmap(
        lambda names: st.fixed_dictionaries({name: FILES[name] for name in names})
    )
)
@example({})
def test_what_passes_check_builds_or_does_not_fit(parts):
    files = {
        f"content/{name}": part if name.endswith(".md") else yaml.safe_dump(part, sort_keys=False)
        for name, part in parts.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        if not checked(root := written(files, folder)):
            return event("refused")
        try:
            build(root, root / "output")
        except ContentError as error:
            event("does not fit")
            for problem in error.problems:
                fits = "cannot be made to fit" in problem.message and problem.place.file
                assert problem.severity == "warning" or fits, problem
