// What happened when, and why.

/** @typedef {"planned" | "dearer" | "blocked" | "stuck" | "waiting" | "failed" | "short" | "arrived" | "added" | "moved" | "removed" | "world"} EventKind */
/**
 * A blocked route has the place at which it was `cut`, and is itself `route`.
 * @typedef {{time: number, kind: EventKind, title: string, cause: string, bot?: Bot, thing?: Thing, cut?: Vec,
 *     route?: Route}} Happening
 */

/** @type {Record<Exclude<EventKind, "world">, string>} */
const DEEDS = {
  planned: "planned",
  dearer: "found its route dearer",
  blocked: "was blocked",
  stuck: "was stuck",
  waiting: "waited",
  failed: "failed",
  short: "settled short",
  arrived: "arrived",
  added: "was added",
  moved: "was teleported",
  removed: "was removed",
};

/** Gathers the comings, changes and goings of things in one instalment. */
class WorldEvents {
  /** @type {(Happening & {thing: Thing})[]} */
  #events = [];

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
  }

  /** Takes note of a thing's last look. @param {Thing} thing */
  note(thing) {
    const [now, before] = [thing.looks[thing.looks.length - 1], thing.looks.at(-2)];
    // What keeps moving gets one event when it sets off.
    const keepsMoving = now.look && before && thing.kind === "obstacle" && thing.looks.length > 2 && now.time - before.time < 1;
    // An edit near a link may have its ends hook a little further on.
    const isRehooked = now.look?.kind === "link" && before?.look?.kind === "link" && now.look.state === before.look.state &&
      now.look.tag === before.look.tag && `${now.look.from} ${now.look.to}` !== `${before.look.from} ${before.look.to}`;
    if (now.time <= this.replay.start || keepsMoving || isRehooked) return;
    const look = /** @type {Look} */ (now.look ?? before?.look);
    const name = nameOfThing(this.replay, look);
    let [deed, cause] = now.look ? ["came", "the game added it"] : ["went", "the game removed it"];
    if (now.look && before?.look) [deed, cause] = ["changed", this.#explainChange(before.look, now.look)];
    this.#events.push({ time: now.time, kind: "world", title: `${name} ${deed}`, cause: `${cause}, at ${place(middleOf(look))}`, thing });
  }

  /** @param {Look} before @param {Look} now */
  #explainChange(before, now) {
    if (now.kind === "sector") return "the game replaced it";
    if (now.kind === "obstacle") return "the game moved or changed it";
    if (now.kind === "link" && before.kind === "link" && now.state !== before.state) return `it is now ${now.state.replaceAll("_", " ")}`;
    return "tag" in before && before.tag !== now.tag ? `its tag was '${this.replay.tagName(before.tag)}'` : "its cost or label changed";
  }

  /** Links that come and go with a sector are left out. @returns {Happening[]} */
  list() {
    const ofSectors = new Set(this.#events.filter(({ thing }) => thing.kind === "sector").map(({ time }) => time));
    return this.#events.filter(({ thing, time }) => thing.kind !== "link" || !ofSectors.has(time)).sort(byTime);
  }
}

/** The events of the world, latest first, that may have only just taken effect at `time`. @param {Happening[]} events @param {number} time */
function editsJustBefore(events, time) {
  const [longestDelay, mostEdits] = [1, 200];
  const end = countUpTo(events.length, (index) => events[index].time, time);
  return events.slice(Math.max(end - mostEdits, 0), end).filter((event) => event.thing && event.time >= time - longestDelay).reverse();
}

/**
 * The thing near a place that gives it a tag, or with -1 takes its ground away. Of several, the one that changed last.
 * @param {Replay} replay @param {Vec} at @param {number} reach @param {number} tag @param {number} time
 */
function findCulprit(replay, at, reach, tag, time) {
  const suspects = replay.things.flatMap((thing) => {
    const now = thing.kind === "link" ? undefined : inForce(thing.looks, time);
    // A sector does it by going, or by being replaced.
    const look = thing.kind === "sector" && now && now !== thing.looks[0] ? nearestLook(thing, time) : thing.kind !== "sector" && now?.look;
    if (!now || !look || look.kind === "link") return [];
    const fits = look.kind === "volume" ? look.tag === tag : tag < 0 && (look.kind === "sector" || look.cutsMesh);
    return fits && distanceToPrism(prismOf(look), at) < reach ? [{ time: now.time, look, deed: !now.look ? "went" : now === thing.looks[0] ? "came" : "changed" }] : [];
  });
  return suspects.sort(byTime).at(-1);
}

/** @param {Replay} replay @param {Bot} bot @param {NonNullable<BotNews["events"]>[number]} block */
function explainBlock(replay, bot, { time, at = [0, 0, 0], tag = -1, link = -1 }) {
  const where = `at ${place(at)}`;
  if (link >= 0) {
    const [look, name] = [lookAt(replay.things[link], time), nameOfThing(replay, nearestLook(replay.things[link], time))];
    const state = look?.kind === "link" ? look.state.replaceAll("_", " ") : "gone";
    return `${name} ${where} is ${state === "open" ? "closed to it" : state}`;
  }
  const guise = bot.guiseAt(time);
  const barrier = tag < 0 ? `the ground ends ${where}` : `it may not enter '${replay.tagName(tag)}' ${where}`;
  const culprit = findCulprit(replay, at, 2 * guise.radius + 1, tag, time);
  if (guise !== bot.guises[0] && guise.time >= (culprit?.time ?? time - 1)) return `its body or rules changed at ${seconds(guise.time)}, and ${barrier}`;
  if (!culprit) return barrier;
  return `${nameOfThing(replay, culprit.look)} ${culprit.time > replay.start ? `${culprit.deed} at ${seconds(culprit.time)}` : "is there"}, and ${barrier}`;
}

/** @param {Replay} replay @param {Bot} bot @param {NonNullable<BotNews["events"]>[number]} told @param {Happening[]} worldEvents @returns {Happening} */
function eventOfBot(replay, bot, told, worldEvents) {
  const { time, kind, text } = told;
  if (kind === "world" || !DEEDS[kind]) throw new Error("an event is of no known kind");
  const event = { time, kind, title: `${bot.name} ${DEEDS[kind]}`, cause: text, bot };
  const goal = told.at;
  if (kind === "blocked") {
    const route = inForce(bot.routes, replay.tickBeside(time, -1))?.route;
    return { ...event, cause: explainBlock(replay, bot, told), cut: told.at, route };
  }
  if (kind === "dearer") {
    const edits = editsJustBefore(worldEvents, time);
    if (edits.length === 1) event.cause += `, just after ${edits[0].title}`;
  }
  if (kind === "planned") {
    const { metres, cost } = sumPieces(piecesOf(inForce(bot.routes, time)?.route ?? { from: [] }));
    event.cause += `: ${metres.toFixed(1)} m at a cost of ${cost.toFixed(1)}`;
  }
  if (kind === "short" && goal) event.cause += `: ${distance(goal, bot.positionAt(time)).toFixed(2)} m short`;
  if (kind === "arrived") event.cause = `at ${place(goal ?? bot.positionAt(time))}`;
  return event;
}

/** The events in a bot's news, which it is given too. @param {Replay} replay @param {BotNews} news @param {Happening[]} worldEvents */
function eventsOfBot(replay, news, worldEvents) {
  const bot = replay.bots[news.bot];
  const first = bot.events.length;
  const add = (/** @type {number} */ time, /** @type {EventKind} */ kind, /** @type {string} */ text) =>
    bot.events.push(eventOfBot(replay, bot, { time, kind, text }, worldEvents));
  if (first === 0 && bot.born > replay.start) add(bot.born, "added", `at ${place(bot.sample(0))}`);
  for (const told of news.events ?? []) {
    // A queue stops and starts all the time.
    const waitsOn = told.kind === "waiting" && bot.events.slice(-3).some(({ kind, time, cause }) => kind === "waiting" && cause === told.text && told.time - time < 10);
    // And a game may give an order, or a shove, on every tick.
    const last = bot.events.at(-1);
    const goesOn = last?.kind === told.kind && told.kind !== "planned" && told.kind !== "blocked" && told.time - last.time < 0.5;
    if (waitsOn || goesOn) continue;
    const event = eventOfBot(replay, bot, told, worldEvents);
    bot.events.push(event);
    if (event.cut) bot.blocks.push(event);
  }
  if (news.died !== undefined && bot.events.at(-1)?.kind !== "removed") add(news.died, "removed", `at ${place(bot.positionAt(news.died))}`);
  return bot.events.slice(first);
}
