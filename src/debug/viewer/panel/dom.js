// Building the page. Names reach it only as text nodes, never as markup.

/** @template {HTMLElement} T @param {string} id @param {new () => T} Kind */
function element(id, Kind) {
  const found = document.getElementById(id);
  if (!(found instanceof Kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
function part(id) {
  return element(id, HTMLElement);
}

/** @param {Element} target @param {string} text */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @template {keyof HTMLElementTagNameMap} Kind @param {Kind} kind @param {(Node | string)[]} children */
function make(kind, ...children) {
  const made = document.createElement(kind);
  made.append(...children);
  return made;
}

/** Unlike a spread, this takes any number. @param {Element} target @param {Node[]} children */
function fill(target, children) {
  target.replaceChildren();
  for (const child of children) target.append(child);
}

/** @param {Element} button @param {boolean} isPressed */
function setPressed(button, isPressed) {
  button.setAttribute("aria-pressed", String(isPressed));
}

/** @param {{glyph: Glyph, colour: number}} look */
function icon({ glyph, colour }) {
  const shape = (/** @type {string} */ kind, /** @type {Record<string, string>} */ attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", kind);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const svg = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  svg.append(shape("circle", { cx: "12", cy: "12", r: "11", fill: toCss(colour), stroke: "none" }), shape("path", { d: GLYPHS[glyph] }));
  return svg;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** To three digits. @param {number} value */
function roughly(value) {
  return String(Number(value.toPrecision(3)));
}

/** As "2" or "1 to 4". @param {number[]} values */
function describeRange(values) {
  const [least, most] = [Math.min, Math.max].map((pick) => roughly(values.reduce((a, b) => pick(a, b))));
  return least === most ? least : `${least} to ${most}`;
}

/** With no text, takes the message away. @param {string} text */
function showMessage(text) {
  const message = part("message");
  const dismiss = Object.assign(make("button", "OK"), { onclick: () => showMessage(""), hidden: part("app").hidden });
  message.replaceChildren(text, dismiss);
  message.hidden = !text;
}
