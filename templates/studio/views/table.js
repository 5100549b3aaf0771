// One table: its title and dice, its grid, and the card of the row in hand.

import { follow, send, settled, watch } from "../editing.js";
import { onDrop } from "../pictures.js";
import { latest } from "../python.js";
import { button, field, fill, h, setValue, textInput, toggle } from "../ui.js";
import { go } from "../views.js";
import { language, say } from "../words.js";
import { grid } from "./grid.js";
import { iconButton } from "./icon-button.js";
import { notice } from "./notice.js";
import { liveCard, stage } from "./stage.js";

const AFTER_WORDS = 400; // ms; words change no odds, so their card goes first

export function table({ id, file }, { signal, line, remove, ontitle }) {
  let [delay, side, hasCards] = [0, "front", true];
  const change = (changes, key) => {
    delay = key && !/roll|copies|modifier/.test(key) ? AFTER_WORDS : 0;
    return send("tables.change", { file, changes }, key && `${file}/${key}`).then(() => (delay = 0));
  };
  const setHead = (key) => (value) => change([{ do: "head", key, value }], key);
  const inputs = {
    title: textInput(setHead("title"), { class: "title", "aria-label": say("Title"), placeholder: say("Title") }),
    roll: textInput(setHead("roll"), { list: "dice", size: 7, spellcheck: "false", id: "die" }),
    look_up: textInput(setHead("look_up"), { size: 14 }),
    modifier: textInput(setHead("modifier"), { size: 8, placeholder: "0…+3" }),
    note: textInput(setHead("note"), { id: "note" }),
  };
  inputs.title.addEventListener("input", () => ontitle(inputs.title.value));
  const dice = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "d66"];
  const fields = {
    roll: field(say("Dice"), inputs.roll),
    modifier: field(say("Modifiers"), inputs.modifier),
    look_up: field(say("Looked up by"), inputs.look_up),
  };
  const secret = toggle(say("Keep from players"), setHead("secret"));
  const emblem = iconButton((value) => change([{ do: "head", key: "icon", value }]), file);
  onDrop(emblem, emblem.take);
  const [faults, count] = [h("div.faults"), h("span.count")];
  const card = liveCard(say("This row has no card yet."));
  const drawCard = () => {
    count.textContent = say("Row {number} of {total}", { number: rows.row() + 1, total: rows.count() });
    return hasCards && card.show({ table: id, row: rows.row(), side });
  };
  const rows = grid(file, change, () => ((side = "front"), settled().then(drawCard)));
  const turn = () => ((side = side === "back" ? "front" : "back"), drawCard());
  const leafing = h(
    "div.leafing",
    {},
    button(say("Previous card"), () => rows.step(-1), { kind: "bare", sign: "back" }),
    count,
    button(say("Next card"), () => rows.step(1), { kind: "bare", sign: "on" }),
    button(say("Turn the card over"), turn, { kind: "bare", sign: "turn" }),
  );
  const form = h(
    "div",
    { hidden: true },
    h("div.titling", {}, emblem, inputs.title, button(say("Remove this table"), remove, { kind: "bare", sign: "bin" })),
    h("div.fields", {}, Object.values(fields), field(say("Note"), inputs.note), secret),
    h(
      "datalist",
      { id: "dice" },
      dice.map((value) => h("option", { value })),
    ),
    faults,
    rows,
  );
  const asText = h("div.empty", { hidden: true });
  const editor = h("div.editor", { "aria-busy": "true" }, form, asText);

  function draw(shown) {
    editor.removeAttribute("aria-busy");
    [form.hidden, asText.hidden] = [!shown.rows, !!shown.rows];
    const notices = shown.faults.map((fault) => notice(fault, rows.mend));
    if (!shown.rows) {
      const open = button(say("Edit it as text"), () => go("files", { file, line }));
      fill(asText, h("p", {}, say("The grid cannot show all of this table, so it leaves it as it is.")), notices, open);
      return void drawCard();
    }
    for (const [key, input] of Object.entries(inputs)) setValue(input, shown.head[key]);
    fields.modifier.hidden = shown.kind !== "rolled";
    fields.roll.hidden = fields.modifier.hidden && !shown.takesDice;
    const hadCards = hasCards;
    fields.look_up.hidden = hasCards = shown.kind !== "look-up";
    leafing.hidden = !hasCards;
    if (hasCards && !hadCards) drawCard();
    if (!hasCards) card.say(say("A table with no dice has no cards. It goes on the screen and the handout."));
    emblem.draw(say("Icon of the table"), shown.head.icon, shown.usualIcon);
    secret.show(shown.head.secret);
    secret.input.disabled = shown.secretByName;
    fill(faults, notices);
    rows.show(shown);
    count.textContent = say("Row {number} of {total}", { number: rows.row() + 1, total: rows.count() });
    if (line) rows.focus(shown.rows.findLastIndex((row) => row.line <= line));
    line = 0;
  }

  watch(signal, drawCard);
  follow(signal, () => latest("grid", "tables.grid", { file, language }), draw, { delay: () => delay });
  return { editor, aside: stage(say("Choose a look"), "look", card, leafing) };
}
