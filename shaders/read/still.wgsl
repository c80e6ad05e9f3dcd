// Finds out whether the next generation would differ from this one, without storing it. One
// invocation takes one tile.

#import common::grid::{flags_around, grid, tile_height, tile_top}
#import step::stream::{inside, load_row, run_stages, start_stream}

struct Scan {
    first_tile_row: u32,
    // A tile is skipped if none of these flags is set around it. Zero means that none is skipped.
    wake_flags: u32,
    rule: u32,
}

@group(0) @binding(0) var<storage, read> scan: Scan;
@group(2) @binding(0) var<storage, read_write> changes: atomic<u32>;

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    let tile = vec2u(id.x, scan.first_tile_row + id.y);
    // Once any invocation has found a change, the answer is known and the others can stop.
    if tile.x >= grid.width_texels || atomicLoad(&changes) != 0u {
        return;
    }
    if scan.wake_flags != 0u && (flags_around(tile) & scan.wake_flags) == 0u {
        return;
    }
    start_stream(scan.rule, tile.x, i32(tile_top(tile)) - 1);
    var above = vec4u(0u);
    var found = vec4u(0u);
    for (var i = 0u; i < tile_height(tile) + 2u; i++) {
        let row = load_row();
        let next = run_stages(row, false).cells;
        found |= select(vec4u(0u), (next ^ above) & inside.cells, i >= 2u);
        above = row.cells;
    }
    if any(found != vec4u(0u)) {
        atomicStore(&changes, 1u);
    }
}
