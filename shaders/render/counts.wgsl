// Filters the clipmap's levels onto pixels. A texel holds shares of its block's cells:
//
//   .x  live      .y  active      .z  recently changed (level 0 only)
//
// Level 0 can also be *packed*, as `shaders/read/pack_cells.wgsl` describes.
// Positions are in pixels of the view, so that they stay small wherever the camera is.

#import render::quad::{Pixel, wrapping}

// How the fine level is read: one of the five below.
const FILTER = #{FILTER}u;
// Each cell is a square with an edge one pixel wide.
const SHARP = 0u;
// The same, averaged over two cells each way. Stripes one cell wide then come out as an even tone,
// where they would beat against pixels of nearly their size.
const NOTCHED = 1u;
// Two bilinear reads. A single one is sharp on a texel's centre and blurred between texels, which
// gives a plaid where texels and pixels are nearly the same size.
const SOFTENED = 2u;
// One bilinear read, for a pass that blurs single cells anyway.
const BILINEAR = 3u;
// SHARP, for a packed level whose pixels each lie within one cell.
const ALIGNED = 4u;
// Whether the coarse level is mixed in.
const BLENDS = #{BLENDS};

// The first parameters of every pass that reads counts.
struct Counts {
    // Each maps a pixel to texture coordinates, which wrap around: an offset, then a scale. A packed
    // level has the cell at the view's top-left corner instead, and then its own size in cells.
    fine: vec4f,
    coarse: vec4f,
    // The grid's rectangle.
    grid_low: vec2f,
    grid_high: vec2f,
    // Where within its cell the view's top-left corner is.
    fraction: vec2f,
    zoom: f32,
    // Half the distance between the filter's reads.
    reach: f32,
    // Half the side of a fine texel.
    half_texel: f32,
    // What a texel of each level is multiplied by, for its share of the blend.
    fine_weight: f32,
    coarse_weight: f32,
    // The side of a pixel of the pass's target.
    pixel_side: f32,
}

#if IS_PACKED == true
@group(0) @binding(3) var fine_level: texture_2d<u32>;
#else
@group(0) @binding(3) var fine_level: texture_2d<f32>;
#endif
@group(0) @binding(4) var coarse_level: texture_2d<f32>;

var<private> counts: Counts;

fn receive_counts(p: Pixel) {
    counts = Counts(p.a, p.b, p.c.xy, p.c.zw, p.d.xy, p.d.z, p.d.w, p.e.x, p.e.y, p.e.z, p.e.w);
}

// Keeps a read from mixing in what lies beyond the grid.
fn within_grid(pixel: vec2f, margin: f32) -> vec2f {
    return max(min(pixel, counts.grid_high - margin), counts.grid_low + margin);
}

fn blended(fine: vec3f, pixel: vec2f) -> vec3f {
    var shares = fine * counts.fine_weight;
#if BLENDS == true
    let at = counts.coarse.xy + within_grid(pixel, 2.0 * counts.half_texel) * counts.coarse.zw;
    shares += textureSampleLevel(coarse_level, wrapping, at, 0.0).xyz * counts.coarse_weight;
#endif
    return shares;
}

// The position in cells, from the cell at the view's top-left corner.
fn cell_under(pixel: vec2f) -> vec2f {
    return counts.fraction + pixel / counts.zoom;
}

// The number of the cell under a pixel, from the one at the view's top-left corner. Where the pixel
// covers two cells, the fraction is the share of the second.
fn cell_number(pixel: vec2f) -> vec2f {
    let cell = cell_under(within_grid(pixel, counts.half_texel));
    let corner = floor(cell + 0.5);
    return corner - 1.0 + saturate((cell - corner) * max(counts.zoom, 1.0) + 0.5);
}

#if IS_PACKED == true
// The sums of the weights across and down. Their product fits in 16 bits.
const WEIGHTS = vec2f(256.0, 254.0);

// Weighs three cells of a row, live in the low half and active in the high half of the result.
fn weigh_row(first: vec2u, size: vec2u, weights: vec3u) -> u32 {
    // Of a cell and the one a lap away, the one outside the texture is the larger unsigned number.
    let at = min(first, first - size);
    let bits = textureLoad(fine_level, vec2u(at.x >> 3u, at.y), 0).x >> (at.x & 7u);
    return dot((vec3u(bits) >> vec3u(0u, 1u, 2u)) & vec3u(0x10001u), weights);
}

#if FILTER == 4
fn filtered_fine(pixel: vec2f) -> vec3f {
    let cell = vec2u(vec2i(counts.fine.xy + floor(cell_under(within_grid(pixel, 0.5)))));
    let bits = weigh_row(cell, vec2u(vec2i(counts.fine.zw)), vec3u(1u, 0u, 0u));
    return vec3f(vec2f(vec2i(vec2u(bits & 1u, bits >> 16u))), 1.0);
}
#else
fn filtered_fine(pixel: vec2f) -> vec3f {
    let reach = select(0.0, counts.reach, FILTER == NOTCHED);
    let low = cell_number(pixel - reach);
    let first = floor(low);
    let high = cell_number(pixel + reach) - first;
    // The weights of the first, the second and the third cell, on both axes.
    let w0 = vec2u(vec2i(WEIGHTS * 0.5 * (1.0 - (low - first) + saturate(1.0 - high)) + 0.5));
    let w2 = select(vec2u(0u), vec2u(vec2i(WEIGHTS * 0.5 * saturate(high - 1.0) + 0.5)), FILTER == NOTCHED);
    let w1 = vec2u(WEIGHTS) - w0 - w2;
    let across = vec3u(w0.x, w1.x, w2.x);
    let size = vec2u(vec2i(counts.fine.zw));
    // Just outside the grid this is -1, with a weight of zero, and wraps to the last cell.
    let cell = vec2u(vec2i(counts.fine.xy + first));
    let corner = min(cell, cell + size);
    var sum = w0.y * weigh_row(corner, size, across) + w1.y * weigh_row(corner + vec2u(0u, 1u), size, across);
#if FILTER == 1
    sum += w2.y * weigh_row(corner + vec2u(0u, 2u), size, across);
#endif
    return vec3f(vec2f(vec2i(vec2u(sum & 0xffffu, sum >> 16u))) * (1.0 / (WEIGHTS.x * WEIGHTS.y)), 1.0);
}
#endif
#else
fn read_fine(pixel: vec2f) -> vec3f {
    return textureSampleLevel(fine_level, wrapping, counts.fine.xy + pixel * counts.fine.zw, 0.0).xyz;
}

// Moves a read so that bilinear filtering weighs cells by how much of the pixel each covers.
fn sharpened(pixel: vec2f) -> vec2f {
    return (cell_number(pixel) + 0.5 - counts.fraction) * counts.zoom;
}

fn filtered_fine(pixel: vec2f) -> vec3f {
#if FILTER == 0
    return read_fine(sharpened(pixel));
#else if FILTER == 1
    let low = sharpened(pixel - counts.reach);
    let high = sharpened(pixel + counts.reach);
    return 0.25 * (read_fine(low) + read_fine(high) + read_fine(vec2f(low.x, high.y)) + read_fine(vec2f(high.x, low.y)));
#else if FILTER == 2
    let before = read_fine(within_grid(pixel - counts.reach, counts.half_texel));
    return 0.5 * (before + read_fine(within_grid(pixel + counts.reach, counts.half_texel)));
#else
    return read_fine(within_grid(pixel, counts.half_texel));
#endif
}
#endif

// The shares that a pixel of the view shows.
fn shares_at(pixel: vec2f) -> vec3f {
    return blended(filtered_fine(pixel), pixel);
}

// In pixels; negative inside the grid.
fn distance_outside(pixel: vec2f) -> f32 {
    let beyond = max(counts.grid_low - pixel, pixel - counts.grid_high);
    return max(beyond.x, beyond.y);
}
