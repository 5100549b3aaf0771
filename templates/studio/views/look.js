// Theme, colour, card size, paper and language, each picked from pictures, and the GM's own art.

import { follow, setting } from "../editing.js";
import { pieces, showFaces } from "../press.js";
import { latest } from "../python.js";
import { choices, fill, h, toggle } from "../ui.js";
import { inLanguage, language, say } from "../words.js";
import { ownArt } from "./own-art.js";
import { liveCard, stage } from "./stage.js";

const THEMES = {
  classic: [say("theme|Classic"), say("Gilt, ribbons and parchment")],
  grim: [say("theme|Grim"), say("Woodcuts in bone and ember")],
  signal: [say("theme|Signal"), say("Dials and cut corners")],
  plain: [say("theme|Plain"), say("One colour and no art")],
};
const ACCENTS = {
  "#8a1c1c": say("Red"),
  "#b4570f": say("Orange"),
  "#1f5c3d": say("Green"),
  "#1c4f8a": say("Blue"),
  "#5b2a7a": say("Purple"),
  "#3d4450": say("Grey"),
};
const SIZES = {
  poker: say("card size|Poker"),
  bridge: say("card size|Bridge"),
  tarot: say("card size|Tarot"),
  mini: say("card size|Mini"),
  index: say("card size|Index"),
  "euro-poker": say("card size|Euro poker"),
  a6: "A6",
  letter: say("paper|Letter"),
  a4: "A4",
  tabloid: say("paper|Tabloid"),
  a3: "A3",
};

const SIDES = [
  { value: "front", label: say("of a card|Front") },
  { value: "back", label: say("of a card|Back") },
  { value: "title", label: say("Title card") },
  { value: "cover", label: say("Cover") },
];
const isCards = (piece) => ["deck", "cards"].includes(piece.kind);

/** Each is drawn to one scale, and measured in inches if it is a whole number of quarters of one. */
export function sized(sizes, scale) {
  return Object.entries(sizes).map(([value, sides]) => {
    const inInches = sides.every((side) => side % 18 === 0);
    const [width, height] = sides.map((side) => inLanguage(`${inInches ? side / 72 : Math.round(side / 2.8346)}`));
    const shape = h("i");
    Object.assign(shape.style, { width: `${sides[0] * scale}px`, height: `${sides[1] * scale}px` });
    const hint = inInches ? say("{width} × {height} in", { width, height }) : `${width} × ${height} mm`;
    return { value, label: SIZES[value] ?? value, hint, picture: h("span.shape", {}, shape) };
  });
}

function swatch(value, label, colour = value) {
  const picture = h("i.swatch", { title: label });
  picture.style.background = colour;
  return { value, label, picture, hint: colour };
}

function themeOption(value) {
  const [label, hint] = THEMES[value] ?? [value];
  const picture = THEMES[value] ? h("img", { src: `pictures/${value}.webp`, alt: "" }) : h("span.no-picture");
  return { value, label, hint, picture };
}

export function show(element, { signal }) {
  const theme = choices(say("Theme"), setting("theme", "name"), "themes");
  const accent = choices(say("Colour"), setting("theme", "accent"), "swatches");
  const own = h("input", { type: "color", oninput: () => setting("theme", "accent")(own.value) });
  const saving = say("Black line art, with no backgrounds");
  const inkSaver = toggle(say("Save ink"), (isOn) => setting("theme", "ink_saver")(isOn || ""), saving);
  const size = choices(say("Card size"), setting("print", "cards", "size"));
  const paper = choices(say("Paper"), setting("print", "paper"));
  const spoken = choices(say("Language of the cards"), setting("language"), "pills");
  const [front, back, faces] = [liveCard(say("There is no card to show yet.")), liveCard(), h("div.faces")];
  const pair = h("div.pair", {}, back, front);
  const colour = h("div.colour-row", {}, accent, h("label.own-colour", {}, own, say("Any colour")), inkSaver);
  const single = liveCard(say("This project has no deck, so it has no title card."));
  const sides = choices(say("Preview"), turnTo, "segments");
  const art = ownArt(signal, turnTo);
  const form = h("div.editor", { "aria-busy": "true" }, theme, colour, size, paper, art, spoken);
  const work = h("div.work", {}, h("h1", {}, say("Choose a look")), form);
  fill(element, work, stage(say("verb|Print"), "print", pair, faces, single, sides)).classList.add("beside");

  let side = "front";
  function turnTo(wanted) {
    if (side === wanted) return;
    side = wanted;
    single.dataset.state = "waiting";
    drawCards();
  }

  async function drawSide(mine) {
    sides.show(SIDES, side);
    const table = await art.table;
    const piece = !table && ["front", "title"].includes(side) && (await pieces()).find(isCards);
    if (mine !== side) return;
    const shown = piece && (side === "front" || piece.kind === "deck") ? faces : side === "front" ? pair : single;
    for (const each of [pair, faces, single]) each.hidden = each !== shown;
    if (shown === faces) return showFaces(faces, piece.name, { most: 1, width: 0 });
    if (shown === single) return single.show({ table, row: 0, side });
    front.show({ table, row: 0 });
    back.show({ table, row: 0, side: "back" });
  }
  const drawCards = () => drawSide(side).catch(() => front.say(say("There is no card to show yet.")));
  faces.hidden = single.hidden = true;

  function draw(shown) {
    form.removeAttribute("aria-busy");
    const rank = (name) => (name in THEMES ? Object.keys(THEMES).indexOf(name) : 99);
    theme.show(shown.themes.toSorted((a, b) => rank(a) - rank(b)).map(themeOption), shown.theme);
    const swatches = Object.entries(ACCENTS).map(([value, label]) => swatch(value, label));
    accent.show([swatch("", say("The theme’s own"), shown.themeAccent), ...swatches], shown.accent);
    own.value = shown.accent || shown.themeAccent;
    inkSaver.show(shown.inkSaver);
    size.show(sized(shown.sizes, 0.15), shown.size);
    paper.show(sized(shown.papers, 0.052), shown.paper);
    const named = (value) => new Intl.DisplayNames([value, language], { type: "language" }).of(value);
    spoken.show(
      shown.languages.map((value) => ({ value, label: named(value) })),
      shown.language,
    );
    drawCards();
  }

  follow(signal, () => latest("settings", "settings.read", {}), draw);
}
