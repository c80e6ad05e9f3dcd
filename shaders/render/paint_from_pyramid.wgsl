// Fills texels of a clipmap level from the same level of the count pyramid.

#import common::totals::load_counts
#import render::quad::{Pixel, corner}

@group(0) @binding(3) var counts: texture_2d<u32>;
// The level of the pyramid that is two coarser than `counts`.
@group(0) @binding(4) var surroundings: texture_2d<u32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

@fragment
fn main(input: Pixel) -> @location(0) vec4f {
    // The target wraps around. These are the first block in view, its texel, and the target's size.
    let first_block = input.a.xy;
    let first_texel = input.a.zw;
    let size = input.b.xy;
    let block_cells = input.b.z;
    // What the target holds for a block that is full.
    let full = input.b.w;

    let offset = floor(input.position.xy) - first_texel;
    let block = vec2u(first_block + select(offset, offset + size, offset < vec2f(0.0)));
    let here = load_counts(counts, block);
    var shares = here / block_cells;
    // An isolated object counts for more, or it would be too dim to see. In a uniform field, however
    // thin, a block holds 1/16 of the cells of the 4×4 blocks around it. A much larger share means
    // that it is alone.
    let around = max(load_counts(surroundings, block / 4u).x, 1.0);
    let is_sparse = 1.0 - smoothstep(0.004, 0.012, around / (16.0 * block_cells));
    let loneliness = smoothstep(0.1, 0.35, here.x / around) * is_sparse;
    shares.x = max(shares.x, select(0.0, 0.004 + 0.26 * loneliness, here.x > 0.0));
    return vec4f(shares * full, 0.0, 0.0);
}
