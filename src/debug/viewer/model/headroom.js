// How much room there is over the ground, by the ceilings that its sectors store.

class Headroom {
  /** @param {Ground} ground */
  constructor(ground) {
    const sectors = ground.sectors.filter(({ triangles }) => triangles > 0);
    this.ground = ground;
    /** Up to where it is known. Zero if it is not. */
    this.limit = sectors.reduce((least, { headroomLimit }) => Math.min(least, headroomLimit), sectors.length ? Infinity : 0);
    /** The height of the body that the mesh was made for. */
    this.least = sectors.reduce((least, { height }) => Math.min(least, height), this.limit);
    /** What is nearer to the ground than this is the ground itself, as the treads of stairs are. */
    this.floor = this.least / 2;
    this.ceilings = new TriangleTree(new Float64Array(sectors.flatMap(({ ceilings }) => ceilings ?? [])));
  }

  /** Infinity if it is more than the limit. @param {Vec} point */
  over(point) {
    return this.ceilings.nearestOver(point, this.floor, this.limit).gap;
  }

  /**
   * Visits each part of a triangle of the ground that lies under one ceiling.
   * @param {(triangle: number, polygon: Vec[], rooms: number[]) => void} visit
   */
  forEachPatch(visit) {
    for (let triangle = 0; triangle < this.ground.triangles.length; ++triangle) {
      const corners = this.ground.cornersOf(triangle);
      const { min, max } = boundsOf(corners.flat());
      this.ceilings.forEachIn(raised(min, this.floor), raised(max, this.limit), (index) => {
        const ceiling = this.ceilings.cornersOf(index);
        const room = (/** @type {Vec} */ point) => heightOn(ceiling, point) - point[1];
        const high = clipPolygon(overlapInPlan(corners, ceiling), (point) => room(point) - this.floor);
        const polygon = clipPolygon(high, (point) => this.limit - room(point));
        if (areaInPlan(polygon) > 1e-6) visit(triangle, polygon, polygon.map(room));
      });
    }
  }
}
