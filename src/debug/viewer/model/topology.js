// How the triangles of the ground hang together.

/** For each edge, the triangle across it, or -1. @param {Ground} ground */
function findNeighbours(ground) {
  const count = 3 * ground.triangles.length;
  const neighbours = new Int32Array(count).fill(-1);
  const edges = new Map();
  const keyOf = (/** @type {number} */ from, /** @type {number} */ to) => ground.vertexOf(from) * ground.vertexCount + ground.vertexOf(to);
  const join = (/** @type {number} */ edge, /** @type {number} */ twin) => {
    neighbours[edge] = Math.floor(twin / 3);
    neighbours[twin] = Math.floor(edge / 3);
  };
  for (let edge = 0; edge < count; ++edge) {
    if (ground.isWall(edge)) continue;
    const back = keyOf(Ground.nextEdge(edge), edge);
    const twin = edges.get(back);
    if (edges.delete(back)) join(edge, twin);
    else edges.set(keyOf(edge, Ground.nextEdge(edge)), edge);
  }

  // Where sectors meet, the two sides of an edge may differ in height.
  const planOf = (/** @type {number} */ edge) => `${ground.corners[3 * edge]} ${ground.corners[3 * edge + 2]}`;
  /** @type {Map<string, number[]>} */
  const byPlan = new Map();
  for (const edge of edges.values()) {
    const key = `${planOf(edge)} ${planOf(Ground.nextEdge(edge))}`;
    byPlan.set(key, [...(byPlan.get(key) ?? []), edge]);
  }
  for (const edge of edges.values()) {
    const step = (/** @type {number} */ twin) => Math.abs(ground.corners[3 * edge + 1] - ground.corners[3 * Ground.nextEdge(twin) + 1]);
    const [twin] = [...(byPlan.get(`${planOf(Ground.nextEdge(edge))} ${planOf(edge)}`) ?? [])].sort((a, b) => step(a) - step(b));
    if (twin !== undefined) join(edge, twin);
  }
  return neighbours;
}

/** The connected pieces that the triangles which count make up. @param {Ground} ground @param {(triangle: number) => boolean} counts */
function findPieces(ground, counts) {
  const { neighbours } = ground;
  const isTaken = new Uint8Array(ground.triangles.length).map((_, triangle) => Number(!counts(triangle)));
  /** @type {number[][]} */
  const pieces = [];
  for (let first = 0; first < isTaken.length; ++first) {
    if (isTaken[first]) continue;
    const piece = [first];
    isTaken[first] = 1;
    for (const triangle of piece) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (neighbours[edge] < 0 || isTaken[neighbours[edge]]) continue;
        isTaken[neighbours[edge]] = 1;
        piece.push(neighbours[edge]);
      }
    }
    pieces.push(piece);
  }
  return pieces;
}

/**
 * For each triangle, the lowest height from which it can be walked to without passing over other ground. A cut-away
 * leaves standing what has its footing below the cut, so it takes floors away and leaves hills.
 * @param {Ground} ground
 */
function findFootings(ground) {
  const coversNothing = (/** @type {number} */ triangle) => {
    const corners = ground.cornersOf(triangle);
    const { min, max } = boundsOf(corners.flat());
    let covers = false;
    ground.tree.forEachIn([min[0], -Infinity, min[2]], raised(max, -LEAST_STOREY), (other) => {
      if (covers || other === triangle) return;
      const below = ground.cornersOf(other);
      const overlap = overlapInPlan(corners, below);
      covers = areaInPlan(overlap) > 0.01 && overlap.some((point) => point[1] - heightOn(below, point) > LEAST_STOREY);
    });
    return !covers;
  };
  const footings = new Float64Array(ground.triangles.length).fill(Infinity);
  for (const piece of findPieces(ground, coversNothing)) {
    const { corners } = ground;
    const lowest = piece.reduce((least, triangle) => Math.min(least, corners[9 * triangle + 1], corners[9 * triangle + 4], corners[9 * triangle + 7]), Infinity);
    for (const triangle of piece) footings[triangle] = lowest;
  }
  return footings;
}

/** @typedef {{number: number, triangles: number[], area: number, leadsTo: Set<Island>, comesFrom: Set<Island>}} Island */

/** The pieces of ground between which nobody can walk, the largest first, and the open links between them. */
class Islands {
  /** @param {Ground} ground */
  constructor(ground) {
    const areaOf = (/** @type {number} */ triangle) => Math.hypot(...normalOf(ground.cornersOf(triangle))) / 2;
    /** @type {Island[]} */
    this.all = findPieces(ground, () => true)
      .map((triangles) => ({ triangles, area: triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0) }))
      .sort((a, b) => b.area - a.area)
      .map((piece, number) => ({ ...piece, number, leadsTo: new Set(), comesFrom: new Set() }));
    this.ground = ground;
    this.numbers = new Int32Array(ground.triangles.length);
    for (const { number, triangles } of this.all) for (const triangle of triangles) this.numbers[triangle] = number;
    this.#joinByLinks();
    this.fromLargest = this.reach(this.all[0], "leadsTo");
    this.toLargest = this.reach(this.all[0], "comesFrom");
  }

  #joinByLinks() {
    // Where links meet in the air there is a stop with no ground.
    /** @type {Map<string, Island>} */
    const stops = new Map();
    const stopAt = (/** @type {Vec} */ point) => {
      const { triangle } = this.ground.tree.nearestOver(point, -0.1, 0.1);
      if (triangle >= 0) return this.of(triangle);
      const stop = stops.get(point.join()) ?? { number: -1, triangles: [], area: 0, leadsTo: new Set(), comesFrom: new Set() };
      stops.set(point.join(), stop);
      return stop;
    };
    for (const { look } of this.ground.links) {
      if (look.state !== "open") continue;
      const ends = [stopAt(look.from), stopAt(look.to)];
      for (const [from, to] of look.isTwoWay ? [ends, [ends[1], ends[0]]] : [ends]) {
        from.leadsTo.add(to);
        to.comesFrom.add(from);
      }
    }
  }

  /** @param {number} triangle */
  of(triangle) {
    return this.all[this.numbers[triangle]];
  }

  /** Itself, and all that links lead to or come from. @param {Island | undefined} island @param {"leadsTo" | "comesFrom"} way */
  reach(island, way) {
    const reached = new Set(island ? [island] : []);
    for (const each of reached) for (const next of each[way]) reached.add(next);
    return reached;
  }

  /** How it is joined to the largest. @param {Island} island */
  describe(island) {
    if (island.number === 0) return "the largest";
    const [hasWayIn, hasWayOut] = [this.fromLargest.has(island), this.toLargest.has(island)];
    if (hasWayIn) return hasWayOut ? "links lead to the largest and back" : "links lead here from the largest, and none back";
    return hasWayOut ? "links lead to the largest, and none back" : "cut off from the largest";
  }
}
