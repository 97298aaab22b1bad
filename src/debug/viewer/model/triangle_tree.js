// Finds triangles by place.

/** Boxes around groups of triangles that lie near each other, and around groups of those. */
class TriangleTree {
  static FAN = 8;
  /** From the triangles' own boxes up to the one around all. Each is its low and its high corner. @type {Float64Array[]} */
  levels = [];

  /** @param {Float64Array} corners Nine numbers for each triangle. */
  constructor(corners) {
    this.corners = corners;
    this.order = TriangleTree.sortByPlace(corners);
    let boxes = new Float64Array(6 * this.order.length);
    this.order.forEach((triangle, index) => {
      for (let axis = 0, first = 9 * triangle; axis < 3; ++axis, ++first) {
        boxes[6 * index + axis] = Math.min(corners[first], corners[first + 3], corners[first + 6]);
        boxes[6 * index + axis + 3] = Math.max(corners[first], corners[first + 3], corners[first + 6]);
      }
    });
    this.levels.push(boxes);
    while (boxes.length > 6) this.levels.push((boxes = TriangleTree.group(boxes)));
  }

  /** Along a Z-shaped curve in plan. @param {Float64Array} corners */
  static sortByPlace(corners) {
    const { min, max } = boundsOf(corners);
    const scale = (2 ** 14 - 1) / (Math.max(max[0] - min[0], max[2] - min[2]) || 1);
    const spread = (/** @type {number} */ bits) => {
      bits = (bits | (bits << 8)) & 0x00ff00ff;
      bits = (bits | (bits << 4)) & 0x0f0f0f0f;
      bits = (bits | (bits << 2)) & 0x33333333;
      return (bits | (bits << 1)) & 0x55555555;
    };
    const cell = (/** @type {number} */ first, /** @type {number} */ axis) =>
      spread(((corners[first + axis] + corners[first + axis + 3] + corners[first + axis + 6]) / 3 - min[axis]) * scale);
    // Each key ends in its triangle's number, so that plain numbers can be sorted.
    const room = 2 ** 24;
    const keys = new Float64Array(corners.length / 9).map((_, triangle) => (cell(9 * triangle, 0) + 2 * cell(9 * triangle, 2)) * room + triangle);
    return new Uint32Array(keys.sort().map((key) => key % room));
  }

  /** @param {Float64Array} boxes */
  static group(boxes) {
    const groups = new Float64Array(6 * Math.ceil(boxes.length / 6 / TriangleTree.FAN));
    for (let box = 0; box < boxes.length / 6; ++box) {
      const group = 6 * Math.floor(box / TriangleTree.FAN);
      for (let part = 0; part < 6; ++part) {
        const value = boxes[6 * box + part];
        const isBeyond = part < 3 ? value < groups[group + part] : value > groups[group + part];
        if (isBeyond || box % TriangleTree.FAN === 0) groups[group + part] = value;
      }
    }
    return groups;
  }

  /** @param {number} triangle */
  cornersOf(triangle) {
    return triangleOf(this.corners, triangle);
  }

  /** @param {(boxes: Float64Array, first: number) => boolean} isWanted @param {(triangle: number) => void} visit */
  search(isWanted, visit, level = this.levels.length - 1, begin = 0) {
    const boxes = this.levels[level];
    for (let box = begin; box < begin + TriangleTree.FAN && 6 * box < boxes.length; ++box) {
      if (!isWanted(boxes, 6 * box)) continue;
      if (level === 0) visit(this.order[box]);
      else this.search(isWanted, visit, level - 1, box * TriangleTree.FAN);
    }
  }

  /** Visits those whose boxes reach into a box. @param {Vec} min @param {Vec} max @param {(triangle: number) => void} visit */
  forEachIn(min, max, visit) {
    this.search((boxes, first) =>
      boxes[first] <= max[0] && boxes[first + 3] >= min[0] && boxes[first + 2] <= max[2] && boxes[first + 5] >= min[2] &&
      boxes[first + 1] <= max[1] && boxes[first + 4] >= min[1], visit);
  }

  /**
   * Of those that are from `least` to `most` metres above a point, the one that is nearest to it.
   * @param {Vec} point @param {number} least @param {number} most
   */
  nearestOver(point, least, most) {
    // Coordinates are rounded, so a point on an edge may lie just outside it.
    const slack = 0.005;
    const best = { triangle: -1, gap: Infinity };
    this.forEachIn(plus(point, [-slack, least, -slack]), plus(point, [slack, most, slack]), (triangle) => {
      const corners = this.cornersOf(triangle);
      const sign = Math.sign(turnOf(corners[0], corners[1], corners[2]));
      const holds = corners.every((a, side) => {
        const b = corners[(side + 1) % 3];
        return sign * turnOf(a, b, point) >= -slack * distanceInPlan(a, b);
      });
      const gap = holds ? heightOn(corners, point) - point[1] : NaN;
      if (gap >= least && gap <= most && Math.abs(gap) < Math.abs(best.gap)) Object.assign(best, { triangle, gap });
    });
    return best;
  }

  /** The first that a ray meets at a point that counts. @param {Ray} ray @param {(triangle: number, at: Vec) => boolean} counts */
  firstOn(ray, counts) {
    const best = { triangle: -1, far: Infinity };
    const isOnRay = (/** @type {Float64Array} */ boxes, /** @type {number} */ first) => {
      let [enters, leaves] = [0, best.far];
      for (let axis = 0; axis < 3; ++axis) {
        const a = (boxes[first + axis] - 1e-6 - ray.from[axis]) / ray.way[axis];
        const b = (boxes[first + axis + 3] + 1e-6 - ray.from[axis]) / ray.way[axis];
        enters = Math.max(enters, Math.min(a, b));
        leaves = Math.min(leaves, Math.max(a, b));
      }
      return enters <= leaves;
    };
    this.search(isOnRay, (triangle) => {
      const far = rayToTriangle(ray, this.cornersOf(triangle));
      if (far < best.far && counts(triangle, plus(ray.from, ray.way, far))) Object.assign(best, { triangle, far });
    });
    return best;
  }
}

/** The box around a list that holds x, y, z for each point. @param {ArrayLike<number>} points */
function boundsOf(points) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let index = 0; index < points.length; ++index) {
    min[index % 3] = Math.min(min[index % 3], points[index]);
    max[index % 3] = Math.max(max[index % 3], points[index]);
  }
  return points.length ? { min, max } : { min: [0, 0, 0], max: [0, 0, 0] };
}
