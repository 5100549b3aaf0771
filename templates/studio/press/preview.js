// Shows sheets in an element, scaled to fill its width.

import { Frame } from "./frame.js";

const PIXELS = 96 / 72; // to a point
const GAP = 16;
const ALONE = "html { overflow: hidden; } press-sheet { background: #fff; }";
const SEVERAL = `${ALONE}
body { display: flex; flex-wrap: wrap; align-items: start; }
press-sheet { flex: none; margin: ${GAP / 2}px; box-shadow: 0 0 0 1px #0002, 0 2px 6px #0003; }`;

export class Preview {
  #element;
  #frame;
  #shown;

  constructor(element, files) {
    this.#element = element;
    this.#frame = new Frame(element, files, "width: 100%; height: 0;", () => this.#shown && this.show(...this.#shown));
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (width !== contentRect.width) requestAnimationFrame(() => this.#scale());
      width = contentRect.width;
    }).observe(this.#frame.element);
  }

  get isInPlace() {
    return this.#frame.element.parentNode === this.#element;
  }

  /** Each sheet is about `width` pixels wide. With no width, the one sheet fills the element. */
  async show(drawn, width) {
    const frame = this.#frame;
    await frame.style(drawn, width ? SEVERAL : ALONE);
    frame.body.replaceChildren(...(await frame.sheets(drawn)));
    frame.element.title = drawn.title;
    this.#shown = [drawn, width];
    if (!width) this.#element.style.aspectRatio = `${drawn.pages[0].width} / ${drawn.pages[0].height}`;
    this.#scale();
  }

  /** Gives where each sheet is in the window. */
  get places() {
    const { left, top } = this.#frame.element.getBoundingClientRect();
    const boxes = [...(this.#frame.body?.children ?? [])].map((sheet) => sheet.getBoundingClientRect());
    return boxes.map(({ x, y, width, height }) => new DOMRect(x + left, y + top, width, height));
  }

  #scale() {
    const room = this.#frame.element.clientWidth;
    if (!this.#shown || !room) return;
    const [{ pages }, width] = this.#shown;
    const each = width ? Math.floor(room / Math.max(Math.round(room / width), 1)) - GAP : room;
    const { body, element } = this.#frame;
    body.style.setProperty("--scale", each / PIXELS / Math.max(...pages.map((page) => page.width)));
    element.style.height = `${body.getBoundingClientRect().height}px`;
  }
}
