// Draws sketches with WebGL 2.

/** @typedef {keyof typeof SHADERS} ShaderName */
/** Only heights from `lowest` to `highest` are shown, and no floors above `cut`. @typedef {{lowest: number, highest: number, cut: number}} Heights */

/** So many texels fit in a texture on every card, and are a whole number of any shapes. */
const TEXELS_PER_PAGE = 1536 * TEXELS_PER_ROW;

function drawGlyphAtlas() {
  const scale = 3;
  const atlas = Object.assign(document.createElement("canvas"), { width: 24 * scale * GLYPH_NAMES.length, height: 30 * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (atlas.getContext("2d"));
  pen.fillRect(0, 0, atlas.width, atlas.height);
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  const pin = new Path2D("M12 28L7 21.2A10.4 10.4 0 1 1 17 21.2z");
  GLYPH_NAMES.forEach((name, index) => {
    pen.setTransform(scale, 0, 0, scale, 24 * scale * index, 0);
    Object.assign(pen, { fillStyle: "#ff0", strokeStyle: "#f00", lineWidth: 1.8 });
    pen.fill(pin);
    pen.stroke(pin);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 2.4 });
    pen.stroke(new Path2D(GLYPHS[name]));
  });
  return atlas;
}

class Renderer {
  /** @type {Map<Batch, {edition: number, pages: WebGLTexture[]}>} */
  #sent = new Map();
  /** @type {Map<string, {program: WebGLProgram, places: Map<string, WebGLUniformLocation | null>}>} */
  #programs = new Map();
  /** @type {Record<string, number[]>} */
  #uniforms = {};

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, drawGlyphAtlas());
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    gl.activeTexture(gl.TEXTURE0);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {Camera} camera @param {Heights} heights
   * @param {{ground: Sketch, level?: Sketch, bots: Sketch, sought: Sketch}} sketches What is `sought` also shows,
   *     as a ghost, where a floor hides it.
   */
  draw(camera, heights, { ground, level, bots, sought }) {
    const { gl } = this;
    this.#begin(camera, heights, ground.origin);
    const all = [ground, bots, sought];
    const drawAll = (/** @type {ShaderName} */ shader, /** @type {(sketch: Sketch) => Batch} */ batchOf, /** @type {number[]} */ lift) => {
      for (const sketch of all) this.#drawBatch(shader, batchOf(sketch), lift);
    };
    // A path may cut through stairs by the height of a step.
    const [flush, onGround] = [[0, 0], [0.35, 2]];
    this.#drawBatch("faces", ground.faces, flush);

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.blendEquation(gl.MIN);
    this.#drawBatch("faces", ground.stains, [0.02, 1]);
    gl.blendEquation(gl.FUNC_ADD);
    gl.depthFunc(gl.GREATER);
    this.#drawBatch("lines", sought.lines, onGround, 1);
    gl.depthFunc(gl.LEQUAL);
    drawAll("lines", ({ lines }) => lines, onGround);

    gl.depthMask(true);
    this.#drawBatch("faces", bots.faces, flush);
    drawAll("bodies", ({ bodies }) => bodies, [0.1, 1]);
    gl.depthMask(false);
    drawAll("faces", ({ veils }) => veils, [0.02, 0]);
    gl.depthFunc(gl.GREATER);
    this.#drawBatch("marks", sought.marks, onGround, 1);
    gl.depthFunc(gl.LEQUAL);
    drawAll("marks", ({ marks }) => marks, onGround);
    if (level) this.#drawLevel(level.veils);
  }

  /** Only its nearest faces, or many would add up to fog. It is set back, so that the mesh shows on its floors. @param {Batch} faces */
  #drawLevel(faces) {
    const { gl } = this;
    const setBack = [-0.3, 0];
    gl.enable(gl.CULL_FACE);
    gl.depthMask(true);
    gl.colorMask(false, false, false, false);
    this.#drawBatch("faces", faces, setBack);
    gl.colorMask(true, true, true, true);
    this.#drawBatch("faces", faces, setBack);
    gl.disable(gl.CULL_FACE);
  }

  /** @param {Camera} camera @param {Heights} heights @param {Vec} origin */
  #begin(camera, { lowest, highest, cut }, origin) {
    const { gl } = this;
    const [width, height] = [camera.width, camera.height].map((pixels) => Math.max(Math.round(pixels * devicePixelRatio), 1));
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    gl.depthFunc(gl.LEQUAL);
    gl.clearColor((COLOURS.void >> 16) / 255, ((COLOURS.void >> 8) & 255) / 255, (COLOURS.void & 255) / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const { back } = camera.axes;
    this.#uniforms = {
      matrix: camera.matrix(origin),
      eye: camera.isFromAbove ? [...back, 0] : [...plus(minus(camera.target, origin), back, camera.distance), 1],
      pixelSize: [camera.pixelSize],
      screen: [camera.width, camera.height, devicePixelRatio],
      heights: [lowest, highest, cut].map((value) => clamp(value - origin[1], -VERY_HIGH / 2, VERY_HIGH / 2)),
    };
  }

  /** @param {ShaderName} shader @param {Batch} batch @param {number[]} lift */
  #drawBatch(shader, batch, lift, ghost = 0) {
    if (!batch.length) return;
    const { gl } = this;
    const { program, places } = this.#programs.get(shader) ?? this.#link(shader);
    gl.useProgram(program);
    for (const [name, value] of Object.entries({ ...this.#uniforms, lift, ghost: [ghost] })) {
      if (!places.has(name)) places.set(name, gl.getUniformLocation(program, name));
      const location = places.get(name) ?? null;
      if (value.length === 16) gl.uniformMatrix4fv(location, false, value);
      else [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][value.length - 1].call(gl, location, value);
    }

    const sent = this.#sent.get(batch) ?? { edition: -1, pages: [] };
    for (let page = 0; page * TEXELS_PER_PAGE < batch.length / 4; ++page) {
      const texels = Math.min(batch.length / 4 - page * TEXELS_PER_PAGE, TEXELS_PER_PAGE);
      gl.bindTexture(gl.TEXTURE_2D, (sent.pages[page] ??= gl.createTexture()));
      if (sent.edition !== batch.edition) {
        const rows = Math.ceil(texels / TEXELS_PER_ROW);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, TEXELS_PER_ROW, rows, 0, gl.RGBA, gl.FLOAT, batch.numbers, 4 * page * TEXELS_PER_PAGE);
        for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
      }
      gl.drawArrays(gl.TRIANGLES, 0, (texels / SHADERS[shader].texels) * SHADERS[shader].corners);
    }
    this.#sent.set(batch, { ...sent, edition: batch.edition });
  }

  /** @param {ShaderName} name */
  #link(name) {
    const { gl } = this;
    const program = gl.createProgram();
    const compile = (/** @type {number} */ kind, /** @type {string} */ source) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return gl.getShaderInfoLog(shader);
    };
    const log = `${compile(gl.VERTEX_SHADER, VERTEX_GLSL + SHADERS[name].vertex)}${compile(gl.FRAGMENT_SHADER, FRAGMENT_GLSL + SHADERS[name].fragment)}`;
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) throw new Error(`${log}${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "atlas"), 1);
    const linked = { program, places: new Map() };
    this.#programs.set(name, linked);
    return linked;
  }
}
