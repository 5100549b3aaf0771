import markdown
import pytest

from critpress.content.files import LOCAL
from critpress.content.prose import document, inline, plain, text_of

ARITHMETIC = [
    "1d6*2 or 1d8*2",
    "(1d6+1)*2 or 2*(1d4)",
    "1d6*-1 or 1d8*-1",
    "1d6 * 2 or 1d8 * 2",
    "2**3 or 3**2",
]
WORDS = [
    "AC <10 or >15",
    "{{name}}",
    "take #2",
    "#1 rule",
    "weapon_tags or d6_mod",
    "[Bleed]: 1d4",
    "R&D",
    "Ёж é",
]


@pytest.mark.parametrize(
    "text", [*ARITHMETIC, *WORDS, "- 2 to hit", "10. Lose an eye", "> 10", "# of dice", "---"]
)
def test_rules_text_survives_in_a_cell(text):
    assert plain(text) == text


@pytest.mark.parametrize("text", ARITHMETIC + WORDS)
def test_rules_text_survives_in_prose(text):
    assert text_of(document(text)) == text


@pytest.mark.parametrize(
    "text", ["1d6*2 or 1d8*2", "- 2 to hit", "10. Lose an eye", "#1 rule", "[Bleed]: 1d4"]
)
def test_the_library_alone_would_damage_it(text):
    assert text_of(markdown.markdown(text)) != text


def test_emphasis_and_links_still_work():
    assert inline("**1d6*2** *slow* [a](https://example.org) [b](p.md)") == (
        f'<strong>1d6*2</strong> <em>slow</em> <a href="https://example.org">a</a> '
        f'<a href="{LOCAL}p.md">b</a>'
    )
    assert document('[a][r]\n\n[r]: p.md "Title"') == f'<p><a href="{LOCAL}p.md" title="Title">a</a></p>'


def test_fenced_text_is_kept_as_typed():
    assert (
        document("```yaml\n# *a* <b>\n```")
        == '<pre><code class="language-yaml"># *a* &lt;b&gt;\n</code></pre>'
    )


def test_pasted_colour_codes_leave_nothing_behind():
    assert plain("\x1b[1;32mStunned\x1b[0m") == "Stunned"


def test_a_numbered_list_keeps_its_numbers():
    assert document("1. a\n2. b\n6. c") == '<ol>\n<li>a</li>\n<li>b</li>\n<li value="6">c</li>\n</ol>'
    assert "value" not in document("1. a\n1. b")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<!-- hidden -->",
        "[a](javascript:alert(1))",
        "[a](JaVaScRiPt:x)",
        "[a](data:text/html,x)",
        "[a](file:///etc/hosts)",
        "[a](//example.org)",
        "<javascript:alert(1)>",
        "a {: onclick=x}",
    ],
)
@pytest.mark.parametrize("convert", [inline, document])
def test_html_and_script_links_are_shown_not_run(convert, text):
    markup = convert(text)
    assert text_of(markup) == text
    for tag in ("<p>", "</p>", "<span>", "</span>"):
        markup = markup.replace(tag, "")
    assert "<" not in markup


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Source]: rules.pdf", "<p>[Source]: rules.pdf</p>"),
        ("Hurts.\n[Errata]: https://example.org/e", "<p>Hurts.\n[Errata]: https://example.org/e</p>"),
        ("`[Map]`\n\n[Map]: map.png", "<p><code>[Map]</code></p>\n<p>[Map]: map.png</p>"),
        ("[A]\n\n[a]: a.md\n[b]: b.md", f'<p><a href="{LOCAL}a.md">A</a></p>\n<p>[b]: b.md</p>'),
    ],
)
def test_a_link_definition_that_nothing_uses_stays_as_text(text, expected):
    assert document(text) == expected


@pytest.mark.parametrize("text", ["Stunned*, or prone*", "Slow†, bleeding**; or (dazed**)"])
def test_footnote_stars_are_kept(text):
    assert inline(f"{text} and *this*") == f"{text} and <em>this</em>"
    assert document(text) == f"<p>{text}</p>"
