// Streams rows through several generations at once, in registers.
//
// An invocation walks down one texel column. Each row that it loads passes through a chain of
// stages, one a generation. A stage keeps the last two rows that it was given, so it gives out
// the next generation of the row above the one that comes in.
//
// The host declares GENERATIONS, DEAD_EDGES, RAGGED_TORUS, `run_stages` (the chain of `run_stage`
// calls, unrolled), `next_cells` (the rule's circuit) and `use_rule`, which a kernel calls first.

// 160 cells in a ring: a texel, then in `halo` the 16 cells to its right (low half) and the 16 to
// its left (high half). The false join between the halves spoils one more cell on each side every
// generation, so the texel stays right for 16 of them.
struct Row {
    cells: vec4u,
    halo: u32,
}

struct Stage {
    above: Row,
    centre: Row,
}

var<private> stages: array<Stage, GENERATIONS>;
var<private> column: u32;
// The bits of a row that are cells of the grid, if it does not wrap.
var<private> inside: Row;
// The row that is loaded next. Beyond a dead edge it is out of range.
var<private> next_y: i32;

fn start_stream(x: u32, y: i32) {
    column = x;
    inside = Row(real_cells(x), (real_cells(x + 1u).x & 0xffffu) | select(0u, 0xffff0000u, x > 0u));
    // The remainder of a negative number differs between drivers, so add whole laps first.
    next_y = select(i32(u32(y + 16 * i32(grid.height)) % grid.height), y, DEAD_EDGES);
}

// Loads the next row.
fn load_row() -> Row {
    let y = next_y;
    next_y = select(y + 1, 0, !DEAD_EDGES && u32(y + 1) == grid.height);
    let row = min(u32(y), grid.height - 1u);
    let last = grid.width_texels - 1u;
    let left = load_texel(select(column - 1u, last, column == 0u), row);
    let cells = load_texel(column, row);
    let right = load_texel(select(column + 1u, 0u, column == last), row);
    if RAGGED_TORUS {
        return close_ragged_seam(left, cells, right, row);
    }
    return kill_outside(Row(cells, (left.w & 0xffff0000u) | (right.x & 0xffffu)), y);
}

// When the width is no multiple of 128, the row's first 16 cells follow its last cell in the
// middle of a texel, and its last 16 can straddle two texels.
fn close_ragged_seam(left: vec4u, cells: vec4u, right: vec4u, y: u32) -> Row {
    let last = grid.width_texels - 1u;
    let is_first = column == 0u;
    let far = load_texel(select(0u, max(last, 1u) - 1u, is_first), y);
    let first_word = select(far.x, cells.x, is_first) * grid.repeat;
    let words = vec4u(0u, 1u, 2u, 3u);
    let none = vec4u(0u);

    let end = grid.width - column * 128u;
    let head_low = (first_word & 0xffffu) << (end & 31u);
    let head_high = ((first_word & 0xffffu) >> 1u) >> (31u - (end & 31u));
    let head = select(none, vec4u(head_low), words == vec4u(end >> 5u))
        | select(none, vec4u(head_high), words == vec4u((end >> 5u) + 1u));
    let right_cells = select(right.x, 0u, column == last)
        | select(0u, head_low, end >> 5u == 4u) | select(0u, head_high, end >> 5u == 3u);

    let left_end = select(128u, grid.width - last * 128u, is_first);
    let tail_low = select(far.w, left[(max(left_end >> 5u, 1u) - 1u) & 3u], left_end >= 32u);
    let tail_high = left[(left_end >> 5u) & 3u];
    var tail = (tail_low >> (left_end & 31u)) | ((tail_high << 1u) << (31u - (left_end & 31u)));
    tail = select(tail, (first_word >> grid.repeat_tail) << 16u, grid.width < 16u);

    return Row(cells | head, (tail & 0xffff0000u) | (right_cells & 0xffffu));
}

// Cells beyond a dead edge must stay dead in the generations that are never stored, too.
fn kill_outside(row: Row, y: i32) -> Row {
    if !DEAD_EDGES {
        return row;
    }
    let keep = select(0u, ALL, u32(y) < grid.height);
    return Row(row.cells & inside.cells & vec4u(keep), row.halo & inside.halo & keep);
}

fn either(a: Row, b: Row) -> Row {
    return Row(a.cells | b.cells, a.halo | b.halo);
}

fn both(a: Row, b: Row) -> Row {
    return Row(a.cells & b.cells, a.halo & b.halo);
}

fn differ(a: Row, b: Row) -> Row {
    return Row(a.cells ^ b.cells, a.halo ^ b.halo);
}

// Each cell's neighbour to the west.
fn west_of(row: Row) -> Row {
    let carried = vec4u(row.halo, row.cells.xyz) >> vec4u(31u);
    return Row((row.cells << vec4u(1u)) | carried, (row.halo << 1u) | (row.cells.w >> 31u));
}

fn east_of(row: Row) -> Row {
    let carried = vec4u(row.cells.yzw, row.halo) << vec4u(31u);
    return Row((row.cells >> vec4u(1u)) | carried, (row.halo >> 1u) | (row.cells.x << 31u));
}

// Adding down the columns first lets a stage keep two plain rows and no sums, which leaves
// registers for more stages.
fn run_stage(index: u32, below: Row) -> Row {
    let above = stages[index].above;
    let centre = stages[index].centre;
    stages[index] = Stage(centre, below);

    // As two-bit numbers: the cells above and below, and each whole column of three.
    let s0 = differ(above, below);
    let s1 = both(above, below);
    let column0 = differ(s0, centre);
    let column1 = either(s1, both(s0, centre));
    let w0 = west_of(column0);
    let w1 = west_of(column1);
    let e0 = east_of(column0);
    let e1 = east_of(column1);

    let cells = next_cells(w0.cells, w1.cells, s0.cells, s1.cells, e0.cells, e1.cells, centre.cells);
    // Compilers drop the three lanes that are not used.
    let halo = next_cells(
        vec4u(w0.halo), vec4u(w1.halo), vec4u(s0.halo), vec4u(s1.halo),
        vec4u(e0.halo), vec4u(e1.halo), vec4u(centre.halo),
    ).x;
    return kill_outside(Row(cells, halo), next_y - 2 - i32(index));
}
