// Builds elements. Strings become text; only `fromHtml` takes markup, and only what the build made.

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
  const root = document.getElementById("_resolver").dataset.root;
  return element("span", { className, innerHTML: html.replaceAll("\ufdd0", root) });
}
