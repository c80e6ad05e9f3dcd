// Second pass of a step: advances one tile an invocation by GENERATIONS. Unless the host
// declares TRACK_TILES true, it flags every tile as changed and occupied.

@group(2) @binding(0) var next_grid: texture_storage_2d_array<rgba32uint, write>;

fn checksum(cells: vec4u) -> u32 {
    return cells.x + cells.y + cells.z + cells.w;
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
    use_rule(band.rule);
    start_stream(tile.x, i32(top) - i32(GENERATIONS));

    // Unequal checksums prove a change at almost no cost. Equal ones are only a hint.
    var before_less_after = 0u;
    var live = 0u;
    for (var i = 0u; i < height + 2u * GENERATIONS; i++) {
        let row = load_row();
        before_less_after += select(0u, checksum(row.cells & inside.cells), i - GENERATIONS < height);
        let cells = run_stages(row).cells & inside.cells;
        if i >= 2u * GENERATIONS {
            let y = top + i - 2u * GENERATIONS;
            textureStore(next_grid, vec2u(tile.x, row_in_layer(y)), layer_of(y), cells);
            before_less_after -= checksum(cells);
            live |= cells.x | cells.y | cells.z | cells.w;
        }
    }
    let flags = select(0u, UNCONFIRMED, before_less_after == 0u) | select(0u, OCCUPIED, live != 0u);
    if TRACK_TILES {
        next_tiles[index] = CHANGED | flags;
    } else {
        next_tiles[index] = CHANGED | OCCUPIED;
    }
}
