// The list of events, and its filters.

/** @param {HTMLElement} list @param {Viewer} viewer @param {string} whenEmpty @returns {RowList<Happening>} */
function makeEventRows(list, viewer, whenEmpty) {
  return new RowList(list, whenEmpty, (event) => ({
    ...EVENT_LOOKS[event.kind],
    title: event.title,
    aside: seconds(event.time),
    text: event.cause,
    isChosen: event === viewer.visited,
    isAhead: event.time > viewer.time,
  }), (event) => viewer.visitEvent(event));
}

class EventList {
  /** Those that the filters let through, and the timeline shows. @type {Happening[]} */
  listed = [];
  #search = element("event-search", HTMLInputElement);
  #groups = EVENT_GROUPS.map((name) => {
    const box = Object.assign(make("input"), { type: "checkbox", checked: true });
    part("event-groups").append(make("label", box, ` ${name}`));
    return box;
  });
  #watches = { filter: new Watch(), rows: new Watch() };

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.rows = makeEventRows(part("event-list"), viewer, "No event matches.");
  }

  /** @param {Replay} replay @param {Set<Bot>} bots */
  update(replay, bots) {
    const groups = this.#groups.map(({ checked }) => checked);
    if (this.#watches.filter.hasChanged(replay, replay.edition, bots, this.#search.value, ...groups)) {
      const matches = matcher(this.#search);
      this.listed = replay.events.filter(({ kind, bot, title, cause }) => groups[EVENT_LOOKS[kind].group] && (!bot || bots.has(bot)) && matches(title, cause));
    }
    const { tabs, time, visited } = this.viewer;
    if (tabs.open === part("events-page") && this.#watches.rows.hasChanged(this.listed, visited, inForce(this.listed, time))) this.rows.show(this.listed);
  }
}
