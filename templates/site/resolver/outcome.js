// What a walk has come to: its damage, each of its attacks, and its steps.

const FIGURE = "\ufdd1"; // marks where a sentence's number goes, so that it can be set in bold

const damageOf = (amount, count = showNumber(amount)) => sayCount("{count} damage", "{count} damage", amount, { count });

function stepItems(lines) {
  return lines.map(({ kind, label, detail, shown }) => {
    const item = element("li", { "data-kind": kind });
    if (kind === "attack") return Object.assign(item, { innerHTML: label || escaped(say("Extra attack")) });
    const badge = element("span", { className: "resolver-badge", "aria-hidden": "true" }, shown);
    const words = element("span", {}, fromHtml("resolver-label", label), " ", fromHtml("resolver-detail", detail));
    item.append(badge, words);
    return item;
  });
}

/** The last mark of an attack, or else its last sentence, and then whether an effect drops the target. */
function headlineOf(walk, attack) {
  const last = (kind) => walk.lines.findLast((line) => line.kind === kind && line.attack === attack);
  const words = last("mark")?.label ?? (last("row") ? "" : last("say")?.detail);
  if (!walk.attacks[attack].drops) return words;
  return `${words ?? ""} <span class="resolver-dropped">${escaped(say("Drops the target"))}</span>`;
}

function verdictOf(walk) {
  const first = walk.lines.filter((line) => line.attack === 0);
  const headline = headlineOf(walk, 0);
  const figure = (number, sentence) => {
    const [before, after] = sentence.split(FIGURE);
    return element("span", { className: "resolver-figure" }, before, after !== undefined && element("b", {}, number), after);
  };
  const words = { count: FIGURE, parts: walk.attacks.map(({ damage }) => damage).join(" + ") };
  const dealt =
    walk.attacks.length > 1
      ? sayCount("{count} damage ({parts})", "{count} damage ({parts})", walk.damage, words)
      : damageOf(walk.damage, FIGURE);
  const isHurt = walk.lines.some((line) => line.kind === "damage");
  const roll = first.findLast((line) => line.kind === "roll");
  const isRolled = !isHurt && !headline && roll && !walk.rows.length;
  if (!(isHurt || headline || isRolled)) return null;
  return element(
    "p",
    { className: "resolver-verdict" },
    isHurt && figure(showNumber(walk.damage), dealt),
    isRolled && figure(roll.shown, say("{total} rolled", { total: FIGURE })),
    " ",
    headline && fromHtml(first.some((line) => line.kind === "mark") ? "resolver-mark" : "resolver-headline", headline)
  );
}

/** With several attacks, each says whom it faced and what it did. */
function attacksOf(walk) {
  if (walk.attacks.length < 2) return null;
  const lines = walk.attacks.map(({ facing, damage }, at) =>
    element("p", {}, element("b", {}, facing), " ", fromHtml("", headlineOf(walk, at) ?? ""), " ", element("b", {}, damageOf(damage)))
  );
  return element("div", { className: "resolver-attacks" }, ...lines);
}

/** What lasts after the blow. With several targets, each effect says which attack it came from. */
function effectsOf(walk) {
  const areSeveral = walk.attacks.some(({ facing }) => facing !== walk.attacks[0].facing);
  const effects = walk.lines
    .filter((line) => line.kind === "effect")
    .map(({ label, detail, attack }) => {
      const facing = areSeveral && element("small", {}, walk.attacks[attack].facing);
      return element("p", {}, fromHtml("resolver-label", label), " ", fromHtml("", detail), " ", facing);
    });
  return effects.length > 0 && element("div", { className: "resolver-effects" }, ...effects);
}

/** What the last die led to, since the steps may be below the edge of a phone's screen. */
function recapOf(walk) {
  const steps = walk.lines.filter((line) => line.kind !== "attack" && line.attack === walk.attack);
  const since = steps.slice(steps.findLastIndex((line) => line.kind === "roll") + 1);
  const mark = since.findLast((line) => line.kind === "mark");
  const parts = since
    .filter((line) => [mark, since.at(-1)].includes(line) || ["row", "damage"].includes(line.kind))
    .map(({ kind, label, detail, amount }) => {
      if (kind === "damage") return `<b>${escaped(damageOf(amount))}</b>`;
      return kind === "mark" ? `<b>${label}</b>` : ["set", "effect"].includes(kind) ? `${label} ${detail}` : detail || label;
    });
  if (walk.attack && walk.damage) {
    parts.push(escaped(sayCount("{count} damage so far", "{count} damage so far", walk.damage)));
  }
  return parts.length > 0 && element("p", { className: "resolver-recap" }, fromHtml("", parts.join(" · ")));
}
