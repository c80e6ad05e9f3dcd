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
    let weights = input.a.zw;
    let own = textureLoad(halo, vec2i(input.position.xy), 0).x;
    return vec4f(dot(weights, vec2f(enlarged(source, texel_size, input.position.xy), own)));
#else
    return vec4f(reduced(source, texel_size, input.position.xy));
#endif
}
