// One fault where it stands, with a button for each way to mend it.
import { icon } from "../icons.js";
import { button, h, message } from "../ui.js";
import { say } from "../words.js";

const FLAWS = {
  gap: (rolls) => say("No row covers {rolls}.", { rolls }),
  overlap: (rolls) => say("More than one row covers {rolls}.", { rolls }),
  unreachable: (rolls) => say("The dice never roll {rolls}.", { rolls }),
};
const FIXES = {
  range: (fix) => say("Change {old} to {new}", fix),
  row: (fix) => say("Add a row for {new}", fix),
  die: (fix) => say("Roll {new} instead", fix),
  both: () => say("Let both apply"),
};

export function notice(fault, mend) {
  const fixes = (fault.fixes ?? []).map((fix, at) =>
    button(FIXES[fix.kind](fix), () => mend(fix.changes), { kind: at ? "" : "primary" }),
  );
  const words = fault.fixes?.length ? h("b", {}, FLAWS[fault.flaw](fault.rolls)) : message(fault.message);
  return h(`div.notice.${fault.severity}`, {}, icon("fault"), words, h("span.fixes", {}, fixes));
}
