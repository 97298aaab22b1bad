// The controls that say what the map shows, and how.

class MapControls {
  /** @type {Colouring} */
  colouring = "cost";
  #view = element("view", HTMLSelectElement);
  #heights = ["lowest", "highest"].map((id) => element(id, HTMLInputElement));
  #watches = { views: new Watch(), heights: new Watch() };

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    part("colourings").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.colouring = /** @type {Colouring} */ (target.value);
      viewer.refresh();
    });
    part("above").addEventListener("click", () => viewer.toggleFromAbove());
    part("follow").addEventListener("click", () => viewer.toggleFollowing());
    part("fit").addEventListener("click", () => viewer.map.fit());
    this.#view.addEventListener("input", () => viewer.chooseView(Number(this.#view.value)));
  }

  /** A slider at its end sets no limit. @param {Replay} replay */
  read(replay) {
    if (this.#watches.heights.hasChanged(replay, replay.vertices.length)) this.#spanHeights(replay);
    const [low, high] = this.#heights.map(({ valueAsNumber }) => valueAsNumber).sort((a, b) => a - b);
    const { min, max } = this.#heights[0];
    const isOn = (/** @type {string} */ id) => element(id, HTMLInputElement).checked;
    return {
      colouring: this.colouring,
      lowest: low > Number(min) ? low : -Infinity,
      highest: high < Number(max) ? high : Infinity,
      showsRoutes: isOn("routes"),
      showsLinks: isOn("links"),
      showsLevel: isOn("level"),
      showsTriangles: isOn("triangles"),
    };
  }

  /** Lets all heights through again. */
  reset() {
    for (const slider of this.#heights) Object.assign(slider, { min: 0, max: 0 });
  }

  /** @param {Replay} replay */
  #spanHeights(replay) {
    const bounds = boundsOf(replay.vertices);
    const range = { min: Math.floor(bounds.min[1] - 0.3), max: Math.ceil(bounds.max[1] + 2) };
    const [lowest, highest] = this.#heights;
    const values = [lowest.value === lowest.min ? range.min : lowest.value, highest.value === highest.max ? range.max : highest.value];
    this.#heights.forEach((slider, index) => Object.assign(slider, range, { value: values[index] }));
  }

  /** @param {Replay} replay @param {Choice} choice */
  update(replay, { view, subject, lowest, highest }) {
    const { map, isStill } = this.viewer;
    if (this.#watches.views.hasChanged(replay, replay.views.length)) {
      fill(this.#view, [new Option("no policy", "-1"), ...replay.views.map(({ name }, index) => new Option(name, String(index)))]);
    }
    const chosen = String(view ? replay.views.indexOf(view) : -1);
    if (this.#view.value !== chosen) this.#view.value = chosen;
    for (const button of part("colourings").querySelectorAll("button")) {
      setPressed(button, button.value === this.colouring);
      button.hidden = button.value === "cost" && isStill;
    }
    setPressed(part("above"), map.camera.isFromAbove);
    setPressed(part("follow"), map.isFollowing);
    Object.assign(part("follow"), { disabled: !subject.bot, hidden: isStill });
    for (const id of ["view-row", "routes-row", "profiles"]) part(id).hidden = !replay.views.length;
    part("level-row").hidden = !replay.level;
    setText(part("lowest-text"), Number.isFinite(lowest) ? `${lowest.toFixed(1)} m` : "any");
    setText(part("highest-text"), Number.isFinite(highest) ? `${highest.toFixed(1)} m` : "any");
    setText(part("hint"), `${map.camera.isFromAbove ? "Drag to pan, right-drag to turn" : "Drag to turn, right-drag to pan"}, scroll to zoom, click to inspect`);
  }
}
