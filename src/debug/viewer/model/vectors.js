// Points and directions in metres, with Y up. "In plan" means as seen from above.

/** x, y and z. @typedef {number[]} Vec */

/** `a` plus `times` times `b`. @param {Vec} a @param {Vec} b @returns {Vec} */
function plus(a, b, times = 1) {
  return [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
}

/** @param {Vec} a @param {Vec} b */
function minus(a, b) {
  return plus(a, b, -1);
}

/** @param {Vec} a @param {Vec} b */
function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @param {Vec} a @param {Vec} b @returns {Vec} */
function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @param {Vec} a @param {Vec} b */
function distance(a, b) {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

/** @param {Vec} a @param {Vec} b */
function distanceInPlan(a, b) {
  return Math.hypot(a[0] - b[0], a[2] - b[2]);
}

/** @param {Vec} a @param {Vec} b @param {number} share @returns {Vec} */
function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

/** @param {Vec} point @param {number} metres @returns {Vec} */
function raised(point, metres) {
  return [point[0], point[1] + metres, point[2]];
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** How far along the line from `a` to `b` it comes nearest to `point`. @param {Vec} a @param {Vec} b @param {Vec} point */
function nearestShare(a, b, point) {
  const x = b[0] - a[0];
  const y = b[1] - a[1];
  const z = b[2] - a[2];
  const along = (point[0] - a[0]) * x + (point[1] - a[1]) * y + (point[2] - a[2]) * z;
  return clamp(along / (x * x + y * y + z * z) || 0, 0, 1);
}

/** Point `index` of a list that holds x, y, z for each. @param {ArrayLike<number>} list @param {number} index @returns {Vec} */
function pointOf(list, index) {
  return [list[3 * index], list[3 * index + 1], list[3 * index + 2]];
}

/** Triangle `index` of a list that holds nine numbers for each. @param {ArrayLike<number>} list @param {number} index */
function triangleOf(list, index) {
  return [pointOf(list, 3 * index), pointOf(list, 3 * index + 1), pointOf(list, 3 * index + 2)];
}

/** The front of a triangle, as long as twice its area. @param {Vec[]} corners */
function normalOf([a, b, c]) {
  return cross(minus(b, a), minus(c, a));
}

/** Twice the area of a, b, c in plan, above zero if they face up. @param {Vec} a @param {Vec} b @param {Vec} c */
function turnOf(a, b, c) {
  return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
}

/** The height of a triangle's plane over or under a point. @param {Vec[]} corners @param {Vec} point */
function heightOn([a, b, c], point) {
  return (turnOf(point, b, c) * a[1] + turnOf(a, point, c) * b[1] + turnOf(a, b, point) * c[1]) / turnOf(a, b, c);
}

/** The part of a convex polygon where `side`, which is linear, is not negative. @param {Vec[]} polygon @param {(point: Vec) => number} side */
function clipPolygon(polygon, side) {
  const sides = polygon.map(side);
  /** @type {Vec[]} */
  const kept = [];
  polygon.forEach((point, index) => {
    const next = (index + 1) % polygon.length;
    if (sides[index] >= 0) kept.push(point);
    if (sides[index] * sides[next] < 0) kept.push(between(point, polygon[next], sides[index] / (sides[index] - sides[next])));
  });
  return kept;
}

/** The part of `polygon` that lies within a triangle in plan. @param {Vec[]} polygon @param {Vec[]} triangle */
function overlapInPlan(polygon, triangle) {
  const sign = Math.sign(turnOf(triangle[0], triangle[1], triangle[2]));
  for (let side = 0; side < 3 && polygon.length; ++side) {
    polygon = clipPolygon(polygon, (point) => sign * turnOf(triangle[side], triangle[(side + 1) % 3], point));
  }
  return sign ? polygon : [];
}

/** @param {Vec[]} polygon */
function areaInPlan(polygon) {
  let twice = 0;
  for (let corner = 2; corner < polygon.length; ++corner) twice += turnOf(polygon[0], polygon[corner - 1], polygon[corner]);
  return Math.abs(twice) / 2;
}

/** Whether an outline, which need not be convex, holds a point in plan. @param {Vec[]} outline @param {Vec} point */
function holdsInPlan(outline, [x, , z]) {
  let isInside = false;
  outline.forEach((a, index) => {
    const b = outline[(index + 1) % outline.length];
    if (a[2] > z !== b[2] > z && x < a[0] + ((b[0] - a[0]) * (z - a[2])) / (b[2] - a[2])) isInside = !isInside;
  });
  return isInside;
}

/** The points `from` plus any positive multiple of `way`, which is one metre long. @typedef {{from: Vec, way: Vec}} Ray */

/** How far along a ray it meets a triangle, from either side; else infinity. @param {Ray} ray @param {Vec[]} corners */
function rayToTriangle({ from, way }, [a, b, c]) {
  const [ab, ac, offset] = [minus(b, a), minus(c, a), minus(from, a)];
  const [p, q] = [cross(way, ac), cross(offset, ab)];
  const scale = 1 / dot(ab, p);
  const [u, v, far] = [dot(offset, p) * scale, dot(way, q) * scale, dot(ac, q) * scale];
  const slack = 1e-9;
  return u >= -slack && v >= -slack && u + v <= 1 + slack && far > 0 ? far : Infinity;
}

/** As "(1.5, 0, -2.25)". @param {Vec} point */
function place(point) {
  return `(${point.map((value) => Number(value.toFixed(2))).join(", ")})`;
}
