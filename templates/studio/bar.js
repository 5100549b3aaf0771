// The open project's name, undo and redo, faults, and where it is kept.

import { follow, setting, settled } from "./editing.js";
import { faultsButton } from "./faults.js";
import * as project from "./project.js";
import { latest } from "./python.js";
import { button, dialog, h, setValue, textInput } from "./ui.js";
import { downloadProject } from "./views/downloads.js";
import { say } from "./words.js";

const travel = (way) => settled().then(project[way]);

function askForTrust() {
  const trust = () => (project.trust(), shown.close());
  const shown = dialog(
    say("This project has templates of its own"),
    h("p", {}, say("They can run code, so they are left out. Use them only if you trust whoever wrote them.")),
    h("p.hint", {}, project.setAside.join(", ")),
    button(say("Trust and use them"), trust),
  );
}

function keptWords() {
  if (project.saveError === "full") return say("Not saved: this browser has no room left");
  if (project.saveError) return say("Not saved: download a copy now");
  return project.onlyInBrowser ? say("Saved in this browser only") : say("Saved here and in your copy");
}

export function bar(signal) {
  const rename = (value) => setting("title")(value.trim());
  const label = say("Name of the project");
  const name = textInput(rename, { class: "project-name", "aria-label": label, placeholder: label });
  const undo = button(say("Undo"), () => travel("undo"), { kind: "bare", sign: "undo", id: "undo" });
  const redo = button(say("Redo"), () => travel("redo"), { kind: "bare", sign: "redo", id: "redo" });
  const trust = button(say("Templates left out"), askForTrust, { kind: "quiet", sign: "lock" });
  const kept = h("span.kept", { role: "status" });
  const copy = button(say("Download a copy"), downloadProject, { sign: "download", id: "copy" });
  function status() {
    [undo.disabled, redo.disabled, trust.hidden] = [!project.canUndo, !project.canRedo, !project.setAside.length];
    if (kept.textContent !== keptWords()) kept.textContent = keptWords();
    kept.classList.toggle("error", Boolean(project.saveError));
  }
  function named(title) {
    setValue(name, title);
    if (title && title !== project.name) project.rename(title);
  }
  function pressed(event) {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    // Text that is not yet in the project keeps the browser's own undo.
    if (!["z", "y"].includes(key) || event.defaultPrevented || event.target.closest("dialog, [data-own-undo]")) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }
  name.value = project.name;
  status();
  project.subscribe(status, signal);
  addEventListener("keydown", pressed, { signal });
  follow(signal, () => latest("title", "settings.title", {}), named, { delay: () => 700, failed() {} });
  return [name, undo, redo, h("span.gap"), trust, faultsButton(signal), kept, copy];
}
