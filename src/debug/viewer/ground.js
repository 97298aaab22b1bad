// The mesh, links and volumes. They have a canvas of their own, which is painted only when they change.

/** Ground is painted in storeys of this height, from the bottom up. */
const STOREY = 2;
const HEAT_LEVELS = 12;

/** The outlines that share a look, within one storey. */
class Storey {
  /** @type {Map<number, Path2D>} */
  byTag = new Map();
  /** @type {Map<number, Path2D>} */
  byHeat = new Map();
  refused = new Path2D();
  walls = new Path2D();
  refusedBorders = new Path2D();
}

/** @template T @param {Map<number, T>} map @param {number} key @param {new () => T} Kind */
function entryOf(map, key, Kind) {
  if (!map.has(key)) map.set(key, new Kind());
  return /** @type {T} */ (map.get(key));
}

/** @param {Path2D} path @param {number[]} at */
function addCorners(path, at) {
  path.moveTo(at[0], at[2]);
  for (let corner = 3; corner < at.length; corner += 3) path.lineTo(at[corner], at[corner + 2]);
}

function makeHatching() {
  const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  pen.strokeStyle = "#5a283099";
  pen.stroke(new Path2D("M-1 9L9-1M-1 1L1-1M7 9L9 7"));
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
}

class GroundPainter {
  /** @type {Storey[]} */
  storeys = [];
  /** @type {{at: number[], isRefused: boolean}[]} */
  links = [];
  /** The multiplier that gets the hottest colour. */
  dearest = 1;
  hatching = makeHatching();
  sortedFor = "";
  paintedFor = "";

  /** @param {Replay} replay @param {HTMLCanvasElement} canvas */
  constructor(replay, canvas) {
    this.replay = replay;
    this.canvas = canvas;
    const times = [...replay.shapes, ...replay.volumes].flatMap((thing) => [thing.born, thing.died ?? thing.born]);
    this.changes = [...new Set(times)].sort((a, b) => a - b);
  }

  /** @param {Camera} camera @param {Choice} choice */
  paint(camera, choice) {
    const prices = inForce(this.replay.views[choice.view]?.prices ?? [], choice.time);
    const epoch = countUpTo(this.changes.length, (index) => this.changes[index], choice.time);
    const content = [epoch, choice.view, prices?.time, choice.lowest, choice.highest].join();
    const picture = [content, choice.heat, devicePixelRatio, ...Object.values(camera)].join();
    if (picture === this.paintedFor) return;
    if (content !== this.sortedFor) this.sort(choice, pricer(this.replay, prices));
    this.sortedFor = content;
    this.paintedFor = picture;

    const pen = camera.begin(this.canvas);
    this.hatching.setTransform(new DOMMatrix().scale(1 / camera.scale));
    for (const storey of this.storeys) this.paintStorey(pen, camera, storey, choice.heat);
    this.paintVolumes(pen, camera, choice);
    this.paintLinks(pen, camera);
  }

  /** Sorts what is shown by storey and look. @param {Choice} choice @param {(shape: number) => number} priceOf */
  sort(choice, priceOf) {
    const shown = this.replay.shapes.flatMap((shape, index) => {
      if (!isAlive(shape, choice.time)) return [];
      const heights = shape.at.filter((_, axis) => axis % 3 === 1);
      const top = Math.max(...heights);
      return isInHeights(choice, Math.min(...heights), top) ? [{ shape, top, price: priceOf(index) }] : [];
    });
    this.dearest = shown.reduce((most, { shape, price }) => (shape.kind === "ground" ? Math.max(most, price) : most), 1);

    /** @type {Map<number, Storey>} */
    const storeys = new Map();
    this.links = [];
    for (const { shape, top, price } of shown) {
      // Level ground often lies at a whole height, give or take its rounding, so storeys part elsewhere.
      const storey = entryOf(storeys, Math.floor(top / STOREY + 0.3), Storey);
      if (shape.kind === "link") this.links.push({ at: shape.at, isRefused: price === 0 });
      if (shape.kind === "wall") addCorners(storey.walls, shape.at);
      if (shape.kind === "border" && price === 0) addCorners(storey.refusedBorders, shape.at);
      if (shape.kind !== "ground") continue;
      addCorners(entryOf(storey.byTag, shape.tag, Path2D), shape.at);
      if (price === 0) addCorners(storey.refused, shape.at);
      if (price <= 1) continue;
      const level = Math.ceil((HEAT_LEVELS * Math.log(price)) / Math.log(this.dearest));
      addCorners(entryOf(storey.byHeat, level, Path2D), shape.at);
    }
    this.storeys = [...storeys].sort(([a], [b]) => a - b).map(([, storey]) => storey);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Storey} storey @param {boolean} heat */
  paintStorey(pen, camera, storey, heat) {
    for (const [tag, path] of storey.byTag) {
      pen.fillStyle = this.replay.tags[tag].colour;
      pen.fill(path);
    }
    for (const [level, path] of heat ? storey.byHeat : []) {
      pen.fillStyle = `rgba(228, 50, 16, ${(0.65 * level) / HEAT_LEVELS})`;
      pen.fill(path);
    }
    pen.fillStyle = this.hatching;
    pen.fill(storey.refused);
    camera.setLine(pen, "#3b4046", 1);
    pen.stroke(storey.walls);
    camera.setLine(pen, "#d6301d", 2.5);
    pen.stroke(storey.refusedBorders);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Choice} choice */
  paintVolumes(pen, camera, choice) {
    camera.setLine(pen, "#8a4b08", 1.5, [5, 3]);
    pen.beginPath();
    for (const volume of this.replay.volumes) {
      if (!isAlive(volume, choice.time) || !isInHeights(choice, volume.bottom, volume.top)) continue;
      const { outline } = volume;
      pen.moveTo(outline[outline.length - 2], outline[outline.length - 1]);
      for (let corner = 0; corner < outline.length; corner += 2) pen.lineTo(outline[corner], outline[corner + 1]);
    }
    pen.stroke();
  }

  /** A ring marks where each link comes out. @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  paintLinks(pen, camera) {
    for (const { at, isRefused } of this.links) {
      const colour = isRefused ? "#d6301d" : "#6a3fb5";
      const line = new Path2D();
      addCorners(line, at);
      camera.setLine(pen, colour, 2.5, [2.5, 2.5]);
      pen.stroke(line);
      camera.setLine(pen, colour, 1.5);
      pen.beginPath();
      pen.arc(at[3], at[5], 3.5 / camera.scale, 0, 2 * Math.PI);
      pen.stroke();
    }
  }
}
