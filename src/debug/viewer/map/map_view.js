// The map: its camera, and what is drawn on it.

/**
 * What the user has chosen to see. `listed` are the bots that the filters let through.
 * @typedef {{time: number, view: View | undefined, colouring: Colouring, subject: Subject, listed: Set<Bot>,
 *     lowest: number, highest: number, showsRoutes: boolean, showsLinks: boolean, showsLevel: boolean,
 *     showsTriangles: boolean, isLive: boolean}} Choice
 */

class MapView {
  camera = new Camera();
  /** Until the user moves the camera, the map follows the size of the window. */
  isFitted = true;
  /** Whether the camera keeps to the chosen bot, and the floors above that are cut away. */
  isFollowing = false;
  /** Is offered each press of the main button. @type {Tool | undefined} */
  tool;
  /** Draws more on every frame. @type {((sketch: Sketch) => void) | undefined} */
  extras;
  /** @type {Renderer | undefined} */
  #renderer;
  #sketches = { ground: new Sketch(), level: new Sketch(), bots: new Sketch(), sought: new Sketch() };
  #watches = { ground: new Watch(), level: new Watch(), fit: new Watch(), origin: new Watch() };
  #origin = [0, 0, 0];
  /** What was last painted. @type {{picker: Picker, figures: Figure[], choice: Choice} | undefined} */
  #shown;

  /** @param {HTMLCanvasElement} canvas @param {{changed(): void, picked(subject: Subject): void}} listener */
  constructor(canvas, listener) {
    this.canvas = canvas;
    this.listener = listener;
    new Gestures(this);
    new ResizeObserver(() => listener.changed()).observe(canvas);
    // The shaders smooth their own edges, which costs far less where the browser draws in software.
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
    if (!gl) {
      showMessage("The map needs WebGL 2, which this browser does not offer. The lists and the timeline work without it.");
      return;
    }
    this.#renderer = new Renderer(gl);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = new Renderer(gl);
      listener.changed();
    });
  }

  /** @param {Replay} replay @param {Choice} choice */
  paint(replay, choice) {
    const { camera } = this;
    const { time, subject } = choice;
    const ground = replay.groundAt(time);
    Object.assign(camera, { width: Math.max(this.canvas.clientWidth, 1), height: Math.max(this.canvas.clientHeight, 1) });
    if (this.#watches.origin.hasChanged(replay, replay.vertices.length > 0)) this.#origin = replay.vertices.length ? pointOf(replay.vertices, 0) : [0, 0, 0];
    const followed = this.isFollowing ? subject.bot : undefined;
    const heights = { lowest: choice.lowest, highest: choice.highest, cut: followed ? this.#follow(followed, ground, time) : Infinity };
    if (this.#watches.fit.hasChanged(replay, this.isFitted, camera.width, camera.height, camera.isFromAbove) && this.isFitted) this.#fitTo(ground, time);
    camera.depth = 1000 + Math.abs(camera.target[1] - ground.bounds.min[1]) + Math.abs(camera.target[1] - ground.bounds.max[1]);

    const sketches = this.#sketches;
    this.#sketchWorld(ground, choice, Boolean(followed));
    // What is below the cut is shown whatever it stands on, and most is.
    const findFooting = footingFinder(ground);
    const footingOf = followed && ((/** @type {Vec} */ point) => (point[1] > heights.cut ? findFooting(point) : Infinity));
    for (const sketch of [sketches.bots, sketches.sought]) sketch.begin(this.#origin, ground, footingOf);
    for (const thing of replay.obstacles) {
      const look = lookAt(thing, time);
      if (look?.kind === "obstacle") drawObstacle(sketches.bots, look);
    }
    const figures = new BotPainter(sketches.bots, sketches.sought, time).drawAll(ground, choice);
    if (subject.thing) drawChosenThing(sketches.sought, ground, nearestLook(subject.thing, time));
    if (subject.island && ground.islands.all.includes(subject.island)) drawIslandOutline(sketches.sought, ground, subject.island);
    if (subject.spot) sketches.sought.mark(subject.spot, "dot", COLOURS.chosen, 16);
    this.extras?.(sketches.sought);

    const level = choice.showsLevel && replay.level ? sketches.level : undefined;
    this.#renderer?.draw(camera, heights, { ...sketches, level });
    this.#shown = { picker: new Picker(camera, ground, heights), figures, choice };
  }

  /** Sketches anew what an edit or a choice has changed. @param {Ground} ground @param {Choice} choice @param {boolean} isCutAway */
  #sketchWorld(ground, { view, time, colouring, showsTriangles, showsLinks }, isCutAway) {
    const { replay } = ground;
    const tariff = Tariff.of(replay, view, time);
    if (this.#watches.ground.hasChanged(ground, this.#origin, view, tariff, colouring, showsTriangles, showsLinks, isCutAway)) {
      const sketch = this.#sketches.ground.begin(this.#origin, ground);
      drawGround(sketch, ground, { colouring: colouring === "cost" && !view ? "tags" : colouring, tariff, showsTriangles, isCutAway });
      drawVolumes(sketch, ground);
      if (showsLinks) drawLinks(sketch, ground, tariff);
    }
    if (this.#watches.level.hasChanged(replay.level, this.#origin) && replay.level) drawLevel(this.#sketches.level.begin(this.#origin, ground), replay.level);
  }

  /** Returns the height of the cut. @param {Bot} bot @param {Ground} ground @param {number} time */
  #follow(bot, ground, time) {
    const feet = bot.positionAt(time);
    this.camera.target = feet;
    const { height } = bot.guiseAt(time);
    return feet[1] + Math.min(height, ground.roomOver(feet, height + 0.2) - 0.2);
  }

  /** Bots count only where there is no ground, since one may have fallen out of the world. @param {Ground} ground @param {number} time */
  #fitTo({ corners, replay }, time) {
    const points = [corners, replay.vertices, replay.bots.flatMap((bot) => bot.positionAt(time))].find(({ length }) => length);
    this.camera.fit(points ?? []);
  }

  /** @param {Partial<Pick<MapView, "isFitted" | "isFollowing">>} [state] */
  #moved(state = {}) {
    Object.assign(this, { isFitted: false }, state);
    this.listener.changed();
  }

  fit() {
    this.#watches.fit = new Watch();
    this.#moved({ isFitted: true, isFollowing: false });
  }

  /** Comes near enough to see a bot, unless the camera is nearer still. @param {Bot} bot */
  follow(bot) {
    const { height, radius } = bot.guiseAt(Infinity);
    this.camera.distance = Math.min(this.camera.distance, 25 * Math.max(height, 2 * radius));
    this.#moved({ isFollowing: true });
  }

  /** @param {Vec} point */
  #isInView(point) {
    const [left, top] = this.camera.toScreen(point);
    return Math.abs(left / this.camera.width - 0.5) < 0.48 && Math.abs(top / this.camera.height - 0.5) < 0.48;
  }

  /** Whether a point is within the view, with no floor in front of it. @param {Vec} point */
  isInSight(point) {
    return this.#isInView(point) && Boolean(this.#shown?.picker.isInSight(point));
  }

  /** Brings a point to the middle, unless it is within the view. @param {Vec} point */
  reveal(point) {
    if (this.#isInView(point)) return;
    this.camera.target = point;
    this.#moved();
  }

  /** Fills the view with some points, and a little around them. @param {ArrayLike<number>} points */
  frame(points) {
    this.camera.fit(points, 8);
    this.camera.distance *= 1.3;
    this.#moved({ isFollowing: false });
  }

  /** @param {number} left @param {number} top */
  pan(left, top) {
    this.camera.pan(left, top);
    this.#moved({ isFollowing: false });
  }

  /** @param {number} left @param {number} top */
  orbit(left, top) {
    this.camera.orbit(left, top);
    this.#moved();
  }

  /** Toward what is under a place of the screen. @param {number} factor @param {number} left @param {number} top */
  zoom(factor, left, top) {
    const { camera } = this;
    const { from, way } = camera.rayThrough(left, top);
    const levelWithTarget = plus(from, way, dot(minus(camera.target, from), way));
    camera.zoom(factor, this.isFollowing ? camera.target : (this.groundAt(left, top) ?? levelWithTarget));
    this.#moved();
  }

  /** @param {number} left @param {number} top */
  groundAt(left, top, highest = Infinity) {
    return this.#shown?.picker.groundAt(left, top, highest);
  }

  /** @param {number} left @param {number} top */
  click(left, top) {
    if (this.#shown) this.listener.picked(this.#shown.picker.pick(left, top, this.#shown.figures, this.#shown.choice));
  }
}
