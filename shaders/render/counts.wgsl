// Filters the clipmap's levels onto pixels. A texel holds shares of its block's cells:
//
//   .x  live      .y  active      .z  recently changed (level 0 only)
//
// Positions are in pixels of the view, so that they stay small wherever the camera is.

#import render::quad::{Pixel, wrapping}

// How the fine level is read: one of the four below.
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
// Whether the coarse level is mixed in.
const BLENDS = #{BLENDS};

// The first parameters of every pass that reads counts.
struct Counts {
    // Each maps a pixel to texture coordinates, which wrap around: an offset, then a scale.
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

@group(0) @binding(3) var fine_level: texture_2d<f32>;
@group(0) @binding(4) var coarse_level: texture_2d<f32>;

var<private> counts: Counts;

fn receive_counts(p: Pixel) {
    counts = Counts(p.a, p.b, p.c.xy, p.c.zw, p.d.xy, p.d.z, p.d.w, p.e.x, p.e.y, p.e.z, p.e.w);
}

// Keeps a read from mixing in what lies beyond the grid.
fn within_grid(pixel: vec2f, margin: f32) -> vec2f {
    return max(min(pixel, counts.grid_high - margin), counts.grid_low + margin);
}

fn read_fine(pixel: vec2f) -> vec3f {
    let at = counts.fine.xy + within_grid(pixel, counts.half_texel) * counts.fine.zw;
    return textureSampleLevel(fine_level, wrapping, at, 0.0).xyz;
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

// Moves a read so that bilinear filtering weighs the four cells around it by how much of the pixel
// each covers.
fn sharpened(pixel: vec2f) -> vec2f {
    let cell = cell_under(pixel);
    let corner = floor(cell + 0.5);
    let past_corner = saturate((cell - corner) * max(counts.zoom, 1.0) + 0.5);
    return (corner + past_corner - 0.5 - counts.fraction) * counts.zoom;
}

// The shares that a pixel of the view shows.
fn shares_at(pixel: vec2f) -> vec3f {
#if FILTER == 0
    let fine = read_fine(sharpened(pixel));
#else if FILTER == 1
    let low = sharpened(pixel - counts.reach);
    let high = sharpened(pixel + counts.reach);
    let fine = 0.25 * (read_fine(low) + read_fine(high) + read_fine(vec2f(low.x, high.y)) + read_fine(vec2f(high.x, low.y)));
#else if FILTER == 3
    let fine = read_fine(pixel);
#else
    let fine = 0.5 * (read_fine(pixel - counts.reach) + read_fine(pixel + counts.reach));
#endif
    return blended(fine, pixel);
}

// In pixels; negative inside the grid.
fn distance_outside(pixel: vec2f) -> f32 {
    let beyond = max(counts.grid_low - pixel, pixel - counts.grid_high);
    return max(beyond.x, beyond.y);
}
