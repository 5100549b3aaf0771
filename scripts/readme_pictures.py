"""Makes the README's pictures, from the example deck in each theme and from the shipped content."""

from __future__ import annotations

import io
import os
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from critpress.build.pipeline import build

ROOT = Path(__file__).resolve().parent.parent
OUTPUT, PICTURES, EXAMPLE = ROOT / "output", ROOT / "docs/pictures", ROOT / "examples/telling-blows"
HEIGHT, GAP = 600, 16
# These say what to crop from a Letter sheet: left, bottom, right and top, in points.
FIRST_CARD, MIDDLE_CARD = (36, 522, 396, 18), (216, 270, 216, 270)


def save(name: str, *pictures: Image.Image) -> None:
    scaled = [ImageOps.contain(each.convert("RGB"), (10 * HEIGHT, HEIGHT)) for each in pictures]
    row, left = Image.new("RGB", (sum(each.width + GAP for each in scaled) - GAP, HEIGHT), "white"), 0
    for each in scaled:
        row.paste(each, (left, 0))
        left += each.width + GAP
    ImageOps.expand(row, 1, "#b9b1a5").quantize(128).save(PICTURES / f"{name}.png", optimize=True)


def from_pdf(file: Path, page: int = 0, crop: tuple[int, ...] = (0, 0, 0, 0)) -> Image.Image:
    return pypdfium2.PdfDocument(file)[page].render(scale=4, crop=crop).to_pil()


def from_site() -> Image.Image:
    with sync_playwright() as playwright:
        program = os.environ.get("CRITPRESS_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 390, "height": 720}, device_scale_factor=2)
        page.goto((OUTPUT / "systems/margin.html").as_uri())
        page.evaluate("document.fonts.ready")
        return Image.open(io.BytesIO(page.screenshot()))


def save_theme(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = shutil.copytree(EXAMPLE, Path(folder) / "example")
        with (project / "content/settings.yaml").open("a", encoding="utf-8") as settings:
            settings.write(f"\ntheme: {name}\n")
        build(project, project / "output")
        deck, screen = (project / f"output/print/{EXAMPLE.name}-{kind}.pdf" for kind in ("deck", "screen"))
        save(name, from_pdf(deck, 2, MIDDLE_CARD), from_pdf(deck, 3, MIDDLE_CARD), from_pdf(screen, 1))


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for art in sorted(ROOT.glob("templates/themes/*/art.html")):
        save_theme(art.parent.name)
    save("card", from_pdf(OUTPUT / "print/margin-party-cards.pdf", crop=FIRST_CARD))
    save("site", from_site())
