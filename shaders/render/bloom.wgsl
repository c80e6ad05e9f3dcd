// One pass of the bloom. On the way down, each halves the heat's resolution. On the way up, each
// enlarges the sum of all wider halos, and adds its own.

#import render::blur::{enlarged, reduced}
#import render::quad::{Pixel, corner}

@group(0) @binding(3) var source: texture_2d<f32>;
// On the way up: what the way down left at the target's resolution.
@group(0) @binding(4) var halo: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

@fragment
fn main(input: Pixel) -> @location(0) vec4f {
    let texel_size = input.a.xy;
#if GOES_UP == true
    let source_weights = input.b.xy;
    let own_weight = input.b.z;
    let own = textureLoad(halo, vec2i(input.position.xy), 0).xy;
    return vec4f(source_weights * enlarged(source, texel_size, input.position.xy) + own_weight * own, 0.0, 0.0);
#else
    return vec4f(reduced(source, texel_size, input.position.xy), 0.0, 0.0);
#endif
}
