// Makes the *glow*: all the soft light of a frame, at a lower resolution. That is the bloom, and what
// the change maps remember. Alpha holds heat, and the colour is light to add to the background.

#import render::blur::enlarged
#import render::counts::{counts, read_fine, receive_counts}
#import render::quad::{Pixel, corner}
#import render::recall::{past_at, receive_recall}

@group(0) @binding(5) var bloom: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

@fragment
fn main(input: Pixel) -> @location(0) vec4f {
    receive_counts(input);
    receive_recall(input);
    let pixel = input.position.xy * counts.pixel_side;
    let past = past_at(pixel);
    let veil = input.j.z;
    var heat = max(enlarged(bloom, input.j.xy, input.position.xy * input.j.w) - veil, 0.0);
#if SHOWS_HISTORY == true
    let youngest = input.k.w;
    let oldest = input.l.w;
    let along = 4.0 * pow(clamp((past.age - youngest) / (oldest - youngest), 1e-6, 1.0), input.m.w);
    var colour = mix(input.k.rgb, input.l.rgb, saturate(along));
    colour = mix(colour, input.m.rgb, saturate(along - 1.0));
    colour = mix(colour, input.n.rgb, saturate(along - 2.0));
    colour = mix(colour, input.o.rgb, saturate(along - 3.0));
    let light = colour * past.presence;
#else
    let strength = input.k.w;
    let detail = input.l.x;
    let least_afterglow = input.l.y;
    let shaped = max(past.afterglow, least_afterglow) * read_fine(pixel).z;
    let trail = mix(past.afterglow, shaped, detail);
    heat += strength * trail * trail * input.l.z;
    let light = input.k.rgb * (strength * trail * (1.0 - 0.7 * trail));
#endif
    return vec4f(light, heat);
}
