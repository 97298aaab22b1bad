// A list of rows that can be clicked. It keeps its elements, so that it can change under the pointer.

/** @typedef {{glyph: Glyph, colour: number, title: string, aside: string, text: string, isChosen?: boolean, isAhead?: boolean}} Row */

/** @template T */
class RowList {
  static PAGE = 100;
  /** @type {T[]} */
  #items = [];
  #limit = RowList.PAGE;
  /** @type {{item: HTMLElement, button: HTMLElement, look: string}[]} */
  #rows = [];
  #more = make("button");
  #last = make("li", this.#more);

  /** @param {HTMLElement} list @param {string} whenEmpty @param {(item: T) => Row} describe @param {(item: T) => void} choose */
  constructor(list, whenEmpty, describe, choose) {
    this.whenEmpty = whenEmpty;
    this.describe = describe;
    this.choose = choose;
    this.#last.className = "more quiet";
    this.#more.addEventListener("click", () => {
      this.#limit *= 2;
      this.show(this.#items);
    });
    list.append(this.#last);
  }

  /** @param {T[]} items */
  show(items) {
    this.#items = items;
    const count = Math.min(items.length, this.#limit);
    for (const { item } of this.#rows.splice(count)) item.remove();
    for (let index = 0; index < count; ++index) this.#fill(this.#rows[index] ?? this.#addRow(index), this.describe(items[index]));
    setText(this.#more, items.length ? `Show more of ${items.length.toLocaleString("en")}` : this.whenEmpty);
    this.#more.disabled = !items.length;
    this.#last.hidden = items.length ? count === items.length : !this.whenEmpty;
  }

  /** @param {number} index */
  #addRow(index) {
    const button = make("button", make("span"), make("span"), make("time"), make("small"));
    button.addEventListener("click", () => this.choose(this.#items[index]));
    const row = { item: make("li", button), button, look: "" };
    this.#last.before(row.item);
    this.#rows.push(row);
    return row;
  }

  /** @param {{button: HTMLElement, look: string}} shown @param {Row} row */
  #fill(shown, row) {
    const { button } = shown;
    const look = row.glyph + row.colour;
    if (shown.look !== look) button.children[0].replaceWith(icon(row));
    shown.look = look;
    [row.title, row.aside, row.text].forEach((text, index) => setText(button.children[index + 1], text));
    button.setAttribute("aria-current", String(Boolean(row.isChosen)));
    button.classList.toggle("ahead", Boolean(row.isAhead));
  }
}

/** Whether some texts hold each word of a search field. @param {HTMLInputElement} field @returns {(...texts: string[]) => boolean} */
function matcher(field) {
  const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
}
