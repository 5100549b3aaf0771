"""Makes the studio's pictures of each theme and each example, from cards that the command line prints."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

import pypdfium2

from critpress.authoring import starter
from critpress.authoring.studio import settings
from critpress.build.pipeline import build
from critpress.content.files import SHIPPED
from critpress.views.theme import theme_names

PICTURES = Path(__file__).resolve().parent.parent / "templates/studio/pictures"
BLEED = 9  # points
# Each theme shows another row, since the first screen lays them side by side.
ROWS = {
    "classic": ("Broken Arm", "Drop what that hand holds. The arm can bear no shield.", "broken-bone"),
    "grim": ("Skull Cracked", "**Triple damage.** The foe is stunned for 1d4 rounds.", "broken-skull"),
    "signal": ("Run Through", "The foe bleeds **1d6** at the start of each round.", "pierced-heart"),
    "plain": ("Disarmed", "The weapon spins **2d6 feet** away.", "drop-weapon"),
}


def _preference(pdf: Path) -> tuple[bool, bool, str]:
    """A card that must say what it assumes makes a poor sample."""
    words = pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage().get_text_range()
    return "-deck-" not in pdf.name, "assumes" in words, pdf.name


def save(name: str, files: dict[str, bytes], width: int, card: int) -> None:
    """The picture is that card of the first deck, or failing that of the first set of cards."""
    text = files.get(settings.FILE, b"").decode()
    for path, value in (["pieces"], "decks, cards"), (["cards"], {"services": "pdf", "box": "no"}):
        text = settings.with_setting(text, ["print", *path], value)
    with tempfile.TemporaryDirectory() as folder:
        starter.write_new(root := Path(folder), files | {settings.FILE: text.encode()})
        build(root, root / "output", only="print")
        pdfs = sorted(root.glob("output/print/*-print-service.pdf"), key=_preference)
        page = pypdfium2.PdfDocument(pdfs[0].read_bytes())[2 * card if "-deck-" in pdfs[0].name else 0]
        picture = page.render(scale=width / (page.get_width() - 2 * BLEED), crop=[BLEED] * 4).to_pil()
        picture.save(PICTURES / f"{name}.webp", quality=72, method=6)


def main(wanted: list[str]) -> None:
    for theme in theme_names(SHIPPED):
        name, text, icon = ROWS[theme]
        table = f'title: Critical hits\ncards:\n  {name}: {{text: "{text}", icon: {icon}, severity: 3}}\n'
        table += "  Graze: {text: A nick., copies: 51}\n" * (theme == "plain")  # it always counts its copies
        files = {settings.FILE: f"theme: {theme}\n".encode(), "content/tables/crits.yaml": table.encode()}
        if theme in wanted or not wanted:
            save(theme, files, 480, 1)
    for example in (*starter.example_projects(), *starter.built_in_systems()):
        if example in wanted or not wanted:
            save(f"example-{example}", starter.copying(example), 184, 3)


if __name__ == "__main__":
    main(sys.argv[1:])
