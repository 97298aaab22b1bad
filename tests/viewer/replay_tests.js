// The clock, the summary, the events and the details of a replay.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  click, clickAt, coloursAt, factsOf, importFloors, isRed, nextFrame, openPage, openScene, pathOf, press, rowsOf, run, screenshot, slide, tableOf, wend,
} from "./browser.js";

const timeOf = (page) => page.evaluate("viewer.time");
const chipsOf = (page) => page.locator("#summary button:visible").allTextContents();

test("it plays, steps by a tick and stops at the end, and space pauses whatever was used last", async (context) => {
  const page = await openScene(context, "scene", "", "--trace", "scene.csv");
  assert.match(await page.textContent("#clock"), /^(\S+) \/ \1 s$/, "it opens on how things ended");
  await slide(page, "#scrub", 1.02);
  for (const [key, time] of [[".", 1.05], ["ArrowRight", 1.1], [",", 1.05]]) {
    await press(page, key);
    assert.equal(await timeOf(page), time);
  }
  await click(page, "#back");
  assert.equal(await timeOf(page), 1);

  await click(page, "#tabs >> text=Map");
  for (const control of ["#fit", "#play", "#speed", "#view", "#routes", "#highest", "#scrub"]) {
    await page.focus(control);
    for (const isPlaying of [true, false]) {
      await page.keyboard.press(" ");
      assert.equal(await page.evaluate("viewer.isPlaying"), isPlaying, control);
    }
  }
  assert.ok(await page.isChecked("#routes"));
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.waitForFunction(() => !viewer.isPlaying && viewer.time === viewer.replay.end);

  const rows = readFileSync(pathOf("scene.csv"), "utf8").trim().split("\n").slice(1);
  const worst = await page.evaluate((rows) => rows.reduce((most, row) => {
    const [time, bot, ...position] = row.split(",").map(Number);
    return Math.max(most, distance(viewer.replay.bots[bot].positionAt(time), position));
  }, 0), rows);
  assert.ok(rows.length > 1000 && worst <= 0.03, `bots are ${worst} m from where the trace has them`);
});

test("the one that failed among sixty is the first thing to see", async (context) => {
  const page = await openScene(context, "sixty", `duration = 40
    crowd = [{ count = 58, radius = 0.15, from_box = [[0, 0], [8, 20]], to_box = [[12, 0], [19, 17]] }]
    bot = [{ from = [14, 0, 19], to = [25, 3, 10] }, { from = [17, 0, 19], to = [20.8, 0, 19] }]`);
  const count = (test) => page.summary.bots.filter(test).length;
  const [failed, short] = [count((bot) => bot.arrived_at === null), count((bot) => bot.partial)];
  assert.equal(failed, 1);
  assert.deepEqual(await chipsOf(page), ["1 failed", `${short} settled short`, `${59 - short} arrived`]);
  assert.match((await rowsOf(page, "#bot-list"))[0][2], /^failed: no route leads from/);
  assert.ok((await coloursAt(page, [14, 2.6, 19], 12)).filter(isRed).length > 100, "it has a red pin");
  await screenshot(page, "summary");

  await click(page, "#summary [value=short]");
  assert.equal((await rowsOf(page, "#bot-list")).length, short);
  assert.ok((await rowsOf(page, "#bot-list")).some(([, , text]) => /^settled short by 0.8\d m: no route reaches its goal/.test(text)));
  await click(page, "#summary [value=short]");
  await page.fill("#bot-search", "no route LEADS");
  await nextFrame(page);
  assert.equal((await rowsOf(page, "#bot-list")).length, 1);
  await click(page, "#bot-list button");
  assert.match((await factsOf(page)).Goal, /on another island, to which no links lead$/);
});

test("a click on the timeline goes to a block, names its cause and shows the route that was cut", async (context) => {
  const page = await openScene(context, "cut", `
    volume = [{ tag = "fire", outline = [[9, 3], [11, 3], [11, 7], [9, 7]], bottom = -1, top = 2, appears = 2, disappears = 6 }]
    bot = [{ from = [2, 0, 5], to = [18, 0, 5], forbid = ["fire"] }]`);
  const [x, y] = await page.evaluate(() => viewer.timeline.placeOf(viewer.replay.events.find(({ kind }) => kind === "blocked")));
  await page.hover("#lanes", { position: { x, y } });
  assert.equal(await page.textContent("#tip"), "2.05 s: bot 0 was blocked: volume 'fire' came at 2.05 s, and it may not enter 'fire' at (9, 0, 5)");
  await page.click("#lanes", { position: { x, y } });
  assert.equal(await timeOf(page), 2.05);
  await slide(page, "#scrub", 4);
  assert.equal((await factsOf(page)).Forbids, "fire");
  assert.ok((await coloursAt(page, [14, 0, 5], 8)).some(isRed), "the old route is drawn in red");
  await screenshot(page, "cut");

  await click(page, "#tabs >> text=Events");
  const events = await rowsOf(page, "#event-list");
  assert.deepEqual(events.slice(0, 5).map(([title]) => title), ["bot 0 planned", "volume 'fire' came", "bot 0 was blocked", "bot 0 planned", "volume 'fire' went"]);
  assert.match(events[3][2], /^its route was blocked: /);
  await page.fill("#event-search", "went");
  await nextFrame(page);
  await click(page, "#event-list button");
  assert.equal((await factsOf(page)).There, "from 2.05 s to 6.05 s, so not now");
});

test("bots that take turns at a door say what they wait for", async (context) => {
  importFloors("door", [["ground", 0, 0, 9, 10], ["ground", 9, 4.8, 11, 5.2], ["ground", 11, 0, 20, 10]]);
  const page = await openScene(context, "door", `navdata = "door.wnav"
    duration = 12
    crowd = [{ count = 6, from_box = [[3, 1], [8, 9]], to_box = [[14, 1], [19, 9]] },
             { count = 6, from_box = [[12, 1], [17, 9]], to_box = [[1, 1], [6, 9]] }]`);
  await click(page, "#tabs >> text=Events");
  await page.fill("#event-search", "waited passage");
  await nextFrame(page);
  const [, x] = (await rowsOf(page, "#event-list"))[0][2].match(/^for its turn at the passage at \((\S+),/);
  assert.ok(Math.abs(x - 10) < 3, x);
});

test("the cost table follows the ground, says when it was planned, and is short on stairs", async (context) => {
  importFloors("stairs", Array.from({ length: 60 }, (_, step) => [step % 2 ? "riser" : "tread", step / 2, 0, (step + 1) / 2, 4, Math.floor(step / 2) / 4, Math.ceil(step / 2) / 4]));
  const page = await openScene(context, "stairs", `navdata = "stairs.wnav"
    volume = [{ tag = "mud", outline = [[20, -1], [22, -1], [22, 5], [20, 5]], bottom = -1, top = 9, disappears = 3 }]
    bot = [{ from = [0.25, 0, 2], to = [29.25, 7.25, 2], cost = { mud = 10 }, uphill = 2 }]`);
  await click(page, "#bot-list button");
  await slide(page, "#scrub", 1);
  const before = await tableOf(page);
  assert.deepEqual(before.map(([name, , times]) => [name, times]), [["tread", "1"], ["riser", "1"], ["mud", "10"], ["slopes", ""], ["total", ""]]);
  assert.ok(Math.abs(before.slice(0, -1).reduce((sum, row) => sum + Number(row[3]), 0) - before.at(-1)[3]) < 0.03, "the rows add up");
  assert.equal(await page.textContent("#route caption"), "Planned at 0.00 s");

  await slide(page, "#scrub", 3.05);
  const after = await tableOf(page);
  assert.deepEqual(after.map(([name]) => name), ["tread", "riser", "slopes", "total"]);
  assert.ok(before.at(-1)[3] - after.at(-1)[3] > 18);
  assert.equal(await page.textContent("#route caption"), "Planned at 0.00 s, and priced again at 3.05 s");
});

test("a game's own replay tells of bots, sectors and links that come and go", async (context) => {
  run("recording_game", "game.html");
  const page = await openPage(context, pathOf("game.html"));
  assert.deepEqual(await chipsOf(page), ["5 failed", "0 settled short", "1 removed on the way", "4 arrived", "1 with no goal"]);
  const fates = Object.fromEntries((await rowsOf(page, "#bot-list")).map(([title, , text]) => [title.replace(/ \(.*/, ""), text]));
  assert.equal(fates.dreamer, "failed: no route leads from (1, 0, 12) to (1, 0, 17)");
  assert.equal(fates.patrol, "failed: there is no ground under the goal at (-8, 0, 37)");
  assert.equal(fates.faller, "failed: there is no ground under it at (2, -50, 42)");
  assert.equal(fates.statue, "failed: the game has not moved it along its route");
  assert.equal(fates["<b id=bold>porter</b>"], "arrived");
  assert.equal(await page.locator("#bold").count(), 0);
  await screenshot(page, "game");

  await click(page, "#tabs >> text=Events");
  const events = (await rowsOf(page, "#event-list")).map(([title, time, cause]) => `${time} ${title}: ${cause}`);
  for (const pattern of [
    /^101.00 s <b id=bold>porter<\/b> was blocked: box obstacle came at 101.00 s, and the ground ends at \(9.5, 0, 7\)$/,
    /^102.00 s guest was added/,
    /^102.50 s link 'plank' changed: it is now disabled/,
    /^102.50 s sailor was blocked: link 'plank' at \(10, 0, 27\) is disabled$/,
    /^103.00 s traveller was blocked: sector went at 103.00 s/,
    /^104.00 s guest was removed/,
    /^104.00 s heir was added/,
    /^106.00 s sector came/,
    /^103.50 s faller was teleported/,
    /statue was stuck/,
    /visitor waited: for the handler of 'knock'$/,
  ]) assert.ok(events.some((event) => pattern.test(event)), `${pattern} is not among\n${events.join("\n")}`);
  assert.deepEqual(events.flatMap((event) => event.match(/patrol (arrived|failed)/)?.[1] ?? []), ["arrived", "failed", "arrived", "failed"]);

  // The heir takes the guest's place in the world, and is another bot all the same.
  await press(page, "t");
  for (const [time, x, name] of [[101.9, 5, "ground"], [102, 5, "guest"], [103.9, 15, "ground"], [104, 15, "heir"]]) {
    await slide(page, "#scrub", time);
    await clickAt(page, [x, 0, 12]);
    assert.equal(await page.textContent("#details-title"), name, `at ${time}`);
  }
  await clickAt(page, [10, 1, 7]);
  assert.equal(await page.textContent("#details-title"), "box obstacle");

  await click(page, "#tabs >> text=Bots");
  await click(page, "#bot-list >> text=traveller");
  for (const [time, radius, forbids] of [[104.9, 0.4, "nothing that is there now"], [105, 0.25, "door"]]) {
    await slide(page, "#scrub", time);
    const { Body, Forbids } = await factsOf(page);
    assert.deepEqual([Body, Forbids], [`radius ${radius} m, height 1.8 m`, forbids]);
  }
});

test("names stay plain text", async (context) => {
  const name = `</script><!--<b id="bold">REPLAY_DATA & 'é' \\ \u2028</b>`;
  const tag = JSON.stringify(name);
  const page = await openScene(context, "<i>a&b", `duration = 1
    volume = [{ tag = ${tag}, outline = [[0, 0], [5, 0], [5, 3]], bottom = -1, top = 1, appears = 0.5 }]
    link = [{ tag = ${tag}, from = [19, 0, 10], to = [22, 3, 10] }]
    bot = [{ from = [2, 0, 5], to = [18, 0, 5], forbid = [${tag}] }]`);
  await click(page, "#bot-list button");
  assert.equal((await factsOf(page)).Forbids, `${name}, ${name} (link)`);
  assert.equal(await page.textContent("#title"), "<i>a&b.toml");
  for (const [tab, list] of [["Events", "#event-list"], ["Links", "#link-list"], ["Map", "#tag-legend"]]) {
    await click(page, `#tabs >> text=${tab}`);
    assert.ok((await page.textContent(list)).includes(name), tab);
  }
  assert.equal(await page.locator("#bold").count(), 0);
});

test("a damaged file gets a message", async (context) => {
  wend("run", "scene.toml", "--html", "whole.html");
  const whole = readFileSync(pathOf("whole.html"), "utf8");
  const damages = {
    "cut in the data": whole.slice(0, -2000),
    "cut in the script": whole.slice(0, 40000),
    "a hole in the data": whole.slice(0, -3000) + "\0".repeat(100) + whole.slice(-2900),
    "an unknown word": whole.replace('"outcome":"arrived"', '"outcome":"arrivex"'),
    "no vertices": whole.replace('"vertices":', '"vortices":'),
    "other data": whole.replace(/\{"title".*/, "[]</script>"),
  };
  for (const [name, text] of Object.entries(damages)) {
    writeFileSync(pathOf("damaged.html"), text);
    const page = await openPage(context, pathOf("damaged.html"));
    assert.match(await page.locator("#message:visible").textContent(), /file is damaged or cut short/, name);
    assert.ok(await page.isHidden("#app"), name);
  }
});

test("without WebGL it says so, and the lists still work", async (context) => {
  wend("run", "scene.toml", "--html", "plain.html");
  const prepare = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };
  };
  const page = await openPage(context, pathOf("plain.html"), { prepare });
  assert.match(await page.locator("#message:visible").textContent(), /needs WebGL 2/);
  assert.equal((await rowsOf(page, "#bot-list")).length, 8);
});
