const MOST_RESULTS = 30;
const EXCERPT_LENGTH = 150;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
let searchIndex = null;

const searchPart = (selector) => document.querySelector(`.search ${selector}`);
// Unicode takes no accent off these. Capitals are compared, since only they make ß the same as ss.
const PLAIN_LETTERS = { Æ: "AE", Œ: "OE", Ø: "O", Ł: "L", Đ: "D" };
const folded = (word) =>
  word.normalize("NFKD").toLowerCase().toUpperCase().replace(/[\p{M}ÆŒØŁĐ]/gu, (letter) => PLAIN_LETTERS[letter] ?? "");

function loadScript(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { onload: resolve, onerror: reject });
    script.src = new URL(address, top);
    document.head.append(script);
  });
}

async function makeIndex() {
  await Promise.all(["assets/minisearch.js", "assets/search-index.js"].map(loadScript));
  const index = new MiniSearch({
    fields: ["title", "where", "text"],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: folded,
    searchOptions: {
      boost: { title: 4, where: 0.5 },
      combineWith: "AND",
      // A number is meant exactly: 1 is not the start of 10, nor 1d8 a slip for 1d6.
      prefix: (word) => !/^\d+$/.test(word),
      fuzzy: (word) => (word.length > 4 && !/\d/.test(word) ? 0.2 : false),
    },
  });
  const entries = self.critpressSearch.map(([title, where, text], id) => ({ id, title, where, text }));
  await index.addAllAsync(entries, { chunkSize: 2000 });
  return index;
}

function marked(className, text, words) {
  const span = Object.assign(document.createElement("span"), { className });
  let done = 0;
  for (const match of text.matchAll(WORD)) {
    if (!words.includes(folded(match[0]))) continue;
    span.append(text.slice(done, match.index), Object.assign(document.createElement("mark"), { textContent: match[0] }));
    done = match.index + match[0].length;
  }
  span.append(text.slice(done));
  return span;
}

function excerpt(text, words) {
  if (text.length <= EXCERPT_LENGTH) return text;
  const first = [...text.matchAll(WORD)].find((match) => words.includes(folded(match[0])))?.index ?? 0;
  const start = first > 60 ? text.lastIndexOf(" ", first - 40) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  return (start ? "…" : "") + (end < text.length ? `${text.slice(start, end).replace(/ \S*$/, "")}…` : text.slice(start));
}

function resultItem({ id, terms }) {
  const [title, where, text, address, ours] = self.critpressSearch[id];
  const link = Object.assign(document.createElement("a"), { href: new URL(address, top) });
  const heading = marked("tile-title", title, terms);
  if (ours) heading.append(" ", marked("ours", say("Ours"), []));
  link.append(heading, " ", marked("label", where, []), " ", marked("tile-text", excerpt(text, terms), terms));
  const item = document.createElement("li");
  item.append(link);
  return item;
}

async function showResults() {
  const status = searchPart(".search-status");
  searchIndex ??= makeIndex();
  let index;
  try {
    index = await searchIndex;
  } catch {
    searchIndex = null;
    status.textContent = say("Search could not be loaded. Check your connection, then type again.");
    return;
  }
  const query = searchPart("input").value.trim();
  const found = query ? index.search(query) : [];
  searchPart(".search-results").replaceChildren(...found.slice(0, MOST_RESULTS).map(resultItem));
  if (!query) status.textContent = "";
  else if (!found.length) status.textContent = say("Nothing matches “{query}”.", { query });
  else if (found.length <= MOST_RESULTS) status.textContent = sayCount("{count} match", "{count} matches", found.length);
  else {
    const parts = { shown: MOST_RESULTS };
    status.textContent = sayCount("The best {shown} of {count} match", "The best {shown} of {count} matches", found.length, parts);
  }
}

function openSearch() {
  document.querySelector(".search").showModal();
  searchPart("input").select();
  showResults();
}

async function onSearchKey(event) {
  const input = searchPart("input");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [input, ...document.querySelectorAll(".search-results a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  } else if (event.key === "Escape") {
    event.currentTarget.close();
  } else if (event.key === "Enter" && event.target === input && !event.isComposing) {
    event.preventDefault();
    await showResults();
    searchPart(".search-results a")?.click();
  }
}

onAction("search", openSearch);
document.addEventListener("DOMContentLoaded", () => {
  const dialog = document.querySelector(".search");
  if (!dialog) return;
  dialog.addEventListener("input", showResults);
  dialog.addEventListener("keydown", onSearchKey);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest('a, [data-action="close"]')) dialog.close();
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=checkbox], [type=radio]), select, textarea");
    if (event.key !== "/" || typing || dialog.open || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    openSearch();
  });
});
