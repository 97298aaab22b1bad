/** @typedef {"look" | "start" | "goal" | "paint" | "crate" | "erase"} ToolName */

const PIN_PIXELS = 32;

/** What the main button does on the map. The start and the goal can be dragged whichever tool is chosen. */
class MapTools {
  /** @param {Playground} playground */
  constructor(playground) {
    this.playground = playground;
    /** @type {((at: Vec) => void) | undefined} Hears of the ground under the pointer while the button is down. */
    this.drag = undefined;
    /** From the place that is dragged to the pointer, in pixels. */
    this.grip = [0, 0];
    /** A pin that is taken from under a floor stays under it. */
    this.highest = Infinity;
  }

  /** True if it takes the press, and false if the camera gets it. @param {number} left @param {number} top */
  down(left, top) {
    const { playground } = this;
    const { tool, brush } = playground.panel;
    const pin = this.pinAt(left, top);
    const crate = this.crateAt(left, top);
    const at = playground.viewer.map.groundAt(left, top);
    this.grip = pin?.grip ?? [0, 0];
    const held = pin && playground.standing[pin.end];
    this.highest = held && !playground.viewer.map.isInSight(held) ? held[1] + 2 * LEAST_STOREY : Infinity;
    if (pin) {
      this.drag = (to) => playground.previewEnd(pin.end, to);
    } else if (crate && (tool === "crate" || tool === "erase")) {
      playground.change(() => playground.edits.remove([crate]));
    } else if (!at || tool === "look") {
      return false;
    } else if (tool === "start" || tool === "goal") {
      this.drag = (to) => playground.previewEnd(tool, to);
      this.drag(at);
    } else if (tool === "crate") {
      playground.change(() => playground.edits.dropCrate(at, brush.crateSide));
    } else if (tool === "paint") {
      playground.change(() => {
        const stroke = playground.edits.beginStroke(brush.tag, at, brush.radius);
        this.drag = (to) => {
          if (distance(stroke.points[stroke.points.length - 1], to) >= stroke.radius) playground.change(() => playground.edits.drawOn(stroke, to));
        };
      });
    } else {
      const stroke = playground.edits.strokeAt(at);
      if (!stroke) return false;
      playground.change(() => playground.edits.remove([stroke]));
    }
    return true;
  }

  /** @param {number} left @param {number} top */
  move(left, top) {
    const at = this.drag && this.playground.viewer.map.groundAt(left - this.grip[0], top - this.grip[1], this.highest);
    if (at) this.drag?.(at);
  }

  up() {
    if (this.drag) this.playground.settle();
    this.drag = undefined;
  }

  /** The pin under the pointer, and how far the pointer is from its tip. @param {number} left @param {number} top */
  pinAt(left, top) {
    const { standing, viewer } = this.playground;
    return /** @type {const} */ (["goal", "start"])
      .map((end) => {
        const tip = viewer.map.camera.toScreen(standing[end]);
        const grip = [left - tip[0], top - tip[1]];
        return { end, grip, gap: Math.hypot(grip[0], grip[1] + 0.6 * PIN_PIXELS) };
      })
      .filter(({ gap }) => gap <= 0.75 * PIN_PIXELS)
      .sort((a, b) => a.gap - b.gap)
      .at(0);
  }

  /** There is no ground under a crate, so it is found by the box round its picture. @param {number} left @param {number} top */
  crateAt(left, top) {
    return this.playground.edits.all.filter(({ tag, points: [[x, y, z]], radius }) => {
      if (tag !== undefined || !this.playground.viewer.map.isInSight([x, y + 2 * radius, z])) return false;
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
        this.playground.viewer.map.camera.toScreen([x + (bits & 1 ? radius : -radius), y + (bits & 2 ? 2 * radius : 0), z + (bits & 4 ? radius : -radius)]));
      return [left, top].every((value, axis) =>
        corners.some((corner) => corner[axis] <= value) && corners.some((corner) => corner[axis] >= value));
    }).at(-1);
  }
}
