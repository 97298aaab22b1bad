// The prices of the ground and the links.

/** What one set of rules charges. Zero stands for refused. */
class Tariff {
  /** @type {WeakMap<Prices, Tariff>} */
  static #made = new WeakMap();
  /** @type {Prices} */
  static #none = { time: 0 };

  /** @param {Replay} replay @param {View | undefined} view @param {number} time */
  static of(replay, view, time) {
    const prices = inForce(view?.prices ?? [], time) ?? Tariff.#none;
    const made = Tariff.#made.get(prices);
    if (made?.replay === replay) return made;
    const tariff = new Tariff(replay, prices);
    Tariff.#made.set(prices, tariff);
    return tariff;
  }

  /** @param {Replay} replay @param {Prices} prices */
  constructor(replay, { byTag = [], byShape = [], byLink = [] }) {
    this.replay = replay;
    this.byTag = new Map(byTag.map(([kind, tag, multiplier]) => [4 * tag + kind, multiplier]));
    this.byShape = new Map(byShape.map(([shape, multiplier]) => [shape, multiplier]));
    this.byLink = new Map(byLink.map(([thing, ...ways]) => [thing, ways]));
  }

  /** @param {number} shape */
  ofShape(shape) {
    const first = NUMBERS_PER_SHAPE * shape;
    return this.byShape.get(shape) ?? this.byTag.get(4 * this.replay.shapes[first + 1] + this.replay.shapes[first]) ?? 1;
  }

  /** @param {number} tag */
  forbidsAllOf(tag) {
    return this.byTag.get(4 * tag + GROUND_SHAPE) === 0;
  }

  /** For its own way, and for the way back. @param {Thing} link */
  ofLink(link) {
    return this.byLink.get(link.number) ?? [1, 1];
  }

  /** What it refuses, in words. @param {number} time */
  listRefusals(time) {
    const { replay } = this;
    const name = (/** @type {number} */ kind, /** @type {number} */ tag) => (kind === BORDER_SHAPE ? "entering " : "") + replay.tagName(tag);
    const refusals = new Set();
    for (const [key, multiplier] of this.byTag) if (multiplier === 0) refusals.add(name(key % 4, key >> 2));
    for (const [shape, multiplier] of this.byShape) {
      const first = NUMBERS_PER_SHAPE * shape;
      if (multiplier === 0) refusals.add(`${name(replay.shapes[first], replay.shapes[first + 1])} in places`);
    }
    for (const [thing, ways] of this.byLink) {
      const look = lookAt(replay.things[thing], time);
      if (look?.kind === "link" && ways.includes(0)) refusals.add(`${replay.tagName(look.tag)} (link)`);
    }
    return [...refusals].sort();
  }
}
