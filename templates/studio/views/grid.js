// A table's rows as a grid. Each change shows here at once, and Python then makes it in the file.

import { button, fill, h, setValue, textInput } from "../ui.js";
import { say } from "../words.js";
import { gridRow } from "./grid-row.js";
import { iconButton } from "./icon-button.js";
import { ROW_TOOLS } from "./row-tools.js";

const BLANK = { cells: [], severity: "", icon: "", odds: "", share: 0, faults: [], more: [] };

/** A wide table has room for names only if it uses them. */
function boxesOf(table, hadNames) {
  const count = table.headings.length;
  const results = table.headings.map((heading, box) => ({
    box,
    heading: heading || (count > 1 ? say("Column {number}", { number: box + 1 }) : say("Result")),
  }));
  const isNamed = hadNames || table.rows.some((row) => row.name) || (count < 3 && table.kind !== "look-up");
  const name = isNamed ? [{ box: "name", heading: say("Name") }] : [];
  if (table.kind === "deck") return [...name, ...results, { box: "copies", heading: say("Copies") }];
  return [{ box: "roll", heading: table.head.look_up || say("column|Roll") }, ...name, ...results];
}

/** `send(changes, key)` reaches Python, and `onrow()` hears that `row()` is now another. */
export function grid(file, send, onrow) {
  const head = h("thead");
  const table = h("table.grid", { onfocusin: focused, onkeydown: pressed, onpaste: pasted }, head);
  let [boxes, shape, hasOdds, current, headings] = [[], "", false, null, []];
  const rows = () => [...table.tBodies];
  const row = () => Math.max(0, rows().indexOf(current));
  const columnIcons = [];
  const actions = {
    file,
    set(element, box, value) {
      const at = rows().indexOf(element);
      select(element);
      return send([{ do: "set", row: at, box, value }], box === "icon" ? undefined : `${at}/${box}`);
    },
    mend(changes) {
      const { row: at = row(), do: deed } = changes[0];
      change(changes);
      focus(at, deed === "insert" ? 0 : "roll");
    },
  };

  function change(changes) {
    for (const each of changes) {
      const all = rows();
      if (each.do === "insert") {
        const added = table.insertBefore(gridRow(boxes, hasOdds, actions), all[each.row] ?? null);
        added.show({ ...BLANK, roll: each.value }, each.row + 1);
      }
      if (each.do === "remove") all[each.row].remove();
      // The neighbour moves, since an element that moves loses the focus.
      if (each.do === "move") all[each.row][each.to > each.row ? "before" : "after"](all[each.to]);
    }
    for (const each of rows()) each.dropFixes();
    send(changes);
  }

  function select(element) {
    if (element === current) return;
    current?.classList.remove("current");
    (current = element)?.classList.add("current");
    onrow();
  }

  function focus(at, box) {
    const element = rows()[at];
    const input = element?.inputs.find((each) => each.dataset.box === String(box)) ?? element?.inputs[0];
    input?.focus();
    return input;
  }

  function focused(event) {
    if (event.target.closest("tbody")) select(event.target.closest("tbody"));
  }

  function insert(at, box = 0) {
    change([{ do: "insert", row: at }]);
    focus(at, box === "roll" ? 0 : box);
  }

  function move(step) {
    if (rows()[row() + step]) change([{ do: "move", row: row(), to: row() + step }]);
  }

  function remove() {
    const at = row();
    if (!rows().length) return;
    change([{ do: "remove", row: at }]);
    select(rows()[Math.min(at, rows().length - 1)]);
  }

  function pressed(event) {
    const { key, target } = event;
    if (!target.dataset.box || event.isComposing || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[key];
    // In a cell of several lines, an arrow first goes to the end of the text.
    const isTall = target.scrollHeight > 2.4 * parseFloat(getComputedStyle(target).lineHeight);
    const isAtEnd = target.selectionStart === (step < 0 ? 0 : target.value.length);
    if (!step || (key !== "Enter" && !event.altKey && isTall && !isAtEnd)) return;
    event.preventDefault();
    if (event.altKey) move(step);
    else if (key === "Enter" && row() === rows().length - 1) insert(row() + 1, target.dataset.box);
    else focus(row() + step, target.dataset.box)?.setSelectionRange(1e9, 1e9);
  }

  function pasted(event) {
    const [value, from] = [event.clipboardData.getData("text/plain"), current?.inputs.indexOf(event.target)];
    if (!(from >= 0 && /[\t\n]/.test(value))) return;
    event.preventDefault();
    change([{ do: "paste", row: row(), boxes: boxes.slice(from).map((each) => each.box), value }]);
  }

  function headingCell({ box, heading }, count) {
    if (typeof box !== "number") return h(`th.${box}`, { scope: "col" }, heading);
    const rename = (value) => send([{ do: "heading", column: box, value }], `heading/${box}`);
    const label = say("Heading of column {number}", { number: box + 1 });
    const placeholder = count > 1 ? say("Column {number}", { number: box + 1 }) : say("Result");
    headings[box] = textInput(rename, { "aria-label": label, placeholder });
    const drop = () => {
      table.inert = true; // until its columns are numbered anew
      change([{ do: "remove-column", column: box }]);
    };
    const words = say("Remove column {number}", { number: box + 1 });
    const remover = count > 1 && button(words, drop, { kind: "bare", sign: "close" });
    const pick = (value) => send([{ do: "column-icon", column: box, value }]);
    columnIcons[box] = count > 1 && iconButton(pick, file);
    const parts = [columnIcons[box], headings[box], remover];
    return h("th.result", { scope: "col", "aria-label": heading }, h("div", {}, parts));
  }

  function show(shown) {
    const wanted = boxesOf(
      shown,
      boxes.some((each) => each.box === "name"),
    );
    const [at, count, { dataset, selectionStart, selectionEnd }] = [row(), headings.length, document.activeElement];
    const now = JSON.stringify([shown.kind, wanted.map((each) => each.box)]);
    const isNew = now !== shape;
    if (isNew) {
      [boxes, shape, hasOdds, headings] = [wanted, now, shown.kind !== "look-up", []];
      const cells = boxes.map((each) => headingCell(each, shown.headings.length));
      const tools = ROW_TOOLS.map((tool) => h("th.tool", { scope: "col" }, tool.heading));
      const odds = hasOdds && h("th.odds", { scope: "col" }, say("Odds"));
      fill(table, fill(head, h("tr", {}, cells, tools, odds)));
    }
    wanted.forEach((each, place) => (boxes[place].heading = each.heading));
    if (boxes[0].box === "roll") head.querySelector("th").textContent = boxes[0].heading;
    shown.headings.forEach((heading, column) => {
      setValue(headings[column], heading);
      columnIcons[column].draw?.(say("Icon of column {number}", { number: column + 1 }), shown.columnIcons[column]);
    });
    for (const extra of rows().slice(shown.rows.length)) extra.remove();
    while (table.tBodies.length < shown.rows.length) table.append(gridRow(boxes, hasOdds, actions));
    rows().forEach((element, place) => element.show(shown.rows[place], place + 1));
    select(rows()[Math.min(at, shown.rows.length - 1)]);
    table.inert = false;
    table.classList.toggle("named", shown.headings.length < 2 || shown.rows.some((each) => each.name));
    if (isNew && dataset.box) focus(at, dataset.box)?.setSelectionRange(selectionStart, selectionEnd);
    else if (dataset.adds && headings.length > count) headings.at(-1).focus();
  }

  const addColumn = () => change([{ do: "heading", column: headings.length, value: "" }]);
  const bar = h(
    "div.grid-tools",
    {},
    button(say("Add a row"), () => insert(rows().length && row() + 1), { sign: "plus", id: "add-row" }),
    button(say("Add a column"), addColumn, { kind: "quiet", sign: "column", "data-adds": "column" }),
    h("span.gap"),
    button(say("Move this row up"), () => move(-1), { kind: "bare", sign: "up" }),
    button(say("Move this row down"), () => move(1), { kind: "bare", sign: "down" }),
    button(say("Remove this row"), remove, { kind: "bare", sign: "bin" }),
  );
  const element = h("div.sheet", {}, h("div.scroller", {}, table), bar);
  const step = (by) => select(rows().at((row() + by) % rows().length));
  return Object.assign(element, { show, row, focus, step, mend: actions.mend, count: () => rows().length });
}
