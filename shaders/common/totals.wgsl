// The texel format of the count pyramid. A block's two counts are each stored as the top half of an
// f32 (a bfloat16):
//
//   bits:  | 31 .. 16     | 15 .. 0    |
//   count: | active cells | live cells |
//
// That is exact up to 256 and within 0.4 % beyond, and it never rounds a small count to zero.

fn pack_counts(counts: vec2f) -> vec4u {
    let rounded = (bitcast<vec2u>(counts) + 0x8000u) >> vec2u(16u);
    return vec4u(rounded.x | (rounded.y << 16u));
}

// Returns the live and the active count of a block. Both are zero outside the grid.
fn load_counts(level: texture_2d<u32>, block: vec2u) -> vec2f {
    let size = textureDimensions(level);
    let word = select(0u, textureLoad(level, min(block, size - 1u), 0).x, all(block < size));
    return bitcast<vec2f>(vec2u(word << 16u, word & 0xffff0000u));
}
