// Reads the change map of the whole grid: how long ago the place under a pixel last changed.

#import common::stamps::{GUESSED, ages}
#import render::quad::Pixel

// These parameters follow those of `counts.wgsl`.
struct Recall {
    // For a layer and the next coarser: the block at the view's top-left corner, blocks a pixel, and
    // the layer's first column in the texture.
    fine: vec4f,
    coarse: vec4f,
    // The last block of the fine layer.
    last: vec2f,
    // The stamp of the present generation, in two halves of 16 bits.
    now: vec2f,
    // The weight of the coarse layer.
    blend: f32,
    // The rest are in the stamps' unit of time. A stamp is fresh until the map's next check, `hold` later.
    hold: f32,
    // The afterglow then falls to 1/e in this time.
    lifetime: f32,
    // The time since the map began.
    elapsed: f32,
}

struct Past {
    // From 1 where something has just happened, down to 0.
    afterglow: f32,
    // The share of the place that has ever changed.
    presence: f32,
    // The age of that part, as a share of `elapsed`.
    age: f32,
}

@group(0) @binding(5) var stamps: texture_2d<u32>;

var<private> recall: Recall;

fn receive_recall(p: Pixel) {
    recall = Recall(p.f, p.g, p.h.xy, p.h.zw, p.i.x, p.i.y, p.i.z, p.i.w);
}

// Interpolates between the four blocks around a pixel. Returns the afterglow, the presence, and the
// age times the presence.
fn read_layer(layer: vec4f, last: vec2f, pixel: vec2f) -> vec3f {
    let block = clamp(layer.xy + pixel * layer.z - 0.5, vec2f(0.0), last);
    let low = vec2i(block + vec2f(layer.w, 0.0) - fract(block));
    let high = vec2i(min(floor(block) + 1.0, last) + vec2f(layer.w, 0.0));
    let found = vec4u(
        textureLoad(stamps, low, 0).x, textureLoad(stamps, vec2i(high.x, low.y), 0).x,
        textureLoad(stamps, vec2i(low.x, high.y), 0).x, textureLoad(stamps, high, 0).x,
    );
    let past = fract(block);
    let areas = vec4f(1.0 - past.x, past.x, 1.0 - past.x, past.x) * vec4f(vec2f(1.0 - past.y), past.yy);
    let age = ages(found, (u32(recall.now.x) << 16u) | u32(recall.now.y));
    // After going back, stamps from the future must not show where things will be.
    let weights = select(vec4f(0.0), areas, (found != vec4u(0u)) & (age >= vec4f(0.0)));
    let leaves_trail = (found & vec4u(GUESSED)) == vec4u(0u);
    let glow = select(vec4f(0.0), exp(min(recall.hold - age, vec4f(0.0)) / recall.lifetime), leaves_trail);
    return vec3f(dot(weights, glow), dot(weights, vec4f(1.0)), dot(weights, saturate(age / recall.elapsed)));
}

fn past_at(pixel: vec2f) -> Past {
    var sums = read_layer(recall.fine, recall.last, pixel);
#if BLENDS_LAYERS == true
    sums = mix(sums, read_layer(recall.coarse, floor(recall.last / 2.0), pixel), recall.blend);
#endif
    return Past(sums.x, sums.y, sums.z / max(sums.y, 1e-6));
}
