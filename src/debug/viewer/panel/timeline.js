// The clock's controls, and the events over time in a row for each group.

class Timeline {
  #scrub = element("scrub", HTMLInputElement);
  #lanes = element("lanes", HTMLCanvasElement);
  #watch = new Watch();
  #size = { width: 0, height: 0 };
  /** @type {Happening[]} */
  #events = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    part("play").addEventListener("click", () => viewer.setPlaying(!viewer.isPlaying));
    part("back").addEventListener("click", () => viewer.step(-1));
    part("forth").addEventListener("click", () => viewer.step(1));
    this.#scrub.addEventListener("input", () => this.#stopAt(this.#scrub.valueAsNumber));
    this.#lanes.addEventListener("click", ({ offsetX, offsetY }) => {
      const event = this.#eventAt(offsetX, offsetY);
      const { start, end } = viewer.replay;
      if (event) viewer.visitEvent(event);
      else this.#stopAt(start + ((end - start) * offsetX) / this.#lanes.clientWidth);
    });
    this.#lanes.addEventListener("pointermove", ({ offsetX, offsetY }) => this.#showTip(offsetX, offsetY));
    this.#lanes.addEventListener("pointerleave", () => (part("tip").hidden = true));
  }

  /** @param {number} time */
  #stopAt(time) {
    this.viewer.setPlaying(false);
    this.viewer.seek(time);
  }

  /** The middle of an event's tick, in the canvas's CSS pixels. @param {Happening} event */
  placeOf({ time, kind }) {
    const { width, height } = this.#size;
    const { start, end } = this.viewer.replay;
    return [clamp((width * (time - start)) / (end - start || 1), 1.5, width - 1.5), (height * (EVENT_LOOKS[kind].group + 0.5)) / EVENT_GROUPS.length];
  }

  /** Those of the chosen bot and of the world come before others. @param {number} left @param {number} top */
  #eventAt(left, top) {
    /** @type {{event?: Happening, gap: number}} */
    let best = { gap: 7 };
    for (const event of this.#events) {
      const [x, y] = this.placeOf(event);
      const gap = Math.hypot(x - left, y - top) + (this.#isFaint(event) ? 3 : 0);
      if (gap < best.gap) best = { event, gap };
    }
    return best.event;
  }

  /** @param {Happening} event */
  #isFaint({ bot }) {
    const chosen = this.viewer.subject.bot;
    return Boolean(chosen && bot && bot !== chosen);
  }

  /** @param {number} left @param {number} top */
  #showTip(left, top) {
    const [tip, event] = [part("tip"), this.#eventAt(left, top)];
    const group = EVENT_GROUPS[clamp(Math.floor((EVENT_GROUPS.length * top) / this.#lanes.clientHeight), 0, EVENT_GROUPS.length - 1)];
    setText(tip, event ? `${seconds(event.time)}: ${event.title}: ${event.cause}` : group);
    tip.hidden = false;
    tip.style.left = "0";
    tip.style.left = `${clamp(left - tip.offsetWidth / 2, 0, this.#lanes.clientWidth - tip.offsetWidth)}px`;
  }

  /** @param {Happening[]} events */
  update(events) {
    const { replay, time, isPlaying, subject } = this.viewer;
    Object.assign(this.#scrub, { min: replay.start, max: replay.end, valueAsNumber: time });
    setText(part("clock"), `${time.toFixed(2)} / ${seconds(replay.end)}`);
    setText(part("play"), isPlaying ? "Pause" : "Play");
    this.#events = events;
    if (this.#watch.hasChanged(events, subject.bot, this.#lanes.clientWidth, devicePixelRatio)) this.#paint();
  }

  #paint() {
    const lanes = this.#lanes;
    const size = (this.#size = { width: lanes.clientWidth, height: lanes.clientHeight });
    Object.assign(lanes, { width: size.width * devicePixelRatio, height: size.height * devicePixelRatio });
    const pen = /** @type {CanvasRenderingContext2D} */ (lanes.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    const height = size.height / EVENT_GROUPS.length - 1;
    for (const isFaint of [true, false]) {
      const painted = new Set();
      for (const event of this.#events) {
        const [x, y] = this.placeOf(event);
        const key = Math.round(x) * size.height + y;
        if (this.#isFaint(event) !== isFaint || painted.has(key)) continue;
        painted.add(key);
        pen.fillStyle = toCss(mix(EVENT_LOOKS[event.kind].colour, 0xf1f3f5, isFaint ? 0.75 : 0));
        pen.fillRect(Math.round(x) - 1.5, y - height / 2, 3, height);
      }
    }
  }
}
