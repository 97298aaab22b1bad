// The recording. It arrives in instalments, of which a saved page has one. A list that is empty is left out.
// Tags, vertices, shapes, things, views and bots are each numbered in the order in which they come. The tag -1 is none.

/**
 * @typedef {object} Instalment
 * @property {string} title
 * @property {number[]} [ticks] The times of the frames.
 * @property {{vertices: number[], indices: number[]}} [level]
 * @property {{name: string, colour: string}[]} [tags]
 * @property {number[]} [vertices] x, y, z for each.
 * @property {{time: number, come?: number[], gone?: number[]}[]} [changes] The shapes that came, each as its kind, its
 *     tag and three vertices, of which a line repeats the last; and the numbers of those that went.
 * @property {{thing: number, time: number, look: Look | null}[]} [things]
 * @property {string[]} [views] The name of each set of rules.
 * @property {(Prices & {view: number})[]} [prices]
 * @property {{name: string, born: number}[]} [bots]
 * @property {BotNews[]} [news]
 */
/**
 * A policy's multipliers from `time` on, where they are not 1. Zero stands for refused. The entries hold a kind, a tag
 * and the multiplier; a shape and the multiplier; or a thing and the multipliers for its two ways.
 * @typedef {{time: number, byTag?: number[][], byShape?: number[][], byLink?: number[][]}} Prices
 */
/** @typedef {{name: string, prices: Prices[]}} View */

const [GROUND_SHAPE, WALL_SHAPE, BORDER_SHAPE] = [0, 1, 2];
const NUMBERS_PER_SHAPE = 5;

/** @template T @param {T[]} list @param {T[]} [more] */
function append(list, more = []) {
  for (const item of more) list.push(item);
}

class Replay {
  title = "";
  /** Grows with each instalment. */
  edition = 0;
  /** @type {number[]} */
  ticks = [];
  /** @type {Instalment["level"]} */
  level;
  /** @type {{name: string, colour: string}[]} */
  tags = [];
  /** @type {number[]} */
  vertices = [];
  /** @type {number[]} */
  shapes = [];
  /** When each shape came and went. @type {{born: number[], died: number[]}} */
  shapeTimes = { born: [], died: [] };
  /** When the ground, or a thing other than an obstacle, changed. @type {number[]} */
  edits = [];
  /** @type {Thing[]} */
  things = [];
  /** @type {Thing[]} */
  obstacles = [];
  /** @type {View[]} */
  views = [];
  /** @type {Bot[]} */
  bots = [];
  /** In the order of time. @type {Happening[]} */
  events = [];
  /** @type {Ground | undefined} */
  #ground;

  get start() {
    return this.ticks[0] ?? 0;
  }

  get end() {
    return this.ticks.at(-1) ?? 0;
  }

  /** @param {Instalment} instalment */
  add(instalment) {
    if (typeof instalment.title !== "string") throw new Error("it holds no recording");
    ++this.edition;
    this.title = instalment.title;
    this.level = instalment.level ?? this.level;
    for (const tick of instalment.ticks ?? []) if (tick !== this.ticks.at(-1)) this.ticks.push(tick);
    append(this.tags, instalment.tags);
    append(this.vertices, instalment.vertices);
    append(this.views, instalment.views?.map((name) => ({ name, prices: [] })));
    for (const prices of instalment.prices ?? []) this.views[prices.view].prices.push(prices);

    const edits = (instalment.changes ?? []).map((change) => this.#changeShapes(change));
    const worldEvents = new WorldEvents(this);
    for (const { thing: number, time, look } of instalment.things ?? []) {
      if (look && number === this.things.length) this.#addThing(look);
      const thing = this.things[number];
      thing.looks.push({ time, look });
      worldEvents.note(thing);
      if (thing.kind !== "obstacle") edits.push(time);
    }
    append(this.edits, [...new Set(edits)].sort((a, b) => a - b));

    const events = worldEvents.list();
    const causes = [...events];
    for (const desc of instalment.bots ?? []) this.bots.push(new Bot(this.bots.length, desc));
    for (const news of instalment.news ?? []) {
      this.bots[news.bot].add(news);
      append(events, eventsOfBot(this, news, causes));
    }
    append(this.events, events.sort(byTime));
  }

  /** @param {Look} look */
  #addThing({ kind }) {
    const thing = { number: this.things.length, kind, looks: [] };
    this.things.push(thing);
    if (kind === "obstacle") this.obstacles.push(thing);
  }

  /** @param {{time: number, come?: number[], gone?: number[]}} change */
  #changeShapes({ time, come = [], gone = [] }) {
    const { born, died } = this.shapeTimes;
    const isVertex = (/** @type {number} */ number) => this.vertices[3 * number + 2] !== undefined;
    for (let first = 0; first < come.length; first += NUMBERS_PER_SHAPE) {
      const hasTag = come[first] === WALL_SHAPE || this.tags[come[first + 1]];
      if (!hasTag || !isVertex(come[first + 2]) || !isVertex(come[first + 3]) || !isVertex(come[first + 4])) {
        throw new Error("a part of the ground has a tag or a vertex that is not there");
      }
      born.push(time);
      died.push(Infinity);
    }
    append(this.shapes, come);
    for (const shape of gone) died[shape] = time;
    return time;
  }

  /** The world without its bots and obstacles. It is the same object until an edit. @param {number} time */
  groundAt(time) {
    const epoch = countUpTo(this.edits.length, (index) => this.edits[index], time);
    if (this.#ground?.epoch !== epoch) this.#ground = new Ground(this, time, epoch);
    return this.#ground;
  }

  /** @param {number} tag */
  tagName(tag) {
    return tag < 0 ? "off the mesh" : this.tags[tag].name;
  }

  /** The time of the frame before `time`, or with a `step` of 1 after it. @param {number} time @param {number} step */
  tickBeside(time, step) {
    const upTo = countUpTo(this.ticks.length, (index) => this.ticks[index], time);
    const index = step > 0 ? upTo : upTo - (this.ticks[upTo - 1] === time ? 2 : 1);
    return this.ticks[clamp(index, 0, this.ticks.length - 1)] ?? 0;
  }
}
