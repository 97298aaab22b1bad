// Opens the playground as a local file, and uses it as a person would. The tests share one page, in order, since
// each opening bakes the level. Each leaves the settings as it found them, until another navmesh is opened.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openPage, openWatched, pathOf, tableOf } from "./browser.js";

const PLAYGROUND = join(process.env.BUILD, "playground.html");
const WEND_ARCHIVE = join(process.env.BUILD, "release/src/libwend.a");
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [START, GOAL, DOOR, GATE] = [[6, 0.05, 12], [43, 3.6, 4], [40.3, 0, 24.6], [46, 0, 23.3]];
let firstCost;
/** Settings as the page gave them in C++, each with its navmesh and the page's cost. */
const copies = [];

async function compileAndRun(source, name, ...words) {
  const flags = ["-std=c++20", "-trigraphs", "-Wall", "-Wextra", "-Wpedantic", "-Werror", `-I${inProject("include")}`];
  await promisify(execFile)("g++", [...flags, source, WEND_ARCHIVE, "-o", pathOf(name)]);
  return (await promisify(execFile)(pathOf(name), words, { cwd: pathOf(".") })).stdout;
}

const stripsAreWritten = compileAndRun(inProject("tests/viewer/playground_strips.cpp"), "playground_strips", "strips.wnav");
const page = await openWatched(PLAYGROUND, { viewport: { width: 1100, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] });
await page.waitForSelector(".path table");
afterEach(() => assert.deepEqual(page.faults.splice(0), []));

const near = (actual, expected, slack) => assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not ${expected}`);
const standing = () => page.evaluate("playground.standing");
const pathText = () => page.textContent(".path");
const message = () => page.evaluate(() => (part("message").hidden ? "" : part("message").firstChild.textContent));
const shownCost = async () => Number((await pathText()).match(/^Cost ([\d.]+)/)[1]);
const tableRows = () => tableOf(page, ".path");
const tagsCrossed = async () => (await tableRows()).map(([name]) => name);
const press = (text) => page.click(`button:text-is("${text}")`, { force: true });
const screenshot = (name) => page.screenshot({ path: pathOf(`playground_${name}.png`) });

/** Enters a number in the box with this label, or in the nth that matches. */
function enter(label, value, nth = 0) {
  return page.getByLabel(label, { exact: true }).nth(nth).evaluate((box, value) => {
    box.value = value;
    box.dispatchEvent(new Event("change"));
  }, value);
}

/** Where a place of the world is in the window. */
function onScreen(point) {
  return page.evaluate((point) => new Promise((done) => requestAnimationFrame(() => {
    const { canvas, camera } = playground.viewer.map;
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = camera.toScreen(point);
    done([left + x, top + y]);
  })), point);
}

async function clickWith(tool, point) {
  await press(tool);
  await page.mouse.click(...(await onScreen(point)));
}

/** Takes a pin by its head, and leaves the button down. */
async function dragPin(from, to) {
  const [[fromX, fromY], [toX, toY]] = [await onScreen(from), await onScreen(to)];
  await page.mouse.move(fromX, fromY - 20);
  await page.mouse.down();
  await page.mouse.move(toX, toY - 20);
}

/** The least distance in plan from a point to the path. */
function gapToPath(point) {
  return page.evaluate(([x, , z]) => Math.min(...piecesOf(playground.standing.search.route).map(({ from, to }) => {
    const [a, b] = [from, to].map((end) => [end[0], 0, end[2]]);
    return distance(between(a, b, nearestShare(a, b, [x, 0, z])), [x, 0, z]);
  })), point);
}

/** Runs the world without painting it. */
function runFor(seconds) {
  return page.evaluate((seconds) => {
    const { viewer } = playground;
    viewer.setPlaying(false);
    for (const until = playground.replay.end + seconds; playground.replay.end < until; ) playground.advance(until - playground.replay.end);
    viewer.seek(Infinity);
    return playground.replay.bots.filter(({ died }) => died === Infinity).map((bot) => ({ outcome: bot.fate.outcome, at: bot.positionAt(viewer.time) }));
  }, seconds);
}

/** Which of two paths within the tolerance is found may depend on the tables, so both sides wait for those. */
async function keepCopy(navmesh) {
  await page.waitForFunction(() => !playground.isKeepingUp);
  copies.push({ navmesh, ...(await page.evaluate(() => ({ code: part("code").textContent, cost: playground.standing.search.cost }))) });
}

test("it opens on a path to the terrace, with its costs and its time", async () => {
  firstCost = await shownCost();
  assert.match(await pathText(), /found in [\d.]+ ms/);
  const rows = await tableRows();
  assert.deepEqual(rows.map(([name]) => name), ["grass", "road", "bridge", "pavement", "stairs", "total"]);
  near(rows.slice(0, -1).reduce((sum, [, metres, times]) => sum + metres * times, 0), firstCost, 0.05);
  assert.ok(await page.evaluate("playground.replay.level.indices.length > 0"));
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save .wnav")]);
  await download.saveAs(pathOf("sample.wnav"));
  await keepCopy("sample.wnav");
  await screenshot("start");
});

test("the path follows a pin while it is dragged", async () => {
  await dragPin(START, [11, 0, 29]);
  await page.mouse.up();
  await dragPin(GOAL, [21, 0, 29]);
  near(await shownCost(), 0.7 * 10, 0.1);
  await page.mouse.move(5, 60);
  await page.mouse.up();
  near(await shownCost(), 0.7 * 10, 0.1);
});

test("paint changes the cost until it is erased, and a crate blocks until it is removed", async () => {
  const before = await shownCost();
  await press("Paint");
  await page.getByLabel("New tag").fill("<b>ice</b>");
  await page.keyboard.press("Enter");
  await enter("Cost of <b>ice</b>", 0.8);
  await enter("Brush radius", 1);
  await page.mouse.move(...(await onScreen([16, 0, 27])));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen([16, 0, 31])), { steps: 2 });
  await page.mouse.up();
  near(await shownCost(), before + 2 * (0.8 - 0.7), 0.03);
  assert.deepEqual(await tagsCrossed(), ["road", "<b>ice</b>", "total"]);
  await clickWith("Erase", [16, 0, 29]);
  assert.equal(await shownCost(), before);

  await clickWith("Crate", [16, 0, 29]);
  assert.ok((await gapToPath([16, 0, 29])) >= 1 + 0.3, "half of the crate, and the body's radius");
  await clickWith("Crate", [16, 1, 29]);
  assert.equal(await shownCost(), before);
  await clickWith("Crate", [16, 0, 29]);
  await press("Undo");
  assert.equal(await shownCost(), before);

  await clickWith("Start", START);
  await clickWith("Goal", GOAL);
  near(await shownCost(), firstCost, 0.2);
});

test("costs, refusals and slopes choose the way", async () => {
  await enter("Cost of zipline", 1);
  assert.ok((await tagsCrossed()).includes("zipline (1 link)"));
  const level = await shownCost();
  await enter("Uphill", 2.5);
  await enter("Downhill", 0.3);
  // The hill rises 4.25 m, and its ground is up to a fifth longer than its plan.
  near(((await shownCost()) - level) / (2.5 * 4.25), 1.1, 0.1);
  await keepCopy("sample.wnav");
  await enter("Uphill", 0);
  await enter("Downhill", 0);

  for (const tag of ["zipline", "stairs"]) await page.getByLabel(`Forbid ${tag}`).check();
  assert.ok((await tagsCrossed()).includes("ladder (1 link)"));
  await keepCopy("sample.wnav");
  await page.getByLabel("Forbid ladder").check();
  assert.match(await pathText(), /No route leads to the goal.*In the way: .*forbidden/);
  for (const tag of ["zipline", "stairs", "ladder"]) await page.getByLabel(`Forbid ${tag}`).uncheck();
  await page.getByLabel("Cost of zipline, slider").fill("0.5");
  assert.equal(await page.getByLabel("Cost of zipline", { exact: true }).inputValue(), "3.2");
  near(await shownCost(), firstCost, 0.2);
});

test("a small body takes the hole, a person the door and a large one the gate", async () => {
  assert.ok((await gapToPath(DOOR)) < 1.5);
  await enter("Height", 1);
  assert.ok((await gapToPath([33.3, 0, 20.85])) < 0.3);
  await enter("Height", 1.8);
  await enter("Radius", 0.9);
  assert.ok((await gapToPath(GATE)) < 2);
  await keepCopy("sample.wnav");
  await enter("Radius", 0.35);
});

test("a value that the library refuses gets its message, and changes nothing", async () => {
  const { search, ...before } = await standing();
  for (const [label, value, cause] of [["Cost of mud", 0, /'mud' must be above 0/], ["Cost of mud", "", /above 0/], ["Uphill", -1, /0 or more/],
    ["Uphill", 1e38, /at most/], ["Radius", -1, /body/], ["Height", 9, /headroom/]]) {
    const shown = await page.getByLabel(label, { exact: true }).inputValue();
    await enter(label, value);
    assert.match(await message(), cause);
    assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), shown);
  }
  assert.deepEqual({ ...(await standing()), search }, { ...before, search });
  await press("OK");
});

test("a crowd plans again after edits, waits while there is no way, and arrives", async () => {
  await enter("Number of bots", 20);
  await press("Release a crowd");
  await page.waitForFunction(() => playground.viewer.time > 0);
  await page.evaluate("playground.viewer.setPlaying(false)");
  const [first] = await runFor(3.99 - (await page.evaluate("playground.replay.end")));
  // One lands on a bot, and one shuts the door.
  await clickWith("Crate", first.at);
  await clickWith("Crate", DOOR);
  assert.equal(await page.evaluate("playground.edits.all.length"), 2);
  await runFor(2);
  const takesGate = () => playground.replay.bots.map((bot) => piecesOf(bot.routes.at(-1).route).some(({ to: [x, , z] }) => x > 43 && z > 22.5));
  assert.deepEqual(await page.evaluate(takesGate), Array(20).fill(true));
  await screenshot("crowd");

  await page.getByLabel("Forbid pavement").check();
  assert.ok((await runFor(15)).every(({ outcome, at }) => outcome !== "arrived" && at[0] < 33));
  await page.getByLabel("Forbid pavement").uncheck();
  const bots = await runFor(60);
  assert.deepEqual(bots.map(({ outcome, at }) => [outcome, Math.round(at[1] * 10)]), Array(20).fill(["arrived", 36]));
});

test("a step at the end runs one tick, and a change made in the past returns to the present", async () => {
  const end = await page.evaluate("playground.replay.end");
  await page.keyboard.press(".");
  near(await page.evaluate("playground.viewer.time"), end + 1 / 30, 1e-3);
  await page.evaluate("playground.viewer.seek(1)");
  await enter("Cost of mud", 4);
  near(await page.evaluate("playground.viewer.time"), end + 1 / 30, 1e-3);
});

test("a long recording starts again, and keeps the crowd and the edits", async () => {
  const cost = await shownCost();
  const limit = await page.evaluate("Playground.MOST_RECORDED");
  await page.evaluate("Playground.MOST_RECORDED = 1000");
  await page.evaluate("playground.advance(0.01)");
  await page.evaluate((limit) => (Playground.MOST_RECORDED = limit), limit);
  assert.deepEqual(await page.evaluate("[playground.viewer.replay.ticks.length, playground.viewer.replay.obstacles.length]"), [1, 2]);
  assert.equal((await runFor(0.1)).length, 20);
  near(await shownCost(), cost, 0.02 * cost);
  await press("Remove");
  assert.deepEqual(await runFor(0.1), []);
});

test("a damaged file gets the library's message, and leaves the world as it was", async () => {
  const whole = readFileSync(pathOf("sample.wnav"));
  const flipped = Buffer.from(whole).fill(whole[500] ^ 1, 500, 501);
  await page.evaluate("window.before = playground");
  for (const [name, buffer, cause] of [["cut.wnav", whole.subarray(0, 700), /cut off/], ["<i>flipped.wnav", flipped, /damaged/],
    ["empty.wnav", Buffer.alloc(0), /is empty/], ["text.wnav", Buffer.from("hello, this is no navmesh at all"), /does not begin with WNAV/]]) {
    await page.setInputFiles("input[type=file]", { name, buffer, mimeType: "application/octet-stream" });
    await page.waitForFunction((name) => part("message").textContent.startsWith(`Cannot open ${name}: `), name);
    assert.match(await message(), cause);
  }
  assert.ok(await page.evaluate("playground === before && playground.edits.all.length === 2"));
  await press("OK");
  await press("Clear");
  near(await shownCost(), firstCost, 0.2);
});

test("a navmesh that is picked opens with a path across it", async () => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Open .wnav")]);
  await chooser.setFiles(pathOf("sample.wnav"));
  await page.waitForSelector("h1:text-is('sample.wnav')");
  assert.ok((await shownCost()) > 20);
  await keepCopy("sample.wnav");
  await page.getByLabel("Forbid zipline").check();
  await keepCopy("sample.wnav");
});

test("a navmesh that is dropped opens, and its names stay text", async () => {
  await stripsAreWritten;
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "<u>strips.wnav"));
    return transfer;
  }, [...readFileSync(pathOf("strips.wnav"))]);
  await page.dispatchEvent("#map", "drop", { dataTransfer });
  await page.waitForSelector("h1:text-is('<u>strips.wnav')");
  await clickWith("Start", [1, 0, 2]);
  await clickWith("Goal", [27, 0, 2]);
  const plain = await shownCost();
  near(plain, 26, 0.2);

  // Each name has its own price, so a literal that matched another, or none, would change the sum.
  const { tags } = await standing();
  assert.equal(tags.length, 13);
  let expected = plain;
  for (const [tag, { name }] of tags.entries()) {
    if (name === "ground") continue;
    await enter(/^Cost of (?!.*, slider$)/s, 2 + tag, tag);
    expected += 2 * (1 + tag);
  }
  near(await shownCost(), expected, 0.05);
  assert.ok((await tagsCrossed()).includes("</script><img src=x onerror=alert(1)>"));
  await keepCopy("strips.wnav");
  await screenshot("names");
  await press("C++");
  await press("Copy");
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), copies.at(-1).code);
  assert.equal(await page.locator("#app :is(img, u, b, script)").count(), 0);
  await screenshot("code");
});

test("the C++ that the page shows compiles, and gives the page's costs", async () => {
  assert.equal(copies.length, 7);
  const parts = copies.map(({ code }, index) => `namespace copy${index} {\n${code}}\n`);
  const calls = copies.map(({ navmesh }, index) => `{
    const copy${index}::Profile profile;
    wend::Database database(*wend::LoadNavData("${navmesh}"));
    if (copy${index}::FindRoute(database)) database.Update();
    std::printf("%.9g\\n", copy${index}::FindRoute(database)->Cost());
  }\n`);
  writeFileSync(pathOf("copies.cpp"), `#include <wend/wend.h>\n#include <cstdio>\n${parts.join("")}int main() {\n${calls.join("")}}\n`);
  const costs = (await compileAndRun(pathOf("copies.cpp"), "copies")).trim().split("\n");
  assert.deepEqual(costs.map((cost) => Math.fround(cost)), copies.map(({ cost }) => Math.fround(cost)));
});

test("a page that is cut short says so", async (context) => {
  const whole = readFileSync(PLAYGROUND);
  writeFileSync(pathOf("playground_cut.html"), whole.subarray(0, whole.length - 100_000));
  const cut = await openPage(context, pathOf("playground_cut.html"));
  await cut.waitForSelector("#message:has-text('The playground cannot start')");
});
