// Sketches bots, with their routes, goals and fates.

/** Up to this many bots each get all that is drawn for the chosen one. More would hide each other. */
const FEW_BOTS = 20;
/** With more than this many, marks shrink or go. */
const MANY_BOTS = 200;
/** All routes together get about so many lines, so that in a great crowd each shows only its next few bends. */
const MOST_ROUTE_LINES = 6000;
/** For how long a route that was cut stays on the map, unless its bot is chosen. */
const CUT_ROUTE_SECONDS = 4;

/** `pin` is the size of a pin that shows through floors, if it has one. @typedef {{bot: Bot, feet: Vec, radius: number, height: number, colour: number, pin?: number}} Figure */

/** A bot as it is drawn. It ducks under the floor above, so that its head never shows there. @param {Bot} bot @param {Ground} ground @param {number} time @returns {Figure} */
function figureOf(bot, ground, time) {
  const feet = bot.positionAt(time);
  const { radius, height, view } = bot.guiseAt(time);
  // Its pin is on its head, and is drawn higher still.
  const clearance = 1;
  return { bot, feet, radius, height: clamp(ground.roomOver(feet, height + clearance) - clearance, 0.2, height), colour: colourOfView(view) };
}

class BotPainter {
  /** How many of the listed bots end in each way. @type {Map<Outcome, number>} */
  #peers = new Map();

  /** @param {Sketch} sketch @param {Sketch} sought @param {number} time */
  constructor(sketch, sought, time) {
    this.sketch = sketch;
    this.sought = sought;
    this.time = time;
  }

  /** @param {Ground} ground @param {Choice} choice @returns {Figure[]} Those that can be clicked. */
  drawAll(ground, { listed, subject, showsRoutes, isLive }) {
    const { sketch, time } = this;
    const figures = ground.replay.bots.filter((bot) => bot.isThere(time)).map((bot) => figureOf(bot, ground, time));
    const leastPixels = figures.length > MANY_BOTS ? 2.5 : 4;
    const count = figures.filter(({ bot }) => listed.has(bot)).length;
    for (const { fate } of listed) this.#peers.set(fate.outcome, (this.#peers.get(fate.outcome) ?? 0) + 1);
    for (const figure of figures) {
      const { bot, feet, radius, height, colour } = figure;
      const isListed = listed.has(bot);
      sketch.body(feet, radius, height, isListed || bot === subject.bot ? colour : mix(colour, 0xc8ccd2, 0.75), leastPixels);
      if (isListed && bot !== subject.bot && showsRoutes) this.#drawWay(figure, count, Boolean(subject.bot));
    }
    // One that failed and was then removed is still to be found.
    for (const bot of listed) if (time >= bot.died && isTrouble(bot.fate.outcome)) figures.push({ ...figureOf(bot, ground, time), height: 0 });
    // The worst lie on top.
    const byBot = new Map(figures.map((figure) => [figure.bot, figure]));
    for (const bot of [...listed].reverse()) {
      const figure = byBot.get(bot);
      if (figure && bot !== subject.bot && (!isLive || bot.fate.outcome !== "underway")) this.#drawFate(figure);
    }
    if (subject.bot) this.#drawChosen(byBot.get(subject.bot) ?? figureOf(subject.bot, ground, time));
    return figures;
  }

  /** @param {Figure} figure @param {number} count @param {boolean} isAnotherChosen */
  #drawWay({ bot, feet, colour }, count, isAnotherChosen) {
    const { sketch, time } = this;
    const isFew = count <= FEW_BOTS;
    const opacity = (isFew ? 0.9 : clamp(8 / Math.sqrt(count), 0.45, 0.8)) * (isAnotherChosen ? 0.55 : 1);
    const outcome = inForce(bot.states, time)?.outcome;
    const route = outcome === "arrived" ? undefined : this.#routeAhead(bot);
    const mostLines = Math.max(Math.floor(MOST_ROUTE_LINES / count), 2);
    if (route) sketch.pieces(piecesAhead(isFew ? piecesOf(route) : outlineOf(route), feet).slice(0, isFew ? Infinity : mostLines), { colour, width: isFew ? 2.5 : 1.4, opacity });
    if (isFew) this.#drawWalked(sketch, bot, feet, { colour: mix(colour, COLOURS.walked, 0.5), width: 1.3, opacity: 0.6 * opacity });
    const block = inForce(bot.blocks, time);
    if (block && time - block.time < CUT_ROUTE_SECONDS) this.#drawCutRoute(sketch, block, isFew ? 2 : 1.2, count > MANY_BOTS ? 0 : 18, mostLines);
    const goal = bot.goalAt(time);
    const hasFlag = isFew || (bot.fate.outcome !== "arrived" && (this.#peers.get(bot.fate.outcome) ?? 0) <= FEW_BOTS);
    if (goal && outcome !== "arrived" && (hasFlag || count <= MANY_BOTS)) sketch.mark(goal, hasFlag ? "flag" : "dot", colour, hasFlag ? 18 : 8);
  }

  /** None while it is the one that has just been cut. @param {Bot} bot */
  #routeAhead(bot) {
    const [route, block] = [inForce(bot.routes, this.time), inForce(bot.blocks, this.time)];
    const isCut = route && block && block.time > route.planned && inForce(bot.states, this.time)?.outcome === "failed";
    return isCut || !bot.isThere(this.time) ? undefined : route?.route;
  }

  /** How it ends is marked from the start, so that one who is going to fail can be watched. @param {Figure} figure */
  #drawFate(figure) {
    const { bot, feet, height } = figure;
    const { outcome, since } = bot.fate;
    const { glyph, colour } = OUTCOMES[outcome];
    const peers = this.#peers.get(outcome) ?? 0;
    if (isTrouble(outcome) || (outcome === "underway" && peers <= FEW_BOTS)) this.sought.mark(feet, glyph, colour, (figure.pin = peers <= FEW_BOTS ? 24 : 16), height);
    else if (outcome === "underway" && peers <= MANY_BOTS) this.sketch.mark(feet, glyph, colour, 13, height);
    else if (outcome === "arrived" && this.time >= since) this.sketch.mark(feet, glyph, colour, peers <= MANY_BOTS ? 13 : 8, height);
  }

  /** @param {Figure} figure */
  #drawChosen(figure) {
    const { bot, feet, radius, height, colour } = figure;
    const { sought, time } = this;
    const block = inForce(bot.blocks, time);
    if (block) this.#drawCutRoute(sought, block, 2.5, 22);
    this.#drawWalked(sought, bot, feet, { colour: COLOURS.walked, width: 2.5 });
    const route = this.#routeAhead(bot);
    const ahead = route ? piecesAhead(piecesOf(route), feet) : [];
    this.sketch.pieces(ahead, { colour: 0xffffff, width: 6.5 });
    sought.pieces(ahead, { colour, width: 3.5 });
    const goal = bot.goalAt(time);
    if (goal) sought.mark(goal, "flag", colour);
    const ring = Array.from({ length: 17 }, (_, step) => plus(feet, [Math.cos((step * Math.PI) / 8), 0, Math.sin((step * Math.PI) / 8)], 1.5 * radius));
    sought.polyline(ring, { colour: COLOURS.chosen, width: 3 });
    const fate = bot.fate.outcome === "arrived" && time < bot.fate.since ? { ...OUTCOMES.idle, colour: COLOURS.chosen } : OUTCOMES[bot.fate.outcome];
    sought.mark(feet, fate.glyph, fate.colour, (figure.pin = 32), bot.isThere(time) ? height : 0);
  }

  /** @param {Sketch} sketch @param {Bot} bot @param {Vec} feet @param {LineStyle} style */
  #drawWalked(sketch, bot, feet, style) {
    const mostSamples = 5000;
    const count = bot.countSamples(this.time);
    for (let index = Math.max(count - mostSamples, 0); index < count; ++index) {
      sketch.line(bot.sample(index), index + 1 < count ? bot.sample(index + 1) : feet, style);
    }
  }

  /** @param {Sketch} sketch @param {Happening} block @param {number} width @param {number} markPixels */
  #drawCutRoute(sketch, { bot, route, cut, time }, width, markPixels, mostLines = Infinity) {
    if (bot && route) sketch.pieces(piecesAhead(outlineOf(route), bot.positionAt(time)).slice(0, mostLines), { colour: COLOURS.danger, width, dash: 6 });
    if (cut && markPixels) sketch.mark(cut, "bar", COLOURS.danger, markPixels);
  }
}

/** @param {Outcome} outcome */
function isTrouble(outcome) {
  return outcome === "failed" || outcome === "short";
}
