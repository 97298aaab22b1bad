// Puts Emscripten's script and the WebAssembly beside it into the page.
// usage: node fill_page.mjs EMPTY_PAGE ENGINE_JS OUTPUT

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [emptyPage, engine, output] = process.argv.slice(2);

function fill(page, slot, text) {
  const parts = page.split(slot);
  if (parts.length !== 2) throw new Error(`${emptyPage} must have ${slot} once`);
  if (/<\/script|<!--/i.test(text)) throw new Error(`the text for ${slot} would end its script element`);
  return parts.join(text);
}

const wasm = gzipSync(readFileSync(engine.replace(/\.js$/, ".wasm"))).toString("base64");
const glue = `(() => {\n${readFileSync(engine, "utf8")}\nreturn startWendModule;\n})()`;
writeFileSync(output, fill(fill(readFileSync(emptyPage, "utf8"), "EMSCRIPTEN_GLUE", glue), "REPLAY_DATA", wasm));
