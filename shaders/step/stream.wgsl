// Steps rows through several generations at once, in registers.
//
// An invocation walks down a strip of the grid. Each row that it loads passes through a chain of
// stages, one for each generation. A stage keeps the last two rows that it was given, so it can
// give out the next generation of the row above the one that comes in:
//
//     row y  ->  stage 0  ->  row y - 1  ->  stage 1  ->  row y - 2  ->  ...
//     generation 0            generation 1                generation 2

#import common::grid::{ALL, grid, load_texel, low_bits}
#import step::rows::{
    INTERLEAVED, ROW_TEXELS, Row, WIDE, both, differ, east_of, either, filled_with, interleave, west_of,
}
#import step::rule::{next_cells, use_rule}

// The number of stages: 1, 2, 3, 6 or 12.
const GENERATIONS = #{GENERATIONS}u;
// Whether all cells outside the grid are dead. Otherwise the grid is a torus.
const DEAD_EDGES = #{DEAD_EDGES};
// Whether the grid is a torus whose width is not a multiple of a `Row`'s. See `Seam`.
const RAGGED_TORUS = #{RAGGED_TORUS};

struct Stage {
    above: Row,
    centre: Row,
}

// The masks that join the two sides of a ragged torus. The grid ends in the middle of a `Row`, so
// its first 16 cells (the head) must be copied in after its last cell. Its last 16 cells (the tail)
// are the left halo of the first strip, and can straddle two texels.
//
//   first strip:  | tail | head ...
//   last strip:                 ... tail | head | unused bits |
//                        ^ column 0      ^ the grid's width
struct Seam {
    // Where the head belongs in this strip.
    head: Row,
    // Where the 16 cells to the left of this strip are: in the texel to its left, and the one
    // before.
    tail: vec4u,
    far_tail: u32,
    tail_turn: u32,
}

var<private> stages: array<Stage, GENERATIONS>;
var<private> column: u32;
// A mask of the bits of a row that are cells of the grid, without wrapping.
var<private> inside: Row;
var<private> interleaved_inside: Row;
var<private> seam: Seam;
// The row that is loaded next. Beyond a dead edge it is out of range.
var<private> next_y: i32;

// The bits of this strip's rows that lie left of column `end`, but none of its left halo.
fn left_of(end: u32) -> Row {
    let counts = i32(end) - i32(column * 128u) - vec4i(0, 32, 64, 96);
    let halo = low_bits(counts - i32(ROW_TEXELS * 128u)).x & 0xffffu;
    return Row(low_bits(counts), low_bits(counts - 128), halo);
}

// Call this before `load_row` or `run_stages`. The strip starts at texel column `x`, and row `y` is
// the first to be loaded.
fn start_stream(rule: u32, x: u32, y: i32) {
    use_rule(rule);
    column = x;
    inside = left_of(grid.width);
    let head = differ(inside, left_of(grid.width + 16u));
    inside.halo |= select(0u, 0xffff0000u, x > 0u);
    interleaved_inside = interleave(inside);

    let end = select(128u, grid.width - (grid.width_texels - 1u) * 128u, x == 0u);
    let counts = i32(end) - vec4i(0, 32, 64, 96);
    let far_tail = ~low_bits(counts + 16).x;
    seam = Seam(head, low_bits(counts) ^ low_bits(counts - 16), far_tail, 32u - (end & 31u));
    // Drivers disagree on the remainder of a negative number, so add a multiple of the height
    // first.
    next_y = select(i32(u32(y + 16 * i32(grid.height)) % grid.height), y, DEAD_EDGES);
}

// Loads the next row.
fn load_row() -> Row {
    let y = next_y;
    next_y = select(y + 1, 0, !DEAD_EDGES && u32(y + 1) == grid.height);
    let at = min(u32(y), grid.height - 1u);
    let last = grid.width_texels - 1u;
    let left = load_texel(select(column - 1u, last, column == 0u), at);
    let right = load_texel(select(column + ROW_TEXELS, 0u, column + ROW_TEXELS > last), at);
    var row = Row(load_texel(column, at), vec4u(0u), (left.w & 0xffff0000u) | (right.x & 0xffffu));
    if WIDE {
        row.more = load_texel(min(column + 1u, last), at);
    }
    if RAGGED_TORUS {
        return close_seam(both(row, inside), left, at);
    }
    return kill_outside(row, inside, y);
}

fn turn_left(word: u32, by: u32) -> u32 {
    return (word << (by & 31u)) | (word >> ((32u - by) & 31u));
}

// Copies the head and the tail of a ragged torus into a row. Sixteen consecutive cells all have
// different bit positions, even across words, so ORing the words together and rotating the result
// aligns them.
fn close_seam(row: Row, left: vec4u, y: u32) -> Row {
    let is_first = column == 0u;
    let far = load_texel(select(0u, max(grid.width_texels, 2u) - 2u, is_first), y);
    let first_word = select(far.x, row.cells.x, is_first) * grid.repeat;
    var closed = either(row, both(filled_with(turn_left(first_word, grid.width & 31u)), seam.head));

    let parts = left & seam.tail;
    let tail = turn_left(parts.x | parts.y | parts.z | parts.w | (far.w & seam.far_tail), seam.tail_turn);
    closed.halo |= select(tail, (first_word >> grid.repeat_tail) << 16u, grid.width < 16u);
    return closed;
}

// Cells beyond a dead edge must stay dead in the generations that are never stored, too.
fn kill_outside(row: Row, columns: Row, y: i32) -> Row {
    if !DEAD_EDGES {
        return row;
    }
    return both(both(row, columns), filled_with(select(0u, ALL, u32(y) < grid.height)));
}

// The next state of four words, from the sums of the three columns around each, as two-bit numbers.
// Some circuits count on the cell's own column coming first.
fn next_words(w0: vec4u, w1: vec4u, c0: vec4u, c1: vec4u, e0: vec4u, e1: vec4u, cells: vec4u) -> vec4u {
    if INTERLEAVED {
        // Adjacent words have two of their three columns in common. Passing those two first lets
        // the compiler share the gates for them.
        let outer0 = vec4u(w0.x, e0.y, w0.z, e0.w);
        let outer1 = vec4u(w1.x, e1.y, w1.z, e1.w);
        return next_cells(c0.xxzz, c1.xxzz, c0.yyww, c1.yyww, outer0, outer1, cells);
    }
    return next_cells(c0, c1, w0, w1, e0, e1, cells);
}

// Feeds a row to one stage, and returns the next generation of the row above it. Summing the
// columns first means that a stage keeps two plain rows and no sums, which leaves registers for
// more stages.
fn run_stage(index: u32, below: Row, leads: bool) -> Row {
    let above = stages[index].above;
    let centre = stages[index].centre;
    stages[index] = Stage(centre, below);

    // A row that `leads` adds up the two rows that the next will need too, and in the same order, so
    // that the compiler shares those gates.
    var rows = array(above, centre, below);
    if leads {
        rows = array(centre, below, above);
    }
    let odd = differ(rows[0], rows[1]);
    let c0 = differ(odd, rows[2]);
    let c1 = either(both(rows[0], rows[1]), both(odd, rows[2]));
let w0 = west_of(c0);
    let w1 = west_of(c1);
    let e0 = east_of(c0);
    let e1 = east_of(c1);

    var next: Row;
    next.cells = next_words(w0.cells, w1.cells, c0.cells, c1.cells, e0.cells, e1.cells, centre.cells);
    if WIDE {
        next.more = next_words(w0.more, w1.more, c0.more, c1.more, e0.more, e1.more, centre.more);
    }
    // Compilers drop the three lanes that are not used.
    next.halo = next_cells(
        vec4u(c0.halo), vec4u(c1.halo), vec4u(w0.halo), vec4u(w1.halo),
        vec4u(e0.halo), vec4u(e1.halo), vec4u(centre.halo),
    ).x;
    return kill_outside(next, interleaved_inside, next_y - 2 - i32(index));
}

// Takes the next row, and returns the row that is GENERATIONS above it, as many generations later.
// See `run_stage` for `leads`. The calls are unrolled by hand, because compilers keep `stages` in
// registers only if each index is a constant.
fn run_stages(loaded: Row, leads: bool) -> Row {
    var row = run_stage(0u, interleave(loaded), leads);
#if GENERATIONS >= 2
    row = run_stage(1u, row, leads);
#endif
#if GENERATIONS >= 3
    row = run_stage(2u, row, leads);
#endif
#if GENERATIONS >= 6
    row = run_stage(5u, run_stage(4u, run_stage(3u, row, leads), leads), leads);
#endif
#if GENERATIONS >= 12
    row = run_stage(8u, run_stage(7u, run_stage(6u, row, leads), leads), leads);
    row = run_stage(11u, run_stage(10u, run_stage(9u, row, leads), leads), leads);
#endif
    return interleave(row);
}
