const MOST_RESULTS = 30;
const EXCERPT_LENGTH = 150;
let searches = 0;

const searchPart = (selector) => document.querySelector(`.search ${selector}`);
const matchesIn = (text, words) => [...text.matchAll(WORD)].filter(([word]) => wordsIn(word).some((each) => words.has(each)));

function marked(className, text, words) {
  const span = Object.assign(document.createElement("span"), { className });
  let done = 0;
  for (const match of matchesIn(text, words)) {
    span.append(text.slice(done, match.index), Object.assign(document.createElement("mark"), { textContent: match[0] }));
    done = match.index + match[0].length;
  }
  span.append(text.slice(done));
  return span;
}

function excerpt(text, words) {
  if (text.length <= EXCERPT_LENGTH) return text;
  const first = matchesIn(text, words)[0]?.index ?? 0;
  const start = first > 60 ? text.lastIndexOf(" ", first - 40) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  return (start ? "…" : "") + (end < text.length ? `${text.slice(start, end).replace(/ \S*$/, "")}…` : text.slice(start));
}

function resultItem([title, where, text, address, ours], words) {
  const link = Object.assign(document.createElement("a"), { href: new URL(address, top) });
  const heading = marked("tile-title", title, words);
  if (ours) heading.append(" ", marked("ours", say("Ours"), new Set()));
  link.append(heading, " ", marked("label", where, new Set()), " ", marked("tile-text", excerpt(text, words), words));
  const item = document.createElement("li");
  item.append(link);
  return item;
}

function summaryOf(query, count) {
  if (!count) return query.length > 1 ? say("Nothing matches “{query}”.", { query }) : "";
  if (count <= MOST_RESULTS) return sayCount("{count} match", "{count} matches", count);
  return sayCount("The best {shown} of {count} match", "The best {shown} of {count} matches", count, { shown: MOST_RESULTS });
}

/** Each result shows as soon as those above it have. With `follow`, the first is opened instead. */
async function showResults(follow = false) {
  const [list, status, query] = [searchPart(".search-results"), searchPart(".search-status"), searchPart("input").value.trim()];
  const search = ++searches;
  list.ariaBusy = true;
  try {
    const { lines, words, entry } = await find(query);
    if (search !== searches) return;
    const entries = lines.slice(0, MOST_RESULTS).map(entry);
    Promise.allSettled(entries); // The first to fail speaks for the rest.
    if (!entries.length) list.replaceChildren();
    for (const [at, loading] of entries.entries()) {
      const item = resultItem(await loading, words);
      if (search !== searches) return;
      if (at) list.append(item);
      else list.replaceChildren(item);
      if (follow) return item.firstChild.click();
    }
    status.textContent = summaryOf(query, lines.length);
  } catch {
    if (search !== searches) return;
    list.replaceChildren();
    status.textContent = say("Search could not be loaded. Check your connection, then type again.");
  } finally {
    if (search === searches) list.ariaBusy = false;
  }
}

function openSearch() {
  document.querySelector(".search").showModal();
  searchPart("input").select();
  showResults();
}

function onSearchKey(event) {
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
    showResults(true);
  }
}

onAction("search", openSearch);
document.addEventListener("DOMContentLoaded", () => {
  const dialog = document.querySelector(".search");
  if (!dialog) return;
  dialog.addEventListener("input", () => showResults());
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
