// All that comes from a project is drawn in one of these frames, which run no script and ask no host.

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; font-src data: blob:";
// The policy does not stop every browser from connecting ahead for these.
const REACHING = "script, link, meta, base, iframe, frame, object, embed";
const PAGE_RULE = /^\s*@page\s*\{[^{}]*\}\s*$/;
const ADDRESS = /(?<=(?:src|href)="|url\("?)[\w/.]+/g;

// Browsers round hairlines and letters to whole pixels, so all is set ten times too large and scaled down.
const STYLE = `
html, body { margin: 0 !important; padding: 0 !important; }
html { hyphens: manual; font-synthesis: none; text-rendering: geometricPrecision; }
html { -webkit-text-size-adjust: none; text-size-adjust: none; }
* { -webkit-print-color-adjust: exact; print-color-adjust: exact; }
press-sheet { display: block; contain: strict; overflow: hidden; }
press-scaled { position: absolute; transform: scale(calc(var(--scale, 1) / 10)); transform-origin: 0 0; }
press-enlarged { display: block; position: relative; zoom: 10; }
press-box { position: absolute; overflow: hidden; }
press-plate { position: absolute; left: 0; width: 100%; isolation: isolate; }
.layer { break-after: auto !important; }
`;

/** The fonts and pictures that Python has sent, from each address to its URL. */
export class Files extends Map {
  add(sent) {
    for (const [address, url] of Object.entries(sent)) {
      const [, type, digits] = url.match(/^data:(.*?);base64,(.*)/);
      const letters = atob(digits);
      const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
      if (!this.has(address)) this.set(address, URL.createObjectURL(new Blob([bytes], { type })));
    }
  }

  linked(text) {
    return text.replace(ADDRESS, (address) => this.get(address) ?? address);
  }
}

export class Frame {
  #files;
  #loaded;
  #sheet;
  #css;

  /** `onReload` is called when the frame has lost its content, as it does when its parent is moved. */
  constructor(parent, files, style, onReload = () => {}) {
    this.#files = files;
    this.element = Object.assign(document.createElement("iframe"), { tabIndex: -1 });
    this.element.setAttribute("sandbox", "allow-same-origin allow-modals");
    this.element.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    this.element.style.cssText = `display: block; border: 0; pointer-events: none; color-scheme: light; ${style}`;
    this.#loaded = new Promise((resolve) => {
      this.element.addEventListener("load", () => {
        const isAgain = Boolean(this.document);
        this.document = this.element.contentDocument;
        this.body = this.document.body;
        this.#css = null;
        [this.#sheet, this.ownStyle] = [1, 2].map(() => this.document.createElement("style"));
        this.document.head.append(this.#sheet, this.ownStyle);
        resolve();
        if (isAgain) onReload();
      });
    });
    parent.append(this.element);
  }

  /** Fonts load only when they are first used, so text would otherwise be measured in another. */
  async style({ css, language }, own = "") {
    await this.#loaded;
    this.document.documentElement.lang = language;
    if (this.ownStyle.textContent !== STYLE + own) this.ownStyle.textContent = STYLE + own;
    if (this.#css !== css) this.#sheet.textContent = this.#files.linked(css);
    this.#css = css;
    this.body.getBoundingClientRect();
    await Promise.allSettled([...this.document.fonts].map((font) => font.load()));
  }

  /** Gives the markup as nodes, which must never be moved out of the frame. */
  parsed(html) {
    const template = this.document.createElement("template");
    template.innerHTML = this.#files.linked(html);
    const all = (selector) => template.content.querySelectorAll(selector);
    for (const each of all(REACHING)) each.remove();
    for (const each of all("a, area")) for (const name of ["href", "xlink:href"]) each.removeAttribute(name);
    for (const each of all("style")) if (PAGE_RULE.test(each.textContent)) each.remove();
    return this.document.importNode(template.content, true);
  }

  /** Gives an element for each page, with its plates in place and its pictures ready to show. */
  async sheets({ pages, plates }) {
    const nodes = plates.map((plate) => this.parsed(plate));
    const sheets = pages.map(({ width, height, html }) => {
      const size = (scale) => `width: calc(${width}pt * ${scale}); height: calc(${height}pt * ${scale})`;
      const sheet = this.parsed(
        `<press-sheet style="${size("var(--scale, 1)")}"><press-scaled>` +
          `<press-enlarged style="${size(1)}">${html}</press-enlarged></press-scaled></press-sheet>`
      ).firstChild;
      for (const place of sheet.querySelectorAll("press-plate")) {
        place.append(nodes[place.dataset.plate].cloneNode(true));
      }
      return sheet;
    });
    await Promise.all(nodes.map(decoded));
    return sheets;
  }
}

export const decoded = (node) => Promise.allSettled([...node.querySelectorAll("img")].map((each) => each.decode()));
