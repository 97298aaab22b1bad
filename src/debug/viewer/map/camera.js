// Where the map is seen from. Places on the screen are CSS pixels from its top left corner.

class Camera {
  /** The distance at which one metre fills half of the height. */
  static FOCUS = 2.75;
  target = [0, 0, 0];
  distance = 10;
  /** The view from above has no perspective, +X to the right and +Z down the page. The angles wait for its end. */
  isFromAbove = false;
  yaw = 0.35;
  pitch = 0.85;
  width = 1;
  height = 1;
  /** No height that is drawn is further than this from the target's. */
  depth = 100;

  /** The directions to the right, up the screen and toward the eye. */
  get axes() {
    const [yaw, pitch] = this.isFromAbove ? [0, Math.PI / 2] : [this.yaw, this.pitch];
    const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    return { right, up: cross(back, right), back };
  }

  /** The width of a pixel, for each metre that it is in front of the eye. */
  get pixelSize() {
    return 2 / (Camera.FOCUS * this.height);
  }

  /** In columns, from positions that are counted from `origin` to clip space. @param {Vec} origin */
  matrix(origin) {
    const { right, up, back } = this.axes;
    const shift = minus(origin, this.target);
    const row = (/** @type {Vec} */ axis, /** @type {number} */ scale, offset = 0) => [...plus([0, 0, 0], axis, scale), dot(axis, shift) * scale + offset];
    const near = this.distance / 100;
    const rows = [
      row(right, (Camera.FOCUS * this.height) / this.width),
      row(up, Camera.FOCUS),
      this.isFromAbove ? row(back, -this.distance / this.depth) : row(back, -1, this.distance - 2 * near),
      row(back, this.isFromAbove ? 0 : -1, this.distance),
    ];
    return [0, 1, 2, 3].flatMap((column) => rows.map((each) => each[column]));
  }

  /** Left and top, which are not numbers for a point behind the eye. @param {Vec} point */
  toScreen(point) {
    const { right, up, back } = this.axes;
    const offset = minus(point, this.target);
    const ahead = this.distance - (this.isFromAbove ? 0 : dot(offset, back));
    const size = ahead > 0 ? this.pixelSize * ahead : NaN;
    return [this.width / 2 + dot(offset, right) / size, this.height / 2 - dot(offset, up) / size];
  }

  /** @param {number} left @param {number} top @returns {Ray} */
  rayThrough(left, top) {
    const { right, up, back } = this.axes;
    const size = this.pixelSize * this.distance;
    const through = plus(plus(this.target, right, (left - this.width / 2) * size), up, (this.height / 2 - top) * size);
    const from = this.isFromAbove ? plus(through, back, this.depth) : plus(this.target, back, this.distance);
    return { from, way: plus([0, 0, 0], minus(through, from), 1 / distance(through, from)) };
  }

  /** Shows all of some points. @param {ArrayLike<number>} points x, y, z for each. */
  fit(points, leastSize = 1) {
    const { right, up, back } = this.axes;
    const { min, max } = boundsOf(points);
    this.target = between(min, max, 0.5);
    const slopes = [this.width, this.height].map((pixels) => 0.45 * pixels * this.pixelSize);
    const backness = this.isFromAbove ? 0 : 1;
    // The furthest that any point reaches toward each of the four edges of the view.
    const reach = [-Infinity, -Infinity, -Infinity, -Infinity];
    for (let index = 0; index < points.length / 3; ++index) {
      const offset = minus(pointOf(points, index), this.target);
      const [aside, nearer] = [[dot(offset, right), dot(offset, up)], backness * dot(offset, back)];
      for (let edge = 0; edge < 4; ++edge) reach[edge] = Math.max(reach[edge], (edge & 1 ? -1 : 1) * aside[edge >> 1] + nearer * slopes[edge >> 1]);
    }
    if (!points.length) reach.fill(0);
    this.target = plus(plus(this.target, right, (reach[0] - reach[1]) / 2), up, (reach[2] - reach[3]) / 2);
    this.distance = Math.max(...slopes.map((slope, axis) => Math.max(reach[2 * axis] + reach[2 * axis + 1], leastSize) / (2 * slope)));
  }

  /** Drags the ground by so many pixels. @param {number} left @param {number} top */
  pan(left, top) {
    const { right, back } = this.axes;
    const size = this.pixelSize * this.distance;
    this.target = plus(plus(this.target, right, -left * size), cross([0, 1, 0], right), (top * size) / Math.max(back[1], 0.3));
  }

  /** Turns it by a drag of so many pixels. @param {number} left @param {number} top */
  orbit(left, top) {
    if (this.isFromAbove) Object.assign(this, { isFromAbove: false, yaw: 0, pitch: Math.PI / 2 });
    this.yaw -= left / 160;
    this.pitch = clamp(this.pitch + top / 160, 0.03, Math.PI / 2);
  }

  /** Comes nearer by a factor, and keeps a point where it is on the screen. @param {number} factor @param {Vec} fixed */
  zoom(factor, fixed) {
    const after = clamp(this.distance / factor, 0.05, 1e7);
    this.target = between(fixed, this.target, after / this.distance);
    this.distance = after;
  }
}
