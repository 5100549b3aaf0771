// CodeMirror over one of the project's files. It keeps no history, so the project's undo is the only one.

import * as project from "../project.js";
import { call } from "../python.js";
import * as cm from "../vendor/codemirror.js";
import { say } from "../words.js";
import { completions } from "./completion.js";

const PAUSE = 1500; // ms; typing that goes on within this is undone as one step
const MARK = "\ufeff";
const { tags } = cm;

const markdown = new cm.Language(cm.defineLanguageFacet(), cm.markdownParser.configure(cm.Table), [], "markdown");
const COLOURS = cm.HighlightStyle.define([
  { tag: [tags.propertyName, tags.heading], class: "as-key" },
  { tag: tags.comment, class: "as-comment" },
  { tag: [tags.string, tags.link, tags.url, tags.monospace, tags.labelName], class: "as-quoted" },
  { tag: [tags.punctuation, tags.processingInstruction, tags.meta], class: "as-mark" },
  { tag: tags.strong, fontWeight: "bold" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);
const PHRASES = {
  Find: say("Find"),
  Replace: say("Replace with"),
  next: say("Next"),
  previous: say("Previous"),
  "match case": say("Match capitals"),
  "by word": say("Whole words"),
  replace: say("Replace"),
  "replace all": say("Replace all"),
  close: say("Close"),
  Completions: say("Suggestions"),
  "Fold line": say("Fold these lines"),
  "Unfold line": say("Unfold these lines"),
};

/** The file as text, or nothing if it is not UTF-8. */
export function textOf(file) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(project.files.get(file));
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

const bare = (text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/** The one stretch in which two texts differ, so that the caret and the marks round it stay. */
function difference(old, now) {
  const most = Math.min(old.length, now.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === now[from]) from++;
  while (tail < most - from && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: now.slice(from, now.length - tail) };
}

/** Python counts letters from 1, where CodeMirror counts UTF-16 units from 0. */
function offsetOf(doc, line, column = 1) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, column - 1).join("").length;
}

/** A fault has a start alone, so the word that it names there is underlined, or else the rest of the value. */
function diagnostic(doc, { line, column, message, severity }) {
  const from = offsetOf(doc, line, column);
  const rest = doc.sliceString(from, doc.lineAt(from).to);
  const quoted = [...message.matchAll(/'([^']+)'/g)].map((each) => each[1]).find((each) => rest.startsWith(each));
  const { length } = quoted ?? rest.match(/^.?.*?(?=:\s|:$|[,}\]]|\s+#|$)/)[0];
  return { from, to: from + length, severity, message };
}

/** Indents mean something in YAML, so a line that wraps goes on below its own words. */
const hangingIndents = cm.EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/), 20) + 2}ch`;
    marks.push(cm.Decoration.line({ attributes: { style } }).range(from));
  }
  return cm.Decoration.set(marks);
});

/** CodeMirror would go deeper after a step such as "- roll: d20", where the next step is the likelier. */
const indents = cm.indentService.of((context, at) => {
  const { text } = context.lineAt(at, -1);
  return /:( [|>]-?)? *$/.test(text) ? text.match(/^[ -]*/)[0].length + 2 : text.search(/[^ ]|$/);
});

let icons;
const iconNames = () => (icons ??= call("offered_names.icons").catch(() => ((icons = undefined), [])));

/** `names()` gives the project's names. `moved(line)` tells of the caret. */
export function textEditor(file, { signal, names, moved }) {
  let [group, typedAt, written] = ["", 0, project.files.get(file)];
  let text = textOf(file);
  let isWriting = false;

  function save({ state, transactions }) {
    const isTyping = transactions.every((each) => each.isUserEvent("input.type") || each.isUserEvent("delete"));
    if (!isTyping || Date.now() - typedAt > PAUSE) group = `${file} ${performance.now()}`;
    typedAt = isTyping ? Date.now() : 0;
    // The file keeps its own line ends, and the mark that Windows puts before them.
    text = (text.startsWith(MARK) ? MARK : "") + state.doc.sliceString(0, undefined, text.match(/\r?\n/)?.[0]);
    isWriting = true;
    project.change({ [file]: text }, { group });
    [isWriting, written] = [false, project.files.get(file)];
  }

  function updated(update) {
    const isOwn = !update.transactions.some((each) => each.annotation(cm.Transaction.remote));
    if (update.docChanged && isOwn) save(update);
    else if (update.selectionSet) typedAt = 0;
    if (update.selectionSet) moved(update.state.doc.lineAt(update.state.selection.main.head).number);
  }

  // A menu's or a tablet's undo comes with no key.
  function beforeinput(event) {
    const way = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
    if (way) project[way]();
    return Boolean(way);
  }

  const [isPage, isYaml] = [/\.(md|markdown)$/i, /\.ya?ml$/i].map((each) => each.test(file));
  const view = new cm.EditorView({
    doc: bare(text),
    extensions: [
      isPage ? cm.yamlFrontmatter({ content: markdown }) : isYaml ? [cm.yaml(), indents, hangingIndents] : [],
      cm.syntaxHighlighting(COLOURS),
      cm.lintGutter(),
      cm.lineNumbers(),
      cm.foldGutter(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars({ addSpecialChars: /[\t\u00a0]/ }),
      cm.bracketMatching(),
      cm.search({ top: true }),
      cm.autocompletion({ override: [completions(file, names, iconNames)], icons: false, filterStrict: true }),
      cm.keymap.of([
        { key: "Tab", run: cm.acceptCompletion },
        { key: "F8", run: cm.nextDiagnostic },
        cm.indentWithTab,
        ...cm.searchKeymap,
        ...cm.foldKeymap,
        ...cm.defaultKeymap,
      ]),
      cm.EditorState.phrases.of(PHRASES),
      cm.EditorView.lineWrapping,
      // The list of faults must not open over the caret.
      cm.EditorView.scrollMargins.of(({ dom }) => ({ bottom: dom.clientHeight / 5 })),
      cm.EditorView.contentAttributes.of({
        "aria-label": file,
        "aria-describedby": "editor-keys",
        spellcheck: `${isPage}`,
        tabindex: "0",
      }),
      cm.EditorView.domEventHandlers({ beforeinput }),
      cm.EditorView.updateListener.of(updated),
    ],
  });

  function follow({ cause }) {
    const now = !isWriting && project.files.has(file) && project.files.get(file) !== written ? textOf(file) : undefined;
    if (now === undefined) return;
    [text, written, typedAt] = [now, project.files.get(file), 0];
    const changes = difference(view.state.doc.toString(), bare(text));
    const caret = { selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true };
    view.dispatch({ changes, annotations: cm.Transaction.remote.of(true), ...(cause === "tab" ? {} : caret) });
  }
  project.subscribe(follow, signal);
  signal.addEventListener("abort", () => view.destroy());

  return {
    element: view.dom,
    find: () => cm.openSearchPanel(view),
    suggest: () => (view.focus(), cm.startCompletion(view)),

    goTo(line, column) {
      const anchor = offsetOf(view.state.doc, line, column);
      view.dispatch({ selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },

    /** Underlines these faults, and gives them with those of `kept`, at the places that edits have moved them to. */
    mark(faults, kept = () => false) {
      const { doc } = view.state;
      const all = [];
      cm.forEachDiagnostic(view.state, ({ fault }, from) => {
        const line = doc.lineAt(from);
        const column = [...doc.sliceString(line.from, from)].length + 1;
        if (kept(fault)) all.push({ ...fault, line: line.number, column });
      });
      const distinct = new Map([...all, ...faults].map((each) => [`${each.line} ${each.message}`, each]));
      const shown = [...distinct.values()].sort((a, b) => a.line - b.line);
      view.dispatch(cm.setDiagnostics(view.state, shown.map((fault) => ({ ...diagnostic(doc, fault), fault }))));
      return shown;
    },
  };
}
