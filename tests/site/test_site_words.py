"""The scripts speak the project's language, and the site follows a system's roles."""

# ruff: noqa: F811 (the browser fixtures are imported)
import pytest
from browser import browser, page  # noqa: F401
from playwright.sync_api import expect

from critpress.content.files import SHIPPED
from critpress.content.phrases import Phrase
from critpress.site import assets
from critpress.views.templating import Templates
from critpress.words import Language, speaking

READY = '.resolver[aria-busy="false"]'
TABLE = "title: Wunden\nroll: 2d6!\nrows:\n  2-6: Die Straße.\n  7-9: Une ÉPÉE.\n  10+: Le cœur."
SYSTEM = """
title: Duel
inputs:
  fencing: {default: 1, label: Fencing, role: skill}
  parry: {default: 4, label: Parry, role: defense}
  vigor: {default: 5, label: Vigor, role: health}
  harm: {default: 1d6, label: Harm, role: damage}
  nature: {tags: {undead: It is dead}, label: Nature, role: target-tags}
rules:
  attack:
    - roll: natural = d6
    - when:
        natural + fencing > parry and vigor > 0 and not (nature has undead): {damage: harm}
"""


@pytest.fixture
def words(page, monkeypatch):
    """Runs an expression with the functions of `site.js`, as built for a language."""

    def run(language, expression):
        files = {key: "paper.py" if key == "on paper" else "page.js" for key in language.phrases}
        known = {key: Phrase((key,), (), (file,)) for key, file in files.items()}
        monkeypatch.setattr(assets, "catalogue", lambda: known)
        with speaking(language):
            script = Templates(SHIPPED).render("site/scripts/words.js", words=assets.script_words())
        assert "</script" not in script
        return page.evaluate(f"() => {{ {script}; return {expression}; }}")

    return run


def test_scripts_pick_plural_forms_by_the_language(words):
    counts = '[1, 2, 5, 22, 12345].map(count => sayCount("{count} match", "{count} matches", count))'
    three = {"{count} match": ("jeden", "{count} wyniki", "{count} wyników")}
    assert words(Language("pl", three), counts) == [
        "jeden",
        "2 wyniki",
        "5 wyników",
        "22 wyniki",
        "12\xa0345 wyników",
    ]
    two = {"{count} match": ("jeden", "{count} inne")}
    assert words(Language("pl", two), counts)[2] == "5 inne"
    assert words(Language("fr"), 'sayCount("a|{count} match", "{count} matches", 0)') == "0 matches"


def test_scripts_get_only_their_own_phrases_and_keep_them_as_text(words):
    german = Language("de", {"dice|d": ("W",), "Undo": ('</script>"{x}',), "on paper": ("Papier",)})
    said = '[say("dice|d"), say("Undo", {x: "$&"}), say("on paper"), say("button|Roll")]'
    assert words(german, said) == ["W", '</script>"$&', "on paper", "Roll"]
    assert words(german, 'percentage(inLanguage("1,041.7"))') == "1.041,7\xa0%"
    assert words(german, '[inEnglish(() => say("dice|d") + percentage("1")), say("dice|d")]') == ["d1%", "W"]


def test_a_project_with_no_phrases_reads_no_catalogue(monkeypatch):
    monkeypatch.delattr(assets, "catalogue")
    assert assets.script_words()["phrases"] == []


def test_rewording_reaches_the_resolver_and_search_ignores_accents_and_case(site, page):
    files = {
        "content/settings.yaml": "language: fi",
        "content/phrases.yaml": "Undo: Kumoa",
        "content/tables/wounds.yaml": TABLE,
    }
    page.goto((site(files) / "tables/wounds.html").as_uri())
    page.wait_for_selector(READY)
    assert page.evaluate("getComputedStyle(document.querySelector('td.text')).hyphens") == "auto"
    page.click('[data-action="enter"]')
    for face, prompt in [(6, "(1 of 2) show?"), (2, "(it explodes) show, after 6?"), (1, "(2 of 2) show")]:
        expect(page.locator(".resolver-ask")).to_contain_text(f"What does the d6 {prompt}")
        page.click(f'.resolver-keys button:text-is("{face}")')
    expect(page.locator(".resolver-tools")).to_have_text("Kumoa")
    page.click('[data-action="search"]')
    for query, found in [("STRASSE", "Straße"), ("épée", "ÉPÉE"), ("epee", "ÉPÉE"), ("coeur", "cœur")]:
        page.fill(".search input", query)
        expect(page.locator(".search-results mark")).to_have_text(found)


def test_the_resolver_and_listings_follow_roles(site, page):
    out = site(
        {
            "content/settings.yaml": "armor_class: descending",
            "content/systems/duel.yaml": SYSTEM,
            "content/party.yaml": "ghoul: {name: Ghoul, defense: {parry: 3, vigor: 9, tags: [undead]}}",
        }
    )
    assert "Parry 3 · Vigor 9" in (out / "party/index.html").read_text()
    page.goto((out / "systems/duel.html").as_uri() + "?target=party-ghoul")
    page.wait_for_selector(READY)
    sides = {
        side: page.locator(f'[data-side="{side}"] .resolver-field > :is(label, legend)').all_text_contents()
        for side in ("attacker", "target")
    }
    assert sides == {"attacker": ["Fencing", "Harm"], "target": ["Target", "Parry", "Vigor", "Nature"]}
    assert page.get_by_label("Parry", exact=True).input_value() == "3"
    assert page.get_by_label("Undead").is_checked()
