// The vertex stage of every fragment pass: one rectangle, which carries the pass's parameters to
// each pixel as flat varyings. On lavapipe those are almost free to read, whereas uniforms double
// the cost of a pass.

struct Quad {
    // Two corners, in clip space.
    cover: vec4f,
    // The top-left pixel of the viewport.
    pane: vec2f,
    parameters: array<vec4f, 15>,
}

@group(0) @binding(0) var<uniform> quad: Quad;
// Both are bilinear.
@group(0) @binding(1) var wrapping: sampler;
@group(0) @binding(2) var clamping: sampler;

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) a: vec4f,
    @location(1) @interpolate(flat, either) b: vec4f,
    @location(2) @interpolate(flat, either) c: vec4f,
    @location(3) @interpolate(flat, either) d: vec4f,
    @location(4) @interpolate(flat, either) e: vec4f,
    @location(5) @interpolate(flat, either) f: vec4f,
    @location(6) @interpolate(flat, either) g: vec4f,
    @location(7) @interpolate(flat, either) h: vec4f,
    @location(8) @interpolate(flat, either) i: vec4f,
    @location(9) @interpolate(flat, either) j: vec4f,
    @location(10) @interpolate(flat, either) k: vec4f,
    @location(11) @interpolate(flat, either) l: vec4f,
    @location(12) @interpolate(flat, either) m: vec4f,
    @location(13) @interpolate(flat, either) n: vec4f,
    @location(14) @interpolate(flat, either) o: vec4f,
}

// One of the four corners of a triangle strip.
fn corner(index: u32) -> Pixel {
    let position = select(quad.cover.xy, quad.cover.zw, vec2((index & 1u) == 1u, index >= 2u));
    let p = quad.parameters;
    return Pixel(
        vec4f(position, 0.0, 1.0),
        p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11], p[12], p[13], p[14],
    );
}

// A pixel of the target, from the viewport's corner.
fn within_pane(pixel: vec2f) -> vec2f {
    return pixel - quad.pane;
}

// Noise from 0 to 1 whose neighbouring values are far apart, so that it averages out quickly. It is
// a lattice with the steps of the plastic number's powers.
fn even_noise(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}
