// The controls and the clock.

class Viewer {
  camera = new Camera();
  panel = new BotPanel();
  map = element("map", HTMLCanvasElement);
  scrub = element("scrub", HTMLInputElement);
  isPlaying = false;
  hasFrameComing = false;
  /** Until the user pans or zooms, the map follows the size of the window. */
  isFitted = true;
  lastFrameAt = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.time = replay.start;
    this.bounds = boundsOf(replay);
    this.ground = new GroundPainter(replay, element("ground", HTMLCanvasElement));
    document.title = replay.title || document.title;
    setText("title", document.title);
    fillLists(replay);
    if (replay.views.length === 1) element("view", HTMLSelectElement).value = "0";
    this.setUpControls();
    this.setUpPointer();
    new ResizeObserver(() => this.requestFrame()).observe(this.map);
    this.setPlaying(true);
  }

  setUpControls() {
    Object.assign(this.scrub, { min: this.replay.start, max: this.replay.end });
    const range = { min: Math.floor(this.bounds.min[1]), max: Math.ceil(this.bounds.max[1]) };
    Object.assign(element("lowest", HTMLInputElement), range, { value: range.min });
    Object.assign(element("highest", HTMLInputElement), range, { value: range.max });
    element("heights", HTMLElement).hidden = range.min === range.max;

    document.addEventListener("input", () => this.requestFrame());
    this.scrub.addEventListener("input", () => {
      this.time = this.scrub.valueAsNumber;
      this.setPlaying(false);
    });
    const bots = element("bot", HTMLSelectElement);
    bots.addEventListener("input", () => this.choose(Number(bots.value)));
    element("play", HTMLElement).addEventListener("click", () => this.setPlaying(!this.isPlaying));
    element("fit", HTMLElement).addEventListener("click", () => {
      this.isFitted = true;
      this.requestFrame();
    });
    document.addEventListener("keydown", (event) => {
      if (event.key !== " " || (event.target !== document.body && event.target !== this.scrub)) return;
      event.preventDefault();
      this.setPlaying(!this.isPlaying);
    });
  }

  setUpPointer() {
    const clickSlack = 4;
    /** @type {{left: number, top: number, travelled: number} | undefined} */
    let drag;
    this.map.addEventListener("pointerdown", (event) => {
      drag = { left: event.offsetX, top: event.offsetY, travelled: 0 };
      this.map.setPointerCapture(event.pointerId);
    });
    this.map.addEventListener("pointermove", ({ offsetX: left, offsetY: top }) => {
      if (!drag) return;
      const travelled = drag.travelled + Math.hypot(left - drag.left, top - drag.top);
      if (travelled > clickSlack) this.moveCamera().pan(left - drag.left, top - drag.top);
      drag = { left, top, travelled };
    });
    this.map.addEventListener("pointerup", (event) => {
      if (drag && drag.travelled <= clickSlack) {
        this.choose(pickBot(this.replay, this.camera, this.readChoice(), event.offsetX, event.offsetY));
      }
    });
    this.map.addEventListener("lostpointercapture", () => (drag = undefined));
    const zoom = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.moveCamera().zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    };
    this.map.addEventListener("wheel", zoom, { passive: false });
  }

  moveCamera() {
    this.isFitted = false;
    this.requestFrame();
    return this.camera;
  }

  /** Inspects a bot, and shows the ground as it sees it. @param {number} bot */
  choose(bot) {
    element("bot", HTMLSelectElement).value = String(bot);
    if (bot >= 0) element("view", HTMLSelectElement).value = String(this.replay.bots[bot].view);
    this.requestFrame();
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    if (isPlaying && this.time >= this.replay.end) this.time = this.replay.start;
    this.isPlaying = isPlaying;
    this.lastFrameAt = performance.now();
    setText("play", isPlaying ? "Pause" : "Play");
    this.requestFrame();
  }

  /** @returns {Choice} */
  readChoice() {
    const heights = ["lowest", "highest"].map((id) => element(id, HTMLInputElement).valueAsNumber);
    return {
      time: this.time,
      view: Number(element("view", HTMLSelectElement).value),
      bot: Number(element("bot", HTMLSelectElement).value),
      heat: element("heat", HTMLInputElement).checked,
      paths: element("paths", HTMLInputElement).checked,
      lowest: Math.min(...heights),
      highest: Math.max(...heights),
    };
  }

  requestFrame() {
    if (this.hasFrameComing) return;
    this.hasFrameComing = true;
    requestAnimationFrame(() => {
      this.hasFrameComing = false;
      if (this.isPlaying) this.advance();
      this.paint();
    });
  }

  advance() {
    // A hidden tab gets no frames, and should carry on where it was.
    const longestFrame = 0.25;
    const now = performance.now();
    const elapsed = Math.min((now - this.lastFrameAt) / 1000, longestFrame);
    this.lastFrameAt = now;
    this.time = Math.min(this.time + elapsed * Number(element("speed", HTMLSelectElement).value), this.replay.end);
    if (this.time < this.replay.end) this.requestFrame();
    else this.setPlaying(false);
  }

  paint() {
    const choice = this.readChoice();
    Object.assign(this.camera, { width: Math.max(this.map.clientWidth, 1), height: Math.max(this.map.clientHeight, 1) });
    if (this.isFitted) this.camera.fit(this.bounds);
    this.ground.paint(this.camera, choice);
    paintBots(this.map, this.replay, this.camera, choice);
    this.panel.show(this.replay, choice);

    this.scrub.valueAsNumber = this.time;
    const dearest = Number(this.ground.dearest.toPrecision(3));
    setText("clock", `${this.time.toFixed(2)} / ${this.replay.end.toFixed(2)} s`);
    setText("height-range", `${choice.lowest.toFixed(1)} to ${choice.highest.toFixed(1)} m`);
    setText("heat-legend", dearest > 1 ? `cost, from 1 to ${dearest}` : "cost above 1");
  }
}

const viewer = new Viewer(JSON.parse(element("replay", HTMLScriptElement).text));
