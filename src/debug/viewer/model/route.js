// A route, where a bot is on it, and what it costs.

/**
 * `pieces` holds seven numbers for each: x, y and z of its end, its tag, 1 for a link, its multiplier and its cost.
 * @typedef {{from: Vec, pieces?: number[]}} Route
 */
/** @typedef {{from: Vec, to: Vec, tag: number, isLink: boolean, multiplier: number, cost: number}} Piece */

/** @type {WeakMap<Route, Piece[]>} */
const piecesOfRoutes = new WeakMap();

/** @param {Route} route */
function piecesOf(route) {
  let pieces = piecesOfRoutes.get(route);
  if (pieces) return pieces;
  piecesOfRoutes.set(route, (pieces = []));
  const numbers = route.pieces ?? [];
  for (let first = 0; first < numbers.length; first += 7) {
    const [x, y, z, tag, isLink, multiplier, cost] = numbers.slice(first, first + 7);
    pieces.push({ from: pieces.at(-1)?.to ?? route.from, to: [x, y, z], tag, isLink: isLink === 1, multiplier, cost });
  }
  return pieces;
}

/** @type {WeakMap<Route, Piece[]>} */
const outlinesOfRoutes = new WeakMap();

/** Fewer and longer pieces, which keep near the route and are only good for drawing. @param {Route} route */
function outlineOf(route) {
  const [mostStray, mostMerged] = [0.15, 16];
  let outline = outlinesOfRoutes.get(route);
  if (outline) return outline;
  outlinesOfRoutes.set(route, (outline = []));
  /** @type {Vec[]} */
  let skipped = [];
  for (const piece of piecesOf(route)) {
    const last = outline.at(-1);
    skipped.push(piece.from);
    const isNear = (/** @type {Vec} */ point) => last && distance(point, between(last.from, piece.to, nearestShare(last.from, piece.to, point))) < mostStray;
    if (last && !last.isLink && !piece.isLink && skipped.length < mostMerged && skipped.every(isNear)) {
      last.to = piece.to;
    } else {
      outline.push({ ...piece });
      skipped = [];
    }
  }
  return outline;
}

/** The pieces from where they come nearest to a point. @param {Piece[]} pieces @param {Vec} point @returns {Piece[]} */
function piecesAhead(pieces, point) {
  let [nearest, nearestGap, nearestPart] = [-1, Infinity, 0];
  for (let index = 0; index < pieces.length; ++index) {
    const { from, to } = pieces[index];
    const share = nearestShare(from, to, point);
    const gap = distance(between(from, to, share), point);
    if (gap < nearestGap) [nearest, nearestGap, nearestPart] = [index, gap, share];
  }
  if (nearest < 0) return [];
  const ahead = pieces.slice(nearest);
  const { from, to, cost } = ahead[0];
  ahead[0] = { ...ahead[0], from: between(from, to, nearestPart), cost: cost * (1 - nearestPart) };
  return ahead;
}

/** @param {Piece[]} pieces */
function sumPieces(pieces) {
  const sum = { metres: 0, cost: 0 };
  for (const { from, to, cost } of pieces) {
    sum.metres += distance(from, to);
    sum.cost += cost;
  }
  return sum;
}

/** The pieces of each tag, for ground and for links, in the order in which they are first met. @param {Piece[]} pieces */
function groupPieces(pieces) {
  /** @type {Map<number, Piece[]>} */
  const groups = new Map();
  for (const piece of pieces) {
    const key = 2 * piece.tag + Number(piece.isLink);
    if (groups.has(key)) groups.get(key)?.push(piece);
    else groups.set(key, [piece]);
  }
  return [...groups.values()];
}
