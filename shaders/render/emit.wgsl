// The first pass of the bloom: the heat of the view, at a lower resolution, in a floating-point target.

#import render::counts::{counts, distance_outside, receive_counts, shares_at}
#import render::heat::{HeatCurve, heat_of}
#import render::quad::{Pixel, corner}

// The reads across and down for each pixel of the target.
const TAPS = #{TAPS}u;
// No read gives more heat than this, so that one fierce pixel does not flicker in the bloom.
const CEILING = 24.0;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

@fragment
fn main(input: Pixel) -> @location(0) vec4f {
    receive_counts(input);
    let curve = HeatCurve(input.f.x, input.f.y, input.f.z);
    var sum = 0.0;
    for (var i = 0u; i < TAPS * TAPS; i++) {
        let offset = (vec2f(vec2u(i % TAPS, i / TAPS)) + 0.5) / f32(TAPS);
        let pixel = (floor(input.position.xy) + offset) * counts.pixel_side;
        let heat = heat_of(shares_at(pixel).y, curve);
        sum += heat / (1.0 + heat / CEILING) * saturate(0.5 - distance_outside(pixel));
    }
    return vec4f(sum / f32(TAPS * TAPS));
}
