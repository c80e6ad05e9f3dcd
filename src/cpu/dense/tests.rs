//! The dense grid against the reference engine, cell for cell.

use super::*;
use crate::life::reference::Reference;
use crate::life::{Density, Difference, Edges, Ink, Pattern, Rect, Soup, Symmetry};
use crate::units::Bytes;

/// Each cell is the parity of its neighbours, so one wrong cell never heals and nothing dies out.
const PARITY: Rule = Rule::from_masks(0b0_1010_1010, 0b0_1010_1010);

impl DenseGrid {
    fn load(&mut self, place: Rect, cells: &Pattern) {
        self.stamp(place, cells, Ink::Live);
    }

    fn advance(&mut self, mut generations: u64) {
        while generations > 0 {
            let length = generations.min(self.method.longest_step());
            self.step(length as usize, 0..self.fold.blocks());
            generations -= length;
        }
    }

    fn to_pattern(&self, place: Rect) -> Pattern {
        self.read(place, place, Bytes::UNLIMITED).unwrap()
    }
}

/// One for each instruction set that this processor has, and the plain one.
fn methods() -> Vec<Method> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    let levels = lesser.into_iter().flatten().chain([best, Level::baseline()]);
    levels.map(|level| Method { level, shortcuts: true }).chain([Method::plain()]).collect()
}

/// Under both edges and every method, advances by each of `steps` in turn and compares all figures.
fn compare(size: Size, rule: Rule, cells: &Pattern, steps: &[u64]) {
    let place = size.centred();
    for edges in [Edges::Torus, Edges::Dead] {
        let mut reference = Reference::new(rule, edges, place, cells);
        let start = |method| {
            let mut grid = DenseGrid::new(size, rule, edges == Edges::Torus, method).unwrap();
            grid.load(place, cells);
            grid
        };
        let mut grids: Vec<_> = methods().into_iter().map(start).collect();
        for (index, &step) in steps.iter().enumerate() {
            (0..step).for_each(|_| reference.step());
            let expected = reference.to_pattern();
            let changes = if step == 1 { reference.last_changes() } else { None };
            for grid in &mut grids {
                let context =
                    format!("{rule}, {size}, {edges}, step {index}, {:?}", grid.method.level);
                grid.advance(step);
                let difference = Difference::between(&grid.to_pattern(place), &expected);
                assert_eq!(difference, None, "{context}");
                let figures = (grid.population(), grid.bounds(place));
                assert_eq!(figures, (expected.population(), expected.bounds()), "{context}");
                assert!(step != 1 || grid.last_changes() == changes, "{context}");
            }
        }
    }
}

fn soup(seed: u64, size: Size) -> Pattern {
    Soup::new(seed, Density::HALF, size).to_pattern()
}

#[test]
fn every_small_height_and_every_width_up_to_two_blocks_is_right() {
    for width in 1..=290 {
        let size = Size::new(width, 1 + width % 43);
        compare(size, PARITY, &soup(width.into(), size), &[0, 13]);
    }
}

#[test]
fn random_rules_and_life_match_the_reference() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut side = || rng.choice([1, 2, 3, 7, 8, 9, 57, 127, 128, 129, 270]).unwrap();
    for seed in 0..60 {
        let size = Size::new(side(), side());
        let masks = fastrand::Rng::with_seed(seed).u32(..);
        let random = Rule::from_masks(masks as u16, (masks >> 16) as u16);
        let rule = if seed % 4 == 0 { Rule::LIFE } else { random };
        compare(size, rule, &soup(seed, size), &[1, seed % 27]);
    }
}

#[test]
fn every_named_rule_matches_the_reference_on_its_own_circuit() {
    let size = Size::new(131, 40);
    for (named, density) in crate::life::named_rules::ALL
        .iter()
        .flat_map(|it| [0.15, 0.5, 0.85].map(|density| (it, density)))
    {
        compare(
            size,
            named.rule,
            &Soup::new(1, Density::new(density).unwrap(), size).to_pattern(),
            &[1, 2],
        );
    }
}

#[test]
fn grids_of_many_patches_are_right() {
    for size in [Size::new(9001, 19), Size::new(131, 2051)] {
        compare(size, Rule::LIFE, &soup(2, size), &[14]);
    }
}

/// A blinker, a block, and gliders that cross the grid's seams, its layers' and its blocks'.
fn sparse_scene(size: Size) -> Pattern {
    let (rect, fold) = (size.centred(), Fold::new(size));
    let glider = |x: i64, y: i64, dx: i64, dy: i64| {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(i, j)| (x + i * dx, y + j * dy))
    };
    let gliders = [
        glider(rect.right() - 9, rect.bottom() - 9, 1, 1),
        glider(rect.left + 6, rect.top + 30, -1, -1),
        glider(rect.left + 250, rect.top + fold.rows as i64 + 7, 1, -1),
    ];
    let calm = [(0, 0), (1, 0), (2, 0), (90, 20), (91, 20), (90, 21), (91, 21)];
    gliders.into_iter().flatten().chain(calm).collect()
}

#[test]
fn skipped_blocks_stay_right_under_mixed_step_lengths() {
    // The last column of blocks is a sliver, and the last layer is short.
    for size in [Size::new(1024 + 3, 97), Size::new(259, 6 * 1024 + 1)] {
        compare(size, Rule::LIFE, &sparse_scene(size), &[12, 12, 1, 1, 6, 6, 12, 5, 12]);
    }
}

#[test]
fn skipping_never_takes_empty_space_for_calm_under_b0() {
    let size = Size::new(900, 70);
    for rule in ["B0/S", "B0123478/S01234678", "B013568/S01"] {
        compare(size, rule.parse().unwrap(), &sparse_scene(size), &[6, 6, 1, 1, 1, 12, 3]);
    }
}

#[test]
fn ash_and_empty_space_are_skipped() {
    let size = Size::square(8192);
    let mut grid = DenseGrid::new(size, Rule::LIFE, true, Method::fastest()).unwrap();
    grid.load(size.centred(), &Pattern::from_iter([(60, 60), (61, 60), (62, 60)]));
    grid.advance(12);
    let awake = |length| grid.awake_blocks(length).into_iter().filter(|&awake| awake).count();
    assert_eq!((awake(12), awake(1)), (0, 9));
}

#[test]
fn soups_are_sown_as_they_are_defined() {
    let size = Size::new(501, 203);
    for (_, symmetry) in Symmetry::ALL {
        for density in [0.0, 0.37, 1.0] {
            let plain = Soup::new(u64::MAX - 5, Density::new(density).unwrap(), Size::square(131));
            let soup = Soup { symmetry, ..plain };
            let mut grid = DenseGrid::new(size, Rule::LIFE, true, Method::fastest()).unwrap();
            grid.fill(size.centred(), soup.size.centred(), soup, 0..grid.fold.blocks());
            assert_eq!(grid.to_pattern(size.centred()), soup.to_pattern(), "{soup:?}");
        }
    }
}

#[test]
fn the_fingerprint_follows_the_cells_and_not_the_grid() {
    let fingerprint = |size: Size, dx, dy| {
        let mut grid = DenseGrid::new(size, Rule::LIFE, false, Method::fastest()).unwrap();
        grid.load(size.centred(), &soup(1, Size::square(90)).translated(dx, dy));
        grid.fingerprint(size.centred())
    };
    let (small, large) = (Size::square(256), Size::new(640, 1300));
    assert_eq!(fingerprint(small, 0, 0), fingerprint(large, 0, 0));
    assert_ne!(fingerprint(small, 0, 0), fingerprint(small, 64, 0));
    assert_ne!(fingerprint(small, 0, 0), fingerprint(small, 0, 1));
}
