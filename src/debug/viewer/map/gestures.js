// Turns the mouse and fingers into moves of the camera, clicks, and the use of a tool.

/** `down` says whether it takes the press. @typedef {{down(left: number, top: number): boolean, move(left: number, top: number): void, up(left: number, top: number): void}} Tool */

class Gestures {
  /** A press that travels no more pixels than this is a click. */
  static CLICK_SLACK = 4;
  /** Where each pointer that is down was last. @type {Map<number, number[]>} */
  #pointers = new Map();
  #travelled = 0;
  #pans = false;
  /** The one that has taken the press. @type {Tool | undefined} */
  #tool;

  /** @param {MapView} map */
  constructor(map) {
    this.map = map;
    const { canvas } = map;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#release(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      map.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    }, { passive: false });
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, button, shiftKey, offsetX: left, offsetY: top }) {
    this.map.canvas.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, [left, top]);
    const isMain = button === 0 && !shiftKey && this.#pointers.size === 1;
    this.#travelled = isMain ? 0 : Infinity;
    // From above the main button pans, and the others lead back to three dimensions.
    this.#pans = isMain === this.map.camera.isFromAbove;
    if (isMain && this.map.tool?.down(left, top)) this.#tool = this.map.tool;
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, offsetX: left, offsetY: top }) {
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    this.#pointers.set(pointerId, [left, top]);
    const [across, down] = [left - last[0], top - last[1]];
    this.#travelled += Math.hypot(across, down);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (this.#tool) {
      this.#tool.move(left, top);
    } else if (other) {
      this.map.pan(across / 2, down / 2);
      const spread = (/** @type {number[]} */ finger) => Math.hypot(finger[0] - other[0], finger[1] - other[1]) || 1;
      this.map.zoom(spread([left, top]) / spread(last), (left + other[0]) / 2, (top + other[1]) / 2);
    } else if (this.#travelled > Gestures.CLICK_SLACK) {
      if (this.#pans) this.map.pan(across, down);
      else this.map.orbit(across, down);
    }
  }

  /** @param {PointerEvent} event */
  #release({ type, pointerId, offsetX: left, offsetY: top }) {
    if (!this.#pointers.delete(pointerId)) return;
    if (this.#tool) this.#tool.up(left, top);
    else if (type === "pointerup" && this.#travelled <= Gestures.CLICK_SLACK) this.map.click(left, top);
    this.#tool = undefined;
    this.#travelled = Infinity;
  }
}
