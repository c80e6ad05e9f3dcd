// The light meter: each pixel of a small target samples one pixel of the view, from within the grid.
// The host reads them back, and chooses the exposure by their distribution.

#import render::counts::{counts, receive_counts, shares_at}
#import render::quad::{Pixel, corner, even_noise}
#import render::recall::{past_at, receive_recall}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    return corner(index);
}

// Returns the shares of live and of active cells, the afterglow, and the age, which is negative
// where nothing has ever changed. They go out as bits, since WebGL2 may not render to such floats.
@fragment
fn main(input: Pixel) -> @location(0) vec4u {
    receive_counts(input);
    receive_recall(input);
    // The corner of the sampled rectangle, and the distance between samples.
    let lattice = input.j;
    // A regular lattice would beat against a regular pattern.
    let jitter = vec2f(even_noise(input.position.xy), even_noise(input.position.yx + 0.3));
    let pixel = floor(lattice.xy + (floor(input.position.xy) + jitter) * lattice.zw) + 0.5;
    let past = past_at(pixel);
    return bitcast<vec4u>(vec4f(shares_at(pixel).xy, past.afterglow, select(-1.0, past.age, past.presence > 0.5)));
}
