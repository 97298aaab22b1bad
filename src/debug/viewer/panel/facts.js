// What there is to say of each thing that can be clicked. A fact with no text is left out.

/** @typedef {[string, string | false | undefined][]} Facts */

/** @param {number} value */
function metres(value) {
  return `${Number(value.toFixed(2))} m`;
}

/** @param {Island} island @param {Ground} ground */
function describeIsland(island, { islands }) {
  return `${island.number + 1} of ${islands.all.length}, ${roughly(island.area)} m²: ${islands.describe(island)}`;
}

/** What the mesh alone says against a trip. @param {Ground} ground @param {Vec} from @param {Vec} goal @param {Tariff} tariff */
function explainGoal(ground, from, goal, tariff) {
  const [start, end] = [ground.triangleUnder(from), ground.tree.nearestOver(goal, -2, 2).triangle];
  if (end < 0) return "no ground is under it";
  if (tariff.ofShape(ground.triangles[end]) === 0) return `on ${ground.replay.tagName(ground.tagOf(end))}, which it may not use`;
  const { islands } = ground;
  return start >= 0 && !islands.reach(islands.of(start), "leadsTo").has(islands.of(end)) && "on another island, to which no links lead";
}

/** @param {Replay} replay @param {Bot} bot @param {number} time @returns {Facts} */
function factsOfBot(replay, bot, time) {
  const [feet, goal, state] = [bot.positionAt(time), bot.goalAt(time), inForce(bot.states, time)];
  const { view, radius, height, closed = [], closedPatches } = bot.guiseAt(time);
  const [ground, tariff] = [replay.groundAt(time), Tariff.of(replay, replay.views[view], time)];
  const route = inForce(bot.routes, time)?.route;
  const ahead = route && state?.outcome === "underway" && bot.isThere(time) && sumPieces(piecesAhead(piecesOf(route), feet));
  const hindrance = goal && state && isTrouble(state.outcome) && explainGoal(ground, feet, goal, tariff);
  const closedLooks = closed.filter((thing) => thing >= 0).map((thing) => nearestLook(replay.things[thing], time));
  const absence = time < bot.born ? `not there until ${seconds(bot.born)}` : `gone since ${seconds(bot.died)}`;
  const isAsItEnds = bot.isThere(time) && state?.outcome === bot.fate.outcome && time >= bot.fate.since;
  return [
    ["State", bot.isThere(time) && state ? state.text.replaceAll("_", " ") + (state.cause ? `: ${state.cause}` : "") : absence],
    ["In the end", !isAsItEnds && describeFate(bot)],
    ["Position", place(feet)],
    ["Goal", goal && `${place(goal)}, ${metres(distance(goal, feet))} away${hindrance ? `: ${hindrance}` : ""}`],
    ["Still ahead", ahead && `${metres(ahead.metres)}, at a cost of ${ahead.cost.toFixed(2)}`],
    ["Profile", replay.views[view].name],
    ["Body", `radius ${metres(radius)}, height ${metres(height)}`],
    ["Forbids", tariff.listRefusals(time).join(", ") || "nothing that is there now"],
    ["Closed to it", [...closedLooks.map((look) => `${nameOfThing(replay, look)} at ${place(middleOf(look))}`), ...(closedPatches ? [counted(closedPatches, "painted door")] : [])].join(", ")],
  ];
}

/** What each set of rules charges, the chosen first. @param {Replay} replay @param {Choice} choice @param {(tariff: Tariff) => number[]} priceOf @returns {Facts} */
function factsOfPrices(replay, { view: chosen, time }, priceOf) {
  const mostViews = 8;
  const views = [...new Set([...(chosen ? [chosen] : []), ...replay.views])].filter(({ prices }) => inForce(prices, time)).slice(0, mostViews);
  return views.map((view, index) => {
    const prices = priceOf(Tariff.of(replay, view, time)).map((multiplier) => (multiplier ? `×${roughly(multiplier)}` : "forbidden"));
    return [index ? "" : "Cost", `${[...new Set(prices)].join(", and back ")} for ${view.name}`];
  });
}

/** @param {Replay} replay @param {Vec} spot @param {Choice} choice @returns {Facts} */
function factsOfSpot(replay, spot, choice) {
  const ground = replay.groundAt(choice.time);
  const triangle = ground.triangleUnder(spot);
  if (triangle < 0) return [["Place", `${place(spot)}, where there is no ground now`]];
  const normal = normalOf(ground.cornersOf(triangle));
  const { headroom, islands } = ground;
  const room = headroom.over(spot);
  return [
    ["Place", place(spot)],
    ["Ground", replay.tagName(ground.tagOf(triangle))],
    ...factsOfPrices(replay, choice, (tariff) => [tariff.ofShape(ground.triangles[triangle])]),
    ["Slope", `${((Math.atan2(Math.hypot(normal[0], normal[2]), normal[1]) * 180) / Math.PI).toFixed(1)}°`],
    ["Headroom", !headroom.limit ? "not stored" : room < Infinity ? metres(room) : `over ${metres(headroom.limit)}`],
    ["Island", describeIsland(islands.of(triangle), ground)],
  ];
}

/** @param {LinkLook} link */
function describeLinkState({ state, lacksFrom, lacksTo }) {
  if (lacksFrom || lacksTo) return `no floor at ${lacksFrom && lacksTo ? "either end" : lacksFrom ? "its start" : "its end"}`;
  return state.replaceAll("_", " ");
}

/** @param {LinkLook} link @returns {Facts} */
function factsOfLink(link) {
  const { corners, maxRadius, maxHeight } = link;
  return [
    ["State", describeLinkState(link)],
    ["Kind", `${link.traversal}, ${link.isTwoWay ? "both ways" : "one way"}`],
    ["From", place(link.from)],
    ["To", place(link.to)],
    ["Width", corners && metres(Math.max(distance(pointOf(corners, 0), pointOf(corners, 1)), distance(pointOf(corners, 2), pointOf(corners, 3))))],
    ["Own cost", roughly(link.cost)],
    ["Capacity", link.capacity?.toString()],
    ["Widest body", maxRadius === undefined ? undefined : `radius ${metres(maxRadius)}`],
    ["Tallest body", maxHeight === undefined ? undefined : metres(maxHeight)],
    ["Label", link.label],
  ];
}

/** @param {Exclude<Look, LinkLook>} look @returns {Facts} */
function factsOfSolid(look) {
  const { bottom, top } = prismOf(look);
  /** @type {Facts} */
  const facts = [["Middle", place(middleOf(look))], ["Heights", `${metres(bottom)} to ${metres(top)}`]];
  if (look.kind === "obstacle") return [...facts, ["Mesh", look.cutsMesh ? "it is cut out" : "not cut: only avoidance sees it"]];
  if (look.kind === "sector") return [...facts, ["Triangles", String(look.triangles)], ["Made for", `radius ${metres(look.radius)}, height ${metres(look.height)}`]];
  return [...facts, ["Priority", look.priority !== 0 && String(look.priority)], ["Label", look.label]];
}

/** @param {Replay} replay @param {Thing} thing @param {Choice} choice @returns {Facts} */
function factsOfThing(replay, thing, choice) {
  const look = nearestLook(thing, choice.time);
  const [first, last] = [thing.looks[0], thing.looks[thing.looks.length - 1]];
  const isThere = Boolean(lookAt(thing, choice.time));
  const life = `from ${first.time > replay.start ? seconds(first.time) : "the start"} to ${last.look ? "the end" : seconds(last.time)}`;
  const prices = look.kind === "link" && look.state === "open" && isThere ? factsOfPrices(replay, choice, (tariff) => tariff.ofLink(thing)) : [];
  return [["There", replay.end > replay.start && life + (isThere ? "" : ", so not now")], ...(look.kind === "link" ? factsOfLink(look) : factsOfSolid(look)), ...prices];
}
