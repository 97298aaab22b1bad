// One bot's story, and how it ends.

/** The worst come first. */
const OUTCOME_NAMES = /** @type {const} */ (["failed", "short", "underway", "removed", "arrived", "idle"]);
/** @typedef {typeof OUTCOME_NAMES[number]} Outcome */
/**
 * `outcome` is how the trip would count if the recording ended then. A failure that is of its place lasts only while the bot stands there.
 * A state that is news has an event.
 * @typedef {{time: number, text: string, outcome: Outcome, cause?: string, isOfPlace?: boolean, isNews?: boolean}} BotState
 */
/**
 * `track` holds time, x, y, z for each sample, and the bot moves straight from one to the next. `latest` is one more,
 * which the next news replaces. A route comes again, with the same time of planning, whenever its prices change.
 * @typedef {{bot: number, died?: number, track?: number[], latest?: number[], guises?: Guise[], goals?: {time: number, at?: Vec}[],
 *     states?: BotState[], routes?: {time: number, planned: number, route: Route}[],
 *     events?: {time: number, kind: EventKind, text: string, at?: Vec, tag?: number, link?: number}[]}} BotNews
 */
/**
 * Its rules and its body from `time` on, with the things that are closed to it and the number of such patches.
 * @typedef {{time: number, view: number, radius: number, height: number, closed?: number[], closedPatches?: number}} Guise
 */
/** @typedef {{outcome: Outcome, since: number, cause: string}} Fate */

class Bot {
  died = Infinity;
  /** @type {number[]} */
  track = [];
  /** @type {Guise[]} */
  guises = [];
  /** @type {NonNullable<BotNews["goals"]>} */
  goals = [];
  /** @type {BotState[]} */
  states = [];
  /** @type {NonNullable<BotNews["routes"]>} */
  routes = [];
  /** @type {Happening[]} */
  events = [];
  /** Those of them that blocked a route. @type {Happening[]} */
  blocks = [];
  /** How its last trip ended. @type {Fate} */
  fate = { outcome: "idle", since: 0, cause: "" };
  #keptSamples = 0;

  /** @param {number} number @param {NonNullable<Instalment["bots"]>[number]} desc */
  constructor(number, { name, born }) {
    this.number = number;
    this.name = name;
    this.born = born;
  }

  /** @param {BotNews} news */
  add(news) {
    this.track.length = this.#keptSamples;
    append(this.track, news.track);
    this.#keptSamples = this.track.length;
    append(this.track, news.latest);
    append(this.guises, news.guises);
    if (!this.track.length || this.track.length % 4 || !this.guises.length) throw new Error(`the story of ${this.name} is not whole`);
    if (news.states?.some(({ outcome }) => !OUTCOME_NAMES.includes(outcome))) throw new Error(`a state of ${this.name} is of no known kind`);
    append(this.goals, news.goals);
    append(this.states, news.states);
    append(this.routes, news.routes);
    this.died = news.died ?? Infinity;
    if (news.states || news.died !== undefined) this.fate = this.#findFate();
  }

  /** @returns {Fate} */
  #findFate() {
    const { states } = this;
    let last = states.length - 1;
    if (states[last].outcome === "idle") {
      // A game may well stop a bot whose trip is over.
      while (last > 0 && (states[last].outcome === "idle" || states[last].isOfPlace)) --last;
      if (states[last].outcome === "underway" || states[last].isOfPlace) last = states.length - 1;
    }
    const { outcome, text, cause = "" } = states[last];
    if (outcome === "underway" && this.died < Infinity) return { outcome: "removed", since: this.died, cause: "" };
    if (outcome === "underway") return { outcome, since: states[last].time, cause: `${text.replaceAll("_", " ")} ${cause}`.trim() };
    // One that has arrived may step aside for others, and come back.
    const isPartOfEnd = (/** @type {BotState} */ state) => state.outcome === outcome || (outcome === "arrived" && state.outcome === "short");
    while (last > 0 && !states[last].isNews && isPartOfEnd(states[last - 1])) --last;
    return { outcome, since: states[last].time, cause };
  }

  /** @param {number} time */
  isThere(time) {
    return this.born <= time && time < this.died;
  }

  /** How many samples are not after `time`. @param {number} time */
  countSamples(time) {
    return countUpTo(this.track.length / 4, (index) => this.track[4 * index], time);
  }

  /** @param {number} index @returns {Vec} */
  sample(index) {
    return [this.track[4 * index + 1], this.track[4 * index + 2], this.track[4 * index + 3]];
  }

  /** Before and after its life, where that begins or ends. @param {number} time */
  positionAt(time) {
    const from = Math.max(this.countSamples(time) - 1, 0);
    const to = Math.min(from + 1, this.track.length / 4 - 1);
    const span = this.track[4 * to] - this.track[4 * from];
    return between(this.sample(from), this.sample(to), span > 0 ? Math.max(time - this.track[4 * from], 0) / span : 0);
  }

  /** @param {number} time */
  guiseAt(time) {
    return inForce(this.guises, time) ?? this.guises[0];
  }

  /** @param {number} time */
  goalAt(time) {
    return inForce(this.goals, time)?.at;
  }
}
