// A baseline for the benchmark: one texture load for each pixel, and nothing else.

#import render::quad::{Pixel, corner}

@group(0) @binding(3) var cells: texture_2d<u32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = vec2u(position.xy);
    let texel = textureLoad(cells, vec2u(cell.x >> 7u, cell.y) & vec2u(63u), 0);
    return vec4f(f32((texel[(cell.x >> 5u) & 3u] >> (cell.x & 31u)) & 1u));
}
