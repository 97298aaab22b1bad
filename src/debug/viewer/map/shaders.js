// The programs of the graphics card. They have no attributes: each reads its shapes, as Sketch lays them out, from a
// texture. Unlike instancing, that is also quick where the browser draws in software.

const TEXELS_PER_ROW = 2048;

const SHARED_GLSL = `#version 300 es
precision highp float;
precision highp int;
uniform vec3 heights;  // The lowest and the highest that are shown, and that of the cut-away.
uniform float ghost;   // 1 for what lies behind a floor.
uniform vec3 screen;   // Its width and height in CSS pixels, and the device's pixels for each.

bool isCut(float height, float footing) {
  return height < heights.x || height > heights.y || (height > heights.z && footing > heights.z);
}
`;

const VERTEX_GLSL = `${SHARED_GLSL}
uniform highp sampler2D shapes;
uniform mat4 matrix;
uniform vec4 eye;  // A position, or with a w of 0 a direction.
uniform float pixelSize;
uniform vec2 lift;  // In metres, and in pixels.
const vec4 NOWHERE = vec4(2, 2, 2, 1);

vec4 texel(int index) { return texelFetch(shapes, ivec2(index % ${TEXELS_PER_ROW}, index / ${TEXELS_PER_ROW}), 0); }
vec3 unpack(float colour) { int bits = int(colour); return vec3(bits >> 16, (bits >> 8) & 255, bits & 255) / 255.0; }
// From 0 to 1 in x and y, for the six corners of two triangles.
vec2 quadCorner(int index) { return vec2((0x32 >> index) & 1, (0x2C >> index) & 1); }

vec4 project(vec3 point) { return matrix * vec4(point, 1); }

// Brings a point toward the eye, so that the ground that it lies on does not hide it. It keeps its place on the
// screen, and rises by less than a storey, so the floor above still does hide it.
vec3 lifted(vec3 point, float more) {
  vec3 toEye = eye.xyz - point * eye.w;
  vec3 way = normalize(toEye);
  float rise = min(more + lift.x + lift.y * pixelSize * abs(project(point).w), 0.9);
  float far = rise / max(abs(way.y), 0.25);
  return point + way * (eye.w > 0.0 ? min(far, length(toEye) / 2.0) : far);
}

// From one place in clip space to another, in pixels.
vec2 spanOf(vec4 from, vec4 to) { return (to.xy / to.w - from.xy / from.w) * screen.xy / 2.0; }

// The place so many pixels from a point, on a card that faces the eye and bends back under a ceiling.
vec4 onCard(vec3 point, vec2 pixels, float ceiling) {
  mat4 rows = transpose(matrix);
  point += (normalize(rows[0].xyz) * pixels.x + normalize(rows[1].xyz) * pixels.y) * pixelSize * project(point).w;
  vec3 way = normalize(eye.xyz - point * eye.w);
  return project(point - way * max(point.y - ceiling, 0.0) / max(way.y, 0.05));
}
`;

const FRAGMENT_GLSL = `${SHARED_GLSL}
out vec4 result;
`;

/** How many texels and corners one shape has, and the two halves of its program. */
const SHADERS = {
  faces: {
    texels: 4,
    corners: 3,
    vertex: `
out vec3 colour; out vec3 weights; out float height; flat out vec4 look;
invariant gl_Position;
void main() {
  int first = gl_VertexID / 3 * 4, corner = gl_VertexID % 3;
  vec4 point = texel(first + corner);
  look = texel(first + 3);
  colour = unpack(point.w);
  weights = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
  height = point.y;
  gl_Position = project(lifted(point.xyz, 0.0));
}`,
    fragment: `
in vec3 colour; in vec3 weights; in float height; flat in vec4 look;
void main() {
  vec3 toEdges = weights / max(fwidth(weights), 1e-6);
  if (isCut(height, look.x)) discard;
  vec2 pixel = gl_FragCoord.xy / screen.z;
  vec3 shade = colour;
  if (look.y == ${HATCHED}.0 && mod(pixel.x - pixel.y, 8.0) < 2.0) shade = mix(shade, vec3(0.5, 0.08, 0.1), 0.7);
  if (look.y == ${DOTTED}.0 && length(mod(pixel, 7.0) - 3.5) < 1.3) shade = mix(shade, vec3(0, 0.35, 0.35), 0.6);
  shade *= 1.0 - 0.16 * look.w * clamp(1.0 - min(toEdges.x, min(toEdges.y, toEdges.z)), 0.0, 1.0);
  result = vec4(shade, look.z);
}`,
  },

  lines: {
    texels: 3,
    corners: 6,
    vertex: `
out float height; out vec2 spot; flat out float width; flat out vec3 colour; flat out vec4 look;
void main() {
  int first = gl_VertexID / 6 * 3;
  vec4 from = texel(first), to = texel(first + 1);
  look = texel(first + 2);
  colour = unpack(from.w);
  // A line in the air has no ground to be lifted from.
  vec4 a = project(mix(lifted(from.xyz, 0.0), from.xyz, look.w)), b = project(mix(lifted(to.xyz, 0.0), to.xyz, look.w));
  // What is behind the near plane has no place on the screen.
  float aheadA = a.z + a.w, aheadB = b.z + b.w;
  if (aheadA <= 0.0 && aheadB <= 0.0) { gl_Position = NOWHERE; return; }
  vec2 shares = vec2(aheadA < 0.0 ? aheadA / (aheadA - aheadB) : 0.0, aheadB < 0.0 ? aheadA / (aheadA - aheadB) : 1.0);
  vec4 start = mix(a, b, shares.x), end = mix(a, b, shares.y);
  vec2 span = spanOf(start, end);
  vec2 way = length(span) > 1e-4 ? normalize(span) : vec2(1, 0);
  vec2 corner = quadCorner(gl_VertexID % 6);
  width = ghost > 0.0 ? min(to.w, 2.0) : to.w;
  float aside = (corner.y - 0.5) * (width + 1.0 / screen.z);
  gl_Position = mix(start, end, corner.x);
  gl_Position.xy += (vec2(-way.y, way.x) * aside + way * (corner.x - 0.5) * 0.5 * width) * 2.0 / screen.xy * gl_Position.w;
  height = mix(from.y, to.y, mix(shares.x, shares.y, corner.x));
  spot = vec2(corner.x * length(span), aside) * gl_Position.w;
}`,
    fragment: `
in float height; in vec2 spot; flat in float width; flat in vec3 colour; flat in vec4 look;
void main() {
  float pixels = spot.x * gl_FragCoord.w;
  float cover = clamp((width / 2.0 - abs(spot.y * gl_FragCoord.w)) * screen.z + 0.5, 0.0, 1.0);
  bool isGap = ghost > 0.0 ? mod(pixels, 7.0) > 2.5 : look.y > 0.0 && mod(pixels, 2.0 * look.y) > 1.2 * look.y;
  if (isGap || isCut(height, look.x)) discard;
  result = vec4(mix(colour, vec3(0.45), 0.5 * ghost), cover * look.z * (1.0 - 0.35 * ghost));
}`,
  },

  // A cylinder is painted on one rectangle, as an ellipse that slides from its feet to its head.
  bodies: {
    texels: 2,
    corners: 6,
    vertex: `
out vec2 spot; flat out vec3 size; flat out vec3 colour;
void main() {
  int first = gl_VertexID / 6 * 2;
  vec4 feet = texel(first), look = texel(first + 1);
  vec3 low = lifted(feet.xyz, look.y / 2.0), high = lifted(feet.xyz + vec3(0, look.z, 0), look.y / 2.0);
  vec4 foot = project(low), head = project(high);
  if (isCut(feet.y, look.x) || min(foot.z + foot.w, head.z + head.w) <= 0.0) { gl_Position = NOWHERE; return; }
  vec2 span = spanOf(foot, head), corner = quadCorner(gl_VertexID % 6);
  vec2 way = length(span) > 0.01 ? normalize(span) : vec2(0, 1);
  float radius = max(look.y / (pixelSize * head.w), look.w);
  size = vec3(radius, radius * max(abs(normalize(eye.xyz - feet.xyz * eye.w).y), 0.15), length(span));
  vec2 offset = (2.0 * corner - 1.0) * (size.xy + 1.0);
  gl_Position = onCard(mix(low, high, corner.y), vec2(way.y, -way.x) * offset.x + way * offset.y, high.y);
  spot = (offset + vec2(0, corner.y * size.z)) * gl_Position.w;
  colour = unpack(feet.w);
}`,
    fragment: `
in vec2 spot; flat in vec3 size; flat in vec3 colour;
void main() {
  vec2 at = spot * gl_FragCoord.w;
  float inBody = (1.0 - length(vec2(at.x, at.y - clamp(at.y, 0.0, size.z)) / size.xy)) * size.x;
  float inTop = (1.0 - length(vec2(at.x, at.y - size.z) / size.xy)) * size.x;
  if (inBody < -0.4) discard;
  vec3 side = colour * (0.8 - 0.2 * at.x / size.x);
  vec3 top = mix(colour, vec3(1), 0.55 - 0.45 * clamp(inTop - min(0.2 * size.x, 1.5) + 0.5, 0.0, 1.0));
  result = vec4(mix(side, top, clamp(inTop + 0.5, 0.0, 1.0)), min(inBody + 0.5, 1.0));
}`,
  },

  marks: {
    texels: 3,
    corners: 6,
    vertex: `
out vec2 spot; flat out vec3 colour;
void main() {
  int first = gl_VertexID / 6 * 3;
  vec4 at = texel(first), look = texel(first + 1);
  vec2 corner = quadCorner(gl_VertexID % 6);
  vec3 tip = lifted(at.xyz + vec3(0, look.w, 0), 0.9);
  if (isCut(at.y, look.x) || project(tip).w <= 0.0) { gl_Position = NOWHERE; return; }
  colour = unpack(at.w);
  gl_Position = onCard(tip, vec2(corner.x - 0.5, corner.y * 1.25) * look.z, texel(first + 2).x);
  spot = vec2((look.y + corner.x) / ${GLYPH_NAMES.length}.0, 1.0 - corner.y) * gl_Position.w;
}`,
    // The atlas has the pin in red, the pin within its edge in green, and the glyph in blue.
    fragment: `
uniform sampler2D atlas;
in vec2 spot; flat in vec3 colour;
void main() {
  vec3 parts = texture(atlas, spot * gl_FragCoord.w).rgb;
  float strokes = max(parts.r - parts.g, parts.b);
  result = ghost > 0.0 ? vec4(colour, 0.75 * strokes) : vec4(mix(colour, vec3(1), strokes / max(parts.r, 0.01)), parts.r);
}`,
  },
};
