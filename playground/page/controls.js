// The pieces that the playground's forms are made of.

/** @param {string} text @param {() => unknown} act */
function actionButton(text, act) {
  return Object.assign(make("button", text), { type: "button", onclick: act });
}

/** @param {string} label What assistive tools call it. @param {Record<string, unknown>} properties @returns {HTMLInputElement} */
function namedInput(label, properties) {
  return Object.assign(make("input"), { ariaLabel: label }, properties);
}

/** @param {string} className @param {(Node | string)[]} children */
function rowOf(className, ...children) {
  return Object.assign(make("div", ...children), { className });
}

/** A slider and a box for one number. The box also takes what lies beyond the slider's ends. */
class NumberField {
  /**
   * @param {string} label
   * @param {object} options
   * @param {number} options.least
   * @param {number} options.most
   * @param {number} options.value
   * @param {boolean} [options.isRatio] Whether the slider goes by factors.
   * @param {boolean} [options.isSlow] Whether `onChange` waits until the slider is let go.
   * @param {(value: number) => void} [options.onChange] Gets NaN for an empty box.
   */
  constructor(label, { least, most, value, isRatio = false, isSlow = false, onChange = () => {} }) {
    this.toSlider = isRatio ? Math.log10 : (/** @type {number} */ number) => number;
    const [min, max] = [least, most].map((end) => String(this.toSlider(end)));
    this.slider = namedInput(`${label}, slider`, { type: "range", min, max, step: "0.05", disabled: least >= most });
    this.box = namedInput(label, { type: "number", step: "any" });
    this.slider.oninput = () => {
      const position = this.slider.valueAsNumber;
      this.box.valueAsNumber = isRatio ? Number((10 ** position).toPrecision(2)) : position;
      if (!isSlow) onChange(this.value);
    };
    if (isSlow) this.slider.onchange = () => onChange(this.value);
    this.box.onchange = () => {
      this.slider.value = String(this.toSlider(this.value));
      onChange(this.value);
    };
    this.show(value);
  }

  get value() {
    return this.box.valueAsNumber;
  }

  /** @param {number} value */
  show(value) {
    if (value === this.value) return;
    this.box.valueAsNumber = value;
    this.slider.value = String(this.toSlider(value));
  }

  /** @param {string} text @param {string} unit */
  inRow(text, unit) {
    return rowOf("field", make("span", text), this.slider, this.box, make("span", unit));
  }
}
