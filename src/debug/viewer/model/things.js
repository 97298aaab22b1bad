// Sectors, volumes, links and obstacles.

/**
 * `ceilings` holds nine numbers for each. With a `headroomLimit` of zero, headroom is not known.
 * @typedef {{kind: "sector", min: Vec, max: Vec, triangles: number, radius: number, height: number,
 *     headroomLimit: number, ceilings?: number[]}} SectorLook
 */
/**
 * `outline` holds x, z for each corner. A hole has the tag -1.
 * @typedef {{kind: "volume", tag: number, label: string, priority: number, bottom: number, top: number,
 *     outline: number[]}} VolumeLook
 */
/**
 * A wide link has four `corners`. An end lacks a floor if it says so.
 * @typedef {{kind: "link", tag: number, label: string, state: string, traversal: string, from: Vec, to: Vec,
 *     isTwoWay: boolean, cost: number, lacksFrom?: boolean, lacksTo?: boolean, capacity?: number, maxRadius?: number,
 *     maxHeight?: number, corners?: number[]}} LinkLook
 */
/**
 * A cylinder has a `radius`, and a box the rest.
 * @typedef {{kind: "obstacle", at: Vec, height: number, cutsMesh: boolean, radius?: number, halfX?: number,
 *     halfZ?: number, yaw?: number}} ObstacleLook
 */
/** @typedef {SectorLook | VolumeLook | LinkLook | ObstacleLook} Look */
/**
 * The look is null from when it has gone.
 * @typedef {{number: number, kind: Look["kind"], looks: {time: number, look: Look | null}[]}} Thing
 */
/** The corners of the outline are at height 0. @typedef {{outline: Vec[], bottom: number, top: number}} Prism */

/** @param {Thing} thing @param {number} time */
function lookAt(thing, time) {
  return inForce(thing.looks, time)?.look ?? undefined;
}

/** How it looks at `time`, or else as it last did, or as it will. @param {Thing} thing @param {number} time */
function nearestLook(thing, time) {
  const look = lookAt(thing, time) ?? (time < thing.looks[0].time ? thing.looks[0] : thing.looks.at(-2))?.look;
  return /** @type {Look} */ (look);
}

/** @param {Replay} replay @param {Look} look */
function nameOfThing(replay, look) {
  if (look.kind === "sector") return "sector";
  if (look.kind === "obstacle") return look.radius === undefined ? "box obstacle" : "cylinder obstacle";
  return look.tag < 0 ? "hole" : `${look.kind} '${replay.tagName(look.tag)}'`;
}

/** @param {SectorLook | VolumeLook | ObstacleLook} look @returns {Prism} */
function prismOf(look) {
  if (look.kind === "sector") {
    const { min, max } = look;
    return { outline: [[min[0], 0, min[2]], [max[0], 0, min[2]], [max[0], 0, max[2]], [min[0], 0, max[2]]], bottom: min[1], top: max[1] };
  }
  if (look.kind === "volume") {
    const outline = Array.from({ length: look.outline.length / 2 }, (_, corner) => [look.outline[2 * corner], 0, look.outline[2 * corner + 1]]);
    return { outline, bottom: look.bottom, top: look.top };
  }
  const { at, height, radius, halfX = 0, halfZ = 0, yaw = 0 } = look;
  const corners = radius === undefined
    ? [[-halfX, -halfZ], [halfX, -halfZ], [halfX, halfZ], [-halfX, halfZ]]
    : Array.from({ length: 12 }, (_, step) => [radius * Math.cos((step * Math.PI) / 6), radius * Math.sin((step * Math.PI) / 6)]);
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return { outline: corners.map(([x, z]) => [at[0] + x * cos + z * sin, 0, at[2] - x * sin + z * cos]), bottom: at[1], top: at[1] + height };
}

/** @param {Look} look @returns {Vec} */
function middleOf(look) {
  if (look.kind === "link") return between(look.from, look.to, 0.5);
  if (look.kind === "obstacle") return look.at;
  const { outline, bottom, top } = prismOf(look);
  const { min, max } = boundsOf(outline.flat());
  return raised(between(min, max, 0.5), (bottom + top) / 2);
}

/** Zero inside it. @param {Prism} prism @param {Vec} point */
function distanceToPrism({ outline, bottom, top }, point) {
  const level = [point[0], 0, point[2]];
  const aside = holdsInPlan(outline, point) ? 0 : outline.reduce((least, a, corner) => {
    const b = outline[(corner + 1) % outline.length];
    return Math.min(least, distance(level, between(a, b, nearestShare(a, b, level))));
  }, Infinity);
  return Math.hypot(aside, point[1] - clamp(point[1], bottom, top));
}

/** The four corners of each side. @param {Prism} prism */
function sidesOf({ outline, bottom, top }) {
  return outline.map((a, corner) => {
    const b = outline[(corner + 1) % outline.length];
    return [raised(a, bottom), raised(b, bottom), raised(b, top), raised(a, top)];
  });
}

/** How far along a ray it meets the top or a side; else infinity. @param {Ray} ray @param {Prism} prism */
function rayToPrism(ray, prism) {
  const toTop = (prism.top - ray.from[1]) / ray.way[1];
  const first = toTop > 0 && holdsInPlan(prism.outline, plus(ray.from, ray.way, toTop)) ? toTop : Infinity;
  return sidesOf(prism).reduce((least, [a, b, c, d]) => Math.min(least, rayToTriangle(ray, [a, b, c]), rayToTriangle(ray, [a, c, d])), first);
}

/** The points of the line that stands for a link. @param {LinkLook} link */
function courseOf({ from, to, traversal }) {
  if (traversal === "ladder") {
    const foot = from[1] < to[1] ? from : to;
    return [from, [foot[0], Math.max(from[1], to[1]), foot[2]], to];
  }
  if (traversal !== "jump") return [from, to];
  const rise = 0.15 * distance(from, to) + 0.2 * Math.abs(from[1] - to[1]);
  return [0, 1, 2, 3, 4, 5, 6].map((step) => raised(between(from, to, step / 6), (rise * step * (6 - step)) / 9));
}
