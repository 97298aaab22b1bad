// The recording, and what it says about one moment. Times are seconds and lengths metres.

/**
 * Something that exists from `born` until `died`, which is null if it lasts to the end.
 * @typedef {{born: number, died: number | null}} Lifetime
 */
/** @typedef {"ground" | "wall" | "border" | "link"} ShapeKind */
/**
 * A triangle or a line; `at` holds x, y, z for each corner. `tag` indexes the tags, or is -1.
 * @typedef {Lifetime & {kind: ShapeKind, tag: number, at: number[]}} Shape
 */
/**
 * `outline` holds x, z for each corner. A hole has the tag -1.
 * @typedef {Lifetime & {tag: number, bottom: number, top: number, outline: number[]}} Volume
 */
/**
 * A policy's multipliers from `time` on, where they are not 1. Zero stands for refused.
 * @typedef {{time: number, byTag: [ShapeKind, number, number][], byShape: [number, number][]}} Prices
 */
/** @typedef {{name: string, prices: Prices[]}} View */
/** @typedef {{tag: number, isLink: boolean, multiplier: number, cost: number, to: number[]}} Piece */
/** @typedef {{time: number, from: number[], pieces: Piece[]}} Route */
/**
 * `track` holds time, x, y, z for each sample, and the bot moves straight from one to the next.
 * @typedef {Lifetime & {name: string, view: number, radius: number, track: number[],
 *     states: {time: number, text: string}[], routes: Route[]}} Bot
 */
/**
 * @typedef {{title: string, start: number, end: number, tags: {name: string, colour: string}[],
 *     shapes: Shape[], volumes: Volume[], views: View[], bots: Bot[]}} Replay
 */
/** @typedef {{x: number, y: number, z: number}} Position */
/**
 * What the user has chosen to see. `view` and `bot` are -1 for none.
 * @typedef {{time: number, view: number, bot: number, heat: boolean, paths: boolean,
 *     lowest: number, highest: number}} Choice
 */

/** @param {Lifetime} thing @param {number} time */
function isAlive(thing, time) {
  return thing.born <= time && (thing.died === null || time < thing.died);
}

/**
 * How many of `count` rising times are not after `time`.
 * @param {number} count @param {(index: number) => number} timeOf @param {number} time
 */
function countUpTo(count, timeOf, time) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The entry that is in force at `time`.
 * @template {{time: number}} T
 * @param {T[]} entries @param {number} time @returns {T | undefined}
 */
function inForce(entries, time) {
  return entries[countUpTo(entries.length, (index) => entries[index].time, time) - 1];
}

/** @param {Bot} bot @param {number} time @returns {Position} */
function positionOf({ track }, time) {
  const from = 4 * Math.max(countUpTo(track.length / 4, (index) => track[4 * index], time) - 1, 0);
  const to = Math.min(from + 4, track.length - 4);
  const span = track[to] - track[from];
  const share = span > 0 ? Math.max(time - track[from], 0) / span : 0;
  const blend = (/** @type {number} */ axis) => track[from + axis] + (track[to + axis] - track[from + axis]) * share;
  return { x: blend(1), y: blend(2), z: blend(3) };
}

/**
 * A function from a shape's index to its multiplier.
 * @param {Replay} replay @param {Prices | undefined} prices @returns {(shape: number) => number}
 */
function pricer(replay, prices) {
  const byShape = new Map(prices?.byShape);
  const byTag = new Map(prices?.byTag.map(([kind, tag, multiplier]) => [kind + tag, multiplier]));
  return (index) => byShape.get(index) ?? byTag.get(replay.shapes[index].kind + replay.shapes[index].tag) ?? 1;
}

/** @param {Replay} replay @param {number} tag */
function tagName(replay, tag) {
  return tag < 0 ? "off the mesh" : replay.tags[tag].name;
}

/** The box around everything that is ever shown. @param {Replay} replay */
function boundsOf(replay) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  const include = (/** @type {number} */ axis, /** @type {number} */ value) => {
    min[axis] = Math.min(min[axis], value);
    max[axis] = Math.max(max[axis], value);
  };
  for (const shape of replay.shapes) shape.at.forEach((value, index) => include(index % 3, value));
  for (const bot of replay.bots) bot.track.forEach((value, index) => index % 4 && include((index % 4) - 1, value));
  return min[0] <= max[0] ? { min, max } : { min: [0, 0, 0], max: [1, 0, 1] };
}

/** Whether any height from `low` to `high` is shown. @param {Choice} choice @param {number} low @param {number} high */
function isInHeights(choice, low, high) {
  return high >= choice.lowest && low <= choice.highest;
}
