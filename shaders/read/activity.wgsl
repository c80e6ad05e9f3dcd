// Counts the live cells of an area, and those that `look_ahead.wgsl` marks. An invocation takes one
// tile.

#import common::grid::{real_cells, tile_height, tile_top}
#import read::look_ahead::{LEAD_IN, look_ahead, start_looking_ahead}

struct Sample {
    first_tile: vec2u,
    width_tiles: u32,
    // The rule's bits, as `use_rule` in `shaders/step/rule.wgsl` takes them.
    rule: u32,
}

@group(0) @binding(0) var<storage, read> area: Sample;
@group(2) @binding(0) var<storage, read_write> totals: array<atomic<u32>, 2>;

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= area.width_tiles {
        return;
    }
    let tile = area.first_tile + id.xy;
    start_looking_ahead(area.rule, tile.x, tile_top(tile));
    var live = vec4u(0u);
    var marked = vec4u(0u);
    for (var i = 0u; i < LEAD_IN + tile_height(tile); i++) {
        let outlook = look_ahead();
        let cells = select(vec4u(0u), outlook.cells.cells & real_cells(tile.x), i >= LEAD_IN);
        live += countOneBits(cells);
        marked += countOneBits(cells & outlook.marks.cells);
    }
    atomicAdd(&totals[0], dot(live, vec4u(1u)));
    atomicAdd(&totals[1], dot(marked, vec4u(1u)));
}
