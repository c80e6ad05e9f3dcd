// The first pass of the bloom: the view at a lower resolution, in a floating-point target. Red is its
// heat. Green is how far its activity is above the usual, which is linear in the counts, and so
// keeps still when the camera moves.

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
    let usual = input.g.x;
    let peak = input.g.y;
    var sum = vec2f(0.0);
    for (var i = 0u; i < TAPS * TAPS; i++) {
        let offset = (vec2f(vec2u(i % TAPS, i / TAPS)) + 0.5) / f32(TAPS);
        let pixel = (floor(input.position.xy) + offset) * counts.pixel_side;
        let share = shares_at(pixel).y;
        let heat = heat_of(share, curve);
        let surplus = clamp((share - usual) / peak, -2.0, 2.0);
        sum += vec2f(heat / (1.0 + heat / CEILING), surplus) * saturate(0.5 - distance_outside(pixel));
    }
    return vec4f(sum / f32(TAPS * TAPS), 0.0, 0.0);
}
