//! The engines against the reference engine, cell for cell.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::engine::{on_every_engine, on_fast_engines};
use crate::gpu::{Gpu, Grid};
use crate::life::reference::{Reference, evolve};
use crate::life::{
    Density, Difference, MapPlan, Origin, Pattern, PopulationMap, Size, Soup, Symmetry,
};

pub const OPEN: Topology = Topology::Open;

pub fn start(setup: Setup) -> World {
    World::new(EngineFactory::engines_for_tests(), setup).unwrap()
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
fn compare_on(engines: impl Into<Engines>, setup: Setup, steps: &[u64]) {
    let rect = setup.topology.size().map_or(setup.origin.extent(), Size::centred);
    let first = setup.origin.clone().into_pattern();
    let mut reference = Reference::new(setup.rule, setup.topology.edges(), rect, &first);
    let context = format!("{} in {:?}", setup.rule, setup.topology);
    let mut world = World::new(engines, setup).unwrap();
    for &step in steps {
        world.advance(step);
        (0..step).for_each(|_| reference.step());
        let (cells, expected) = (world.download().unwrap(), reference.to_pattern());
        assert_same(&cells, &expected, &format!("{context}, generation {}", world.generation()));
        let count = world.current_count().unwrap();
        assert_eq!(count.population, expected.exact_population(), "{context}");
        assert_eq!(count.bounds, expected.bounds(), "{context}");
    }
}

#[track_caller]
fn compare(setup: Setup, steps: &[u64]) {
    compare_on(EngineFactory::engines_for_tests(), setup, steps);
}

fn bounded(size: Size) -> [Topology; 2] {
    [Topology::Torus(size), Topology::Dead(size)]
}

/// Each cell is the parity of its neighbours, so one wrong cell never heals and nothing dies out.
const PARITY: Rule = Rule::from_masks(0b0_1010_1010, 0b0_1010_1010);
const SIDES: [u32; 12] = [1, 2, 3, 15, 31, 33, 127, 128, 129, 256, 270, 1000];

fn random_rules_match_the_reference() {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = Config {
        cases: 40,
        rng_seed,
        max_shrink_iters: 16,
        failure_persistence,
        ..Config::default()
    };
    let side = || prop::sample::select(&SIDES[..]);
    let worlds =
        ((0..512u16, 0..512u16), (side(), side()), 0..2usize, any::<u64>(), 0.05..0.95, 0..16u64);
    let outcome = TestRunner::new(config).run(
        &worlds,
        |(masks, sides, edges, seed, density, half_generations)| {
            let (size, rule) = (Size::new(sides.0, sides.1), Rule::from_masks(masks.0, masks.1));
            let setup = Setup::life(Origin::Soup(soup(seed, density, size)), bounded(size)[edges]);
            compare(Setup { rule, ..setup }, &[0, 2 * half_generations + 1]);
            Ok(())
        },
    );
    outcome.unwrap();
}

fn every_width_up_to_three_texels_is_right_under_both_edges() {
    for width in 1..=400 {
        let size = Size::new(width, 1 + width % 37);
        for topology in bounded(size) {
            let setup = Setup::life(Origin::Soup(soup(width.into(), 0.5, size)), topology);
            compare(Setup { rule: PARITY, ..setup }, &[25]);
        }
    }
}

fn grids_taller_than_a_texture_and_wider_than_a_dispatch_are_right() {
    for size in [Size::new(33, 40_001), Size::new(70_001, 19)] {
        for topology in bounded(size) {
            compare(Setup::life(Origin::Soup(soup(3, 0.4, size)), topology), &[13]);
        }
    }
}

#[test]
fn the_shapes_for_the_other_kind_of_adapter_are_right_too() {
    let gpu = EngineFactory::Gpu(Gpu::for_tests().as_other_kind());
    let size = Size::new(1031, 517);
    for topology in bounded(size) {
        let origin = Origin::Soup(soup(4, 0.3, Size::new(1031, 100)));
        compare_on(&gpu, Setup::life(origin, topology), &[0, 25, 12, 12]);
    }
}

fn soups_are_sown_as_they_are_defined() {
    use Symmetry::*;
    for symmetry in [None, Mirror, Mirror4, Mirror8, Rotate2, Rotate4] {
        for side in [130, 77] {
            let size = Size::new(side, if symmetry.needs_square() { side } else { 41 });
            let right_density =
                (symmetry == None && side == 77).then_some(crate::life::Density::FULL);
            let soup = Soup { symmetry, right_density, ..soup(u64::MAX - 5, 0.37, size) };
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

fn skipped_tiles_stay_right_under_mixed_step_lengths() {
    // The last column and row of tiles are slivers.
    let size = Size::new(1024 + 3, 448 + 2);
    for topology in bounded(size) {
        let steps = [12, 24, 1, 1, 6, 6, 12, 3, 3, 12, 5, 48, 1, 36, 7, 60];
        compare(Setup::life(Origin::Pattern(sparse_scene(size)), topology), &steps);
    }
}

fn skipping_never_takes_empty_space_for_calm_under_b0() {
    let size = Size::new(1024, 450);
    for rule in ["B0/S", "B0123478/S01234678", "B013568/S01"] {
        let setup = Setup::life(Origin::Pattern(sparse_scene(size)), Topology::Torus(size));
        compare(Setup { rule: rule.parse().unwrap(), ..setup }, &[6, 6, 1, 1, 1, 12, 3]);
    }
}

fn a_step_split_into_bands_can_be_abandoned() {
    let size = Size::new(1024, 450);
    let cells = sparse_scene(size);
    let mut world = start(Setup::life(Origin::Pattern(cells.clone()), Topology::Torus(size)));
    let mut rng = fastrand::Rng::with_seed(2);
    let mut half_done = 0;
    for _ in 0..300 {
        match rng.u8(..12) {
            0 => world.stop(),
            1 => world.advance(rng.u64(1..30)),
            _ => {}
        }
        let before = world.generation();
        world.budget().allow(rng.u64(1..60_000));
        world.work().unwrap();
        world.submit();
        world.poll(Wait::Never).unwrap();
        half_done += u32::from(world.owed() > 0 && world.generation() == before);
    }
    assert!(half_done > 20, "the slices were too large to split steps");
    let actual = world.download().unwrap();
    let expected = evolve(Rule::LIFE, Edges::Torus, size.centred(), &cells, world.generation());
    assert_same(&actual, &expected, "banded");
}

fn an_open_grid_keeps_ahead_of_growth_at_the_speed_of_light() {
    let setup =
        Setup::life(Origin::Pattern(Pattern::from_iter(drawn("OO/O.", 1_000_000_007, -77))), OPEN);
    compare(Setup { rule: PARITY, ..setup }, &[1, 290, 150]);
}

fn an_open_grid_slides_after_a_glider_and_does_not_grow() {
    let glider = Pattern::from_iter(drawn(GLIDER, 0, 0));
    let mut world = start(Setup::life(Origin::Pattern(glider.clone()), OPEN));
    world.advance(20_000);
    assert_same(&world.download().unwrap(), &glider.translated(5000, 5000), "glider");
    assert!(world.extent().width <= 1536, "{:?}", world.place());
}

fn an_open_grid_stops_at_its_memory_limit_with_the_right_cells() {
    let cells = Pattern::from_iter(drawn("OO/O.", 0, 0));
    let max_memory = Bytes(256 * 256 / 4);
    let mut world = start(Setup {
        rule: PARITY,
        max_memory,
        ..Setup::life(Origin::Pattern(cells.clone()), OPEN)
    });
    world.advance(150);
    let at_limit = world.download().unwrap();
    assert!(matches!(world.no_room(), Some(NoRoom::OverLimit { .. })));
    // The cells reach column 127, the grid's last, at generation 126.
    assert_eq!(world.generation(), 126);
    let expected = evolve(PARITY, Edges::Open, Rect::centred(4, 4), &cells, 126);
    assert_same(&at_limit, &expected, "at the limit");

    world.close_edges();
    let expected = evolve(PARITY, Edges::Dead, world.place(), &at_limit, 24);
    assert_same(&world.download().unwrap(), &expected, "with dead edges");
}

fn generations_and_populations_pass_32_bits() {
    let size = Size::new(65_536, 65_537);
    let setup = Setup::life(Origin::Soup(soup(0, 1.0, size)), Topology::Dead(size));
    let mut world = start(Setup { generation: u32::MAX.into(), ..setup });
    assert_eq!(world.count_now().unwrap().population, size.area().into());
    world.advance(1);
    // Only the corners, with three neighbours each, survive.
    let expected = Count { generation: 1 << 32, population: 4, bounds: Some(size.centred()) };
    assert_eq!(world.count_now().unwrap(), expected);
}

#[test]
fn a_grid_on_the_device_takes_little_more_than_two_bits_a_cell() {
    let size = Size::new(65_536, 65_537);
    assert!(Grid::new(&Gpu::for_tests(), size).unwrap().memory().0 * 8 < size.area() * 205 / 100);
}

fn questions_have_the_answers_of_the_reference() {
    let size = Size::new(301, 140);
    for topology in bounded(size) {
        let setup = Setup::life(Origin::Soup(soup(6, 0.3, size)), topology);
        let worlds = [start(setup.clone()), World::new(&EngineFactory::Reference, setup).unwrap()];
        let [ours, expected] = worlds.map(|mut world| {
            let mut answers = Vec::new();
            for (generations, edit) in
                [(60, None), (1, None), (1, Some(Edit::Rule("B/S012345678".parse().unwrap())))]
            {
                edit.inspect(|edit| world.edit(edit).unwrap());
                world.advance(generations);
                world.finish().unwrap();
                let changes =
                    world.ask(|cells| cells.changes()).unwrap().filter(|_| generations == 1);
                let (activity, is_still) =
                    (world.ask(|it| it.activity()), world.ask(|it| it.is_still()));
                let part = world
                    .ask(|cells| cells.read(Rect::between(-77, -9, 200, 31), Bytes::UNLIMITED));
                assert_eq!(world.ask(|cells| cells.read(size.centred(), Bytes(99))).unwrap(), None);
                answers.push((changes, activity.unwrap(), is_still.unwrap(), part.unwrap()));
            }
            answers
        });
        assert!(expected[1].1.active > 100 && !expected[1].2 && expected[2].2);
        assert_eq!(ours, expected);
    }
}

fn the_fingerprint_comes_back_with_the_cells() {
    let mut world =
        start(Setup::life(Origin::Pattern(Pattern::from_iter(drawn("OOO", 9, -4))), OPEN));
    let [first, second, third] = [(); 3].map(|()| {
        world.advance(1);
        world.finish().unwrap();
        world.ask(|cells| cells.fingerprint()).unwrap()
    });
    assert!(first == third && first != second);
}

#[test]
fn the_reference_engine_has_the_open_plane_itself_at_any_distance() {
    let far = 1 << 60;
    let glider = Pattern::from_iter(drawn(GLIDER, far, -far));
    let setup =
        Setup { max_memory: Bytes(1), ..Setup::life(Origin::Pattern(glider.clone()), OPEN) };
    let mut world = World::new(&EngineFactory::Reference, setup).unwrap();
    let epoch = world.epoch();
    world.advance(4000);
    assert_same(&world.download().unwrap(), &glider.translated(1000, 1000), "glider");
    assert_eq!(world.epoch(), epoch);
}

fn a_sparse_world_is_mapped_cell_for_cell_with_blocks_of_any_size() {
    let cells = soup(1, 0.3, Size::new(150, 90)).to_pattern().translated(21, -7);
    for (width, height) in [(201, 111), (1000, 3001), (7000, 333), (40_000, 200)] {
        let topology = Topology::Torus(Size::new(width, height));
        let mut world = start(Setup::life(Origin::Pattern(cells.clone()), topology));
        // The tiles have flags only after a step.
        for generations in [0, 5] {
            world.advance(generations);
            let live = world.download().unwrap();
            for region in [world.place(), live.bounds().unwrap()] {
                let plan = MapPlan::new(world.place(), region, live.exact_population());
                let map = world.ask(|cells| cells.map(plan)).unwrap();
                assert!(map.region.contains(region));
                assert_eq!(map, PopulationMap::of_cells(&live, map.region, map.block_side));
            }
        }
    }
}

fn a_crowded_grid_is_mapped_at_a_small_share_of_the_cost_of_a_count() {
    let mut world = start(Setup::torus_of(soup(1, 0.3, Size::new(16384, 4000))));
    let population = world.count_now().unwrap().population;
    let plan = MapPlan::new(world.place(), world.place(), population);
    assert!(world.engine().map_cost(plan) <= world.engine().count_cost() / 2);
    let map = world.ask(|cells| cells.map(plan)).unwrap();
    let estimate: u128 = map.blocks.iter().map(|block| u128::from(block.population)).sum();
    assert!(estimate.abs_diff(population) < population / 100, "{estimate} of {population}");
}

on_every_engine!(
    soups_are_sown_as_they_are_defined,
    an_open_grid_keeps_ahead_of_growth_at_the_speed_of_light,
    an_open_grid_slides_after_a_glider_and_does_not_grow,
    the_fingerprint_comes_back_with_the_cells,
);

on_fast_engines!(
    random_rules_match_the_reference,
    every_width_up_to_three_texels_is_right_under_both_edges,
    grids_taller_than_a_texture_and_wider_than_a_dispatch_are_right,
    skipped_tiles_stay_right_under_mixed_step_lengths,
    skipping_never_takes_empty_space_for_calm_under_b0,
    a_step_split_into_bands_can_be_abandoned,
    an_open_grid_stops_at_its_memory_limit_with_the_right_cells,
    generations_and_populations_pass_32_bits,
    questions_have_the_answers_of_the_reference,
    a_sparse_world_is_mapped_cell_for_cell_with_blocks_of_any_size,
    a_crowded_grid_is_mapped_at_a_small_share_of_the_cost_of_a_count,
);
