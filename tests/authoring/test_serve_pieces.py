"""`serve` plans only the pieces that could make the file that is open, and must miss none."""

from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.work import Work

TABLE = "roll: d2\nrows: {1: Dazed., 2: Bruised.}"


def test_each_piece_is_planned_for_its_own_file_and_few_others_are(project):
    files = {"content/tables/t.yaml": TABLE, "content/tables/u.yaml": TABLE}
    files |= {"content/weapons.yaml": "axe: {damage: 1d8}", "content/party.yaml": "ann: {weapons: [axe]}"}
    own = "screens: {Mine: [t]}\nhandouts: {Mine: [u]}\nbooklets: {Mine: [t, u]}\ndecks: {Mine: t}"
    for settings in ("", own):
        root = project(files | {"content/settings.yaml": f"use: doubled-dice\n{settings}"})
        stages = Stages(load_project(root, problems := Problems()), True, problems, Work())
        pieces = stages.planned_pieces()
        assert len({piece.kind for piece in pieces}) == 6 and not list(problems)
        for piece in pieces:
            alone = {each.name: each for each in stages.planned_pieces(f"{piece.name}.pdf")}
            assert alone[piece.name].text == piece.text
            assert {each.kind for each in alone.values()} == {piece.kind}
