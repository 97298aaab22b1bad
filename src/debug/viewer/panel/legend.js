// What the colours and marks of the map stand for.

/** @param {number} colour */
function swatch(colour, pattern = "") {
  const made = Object.assign(make("i"), { className: pattern });
  made.style.backgroundColor = toCss(colour);
  return made;
}

/** @param {number} colour @param {string} style */
function lineSwatch(colour, style) {
  const made = Object.assign(make("i"), { className: "line" });
  Object.assign(made.style, { borderColor: toCss(colour), borderStyle: style });
  return made;
}

/** @param {Element} symbol @param {string[]} texts */
function legendRow(symbol, ...texts) {
  return make("li", symbol, ...texts.map((text) => make("span", text)));
}

class Legend {
  #watches = { ground: new Watch(), profiles: new Watch() };

  constructor() {
    fill(part("mark-legend"), [
      legendRow(swatch(COLOURS.void), "no ground"),
      legendRow(swatch(COLOURS.plain, "hatched"), "forbidden ground"),
      legendRow(lineSwatch(COLOURS.danger, "solid"), "no entry from the side with teeth"),
      legendRow(lineSwatch(COLOURS.link, "dotted"), "link; red if refused or without a floor"),
      legendRow(lineSwatch(COLOURS.volume, "dashed"), "volume"),
      legendRow(lineSwatch(COLOURS.hole, "solid"), "hole"),
      legendRow(swatch(COLOURS.obstacle), "obstacle"),
      legendRow(lineSwatch(colourOfView(0), "solid"), "route ahead, in the bot's colour"),
      legendRow(lineSwatch(COLOURS.walked, "solid"), "the part walked"),
      legendRow(lineSwatch(COLOURS.danger, "dashed"), "a route that was cut"),
      legendRow(icon(EVENT_LOOKS.blocked), "where it was cut"),
      legendRow(icon({ glyph: "flag", colour: colourOfView(0) }), "goal"),
      legendRow(lineSwatch(0x9aa0a6, "dotted"), "faint dots, hollow pins: under a floor"),
    ]);
  }

  /** @param {Replay} replay @param {Choice} choice */
  update(replay, { time, view, colouring }) {
    const [ground, tariff] = [replay.groundAt(time), Tariff.of(replay, view, time)];
    if (this.#watches.ground.hasChanged(ground, tariff, view, colouring)) {
      const prices = Legend.#pricesByTag(ground, tariff);
      Legend.#listTags(replay, prices, Boolean(view));
      fill(part("key"), Legend.#keyOf(ground, colouring, view, [...new Set([...prices.values()].flatMap((set) => [...set]))]));
    }
    if (this.#watches.profiles.hasChanged(replay, replay.views.length)) {
      fill(part("profile-legend"), replay.views.map(({ name }, index) => legendRow(swatch(colourOfView(index)), name)));
    }
  }

  /** @param {Ground} ground @param {Tariff} tariff */
  static #pricesByTag(ground, tariff) {
    /** @type {Map<number, Set<number>>} */
    const prices = new Map();
    ground.triangles.forEach((shape, triangle) => {
      const tag = ground.tagOf(triangle);
      prices.set(tag, (prices.get(tag) ?? new Set()).add(tariff.ofShape(shape)));
    });
    return prices;
  }

  /** @param {Replay} replay @param {Map<number, Set<number>>} prices @param {boolean} tellsPrices */
  static #listTags(replay, prices, tellsPrices) {
    const mostRows = 500;
    const tags = [...prices].slice(0, mostRows).sort(([a], [b]) => replay.tagName(a).localeCompare(replay.tagName(b)));
    fill(part("tag-legend"), tags.map(([tag, multipliers]) => {
      const allowed = [...multipliers].filter(Boolean);
      const price = allowed.length ? `×${describeRange(allowed)}${multipliers.has(0) ? ", or forbidden" : ""}` : "forbidden";
      return legendRow(swatch(fromCss(replay.tags[tag].colour), allowed.length ? "" : "hatched"), replay.tagName(tag), tellsPrices ? price : "");
    }));
    if (prices.size > mostRows) part("tag-legend").append(make("li", `and ${prices.size - mostRows} more`));
  }

  /** The short key that lies on the map. @param {Ground} ground @param {Colouring} colouring @param {View | undefined} view @param {number[]} prices */
  static #keyOf(ground, colouring, view, prices) {
    const entry = (/** @type {(Node | string)[]} */ ...children) => make("span", ...children);
    if (colouring === "islands") return [entry(swatch(colourOfIsland(0)), "the largest island"), entry(swatch(colourOfIsland(1)), swatch(colourOfIsland(2)), "others")];
    if (colouring === "headroom") {
      const { headroom } = ground;
      if (!headroom.limit) return [entry("This navmesh stores no headroom.")];
      const rooms = [0, 1, 2, 3].map((step) => headroom.least + ((headroom.limit - headroom.least) * step) / 3);
      return [...rooms.map((room) => entry(swatch(colourOfRoom(headroom, room)), `${room.toFixed(1)} m`)), entry(swatch(COLOURS.plain), "more")];
    }
    if (colouring === "tags") return [];
    if (!view) return ground.replay.views.length ? [entry("Click a bot to see what the ground costs it.")] : [];
    const mostEntries = 7;
    const sorted = prices.filter(Boolean).sort((a, b) => a - b);
    const count = Math.min(sorted.length, mostEntries);
    const shown = Array.from({ length: count }, (_, index) => sorted[Math.round((index * (sorted.length - 1)) / (count - 1 || 1))]);
    return [
      entry(`${view.name.length > 40 ? `${view.name.slice(0, 40)}…` : view.name}:`),
      ...shown.map((price) => entry(swatch(heated(COLOURS.plain, price), price < 1 ? "dotted" : ""), `×${roughly(price)}`)),
      ...(prices.includes(0) ? [entry(swatch(COLOURS.plain, "hatched"), "forbidden")] : []),
    ];
  }
}
