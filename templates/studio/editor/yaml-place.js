// Where the caret stands in YAML. It reads indents, not a parse, since a file is seldom whole while it is typed.

/** In a path, this stands for an item of a list. */
export const ITEM = 0;

const QUOTED = `"(?:[^"\\\\]|\\\\.)*"|'[^']*'`;
const KEY = new RegExp(`^(${QUOTED}|[^\\s{[#"'][^#]*?):(?:\\s+|$)`);
const FLOW = new RegExp(`(?<=[[{,:]\\s*)(?:${QUOTED})|[[\\]{},]|:(?=\\s)|(?:[^[\\]{},:"']|:(?!\\s))+|.`, "gs");

const usual = (key) => key.trim().replace(/^["']|["']$/g, "").toLowerCase().replace(/[\s-]+/g, "_");

/** Gives { path, isKey, typed, keys } for the end of `before`. `keys` are those above it in its mapping. */
export function placeAfter(before) {
  const lines = before.split("\n");
  const open = [{ indent: -1, keys: [] }];
  let [rest, indent] = ["", 0];
  const enter = (key, isClosed) => {
    while (isClosed(open.at(-1))) open.pop();
    open.at(-1).keys.push(key);
    open.push({ indent, key, keys: [] });
  };
  let isKey = true;
  for (const [at, line] of lines.entries()) {
    if (at < lines.length - 1 && /^\s*(#|$)/.test(line)) continue;
    indent = line.search(/\S|$/);
    // A deeper line goes on with a value that has begun.
    if (rest && !/^#/.test(rest) && indent > open.at(-1).indent && !isKey) {
      rest += ` ${line}`;
      continue;
    }
    [rest, isKey] = [line.slice(indent), true];
    for (let dash; (dash = rest.match(/^-(\s+|$)/)); ) {
      enter(ITEM, (top) => top.indent > indent || (top.indent === indent && top.key === ITEM));
      [rest, indent] = [rest.slice(dash[0].length), indent + dash[0].length];
    }
    const key = rest.match(KEY);
    if (key) enter(usual(key[1]), (top) => top.indent >= indent);
    if (key) rest = rest.slice(key[0].length).replace(/^&\S+\s*/, "");
    isKey = !key && !/^[[{"']/.test(rest);
  }
  if (/(^|\s)#/.test(lines.at(-1).replace(new RegExp(QUOTED, "g"), ""))) return null;
  while (isKey && open.at(-1).indent >= indent) open.pop();
  const path = open.slice(1).map((each) => each.key);
  if (/^[[{]/.test(rest)) return inFlow(path, rest);
  return { path, isKey, typed: rest, keys: open.at(-1).keys };
}

function inFlow(path, text) {
  const open = [];
  let typed = "";
  for (const [token] of text.matchAll(FLOW)) {
    const top = open.at(-1);
    if (token === "[") open.push({ key: ITEM, keys: [] });
    else if (token === "{") open.push({ keys: [] });
    else if (token === "]" || token === "}") open.pop();
    else if (token === ":" && top && top.key === undefined) top.keys.push((top.key = usual(typed)));
    else if (token === "," && top && typed.split("(").length <= typed.split(")").length) {
      if (top.key !== ITEM) top.key = undefined;
    } else {
      typed += token;
      continue;
    }
    typed = "";
  }
  if (!open.length) return null;
  const inner = open.map((each) => each.key).filter((key) => key !== undefined);
  const { key, keys } = open.at(-1);
  return { path: [...path, ...inner], isKey: key === undefined, typed: typed.trimStart(), keys };
}
