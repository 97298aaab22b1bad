// The tabs of the side panel.

class Tabs {
  /** @type {Map<HTMLElement, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  open;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {string} title @param {HTMLElement} page */
  add(title, page, isFirst = false) {
    const button = Object.assign(make("button", title), { role: "tab", onclick: () => this.show(page) });
    part("tabs")[isFirst ? "prepend" : "append"](button);
    part("pages").append(page);
    page.hidden = true;
    this.#buttons.set(page, button);
  }

  /** @param {HTMLElement} page @param {boolean} isOffered */
  offer(page, isOffered) {
    const button = this.#buttons.get(page);
    if (button) button.hidden = !isOffered && page !== this.open;
  }

  /** @param {HTMLElement} open */
  show(open) {
    this.open = open;
    for (const [page, button] of this.#buttons) {
      page.hidden = page !== open;
      button.setAttribute("aria-selected", String(page === open));
    }
    this.changed();
  }
}
