// Sketches volumes, links, obstacles and sectors.

/** @param {Sketch} sketch @param {Prism} prism @param {LineStyle} style */
function drawPrismEdges(sketch, prism, style) {
  const [sides, inAir] = [sidesOf(prism), { ...style, isInAir: true }];
  for (const [a, b, c, d] of sides) {
    sketch.line(a, b, style);
    sketch.line(d, c, inAir);
    if (sides.length <= 8) sketch.line(a, d, inAir);
  }
}

/** @param {Sketch} sketch @param {Ground} ground */
function drawVolumes(sketch, ground) {
  for (const { look } of ground.volumes) {
    const prism = ground.prismOfVolume(look);
    const isHole = look.tag < 0;
    drawPrismEdges(sketch, prism, { colour: isHole ? COLOURS.hole : COLOURS.volume, width: 1.5, dash: isHole ? 0 : 5 });
    for (const side of isHole ? sidesOf(prism) : []) sketch.polygon(sketch.veils, side, [0], NO_PATTERN, 0.18);
  }
}

/** @param {Sketch} sketch @param {LinkLook} link @param {LineStyle} style */
function drawLink(sketch, link, style) {
  const course = courseOf(link);
  sketch.polyline(course, style);
  for (const [before, tip] of link.isTwoWay ? [course.slice(-2), [course[1], course[0]]] : [course.slice(-2)]) {
    const length = distance(before, tip);
    if (!length) continue;
    const size = Math.min(0.35, distance(link.from, link.to) / 4);
    const [way, root] = [minus(tip, before), between(tip, before, size / length)];
    const level = distanceInPlan(before, tip);
    const aside = level > 1e-3 ? [way[2] / level, 0, -way[0] / level] : [1, 0, 0];
    sketch.polyline([plus(root, aside, size / 2), tip, plus(root, aside, -size / 2)], { ...style, dash: 0 });
  }
  const { corners } = link;
  if (!corners) return;
  const [a, b, c, d] = [0, 1, 2, 3].map((corner) => pointOf(corners, corner));
  sketch.line(a, b, { ...style, dash: 0 });
  sketch.line(c, d, { ...style, dash: 0 });
  sketch.polygon(sketch.veils, [a, b, c, d], [style.colour], NO_PATTERN, 0.16);
}

/** @param {Sketch} sketch @param {Ground} ground @param {Tariff} tariff */
function drawLinks(sketch, ground, tariff) {
  for (const { thing, look } of ground.links) {
    const isRefused = tariff.ofLink(thing).includes(0);
    const colour = look.state === "disabled" ? COLOURS.quiet : look.state === "open" && !isRefused ? COLOURS.link : COLOURS.danger;
    drawLink(sketch, look, { colour, width: 2, dash: 4 });
    if (look.lacksFrom) sketch.mark(look.from, "alert", COLOURS.danger, 18);
    if (look.lacksTo) sketch.mark(look.to, "alert", COLOURS.danger, 18);
  }
}

/** One that is not cut out of the mesh can be seen through. @param {Sketch} sketch @param {ObstacleLook} obstacle */
function drawObstacle(sketch, obstacle) {
  const prism = prismOf(obstacle);
  const { footing, footingOf } = sketch;
  // Its top is no floor: it stays or goes with its foot.
  Object.assign(sketch, { footing: Math.min(footingOf?.(obstacle.at) ?? Infinity, obstacle.at[1]), footingOf: undefined });
  for (const face of [...sidesOf(prism).map((side) => side.reverse()), prism.outline.map((corner) => raised(corner, prism.top)).reverse()]) {
    sketch.polygon(obstacle.cutsMesh ? sketch.faces : sketch.veils, face, [lit(COLOURS.obstacle, lightOn(face))], NO_PATTERN, obstacle.cutsMesh ? 1 : 0.45);
  }
  Object.assign(sketch, { footing, footingOf });
}

/** Outlines the thing that is chosen. @param {Sketch} sketch @param {Ground} ground @param {Look} look */
function drawChosenThing(sketch, ground, look) {
  const style = { colour: COLOURS.chosen, width: 3.5 };
  if (look.kind === "link") drawLink(sketch, look, style);
  else drawPrismEdges(sketch, look.kind === "volume" ? ground.prismOfVolume(look) : prismOf(look), style);
}

/** @param {Sketch} sketch @param {Ground} ground @param {Island} island */
function drawIslandOutline(sketch, ground, island) {
  for (const triangle of island.triangles) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (ground.isWall(edge)) sketch.line(pointOf(ground.corners, edge), pointOf(ground.corners, Ground.nextEdge(edge)), { colour: COLOURS.chosen, width: 3 });
    }
  }
}
