// Shows and prints a project's pieces. Python plans them, and asks this browser to measure what it plans.

import { Bench, HIDDEN } from "./bench.js";
import { Files, Frame } from "./frame.js";
import { Preview } from "./preview.js";

/** `talk(name, arguments)` calls that function of `authoring/studio/printing.py`, wherever Python runs. */
export function createPress(talk) {
  const files = new Files();
  const bench = new Bench(files);
  const previews = new WeakMap();
  const turns = new WeakMap();
  let printing;

  async function ask(name, given) {
    let message = await talk(name, { ...given, known: [...files.keys()] });
    for (;;) {
      files.add(message?.files ?? {});
      if (!message?.ask) return message;
      message = await talk("resume", { job: message.job, answer: await bench.answer(message) });
    }
  }

  // Python keeps the piece that it has made, so pieces take turns rather than each being made twice.
  let lastPiece = Promise.resolve();
  function askOfPiece(name, given) {
    const asked = lastPiece.then(() => ask(name, given));
    lastPiece = asked.catch(() => {});
    return asked;
  }

  /** An element has one drawing under way and at most one waiting. A call that is passed over shares the next's result. */
  function inTurn(element, draw) {
    if (!turns.has(element)) turns.set(element, { last: Promise.resolve() });
    const turn = turns.get(element);
    turn.draw = draw;
    turn.waiting ??= turn.last.then(() => {
      turn.waiting = null;
      return turn.draw();
    });
    turn.last = turn.waiting.catch(() => {});
    return turn.waiting;
  }

  async function show(element, drawn, width) {
    if (!element.isConnected) return; // its frame would never load
    if (!previews.get(element)?.isInPlace) previews.set(element, new Preview(element, files));
    await previews.get(element).show(drawn, width);
  }

  const showPiece = (element, name, given, width) =>
    inTurn(element, async () => {
      const drawn = await askOfPiece(name, given);
      await show(element, drawn, width);
      return drawn.printed;
    });

  return {
    pieces: () => talk("pieces", {}),

    /** `which` is a table's row, unless it names another `maker`. The last card stays until there is a next. */
    showCard: (element, { maker = "card", ...which }) =>
      inTurn(element, async () => {
        const drawn = await ask(maker, which);
        if (drawn) await show(element, drawn);
        return Boolean(drawn);
      }),

    showFaces: (element, piece, { most, width = 240 } = {}) => showPiece(element, "faces", { piece, most }, width),

    /** Each panel of a screen gets an element from `places(holds)`, which may decline by giving none. */
    async showPanels(piece, places) {
      const drawn = await askOfPiece("faces", { piece, only: "screen" });
      const showOne = (element, at) => {
        const page = drawn.pages[at];
        const plates = drawn.plates.map((plate, number) => (page.html.includes(`plate="${number}"`) ? plate : ""));
        return inTurn(element, () => show(element, { ...drawn, pages: [page], plates }));
      };
      await Promise.all(places(drawn.holds, drawn.printed).map(showOne));
    },

    showSheets: (element, piece, { file, most, width = 400 } = {}) =>
      showPiece(element, "sheets", { piece, file, most }, width),

    placesOfSheets: (element) => previews.get(element)?.places ?? [],

    /** The frame stays until the next print, since some browsers return before their dialog has read it. */
    async print(piece, { file } = {}) {
      const drawn = await askOfPiece("sheets", { piece, file });
      printing?.element.remove();
      const frame = (printing = new Frame(document.documentElement, files, HIDDEN));
      frame.element.ariaHidden = "true";
      frame.element.className = "press-printing";
      const sizes = [...new Set(drawn.pages.map(sizeOf))];
      const rules = sizes.map((size, at) => `@page size-${at} { size: ${size}; margin: 0; }`);
      const breaks = "press-sheet + press-sheet { break-before: page; }";
      await frame.style(drawn, `@page { size: ${sizes[0]}; margin: 0; } ${rules.join(" ")} ${breaks}`);
      const sheets = await frame.sheets(drawn);
      sheets.forEach((sheet, at) => sheet.style.setProperty("page", `size-${sizes.indexOf(sizeOf(drawn.pages[at]))}`));
      frame.document.title = drawn.title;
      frame.body.replaceChildren(...sheets);
      // Chromium names a saved PDF after the page, not the frame.
      const { title } = document;
      document.title = drawn.title;
      frame.element.contentWindow.print();
      document.title = title;
      return drawn.printed;
    },
  };
}

const sizeOf = ({ width, height }) => `${width}pt ${height}pt`;
