// The part of the panel that tells of what is being inspected.

class Details {
  #watches = { facts: new Watch(), route: new Watch(), history: new Watch(), subject: new Watch() };

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.history = makeEventRows(part("history"), viewer, "");
    part("close").addEventListener("click", () => viewer.inspect({}));
  }

  /** @param {Replay} replay @param {Choice} choice */
  update(replay, choice) {
    const { time, subject, view } = choice;
    const { bot, thing, spot, island } = subject;
    part("details").hidden = !(bot || thing || spot || island);
    if (this.#watches.subject.hasChanged(bot, thing, spot, island)) part("details").scrollTop = 0;
    if (this.#watches.facts.hasChanged(subject, time, replay.edition, view)) this.#showFacts(replay, choice);

    const priced = bot?.isThere(time) ? inForce(bot.routes, time) : undefined;
    const tariff = Tariff.of(replay, bot && replay.views[bot.guiseAt(time).view], time);
    if (this.#watches.route.hasChanged(priced, tariff)) {
      const table = priced?.route.pieces && costTable(replay, priced.route, tariff);
      const since = priced && priced.time > priced.planned ? `, and priced again at ${seconds(priced.time)}` : "";
      if (priced && table) table.createCaption().append(`Planned at ${seconds(priced.planned)}${since}`);
      fill(part("route"), table ? [table] : []);
    }
    const events = bot?.events ?? [];
    if (this.#watches.history.hasChanged(bot, events.length, inForce(events, time), this.viewer.visited)) this.history.show(events);
  }

  /** @param {Replay} replay @param {Choice} choice */
  #showFacts(replay, choice) {
    const { bot, thing, spot, island } = choice.subject;
    const title = bot?.name ?? (thing ? nameOfThing(replay, nearestLook(thing, choice.time)) : island ? `island ${island.number + 1}` : "ground");
    setText(part("details-title"), title);
    /** @type {Facts} */
    const facts = [
      ...(bot ? factsOfBot(replay, bot, choice.time) : []),
      ...(thing ? factsOfThing(replay, thing, choice) : []),
      ...(spot ? factsOfSpot(replay, spot, choice) : []),
    ];
    if (island) facts.push(["Area", `${roughly(island.area)} m²`], ["Triangles", String(island.triangles.length)]);
    fill(part("facts"), facts.flatMap(([name, text]) => (text ? [make("dt", name), make("dd", text)] : [])));
  }
}
