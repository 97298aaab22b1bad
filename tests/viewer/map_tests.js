// What the map shows, judged by its pixels, and how it answers to the mouse.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  apart, click, clickAt, colourAt, coloursAt, factsOf, importFloors, isBlue, isVoid, nextFrame, onScreen, openPage, openScene, pathOf, press, rowsOf,
  screenshot, slide, wend, writeFloors,
} from "./browser.js";

const titleOf = (page) => page.textContent("#details-title");

async function drag(page, [left, top], [across, down], button = "left") {
  await page.mouse.move(left, top);
  await page.mouse.down({ button });
  await page.mouse.move(left + across, top + down, { steps: 3 });
  await page.mouse.up({ button });
  await nextFrame(page);
}

test("the camera orbits, pans and zooms, and the view from above is one key away", async (context) => {
  const page = await openScene(context, "scene");
  await slide(page, "#scrub", 0);
  const bot = [2, 1, 5];
  const fitted = await onScreen(page, bot);
  await drag(page, fitted, [80, 20]);
  assert.ok(await page.isHidden("#details"), "a drag is no click");
  assert.ok(apart(await onScreen(page, bot), fitted) > 20);

  const ground = await onScreen(page, [6, 0, 10]);
  const size = async () => apart(await onScreen(page, [6, 0, 10]), await onScreen(page, [6, 0, 11]));
  const before = await size();
  await page.mouse.move(...ground);
  await page.mouse.wheel(0, -200);
  while ((await size()) === before) await nextFrame(page);
  assert.ok((await size()) > 1.3 * before);
  assert.ok(apart(await onScreen(page, [6, 0, 10]), ground) < 2, "it zooms toward the pointer");
  await drag(page, ground, [60, 30], "right");
  assert.ok(apart(await onScreen(page, [6, 0, 10]), [ground[0] + 60, ground[1] + 30]) < 15, "the ground goes with the pointer");
  await clickAt(page, bot);
  assert.equal(await titleOf(page), "bot 0");

  await press(page, "t");
  await press(page, "a");
  const [corner, east, south, high] = await Promise.all([[0, 0, 0], [10, 0, 0], [0, 0, 10], [0, 9, 0]].map((point) => onScreen(page, point)));
  assert.ok(apart(high, corner) < 0.01 && east[0] > corner[0] + 100 && Math.abs(east[1] - corner[1]) < 0.01 && south[1] > corner[1] + 100);
});

test("holes look like holes, and ground, volumes and links can be clicked", async (context) => {
  const page = await openScene(context, "scene");
  await press(page, "t");
  await slide(page, "#scrub", 2.9);
  assert.ok(isVoid(await colourAt(page, [27, 3, 2.5])));
  const plain = await colourAt(page, [10, 0, 4.3]);
  await slide(page, "#scrub", 3.1);
  assert.ok(apart(await colourAt(page, [10, 0, 4.3]), plain) > 30, "the fire has come");

  await clickAt(page, [27, 3, 2.5]);
  assert.equal(await titleOf(page), "hole");
  await clickAt(page, [28, 3, 16.5]);
  assert.equal(await titleOf(page), "volume 'door_red'");
  await clickAt(page, [20.5, 3, 10]);
  assert.deepEqual([await titleOf(page), (await factsOf(page)).Kind], ["link 'ladder'", "ladder, both ways"]);
  await clickAt(page, [10, 0, 14.3]);
  assert.equal((await factsOf(page)).Ground, "mud");
  assert.match(await page.textContent("#facts"), /×10 for pedestrian, mud x10, no fire/);
});

test("a price has the same heat on every map, and cheap ground is marked", async (context) => {
  const costs = { same: 1, slight: 1.05, double: 2, vast: 1000, cheap: 0.5 };
  importFloors("strips", Object.keys(costs).map((tag, index) => [tag, 4 * index, 0, 4 * index + 4, 10]));
  const page = await openScene(context, "strips", `navdata = "strips.wnav"
    bot = [{ from = [1, 0, 1], to = [2, 0, 1], cost = { slight = 1.05, double = 2, vast = 1000, cheap = 0.5 } },
           { from = [1, 0, 3], to = [2, 0, 3], cost = { slight = 1.05, double = 2 } },
           { from = [1, 0, 5], to = [2, 0, 5] }]`);
  await press(page, "t");
  const strips = () => Promise.all([0, 1, 2, 3, 4].map((index) => colourAt(page, [4 * index + 2, 0, 7])));
  await clickAt(page, [2, 1, 5]);
  const tags = await strips();
  await clickAt(page, [2, 1, 3]);
  const withoutVast = await strips();
  await press(page, "Escape");
  await clickAt(page, [2, 1, 1]);
  const heats = await strips();
  const [same, slight, double, vast] = heats.map((colour, index) => apart(colour, tags[index]));
  assert.ok(same === 0 && slight > 0 && slight < 35 && double > 80 && vast > double, [same, slight, double, vast].join());
  assert.deepEqual(heats.slice(0, 3), withoutVast.slice(0, 3));
  assert.ok((await coloursAt(page, [18, 0, 7], 5)).every(([red, green]) => green > red + 25), "cheap ground is green");
  assert.match(await page.textContent("#key"), /:×0.5×1×1.05×2×1000$/);
  await screenshot(page, "heat");
});

test("a floor hides what is under it, and following cuts floors away but leaves hills", async (context) => {
  // A low upper floor lies over the bots' lanes, and a hill rises beside it.
  importFloors("house", [["ground", 0, 0, 20, 12], ["ground", 20, 0, 32, 12, 0, 8], ["ground", 0, 0, 16, 12, 1.5]]);
  const page = await openScene(context, "house", `navdata = "house.wnav"
    volume = [{ hole = true, outline = [[9, 10], [13, 10], [13, 11], [9, 11]], bottom = -1, top = 1.3 }]
    bot = [{ from = [2, 0, 4], to = [18, 0, 4] }, { from = [2, 0, 8], to = [18, 0, 8] }]`);
  await slide(page, "#scrub", 2);
  const showsBot = async (point) => (await coloursAt(page, point, 25)).some(isBlue);
  for (const view of ["in perspective", "from above"]) {
    assert.ok(!(await showsBot([5, 0.2, 4])) && !(await showsBot([12, 0, 4])), view);
    assert.ok(await showsBot([17.5, 0, 8]), `the route comes out from under it ${view}`);
    assert.ok((await coloursAt(page, [11, 1.3, 10], 4)).every(([red, green]) => red < green + 30), "nor does a hole's outline show");
    await clickAt(page, [5, 0.1, 4]);
    assert.equal(await titleOf(page), "ground");
    await press(page, "Escape");
    await press(page, "t");
  }

  await click(page, "#bot-list button");
  await slide(page, "#scrub", 2);
  await screenshot(page, "under-a-floor");
  assert.ok(!(await coloursAt(page, [12, 0, 4], 10)).some(([red, , blue]) => red < 40 && blue > 180), "its own route is only a ghost");
  const isOfPin = (colour) => apart(colour, [0, 0xb7, 0xff]) < 10;
  assert.ok(!(await coloursAt(page, [5, 1, 4], 30)).some(isOfPin), "and its pin is hollow");
  await press(page, "f");
  assert.ok((await coloursAt(page, [5, 1, 4], 30)).some(isOfPin));
  assert.ok(await showsBot([5, 0.2, 8]));
  assert.ok((await coloursAt(page, [12, 0, 4], 10)).some(([red, , blue]) => red < 40 && blue > 180));
  await slide(page, "#scrub", 9);
  const [left, top] = await page.evaluate(() => viewer.map.camera.toScreen(viewer.subject.bot.positionAt(9)));
  assert.deepEqual([left, top], await page.evaluate(() => [viewer.map.camera.width / 2, viewer.map.camera.height / 2]));
  assert.ok(!isVoid(await colourAt(page, [26, 4, 6])), "the hill stands");
  await screenshot(page, "following");

  await press(page, "a");
  await click(page, "#tabs >> text=Map");
  await slide(page, "#highest", 1);
  assert.ok(isVoid(await colourAt(page, [30, 6.7, 6])) && (await showsBot([17, 0, 8])));
});

test("a bot far off the mesh does not ruin Fit, and a narrow window leaves room for the map", async (context) => {
  const page = await openScene(context, "stray", "duration = 1\nbot = [{ from = [9000, -500, 5], to = [18, 0, 5] }]");
  const widthOfGround = async () => (await onScreen(page, [30, 3, 0]))[0] - (await onScreen(page, [0, 0, 20]))[0];
  assert.ok((await widthOfGround()) > 550);
  await page.setViewportSize({ width: 390, height: 700 });
  await nextFrame(page);
  await nextFrame(page);
  const { width, height } = await page.locator("#map").boundingBox();
  assert.ok(width === 390 && height > 400 && (await widthOfGround()) > 280);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  await screenshot(page, "narrow");
  await click(page, "#bot-list button");
  assert.ok((await coloursAt(page, [9000, -499.5, 5], 5)).some(isBlue), "the list leads to it");
});

test("a thousand bots are painted with routes that can be seen, and leave the ground alone", async (context) => {
  const page = await openScene(context, "crowd", `duration = 2
    crowd = [{ count = 1000, radius = 0.1, from_box = [[0, 0], [9, 20]], to_box = [[12, 0], [20, 20]] }]
    bot = [{ from = [22, 3, 10], to = [29, 3, 10] }]`);
  await slide(page, "#scrub", 0);
  const lone = await coloursAt(page, [26, 3, 10], 3);
  assert.ok(lone.some((colour) => apart(colour, lone[0]) > 60), "one route among a thousand stands out from its ground");
  const { bodies, groundSketches, millis } = await page.evaluate(() => {
    const gl = viewer.map.canvas.getContext("webgl2");
    const counts = { bodies: 0, groundSketches: 0 };
    const { body } = Sketch.prototype;
    Sketch.prototype.body = function (...parts) {
      ++counts.bodies;
      body.apply(this, parts);
    };
    drawGround = () => ++counts.groundSketches;
    const start = performance.now();
    for (let frame = 0; frame < 10; ++frame) {
      viewer.time += 1 / 60;
      viewer.paint();
      // Reading a pixel makes the browser finish the painting.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    return { ...counts, millis: (performance.now() - start) / 10 };
  });
  assert.deepEqual({ bodies, groundSketches }, { bodies: 10010, groundSketches: 0 });
  context.diagnostic(`${millis.toFixed(1)} ms a frame`);
  await screenshot(page, "crowd");
});

test("wend view shows the islands, headroom and links of a bake, and its level", async (context) => {
  // A yard under a low roof at one end, a pad that a link leads to, and one that nothing does. It lies far from the origin.
  const far = 20000;
  const floors = [["ground", 0, 0, 20, 10], ["roof", 0, 0, 6, 6, 2.5], ["ground", 23, 0, 27, 4], ["ground", 23, 7, 26, 10], ["sill", 0, 12, 20, 12.5]];
  writeFloors("yard", floors.map(([tag, x0, z0, x1, z1, y]) => [tag, x0 + far, z0, x1 + far, z1, y]));
  writeFileSync(pathOf("yard.toml"), `link = [{ from = [${far + 19}, 0, 2], to = [${far + 24}, 0, 2] }, { from = [${far + 10}, 0, 5], to = [${far + 10}, 9, 5], tag = "loose" }]`);
  wend("bake", "yard.obj", "--config", "yard.toml", "--unwalkable", "roof", "--sector-size", "16", "-o", "yard");
  wend("view", "yard", "-o", "yard.html", "--level", "yard.obj");
  const page = await openPage(context, pathOf("yard.html"));
  assert.match(await page.innerText("#summary"), /3 islands, 1 with no way there from the largest · 2 links, 1 without a floor$/);
  assert.ok(await page.isHidden("#timeline"));
  assert.deepEqual((await rowsOf(page, "#island-list")).map((row) => row[2]), ["the largest", "links lead here from the largest, and none back", "cut off from the largest"]);
  const at = (x, z) => colourAt(page, [far + x, 0, z]);
  assert.ok(apart(await at(25.5, 1.2), await at(14, 7.3)) > 40 && apart(await at(25.5, 1.2), await at(24.8, 8.2)) > 40);
  assert.ok(!isVoid(await at(10, 12.25)), "the level shows where there is no mesh");
  await screenshot(page, "islands");

  await click(page, "#tabs >> text=Map");
  await page.uncheck("#level");
  await page.uncheck("#triangles");
  assert.ok(isVoid(await at(10, 12.25)));
  await click(page, "#colourings >> text=Headroom");
  const [low, open] = [await at(3, 3), await at(14, 7)];
  assert.ok(low[1] < 90 && open[1] > 220, `${low} and ${open}`);
  await clickAt(page, [far + 3, 0, 3]);
  assert.equal((await factsOf(page)).Headroom, "2.5 m");
  await screenshot(page, "headroom");
  await click(page, "#tabs >> text=Links");
  assert.deepEqual((await rowsOf(page, "#link-list")).map(([tag, state]) => [tag, state]), [["loose", "no floor at its end"], ["link", "open"]]);
});
