// Sketches the mesh and the level.

/** @typedef {"cost" | "tags" | "islands" | "headroom"} Colouring */
/** @typedef {{colouring: Colouring, tariff: Tariff, showsTriangles: boolean, isCutAway: boolean}} GroundStyle */

/** From 1 for level ground down to about 0.45, by a light that stands high in one corner. @param {Vec[]} corners */
function lightOn(corners) {
  const normal = normalOf(corners);
  const length = Math.hypot(normal[0], normal[1], normal[2]) || 1;
  return clamp(0.72 + (0.28 * normal[1] + 0.2 * normal[2] - 0.3 * normal[0]) / length, 0.45, 1.04);
}

/** @param {number} colour @param {number} light */
function lit(colour, light) {
  return light > 1 ? mix(colour, 0xffffff, 4 * (light - 1)) : mix(0x161a22, colour, light);
}

/** The colour of each triangle before light falls on it. @param {Ground} ground @param {GroundStyle} style @returns {(triangle: number) => number} */
function colourer(ground, { colouring, tariff }) {
  if (colouring === "headroom") return () => COLOURS.plain;
  if (colouring === "islands") {
    const colours = ground.islands.all.map(({ number }) => colourOfIsland(number));
    return (triangle) => colours[ground.islands.numbers[triangle]];
  }
  const colours = ground.replay.tags.map(({ colour }) => fromCss(colour));
  if (colouring === "tags") return (triangle) => colours[ground.tagOf(triangle)];
  // Tags fade, so that none is taken for heat.
  return (triangle) => heated(mix(colours[ground.tagOf(triangle)], COLOURS.plain, 0.5), tariff.ofShape(ground.triangles[triangle]) || 1);
}

/** @param {Sketch} sketch @param {Ground} ground @param {GroundStyle} style */
function drawGround(sketch, ground, style) {
  const { colouring, tariff, showsTriangles, isCutAway } = style;
  const colourOf = colourer(ground, style);
  const showsRules = colouring === "cost" || colouring === "tags";
  const [bottom, top] = [ground.bounds.min[1], ground.bounds.max[1]];
  // Lower ground is darker, so that one floor stands out from the next when they are seen from above.
  const depthLight = (/** @type {Vec} */ point) => (colouring === "headroom" ? 1 : 1 - (0.22 * (top - point[1])) / Math.max(top - bottom, 6));
  // Its edges hang down, so that the ground is a slab and a hole has sides.
  const thickness = Math.min(0.25, distance(ground.bounds.min, ground.bounds.max) / 100);
  const wallStyle = { colour: COLOURS.wall, width: 1.2 };

  ground.triangles.forEach((shape, triangle) => {
    if (isCutAway) sketch.footing = ground.footings[triangle];
    const corners = ground.cornersOf(triangle);
    const [colour, light, price] = [colourOf(triangle), lightOn(corners), tariff.ofShape(shape)];
    const pattern = showsRules && price === 0 ? HATCHED : colouring === "cost" && price < 1 ? DOTTED : NO_PATTERN;
    sketch.polygon(sketch.faces, corners, corners.map((corner) => lit(colour, light * depthLight(corner))), pattern, 1, showsTriangles);
    for (let side = 0; side < 3; ++side) {
      if (!ground.isWall(3 * triangle + side)) continue;
      const [from, to] = [corners[side], corners[(side + 1) % 3]];
      sketch.line(from, to, wallStyle);
      sketch.polygon(sketch.faces, [from, to, raised(to, -thickness), raised(from, -thickness)], [lit(colour, 0.5)]);
    }
  });
  if (colouring === "headroom") {
    ground.headroom.forEachPatch((triangle, polygon, rooms) => {
      if (isCutAway) sketch.footing = ground.footings[triangle];
      sketch.polygon(sketch.stains, polygon, rooms.map((room) => colourOfRoom(ground.headroom, room)));
    });
  }
  if (isCutAway) sketch.footingOf = footingFinder(ground);
  if (showsRules) drawRefusedBorders(sketch, ground, tariff);
}

/** @param {Ground} ground @returns {(point: Vec) => number} */
function footingFinder(ground) {
  return (point) => ground.footings[ground.triangleUnder(point)] ?? Infinity;
}

/** With teeth on the side from which there is no entry. @param {Sketch} sketch @param {Ground} ground @param {Tariff} tariff */
function drawRefusedBorders(sketch, { replay, borders }, tariff) {
  const style = { colour: COLOURS.danger, width: 2.5 };
  for (const shape of borders.filter((border) => tariff.ofShape(border) === 0)) {
    const [from, to] = [2, 3].map((part) => pointOf(replay.vertices, replay.shapes[NUMBERS_PER_SHAPE * shape + part]));
    sketch.line(from, to, style);
    const length = distance(from, to);
    const teeth = clamp(Math.round(length), 1, 20);
    for (let tooth = 0; tooth < teeth; ++tooth) {
      const root = between(from, to, (tooth + 0.5) / teeth);
      sketch.line(root, plus(root, [to[2] - from[2], 0, from[0] - to[0]], Math.min(0.3 / length, 0.3)), style);
    }
  }
}

/** @param {Sketch} sketch @param {NonNullable<Instalment["level"]>} level */
function drawLevel(sketch, { vertices, indices }) {
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [pointOf(vertices, indices[first]), pointOf(vertices, indices[first + 1]), pointOf(vertices, indices[first + 2])];
    sketch.polygon(sketch.veils, corners, [lit(COLOURS.level, lightOn(corners) ** 2)], NO_PATTERN, 0.3);
  }
}
