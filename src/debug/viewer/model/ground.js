// The world between two edits, without its bots and obstacles.

/** A gap in height that is less than this is a step, and not room under a floor. */
const LEAST_STOREY = 0.5;

class Ground {
  /** The shape of each triangle. @type {number[]} */
  triangles = [];
  /** @type {number[]} */
  borders = [];
  /** @type {SectorLook[]} */
  sectors = [];
  /** @type {{thing: Thing, look: VolumeLook}[]} */
  volumes = [];
  /** @type {{thing: Thing, look: LinkLook}[]} */
  links = [];
  /** @type {Set<number>} */
  #walls = new Set();
  /** @type {TriangleTree | undefined} */
  #tree;
  /** @type {Int32Array | undefined} */
  #neighbours;
  /** @type {Islands | undefined} */
  #islands;
  /** @type {Headroom | undefined} */
  #headroom;
  /** @type {Float64Array | undefined} */
  #footings;

  /** @param {Replay} replay @param {number} time @param {number} epoch */
  constructor(replay, time, epoch) {
    this.replay = replay;
    this.epoch = epoch;
    const { shapes, vertices, shapeTimes } = replay;
    this.vertexCount = vertices.length / 3;
    for (let shape = 0; shapeTimes.born[shape] <= time; ++shape) {
      if (shapeTimes.died[shape] <= time) continue;
      const first = NUMBERS_PER_SHAPE * shape;
      if (shapes[first] === WALL_SHAPE) this.#walls.add(shapes[first + 2] * this.vertexCount + shapes[first + 3]);
      else (shapes[first] === GROUND_SHAPE ? this.triangles : this.borders).push(shape);
    }
    /** Nine numbers for each triangle. */
    this.corners = new Float64Array(9 * this.triangles.length);
    for (let index = 0; index < this.corners.length; ++index) {
      this.corners[index] = vertices[3 * this.vertexOf(Math.floor(index / 3)) + (index % 3)];
    }
    this.bounds = boundsOf(this.corners);
    for (const thing of replay.things) {
      const look = lookAt(thing, time);
      if (look?.kind === "sector") this.sectors.push(look);
      if (look?.kind === "volume") this.volumes.push({ thing, look });
      if (look?.kind === "link") this.links.push({ thing, look });
    }
  }

  /** Edge 3t + k of triangle t runs from its corner k to the next. This is the vertex at its start. @param {number} edge */
  vertexOf(edge) {
    return this.replay.shapes[NUMBERS_PER_SHAPE * this.triangles[Math.floor(edge / 3)] + 2 + (edge % 3)];
  }

  /** @param {number} edge */
  static nextEdge(edge) {
    return edge % 3 === 2 ? edge - 2 : edge + 1;
  }

  /** @param {number} edge */
  isWall(edge) {
    return this.#walls.has(this.vertexOf(edge) * this.vertexCount + this.vertexOf(Ground.nextEdge(edge)));
  }

  /** @param {number} triangle */
  tagOf(triangle) {
    return this.replay.shapes[NUMBERS_PER_SHAPE * this.triangles[triangle] + 1];
  }

  /** @param {number} triangle */
  cornersOf(triangle) {
    return triangleOf(this.corners, triangle);
  }

  /** The triangle that something at a point stands on, or -1. @param {Vec} point */
  triangleUnder(point) {
    return this.tree.nearestOver(point, -2, LEAST_STOREY).triangle;
  }

  /** How far above a point the next floor is, if that is within `reach`; else infinity. @param {Vec} point @param {number} reach */
  roomOver(point, reach) {
    return point[1] + LEAST_STOREY > this.bounds.max[1] ? Infinity : this.tree.nearestOver(point, LEAST_STOREY, reach).gap;
  }

  /** A volume's prism, less what reaches far above or below all ground. @param {VolumeLook} volume @returns {Prism} */
  prismOfVolume(volume) {
    const within = (/** @type {number} */ height) => clamp(height, this.bounds.min[1] - 0.3, this.bounds.max[1] + 2);
    return { outline: prismOf(volume).outline, bottom: within(volume.bottom), top: within(volume.top) };
  }

  // These take a while on a large mesh, and so are made on first use.

  get tree() {
    return (this.#tree ??= new TriangleTree(this.corners));
  }

  get neighbours() {
    return (this.#neighbours ??= findNeighbours(this));
  }

  get islands() {
    return (this.#islands ??= new Islands(this));
  }

  get headroom() {
    return (this.#headroom ??= new Headroom(this));
  }

  get footings() {
    return (this.#footings ??= findFootings(this));
  }
}
