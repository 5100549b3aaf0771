// Does for the resolver's results and for search what publish/direction.py does for the page's own text.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]/;
const LEFT_TO_RIGHT_RUN = /((?:\B[-+−×])?[a-z\d]+%?(?:(?: ?!*[-+−–×*/<>=]+ ?|[.,: ])[a-z\d]+%?)*(?:\+\B)?)/i;

function direct(block) {
  const words = block.textContent.match(/(?<![\p{L}\d])\p{L}+(?![\p{L}\d])/gu) ?? [];
  const turned = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  if (!turned && root.dir !== "rtl") return;
  block.dir = turned && (root.dir === "rtl" || turned * 2 >= words.length) ? "rtl" : "ltr";
  if (!turned) return;
  // A value is filled into a span of its own, which would part it from its sign.
  for (const slot of block.querySelectorAll("[data-slot]")) slot.replaceWith(...slot.childNodes);
  block.normalize();
  const texts = [block, ...block.querySelectorAll(":not(bdi)")].flatMap((each) => [...each.childNodes]);
  for (const text of texts.filter((node) => node instanceof Text)) {
    // A hyphen straight after a letter joins a prefix to the number, and is no minus sign.
    const parts = text.data.replace(/(\p{L})-(?=\d)/gu, (all, letter) => RIGHT_TO_LEFT.test(letter) ? `${letter}\u2010` : all);
    text.replaceWith(...parts.split(LEFT_TO_RIGHT_RUN).map((part, at) =>
      at % 2 ? Object.assign(document.createElement("bdi"), { dir: "ltr", textContent: part }) : part));
  }
}

document.addEventListener("DOMContentLoaded", () => {
  const blocks = ".resolver-stage :is(p, button), .resolver-steps li, .search-results a > span";
  const watcher = new MutationObserver(() => document.querySelectorAll(`:is(${blocks}):not([dir])`).forEach(direct));
  for (const area of document.querySelectorAll(".resolver, .search")) watcher.observe(area, { childList: true, subtree: true });
});
