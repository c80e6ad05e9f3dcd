// Finds activity, by running a strip of the grid three generations ahead in registers.
//
// A cell is marked if something within one cell of it will be different in two generations, and
// something will be in three. So still lifes and oscillators of period 2 and 3 stay unmarked. The
// margin of one cell makes a glider glow as a whole.

#import step::rows::{Row, both, differ, east_of, either, west_of}
#import step::stream::{load_row, run_stage, start_stream}

// The calls of `look_ahead` that come before the one for the strip's first row.
const LEAD_IN = 8u;

// One texel of a row.
struct Outlook {
    cells: Row,
    marks: Row,
    // The same cells, one generation later.
    next: vec4u,
}

// The latest rows of each kind, newest first. Each stage lags one row behind the one before it, and
// the margin lags one more, so these delay everything to the same row.
var<private> loaded: array<Row, 4>;
var<private> after_one: array<vec4u, 3>;
var<private> changes_in_two: array<Row, 3>;
var<private> changes_in_three: array<Row, 2>;

// The strip starts at texel column `x` and row `y`.
fn start_looking_ahead(rule: u32, x: u32, y: u32) {
    start_stream(rule, x, i32(y) - i32(LEAD_IN / 2u));
}

fn any_of(a: Row, b: Row, c: Row) -> Row {
    return either(either(a, b), c);
}

fn widened(row: Row) -> Row {
    return any_of(west_of(row), row, east_of(row));
}

// Moves one row down the strip.
fn look_ahead() -> Outlook {
    let row = load_row();
    let first = run_stage(0u, row, false);
    let second = run_stage(1u, first, false);
    let in_two = widened(differ(second, loaded[1]));
    let in_three = widened(differ(run_stage(2u, second, false), loaded[2]));
    let marks = both(
        any_of(changes_in_two[0], changes_in_two[1], changes_in_two[2]),
        any_of(in_three, changes_in_three[0], changes_in_three[1]),
    );
    let outlook = Outlook(loaded[3], marks, after_one[2]);

    loaded = array(row, loaded[0], loaded[1], loaded[2]);
    after_one = array(first.cells, after_one[0], after_one[1]);
    changes_in_two = array(in_two, changes_in_two[0], changes_in_two[1]);
    changes_in_three = array(in_three, changes_in_three[0]);
    return outlook;
}
