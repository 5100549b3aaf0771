"""Tables of awkward shapes read as a person reads them, and what is imported builds."""

import json
import re
from fractions import Fraction

import pytest
from exchange.samples import AWKWARD, TYPED
from exchange.test_readers import AB, FOUR, read, said, saved, summary

from critpress.analysis.checks import check_project
from critpress.analysis.table_odds import scene_and_odds
from critpress.content.project import load_project
from critpress.problems import ContentError, Fault, Problems
from critpress.work import Work

EXPECTED = json.loads((AWKWARD / "expected.json").read_text(encoding="utf-8"))
REFUSED = {"latex.tex": "LaTeX", "wiki.wiki": "wiki markup", "journal-card.json": "Foundry journal"}
READ = [name for name in EXPECTED if name not in REFUSED]


def sample(name):
    return read((AWKWARD / name).read_bytes(), name)


def checked(project, imported):
    root = project({f"content/tables/{name}": text.encode() for name, text in imported.files().items()})
    loaded = load_project(root, problems := Problems())
    check_project(loaded, problems, Work())
    assert not list(map(str, problems))
    return loaded


@pytest.mark.parametrize("name", READ)
def test_sample_reads_as_expected_and_passes_check(project, name):
    imported = sample(name)
    found = [
        {
            "roll": shown["die"],
            "rows": [[row["lo"], row["hi"]] for row in shown["rows"]],
            "columns": [name for name in table.columns if name],
        }
        for table, shown in zip(imported.tables, imported.as_json()["tables"], strict=True)
    ]
    assert found == EXPECTED[name]["tables"]
    checked(project, imported)


def test_the_samples_build(project, run):
    files = {
        f"content/tables/{file}": text.encode()
        for name in READ
        for file, text in sample(name).files().items()
    }
    root = project(files)
    built = run("build", "--project", root, "--only", "site")
    assert built.exit_code == 0, built.stderr


@pytest.mark.parametrize(("name", "kind"), REFUSED.items())
def test_sample_is_refused_by_name(name, kind):
    with pytest.raises(Fault, match=f"{kind}.*critpress import -"):
        sample(name)


@pytest.mark.parametrize(
    "text",
    ["^ d4 ^ Hit ^\n| 1-4 | Arm |", "1--3 & Arm \\\\\n4 & Leg \\\\", "[tr][td]1-4[/td][td]Arm[/td][/tr]"],
)
def test_other_markup_is_refused_and_not_misread(text):
    with pytest.raises(Fault, match=r"(markup|LaTeX) cannot be read"):
        read(text)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("brew-span.md", "1: [Left Hand, Drop it, 1 round]\n  2: [Left Hand, Sprain"),
        ("brew-span.md", "4: [Foot, Limp"),
        ("copies.csv", "cards:\n  - name: Graze\n    text: One more damage\n    copies: 5"),
        ("d66-slip.md", "roll: 1d6\nmodifier: 0 to +1\n"),
        ("heading-rows.md", "name: STIFF KNEE\n    text: Lose one pace of movement."),
        ("junk-title.txt", "title: CLUBS\nroll: 1d6\nrows:"),
        ("lookup.md", "look_up: Excess damage"),
        ("modifier-rows.db", "modifier: 0 to +31"),
        ("result-heading.json", "name: Dead Arm\n    text: Drop what you hold."),
        ("roll-columns.md", "Where the blow lands: Medium"),
        ("spaced-rule.md", "roll: 1d6\ncolumns:"),
        ("subtable.db", "put_back: no"),
        ("subtable.db", "5-6:\n    roll_on: breaks"),
    ],
)
def test_what_is_special_in_a_sample_is_written(name, written):
    assert written in "".join(sample(name).files().values())


def pipes(*rows):
    head, *rest = (f"| {row.replace(',', ' | ')} |\n" for row in rows)
    return "".join([head, "|---|---|\n", *rest])


def result(ends, **more):
    return {"range": ends, **more}


HITS = pipes("d4,Hit", "1-3,Arm", "4,Leg")
SIX = "1d6: 1-2=Arm; 3-6=Leg"
NAMED = ["1d4: 1-3=**Arm.** Ow.; 4=**Leg.** Ow."]
DECK = ["1d4: 1-3=Cut | Ow; 4=Maim | Ow"]
ONWARD = ["1d2: 1=Miss; 2=Hit.>Where", *AB]
WHERE = f"\n# Where\n{HITS}\n^spot\n"
VARIATIONS = {
    "sideways, labelled": ("d4,1-3,4\nHit,Arm,Leg", AB),
    "sideways, a face each": ("Hits\nRoll;1;2;3;4\nHit;Arm;Leg;Eye;Ear", FOUR),
    "sideways, results first": (pipes("Arm,Leg", "1–3,4"), AB),
    "sideways, two results": ("D4\t1-3\t4\nHit\tArm\tLeg\nDays\t1\t2", ["1d4: 1-3=Arm | 1; 4=Leg | 2"]),
    "sideways, folded": ("d6,1,2,3\nHit,A,B,C\nd6,4,5,6\nHit,D,E,F", ["1d6: 1=A; 2=B; 3=C; 4=D; 5=E; 6=F"]),
    "sideways, two rolls": ("Size,Arm,Leg\nSmall,1-3,4\nLarge,1-2,3-6", [*AB, SIX]),
    "a square is not sideways": (
        "d3,1,2,3\n1,A,B,C\n2,D,E,F\n3,G,H,I",
        ["1d3: 1=A | B | C; 2=D | E | F; 3=G | H | I"],
    ),
    "roll columns last": ("Place,Melee (d4),Missile (d6)\nArm,1-3,1-2\nLeg,4,3-6", [*AB, SIX]),
    "roll columns with blanks": (
        "Man,Snake,Place\n1-2,,Arm\n3,1-5,Body\n4,6,Head",
        ["1d4: 1-2=Arm; 3=Body; 4=Head", "1d6: 1-5=Body; 6=Head"],
    ),
    "roll columns under a die": (
        "## Hits (d4)\n" + pipes("Near,Far,Place", "1-3,1,Arm", "4,2-4,Leg"),
        [*AB, "1d4: 1=Arm; 2-4=Leg"],
    ),
    "ranges that are results": ("d2,Teeth,Pain\n1,1-2,A\n2,3-4,B", ["1d2: 1=1-2 | A; 2=3-4 | B"]),
    "copies first": ("COPIES;Card;Text\n3;Cut;Ow\n1;Maim;Ow", DECK),
    "copies as marks, with a sum": (
        pipes("Title,Text,# of cards", "Cut,Ow,x3", "Maim,Ow,", "**Total**,,4"),
        DECK,
    ),
    "copies beside a counter": (
        "#,Name,Text,Quantity\n1,A,Ow,2\n2,B,Ow,1\n3,C,Ow,1",
        ["1d4: 1-2=A | Ow; 3=B | Ow; 4=C | Ow"],
    ),
    "copies in json": (
        '[{"name": "Cut", "text": "Ow", "count": 3}, {"name": "Maim", "text": "Ow", "count": 1}]',
        DECK,
    ),
    "goods have no shares": (
        pipes("Item,Cost,Weight", "Rope,1 gp,10", "Pole,5 cp,7"),
        ["reference: 1=Rope | 1 gp | 10; 2=Pole | 5 cp | 7"],
    ),
    "figures are no rolls": (
        "Armor,AC\nHide,12\nMail,16\nPlate,18",
        ["reference: 1=Hide | 12; 2=Mail | 16; 3=Plate | 18"],
    ),
    "figures that count up": (
        "Size,Reach\nSmall,1\nBig,2\nVast,3",
        ["reference: 1=Small | 1; 2=Big | 2; 3=Vast | 3"],
    ),
    "levels with gaps": (
        "Level,Dice\n1,One\n5,Two\n11,Three",
        ["reference: 1=1 | One; 2=5 | Two; 3=11 | Three"],
    ),
    "labels that repeat": (
        "Kind\tUse\nAxe\tChop\nAxe\tHook\nClub\t",
        ["reference: 1=Axe | Chop; 2=Axe | Hook; 3=Club"],
    ),
    "a row to each face": (
        "# Hits (d2)\n" + pipes("Name,Text", "Arm,Ow", "Leg,Ow"),
        ["1d2: 1=Arm | Ow; 2=Leg | Ow"],
    ),
    "targets first": ("d20,Effect\n10+,A\n15+,B\n20+,C", ["reference: 1=10+ | A; 2=15+ | B; 3=20+ | C"]),
    "targets to roll under": (pipes("Cover,Roll", "None,5 or less", "Half,3 or less") + "\n" + HITS, AB),
    "looked up by margin": ("Margin,Effect\n0-4,A\n5-9,B\n10+,C", ["looked-up: 0-4=A; 5-9=B; 10+=C"]),
    "looked up though a die fits": ("Wounds taken;Effect\n1-3;A\n4;B", ["looked-up: 1-3=A; 4=B"]),
    "told not to roll": (
        "Hits\nDon't roll: count the wounds.\n1-3 Arm\n4 Leg",
        ["looked-up: 1-3=Arm; 4=Leg"],
    ),
    "told to roll and look up": ("Roll a d4 and look it up.\n\n" + pipes("Blow,Hit", "1-3,Arm", "4,Leg"), AB),
    "percentile under any name": ("Crit,Hit\n01-60,A\n61-00,B", ["1d100: 1-60=A; 61-100=B"]),
    "dice vary, and one fits": (
        "# Hits\nDaggers roll 2d6, axes 3d6.\n\n" + pipes("Roll,Hit", "2-6,A", "7-11,B", "12+,C"),
        ["looked-up: 2-6=A; 7-11=B; 12+=C"],
    ),
    "other dice in the text": (
        "# Hits\nRoll 1d4 and take 1d6 damage.\n\n" + pipes("Roll,Hit", "1-3,Arm", "4,Leg"),
        AB,
    ),
    "the chapter's attack roll": (
        "# Combat\nRoll a d20.\n## Hits\n" + pipes("Roll,Hit", "2 or less,A", "3-11,B", "12+,C"),
        ["2d6: 2 or less=A; 3-11=B; 12+=C"],
    ),
    "past the die, in the text": (
        "# Hits\nRoll 1d6 and add the wounds.\n\n" + pipes("Total,Hit", "1-4,A", "5-8,B", "9+,C"),
        ["1d6 with 0-3: 1-4=A; 5-8=B; 9+=C"],
    ),
    "past both ends": (
        "2d6,Hit\n0 or less,A\n1-12,B\n13-14,C\n15+,D",
        ["2d6 with -2 to 3: 0 or less=A; 1-12=B; 13-14=C; 15+=D"],
    ),
    "dice in the title are damage": (
        "# Fireball (8d6)\n" + pipes("Roll,Hit", "1,Arm", "2,Leg", "3,Eye", "4,Ear"),
        FOUR,
    ),
    "a stale die": ("d6,Hit\n1-4,A\n5-19,B\n20,C", ["1d20: 1-4=A; 5-19=B; 20=C"]),
    "d66 for d20": ("D66,Hit\n1-10,A\n11-19,B\n20,C", ["1d20: 1-10=A; 11-19=B; 20=C"]),
    "headings with colons": ("# Hits (d4)\n## 1-3: Arm\nOw.\n## 4: Leg\nOw.", NAMED),
    "headings beside their title": (
        "### Hits\nRoll 1d4.\n### 01–03 – Arm\nOw.\n### 04 – **Leg**\n\nOw.\n### Notes\nNone.",
        NAMED,
    ),
    "headings in a chapter": (
        "# 1. Rules\n## Hits (d4)\n#### 1-3. Arm\nOw.\n#### 4. Leg\nOw.\n# 2. Lore\nMuch.",
        NAMED,
    ),
    "headings on a page": ("<h2>Hits (d4)</h2><h3>1-3 Arm</h3><p>Ow.</p><h3>4 Leg</h3><p>Ow.</p>", NAMED),
    "chapters are no rows": (f"# 1. Start\nWords.\n# 2. Fights\n{HITS}", AB),
    "a list on a page": (
        "<html><script>x = '<table>'</script><h3>Hits (d4)</h3><ol><li>Arm<li>Leg<li><p>Eye</p><li>Ear</ol>",
        FOUR,
    ),
    "a page in a note": (
        f"{HITS}\n## Other\n<table><tr><td>d6<td>Hit<tr><td>1-2<td>Arm<tr><td>3-6<td>Leg</table>",
        [*AB, SIX],
    ),
    "a span of three": (
        "|d3|Side|Hit|\n|-|-|-|\n|1|Far|A|\n|2|left^|B|\n|3|side ^|C|",
        ["1d3: 1=Far left side | A; 2=Far left side | B; 3=Far left side | C"],
    ),
    "a span of the roll": (
        "|d4|Hit|\n|-|-|\n|1-3|Arm|\n|^|and hand|\n|4|Leg|",
        ["1d4: 1-3=Arm and hand; 4=Leg"],
    ),
    "json ranges as text": (
        '{"name": "Hits", "die": "d4", "results": '
        '[{"range": "1-3", "effect": "Arm"}, {"range": "4", "effect": "Leg"}]}',
        AB,
    ),
    "json ranges as pairs": (
        '[{"text": "Arm", "roll": [1, 3]}, {"text": "Leg", "roll": {"min": 4, "max": 4}}]',
        AB,
    ),
    "json with sorted keys": (
        '[{"max": 3, "min": 1, "text": "Arm"}, {"max": 4, "min": 4, "text": "Leg"}]',
        AB,
    ),
    "ends apart, after a counter": (
        "id,Upper,Hit,Lower\n1,2,A,1\n2,5,B,3\n3,6,C,6",
        ["1d6: 1-2=A; 3-5=B; 6=C"],
    ),
    "ends that are results": ("d2,Min,Max\n1,1,2\n2,3,4", ["1d2: 1=1 | 2; 2=3 | 4"]),
    "a row of dashes": ("Hit,From,To\n,-,-\nArm,1,3\nLeg,4,4", AB),
    "figures first": ("Cost,Item\n1 gp,Rope\n5 gp,Lamp", ["reference: 1=1 gp | Rope; 2=5 gp | Lamp"]),
    "a card's name last": ("Qty,Effect,Name\n3,Ow,Cut\n1,Ow,Maim", DECK),
    "a told die before a usual one": (
        "# Hits\nRoll 1d6 + wounds.\n\n" + pipes("Result,Hit", "1-6,A", "7,B", "8,C"),
        ["1d6 with 0-2: 1-6=A; 7=B; 8=C"],
    ),
    "always some modifier": ("1d6+wounds,Hit\n2-5,A\n6-9,B\n10+,C", ["1d6 with 1-4: 2-5=A; 6-9=B; 10+=C"]),
    "a longer word for the roll": ("Würfelergebnis;Folge\n1-3;Arm\n4;Leg", AB),
    "headings that say roll": ("# Hits (d4)\n## Roll 1-3: Arm\nOw.\n## Roll 4: Leg\nOw.", NAMED),
    "headings with the roll last": ("# Hits\n## Arm (1–3)\nOw.\n## Leg (4)\nOw.", NAMED),
    "bold lines for headings": ("d4 Hits\n\n**1-3 Arm**\n\nOw.\n\n**4 Leg**\n\nOw.", NAMED),
    "a drawn grid": (
        "+---+---+\n| d4 | Hit |\n+===+===+\n| 1-3 | Arm |\n+---+---+\n| 4 | Leg |\n+---+---+",
        AB,
    ),
    "a number of copies": ("Name,Effect,Number\nCut,Ow,3\nMaim,Ow,1", DECK),
    "a number that counts": ("Hit,Number\nArm,1\nLeg,2\nEye,3\nEar,4", FOUR),
    "a power is no span": (pipes("d2,Hit", "1,A", "2,x^2^"), ["1d2: 1=A; 2=x^2^"]),
    "a caption and a list in a cell": (
        "<p>Roll a d2.</p><table><caption>Hits</caption>"
        "<tr><td>1<td>A<ul><li>b<li>c</ul><tr><td>2+<td>D</table>",
        ["1d2: 1=A; b; c; 2+=D"],
    ),
    "json lists": ('[["d4", "Hit"], ["1-3", "Arm"], [4, "Leg"]]', AB),
    "json by roll": (
        '{"slashing": {"1-3": "Arm", "4": "Leg"}, "piercing": {"1-2": "Arm", "3-6": "Leg"}}',
        [*AB, SIX],
    ),
    "json by roll, with keys": (
        '{"1-3": {"name": "Cut", "text": "Ow"}, "4": {"name": "Maim", "text": "Ow"}}',
        DECK,
    ),
    "json tables": (
        '[{"title": "A", "rows": [{"minRoll": 1, "maxRoll": 3, "hit": "Arm"},'
        '{"minRoll": 4, "maxRoll": 4, "hit": "Leg"}]},'
        '{"title": "B", "rows": [{"from": 1, "to": 2, "hit": "Arm"}, {"from": 3, "to": 6, "hit": "Leg"}]}]',
        [*AB, SIX],
    ),
    "json lines": ('{"roll": "1-3", "hit": "Arm"}\n{"roll": "4", "hit": "Leg"}', AB),
    "json words": ('{"dice": "1d4", "entries": ["Arm", "Leg", "Eye", "Ear"]}', FOUR),
    "a sum under rolls": ("d4,Hit\n1-3,Arm\n4,Leg\nTotal,100%", AB),
    "a sum with no roll": (HITS + "| | **Total:** 4 |", ["1d4: 1-3=Arm; 4=Leg"]),
    "a sum under a list": ("d4 Hits\n1-3 Arm\n4 Leg\nTotal: 4", AB),
    "sums of two columns": ("Name,Qty,Days\nCut,3,1\nMaim,1,9\nTotal,4,10", ["1d4: 1-3=Cut | 1; 4=Maim | 9"]),
    "a result named total": ("Loss,Weight\nPartial,3\nTotal,1", ["1d4: 1-3=Partial; 4=Total"]),
    "a result that starts with total": ("Loss,Weight\nNone,1\nTotal ruin,3", ["1d4: 1=None; 2-4=Total ruin"]),
    "full-width cells": ("ｄ４\tHit\n１－３\tArm\n４\tLeg", AB),
    "full-width lines": ("Hits（１Ｄ４）\n１〜３：Arm（２）\n４\u3000Leg", ["1d4: 1-3=Arm（２）; 4=Leg"]),
    "full-width weights": ("Hit,Weight\nArm,３\nLeg,１", AB),
    "percentile and more": (
        "Score,Hit\n01-60,A\n61-100,B\n101-130,C\n131,D",
        ["1d100 with 0-31: 1-60=A; 61-100=B; 101-130=C; 131=D"],
    ),
    "figures past a hundred": ("Damage,Hit\n1-100,A\n101-130,B", ["looked-up: 1-100=A; 101-130=B"]),
    "comments above a sheet": ("# Hits\n# Roll once, then read\n1-3,Arm\n4,Leg", AB),
    "weights with no header": (
        "# Each line has a weight, then words.\n#\n# Axe\n3,Arm\n1,Leg\n\n# Bow\n1,Arm\n1,Leg\n1,Eye\n1,Ear",
        [*AB, *FOUR],
    ),
    "rolls that repeat are no weights": (
        "# Hits\n# By the weight of the blow\n1,Light,A\n2,Light,B\n1,Heavy,C\n2,Heavy,D",
        ["1d2: 1=A; 2=B", "1d2: 1=C; 2=D"],
    ),
    "ornaments": ("=======\nHits\n* * *\n1-3 Arm\n4 Leg\n=======", AB),
    "a reference table below": ("d4,Hit\n1-3,Arm\n4,Leg\n\nStates\nState,Effect\nProne,Down\nDazed,Slow", AB),
    "onward in words": (
        "# Blows\n" + pipes("d2,Blow", "1,Miss", "2,Hit. Roll on the Where table.") + WHERE,
        ONWARD,
    ),
    "onward in obsidian": (
        "# Blows\n" + pipes("dice: 1d2,Blow", "1,Miss", "2,Hit. `dice: [[Crits#^spot]]`") + WHERE,
        ONWARD,
    ),
    "onward only if": (
        "# Blows\n" + pipes("d2,Blow", "1,Miss", "2,If it fails roll on Where.") + WHERE,
        ["1d2: 1=Miss; 2=If it fails roll on Where.", *AB],
    ),
    "onward in an old pack": (
        json.dumps(
            [
                {
                    "name": "Blows",
                    "formula": "1d2",
                    "results": [result([1, 2], type=2, text="Old name", resultId="b")],
                },
                {
                    "_id": "b",
                    "name": "Where",
                    "formula": "1d4",
                    "results": [result([4, 4], text="Leg"), result([1, 3], text="Arm")],
                },
            ]
        ),
        ["1d2: 1-2=>Where", *AB],
    ),
}


@pytest.mark.parametrize(("text", "expected"), VARIATIONS.values(), ids=VARIATIONS)
def test_variation_reads_right_and_passes_check(project, text, expected):
    imported = read(text, "t.csv" if re.match(r"\w+,\w+\n", text) else "t.txt")
    assert summary(imported) == expected
    checked(project, imported)


@pytest.mark.parametrize(
    ("name", "line"),
    [("chapters are no rows", 1), ("targets to roll under", 1), ("a reference table below", 6)],
)
def test_what_is_passed_over_is_named(name, line):
    problems = read(VARIATIONS[name][0]).problems
    assert [problem.place.line for problem in problems if "skipped" in problem.message] == [line]


def test_pictures_in_a_cell_keep_their_place():
    imported = read(
        '<table><tr><th>d4<i class="sort"></i><th>Hit\n'
        '<tr><td><span class="anchor"></span>1-3<td>Lose <img alt="a turn"><img alt="" src="b.png">\n'
        '<tr><td>4<td><span class="red">Add</span> <span class="dice boon"></span> or <img src="a/bane.svg">'
        "</table>",
        "t.html",
    )
    assert summary(imported) == ["1d4: 1-3=Lose a turn; 4=Add [symbol boon] or [symbol bane]"]
    assert [(each.place.line, "[symbol bane]" in each.message) for each in imported.problems] == [(3, True)]


@pytest.mark.parametrize("name", ["a sum under rolls", "a sum with no roll", "full-width lines"])
def test_what_is_plain_to_a_reader_gets_no_warning(name):
    assert not read(VARIATIONS[name][0]).problems


def test_long_prose_beside_a_table_is_passed_over():
    page = f"<p>1 May</p><p>{'Words. ' * 3000}</p><p>2 May</p><h2>Hits</h2>"
    assert summary(read(page + "<table><tr><td>1-3<td>Arm<tr><td>4<td>Leg</table>", "t.html")) == AB


def told(name, data, **options):
    try:
        return said(read(data, name, **options))
    except ContentError as error:
        return str(error)
    except Fault as fault:
        return fault.message


UNSETTLED = [
    "1-3 Arm\n4-7 Leg",
    "0-3 Arm\n4-9 Leg",
    "2-7 A\n8-16 B\n17-20 C",
    "Roll,Hit\n1-33,A\n34-66,B",
    "d67,Hit\n1-33,A\n34-66,B",
    "d100,Hit\n0-49,A\n50-99,B",
    f"# One\n{HITS}# Two\n" + pipes("d5,Hit", "1-3,Arm", "4,Leg"),
    "# One\n" + pipes("Roll,Hit", "1,A", "2-7,B") + "# Two\n" + pipes("Roll,Hit", "1,A", "2-9,B"),
]
SOURCES = [(path.name, path.read_bytes()) for path in sorted([*TYPED.iterdir(), *AWKWARD.iterdir()])]
SOURCES += [("t.txt", text) for text in (*UNSETTLED, *(text for text, _ in VARIATIONS.values()))]


def throws(roll):
    count, sides, plus = re.fullmatch(r"(\d+)d(\d+)(-\d+)?", roll).groups()
    totals = [int(plus or 0)]
    for _ in range(int(count)):
        totals = [total + face for total in totals for face in range(1, int(sides) + 1)]
    return totals


def test_every_suggested_roll_gives_a_project_with_that_dies_odds(tmp_path):
    followed = []
    for name, data in SOURCES:
        for wanted, roll in re.findall(r"(?:--table (\d+) )?--roll (\d*d\S+)", told(name, data)):
            root = tmp_path / str(len(followed))
            (root / "content/tables").mkdir(parents=True)
            ((file, text),) = read(data, name, roll=roll, wanted=[wanted] if wanted else []).files().items()
            (root / "content/tables" / file).write_text(text, encoding="utf-8")
            loaded = load_project(root, problems := Problems())
            check_project(loaded, problems, Work())
            assert not list(map(str, problems)), (data, roll)
            scene = loaded.tables[0].edition().scene()
            table, totals = scene.system.crit_table, throws(roll)
            odds = {
                row: Fraction(sum(total in row.band for total in totals), len(totals)) for row in table.rows
            }
            assert scene_and_odds(scene, table)[1].outcomes == odds
            followed.append(data)
    assert set(UNSETTLED) <= set(followed)


@pytest.mark.parametrize("text", ["1-3 Arm\n5-7 Leg", "3-5 Arm\n6-10 Leg", "1-4 Arm\n4-7 Leg"])
def test_no_die_is_suggested_for_rows_that_none_fits(text):
    assert "give its die with --roll" in told("t.txt", text)


RESAVED = {
    "on Windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "as Windows-1252": lambda text: text.encode("cp1252"),
    "with stray space": lambda text: ("\n" + text.replace("\n", " \n") + "\n\n").encode(),
}


@pytest.mark.parametrize("save", RESAVED.values(), ids=RESAVED)
def test_samples_read_the_same_however_they_are_saved(save):
    for name in (name for name in READ if name != "word.docx"):
        assert read(save((AWKWARD / name).read_text(encoding="utf-8")), name).files() == sample(name).files()


@pytest.mark.parametrize("name", ["copies", "wide-grid"])
def test_sheets_read_the_same_as_workbooks(name):
    lines = (AWKWARD / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    rows = [[int(cell) if cell.isdigit() else cell for cell in line.split(",")] for line in lines]
    assert read(saved(("Sheet1", rows, [])), f"{name}.xlsx").files() == sample(f"{name}.csv").files()
