// The GM's own pictures and words, for backs, fronts, covers and title cards.

import { follow, send, setting } from "../editing.js";
import { icon } from "../icons.js";
import { onDrop, picture, pictureButton, pictureOf } from "../pictures.js";
import { latest } from "../python.js";
import { busy, button, field, fill, h, problemsOf, setValue, textInput } from "../ui.js";
import { say } from "../words.js";
import { notice } from "./notice.js";
import { shownTable } from "./tables.js";

const SLOTS = [
  { key: "back", label: say("Card back"), hint: say("The whole back"), side: "back" },
  { key: "background", label: say("Background"), hint: say("Behind fronts and panels"), side: "front" },
  { key: "cover", label: say("Cover"), hint: say("Booklet and screen"), side: "cover" },
  { key: "logo", label: say("Logo"), hint: say("Covers and title cards"), side: "cover" },
];

/** The result has `show({name, faults, pixels})`, and `trouble`, which lists its faults. */
function slot({ key, label, hint, side }, turnTo) {
  const set = (value) => (turnTo(side), send("own_pictures.set_art", { slot: key, value }));
  const trouble = h("div.faults", { role: "status" });
  const list = (faults) => fill(trouble, faults.map(named));
  const named = (fault) => {
    const element = notice(fault);
    element.firstChild.after(h("b", {}, label));
    return element;
  };
  const take = (file) => busy(choose, picture(file).then(set)).catch((error) => list(problemsOf(error)));
  const [choose, input] = pictureButton(label, take, { class: "art-choose" });
  const clear = () => (choose.focus(), set(""));
  const remove = button(say("Remove: {name}", { name: label }), clear, { kind: "bare", sign: "close", hidden: true });
  const [frame, size] = [h("span.frame"), h("span.hint")];
  const element = h("div.art-slot", { "data-slot": key }, choose, input, remove);
  fill(choose, frame, h("b", {}, label), h("span.hint", {}, hint), size);
  onDrop(element, take);
  function show({ name, faults, pixels }) {
    const [width, height] = pixels ?? [];
    frame.style.aspectRatio = pixels ? `${width} / ${height}` : "";
    size.textContent = pixels ? say("{width} × {height} pixels", { width, height }) : "";
    fill(frame, (name && pictureOf(`content/${name}`)) || [icon("upload"), h("span.hint", {}, say("Drop or choose"))]);
    remove.hidden = !name;
    list(faults);
  }
  return Object.assign(element, { key, show, trouble });
}

/** `turnTo(side)` asks the preview for the side that shows a change. The result has a promise of its `table`. */
export function ownArt(signal, turnTo) {
  const table = shownTable();
  let titleCardPath;
  const slots = SLOTS.map((each) => slot(each, turnTo));
  const onfocus = () => turnTo("title");
  const author = textInput((value) => setting("author")(value.trim()), { onfocus, id: "author" });
  const paragraphs = () => words.value.split("\n").flatMap((line) => line.trim() || []);
  const oninput = () => setting(...titleCardPath)(paragraphs().length > 1 ? paragraphs() : (paragraphs()[0] ?? ""));
  const words = h("textarea", { rows: 3, oninput, onfocus, id: "title-card" });
  const unused = h("p.hint", { hidden: true }, say("While you save ink, only the logo is printed."));
  const element = h(
    "fieldset.choices.own-art",
    { disabled: true },
    h("legend", {}, say("Your own art and words")),
    h("div.art-slots", {}, slots),
    h("p.hint", {}, say("A picture is cropped to the shape shown, and prints best at that size. Keep words off its edges.")),
    slots.map((each) => each.trouble),
    unused,
    field(say("Author’s line"), author, say("For covers and title cards, such as “By the Thursday table”.")),
    field(say("Title card"), words, say("These words replace ours on how to draw, and on the odds.")),
  );

  function draw(shown) {
    element.disabled = false;
    for (const each of slots) each.show(shown.slots[each.key]);
    unused.hidden = !(shown.inkSaver && ["back", "background", "cover"].some((key) => shown.slots[key].name));
    setValue(author, shown.author);
    if (paragraphs().join("\n") !== shown.titleCard) words.value = shown.titleCard;
    titleCardPath = shown.titleCardPath;
  }
  follow(signal, async () => latest("art", "own_pictures.art", { table: await table }), draw);
  return Object.assign(element, { table });
}
