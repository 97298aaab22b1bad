/**
 * @typedef {object} Edit A stroke of paint or a crate.
 * @property {number[]} numbers The engine's, for its parts.
 * @property {Vec[]} points Where the brush went, or where the crate stands.
 * @property {number} radius Of the brush, or half the side of the crate.
 * @property {number} [tag] A crate has none.
 */

/** What has been painted and dropped, in order. */
class EditList {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Edit[]} */
    this.all = [];
  }

  /** @param {Vec} at @param {number} side */
  dropCrate(at, side) {
    this.all.push({ numbers: [this.engine.call("DropCrate", ...at, side)], points: [at], radius: side / 2 });
  }

  /** @param {number} tag @param {Vec} at @param {number} radius */
  beginStroke(tag, at, radius) {
    /** @type {Edit} */
    const stroke = { numbers: [], points: [], radius, tag };
    this.drawOn(stroke, at);
    this.all.push(stroke);
    return stroke;
  }

  /** @param {Edit} stroke @param {Vec} to */
  drawOn({ numbers, points, radius, tag = -1 }, to) {
    const from = points.at(-1) ?? to;
    numbers.push(this.engine.call("Paint", tag, ...(EditList.areJoined(from, to) ? from : to), ...to, radius));
    points.push(to);
  }

  /** Where the pointer slips from one storey to another, the brush is lifted. @param {Vec} from @param {Vec} to */
  static areJoined(from, to) {
    return Math.abs(to[1] - from[1]) < Math.min(2, 0.5 + distanceInPlan(from, to));
  }

  /** The last stroke that covers a point of the ground. @param {Vec} at */
  strokeAt(at) {
    return this.all.filter(({ points, radius, tag }) => tag !== undefined && points.some((to, index) => {
      const from = index > 0 && EditList.areJoined(points[index - 1], to) ? points[index - 1] : to;
      const nearest = between(from, to, nearestShare(from, to, at));
      return distanceInPlan(at, nearest) <= radius && Math.abs(at[1] - nearest[1]) <= Math.max(0.5, radius);
    })).at(-1);
  }

  /** @param {Edit[]} edits */
  remove(edits) {
    for (const number of edits.flatMap((edit) => edit.numbers)) this.engine.call("RemoveEdit", number);
    this.all = this.all.filter((edit) => !edits.includes(edit));
  }
}
