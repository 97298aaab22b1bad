// What lies under a place of the screen. What a floor hides, or the heights leave out, cannot be picked.

/** What is being inspected. A `spot` of the ground may come with the thing or the island that it is in. @typedef {{bot?: Bot, thing?: Thing, spot?: Vec, island?: Island}} Subject */

class Picker {
  /** @param {Camera} camera @param {Ground} ground @param {Heights} heights */
  constructor(camera, ground, heights) {
    this.camera = camera;
    this.ground = ground;
    this.heights = heights;
  }

  /** As isCut() of the shaders has it. @param {Vec} point */
  #isShown(point, triangle = this.ground.triangleUnder(point)) {
    const { lowest, highest, cut } = this.heights;
    return point[1] >= lowest && point[1] <= highest && (point[1] <= cut || this.ground.footings[triangle] <= cut);
  }

  /** The first ground that is shown under a place of the screen, of all that is no higher than `highest`. @param {number} left @param {number} top */
  groundAt(left, top, highest = Infinity) {
    const ray = this.camera.rayThrough(left, top);
    const { far } = this.ground.tree.firstOn(ray, (triangle, at) => at[1] <= highest && this.#isShown(at, triangle));
    return far < Infinity ? plus(ray.from, ray.way, far) : undefined;
  }

  /** Whether no floor is in front of a point. @param {Vec} point */
  isInSight(point) {
    const [left, top] = this.camera.toScreen(point);
    const floor = this.groundAt(left, top);
    return !floor || floor[1] - point[1] < LEAST_STOREY;
  }

  /** How many pixels a place of the screen is from a line, and the nearest point of that. @param {Vec} from @param {Vec} to @param {Vec} pixel */
  #toLine(from, to, pixel) {
    const [a, b] = [from, to].map((point) => [...this.camera.toScreen(point), 0]);
    const share = nearestShare(a, b, pixel);
    return { gap: distance(between(a, b, share), pixel), at: between(from, to, share) };
  }

  /** @param {Figure[]} figures @param {Vec} pixel */
  #botAt(figures, pixel) {
    const { right } = this.camera.axes;
    return figures
      .map(({ bot, feet, radius, height, pin }) => {
        const pixels = this.camera.toScreen(plus(feet, right, radius))[0] - this.camera.toScreen(feet)[0];
        const { gap, at } = this.#toLine(feet, raised(feet, height), pixel);
        const [left, top] = this.camera.toScreen(raised(feet, height));
        const isOnPin = pin !== undefined && distance([left, top - 0.75 * pin, 0], pixel) < 0.6 * pin;
        return { bot, feet, at, isOnPin, gap: isOnPin ? -VERY_HIGH : gap - pixels };
      })
      .filter(({ gap }) => gap < 7)
      .sort((a, b) => a.gap - b.gap)
      .find(({ feet, at, isOnPin }) => this.#isShown(feet) && (isOnPin || this.isInSight(at)))?.bot;
  }

  /** @param {Vec} pixel */
  #linkAt(pixel) {
    return this.ground.links
      .flatMap(({ thing, look }) => courseOf(look).map((point, index, course) => ({ thing, ...this.#toLine(course[index - 1] ?? point, point, pixel) })))
      .filter(({ gap }) => gap < 6)
      .sort((a, b) => a.gap - b.gap)
      .find(({ at }) => this.#isShown(at) && this.isInSight(at))?.thing;
  }

  /** @param {number} left @param {number} top @param {Figure[]} figures @param {Choice} choice @returns {Subject} */
  pick(left, top, figures, { time, showsLinks }) {
    const bot = this.#botAt(figures, [left, top, 0]);
    if (bot) return { bot };
    const link = showsLinks ? this.#linkAt([left, top, 0]) : undefined;
    if (link) return { thing: link };

    const { ground } = this;
    const ray = this.camera.rayThrough(left, top);
    const spot = this.groundAt(left, top);
    const volumes = ground.volumes.map(({ thing, look }) => ({ thing, look, prism: ground.prismOfVolume(look) }));
    const obstacles = ground.replay.obstacles.flatMap((thing) => {
      const look = lookAt(thing, time);
      return look?.kind === "obstacle" ? [{ thing, prism: prismOf(look) }] : [];
    });
    // A click goes through a volume that only tags the ground, unless there is no ground behind it.
    const [solid] = [...obstacles, ...volumes.filter(({ look }) => look.tag < 0 || !spot)]
      .map(({ thing, prism }) => ({ thing, prism, far: rayToPrism(ray, prism) }))
      .filter(({ prism, far }) => far < (spot ? distance(ray.from, spot) : Infinity) && prism.bottom <= Math.min(this.heights.highest, this.heights.cut) && prism.top >= this.heights.lowest)
      .sort((a, b) => a.far - b.far);
    if (solid || !spot) return { thing: solid?.thing };
    const around = volumes.filter(({ prism }) => distanceToPrism(prism, spot) < 0.01).sort((a, b) => a.look.priority - b.look.priority);
    return { spot, thing: around.at(-1)?.thing };
  }
}
