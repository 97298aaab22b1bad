// Colours, each a number 0xRRGGBB, and the glyphs of marks.

const COLOURS = {
  void: 0x23272e,
  wall: 0x2b2f35,
  level: 0x8fa3bd,
  plain: 0xf4f1ea,
  danger: 0xd6301d,
  caution: 0xe08600,
  success: 0x1a8f4a,
  quiet: 0x6b7480,
  link: 0x9a5cf0,
  volume: 0xc47a1c,
  hole: 0xff5f8f,
  obstacle: 0xb98850,
  walked: 0x4a5058,
  chosen: 0x00b7ff,
};

/** @param {number} colour */
function toCss(colour) {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

const colourReader = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} css */
function fromCss(css) {
  colourReader.fillStyle = css;
  return parseInt(colourReader.fillStyle.slice(1), 16);
}

/** @param {number} a @param {number} b @param {number} share */
function mix(a, b, share) {
  const channel = (/** @type {number} */ shift) => Math.round(((a >> shift) & 255) * (1 - share) + ((b >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** None is red, which stands for trouble. */
const VIEW_COLOURS = [0x1259c9, 0x0a7d4f, 0xb5179e, 0x0b8a9e, 0x6b4a26, 0x5a3fc0, 0x6b7a00, 0x3d4652];

/** @param {number} view */
function colourOfView(view) {
  return (VIEW_COLOURS[view] ??= fromCss(`hsl(${60 + ((view * 137.5) % 260)}, 65%, 38%)`));
}

/** @param {number} island */
function colourOfIsland(island) {
  return island === 0 ? 0xdfe8d8 : fromCss(`hsl(${(island * 137.5 + 250) % 360}, 80%, ${[70, 62, 77][island % 3]}%)`);
}

/** A multiplier, the colour for it, and how much of the tag's own that covers. A price looks the same on every map. */
const HEAT = [
  [0.1, 0x0aa2b0, 0.85],
  [0.5, 0x3fd4bd, 0.65],
  [1, 0x3fd4bd, 0.1],
  [1, 0xffd84d, 0.1],
  [1.5, 0xffcb3d, 0.6],
  [2, 0xffa934, 0.78],
  [5, 0xf4672f, 0.88],
  [20, 0xcf2a2a, 0.92],
  [1000, 0x7a1a66, 0.95],
];

/** @param {number} colour @param {number} multiplier Above zero. */
function heated(colour, multiplier) {
  if (multiplier === 1) return colour;
  const above = clamp(HEAT.filter(([stop]) => stop < multiplier).length, 1, HEAT.length - 1);
  const [low, high] = [HEAT[above - 1], HEAT[above]];
  const share = clamp(Math.log(multiplier / low[0]) / Math.log(high[0] / low[0]), 0, 1);
  return mix(colour, mix(low[1], high[1], share), low[2] + (high[2] - low[2]) * share);
}

/** Every channel falls with the room, so where ceilings overlap the darker colour is the right one. @param {Headroom} headroom @param {number} room */
function colourOfRoom({ least, limit }, room) {
  return mix(0x8c1a3c, 0xf0dc8c, clamp((room - least) / (limit - least) || 0, 0, 1));
}

/** Each is drawn in white on a disc, in a square of 24. */
const GLYPHS = {
  dot: "",
  tick: "M7 12.5l3.5 3.5l6.5-7.5",
  cross: "M8 8l8 8M16 8l-8 8",
  bar: "M6.5 12h11",
  short: "M6 12h7M10.5 8.5L14 12l-3.5 3.5M17.5 7.5v9",
  clock: "M12 6.5V12l4 2.5",
  alert: "M12 6.5v6.5M12 17v.1",
  flag: "M9 18V6.5l8 3.2l-8 3.2",
  route: "M6.5 16l4-7l3 6l4-7",
  plus: "M12 7v10M7 12h10",
  box: "M8 8h8v8h-8z",
  play: "M9.5 7.5l7 4.5l-7 4.5z",
};
/** @typedef {keyof typeof GLYPHS} Glyph */

/** @type {Record<Outcome, {word: string, glyph: Glyph, colour: number}>} */
const OUTCOMES = {
  failed: { word: "failed", glyph: "cross", colour: COLOURS.danger },
  short: { word: "settled short", glyph: "short", colour: COLOURS.caution },
  underway: { word: "still under way", glyph: "clock", colour: 0x3f74c9 },
  removed: { word: "removed on the way", glyph: "bar", colour: COLOURS.quiet },
  arrived: { word: "arrived", glyph: "tick", colour: COLOURS.success },
  idle: { word: "with no goal", glyph: "dot", colour: COLOURS.quiet },
};

/** The rows of the timeline. */
const EVENT_GROUPS = ["Trouble", "Waiting", "World", "Plans", "Comings and goings"];

/** @type {Record<EventKind, {group: number, glyph: Glyph, colour: number}>} */
const EVENT_LOOKS = {
  blocked: { group: 0, glyph: "bar", colour: COLOURS.danger },
  stuck: { group: 0, glyph: "alert", colour: COLOURS.danger },
  failed: { group: 0, ...OUTCOMES.failed },
  short: { group: 0, ...OUTCOMES.short },
  waiting: { group: 1, glyph: "clock", colour: 0xb8960c },
  world: { group: 2, glyph: "box", colour: COLOURS.link },
  planned: { group: 3, glyph: "route", colour: 0x3f74c9 },
  dearer: { group: 3, glyph: "alert", colour: COLOURS.caution },
  arrived: { group: 4, ...OUTCOMES.arrived },
  added: { group: 4, glyph: "plus", colour: COLOURS.quiet },
  moved: { group: 4, glyph: "short", colour: COLOURS.quiet },
  removed: { group: 4, ...OUTCOMES.removed },
};
