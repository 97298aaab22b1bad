// Spares work on a frame in which nothing has changed.

/** Whether any of some values is not what it was the last time. */
class Watch {
  /** @type {unknown[]} */
  #last = [];

  /** @param {unknown[]} values */
  hasChanged(...values) {
    const last = this.#last;
    this.#last = values;
    return values.some((value, index) => value !== last[index]);
  }
}
