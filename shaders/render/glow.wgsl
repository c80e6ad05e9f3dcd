// Makes the *glow*: all the soft light of a frame, at a lower resolution. That is the bloom, and what
// the change maps remember. Alpha holds heat, and the colour is light to add to the background.

#import render::blur::enlarged
#import render::counts::{counts, filtered_fine, receive_counts}
#import render::quad::{Pixel, corner}
#import render::recall::{Past, past_at, receive_recall}

@group(0) @binding(6) var bloom: texture_2d<f32>;
// The bloom without its tightest halos.
@group(0) @binding(7) var wide_bloom: texture_2d<f32>;

// How a sum of halos is read. These parameters follow those of `recall.wgsl`.
struct Halos {
    texel_size: vec2f,
    // The mean of the heat, for the bloom. For the clouds, the sum of the weights.
    unit: f32,
    // Twice the side of a pixel of the glow, in texels.
    scale: f32,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

fn read_halos(source: texture_2d<f32>, halos: Halos, position: vec2f) -> vec2f {
    return enlarged(source, halos.texel_size, position * halos.scale);
}

// The parameters are five colours less the background, from the youngest to the oldest. The alphas
// hold the ages at the two ends, and the power that spreads ages between them.
fn history(p: Pixel, past: Past) -> vec3f {
    let along = 4.0 * pow(clamp((past.age - p.k.w) / (p.l.w - p.k.w), 1e-6, 1.0), p.m.w);
    let reached = saturate(along - vec4f(0.0, 1.0, 2.0, 3.0));
    let colour = mix(mix(mix(mix(p.k.rgb, p.l.rgb, reached.x), p.m.rgb, reached.y), p.n.rgb, reached.z), p.o.rgb, reached.w);
    return colour * past.presence;
}

struct Trails {
    // Two colours less the background.
    tail: vec3f,
    strength: f32,
    head: vec3f,
    cloud_strength: f32,
    // How far the changes of single cells shape the trails, from 0 to 1.
    detail: f32,
    // At 1, those show even where the blocks have no afterglow, as around a blinker.
    least_afterglow: f32,
    clouds: Halos,
}

fn trail_colour(trails: Trails, trail: f32) -> vec3f {
    return mix(trails.tail, trails.head, trail * trail) * trail;
}

fn trails_and_clouds(p: Pixel, past: Past) -> vec3f {
    let trails = Trails(p.k.rgb, p.k.w, p.l.rgb, p.l.w, p.m.x, p.m.y, Halos(p.n.xy, p.n.z, p.n.w));
    var trail = past.afterglow;
#if SHOWS_RECENCY == true
    let recency = filtered_fine(p.position.xy * counts.pixel_side).z;
    trail = mix(trail, max(trail, trails.least_afterglow) * recency, trails.detail);
#endif
    var light = trails.strength * trail_colour(trails, trail);
#if SHOWS_CLOUDS == true
    // Where all has an afterglow, the same colours show where the stars are denser than usual.
    let surplus = read_halos(wide_bloom, trails.clouds, p.position.xy).y / trails.clouds.unit;
    light += trails.cloud_strength * trail_colour(trails, smoothstep(-0.035, 0.075, surplus));
#endif
    return light;
}

@fragment
fn main(input: Pixel) -> @location(0) vec4f {
    receive_counts(input);
    receive_recall(input);
    let halos = Halos(input.j.xy, input.j.z, input.j.w);
    let halo = read_halos(bloom, halos, input.position.xy).x;
    // What is not well above the bloom's mean fades away, which keeps the dark dark.
    let veil = 2.6 * halos.unit;
    let heat = halo * halo * halo / (halo * halo + veil * veil + 1e-8);
    let past = past_at(input.position.xy * counts.pixel_side);
#if SHOWS_HISTORY == true
    return vec4f(history(input, past), heat);
#else
    return vec4f(trails_and_clouds(input, past), heat);
#endif
}
