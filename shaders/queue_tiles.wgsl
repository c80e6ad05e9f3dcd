// First pass of a step: queues the strips that can change.

@group(2) @binding(0) var<storage, read_write> next_tiles: array<u32>;
@group(2) @binding(1) var<storage, read_write> queue: array<u32>;
@group(2) @binding(2) var<storage, read_write> heads: array<atomic<u32>>;

@compute @workgroup_size(STRIP_WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let head = band.head * HEAD_WORDS;
    if id.x == 0u {
        // The other head is done with. Emptying it here spares the next band a pass.
        let other = HEAD_WORDS - head;
        atomicStore(&heads[other], 0u);
        atomicStore(&heads[other + HEAD_LENGTH], 0u);
    }
    let strip = strip_at(id.x);
    var flags = 0u;
    for (var i = 0u; i < strip.size.x * strip.size.y; i++) {
        let tile = tile_of(strip, i);
        flags |= flags_around(tile);
        // These stand unless the strip is stepped.
        next_tiles[tile_index(tile)] = grid_tiles[tile_index(tile)];
    }
    if (flags & band.wake_flags) == 0u {
        return;
    }
    let place = atomicAdd(&heads[head + HEAD_LENGTH], 1u);
    queue[place] = id.x;
    if place % STRIP_WORKGROUP == 0u {
        atomicAdd(&heads[head], 1u);
    }
}
