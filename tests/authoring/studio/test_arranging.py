"""The Python behind the screen view."""

import yaml

from critpress.authoring.studio import printing, screens, tables

SETTINGS = "content/settings.yaml"
MINE = "title: Mine  # ours\n"
TABLES = {f"content/tables/{name}.yaml": f"roll: d2\nrows:\n  1-2: {name} hit.\n" for name in "abc"}
SYSTEM = "title: Quick crits\nsummary: Twice the dice.\nextends: doubled-dice\n"


def saved(root, answer):
    for name, text in answer["files"].items():
        (root / name).unlink() if text is None else (root / name).write_text(text)
    return yaml.safe_load((root / SETTINGS).read_text())


def pinned(**panels):
    return [{"name": name, "panel": panel} for name, panel in panels.items()]


def texts(root):
    return {name: each.piece.text for name, each in printing.plan(root, "screen").pieces.items()}


def test_listing_the_usual_screens_changes_nothing_that_they_say(project):
    root = project(TABLES | {SETTINGS: MINE, "content/systems/quick.yaml": SYSTEM})
    before = texts(root)
    assert list(before) == ["quick-screen", "tables-screen"]
    for screen in screens.read(root)["screens"]:
        sides = {side: screen[side] for side in ("contents", "players")}
        assert "screens" in saved(root, screens.arrange(root, screen["name"], sides))
        assert texts(root) == before

    saved(root, screens.arrange(root, "tables", {"contents": pinned(b=1)}))
    assert saved(root, screens.reset(root, "quick"))["screens"]["quick"]["contents"] == "quick"
    saved(root, screens.set_panels(root, 4))
    saved(root, screens.reset(root, "tables"))
    assert (root / SETTINGS).read_text() == MINE


def test_pins_follow_a_panel_or_a_table_that_goes(project):
    root = project(TABLES | {SETTINGS: MINE})
    saved(root, screens.arrange(root, "tables", {"contents": pinned(c=1, a=3), "players": pinned(c=None)}))
    saved(root, screens.set_panels(root, 2))
    (screen,) = screens.read(root)["screens"]
    assert [(each["title"], each["panel"]) for each in screen["contents"]] == [("C", 1), ("A", 2)]

    saved(root, screens.arrange(root, "tables", {"contents": pinned(c=1, a=5)}))
    left = saved(root, tables.remove(root, "content/tables/c.yaml"))["screens"]
    assert left == {"tables": {"contents": [{"block": "a", "panel": 2}]}}
    assert "screens" not in saved(root, tables.remove(root, "content/tables/a.yaml"))


def test_a_secret_is_offered_as_one_and_keeps_its_screen_from_players(project):
    root = project(
        TABLES | {SETTINGS: MINE, "content/pages/_plot.md": "# The plot\n\n## End\n\nThe butler.\n"}
    )
    offered = [(each["title"], each["isSecret"]) for each in screens.offered(root)]
    assert offered == [("A", False), ("B", False), ("C", False), ("The plot", True), ("End", True)]
    saved(root, screens.arrange(root, "tables", {"contents": pinned(a=1, plot=1)}))
    (screen,) = screens.read(root)["screens"]
    assert (screen["piece"], screen["isPublic"]) == ("gm/tables-screen", False)
