"""The shortcuts through WeasyPrint change no byte of what it makes."""

import pytest
from printed import printed

from critpress.build.cache import Cache
from critpress.content.files import SHIPPED
from critpress.paper.pdf.typeset import Batch, typeset, weasyprint

# Each pair of lines differs only in something that a shared style or a remembered answer could miss.
STYLE = """
p { margin: 0 } .own { padding: inherit; border: inherit } .half { width: 50%; background: #ccc }
.var { margin-left: var(--in); text-indent: var(--in) } .start { margin-inline-start: 9pt }
.strong { margin-left: 20pt !important } .late { margin-left: 30pt }
.first::first-line { color: red } .first::first-letter { font-size: 2em }
.after::after { content: attr(title) }
.cut { width: 40pt; overflow: hidden; white-space: nowrap } td { border: 2pt solid; padding: 3pt }
"""
WORDS = "Bleed until bound, and then bleed a little more."
PAIRS = [
    ('<div style="padding:{}pt;border:1pt solid"><p class="own">Own</p></div>', 2, 9),
    ('<div style="width:{}pt"><p class="half">' + WORDS + "</p></div>", 100, 160),
    ('<div style="font-size:{0}pt"><div id="a{0}"><p style="padding:1em">Em</p></div></div>', 8, 12),
    ('<div style="text-decoration:{}"><p>Line</p></div>', "underline", "none"),
    ('<div style="--in:{}pt"><div><p class="var">Var</p></div></div>', 3, 14),
    ('<div style="direction:{}"><div class="start half">Start</div></div>', "ltr", "rtl"),
    ('<p class="start {}">Weight</p>', "strong", "late"),
    ('<p class="first after" title="{}">' + WORDS + "</p>", "one", "two"),
    ('<p class="cut" style="text-overflow:{}">' + WORDS + "</p>", "ellipsis", "clip"),
    ('<p style="width:70pt;word-spacing:{0}pt;letter-spacing:1pt">' + WORDS + "</p>", 0, 3),
    (
        '<p lang="de" style="width:{}pt;hyphens:auto;overflow-wrap:anywhere">Blutungsschaden xxxxxxxxxx</p>',
        30,
        70,
    ),
    ('<p style="white-space:{};width:60pt">One\nand two, three </p>', "pre", "pre-wrap"),
    ('<p style="width:90pt;text-align:{}">' + WORDS + "</p>", "justify", "left"),
    ('<table style="border-collapse:{}"><tr><td>9<td>9</table>', "collapse", "separate"),
    ('<div style="display:flex;width:{}pt"><p style="flex:1">Flex</p><p>' + WORDS + "</p></div>", 90, 200),
    (
        '<svg width="40" height="20"><marker id="m{0}"><circle r="2"/></marker>'
        '<g transform="rotate({0}) scale(.9)">'
        '<path d="M1 1l9-1e0 5,5q3 3 6.5.5A4 4 0 0 1 9 9z" marker-mid="url(#m{0})"/>'
        '<rect x="10%" width="1em" height="3"/></g></svg>',
        5,
        30,
    ),
]


@pytest.fixture
def both_ways(monkeypatch):
    weasyprint()
    from critpress.paper.pdf.shortcuts import taking

    assert weasyprint().__version__ == taking.CHECKED, "set CHECKED to the new release, and run these again"

    def made(batches):
        with monkeypatch.context() as patch:
            patch.setattr(taking, "CHECKED", "")
            slowly = list(map(typeset, batches))
        return list(map(typeset, batches)), slowly

    return made


@pytest.mark.parametrize("theme", ["plain", "grim"])
def test_a_theme_is_set_the_same(project, monkeypatch, both_ways, theme):
    table = "roll: d2\ncolumns: [Effect, Lasts]\nrows: {1: [Bleed **hard**., A round], 2: [Fall., A round]}"
    settings = f"theme: {theme}\nprint: {{pieces: [decks, screen], cards: {{box: no}}}}"
    batches, recall = [], Cache.recall

    def noting(cache, function, *arguments):
        batches.extend(arguments if function is typeset else ())
        return recall(cache, function, *arguments) if function is typeset else None

    monkeypatch.setattr(Cache, "recall", noting)
    printed(project({"content/tables/t.yaml": table, "content/settings.yaml": settings}))
    quickly, slowly = both_ways(batches)
    assert len(batches) > 2 and quickly == slowly


@pytest.mark.parametrize(
    ("page", "more"),
    [
        ("margin:0", ""),
        ("margin:20pt;@top-left{content:counter(page)}", "<ol><li>One<li>Two</ol>"),
        ("margin:0", '<p>Text<span style="float:footnote">Below</span></p>'),
    ],
)
def test_styles_that_no_theme_uses_are_set_the_same(both_ways, page, more):
    body = more + "".join(html.format(each) for html, *values in PAIRS for each in values)
    font = SHIPPED.path("templates/fonts/SourceSans3-Regular.ttf")
    css = f"@font-face {{font-family: a; src: url(f)}} html {{font-family: a}} {STYLE}"
    html = f"<style>@page {{size:300pt;{page}}}</style>{body}"
    quickly, slowly = both_ways([Batch(html, 1, css, (("f", str(font)),), ())])
    assert quickly == slowly
