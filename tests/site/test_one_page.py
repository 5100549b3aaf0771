"""A page that is made alone, as `serve` does, is the page that the whole site would have."""

from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.work import Work

FILES = {
    "content/settings.yaml": "use: sixes\nsite_url: https://crits.example/\nlethality: {fights: 100}",
    "content/tables/t.yaml": "roll: d2\nnote: It stings.\nrows: {1: Dazed., 2: Bruised.}",
    "content/weapons.yaml": "axe: {damage: 1d8, text: Bruised.}\nclub: {damage: 1d4}",
    "content/party.yaml": "ann: {weapons: [axe], defense: {ac: 12, hp: 9}}",
    "content/glossary.yaml": "dazed: Not quite there.",
    "content/pages/index.md": "# Home\n\nSee [the notes](notes.md).",
    "content/pages/notes.md": "# Notes\n\nOn wounds.\n\n![[t]]",
}


def stages(root):
    return Stages(load_project(root, problems := Problems()), True, problems, Work())


def test_after_an_edit_each_page_alone_is_the_whole_sites(project):
    (before := stages(project(FILES))).site_files([])
    edited = {name: text.replace("Bruised", "Winded").replace("1d4", "1d6") for name, text in FILES.items()}
    whole = stages(root := project(edited)).site_files([])
    pages = {address for address in whole if address.endswith(".html")}
    after = stages(root)
    alone = {
        address: Stages(after.project, True, after.problems, Work()).one_page(address, before.outline)
        for address in pages
    }
    assert {address for address in pages if not alone[address]} == {
        "credits.html",
        "lethality/index.html",
        "lethality/sixes.html",
    }
    for files in alone.values():
        assert files == {address: whole[address] for address in files}
    assert all(b"Winded" in alone[at][at] for at in ("tables/t.html", "weapons/axe.html", "pages/notes.html"))
    assert not list(after.problems)
