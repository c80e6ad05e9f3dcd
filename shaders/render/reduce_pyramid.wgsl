// Makes one level of the count pyramid from the level below it, by adding up 2×2 blocks.

#import common::totals::{load_counts, pack_counts}
#import render::quad::{Pixel, corner}

@group(0) @binding(3) var fine: texture_2d<u32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let first = 2u * vec2u(position.xy);
    return pack_counts(
        load_counts(fine, first) + load_counts(fine, first + vec2u(1u, 0u))
        + load_counts(fine, first + vec2u(0u, 1u)) + load_counts(fine, first + 1u)
    );
}
