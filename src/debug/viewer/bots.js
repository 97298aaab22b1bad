// Bots and their paths, painted on every frame.

const VIEW_COLOURS = ["#1259c9", "#30343a", "#0a7d4f", "#b5179e", "#e07b00", "#0b8a9e", "#5c4023", "#6b7a00"];
/** In a crowd, paths fade to hairlines, which hide less and are painted many times faster. */
const CROWD = 50;

/** @param {number} view */
function colourOfView(view) {
  return VIEW_COLOURS[view] ?? `hsl(${(view * 137.5) % 360}, 65%, 38%)`;
}

/**
 * The bots that the time and the height filter let through.
 * @param {Replay} replay @param {Choice} choice
 */
function botsShown(replay, choice) {
  return replay.bots.flatMap((bot, index) => {
    if (!isAlive(bot, choice.time)) return [];
    const at = positionOf(bot, choice.time);
    return isInHeights(choice, at.y, at.y) ? [{ bot, index, at }] : [];
  });
}

/** Small bots are drawn large enough to see. @param {Bot} bot @param {Camera} camera @param {number} count */
function drawnRadius(bot, camera, count) {
  return Math.max(bot.radius, (count > CROWD ? 2 : 5) / camera.scale);
}

/**
 * The bot under a point of the window, or -1.
 * @param {Replay} replay @param {Camera} camera @param {Choice} choice @param {number} left @param {number} top
 */
function pickBot(replay, camera, choice, left, top) {
  const point = camera.toWorld(left, top);
  let best = { index: -1, gap: 10 / camera.scale };
  for (const { bot, index, at } of botsShown(replay, choice)) {
    const gap = Math.hypot(at.x - point.x, at.z - point.z) - bot.radius;
    if (gap < best.gap) best = { index, gap };
  }
  return best.index;
}

/** @param {Path2D} path @param {Route | undefined} route */
function addRoute(path, route) {
  if (!route?.pieces.length) return;
  path.moveTo(route.from[0], route.from[2]);
  for (const { to } of route.pieces) path.lineTo(to[0], to[2]);
}

/** @param {HTMLCanvasElement} canvas @param {Replay} replay @param {Camera} camera @param {Choice} choice */
function paintBots(canvas, replay, camera, choice) {
  const pen = camera.begin(canvas);
  const shown = botsShown(replay, choice);
  const isCrowd = replay.bots.length > CROWD;
  /** @type {Map<number, Path2D>} */
  const routes = new Map();
  for (const { bot } of choice.paths ? shown : []) {
    addRoute(entryOf(routes, bot.view, Path2D), inForce(bot.routes, choice.time));
  }
  pen.lineJoin = "round";
  pen.globalAlpha = isCrowd ? 0.06 : 0.7;
  for (const [view, path] of routes) {
    camera.setLine(pen, colourOfView(view), isCrowd ? 0.99 / devicePixelRatio : 2);
    pen.stroke(path);
  }
  pen.globalAlpha = 1;

  for (const { bot, at } of shown) {
    pen.fillStyle = colourOfView(bot.view);
    pen.beginPath();
    pen.arc(at.x, at.z, drawnRadius(bot, camera, replay.bots.length), 0, 2 * Math.PI);
    pen.fill();
  }

  const chosen = shown.find(({ index }) => index === choice.bot);
  if (!chosen) return;
  const marks = new Path2D();
  marks.arc(chosen.at.x, chosen.at.z, drawnRadius(chosen.bot, camera, 1) + 4 / camera.scale, 0, 2 * Math.PI);
  addRoute(marks, inForce(chosen.bot.routes, choice.time));
  camera.setLine(pen, "#fff", 6);
  pen.stroke(marks);
  camera.setLine(pen, colourOfView(chosen.bot.view), 3);
  pen.stroke(marks);
}
