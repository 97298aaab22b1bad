// The lists of islands and links, and the summary of a navmesh that has no bots.

class MeshLists {
  #watches = { islands: new Watch(), links: new Watch(), summary: new Watch() };
  #summary = part("summary").appendChild(Object.assign(make("span"), { className: "quiet" }));

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const ground = () => viewer.replay.groundAt(viewer.time);
    /** @type {RowList<Island>} */
    this.islands = new RowList(part("island-list"), "There is no ground.", (island) => ({
      glyph: "dot",
      colour: colourOfIsland(island.number),
      title: `island ${island.number + 1}`,
      aside: `${roughly(island.area)} m²`,
      text: ground().islands.describe(island),
      isChosen: island === viewer.subject.island,
    }), (island) => {
      viewer.inspect({ island });
      viewer.map.frame(island.triangles.flatMap((triangle) => ground().cornersOf(triangle).flat()));
    });
    /** @type {RowList<{thing: Thing, look: LinkLook}>} */
    this.links = new RowList(part("link-list"), "There are no links.", ({ thing, look }) => ({
      ...(look.state === "open" ? { glyph: "route", colour: COLOURS.link } : EVENT_LOOKS.stuck),
      title: viewer.replay.tagName(look.tag),
      aside: describeLinkState(look),
      text: `${place(look.from)} ${look.isTwoWay ? "and" : "to"} ${place(look.to)}`,
      isChosen: thing === viewer.subject.thing,
    }), ({ thing, look }) => {
      viewer.inspect({ thing });
      viewer.map.frame([...look.from, ...look.to]);
    });
  }

  /** @param {Ground} ground */
  update(ground) {
    const { tabs, subject, isStill } = this.viewer;
    if (tabs.open === part("islands-page") && this.#watches.islands.hasChanged(ground, subject)) this.islands.show(ground.islands.all);
    if (tabs.open === part("links-page") && this.#watches.links.hasChanged(ground, subject)) {
      this.links.show([false, true].flatMap((isOpen) => ground.links.filter(({ look }) => (look.state === "open") === isOpen)));
    }
    if (this.#watches.summary.hasChanged(ground, isStill)) setText(this.#summary, isStill ? MeshLists.#summarise(ground) : "");
  }

  /** @param {Ground} ground */
  static #summarise({ triangles, islands, links }) {
    const area = islands.all.reduce((sum, island) => sum + island.area, 0);
    const cutOff = islands.all.filter((island) => !islands.fromLargest.has(island)).length;
    const loose = links.filter(({ look }) => look.lacksFrom || look.lacksTo).length;
    return [
      counted(triangles.length, "triangle"),
      `${Number(area.toPrecision(4)).toLocaleString("en")} m²`,
      counted(islands.all.length, "island") + (cutOff ? `, ${cutOff} with no way there from the largest` : ""),
      counted(links.length, "link") + (loose ? `, ${loose} without a floor` : ""),
    ].join(" · ");
  }
}
