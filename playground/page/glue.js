/** The build puts Emscripten's script here. See emscripten.d.ts. */
const startEmscripten = EMSCRIPTEN_GLUE;
