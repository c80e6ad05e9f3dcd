// The filter of the bloom's chain of textures, each half the size of the one before.

#import render::quad::clamping

// Four bilinear reads around a point, `reach` texels away on each axis. `point` is in texels.
fn blurred(source: texture_2d<f32>, texel_size: vec2f, point: vec2f, reach: f32) -> vec2f {
    let low = (point - reach) * texel_size;
    let high = (point + reach) * texel_size;
    return 0.25 * (
        textureSampleLevel(source, clamping, low, 0.0).xy
        + textureSampleLevel(source, clamping, high, 0.0).xy
        + textureSampleLevel(source, clamping, vec2f(low.x, high.y), 0.0).xy
        + textureSampleLevel(source, clamping, vec2f(high.x, low.y), 0.0).xy
    );
}

// A pixel of a texture twice the size of `source`. The weights are those of a cubic spline, nearly.
fn enlarged(source: texture_2d<f32>, texel_size: vec2f, pixel: vec2f) -> vec2f {
    return blurred(source, texel_size, 0.5 * pixel, 0.5);
}

// A pixel of a texture half the size of `source`, with the weights 1, 3, 3, 1 on each axis.
fn reduced(source: texture_2d<f32>, texel_size: vec2f, pixel: vec2f) -> vec2f {
    return blurred(source, texel_size, 2.0 * pixel, 0.75);
}
