// The legends and the chosen bot's details. Names reach the page only as text nodes, never as markup.

/** @template {HTMLElement} T @param {string} id @param {new () => T} Kind */
function element(id, Kind) {
  const found = document.getElementById(id);
  if (!(found instanceof Kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id @param {string} text */
function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} kind @param {(Node | string)[]} children */
function make(kind, ...children) {
  const made = document.createElement(kind);
  made.append(...children);
  return made;
}

/** @param {string} id @param {Node[]} children */
function fill(id, children) {
  const target = element(id, HTMLElement);
  target.replaceChildren();
  for (const child of children) target.append(child);
}

/** @param {string} colour @param {string} name */
function legendRow(colour, name) {
  const swatch = make("i");
  swatch.style.background = colour;
  return make("li", swatch, name);
}

/** @param {Replay} replay */
function fillLists(replay) {
  const groundTags = new Set(replay.shapes.filter(({ kind }) => kind === "ground").map(({ tag }) => tag));
  const tags = [...groundTags].map((tag) => replay.tags[tag]).sort((a, b) => a.name.localeCompare(b.name));
  fill("tag-legend", tags.map(({ colour, name }) => legendRow(colour, name)));
  fill("profile-legend", replay.views.map(({ name }, view) => legendRow(colourOfView(view), name)));
  const options = (/** @type {string} */ none, /** @type {{name: string}[]} */ named) => [
    new Option(none, "-1"),
    ...named.map(({ name }, index) => new Option(name, String(index))),
  ];
  fill("view", options("no policy", replay.views));
  fill("bot", options("none", replay.bots));
}

/** @param {Replay} replay @param {Prices | undefined} prices */
function describeRefusals(replay, prices) {
  const describe = (/** @type {ShapeKind} */ kind, /** @type {number} */ tag) =>
    (kind === "border" ? "entering " : "") + tagName(replay, tag) + (kind === "link" ? " (link)" : "");
  const refusals = new Set();
  for (const [kind, tag, multiplier] of prices?.byTag ?? []) {
    if (multiplier === 0) refusals.add(describe(kind, tag));
  }
  for (const [index, multiplier] of prices?.byShape ?? []) {
    if (multiplier === 0) refusals.add(`${describe(replay.shapes[index].kind, replay.shapes[index].tag)} in places`);
  }
  return [...refusals].sort().join(", ") || "nothing";
}

/** Lists a route's cost, with a row for each stretch of one tag and price. @param {Replay} replay @param {Route} [route] */
function fillPieces(replay, route) {
  /** @type {{name: string, metres: number, times: string, cost: number}[]} */
  const rows = [];
  let from = route?.from ?? [];
  for (const { tag, isLink, multiplier, cost, to } of route?.pieces ?? []) {
    const name = tagName(replay, tag) + (isLink ? " (link)" : "");
    const times = String(Number(multiplier.toPrecision(3)));
    if (isLink || rows.at(-1)?.name !== name || rows.at(-1)?.times !== times) rows.push({ name, metres: 0, times, cost: 0 });
    rows[rows.length - 1].metres += Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
    rows[rows.length - 1].cost += cost;
    from = to;
  }
  const total = { name: rows.length ? "total" : "no path", metres: 0, times: "", cost: 0 };
  for (const { metres, cost } of rows) {
    total.metres += metres;
    total.cost += cost;
  }
  const tableRow = (/** @type {typeof total} */ { name, metres, times, cost }) =>
    make("tr", ...[name, metres.toFixed(2), times, cost.toFixed(2)].map((text) => make("td", text)));
  fill("bot-pieces", rows.map(tableRow));
  fill("bot-total", [tableRow(total)]);
}

class BotPanel {
  /** What the slow parts were last filled from. @type {{route?: Route, prices?: Prices} | undefined} */
  shown;

  /** @param {Replay} replay @param {Choice} choice */
  show(replay, choice) {
    const bot = replay.bots[choice.bot];
    element("hint", HTMLElement).hidden = Boolean(bot);
    element("details", HTMLElement).hidden = !bot;
    if (!bot) return;
    const { x, y, z } = positionOf(bot, choice.time);
    const state = isAlive(bot, choice.time) ? inForce(bot.states, choice.time)?.text : undefined;
    setText("bot-profile", replay.views[bot.view].name);
    setText("bot-state", state ?? "not there");
    setText("bot-position", [x, y, z].map((value) => value.toFixed(2)).join(", "));

    const route = inForce(bot.routes, choice.time);
    const prices = inForce(replay.views[bot.view].prices, choice.time);
    if (this.shown && this.shown.route === route && this.shown.prices === prices) return;
    this.shown = { route, prices };
    setText("bot-forbids", describeRefusals(replay, prices));
    fillPieces(replay, route);
  }
}
