// Every view, in the order of the rail. Its module exports `show(element, {signal, file, line, column})`.
// A fault leads to the first view that `opens` its file.

import { say } from "./words.js";

export const VIEWS = [
  {
    id: "tables",
    label: say("Tables"),
    sign: "table",
    load: () => import("./views/tables.js"),
    opens: (file) => /^content\/_?tables\/.*\.ya?ml$/i.test(file),
  },
  {
    id: "party",
    label: say("Party"),
    sign: "party",
    load: () => import("./views/party.js"),
    opens: (file) => /^content\/_?(party|weapons|foes)\.ya?ml$/i.test(file),
  },
  {
    id: "rules",
    label: say("Rules"),
    sign: "die",
    load: () => import("./views/rules.js"),
    opens: (file) => /^content\/_?encounters\.ya?ml$/i.test(file),
  },
  { id: "look", label: say("appearance|Look"), sign: "look", load: () => import("./views/look.js") },
  { id: "screen", label: say("of a GM|Screen"), sign: "screen", load: () => import("./views/screen.js") },
  {
    id: "files",
    label: say("Files"),
    sign: "page",
    load: () => import("./views/files.js"),
    opens: (file) => /^(content|templates)\//i.test(file),
  },
  { id: "print", label: say("verb|Print"), sign: "print", load: () => import("./views/print.js") },
];

export const viewOf = (file) => VIEWS.find((view) => file && view.opens?.(file));

/** The shell listens for this. `detail` is handed to the view. */
export function go(id, detail = {}) {
  dispatchEvent(new CustomEvent("studio-go", { detail: { ...detail, id } }));
}
