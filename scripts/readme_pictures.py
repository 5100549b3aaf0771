"""Makes the README's pictures from a build of the shipped content."""

from __future__ import annotations

import io
import os
import shutil
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
OUTPUT, PICTURES = ROOT / "output", ROOT / "docs/pictures"
HEIGHT = 600
FIRST_CARD = (36, 522, 396, 18)  # what to crop from a Letter sheet: left, bottom, right and top, in points


def save(picture: Image.Image, name: str) -> None:
    width = round(picture.width * HEIGHT / picture.height)
    small = picture.convert("RGB").resize((width, HEIGHT), Image.Resampling.LANCZOS)
    ImageOps.expand(small, 1, "#b9b1a5").quantize(96).save(PICTURES / f"{name}.png", optimize=True)


def from_pdf(name: str, crop: tuple[int, ...] = (0, 0, 0, 0)) -> Image.Image:
    return pypdfium2.PdfDocument(OUTPUT / "print" / name)[0].render(scale=4, crop=crop).to_pil()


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


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    save(from_pdf("margin-party-cards.pdf", FIRST_CARD), "card")
    save(from_pdf("margin-screen.pdf"), "panel")
    save(from_site(), "site")
