// First pass of a step: queues the tiles that can change.

@group(2) @binding(0) var<storage, read_write> next_tiles: array<u32>;
@group(2) @binding(1) var<storage, read_write> queue: array<u32>;
@group(2) @binding(2) var<storage, read_write> heads: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let head = band.head * HEAD_WORDS;
    if id.x == 0u {
        // The other head is done with. Emptying it here spares the next band a pass.
        let other = HEAD_WORDS - head;
        atomicStore(&heads[other], 0u);
        atomicStore(&heads[other + HEAD_LENGTH], 0u);
    }
    if id.x >= band.tile_count {
        return;
    }
    let index = band.first_tile + id.x;
    if (flags_around(tile_at(index)) & band.wake_flags) == 0u {
        next_tiles[index] = grid_tiles[index];
        return;
    }
    let place = atomicAdd(&heads[head + HEAD_LENGTH], 1u);
    queue[place] = index;
    if place % WORKGROUP == 0u {
        atomicAdd(&heads[head], 1u);
    }
}
