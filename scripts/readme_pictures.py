"""Makes the README's pictures, from the example deck in each theme, the shipped content and the studio."""

from __future__ import annotations

import io
import os
import shutil
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import Browser, sync_playwright

from critpress.build.pipeline import build

ROOT = Path(__file__).resolve().parent.parent
OUTPUT, PICTURES, EXAMPLE = ROOT / "output", ROOT / "docs/pictures", ROOT / "examples/telling-blows"
HEIGHT, GAP = 600, 16
# These say what to crop from a Letter sheet: left, bottom, right and top, in points.
FIRST_CARD, MIDDLE_CARD = (36, 522, 396, 18), (216, 270, 216, 270)
WOUNDS = """Grim wounds (d12)
1-3 **Bleeding.** The foe loses **1d4** hit points each round, until the wound is bound.
4-6 **Knocked down.** Getting up takes its next move.
7-9 **Disarmed.** The weapon lands 1d6 feet away.
10-11 **Broken arm.** It drops what that hand holds.
12 **Skull cracked.** Triple damage."""


def save(name: str, *pictures: Image.Image) -> None:
    scaled = [ImageOps.contain(each.convert("RGB"), (10 * HEIGHT, HEIGHT)) for each in pictures]
    row, left = Image.new("RGB", (sum(each.width + GAP for each in scaled) - GAP, HEIGHT), "white"), 0
    for each in scaled:
        row.paste(each, (left, 0))
        left += each.width + GAP
    ImageOps.expand(row, 1, "#b9b1a5").quantize(128).save(PICTURES / f"{name}.png", optimize=True)


def from_pdf(file: Path, page: int = 0, crop: tuple[int, ...] = (0, 0, 0, 0)) -> Image.Image:
    return pypdfium2.PdfDocument(file)[page].render(scale=4, crop=crop).to_pil()


def from_site(browser: Browser) -> Image.Image:
    page = browser.new_page(viewport={"width": 390, "height": 720}, device_scale_factor=2)
    page.goto(f"{(OUTPUT / 'index.html').as_uri()}?attacker=party-fighter")
    page.wait_for_selector(".resolver-weapons button")
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot()))


def from_studio(browser: Browser) -> Image.Image:
    page = browser.new_page(viewport={"width": 1280, "height": 640})
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT / "studio")
    ) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{host.server_port}/")
        page.fill("#paste", WOUNDS)
        page.click("#make")
        page.wait_for_selector(".card[data-state=drawn]", timeout=120_000)
        page.wait_for_timeout(2000)
        picture = page.screenshot()
        host.shutdown()
    return Image.open(io.BytesIO(picture))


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
    with sync_playwright() as playwright:
        program = os.environ.get("CRITPRESS_CHROMIUM") or shutil.which("chromium")
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        save("site", from_site(chromium))
        save("studio", from_studio(chromium))
