// The parts of CodeMirror that the studio uses. They are bundled into its vendor/codemirror.js.
export { acceptCompletion, autocompletion, startCompletion } from "@codemirror/autocomplete";
export { defaultKeymap, indentWithTab } from "@codemirror/commands";
export { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
export {
  bracketMatching,
  defineLanguageFacet,
  foldGutter,
  foldKeymap,
  HighlightStyle,
  indentService,
  Language,
  syntaxHighlighting,
} from "@codemirror/language";
export { forEachDiagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
export { openSearchPanel, search, searchKeymap } from "@codemirror/search";
export { EditorState, Transaction } from "@codemirror/state";
export {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
export { tags } from "@lezer/highlight";
export { parser as markdownParser, Table } from "@lezer/markdown";
