/** The costs of the tags and of slopes, and the size of the body. */
class PolicyForm {
  /** @param {Playground} playground */
  constructor(playground) {
    this.playground = playground;
    /** @type {{field: NumberField, isForbidden: HTMLInputElement, swatch: HTMLElement, last: number}[]} By tag. */
    this.rows = [];
    this.tagList = rowOf("tag-costs");

    const { uphill, downhill, body, smallest, tallest } = playground.standing;
    const order = (/** @type {string} */ name, /** @type {NumberField[]} */ ...fields) =>
      playground.change(() => playground.engine.call(name, ...fields.map((field) => field.value)));
    const slopes = { least: 0, most: 10, onChange: () => order("SetSlopeCosts", this.uphill, this.downhill) };
    /** @type {NumberField} */
    this.uphill = new NumberField("Uphill", { ...slopes, value: uphill });
    /** @type {NumberField} */
    this.downhill = new NumberField("Downhill", { ...slopes, value: downhill });

    // Each size has its ground made, which takes too long for every step of a slider.
    const size = { isSlow: true, onChange: () => order("SetBody", this.radius, this.height) };
    const widest = Math.max(1.5, 4 * smallest.radius);
    /** @type {NumberField} */
    this.radius = new NumberField("Radius", { ...size, least: smallest.radius, most: widest, value: body.radius });
    /** @type {NumberField} */
    this.height = new NumberField("Height", { ...size, least: smallest.height, most: tallest, value: body.height });
    if (tallest <= smallest.height) this.height.slider.title = "This navmesh stores no headroom.";

    this.element = make("div",
      rowOf("spread", make("h2", "Cost of a metre"), make("span", "forbid")), this.tagList,
      this.uphill.inRow("Uphill", ""), this.downhill.inRow("Downhill", ""),
      make("h2", "Body"), this.radius.inRow("Radius", "m"), this.height.inRow("Height", "m"));
  }

  /** @param {string} name @param {number} tag */
  addRow(name, tag) {
    const { playground } = this;
    const onChange = () => playground.change(() => playground.engine.call("SetCost", tag, isForbidden.checked ? Infinity : field.value));
    /** @type {NumberField} */
    const field = new NumberField(`Cost of ${name}`, { least: 0.1, most: 100, value: 1, isRatio: true, onChange });
    /** @type {HTMLInputElement} */
    const isForbidden = namedInput(`Forbid ${name}`, { type: "checkbox", onchange: onChange });
    const swatch = make("i");
    this.tagList.append(rowOf("field", Object.assign(make("span", swatch, name), { title: name }), field.slider, field.box, isForbidden));
    return { field, isForbidden, swatch, last: 1 };
  }

  /** Shows what is in force, and so takes back what the library has refused. @param {Standing} standing */
  show({ tags, uphill, downhill, body }) {
    const colours = new Map(this.playground.replay.tags.map(({ name, colour }) => [name, colour]));
    tags.forEach(({ name, multiplier }, tag) => {
      const row = (this.rows[tag] ??= this.addRow(name, tag));
      row.last = multiplier ?? row.last;
      row.field.show(row.last);
      row.isForbidden.checked = row.field.slider.disabled = row.field.box.disabled = multiplier === null;
      row.swatch.style.background = colours.get(name) ?? "";
    });
    this.uphill.show(uphill);
    this.downhill.show(downhill);
    this.radius.show(body.radius);
    this.height.show(body.height);
  }
}
