/** One navmesh, live in the viewer. */
class Playground {
  static TICKS_PER_SECOND = 30;
  /** Where ticks take longer than this for each frame, the world runs slower and the page stays usable. */
  static MOST_MILLISECONDS_PER_FRAME = 40;
  /** Beyond this many letters of changes, the timeline starts again. */
  static MOST_RECORDED = 64e6;

  replay = new Replay();
  /** When the settings or the ground last changed. Before that, the path does not belong on the map. */
  changedAt = 0;
  isKeepingUp = false;
  #recorded = 0;
  #upkeep = 0;

  /**
   * Leaves the page alone, so that a failure here changes nothing.
   * @param {Engine} engine @param {Viewer} viewer @param {(code: string) => void} showCode
   */
  constructor(engine, viewer, showCode) {
    this.engine = engine;
    this.viewer = viewer;
    this.showCode = showCode;
    this.edits = new EditList(engine);
    engine.call("Settle");
    /** @type {Standing} */
    this.standing = engine.call("Report");
    this.replay.add(engine.call("TakeInstalment"));
    this.panel = new PlaygroundPanel(this);
  }

  takeOverViewer() {
    const { viewer } = this;
    viewer.source = this;
    viewer.map.tool = new MapTools(this);
    viewer.map.extras = (sketch) => this.#draw(sketch);
    viewer.load(this.replay);
    this.#show();
  }

  /** Gives the engine orders, and shows what comes of them, or why it refuses. @param {() => unknown} order */
  change(order) {
    showMessage("");
    this.#attempt(order);
    this.settle();
  }

  settle() {
    this.#attempt(() => {
      this.engine.call("Settle");
      this.#report();
    });
  }

  /** Shows the path at once. The crowd hears of a new goal in settle(). @param {"start" | "goal"} end @param {Vec} at */
  previewEnd(end, at) {
    this.#attempt(() => {
      const { start, goal } = this.standing;
      this.engine.call("SetEnds", ...(end === "start" ? [...at, ...goal] : [...start, ...at]));
      this.#report();
    });
  }

  /** @param {number} count */
  releaseCrowd(count) {
    this.change(() => {
      if (!Number.isInteger(count) || count < 1 || count > 1000) throw new Error("the number of bots must be from 1 to 1,000");
      const released = this.engine.call("ReleaseCrowd", count);
      if (released < count) showMessage(`There is room for only ${counted(released, "bot")} round the start.`);
      this.viewer.setPlaying(true);
    });
  }

  /** @param {number} seconds */
  advance(seconds) {
    const deadline = performance.now() + Playground.MOST_MILLISECONDS_PER_FRAME;
    const hasWorked = this.#attempt(() => {
      let ticks = Math.ceil(seconds * Playground.TICKS_PER_SECOND);
      do this.engine.call("Tick");
      while (--ticks > 0 && performance.now() < deadline);
      this.#takeInstalment();
      if (this.#recorded > Playground.MOST_RECORDED) this.settle();
    });
    if (!hasWorked) this.viewer.setPlaying(false);
  }

  /** False, with a message, if it fails. @param {() => unknown} act */
  #attempt(act) {
    try {
      act();
      return true;
    } catch (error) {
      showMessage(`That did not work: ${error instanceof Error ? error.message : error}.`);
      return false;
    }
  }

  #takeInstalment() {
    this.replay.add(this.engine.call("TakeInstalment"));
    this.#recorded += this.engine.answerSize;
  }

  #report() {
    const startsAgain = this.#recorded > Playground.MOST_RECORDED;
    if (startsAgain) {
      this.engine.call("RestartRecording");
      this.engine.call("Settle");
      this.replay = new Replay();
    }
    this.standing = this.engine.call("Report");
    this.#takeInstalment();
    if (startsAgain) {
      this.#recorded = 0;
      const { isPlaying } = this.viewer;
      this.viewer.load(this.replay);
      this.viewer.setPlaying(isPlaying);
    }
    this.changedAt = this.replay.end;
    this.viewer.seek(this.changedAt);
    this.#show();
  }

  #show() {
    this.panel.show(this.standing);
    this.showCode(this.standing.code);
    this.#keepUp();
  }

  /**
   * Gives the database the updates that a game's frames would, since the clock may stand still. Then it searches
   * again, with the tables that those have made.
   */
  #keepUp() {
    clearTimeout(this.#upkeep);
    this.isKeepingUp = true;
    this.#upkeep = setTimeout(() => this.#attempt(() => {
      if (this.viewer.source !== this) return;
      if (this.engine.call("KeepUp")) return this.#keepUp();
      this.isKeepingUp = false;
      this.standing = this.engine.call("Report");
      this.#takeInstalment();
      this.panel.showPath(this.standing.search);
      this.viewer.refresh();
    }), 10);
  }

  /** @param {Sketch} sketch */
  #draw(sketch) {
    const { start, goal, search } = this.standing;
    if (this.viewer.time >= this.changedAt) {
      if (search.route) sketch.route(search.route, 0xd81b8c);
      for (const obstruction of search.obstructions) sketch.mark(obstruction.place, "bar", COLOURS.danger);
    }
    sketch.mark(start, "play", COLOURS.success, PIN_PIXELS);
    sketch.mark(goal, "flag", 0xd81b8c, PIN_PIXELS);
  }
}
