"""A block that comes from the cache is the one that would be worked out, faults and credits included."""

import pytest

from critpress.build.cache import Cache
from critpress.build.fingerprints import Fingerprints
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.views.blocks import by_kind
from critpress.views.cards import card_view
from critpress.views.renderer import Renderer

SYSTEM, LORE = "content/systems/s.yaml", "content/pages/lore.md"
FILES = {"content/weapons.yaml": "axe: {damage: 1d8}", LORE: "# Lore\n\nOld tales."}


def seen(root, work):
    """The fingerprint tells markup from plain text, which equality does not."""
    project = load_project(root, problems := Problems())
    renderer, edition = Renderer(project, problems, work=work), project.ruleset("s").edition()
    views = by_kind.block_views(renderer, edition, edition.blocks.values())
    card = card_view(renderer, edition, project.weapons["axe"].modes, False)
    shown = Fingerprints().of([views, card.faces]), [view.place for view in views]
    return shown, list(problems), renderer.images.authors


def test_an_unchanged_system_has_no_block_worked_out_again(project, monkeypatch):
    root = project(FILES | {SYSTEM: "extends: sixes\nrulings: {mine: A <b> is **text**.}"})
    fresh, first = seen(root, None), seen(root, Cache())
    monkeypatch.setitem(by_kind._VIEWS, "table", None)
    monkeypatch.setitem(by_kind._VIEWS, "rulings", None)
    assert fresh == first == seen(root, Cache())


@pytest.mark.parametrize("text", ["See [the lore](lore.md).", "Bleed :bleeding-wound: now."])
def test_a_block_that_needs_the_project_is_worked_out_each_time(project, text):
    root = project(FILES | {SYSTEM: f'extends: plain-d6\nrulings: {{mine: "{text}"}}'})
    seen(root, Cache())
    (root / LORE).unlink()
    _, problems, authors = again = seen(root, Cache())
    assert again == seen(root, None) and (problems or authors)
