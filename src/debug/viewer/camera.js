// The view from above: +X to the right and +Z down the page.

class Camera {
  /** The middle of the window, in the world. */
  x = 0;
  z = 0;
  /** CSS pixels a metre. */
  scale = 1;
  width = 1;
  height = 1;

  /** @param {{min: number[], max: number[]}} bounds */
  fit({ min, max }) {
    this.x = (min[0] + max[0]) / 2;
    this.z = (min[2] + max[2]) / 2;
    this.scale = 0.94 * Math.min(this.width / Math.max(max[0] - min[0], 1), this.height / Math.max(max[2] - min[2], 1));
  }

  /** @param {number} left @param {number} top */
  toWorld(left, top) {
    return { x: this.x + (left - this.width / 2) / this.scale, z: this.z + (top - this.height / 2) / this.scale };
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.x -= right / this.scale;
    this.z -= down / this.scale;
  }

  /** Keeps the point under the pointer in place. @param {number} factor @param {number} left @param {number} top */
  zoom(factor, left, top) {
    const before = this.toWorld(left, top);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-4), 5000);
    const after = this.toWorld(left, top);
    this.x += before.x - after.x;
    this.z += before.z - after.z;
  }

  /** Clears a canvas and sets it up for drawing in metres. @param {HTMLCanvasElement} canvas */
  begin(canvas) {
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const scale = this.scale * devicePixelRatio;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.x * scale, height / 2 - this.z * scale);
    return pen;
  }

  /**
   * Sets a line whose width and dashes are in pixels.
   * @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width @param {number[]} dashes
   */
  setLine(pen, colour, width, dashes = []) {
    pen.strokeStyle = colour;
    pen.lineWidth = width / this.scale;
    pen.setLineDash(dashes.map((dash) => dash / this.scale));
  }
}
