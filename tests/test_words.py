"""Every word of critpress's own is in the project's language."""

import html
import json
import re
import runpy
from fractions import Fraction

import pytest
from browser import browser, page  # noqa: F401
from loading import ROOT, faults_in
from printed import pages

from critpress.build.pipeline import build
from critpress.content.phrases import catalogue
from critpress.rules import figures
from critpress.words import PART, Language, number, say, say_html, speaking

SHIPPED = ("de", "fr", "es")
TABLE = {"content/tables/t.yaml": "roll: 2d6\nrows: {2-7: Low, 8+: High}"}
LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = str.maketrans(LATIN + LATIN.upper(), "абцдефгхийклмнопщрстувшжыз" + "АБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
# Names, the marks of revisions, and what is to be typed into a file are not words.
NAMES = re.compile(
    r"critpress|\S+-(?:cards|deck)|back_offset|0\s+x\s+0\s+mm|https?://\S+|\b[0-9A-F]{5}\b|[\w/.-]+\.(?:yaml|net)|\b(?:PDF|PNG|A4)\b"
)
# All its own text is Cyrillic, and so is the pseudo-language. Any Latin letter is then one of ours.
PROJECT = {
    "content/settings.yaml": """
        language: de
        site_url: https://example.org/
        armor_class: both
        in_play: {игра: {variants: мягко, set: {удача: 1}}}
        print: {paper: a4, cards: {services: pdf}}
        decks: {раны: раны, обе: {tables: [игра, длинно]}, много: {tables: много, cards: 10}}
    """,
    "content/systems/игра.yaml": """
        trigger: На 20.
        steps: [Брось., Читай.]
        credit: Мы.
        rulings: {а: Так.}
        inputs:
          bonus: {label: Атака, default: +3, range: -2 to +9}
          ac: {label: Броня, default: 14, range: 8 to 22}
          hp: {label: Жизнь, default: 9, range: 1 to 99}
          damage: {label: Урон, default: 1d8}
          удача: {default: 0, range: 0 to 2}
          ярость: no
          стойка: {options: {низко: Низко, высоко: Высоко}}
          weapon_tags: {label: Оружие, tags: {топор: Рубит., нож: Режет.}}
          target_tags: {label: Цель, tags: {мягкий: Мягкий.}}
        lookups: {размер: {key: Атака, rows: {≤ 3: d4, 4+: 2d4}}}
        checklists: {край: {lines: {топор: {weapon: топор, target: мягкий, change: +2}}}}
        rules:
          attack:
            - roll: бросок = d20
            - when:
                бросок is 20: [{mark: hit}, {mark: crit}, {choose: стойка}, {roll_on: удары, plus: удача + край}]
                бросок + bonus >= ac: [{mark: hit}, {damage: damage + (1 if ярость else 0)}]
                otherwise: {say: "Мимо: {reasons(край)}."}
        tables:
          удары:
            roll: d12
            ours: yes
            rows:
              natural 12: {again: +4}
              6 or less: {damage: damage}
              7-11: {id: два, text: Два., damage: highest(damage) * 2}
              12+: {text: Три., damage: highest(damage) * 3, more: {every: 4, damage: 2}}
        variants:
          мягко: {text: Мягче., ours: yes, changes: {summary: Мягко.}}
          жёстко: {text: Жёстче., changes: {inputs: {damage: 1d10}, rulings: {б: Иначе.}}}
        claims:
          да: {text: Да., over: {bonus: 0 to 2}, test: chance(crit) < 10%, show: "{chance(два)}"}
          нет: {text: Нет., over: {ac: [10, 22]}, test: mean_damage > 2, holds: no}
        blocks:
          сетка: {down: {ac: 10 to 12}, across: {bonus: [0, 5]}, cell: "{drop} {attacks_to_drop}"}
          сырые: {rolls: удары, given: {бросок: 20}}
    """,
    "content/tables/раны.yaml": "roll: d6\nmodifier: 0 to +2\nrows: {1-3: Мало., 4+: Много., 6: {text: Ещё., overlaps: yes}}",
    "content/tables/длинно.yaml": f"roll: d2\ncolumns: [Раз, Два]\nrows: {{1: [{'Слово ' * 400}, Два], otherwise: Нет}}",
    "content/tables/много.yaml": "roll: 3d6\nrows: {3: Редко., 4-17: Часто., 18: Редко.}",
    "content/weapons.yaml": "топор: {damage: 1d8, tags: топор}\nнож: {tags: нож, modes: {раз: {damage: 2d4}, два: {damage: 1d9}}}",
    "content/party.yaml": "ада: {attack: {bonus: 5}, defense: {ac: 15, hp: 12}, weapons: [топор, нож]}\nбор: {}",
    "content/foes.yaml": "орк: {attack: {bonus: 1, damage: 1d6}, defense: {ac: 12, hp: 6, tags: мягкий}}",
    "content/glossary.yaml": "Мимо: {text: Промах., also: промах}",
    "content/pages/заметки.md": "# Заметки\n\n## Раз\n\n{=игра: chance(crit)}\n\n![[раны]]",
}


def pseudo(text):
    parts = re.split(r"(\{\w+\}|</?\w+>)", text.rpartition("|")[2])
    return "".join(part if at % 2 else part.translate(CYRILLIC) for at, part in enumerate(parts))


def latin_words(text):
    return set(re.findall(r"\S*[A-Za-z]\S*", NAMES.sub("", text)))


def readable(markup):
    """What a browser shows or reads aloud."""
    markup = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", markup)
    spoken = re.findall(r'(?:aria-label|title|alt|placeholder|"description" content)="([^"]*)"', markup)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *spoken]))


@pytest.mark.slow
def test_a_pseudo_language_leaves_no_word_of_ours_untranslated(project, page):  # noqa: F811
    phrases = {key: [pseudo(form) for form in each.english] for key, each in catalogue().items()}
    phrases = {key: forms if forms[1:] else forms[0] for key, forms in phrases.items()}
    root = project(PROJECT | {"content/phrases.yaml": json.dumps(phrases, ensure_ascii=False, indent=0)})
    build(root, out := root / "gm", for_gm=True)
    texts = {path: readable(path.read_text("utf-8")) for path in out.rglob("*.html")}
    texts |= {
        path: " ".join(each.extract_text() for each in pages(path.read_bytes()))
        for path in out.rglob("*.pdf")
    }
    texts |= {
        path: " ".join(re.findall(r'[ {;]content: *"([^"]*)"', path.read_text("utf-8")))
        for path in out.rglob("*.css")
    }
    assert len(texts) > 30

    for start in ("roll", "enter", "crit"):
        page.goto((out / "systems/игра.html").as_uri())
        page.click(f'[data-action="{start}"]')
        for _ in range(6):
            texts[start] = texts.get(start, "") + readable(page.content())
            if not (keys := page.locator(".resolver-keys button, .resolver-options button")).count():
                break
            keys.last.click()
    page.keyboard.press("/")
    for wanted in ("ада", "щщщщ"):
        page.fill("dialog.search input", wanted)
        page.wait_for_timeout(500)
        texts[wanted] = readable(page.content())

    credited = latin_words(texts.pop(out / "credits.html"))
    found = {(word, str(name)) for name, text in texts.items() for word in latin_words(text) - credited}
    assert not found, "\n".join(map(str, dict(found).items()))
    assert all(word[0].isupper() or word.strip(",.") in ("sbed", "and") for word in credited), credited


def test_the_list_of_phrases_is_current():
    said = runpy.run_path(str(ROOT / "scripts/phrases.py"))["template"]()
    forms = {(each.id,) if isinstance(each.id, str) else each.id for each in said if each.id}
    assert forms == {each.english for each in catalogue().values()}, "run: make phrases"
    files = sorted(sorted({file for file, _ in each.locations}) for each in said if each.id)
    assert files == sorted(sorted(each.files) for each in catalogue().values()), "run: make phrases"


@pytest.mark.parametrize("code", SHIPPED)
def test_a_shipped_catalogue_has_every_phrase_with_all_its_parts(code):
    def parts(text):
        return set(PART.findall(text)) | set(re.findall("</?[a-z]+>", text))

    assert "model-translated" in (ROOT / f"locales/{code}.po").read_text("utf-8")
    translated = catalogue(f"{code}.po")
    for key, phrase in catalogue().items():
        forms = translated[key].translated if key in translated else ()
        assert len(forms) == len(phrase.english), key
        assert parts(forms[-1]) == parts(phrase.english[-1]), key
        assert parts(forms[0]) <= parts("".join(phrase.english)), key


@pytest.mark.parametrize(
    ("code", "percent", "thousands"),
    [
        ("en", "41.7%", "1,296"),
        ("de", "41,7\xa0%", "1.296"),
        ("de-CH", "41.7%", "1’296"),
        ("tlh", "41.7%", "1,296"),
    ],
)
def test_numbers_follow_the_language(code, percent, thousands):
    with speaking(Language(code)):
        assert figures.percent(Fraction(5, 12)) == percent
        assert number(1296).replace("'", "’") == thousands


def test_plurals_follow_the_language():
    with speaking(Language("pl", {"{count} card": ("{count} karta", "{count} karty", "{count} kart")})):
        said = [say("{count} card", "{count} cards", count=count) for count in (1, 2, 5, 22)]
        assert said == ["1 karta", "2 karty", "5 kart", "22 karty"]
        assert say("{count} die", "{count} dice", count=5) == "5 dice"


def test_a_wording_and_its_parts_stay_text():
    with speaking(Language("en", {"{a}": ('<b>{a}</b> <script>"{0.__class__}',)})):
        assert say_html("{a}", a="<i>") == "<b>&lt;i&gt;</b> &lt;script&gt;&#34;{0.__class__}"


def test_a_project_rewords_a_phrase_from_the_line_that_the_command_prints(project, run):
    root = project(TABLE)
    [line] = [
        each
        for each in run("phrases", "result", "--project", root).stdout.splitlines()
        if each.startswith('"Result"')
    ]
    project({"content/phrases.yaml": line.replace(': "Result"', ": What <u>befalls")})
    build(root, root / "output", "site")
    assert ">What &lt;u&gt;befalls<" in (root / "output/tables/t.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Reslt: A", "did you mean 'Result'"),
        ("Result: A {thing}", "no part {thing}"),
        ('"{most} and {last}": "{most} & Co."', "lose what stands for {last}"),
        ("Result: [A, B]", "must be text"),
    ],
)
def test_a_faulty_wording_is_an_error_at_its_line(project, line, cause):
    [problem] = faults_in(project({**TABLE, "content/phrases.yaml": f"Odds: Chance\n{line}"}))
    assert (problem.severity, problem.place.line) == ("error", 2) and cause in problem.message
