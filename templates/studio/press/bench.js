// Answers Python's questions about plates, as `paper/pdf/typeset.py` does with WeasyPrint. Lengths are in points.

import { decoded, Frame } from "./frame.js";

export const HIDDEN = "position: fixed; top: 0; left: -10px; width: 1px; height: 1px; opacity: 0;";
const WIDTH = 2000;
const FAR_TOO_TALL = 1e6;
const SLACK = 0.2; // for rounding
const rounded = (length) => Math.round(length * 1000) / 1000;

export class Bench {
  #files;
  #frame;
  #last = Promise.resolve();

  constructor(files) {
    this.#files = files;
  }

  /** Questions take turns, since each may have other styles. */
  answer(question) {
    const answer = this.#last.then(() => this.#answer(question));
    this.#last = answer.catch(() => {});
    return answer;
  }

  async #answer(question) {
    this.#frame ??= new Frame(document.documentElement, this.#files, HIDDEN);
    const frame = this.#frame;
    frame.element.ariaHidden = "true";
    await frame.style(question);
    const bench = frame.parsed(`<press-enlarged style="width: ${WIDTH}pt"></press-enlarged>`).firstChild;
    const plates = question.plates.map((html) => {
      const plate = bench.appendChild(frame.document.createElement("press-plate"));
      plate.append(frame.parsed(html));
      return plate;
    });
    frame.body.replaceChildren(bench);
    await decoded(bench);
    // Browsers differ on whether `zoom` shows in a rectangle, so each is read against the bench's.
    const whole = bench.getBoundingClientRect();
    const scale = WIDTH / whole.width;
    const boxOf = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return new DOMRect(...[x - whole.x, y - whole.y, width, height].map((each) => each * scale));
    };
    return question.ask === "colour" ? colour(plates, boxOf, question) : plates.map((each) => measure(each, boxOf));
  }
}

/** A layer that is missing or sticks out sideways counts as far too tall. */
function measure(plate, boxOf) {
  const all = (start) => [...plate.querySelectorAll(`[id^="${start}-"]`)];
  const [layer] = all("layer").map(boxOf);
  const foot = rounded(all("foot").map(boxOf)[0]?.top ?? 0);
  if (!layer || all("wide").some((each) => boxOf(each).right > layer.right + 0.75)) return [FAR_TOO_TALL, foot, 2];
  const shares = all("area").map((each) => (boxOf(each).height - SLACK) / Math.max(each.id.split("_").at(-1), SLACK));
  return [rounded(layer.bottom), foot, rounded(Math.max(0, ...shares))];
}

/** Paints the strip with the plates' pictures and backgrounds, and gives its median colour. */
function colour(plates, boxOf, { strip: [left, top, width, height], drops }) {
  const size = { width: Math.floor(width), height: Math.floor(height) };
  const pen = Object.assign(document.createElement("canvas"), size).getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  plates.forEach((plate, at) => {
    pen.setTransform(1, 0, 0, 1, -left, drops[at] - top);
    for (const element of plate.querySelectorAll("*")) {
      const [box, style] = [boxOf(element), getComputedStyle(element)];
      pen.fillStyle = style.backgroundColor;
      pen.fillRect(box.x, box.y, box.width, box.height);
      if (element.localName !== "img" || !element.naturalWidth) continue;
      const shape = (style.objectFit === "cover" && element.naturalWidth / element.naturalHeight) || box.width / box.height;
      const [wide, tall] = [Math.max(box.width, box.height * shape), Math.max(box.height, box.width / shape)];
      pen.drawImage(element, box.x + (box.width - wide) / 2, box.y + (box.height - tall) / 2, wide, tall);
    }
  });
  const { data } = pen.getImageData(0, 0, size.width, size.height);
  return [0, 1, 2].map((channel) => data.filter((_, at) => at % 4 === channel).sort()[Math.floor(data.length / 8)]);
}
