"""Each kind of file, in the shapes that people keep it."""

import datetime
import io
import json
import zipfile

import openpyxl
import pytest
import yaml

from critpress.exchange.importing import import_tables
from critpress.problems import ContentError, Fault


def read(data, name="t.txt", **options):
    return import_tables(name, data if isinstance(data, bytes) else data.encode(), **options)


def summary(imported):
    return [
        f"{table.roll or table.kind}{f' with {table.modifier}' if table.modifier else ''}: "
        + "; ".join(f"{row.band}={row.text}{'>'.join(['', *row.leads_to])}" for row in table.rows)
        for table in imported.tables
    ]


def said(imported):
    return "\n".join(map(str, imported.problems))


AB = ["1d4: 1-3=Arm; 4=Leg"]
FOUR = ["1d4: 1=Arm; 2=Leg; 3=Eye; 4=Ear"]
RULE = "|---|---|\n"

SHAPES = {
    "no outer pipes": ("d4 | Hit\n--- | ---\n1-3 | Arm\n4 | Leg", AB),
    "no rule row": ("| d4 | Hit |\n| 1-3 | Arm |\n| 4 | Leg |", AB),
    "no header": ("| 1-3 | Arm |\n" + RULE + "| 4 | Leg |", AB),
    "callout": ("> [!note] Hits\n> | d4 | Hit |\n> |-|-|\n> | 1-3 | Arm |\n> | 4 | Leg |", AB),
    "die in html": ('| <span class="d">**1d4**</span> | Hit |\n' + RULE + "| 1–3 | Arm |\n| 4. | Leg |", AB),
    "obsidian": ("| `dice: 1d4` | Hit |\n" + RULE + "| 1-3 | [[Body|Arm]] |\n| 4 | [[Leg]] |\n^hit", AB),
    "double spaced": ("| d4 | Hit |\n\n|-|-|\n\n| 1-3 | Arm |\n\n| 4 | Leg |", AB),
    "homebrewery": (
        "{{wide\n##### Hits\n| d4 | Hit |\n|:-:|:--|\n| 1-3 | Arm |\n"
        "\\column\n| d4 | Hit |\n|:-:|:--|\n| 4 | Leg |\n}}",
        AB,
    ),
    "percent": (
        "| Roll % | Hit |\n" + RULE + "| 01-50 | Arm |\n| 51-00 | Leg |",
        ["1d100: 1-50=Arm; 51-100=Leg"],
    ),
    "underlined heading": ("Hits (d4)\n---\n\n| Blow | Hit |\n" + RULE + "| 1-3 | Arm |\n| 4 | Leg |", AB),
    "a cell two rows tall": (
        "<table><tr><td>1<td rowspan=2>Arm<td>A<tr><td>2<td>B</table>",
        ["1d2: 1=Arm | A; 2=Arm | B"],
    ),
    "a zero for the top face": ("d10,Hit\n1-8,Arm\n9-0,Leg", ["1d10: 1-8=Arm; 9-10=Leg"]),
    "folded": ("d4,Hit,,d4,Hit\n1,Arm,,3,Eye\n2,Leg,,4,Ear", FOUR),
    "folded across": ("d4,Hit,d4,Hit\n1,Arm,2,Leg\n3,Eye,4,Ear", FOUR),
    "folded, no header": ("1,Arm,3,Eye\n2,Leg,4,Ear", FOUR),
    "two side by side": ("d4,Hit,d2,Side\n1-3,Arm,1,L\n4,Leg,2,R", [*AB, "1d2: 1=L; 2=R"]),
    "two dice, one result": ("d4,d6,Hit\n1-3,1-2,Arm\n4,3-6,Leg", [*AB, "1d6: 1-2=Arm; 3-6=Leg"]),
    "stacked": ("Hits\nd4,Hit\n1-3,Arm\n4,Leg\n\nSides\nd2,Side\n1,L\n2,R", [*AB, "1d2: 1=L; 2=R"]),
    "sections": ("Roll,Hit\nFire,\n1-3,Arm\n4,Leg\nCold,\n1-3,Arm\n4,Leg", AB * 2),
    "key written once": ("Type,d4,Hit\nFire,1-3,Arm\n,4,Leg\nCold,1-3,Arm\n,4,Leg", AB * 2),
    "repeated header": ("d4,Hit\n1-3,Arm\nd4,Hit\n4,Leg", AB),
    "roll last": ("Hit,d4\nArm,1-3\nLeg,4", AB),
    "min and max": ("Min,Max,Hit\n1,3,Arm\n4,4,Leg", AB),
    "weights": ("Hit,Weight\nArm,3\nLeg,1", AB),
    "separator line": ("sep=;\nW4;Treffer\n1-3;Arm\n4;Leg", AB),
    "made into a date": ("d4,Hit\n03-Jan,Arm\n4,Leg", AB),
    "guarded": ('d4,Hit\n="1-3",Arm\n\'4,Leg', AB),
    "out of order": ("d4,Hit\n4,Leg\n1-3,Arm", ["1d4: 4=Leg; 1-3=Arm"]),
    "lists of rolls": ('d4,Hit\n"1, 2, 4",Arm\n3,Leg', ["1d4: 1-2=Arm; 4=Arm; 3=Leg"]),
    "ditto": ('d4\tHit\n1-2\tArm\n3\t"\n4\t"', ["1d4: 1-2=Arm; 3=Arm; 4=Arm"]),
    "speech in tsv": ('1-3\t"Ow" he says\n4\tLeg', ['1d4: 1-3="Ow" he says; 4=Leg']),
    "unquoted comma": ("d4,Hit\n1-3,Arm, twice\n4,Leg", ["1d4: 1-3=Arm, twice; 4=Leg"]),
    "row on two lines": ("d4,Hit\n1-3,Arm\n,and hand\n4,Leg", ["1d4: 1-3=Arm and hand; 4=Leg"]),
    "zero is ten": ("d10,Hit\n1-9,Arm\n0,Leg", ["1d10: 1-9=Arm; 10=Leg"]),
    "66 sides": ("d66,Hit\n1-33,Arm\n34-66,Leg", ["1d(66): 1-33=Arm; 34-66=Leg"]),
    "modified roll": ("d4 + level,Hit\n1-3,Arm\n4,Leg", AB),
    "list marks": ("Hits\n\n1) Arm\n2) Leg\n3) Eye\n4) Ear", FOUR),
    "bold numbers": ("- **1-3:** Arm\n- **4:** Leg", AB),
    "dashes": ("1-3 - Arm\n4 - Leg", AB),
    "all ones": ("# Hits (d4)\n1. Arm\n1. Leg\n1. Eye\n1. Ear", FOUR),
    "bullets": ("# Hits (d4)\n- Arm\n- Leg\n- Eye\n- Ear", FOUR),
    "no numbers": ("d4 Hits\nArm\nLeg\nEye\nEar", FOUR),
    "two page columns": ("d4 Hit\n1 Arm 3 Eye\n2 Leg 4 Ear", FOUR),
    "counting down": ("4 Ear\n3 Eye\n2 Leg\n1 Arm", ["1d4: 4=Ear; 3=Eye; 2=Leg; 1=Arm"]),
    "number in title": ("4 Nasty Hits\n1 Arm\n2 Leg\n3 Eye\n4 Ear", FOUR),
    "two pasted": ("d4 Hit\n1-3 Arm\n4 Leg\nd2 Side\n1 L\n2 R", [*AB, "1d2: 1=L; 2=R"]),
    "wrapped at next number": (
        "d2 Hit\n1 Dazed for\n2 rounds.\n2 Leg",
        ["1d2: 1=Dazed for 2 rounds.; 2=Leg"],
    ),
    "wrapped past the die": ("d2 Hit\n1 Arm\n2 Fall\n3 feet.", ["1d2: 1=Arm; 2=Fall 3 feet."]),
    "wrapped at a range": ("d2 Hit\n1 Lose\n1-4 teeth.\n2 Leg", ["1d2: 1=Lose 1-4 teeth.; 2=Leg"]),
    "wrapped at a difficulty": ("1. Save, DC\n15. Or fall.\n2. Leg", ["1d2: 1=Save, DC 15. Or fall.; 2=Leg"]),
    "nested list": ("# d2\n1. Pick:\n   1. Arm\n   2. Eye\n2. Leg", ["1d2: 1=Pick: 1. Arm 2. Eye; 2=Leg"]),
    "signs": ("1 -2 to hit\n2 +1 to hit", ["1d2: 1=-2 to hit; 2=+1 to hit"]),
    "number starts the text": ("1 - 3 goblins\n2 - 4 orcs\n3 - Ogre", ["1d3: 1=3 goblins; 2=4 orcs; 3=Ogre"]),
    "pasted d66": ("d66\n11-16 Arm\n21-66 Leg", ["d66: 11-16=Arm; 21-66=Leg"]),
    "wrapped at dice": (
        "d4 Hit\n1-3 Take\n2d6 more and fall\n2 feet.\n4 Leg",
        ["1d4: 1-3=Take 2d6 more and fall 2 feet.; 4=Leg"],
    ),
    "a line to a cell": ("1-3\n\nArm\n\n3\n\n4\n\nLeg\n\n9", ["1d4: 1-3=Arm | 3; 4=Leg | 9"]),
    "lined up": (
        "d4    Hit   Heals\n1-3   Arm   1 day\n4     Leg   Never",
        ["1d4: 1-3=Arm | 1 day; 4=Leg | Never"],
    ),
    "counter column": ("id,range,text\n1,1-2,A\n2,3-5,B\n3,6,C", ["1d6: 1-2=A; 3-5=B; 6=C"]),
    "open min and max": ("Min,Max,Hit\n,2,A\n3,11,B\n12,,C", ["2d6: 2 or less=A; 3-11=B; 12+=C"]),
    "tens and units": ("d6,d6,Hit\n1,1-3,A\n,4-6,B\n2,1-6,C", ["d66: 11-13=A; 14-16=B; 21-26=C"]),
    "words in the roll": ("Roll,Hit\n1 (fumble),A\n2-19,B\nNat 20,C", ["1d20: 1=(fumble) A; 2-19=B; 20=C"]),
    "one column": ("| Hit (d4) |\n|-|\n| Arm |\n| Leg |\n| Eye |\n| Ear |", FOUR),
    "fenced": ("```csv\nd4,Hit\n1-3,Arm\n4,Leg\n```\n", AB),
    "folded, other names": ("d4,Low,d4,High\n1,Arm,3,Eye\n2,Leg,4,Ear", FOUR),
    "a roll among the results": (
        "d2,Hit,Roll,Then\n1,A,10+,X\n2,B,12+,Y",
        ["1d2: 1=A | 10+ | X; 2=B | 12+ | Y"],
    ),
    "web page": ("<table><tr><th>d4<th>Hit<tr><td>1-3<td>Arm<tr><td>4</td><td>Leg</td></tr></table>", AB),
    "roll20 commands": (
        "!import-table --Hits --show\n!import-table-item --Hits --Arm --3 --\n"
        "!import-table-item --Hits --Leg --0 --",
        AB,
    ),
    "5etools cells": (
        '{"data": [{"type": "table", "colLabels": ["{@dice d4}", "Hit"], "rows": ['
        '[{"type": "cell", "roll": {"min": 1, "max": 3}}, "{@item arm|phb|Arm}"],'
        '{"type": "row", "row": [{"type": "cell", "roll": {"exact": 4}}, {"entries": ["Leg"]}]}]}]}',
        AB,
    ),
    "foundry pack": (
        '{"_id": "a", "name": "Old", "formula": "1d2", "results": [{"range": [1, 2], "text": "Old"}]}\n'
        '{"_id": "a", "formula": "1d4", '
        '"results": [{"range": [1, 3], "text": "Arm"}, {"range": [4, 4], "text": "Leg"}]}\n'
        '{"_id": "b", "formula": "1d2r1", '
        '"results": [{"range": [1, 2], "name": "Eye", "description": "<p>Ow</p>"}]}',
        [*AB, "1d2ro1: 1-2=**Eye.** Ow"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), SHAPES.values(), ids=SHAPES)
def test_shape(text, expected):
    assert summary(read(text)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_saved_any_way(encoding, line_end, separator):
    text = "Wounds,\n,\nD4,Effect\n1–3,Touché\n,\n4,½ speed\n".replace(",", separator).replace("\n", line_end)
    imported = read(text.encode(encoding), "t.csv")
    assert summary(imported) == ["1d4: 1-3=Touché; 4=½ speed"]
    assert (imported.tables[0].title, imported.tables[0].columns) == ("Wounds", ["Effect"])


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("@UUID[Compendium.a.b]{Stunned} for [[d4]] rounds", "Stunned for d4 rounds"),
        ("[[/r 2d6 # Fire]]{2d6 fire} or [[/damage 3d10 type=force]]", "2d6 fire or 3d10 force"),
        ("[[/r 2d6[fire]]] and &Reference[prone]", "2d6 fire and prone"),
        ("@Check[fortitude|dc:20] or @Damage[1d6[bleed]]", "DC 20 Fortitude or 1d6 bleed"),
        ("{@b Bleed {@dice d4}}, {@dc 15}, {@hit 3}", "**Bleed d4**, DC 15, +3"),
        ("<b>Graze </b>on<br>the <em>arm</em> &amp; leg", "**Graze** on the *arm* & leg"),
        ("__Bold__ _soft_ snake_case_name", "**Bold** *soft* snake_case_name"),
        (
            "See [Scars](#scars) or [this](https://example.org/a)",
            "See Scars or [this](https://example.org/a)",
        ),
        *(
            (text, text)
            for text in ("AC <10 or >15", "a<b and c>d", "<name> & R&D", "{{name}}", "1d6*2 or 1d8*2")
        ),
    ],
)
def test_markup_becomes_readable(cell, expected):
    data = json.dumps({"formula": "1d2", "results": [{"range": [1, 2], "text": cell}]})
    assert read(data).tables[0].rows[0].cells == [expected]


def saved(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows, merged in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_workbook_with_dates_merges_and_several_sheets():
    rows = [
        [],
        [None, "d6", "Hit", "Days"],
        [None, datetime.date(2024, 4, 1), "Arm", 2],
        [None, "5-6", "Leg"],
    ]
    imported = read(saved(("Hits", rows, ["D3:D4"]), ("Notes", [["Just words"]], [])), "t.xlsx")
    assert summary(imported) == ["1d6: 1-4=Arm | 2; 5-6=Leg | 2"]
    assert "t.xlsx[Hits]:3:1: warning: '2024-04-01' is a range that a spreadsheet made" in said(imported)
    assert "t.xlsx[Notes]:1:1: warning: skipped" in said(imported)


def open_document(rows, last_cell):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    xml = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    xml += '<table:table-row table:number-rows-repeated="9000">'
    xml += f'<table:table-cell table:number-columns-repeated="1024" {last_cell}/></table:table-row>'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<a><table:table table:name="Hits">{xml}</table:table></a>')
    return data.getvalue()


def test_open_document_sheet_padded_with_empty_cells():
    assert summary(read(open_document([("d4", "Hit"), ("1-3", "Arm"), ("4", "Leg")], ""), "t.ods")) == AB


def test_open_document_cell_repeated_past_the_limit():
    with pytest.raises(Fault, match="row 9,000 and column 1,024"):
        read(open_document([], 'office:value-type="float" office:value="1"'), "t.ods")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("d5,Hit\n1-3,Arm\n4,Leg", 3, "gap 5: no row covers this roll of 1d5; the rows fit 1d4"),
        ("d4,Hit\n1-3,Arm\n3-4,Leg", 3, "overlaps: yes"),
        ("d4,Hit\n1-4,Arm\n5-7,Leg", 1, "'modifier: 0 to +1'"),
        ("d4,Hit\n1-2,Arm\n4-3,Leg", 3, "runs backwards"),
        ("1,3,Arm\n4,4,Leg", 1, "gap 2-3"),
        ("d4,Hit\n1-3,Arm\n4,", 3, "row 4 has no text"),
        ("Roll,Hit\n1-3,Arm\n4,Leg", 1, "so 1d4 is used"),
        ("d2 Hit\n1 Fly\n10 feet.\n2 Leg", 3, "continues row 1"),
        ('{"formula": "1d3",\n"results": [\n{"range": [1, 2], "text": "A"}]}', 3, "gap 3"),
        ("formula: 1d3\nresults:\n- range: [1, 2]\n  text: A", 3, "gap 3"),
    ],
)
def test_remark_names_the_line(text, line, words):
    assert [problem.place.line for problem in read(text).problems if words in problem.message] == [line]


def test_foundry_yaml_as_a_program_writes_it():
    long = "Save: DC 12 #1, or fall. " * 9 + "Ow"
    results = [{"range": [1, 1], "name": None, "text": long}, {"range": [2, 2], "text": "null"}]
    dumped = yaml.dump({"formula": "1d2", "results": results})
    assert summary(read(dumped, "t.yml")) == [f"1d2: 1={long}; 2=null"]


def test_yaml_that_would_lose_words_is_refused():
    with pytest.raises(ContentError, match="put the text in quotes"):
        read("formula: 1d2\nresults:\n- range: [1, 2]\n  text: Take #2", "t.yml")


def test_words_of_an_unreadable_row_are_kept():
    assert read("d4,Hit\n1-3,Arm\nfour,Leg").tables[0].note == "four Leg"


DOCUMENT = (
    f"# Hits\n| d4 | Hit |\n{RULE}| 1-3 | Arm |\n| 4 | Leg |\n"
    f"# Ranks\n| Rank | Pay |\n{RULE}| 1 | 5 |\n| 2 | 9 |"
)


def test_doubtful_table_is_named_and_can_be_asked_for():
    assert "skipped 'Ranks': its column 'Rank' names no die; to import it anyway, give --table 2" in said(
        read(DOCUMENT)
    )
    assert summary(read(DOCUMENT, wanted=["ranks"])) == ["looked-up: 1=5; 2=9"]
    assert summary(read(DOCUMENT, wanted=["ranks"], roll="d2")) == ["1d2: 1=5; 2=9"]


def test_unusual_span_asks_for_the_roll():
    with pytest.raises(ContentError, match="--roll 1d7"):
        read("1-3 Arm\n4-7 Leg")
    assert summary(read("1-3 Arm\n4-7 Leg", roll="d7")) == ["1d7: 1-3=Arm; 4-7=Leg"]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("t.csv", 'd4,Hit\n1-2,"Arm\n3,Eye\n4,Leg', "quotation mark"),
        ("t.json", '{"results": [', "not valid JSON"),
        ("t.xlsx", b"PK\x03\x04broken", "not a workbook"),
        ("t.txt", "", "no roll table"),
        ("t.txt", "d4 Hits: 1. Arm 2. Leg 3. Eye 4. Ear", "no roll table"),
        ("t.txt", "x" * 5_000_001, "limit of 5,000,000 bytes"),
        ("t.csv", "d6,Hit\n" + "1,Arm\n" * 10_001, "limit of 10,000 rows"),
        ("t.csv", "999999d999999,Hit\n1,Arm\n2,Leg", "limit is 1 to 200"),
        (
            "t.yml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(500)),
            "40 levels",
        ),
        ("t.json", "[" * 5000, "limit of 40 levels"),
        (
            "t.yml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "limit",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_refusal_names_the_cause(name, data, words):
    with pytest.raises((Fault, ContentError), match=words):
        read(data, name)


def test_stray_cell_far_away_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ9000"] = "d4", "stray"
    book.save(data := io.BytesIO())
    with pytest.raises(Fault, match="row 9,000 and column 702"):
        read(data.getvalue(), "t.xlsx")


@pytest.mark.parametrize("mark", ["* ", "*", "† "])
def test_a_footnote_under_pasted_rows_becomes_the_note(mark):
    imported = read(f"d4 Hit\n1-3 Arm{mark}\n4 Leg\n{mark}Slimes have\nno limbs.")
    (table,) = imported.tables
    assert table.rows[-1].text == "Leg"
    assert table.note.endswith("Slimes have no limbs.")
    assert "t.txt:4:1: warning: this line is read as a footnote" in said(imported)


@pytest.mark.parametrize("ending", ["Pick one:\n* Leg\n* Foot", "Leg or\n*left* Foot", "Leg\n  * Foot"])
def test_bullets_and_italics_stay_in_the_last_pasted_row(ending):
    (table,) = read(f"d4 Hit\n1-3 Arm\n4 {ending}").tables
    assert table.rows[-1].text.endswith("Foot")
    assert not table.note
