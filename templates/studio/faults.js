// The project's faults, each leading to its place.

import { follow } from "./editing.js";
import { icon } from "./icons.js";
import { latest } from "./python.js";
import { button, dialog, fill, h, message, problemsOf } from "./ui.js";
import { go, viewOf } from "./views.js";
import { say, sayCount } from "./words.js";

const IDLE = 1000; // ms; a whole check would keep the next keystroke from its card

let faults = [];
const listeners = new Set();

/** Tells of the whole project's faults: those known now, and then after each check. */
export function onFaults(signal, listener) {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
  listener(faults);
}

export function faultList(faults) {
  const item = ({ file, line, column, message: words, severity }) => {
    const view = viewOf(file);
    const where = file && say("{file}, line {line}", { file: file.replace(/^content\//, ""), line });
    const parts = [icon("fault"), h("span", {}, message(words), where && h("span.hint", {}, where))];
    const open = () => go(view.id, { file, line, column });
    return h(`li.${severity}`, {}, view ? h("button", { onclick: open }, parts, icon("on")) : h("div", {}, parts));
  };
  return h("ul.fault-list", {}, faults.map(item));
}

/** For a refusal of what is not yet in the project, so that no fault has a file to lead to. */
export const refusal = (error) => faultList(problemsOf(error).map((each) => ({ ...each, file: "" })));

export function faultsButton(signal) {
  faults = [];
  const open = () => dialog(say("What needs mending"), faultList(faults));
  const element = button("", open, { kind: "quiet", hidden: true, id: "faults" });
  const draw = (found) => {
    faults = found;
    for (const listener of listeners) listener(faults);
    const errors = faults.filter((each) => each.severity === "error").length;
    element.hidden = !faults.length;
    element.classList.toggle("error", errors > 0);
    const words = errors
      ? sayCount("{count} to mend", "{count} to mend", errors)
      : sayCount("{count} warning", "{count} warnings", faults.length);
    fill(element, icon("fault"), h("span", {}, words));
  };
  // A check cannot be stopped, so a project that is slow to check waits for a longer pause.
  let pause = IDLE;
  async function check() {
    const start = performance.now();
    const found = await latest("faults", "faults.found", {});
    pause = Math.min(Math.max(performance.now() - start, IDLE), 4 * IDLE);
    return found;
  }
  follow(signal, check, draw, { delay: () => pause, failed: (error) => draw(problemsOf(error)) });
  return element;
}
