// Sends the counts of `count_blocks.wgsl` to a picture.

@group(2) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;

fn emit(block: vec2u, counts: vec2f) {
    textureStore(picture, target_texel(block), shade(counts, f32(SIDE * SIDE), 0.0));
}
