/**
 * @typedef {object} Search How the search from the start to the goal went.
 * @property {string} result A PathResult in snake case.
 * @property {number} milliseconds
 * @property {number} [cost]
 * @property {Route} [route]
 * @property {{kind: string, tag: string, place: Vec}[]} obstructions
 *
 * @typedef {{radius: number, height: number}} BodySize
 *
 * @typedef {object} Standing All settings, and what comes of them.
 * @property {{name: string, multiplier: number | null}[]} tags By their numbers. Null forbids.
 * @property {number} uphill
 * @property {number} downhill
 * @property {BodySize} body
 * @property {BodySize} smallest The body that the mesh was made for.
 * @property {number} tallest The height for which headroom is known.
 * @property {number} extent The diagonal of the mesh in plan.
 * @property {Vec} start
 * @property {Vec} goal
 * @property {number} botCount
 * @property {Search} search
 * @property {string} code The policy as C++.
 */

/**
 * The library, with one navmesh. Each navmesh gets an instance of its own, so that not even a file that exhausts
 * the memory can harm the one before. engine/exports.cpp has the functions.
 */
class Engine {
  /** @param {string} packed The WebAssembly, through gzip and base 64. */
  static async compile(packed) {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  }

  /**
   * @param {WebAssembly.Module} compiled
   * @param {File} [file] A .wnav. Without one it bakes the sample level.
   */
  static async open(compiled, file) {
    const engine = new Engine(await new Promise((resolve, reject) => {
      startEmscripten({
        instantiateWasm: (imports, receive) => WebAssembly.instantiate(compiled, imports).then(receive, reject),
      }).then(resolve, reject);
    }));
    if (file) {
      if (file.size > 2 ** 30) throw new Error("it is larger than 1 GB");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const [address] = engine.call("MakeRoomForFile", bytes.length);
      engine.module.HEAPU8.set(bytes, address);
      engine.call("OpenFile", file.name);
    } else {
      engine.call("OpenSample");
    }
    return engine;
  }

  /** @param {EmscriptenModule} module */
  constructor(module) {
    this.module = module;
    /** The length of the last answer, in letters. */
    this.answerSize = 0;
  }

  /**
   * Throws the library's message if it refuses.
   * @param {string} name
   * @param {(string | number)[]} values
   */
  call(name, ...values) {
    const text = this.module.ccall(name, "string", values.map((value) => typeof value), values);
    this.answerSize = text.length;
    const answer = JSON.parse(text);
    if ("error" in answer) throw new Error(answer.error);
    return answer.value;
  }

  /** The navmesh as a .wnav, without paint or crates. */
  encodeFile() {
    const [address, size] = this.call("EncodeFile");
    return new Blob([this.module.HEAPU8.slice(address, address + size)]);
  }
}
