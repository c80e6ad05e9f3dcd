// Second pass of a step: advances one tile an invocation by GENERATIONS. Unless the host
// declares TRACK_TILES true, it flags every tile as changed and occupied.

@group(2) @binding(0) var next_grid: texture_storage_2d_array<rgba32uint, write>;

fn add_to_checksum(sum: u32, cells: vec4u) -> u32 {
    return sum * 31u + cells.x + cells.y * 3u + cells.z * 5u + cells.w * 9u;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = take_tile(id.x);
    if index == NO_TILE {
        return;
    }
    let tile = tile_at(index);
    let top = tile_top(tile);
    let height = tile_height(tile);
    start_stream(tile.x, i32(top) - i32(GENERATIONS));

    // Unequal checksums prove a change at almost no cost. Equal ones are only a hint.
    var sum_before = 0u;
    var sum_after = 0u;
    var live = vec4u(0u);
    for (var i = 0u; i < height + 2u * GENERATIONS; i++) {
        let row = load_row();
        let with_row = add_to_checksum(sum_before, row.cells & inside.cells);
        sum_before = select(sum_before, with_row, i - GENERATIONS < height);
        let cells = run_stages(row).cells & inside.cells;
        if i >= 2u * GENERATIONS {
            let y = top + i - 2u * GENERATIONS;
            textureStore(next_grid, vec2u(tile.x, row_in_layer(y)), layer_of(y), cells);
            sum_after = add_to_checksum(sum_after, cells);
            live |= cells;
        }
    }
    let flags = select(0u, UNCONFIRMED, sum_before == sum_after)
        | select(0u, OCCUPIED, any(live != vec4u(0u)));
    if TRACK_TILES {
        next_tiles[index] = CHANGED | flags;
    } else {
        next_tiles[index] = CHANGED | OCCUPIED;
    }
}
