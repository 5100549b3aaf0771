// Builds elements. Strings become text; only `fromHtml` takes markup, and only what the build made.

const DOUBLE_TAP_MS = 350;
const ROOT = document.getElementById("_resolver").dataset.root;

function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.filter(Boolean));
  return made;
}

const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

/** Links in the rules start with U+FDD0, which stands for the top of the site. */
function fromHtml(className, html) {
  return element("span", { className, innerHTML: html.replaceAll("\ufdd0", ROOT) });
}

const notice = (text) => element("p", { className: "resolver-notice" }, text);

/** The buttons give way to others, so the second half of a double tap must not reach those. */
function ignoreDoubleTaps(section) {
  const groups = ".resolver-keys, .resolver-options, .resolver-tools, .resolver-actions, .resolver-tiles, .resolver-weapons, .resolver-bar";
  const rest = ({ detail, target }) => {
    if (!detail || !target.closest(`:is(${groups}) button`)) return; // a key of the keyboard has no `detail`
    section.classList.add("resolver-resting");
    setTimeout(() => section.classList.remove("resolver-resting"), DOUBLE_TAP_MS);
  };
  section.addEventListener("click", rest, true);
}
