//! The shaders against the reference engine, cell for cell.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::gpu::{Pacer, PopulationMapQuery, Query};
use crate::life::reference::{Reference, evolve};
use crate::life::{Density, Difference, Pattern, PopulationMap, Size, Soup, Symmetry};
use crate::units::Bytes;

pub const OPEN: Topology = Topology::Open;

pub fn start(setup: Setup) -> (World, Pacer) {
    start_on(&Gpu::for_tests(), setup)
}

fn start_on(gpu: &Gpu, setup: Setup) -> (World, Pacer) {
    (World::new(gpu, setup).unwrap(), Pacer::for_throughput(gpu))
}

pub fn soup(seed: u64, density: f64, size: Size) -> Soup {
    Soup::new(seed, Density::new(density).unwrap(), size)
}

/// Cells drawn as rows of `.` and `O`, with the top-left corner at (`x`, `y`).
pub fn drawn(rows: &str, x: i64, y: i64) -> Vec<(i64, i64)> {
    let row = |(y, row): (i64, &str)| {
        (x..).zip(row.chars()).filter(|c| c.1 == 'O').map(|c| (c.0, y)).collect::<Vec<_>>()
    };
    (y..).zip(rows.split('/')).flat_map(row).collect()
}

pub const GLIDER: &str = ".O./..O/OOO";

#[track_caller]
fn assert_same(actual: &Pattern, expected: &Pattern, context: &str) {
    assert_eq!(Difference::between(actual, expected), None, "{context}");
}

/// Advances both engines by each of `steps` in turn, and compares cells, population and bounds.
#[track_caller]
fn compare_on(gpu: &Gpu, setup: Setup, steps: &[u64]) {
    let rect = setup.topology.size().map_or(setup.origin.extent(), Size::centred);
    let first = setup.origin.clone().into_pattern();
    let mut reference = Reference::new(setup.rule, setup.topology.edges(), rect, &first);
    let context = format!("{} in {:?}", setup.rule, setup.topology);
    let (mut world, mut pacer) = start_on(gpu, setup);
    for &step in steps {
        world.advance(step);
        (0..step).for_each(|_| reference.step());
        let (cells, expected) = (world.download(&mut pacer).unwrap(), reference.to_pattern());
        assert_same(&cells, &expected, &format!("{context}, generation {}", world.generation()));
        let count = world.current_count().unwrap();
        assert_eq!(count.population, expected.population(), "{context}");
        assert_eq!(count.bounds, expected.bounds(), "{context}");
    }
}

#[track_caller]
fn compare(setup: Setup, steps: &[u64]) {
    compare_on(&Gpu::for_tests(), setup, steps);
}

fn bounded(size: Size) -> [Topology; 2] {
    [Topology::Torus(size), Topology::Dead(size)]
}

/// Each cell is the parity of its neighbours, so one wrong cell never heals and nothing dies out.
const PARITY: Rule = Rule::from_masks(0b0_1010_1010, 0b0_1010_1010);
const SIDES: [u32; 12] = [1, 2, 3, 15, 31, 33, 127, 128, 129, 256, 270, 1000];

proptest! {
    #![proptest_config(Config {
        cases: 40, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 16, failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn random_rules_match_the_reference(
        (birth, survival) in (0..512u16, 0..512u16),
        width in prop::sample::select(&SIDES[..]),
        height in prop::sample::select(&SIDES[..]),
        edges in 0..2usize,
        seed: u64,
        density in 0.05..0.95,
        half_generations in 0..16u64,
    ) {
        let size = Size::new(width, height);
        let (origin, rule) = (Origin::Soup(soup(seed, density, size)), Rule::from_masks(birth, survival));
        compare(Setup { rule, ..Setup::life(origin, bounded(size)[edges]) }, &[0, 2 * half_generations + 1]);
    }
}

#[test]
fn every_width_up_to_three_texels_is_right_under_both_edges() {
    for width in 1..=400 {
        let size = Size::new(width, 1 + width % 37);
        for topology in bounded(size) {
            let setup = Setup::life(Origin::Soup(soup(width.into(), 0.5, size)), topology);
            compare(Setup { rule: PARITY, ..setup }, &[25]);
        }
    }
}

#[test]
fn grids_taller_than_a_texture_and_wider_than_a_dispatch_are_right() {
    for size in [Size::new(33, 40_001), Size::new(70_001, 19)] {
        for topology in bounded(size) {
            compare(Setup::life(Origin::Soup(soup(3, 0.4, size)), topology), &[13]);
        }
    }
}

#[test]
fn the_shapes_for_the_other_kind_of_adapter_are_right_too() {
    let gpu = Gpu::for_tests().as_other_kind();
    let size = Size::new(1031, 517);
    for topology in bounded(size) {
        let origin = Origin::Soup(soup(4, 0.3, Size::new(1031, 100)));
        compare_on(&gpu, Setup::life(origin, topology), &[0, 25, 12, 12]);
    }
}

#[test]
fn soups_are_the_same_on_both_engines() {
    use Symmetry::*;
    for symmetry in [None, Mirror, Mirror4, Mirror8, Rotate2, Rotate4] {
        for side in [130, 77] {
            let size = Size::new(side, if symmetry.needs_square() { side } else { 41 });
            let soup = Soup { symmetry, ..soup(u64::MAX - 5, 0.37, size) };
            compare(Setup::life(Origin::Soup(soup), Topology::Torus(Size::new(501, 200))), &[0]);
        }
    }
    // One hash in 65,536 has the high half of the threshold, and then its low half decides.
    for (density, size) in
        [(0.0, Size::new(131, 7)), (1.0, Size::new(131, 7)), (0.37, Size::square(1500))]
    {
        compare(Setup::life(Origin::Soup(soup(1, density, size)), Topology::Dead(size)), &[0]);
    }
}

/// Blinkers, a block, and gliders that cross both seams of the grid and then hit them.
fn sparse_scene(size: Size) -> Pattern {
    let rect = size.centred();
    [
        drawn(GLIDER, rect.right() - 30, rect.bottom() - 30),
        drawn(GLIDER, rect.right() - 24, 5),
        drawn(".O./O../OOO", rect.left + 12, -60),
        drawn("OOO/..O/.O.", 40, rect.top + 12),
        drawn("OOO", rect.left + 14, rect.top + 15),
        drawn("OOO", -100, 0),
        drawn("OO/OO", 100, 100),
        drawn(".OO/OO./.O.", 0, -40),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[test]
fn skipped_tiles_stay_right_under_mixed_step_lengths() {
    // The last column and row of tiles are slivers.
    let size = Size::new(1024 + 3, 448 + 2);
    for topology in bounded(size) {
        let steps = [12, 24, 1, 1, 6, 6, 12, 3, 3, 12, 5, 48, 1, 36, 7, 60];
        compare(Setup::life(Origin::Pattern(sparse_scene(size)), topology), &steps);
    }
}

#[test]
fn skipping_never_takes_empty_space_for_calm_under_b0() {
    let size = Size::new(1024, 450);
    for rule in ["B0/S", "B0123478/S01234678", "B013568/S01"] {
        let setup = Setup::life(Origin::Pattern(sparse_scene(size)), Topology::Torus(size));
        compare(Setup { rule: rule.parse().unwrap(), ..setup }, &[6, 6, 1, 1, 1, 12, 3]);
    }
}

#[test]
fn a_step_split_into_bands_can_be_abandoned() {
    let size = Size::new(1024, 450);
    let cells = sparse_scene(size);
    let (mut world, mut pacer) =
        start(Setup::life(Origin::Pattern(cells.clone()), Topology::Torus(size)));
    let mut rng = fastrand::Rng::with_seed(2);
    let mut half_done = 0;
    for _ in 0..300 {
        match rng.u8(..12) {
            0 => world.stop(),
            1 => world.advance(rng.u64(1..30)),
            _ => {}
        }
        let before = world.generation();
        let mut batch = pacer.batch();
        batch.allow(rng.u64(1..60_000));
        world.work(&mut batch).unwrap();
        pacer.submit(batch);
        half_done += u32::from(world.owed() > 0 && world.generation() == before);
    }
    assert!(half_done > 20, "the batches were too large to split steps");
    let actual = world.download(&mut pacer).unwrap();
    let expected = evolve(Rule::LIFE, Edges::Torus, size.centred(), &cells, world.generation());
    assert_same(&actual, &expected, "banded");
}

#[test]
fn an_open_grid_keeps_ahead_of_growth_at_the_speed_of_light() {
    let setup =
        Setup::life(Origin::Pattern(Pattern::from_iter(drawn("OO/O.", 1_000_000_007, -77))), OPEN);
    compare(Setup { rule: PARITY, ..setup }, &[1, 290, 150]);
}

#[test]
fn an_open_grid_slides_after_a_glider_and_does_not_grow() {
    let glider = Pattern::from_iter(drawn(GLIDER, 0, 0));
    let (mut world, mut pacer) = start(Setup::life(Origin::Pattern(glider.clone()), OPEN));
    world.advance(20_000);
    assert_same(&world.download(&mut pacer).unwrap(), &glider.translated(5000, 5000), "glider");
    assert!(world.place().width <= 1536, "{:?}", world.place());
}

#[test]
fn an_open_grid_stops_at_its_memory_limit_with_the_right_cells() {
    let cells = Pattern::from_iter(drawn("OO/O.", 0, 0));
    let max_memory = Bytes(256 * 256 / 4);
    let (mut world, mut pacer) = start(Setup {
        rule: PARITY,
        max_memory,
        ..Setup::life(Origin::Pattern(cells.clone()), OPEN)
    });
    world.advance(150);
    let at_limit = world.download(&mut pacer).unwrap();
    assert!(matches!(world.no_room(), Some(NoRoom::OverLimit { .. })));
    // The cells reach column 127, the grid's last, at generation 126.
    assert_eq!(world.generation(), 126);
    let expected = evolve(PARITY, Edges::Open, Rect::centred(4, 4), &cells, 126);
    assert_same(&at_limit, &expected, "at the limit");

    world.close_edges();
    let expected = evolve(PARITY, Edges::Dead, world.place(), &at_limit, 24);
    assert_same(&world.download(&mut pacer).unwrap(), &expected, "with dead edges");
}

#[test]
fn generations_and_populations_pass_32_bits() {
    let size = Size::new(65_536, 65_537);
    let setup = Setup::life(Origin::Soup(soup(0, 1.0, size)), Topology::Dead(size));
    let (mut world, mut pacer) = start(Setup { generation: u32::MAX.into(), ..setup });
    assert_eq!(world.count_now(&mut pacer).unwrap().population, size.area());
    world.advance(1);
    // Only the corners, with three neighbours each, survive.
    let expected = Count { generation: 1 << 32, population: 4, bounds: Some(size.centred()) };
    assert_eq!(world.count_now(&mut pacer).unwrap(), expected);
    assert!(world.grid().memory().0 * 8 < size.area() * 205 / 100);
}

#[test]
fn a_sparse_world_is_mapped_cell_for_cell_with_blocks_of_any_size() {
    let cells = soup(1, 0.3, Size::new(150, 90)).to_pattern().translated(21, -7);
    for (width, height) in [(201, 111), (1000, 3001), (7000, 333), (40_000, 200)] {
        let topology = Topology::Torus(Size::new(width, height));
        let (mut world, mut pacer) = start(Setup::life(Origin::Pattern(cells.clone()), topology));
        // The tiles have flags only after a step.
        for generations in [0, 5] {
            world.advance(generations);
            let live = world.download(&mut pacer).unwrap();
            for region in [world.place(), live.bounds().unwrap()] {
                let query = PopulationMapQuery::new(world.place(), region, live.population());
                let map = query.wait(&mut pacer, world.grid()).unwrap();
                assert!(map.region.contains(region));
                assert_eq!(map, PopulationMap::of_cells(&live, map.region, map.block_side));
            }
        }
    }
}

#[test]
fn a_crowded_grid_is_mapped_at_a_small_share_of_the_cost_of_a_count() {
    let (mut world, mut pacer) = start(Setup::torus_of(soup(1, 0.3, Size::new(16384, 4000))));
    let population = world.count_now(&mut pacer).unwrap().population;
    let query = PopulationMapQuery::new(world.place(), world.place(), population);
    assert!(query.cost(world.grid()) < world.count_cost() / 4);
    let map = query.wait(&mut pacer, world.grid()).unwrap();
    let estimate: u64 = map.blocks.iter().map(|block| block.population).sum();
    assert!(estimate.abs_diff(population) < population / 100, "{estimate} of {population}");
}
