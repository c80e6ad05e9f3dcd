use super::fault::Sides;
use super::*;
use crate::formats;
use crate::life::{Density, Size, Soup};
use crate::locale::Language;

const SIDE: i64 = 12;
type Grid = Vec<Vec<bool>>;

/// A pupil's program. It shares no code with the simulation, and counts with its own function.
fn step(old: &Grid, in_place: bool, count: impl Fn(&Grid, i64, i64) -> usize) -> Grid {
    let mut new = old.clone();
    for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
        let n = count(if in_place { &new } else { old }, x, y);
        new[y as usize][x as usize] = n == 3 || (n == 2 && old[y as usize][x as usize]);
    }
    new
}

fn at(grid: &Grid, x: i64, y: i64) -> bool {
    (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && grid[y as usize][x as usize]
}

fn wrapping(grid: &Grid, x: i64, y: i64) -> bool {
    at(grid, x.rem_euclid(SIDE), y.rem_euclid(SIDE))
}

/// As a Python list is read, inside a `try`.
fn python(grid: &Grid, x: i64, y: i64) -> bool {
    x < SIDE && y < SIDE && wrapping(grid, x, y)
}

fn counter(
    read: fn(&Grid, i64, i64) -> bool,
    is_counted: fn(i64, i64) -> bool,
) -> impl Fn(&Grid, i64, i64) -> usize {
    move |grid, x, y| {
        let offsets = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        offsets.filter(|&(dx, dy)| is_counted(dx, dy) && read(grid, x + dx, y + dy)).count()
    }
}

fn around(dx: i64, dy: i64) -> bool {
    (dx, dy) != (0, 0)
}

fn right(grid: &Grid) -> Grid {
    step(grid, false, counter(at, around))
}

/// Four generations of a soup, with dead edges.
fn printed(program: fn(&Grid) -> Grid) -> Vec<Generation> {
    let mut rng = fastrand::Rng::with_seed(4);
    let first = (0..SIDE).map(|_| (0..SIDE).map(|_| rng.u8(..5) < 2).collect()).collect();
    let grids = std::iter::successors(Some(first), |grid| Some(program(grid)));
    let generation = |(number, grid): (u64, Grid)| {
        let mut board = Board::empty(Size::square(SIDE as u32), false);
        board.squares().zip(grid.concat()).for_each(|(square, alive)| board.set(square, alive));
        Generation { number, board }
    };
    (0..4).zip(grids).map(generation).collect()
}

fn mapped(cell: impl Fn(i64, i64) -> bool) -> Grid {
    (0..SIDE).map(|y| (0..SIDE).map(|x| cell(x, y)).collect()).collect()
}

#[test]
fn each_faulty_program_gets_its_own_cause_and_no_other() {
    use Fault::*;
    let in_place = InPlace { by_columns: false };
    type Case<'a> = (fn(&Grid) -> Grid, &'a [Fault]);
    let cases: [Case; 22] = [
        (|it| step(it, true, counter(at, around)), &[in_place]),
        (|it| step(it, false, counter(at, |_, _| true)), &[CountsItself]),
        (|it| step(it, false, counter(python, around)), &[SomeEdges(Sides::LEFT_AND_TOP)]),
        (
            |it| step(it, false, counter(|it, x, y| at(it, x % SIDE, y), around)),
            &[SomeEdges(Sides(0b100))],
        ),
        (|it| step(it, false, counter(wrapping, around)), &[OtherEdges]),
        (
            |it| {
                step(
                    it,
                    false,
                    counter(|it, x, y| at(it, x.rem_euclid(SIDE), y + x.div_euclid(SIDE)), around),
                )
            },
            &[RowsRunOn],
        ),
        (
            |it| {
                step(it, false, counter(|it, x, y| at(it, x.clamp(0, 11), y.clamp(0, 11)), around))
            },
            &[ClampedEdges],
        ),
        (
            |it| mapped(|x, y| x % 11 * (y % 11) > 0 && at(&right(it), x, y)),
            &[SkipsBorder { keeps: false }],
        ),
        (
            |it| mapped(|x, y| if x.max(y) < 11 { at(&right(it), x, y) } else { at(it, x, y) }),
            &[SkipsLast { keeps: true }],
        ),
        (|it| step(it, false, counter(at, |dx, dy| dx.abs() + dy.abs() == 1)), &[NoDiagonals]),
        (|it| step(it, false, counter(at, |dx, dy| dx != 0 && dy != 0)), &[OnlyDiagonals]),
        (
            |it| step(it, false, counter(at, |dx, dy| around(dx, dy) && dx.max(dy) < 1)),
            &[ShortRange],
        ),
        (
            |it| step(it, false, counter(at, |dx, dy| around(dx, dy) && (dx, dy) != (1, -1))),
            &[MissesNeighbour(2)],
        ),
        (
            |it| step(it, false, counter(|it, x, y| x > 0 && y > 0 && at(it, x, y), around)),
            &[MissesFirst],
        ),
        (|it| mapped(|x, _| at(&right(it), x, 11)), &[SharedRows { sets: false }]),
        (
            |it| mapped(|x, _| right(it).iter().any(|row| row[x as usize])),
            &[SharedRows { sets: true }],
        ),
        (|it| mapped(|x, y| at(it, x, y) || at(&right(it), x, y)), &[NeverDies]),
        (|it| mapped(|x, y| at(&right(it), y, x)), &[Transposed]),
        (|it| right(&right(it)), &[SkipsGeneration]),
        (Grid::clone, &[RepeatsGeneration]),
        (
            |it| mapped(|x, y| counter(at, around)(it, x, y) == 3),
            &[OtherRule(Rule::from_masks(8, 8))],
        ),
        (|it| step(it, true, counter(python, around)), &[in_place, SomeEdges(Sides::LEFT_AND_TOP)]),
    ];
    for (program, faults) in cases {
        let diagnosis = diagnose(&printed(program), Rule::LIFE);
        assert_eq!(diagnosis.causes, [faults]);
        assert_eq!(diagnosis.mistake.as_ref().map(|it| it.0), Some(1));
    }
}

#[test]
fn every_fault_has_words_of_its_own_in_each_language() {
    for (_, language) in Language::ALL {
        for wraps in [false, true] {
            let faults =
                Fault::usual().into_iter().chain([Fault::OtherRule(Rule::from_masks(4, 24))]);
            let mut texts = Vec::from_iter(faults.map(|it| it.text(Rule::LIFE, wraps, language)));
            assert!(texts.iter().all(|text| !text.contains("fault-")), "{texts:?}");
            texts.dedup();
            assert_eq!(texts.len(), Fault::usual().len() + 1 - 4, "four have two variants");
        }
    }
}

#[test]
fn a_cause_must_fit_all_the_grids_and_a_slip_has_none() {
    let mut grids = printed(|it| step(it, true, counter(at, around)));
    grids[3].board = grids[2].board.next(Rule::LIFE);
    assert!(diagnose(&grids, Rule::LIFE).causes.is_empty());

    let (mut grids, square) = (printed(right), Square { column: 5, row: 6 });
    let diagnosis = diagnose(&grids, Rule::LIFE);
    assert!(diagnosis.mistake.is_none() && !diagnosis.is_inconclusive);
    let alive = grids[3].board.is_alive(square);
    grids[3].board.set(square, !alive);
    let Diagnosis { mistake: Some((3, step)), causes, .. } = diagnose(&grids, Rule::LIFE) else {
        panic!()
    };
    assert_eq!((step.wrong, causes), (vec![square], vec![]));
}

#[test]
fn over_a_very_long_step_it_does_not_claim_to_have_tried_every_fault() {
    let mut grids = printed(right);
    grids[3].number = 2000;
    let advice = diagnose(&grids, Rule::LIFE).advice(false, Language::English);
    assert!(advice.len() == 1 && advice[0].contains("too many generations apart"), "{advice:?}");
}

#[test]
fn unknown_edges_are_those_that_fit_and_generations_may_be_left_out() {
    let size = Size::new(9, 7);
    let first = Board::new(size, true, &Soup::new(1, Density::HALF, size).to_pattern()).unwrap();
    let later = (0..5).fold(first.clone(), |board, _| board.next(Rule::LIFE));
    let mut grids = [(10, first), (15, later)].map(|(number, board)| Generation { number, board });
    assert!(
        diagnose_with_any_edges(&mut grids, Rule::LIFE).mistake.is_none() && grids[0].board.wraps
    );

    let mut grids = printed(|it| step(it, true, counter(wrapping, around)));
    let causes = diagnose_with_any_edges(&mut grids, Rule::LIFE).causes;
    assert_eq!(
        (causes, grids[0].board.wraps),
        (vec![vec![Fault::InPlace { by_columns: false }]], true)
    );
}

#[test]
fn files_are_laid_over_each_other_only_where_they_say_how() {
    let read = |texts: &[&str]| {
        let files = Vec::from_iter(texts.iter().map(|it| formats::read(it.as_bytes()).unwrap()));
        generations_of(&files, 1000)
    };
    let (row, column) = ("x = 3, y = 1\n3o!", "x = 1, y = 3\no$o$o!");
    assert_eq!(read(&[row]), Err(Unusable::OneGrid));
    assert_eq!(read(&[row, column]), Err(Unusable::NoGrid(1)));
    assert!(matches!(read(&["...\nOOO\n...", ".O\n.O\n.O"]), Err(Unusable::Sizes { grid: 2, .. })));
    let placed = |generation| {
        read(&[
            &format!("#CXRLE Pos=4,5\n{row}"),
            &format!("#CXRLE Pos=5,4 Gen={generation}\n{column}"),
        ])
    };
    let diagnosis = diagnose(&placed(7).unwrap(), Rule::LIFE);
    assert!(diagnosis.mistake.is_none() && diagnosis.is_inconclusive);
    assert_eq!(placed(u64::MAX), Err(Unusable::TooMuch(1000)));
}
