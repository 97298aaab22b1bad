// Opens what the real program writes, as a local file, and uses it as a person would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { CHROMIUM, WEND, OUTPUT } = process.env;
let browser;

function wend(...words) {
  const run = spawnSync(WEND, words, { cwd: OUTPUT, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  return run.stdout;
}

before(async () => {
  cpSync(new URL("../cli/fixtures", import.meta.url), OUTPUT, { recursive: true });
  wend("import", "rooms.obj", "-o", "rooms.wnav");
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

/** Runs a scene and opens its replay. Any error or request on the page fails the test. */
async function open(context, name, scene) {
  if (scene) writeFileSync(join(OUTPUT, `${name}.toml`), `navdata = "rooms.wnav"\n${scene}`);
  wend("run", `${name}.toml`, "--html", `${name}.html`, "--trace", `${name}.csv`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, offline: true });
  const url = pathToFileURL(join(OUTPUT, `${name}.html`)).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function slide(page, id, value) {
  await page.$eval(id, (input, to) => {
    input.value = to;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }, value);
  await nextFrame(page);
}

/** Where a place of the world is in the window. */
function onScreen(page, x, z) {
  return page.evaluate(([x, z]) => {
    const { camera, map } = viewer;
    const { left, top, width, height } = map.getBoundingClientRect();
    return [left + width / 2 + (x - camera.x) * camera.scale, top + height / 2 + (z - camera.z) * camera.scale];
  }, [x, z]);
}

/** The colour of the ground there, as red, green, blue and alpha. */
async function groundAt(page, x, z) {
  await nextFrame(page);
  return page.$eval("#ground", (canvas, [left, top]) => {
    const box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(left - box.left, top - box.top, 1, 1).data];
  }, await onScreen(page, x, z));
}

test("it plays, pauses, and stops at the end", async (context) => {
  const page = await open(context, "scene");
  await page.waitForFunction(() => viewer.time > 0.1);
  await page.click("#play");
  const paused = await page.evaluate("viewer.time");
  await nextFrame(page);
  assert.equal(await page.evaluate("viewer.time"), paused);
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.waitForFunction(() => !viewer.isPlaying);
  assert.match(await page.textContent("#clock"), /^(\S+) \/ \1 s$/);
});

test("bots are where the trace has them", async (context) => {
  const page = await open(context, "scene");
  const rows = readFileSync(join(OUTPUT, "scene.csv"), "utf8").trim().split("\n").slice(1);
  const worst = await page.evaluate((rows) => rows.reduce((most, row) => {
    const [time, bot, x, y, z] = row.split(",").map(Number);
    const at = positionOf(viewer.replay.bots[bot], time);
    return Math.max(most, Math.hypot(at.x - x, at.y - y, at.z - z));
  }, 0), rows);
  assert.ok(rows.length > 1000 && worst <= 0.03, `${worst} m off`);
});

test("volumes come and go, heat follows the policy, and heights hide floors", async (context) => {
  // A run ends when all have arrived, so a slow bot keeps it going until the fire is out.
  const scene = readFileSync(join(OUTPUT, "scene.toml"), "utf8").replace(/^navdata.*$/m, "");
  const page = await open(context, "long", `${scene}[[bot]]\nfrom = [1, 0, 1]\nto = [4, 0, 1]\nspeed = 0.1\n`);
  await slide(page, "#scrub", 2.9);
  const plain = await groundAt(page, 10, 5);
  await slide(page, "#scrub", 3.1);
  assert.notDeepEqual(await groundAt(page, 10, 5), plain);
  await slide(page, "#scrub", 20.2);
  assert.deepEqual(await groundAt(page, 10, 5), plain);
  assert.deepEqual(await page.locator("#tag-legend li").allTextContents(), ["door_red", "fire", "ground", "mud", "roof"]);

  const mud = await groundAt(page, 10, 15);
  await page.selectOption("#view", "0");
  assert.ok((await groundAt(page, 10, 15))[1] < mud[1] - 30, "mud at x10 is red");
  await page.uncheck("#heat");
  assert.deepEqual(await groundAt(page, 10, 15), mud);

  await slide(page, "#highest", 1);
  assert.equal((await groundAt(page, 24, 12))[3], 0);
  assert.deepEqual(await groundAt(page, 4, 12), plain);
});

test("clicking a bot shows its rules and its costs, also after panning and zooming", async (context) => {
  const page = await open(context, "scene");
  await slide(page, "#scrub", 0);
  const [left, top] = await onScreen(page, 2, 5);
  await page.mouse.move(left, top);
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(() => !viewer.isFitted);
  await page.mouse.down();
  await page.mouse.move(left + 60, top - 20, { steps: 2 });
  await page.mouse.up();
  assert.ok(await page.isHidden("#details"), "a drag is no click");
  await page.mouse.click(left + 60, top - 20);
  await page.click("#fit");
  await slide(page, "#scrub", 6);
  assert.equal(await page.textContent("#bot-profile"), "pedestrian, mud x10, no fire");
  assert.equal(await page.textContent("#bot-state"), "moving");
  assert.equal(await page.textContent("#bot-forbids"), "fire");
  assert.deepEqual(await page.locator("#bot-pieces tr:nth-child(2) td").allTextContents(), ["mud", "2.00", "10", "20.00"]);
  await page.screenshot({ path: join(OUTPUT, "inspecting.png") });
});

test("names stay plain text", async (context) => {
  const name = `</script><!--<b id="bold">REPLAY_DATA & 'é' \\ \u2028</b>`;
  const page = await open(context, "<i>a&b", `duration = 1
    volume = [{ tag = ${JSON.stringify(name)}, outline = [[0, 0], [5, 0], [5, 3]], bottom = -1, top = 1 }]
    bot = [{ from = [2, 0, 5], to = [18, 0, 5], forbid = [${JSON.stringify(name)}] }]`);
  await page.selectOption("#bot", "0");
  await nextFrame(page);
  assert.equal(await page.textContent("#bot-forbids"), name);
  assert.equal(await page.textContent("#title"), "<i>a&b.toml");
  assert.equal(await page.locator("#bold").count(), 0);
});

test("a thousand bots are painted, and leave the ground alone", async (context) => {
  const page = await open(context, "crowd", `duration = 4
    crowd = [{ count = 1000, radius = 0.1, from_box = [[0, 0], [20, 20]], to_box = [[0, 0], [20, 20]] }]`);
  await slide(page, "#scrub", 1);
  const { shown, groundPaints, millis } = await page.evaluate(() => {
    let groundPaints = 0;
    viewer.ground.paintLinks = () => ++groundPaints;
    const start = performance.now();
    for (let frame = 0; frame < 30; ++frame) {
      viewer.time += 1 / 60;
      viewer.paint();
      // Reading a pixel makes the browser finish the painting.
      viewer.map.getContext("2d").getImageData(0, 0, 1, 1);
    }
    return { shown: botsShown(viewer.replay, viewer.readChoice()).length, groundPaints, millis: (performance.now() - start) / 30 };
  });
  assert.deepEqual({ shown, groundPaints }, { shown: 1000, groundPaints: 0 });
  context.diagnostic(`${millis.toFixed(1)} ms a frame`);
  await page.screenshot({ path: join(OUTPUT, "crowd.png") });
});
