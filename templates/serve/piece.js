// Draws a printed file with the studio's press after each save: first the cards that changed, then the sheets.

import { createPress } from "./press/client.js";

const [sheets, panel] = ["sheets", "changed"].map((id) => document.getElementById(id));
const piece = sheets.dataset.file;
const CARD_WIDTH = 280;
const SHEET_WIDTH = 720;
let cards = { seen: null, shown: [] }; // Python's names for all the cards, and for those in the panel
let latest = new AbortController();
let asking = latest; // the save that the press is at work on

const press = createPress(async (name, given) => {
  if (name !== "resume") asking = latest;
  const response = await fetch(new URL(`piece/${name}`, import.meta.url), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...given, ...cards, piece }),
    signal: asking.signal,
  });
  const { message, problems } = await response.json();
  if (problems.length) dispatchEvent(new CustomEvent("critpress-faults", { detail: problems }));
  if (!message) throw new Error("There is nothing to draw.");
  if (message.cards) {
    cards = message.cards;
    panel.style.setProperty("--across", Math.min(message.pages.length, 2));
  }
  return message;
});

/** A later save or a fault ends a drawing, and what was drawn before stays. */
const isDrawn = (drawing) => drawing.then(() => true, () => false);

addEventListener("critpress-saved", async () => {
  latest.abort();
  const { signal } = (latest = new AbortController());
  sheets.ariaBusy = "true";
  const hasCards = await isDrawn(press.showFaces(panel.lastChild, piece, { width: CARD_WIDTH }));
  if (signal.aborted) return;
  panel.inert = !(hasCards && cards.shown.length);
  await isDrawn(press.showSheets(sheets, piece, { width: SHEET_WIDTH }));
  if (!signal.aborted) sheets.ariaBusy = "false";
});

panel.firstChild.addEventListener("click", () => {
  panel.inert = true;
  cards.shown = [];
});
