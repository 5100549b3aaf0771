// The cards of a table that have been drawn and not put back. They stay out until a shuffle, on every page.

const MOST_DRAWS = 3000;

class Pile {
  /** `copies` holds each row's id and how many cards it has. `putsBack` holds until the reader says otherwise. */
  constructor(holder, id, { copies, putsBack }) {
    Object.assign(this, { key: `drawn ${id}`, copies: new Map(copies), putsBack });
    this.box = element("input", { type: "checkbox", onchange: () => this.keep(this.box.checked ? [] : null) });
    this.count = element("span", { "aria-live": "polite" });
    this.shuffle = button("resolver-link", () => this.keep([]), say("button|Shuffle"));
    holder.replaceChildren(chip(this.box, say("No repeats"), ""), this.count, this.shuffle);
    this.show();
  }

  /** Null while cards are put back. */
  get drawn() {
    return JSON.parse(remembered(this.key) ?? (this.putsBack ? "null" : "[]"));
  }

  keep(drawn) {
    remember(this.key, JSON.stringify(drawn));
    this.show();
  }

  /** The copies of each row that can still be drawn. */
  left() {
    const left = new Map(this.copies);
    for (const id of this.drawn ?? []) if (left.get(id)) left.set(id, left.get(id) - 1);
    return left;
  }

  show() {
    const count = [...this.left().values()].reduce((sum, copies) => sum + copies, 0);
    this.box.checked = this.drawn !== null;
    this.count.textContent = this.box.checked ? sayCount("{count} card left", "{count} cards left", count) : "";
    this.shuffle.hidden = !this.drawn?.length;
  }

  /**
   * Calls `draw()`, which gives a row's id, until that is a card in the pile, and takes the card out.
   * Each copy that is left keeps its chance. Returns true if the pile had run out, and was shuffled.
   */
  take(draw) {
    const [drawn, left] = [this.drawn, this.left()];
    const isInPile = (id) => !left.has(id) || Math.random() * this.copies.get(id) < left.get(id);
    let id = draw();
    if (drawn === null) return false;
    let tries = [...left.values()].some(Boolean) ? MOST_DRAWS : 0;
    for (; tries && !isInPile(id); tries -= 1) id = draw();
    this.keep([...(tries ? drawn : []), ...(left.has(id) ? [id] : [])]);
    return !tries;
  }
}
