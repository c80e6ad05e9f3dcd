// The second pass of a step: each invocation advances one strip by GENERATIONS.

#import common::grid::{CHANGED, OCCUPIED, UNCONFIRMED, grid, layer_of, row_in_layer, tile_index, tile_top}
#import step::rows::{Row, WIDE, both}
#import step::stream::{GENERATIONS, RAGGED_TORUS, inside, load_row, run_stages, start_stream}
#import step::take_strip::{next_tiles, take_strip}
#import step::tile_queue::band

// Whether each tile's flags are computed. Otherwise every tile is flagged as changed and occupied.
const TRACK_TILES = #{TRACK_TILES};
// 1 or 2. With two rows in each turn of the loop, no stage has to move its rows between registers.
const ROWS_A_TURN = #{ROWS_A_TURN}u;

@group(2) @binding(0) var next_grid: texture_storage_2d_array<rgba32uint, write>;

// The checksum of the old cells minus that of the new. Anything but zero proves a change, at almost
// no cost. Zero proves nothing, so `confirm_tiles.wgsl` compares those tiles.
var<private> before_less_after: vec2u;
var<private> live: vec2u;

// One checksum for each of the row's two texels.
fn checksums(row: Row) -> vec2u {
    let halves = vec4u(row.cells.xy + row.cells.zw, row.more.xy + row.more.zw);
    return halves.xz + halves.yw;
}

fn any_cells(row: Row) -> vec2u {
    let halves = vec4u(row.cells.xy | row.cells.zw, row.more.xy | row.more.zw);
    return halves.xz | halves.yw;
}

fn without_seam(row: Row) -> Row {
    if RAGGED_TORUS {
        return both(row, inside);
    }
    return row;
}

// Takes row `i` of those that a strip loads, and stores what comes out of the last stage.
fn advance_row(corner: vec2u, texels: u32, height: u32, i: u32, leads: bool) {
    let row = load_row();
    before_less_after += select(vec2u(0u), checksums(without_seam(row)), i - GENERATIONS < height);
    let next = without_seam(run_stages(row, leads));
    // A turn of two rows can end one row below the strip.
    if i >= 2u * GENERATIONS && (ROWS_A_TURN == 1u || i - 2u * GENERATIONS < height) {
        let y = tile_top(corner) + i - 2u * GENERATIONS;
        textureStore(next_grid, vec2u(corner.x, row_in_layer(y)), layer_of(y), next.cells);
        if WIDE && texels > 1u {
            textureStore(next_grid, vec2u(corner.x + 1u, row_in_layer(y)), layer_of(y), next.more);
        }
        before_less_after -= checksums(next);
        live |= any_cells(next);
    }
}

@compute @workgroup_size(#{WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
    let strip = take_strip(id.x);
    if strip.size.x == 0u {
        return;
    }
    let x = strip.corner.x;
    let top = tile_top(strip.corner);
    let height = min(strip.size.y << grid.tile_shift, grid.height - top);
    start_stream(band.rule, x, i32(top) - i32(GENERATIONS));

    for (var i = 0u; i < height + 2u * GENERATIONS; i += ROWS_A_TURN) {
        advance_row(strip.corner, strip.size.x, height, i, ROWS_A_TURN == 2u);
#if ROWS_A_TURN == 2
        advance_row(strip.corner, strip.size.x, height, i + 1u, false);
#endif
    }
var flags = vec2u(CHANGED | OCCUPIED);
    if TRACK_TILES {
        flags = vec2u(CHANGED) | select(vec2u(0u), vec2u(UNCONFIRMED), before_less_after == vec2u(0u))
            | select(vec2u(0u), vec2u(OCCUPIED), live != vec2u(0u));
    }
    // All tiles in one column of the strip get the same flags. At worst that wakes too many.
    for (var y = strip.corner.y; y < strip.corner.y + strip.size.y; y++) {
        next_tiles[tile_index(vec2u(x, y))] = flags.x;
        if WIDE && strip.size.x > 1u {
            next_tiles[tile_index(vec2u(x + 1u, y))] = flags.y;
        }
    }
}
