// The clock and what the user has chosen. All other parts of the page follow these on each frame.

/** A world that is still running. `advance` adds at least so many seconds to the replay. @typedef {{advance(seconds: number): void}} Source */

class Viewer {
  replay = new Replay();
  time = 0;
  isPlaying = false;
  /** @type {Source | undefined} */
  source;
  /** @type {Subject} */
  subject = {};
  /** The event that was last jumped to. @type {Happening | undefined} */
  visited;
  #view = -1;
  #hasFrameComing = false;
  #lastFrameAt = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    part("app").hidden = false;
    showMessage("");
    this.map = new MapView(element("map", HTMLCanvasElement), { changed: () => this.refresh(), picked: (subject) => this.inspect(subject) });
    this.tabs = new Tabs(() => this.refresh());
    for (const title of ["Bots", "Events", "Islands", "Links", "Map"]) this.tabs.add(title, part(`${title.toLowerCase()}-page`));
    this.controls = new MapControls(this);
    this.bots = new BotList(this);
    this.events = new EventList(this);
    this.meshLists = new MeshLists(this);
    this.legend = new Legend();
    this.details = new Details(this);
    this.timeline = new Timeline(this);
    listenToKeys(this);
    document.addEventListener("input", () => this.refresh());
    this.load(replay);
    this.tabs.show(part("bots-page"));
  }

  /** Whether there is only a navmesh to see. */
  get isStill() {
    return !this.source && !this.replay.bots.length && this.replay.ticks.length <= 1;
  }

  /** Starts afresh, at the end, where it can be seen how each trip went. @param {Replay} replay */
  load(replay) {
    Object.assign(this, { replay, time: replay.end, isPlaying: false, subject: {}, visited: undefined });
    this.#view = replay.views.length === 1 ? 0 : -1;
    this.controls.reset();
    this.map.fit();
  }

  /** Adds a tab before the others, and opens it. @param {string} title @param {HTMLElement} page */
  addTab(title, page) {
    this.tabs.add(title, page, true);
    this.tabs.show(page);
  }

  /** Shows the ground as one set of rules sees it, or with -1 as none does. @param {number} view */
  chooseView(view) {
    this.#view = view;
    this.refresh();
  }

  /** @param {Subject} subject */
  inspect(subject) {
    this.subject = subject;
    if (!subject.bot) this.map.isFollowing = false;
    this.chooseView(subject.bot?.guiseAt(this.time).view ?? this.#view);
  }

  /** Goes to where and when its trip ended. @param {Bot} bot */
  visitBot(bot) {
    const { outcome, since } = bot.fate;
    const isOver = outcome !== "underway" && outcome !== "idle";
    this.#visit({ bot }, isOver ? Math.min(since, this.replay.tickBeside(bot.died, -1)) : this.time);
  }

  /** @param {Happening} event */
  visitEvent(event) {
    this.visited = event;
    this.#visit({ bot: event.bot, thing: event.thing }, event.time);
  }

  /** @param {Subject} subject @param {number} time */
  #visit(subject, time) {
    const { bot, thing } = subject;
    this.setPlaying(false);
    this.seek(time);
    this.inspect(subject);
    const feet = bot?.positionAt(time);
    if (bot && feet && !this.map.isInSight(feet)) this.map.follow(bot);
    if (thing) this.map.reveal(middleOf(nearestLook(thing, time)));
  }

  toggleFromAbove() {
    this.map.camera.isFromAbove = !this.map.camera.isFromAbove;
    this.refresh();
  }

  toggleFollowing() {
    if (this.map.isFollowing || !this.subject.bot) this.map.isFollowing = false;
    else this.map.follow(this.subject.bot);
    this.refresh();
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, this.replay.start, this.replay.end);
    this.refresh();
  }

  /** One tick on, or with -1 back. @param {number} way */
  step(way) {
    this.setPlaying(false);
    if (way > 0 && this.time >= this.replay.end) this.source?.advance(1e-3);
    this.seek(this.replay.tickBeside(this.time, way));
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    if (isPlaying && !this.source && this.time >= this.replay.end) this.time = this.replay.start;
    this.isPlaying = isPlaying;
    this.#lastFrameAt = performance.now();
    this.refresh();
  }

  /** Has the page painted anew, soon. */
  refresh() {
    if (this.#hasFrameComing) return;
    this.#hasFrameComing = true;
    requestAnimationFrame(() => {
      this.#hasFrameComing = false;
      if (this.isPlaying) this.#advance();
      this.paint();
    });
  }

  #advance() {
    // A hidden tab gets no frames, and should carry on where it was.
    const longestFrame = 0.25;
    const now = performance.now();
    const wanted = this.time + Math.min((now - this.#lastFrameAt) / 1000, longestFrame) * Number(element("speed", HTMLSelectElement).value);
    this.#lastFrameAt = now;
    if (wanted > this.replay.end) this.source?.advance(wanted - this.replay.end);
    this.seek(wanted);
    if (!this.source && this.time >= this.replay.end) this.isPlaying = false;
  }

  paint() {
    const { replay, time, subject, tabs } = this;
    const ground = replay.groundAt(time);
    document.title = replay.title || document.title;
    setText(part("title"), document.title);
    part("timeline").hidden = this.isStill;
    tabs.offer(part("bots-page"), !this.isStill);
    tabs.offer(part("events-page"), !this.isStill);

    this.bots.update(replay);
    this.events.update(replay, this.bots.listed);
    /** @type {Choice} */
    const choice = { ...this.controls.read(replay), time, subject, view: replay.views[this.#view], listed: this.bots.listed, isLive: Boolean(this.source) };
    this.controls.update(replay, choice);
    this.meshLists.update(ground);
    this.legend.update(replay, choice);
    this.details.update(replay, choice);
    this.timeline.update(this.events.listed);
    this.map.paint(replay, choice);
  }
}
