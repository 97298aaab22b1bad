/** @type {[ToolName, string, string][]} Each with its label and its hint. */
const PLAYGROUND_TOOLS = [
  ["look", "Look", "Drag the green start or the pink goal."],
  ["start", "Start", "Click the ground to put the start there."],
  ["goal", "Goal", "Click the ground to put the goal there."],
  ["paint", "Paint", "Drag over the ground to tag it."],
  ["crate", "Crate", "Click to drop a crate, and again to remove it."],
  ["erase", "Erase", "Click a crate or a stroke of paint to remove it."],
];

/** The controls for one navmesh. */
class PlaygroundPanel {
  /** @param {Playground} playground */
  constructor(playground) {
    this.playground = playground;
    /** @type {ToolName} */
    this.tool = "look";
    this.hint = make("span");
    /** Stays in sight when the table does not. */
    this.cost = make("strong");
    this.toolButtons = PLAYGROUND_TOOLS.map(([name, label]) => actionButton(label, () => this.chooseTool(name)));

    const largest = Math.max(4, Math.round(playground.standing.extent / 40));
    this.brushRadius = new NumberField("Brush radius", { least: 0.25, most: largest, value: 1.25 });
    this.crateSide = new NumberField("Crate size", { least: 0.5, most: largest, value: 2 });
    this.tagChoice = Object.assign(make("select"), { ariaLabel: "Tag to paint" });
    const newTag = namedInput("New tag", { type: "text", placeholder: "or a new tag", maxLength: 200 });
    newTag.onchange = () => {
      if (newTag.value === "") return;
      let tag = 0;
      playground.change(() => (tag = playground.engine.call("NumberTag", newTag.value)));
      this.tagChoice.selectedIndex = tag;
      newTag.value = "";
    };
    this.paintOptions = make("div", rowOf("actions", this.tagChoice, newTag), this.brushRadius.inRow("Radius", "m"));
    this.crateOptions = this.crateSide.inRow("Size", "m");

    const remove = (/** @type {number} */ from) => playground.change(() => playground.edits.remove(playground.edits.all.slice(from)));
    this.editButtons = [actionButton("Undo", () => remove(-1)), actionButton("Clear", () => remove(0))];
    const count = namedInput("Number of bots", { type: "number", min: "1", max: "1000", valueAsNumber: 40 });
    this.removeCrowd = actionButton("Remove", () => playground.change(() => playground.engine.call("RemoveCrowd")));

    this.policy = new PolicyForm(playground);
    this.path = rowOf("path");
    /** It lies over the map. */
    this.toolbox = rowOf("toolbox", this.paintOptions, this.crateOptions, rowOf("spread", this.hint, this.cost), rowOf("actions", ...this.toolButtons, ...this.editButtons));
    this.element = make("div",
      rowOf("actions", actionButton("Release a crowd", () => playground.releaseCrowd(count.valueAsNumber)), count, this.removeCrowd),
      this.policy.element, make("h2", "Path"), this.path);
    this.chooseTool("look");
  }

  get brush() {
    return { tag: this.tagChoice.selectedIndex, radius: this.brushRadius.value, crateSide: this.crateSide.value };
  }

  /** @param {ToolName} tool */
  chooseTool(tool) {
    this.tool = tool;
    PLAYGROUND_TOOLS.forEach(([name, , hint], index) => {
      setPressed(this.toolButtons[index], name === tool);
      if (name === tool) this.hint.textContent = hint;
    });
    this.paintOptions.hidden = tool !== "paint";
    this.crateOptions.hidden = tool !== "crate";
  }

  /** @param {Standing} standing */
  show(standing) {
    const { tagChoice } = this;
    for (const { name } of standing.tags.slice(tagChoice.length)) tagChoice.add(new Option(name, undefined, false, name === "mud"));
    for (const button of this.editButtons) button.disabled = this.playground.edits.all.length === 0;
    this.removeCrowd.disabled = standing.botCount === 0;
    this.policy.show(standing);
    this.showPath(standing.search);
  }

  /** @param {Search} search */
  showPath(search) {
    setText(this.cost, search.cost === undefined ? "No path" : `Cost ${search.cost.toFixed(2)}`);
    this.path.replaceChildren(...describeSearch(this.playground.replay, search));
  }
}
