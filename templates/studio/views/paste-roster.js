// Takes a party, foes or weapons from a spreadsheet or a stat block, and says how it was read.

import { settled } from "../editing.js";
import { refusal } from "../faults.js";
import { icon } from "../icons.js";
import * as project from "../project.js";
import { busy, button, bytesOf, dialog, field, filePicker, fill, h, message, toggle } from "../ui.js";
import { language, say } from "../words.js";

const listed = (words) => new Intl.ListFormat(language).format(words);

export function account({ added, used, left, hasSystem, notes }) {
  const close = button(say("Close"), () => element.remove(), { kind: "bare", sign: "close" });
  const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();
  const became = ([heading, input]) =>
    h("li", {}, isSame(heading, input) ? heading : say("{heading} became {input}", { heading, input }));
  const headings = listed(left);
  const why = hasSystem
    ? say("Left out, as your rules have no use for them: {headings}", { headings })
    : say("Left out, as you have no system yet to say what they mean: {headings}. If the system that you pick uses them, paste again.", { headings });
  const note = (each) => h("p", {}, message(each.message), " ", h("span.hint", {}, say("(line {line})", each)));
  const words = h(
    "div",
    { tabindex: 0, role: "group", "aria-label": say("How it was read") },
    h("b", {}, say("Added: {names}", { names: listed(added.map((each) => each.name)) })),
    h("ul.became", {}, used.map(became)),
    left.length && h("p", {}, why),
    notes.map(note),
  );
  const element = h("div.import-notes.account", {}, icon("check"), words, close);
  return element;
}

/** `present` are the entries so far. With `pasted` and none of those, it starts at once. */
export function pasteRoster(kind, title, present, done, pasted = "") {
  const text = h("textarea", { wrap: "off", placeholder: "Name\tAC\tHP\tAttack\tDamage" });
  const trouble = h("div", { role: "alert" });
  const afresh = toggle(say("Remove all that are here now"), () => {});

  async function added(name, data, replace) {
    const [isAfresh, step] = [afresh.input.checked, { group: Symbol() }];
    const answer = await project.edit("pasted_rosters.add", { kind, name, data, replace: replace || isAfresh }, step);
    const isGone = ({ id }) => isAfresh && !answer.added.some((each) => each.id === id);
    for (const { key } of present.filter(isGone))
      await project.edit("forms.changing.remove", { kind, path: [key] }, step);
    return answer;
  }

  async function attempt(name, data, replace = false) {
    fill(trouble);
    await settled();
    try {
      const answer = await busy(add, added(name, data, replace));
      if (!answer.wouldReplace) return (shown.close(), done(answer));
      const again = button(say("Replace them"), () => attempt(name, data, true));
      const words = h("span.gap", {}, say("Some of these names are here already."));
      fill(trouble, h("div.notice.warning", {}, icon("fault"), words, again));
      again.focus();
    } catch (error) {
      fill(trouble, refusal(error));
    }
  }
  const fromText = () => (text.value.trim() ? attempt(kind, new TextEncoder().encode(text.value)) : text.focus());
  const fromFile = async (file) => file && attempt(file.name, await bytesOf(file));

  const add = button(say("Add these"), fromText, { kind: "primary" });
  const picker = filePicker(say("Open a file"), ([file]) => fromFile(file), { kind: "quiet", sign: "upload" });
  const box = field(say("Paste a spreadsheet with its headings, or stat blocks, or drop a file"), text);
  const ondrop = ({ dataTransfer }) => fromFile(dataTransfer.files[0]);
  const buttons = h("div.buttons", {}, add, picker);
  const shown = dialog(title, h("div.bring-in", { ondrop }, box, present.length && afresh, trouble, buttons));
  text.value = pasted;
  if (pasted && present.length) add.focus();
  else fromText();
}
