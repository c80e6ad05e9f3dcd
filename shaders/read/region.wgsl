// What the kernels that count cells share: the region of the grid that a dispatch takes, and the
// rows of a strip within it.

#import common::grid::{OCCUPIED, flags_around_all, grid, load_texel, real_cells}
#import read::look_ahead::{LEAD_IN, Outlook, look_ahead, start_looking_ahead}
#import step::rows::Row

// The rows of cells that an invocation takes, in one texel column.
const STRIP_ROWS = #{STRIP_ROWS}u;
// Whether activity and the next generation are found. Otherwise rows are only loaded.
const LOOKS_AHEAD = #{LOOKS_AHEAD};

struct Region {
    // In texel columns and rows of cells.
    corner: vec2u,
    size: vec2u,
    // Where the region starts in the target, in blocks.
    target_corner: vec2u,
    // Zero if the tiles' flags must not be used to skip empty tiles.
    trust_flags: u32,
    // The rule's bits, as `use_rule` in `shaders/step/rule.wgsl` takes them.
    rule: u32,
}

struct Strip {
    column: u32,
    top: u32,
    rows: u32,
    // The calls of `next_row` that come before the one for the row `top`.
    lead_in: u32,
    // If so, `next_row` need not be called.
    is_empty: bool,
}

// A private copy of the parameters. Lavapipe would reload the buffer, slowly, at each use in a loop.
var<private> region: Region;
var<private> strip: Strip;
var<private> calls: u32;
var<private> real: vec4u;

// `id` must lie within the region.
fn start_strip(given: Region, id: vec2u) {
    region = given;
    let corner = given.corner + id * vec2u(1u, STRIP_ROWS);
    let rows = min(STRIP_ROWS, given.size.y - id.y * STRIP_ROWS);
    let tiles = vec2u(corner.y, corner.y + rows - 1u) >> vec2u(grid.tile_shift);
    let flags = flags_around_all(vec2u(corner.x, tiles.x), vec2u(corner.x, tiles.y));
    let is_empty = given.trust_flags != 0u && (flags & OCCUPIED) == 0u;
    strip = Strip(corner.x, corner.y, rows, select(0u, LEAD_IN, LOOKS_AHEAD), is_empty);
    real = real_cells(corner.x);
#if LOOKS_AHEAD == true
    start_looking_ahead(given.rule, corner.x, corner.y);
#endif
}

// Moves one row down. During the lead-in there are no live cells.
fn next_row() -> Outlook {
    calls++;
#if LOOKS_AHEAD == true
    var outlook = look_ahead();
    outlook.cells.cells &= select(vec4u(0u), real, calls > LEAD_IN);
    return outlook;
#else
    let y = min(strip.top + calls, grid.height) - 1u;
    let cells = load_texel(strip.column, y);
    let to_the_right = load_texel(min(strip.column + 1u, grid.width_texels - 1u), y).x;
    return Outlook(Row(cells, vec4u(), to_the_right), Row(), cells);
#endif
}

// Whether the first `rows` rows of the strip are yet to be read.
fn lacks_rows(rows: u32) -> bool {
    return !strip.is_empty && calls < strip.lead_in + min(rows, strip.rows);
}

// `block` counts from the region's corner.
fn target_texel(block: vec2u) -> vec2u {
    return region.target_corner + block;
}
