// Sends the counts of `count_blocks.wgsl` to the finest level of the census.

@group(2) @binding(2) var finest: texture_storage_2d<r32uint, write>;

fn emit(block: vec2u, counts: vec2f) {
    textureStore(finest, area.target_corner + block, pack_counts(counts));
}
