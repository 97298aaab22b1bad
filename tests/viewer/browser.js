// Opens what the real programs write, as local files, for tests that use them as a person would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { CHROMIUM, BUILD } = process.env;
const OUTPUT = join(BUILD, "viewer");
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"] });
after(() => browser.close());

export const pathOf = (name) => join(OUTPUT, name);

/** Runs one of the build's programs. */
export function run(program, ...words) {
  const result = spawnSync(join(BUILD, "release/bin", program), words, { cwd: OUTPUT, encoding: "utf8" });
  assert.ok(result.status === 0 || (program === "wend" && result.status === 1), result.stderr + result.stdout);
  return result.stdout;
}

export const wend = (...words) => run("wend", ...words);

cpSync(new URL("../cli/fixtures", import.meta.url), OUTPUT, { recursive: true });
wend("import", "rooms.obj", "-o", "rooms.wnav");

/** The page's `faults` gather its errors, dialogs and requests. */
export async function openWatched(file, { prepare, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 680 }, offline: true, ...options });
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return Object.assign(page, { faults });
}

/** Any fault of the page fails the test. */
export async function openPage(context, file, options) {
  const page = await openWatched(file, options);
  context.after(async () => {
    await page.close();
    assert.deepEqual(page.faults, []);
  });
  return page;
}

/** Runs a scene and opens its replay. The page's `summary` is what the program said. */
export async function openScene(context, name, scene, ...flags) {
  if (scene) writeFileSync(pathOf(`${name}.toml`), scene.includes("navdata") ? scene : `navdata = "rooms.wnav"\n${scene}`);
  const summary = JSON.parse(wend("run", `${name}.toml`, "--json", "--html", `${name}.html`, ...flags));
  return Object.assign(await openPage(context, pathOf(`${name}.html`)), { summary });
}

/** Writes an OBJ of level rectangles or ramps, each [tag, x0, z0, x1, z1, y at x0, y at x1]. */
export function writeFloors(name, floors) {
  const text = floors.map(([tag, x0, z0, x1, z1, y0 = 0, y1 = y0]) =>
    `usemtl ${tag}\nv ${x0} ${y0} ${z0}\nv ${x0} ${y0} ${z1}\nv ${x1} ${y1} ${z1}\nv ${x1} ${y1} ${z0}\nf -4 -3 -2 -1\n`);
  writeFileSync(pathOf(`${name}.obj`), text.join(""));
}

export function importFloors(name, floors) {
  writeFloors(name, floors);
  wend("import", `${name}.obj`, "-o", `${name}.wnav`);
}

export const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done())));

export async function slide(page, id, value) {
  await page.$eval(id, (input, to) => {
    input.value = to;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }, value);
  await nextFrame(page);
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await nextFrame(page);
}

export async function click(page, selector) {
  await page.locator(selector).first().click();
  await nextFrame(page);
}

/** Where a place of the world is in the window. */
export function onScreen(page, point) {
  return page.evaluate((point) => {
    const { left, top } = viewer.map.canvas.getBoundingClientRect();
    const [x, y] = viewer.map.camera.toScreen(point);
    return [left + x, top + y];
  }, point);
}

export async function clickAt(page, point) {
  await page.mouse.click(...(await onScreen(page, point)));
  await nextFrame(page);
}

/** The colours of the map within `reach` pixels of a place of the world, each as red, green and blue. */
export function coloursAt(page, point, reach = 0) {
  return page.evaluate(([point, reach]) => {
    viewer.paint();
    const gl = viewer.map.canvas.getContext("webgl2");
    const [left, top] = viewer.map.camera.toScreen(point).map(Math.floor);
    const side = 2 * reach + 1;
    const bytes = new Uint8Array(4 * side * side);
    gl.readPixels(left - reach, gl.drawingBufferHeight - 1 - top - reach, side, side, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return Array.from({ length: side * side }, (_, index) => [...bytes.slice(4 * index, 4 * index + 3)]);
  }, [point, reach]);
}

export const colourAt = async (page, point) => (await coloursAt(page, point))[0];
export const apart = (a, b) => Math.hypot(...a.map((value, channel) => value - b[channel]));
export const isVoid = (colour) => apart(colour, [0x23, 0x27, 0x2e]) < 3;
export const isBlue = ([red, , blue]) => blue > red + 60;
export const isRed = ([red, green, blue]) => red > 170 && green < 100 && blue < 100;

/** The details that the panel shows, by name. */
export function factsOf(page) {
  return page.$$eval("#facts dt", (names) => Object.fromEntries(names.map((name) => [name.textContent, name.nextSibling.textContent])));
}

/** The texts of each row of a list: its title, its time or the like, and its cause. */
export function rowsOf(page, list) {
  return page.$$eval(`${list} li:not(.more) > button`, (rows) => rows.map((row) => [...row.children].slice(1).map((part) => part.textContent)));
}

export function tableOf(page, within = "#route") {
  return page.$$eval(`${within} tr:has(td)`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export const screenshot = (page, name) => page.screenshot({ path: pathOf(`${name}.png`) });
