// Lists of shapes to draw, in the form that the shaders read.

/** A list of numbers that grows. It is sent to the graphics card again whenever `edition` has changed. */
class Batch {
  numbers = new Float32Array(0);
  length = 0;
  edition = 0;

  /** Adds four numbers. @param {number} a @param {number} b @param {number} c @param {number} d */
  add(a, b, c, d) {
    if (this.length === this.numbers.length) {
      const grown = new Float32Array(Math.max(2 * this.length, 4 * TEXELS_PER_ROW));
      grown.set(this.numbers);
      this.numbers = grown;
    }
    const { numbers, length } = this;
    numbers[length] = a;
    numbers[length + 1] = b;
    numbers[length + 2] = c;
    numbers[length + 3] = d;
    this.length += 4;
  }

  clear() {
    this.length = 0;
    ++this.edition;
  }
}

/** Widths and dashes are in pixels. @typedef {{colour: number, width?: number, dash?: number, opacity?: number, isInAir?: boolean}} LineStyle */

const [NO_PATTERN, HATCHED, DOTTED] = [0, 1, 2];
/** Stands for infinity, which shaders need not understand. */
const VERY_HIGH = 1e30;

class Sketch {
  /** Solid triangles. */
  faces = new Batch();
  /** Triangles that lie on those, and can only darken them. */
  stains = new Batch();
  /** Triangles that can be seen through. */
  veils = new Batch();
  lines = new Batch();
  bodies = new Batch();
  marks = new Batch();
  /** That of the shapes that come next: see findFootings(). */
  footing = Infinity;
  /** Gives the footing of a point, while there is a cut-away. @type {((point: Vec) => number) | undefined} */
  footingOf;
  /** Positions are counted from here, so that those of a world far from zero lose nothing as floats. */
  origin = [0, 0, 0];

  /** What pins have to stay under. @type {Ground | undefined} */
  #ground;

  /** @param {Vec} origin @param {Ground} ground @param {(point: Vec) => number} [footingOf] */
  begin(origin, ground, footingOf) {
    this.#ground = ground;
    Object.assign(this, { origin, footingOf, footing: Infinity });
    for (const batch of [this.faces, this.stains, this.veils, this.lines, this.bodies, this.marks]) batch.clear();
    return this;
  }

  /** @param {Batch} batch @param {Vec} point @param {number} value */
  #addPoint(batch, point, value) {
    batch.add(point[0] - this.origin[0], point[1] - this.origin[1], point[2] - this.origin[2], value);
  }

  /** @param {Batch} batch @param {Vec} point @param {number} a @param {number} b @param {number} c */
  #addLook(batch, point, a, b, c) {
    batch.add(Math.min((this.footingOf?.(point) ?? this.footing) - this.origin[1], VERY_HIGH), a, b, c);
  }

  /** A convex polygon, with a colour for each corner or one for all. @param {Batch} batch @param {Vec[]} corners @param {number[]} colours */
  polygon(batch, corners, colours, pattern = NO_PATTERN, opacity = 1, hasEdges = false) {
    for (let last = 2; last < corners.length; ++last) {
      this.#addPoint(batch, corners[0], colours[0]);
      this.#addPoint(batch, corners[last - 1], colours[last - 1] ?? colours[0]);
      this.#addPoint(batch, corners[last], colours[last] ?? colours[0]);
      this.#addLook(batch, corners[0], pattern, opacity, Number(hasEdges));
    }
  }

  /** @param {Vec} from @param {Vec} to @param {LineStyle} style */
  line(from, to, { colour, width = 2, dash = 0, opacity = 1, isInAir = false }) {
    this.#addPoint(this.lines, from, colour);
    this.#addPoint(this.lines, to, width);
    this.#addLook(this.lines, from[1] > to[1] ? from : to, dash, opacity, Number(isInAir));
  }

  /** @param {Vec[]} points @param {LineStyle} style */
  polyline(points, style) {
    for (let index = 1; index < points.length; ++index) this.line(points[index - 1], points[index], style);
  }

  /** Links are dashed. @param {Piece[]} pieces @param {LineStyle} style */
  pieces(pieces, style) {
    for (const { from, to, isLink } of pieces) this.line(from, to, isLink ? { ...style, dash: 4 } : style);
  }

  /** A whole route, with a white edge. @param {Route} route @param {number} colour */
  route(route, colour) {
    this.pieces(piecesOf(route), { colour: 0xffffff, width: 6 });
    this.pieces(piecesOf(route), { colour, width: 3.5 });
  }

  /** An upright cylinder, which is drawn with a radius of at least `leastPixels`. @param {Vec} feet @param {number} radius @param {number} height @param {number} colour @param {number} leastPixels */
  body(feet, radius, height, colour, leastPixels) {
    this.#addPoint(this.bodies, feet, colour);
    this.#addLook(this.bodies, feet, radius, height, leastPixels);
  }

  /** A pin of so many pixels, whose tip is `height` over a point of the ground. @param {Vec} at @param {Glyph} glyph @param {number} colour */
  mark(at, glyph, colour, pixels = 24, height = 0) {
    this.#addPoint(this.marks, at, colour);
    this.#addLook(this.marks, at, GLYPH_NAMES.indexOf(glyph), pixels, height);
    this.marks.add(Math.min(at[1] + (this.#ground?.roomOver(at, Infinity) ?? Infinity) - 0.05 - this.origin[1], VERY_HIGH), 0, 0, 0);
  }
}

const GLYPH_NAMES = /** @type {Glyph[]} */ (Object.keys(GLYPHS));
