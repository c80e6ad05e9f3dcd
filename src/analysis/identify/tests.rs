use super::*;
use crate::library;
use crate::life::{Density, Edges, Size, Soup, reference};

pub fn cells(name: &str) -> Pattern {
    library::find(name).unwrap().cells
}

fn run(cells: &Pattern, rule: Rule, topology: Topology) -> Identification {
    identify(cells, rule, topology, DEFAULT_LIMIT).unwrap().finish()
}

fn fate_of(name: &str) -> Fate {
    let file = library::find(name).unwrap();
    run(&file.cells, file.rule_or_life(), Topology::Open).fate
}

/// Library patterns, each moved by so much.
pub fn scene(parts: &[(&str, Cell)]) -> Pattern {
    let part =
        |&(name, (dx, dy)): &(&str, Cell)| Vec::from_iter(cells(name).translated(dx, dy).cells());
    parts.iter().flat_map(part).collect()
}

pub fn rle(body: &str) -> Pattern {
    crate::formats::read(body.as_bytes()).unwrap().cells
}

fn open_fate(cells: &Pattern, limit: u64) -> Fate {
    identify(cells, Rule::LIFE, Topology::Open, limit).unwrap().finish().fate
}

fn census(fate: &Fate) -> String {
    let counts = fate.objects.iter().map(|object| format!("{} {}", object.count, object.name.id));
    counts.collect::<Vec<_>>().join(", ")
}

fn ending(fate: &Fate) -> (Class, u64, u64) {
    (fate.class, fate.settles_at.unwrap(), fate.final_population.unwrap())
}

#[test]
fn methuselahs_settle_when_and_into_what_they_are_known_to() {
    let fate = fate_of("r-pentomino");
    assert_eq!(ending(&fate), (Class::Settles, 1103, 116));
    assert_eq!(census(&fate), "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship");
    let fate = fate_of("acorn");
    assert_eq!(ending(&fate), (Class::Settles, 5206, 633));
    assert!(census(&fate).starts_with("41 blinker, 34 block, 30 beehive, 13 glider"));
    assert_eq!(ending(&fate_of("diehard")), (Class::Dies, 130, 0));
    let lifespans = ["b-heptomino", "pi-heptomino", "thunderbird"].map(|it| fate_of(it).settles_at);
    assert_eq!(lifespans, [148, 173, 243].map(Some));
}

#[test]
fn each_object_of_the_library_is_recognised_in_another_phase_and_orientation() {
    for entry in library::entries() {
        if !["still-life", "oscillator", "spaceship"].contains(&entry.class) {
            continue;
        }
        let (rule, first) = (entry.file.rule_or_life(), &entry.file.cells);
        let later = reference::evolve(rule, Edges::Open, first.bounds().unwrap(), first, 3);
        let turned = later.cells().map(|(x, y)| (-y, x)).collect();
        let found = run(&turned, rule, Topology::Open);
        assert_eq!(found.fate.class.id(), entry.class, "{}", entry.name);
        assert_eq!(found.name.unwrap().id, entry.name);
    }
}

#[test]
fn things_that_repeat_give_their_period_and_displacement() {
    for (name, class, period, shift) in [
        ("block", Class::StillLife, 1, (0, 0)),
        ("pentadecathlon", Class::Oscillator, 15, (0, 0)),
        ("glider", Class::Spaceship, 4, (1, 1)),
        ("cordership", Class::Spaceship, 96, (-8, -8)),
        ("gosper-glider-gun", Class::Gun, 30, (0, 0)),
        ("simkin-glider-gun", Class::Gun, 120, (0, 0)),
        ("period-22-gun", Class::Gun, 22, (0, 0)),
        ("bi-gun", Class::Gun, 46, (0, 0)),
        ("rocket-gun", Class::Gun, 400, (0, 0)),
        ("blinker-puffer", Class::Puffer, 8, (-4, 0)),
        ("space-rake", Class::Puffer, 20, (10, 0)),
        ("puffer-1", Class::Puffer, 128, (0, -64)),
        ("switch-engine", Class::Puffer, 288, (-24, -24)),
    ] {
        let Fate { class: found, period: every, displacement, .. } = fate_of(name);
        assert_eq!((found, every, displacement), (class, Some(period), Some(shift)), "{name}");
    }
}

#[test]
fn objects_have_their_known_apgcode_box_heat_and_speed() {
    for (name, apgcode, envelope, heat, speed) in [
        ("block", "xs4_33", (2, 2), 0.0, ""),
        ("blinker", "xp2_7", (3, 3), 4.0, ""),
        ("pentadecathlon", "xp15_4r4z4r4", (16, 9), 22.4, ""),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", (15, 15), 42.7, ""),
        ("glider", "xq4_153", (3, 3), 4.0, "c/4 diagonal"),
        ("lightweight-spaceship", "xq4_6frc", (5, 4), 11.0, "c/2"),
    ] {
        let found = run(&cells(name), Rule::LIFE, Topology::Open).profile.unwrap();
        let (width, height) = found.envelope;
        assert_eq!(found.apgcode.as_deref(), Some(apgcode));
        assert_eq!((width.max(height), width.min(height)), envelope, "{name}");
        assert!((found.heat - heat).abs() < 0.05, "{name}: {}", found.heat);
        assert_eq!(found.speed.map(|it| it.to_string()).unwrap_or_default(), speed);
    }
    let speeds = ["copperhead", "weekender", "switch-engine"].map(|it| fate_of(it).speed());
    assert_eq!(speeds.map(|it| it.unwrap().to_string()), ["c/10", "2c/7", "c/12 diagonal"]);
    let torus = Topology::Torus(Size::square(10));
    let corners = Pattern::from_iter([(-5, -5), (4, -5), (-5, 4), (4, 4)]);
    assert_eq!(run(&corners, Rule::LIFE, torus).profile.unwrap().apgcode.unwrap(), "xs4_33");
    assert_eq!(run(&cells("acorn"), Rule::LIFE, torus).profile, None);
}

#[test]
fn a_source_has_the_period_of_its_cells_and_not_that_of_its_population_or_of_one_part() {
    let motion = |cells: &Pattern| {
        let Fate { class, period, displacement, seen, .. } = open_fate(cells, DEFAULT_LIMIT);
        assert_eq!(seen, None);
        (class, period.unwrap(), displacement.map(|(dx, dy)| (dx.abs(), dy.abs())).unwrap())
    };
    assert_eq!(motion(&rle("o2b2ob4obo$6ob2o2bo!")), (Class::Puffer, 288, (24, 24)));
    for (companion, period) in [("period-22-gun", 330), ("figure-eight", 120), ("pulsar", 30)] {
        let both = scene(&[("gosper-glider-gun", (0, 0)), (companion, (-300, 120))]);
        assert_eq!(motion(&both), (Class::Gun, period, (0, 0)), "{companion}");
    }
}

#[test]
fn a_gun_or_a_puffer_that_will_hit_something_is_not_called_one() {
    // Each stream runs for thousands of generations before it reaches its obstacle. Every answer
    // that is given by then must hold long afterwards.
    let (mut proved, mut spoiled) = (0, 0);
    for (source, obstacle, (x, y)) in [
        ("gosper-glider-gun", "block", (700, 700)),
        ("blinker-puffer", "block", (-1200, 0)),
        ("space-rake", "blinker", (1200, 0)),
    ] {
        for aside in (-24..=24).step_by(8) {
            let cells = scene(&[(source, (0, 0)), (obstacle, (x, y + aside))]);
            let fate = open_fate(&cells, 2000);
            let (mut both, mut alone) = (
                Sparse::new(Rule::LIFE, Topology::Open, &cells),
                Sparse::new(Rule::LIFE, Topology::Open, &scene(&[(source, (0, 0))])),
            );
            (0..3600).for_each(|_| [&mut both, &mut alone].into_iter().for_each(Sparse::step));
            let is_hit =
                both.population() != alone.population() + self::cells(obstacle).population();
            match fate.class {
                Class::Gun | Class::Puffer => {
                    assert!(!is_hit, "{source} {aside}");
                    proved += 1;
                }
                _ => spoiled += usize::from(is_hit),
            }
        }
    }
    assert!(proved >= 3 && spoiled >= 3, "{proved} proved, {spoiled} spoiled");
}

#[test]
fn a_sawtooth_is_neither_a_gun_nor_growing() {
    // David Bell's sawtooth 260, of 2010. Its population falls back to 260 ever more rarely.
    let sawtooth = rle(
        "46bo$45bobo2$45bo2bo3bob3o$47bo4bo$48bob2obobo$49b2o3bo$50bo15b2o$66b2o7$74b2o$57bo16b\
         2o$57b3o$49bo6bo3bo$49bo3b3o4bo$49bo3b3obob2o$53b2o3bo2$39bo$39bo$39bo8bo$46bobo$40b3o\
         2bo3bo$41bob5o$47bo$42b2o9$23b3o$27bo$27b2o$27bo2bo$28bobo$28bo$bobo23b2o$o25bobo$bo2b\
         o23b2o$3bobo19b2o$6bo11b3o6bo$5b3o94bo$5bo95bobo17b2o$3b2o95bo3bo9b2o5b2o$5bo13b3o79bo\
         3bo8b2o$3bo2bo12b3o80bo3bo$3bobo13b2o82bo3bo$3bo14bo85bobo9b2o27b2o$16b2o2bo84bo10b2o1\
         8b2obo5b2o$17bo3bo88b2o24bob2o$17bo2bo89b2o$18b3o130b2o$151b2o$147b2o$147b2o3$7b2o$7b2\
         o143b2o$152b2o2$97b2o$95bob2o$94bo$97bo$15b2o76b2obo$15b2o76b2o7$105b2o39b2o$105b2o40b\
         o$146bo$146b2o$126bo$110b2o15b3o$110b2o18bob2o$106b2o20bo4bo$106b2o22b3o$147b2o$119b2o\
         bo24b2o$112b2o5bob2o18b2o$112b2o27b2o3$143b2o$136b2o5b2o$136b2o!",
    );
    for limit in [3000, 12_000] {
        let fate = open_fate(&sawtooth, limit);
        assert_eq!((fate.class, fate.seen.unwrap().generation), (Class::Unknown, limit));
    }
}

#[test]
fn a_long_row_swells_and_then_settles() {
    let fate = open_fate(&rle("2000o!"), DEFAULT_LIMIT);
    assert_eq!((fate.class, fate.final_population), (Class::Settles, Some(44_684)));
    for limit in [136, 900] {
        assert_eq!(open_fate(&rle("3000o!"), limit).class, Class::Unknown);
    }
}

#[test]
fn the_work_for_a_flock_of_gliders_grows_with_their_number_and_not_with_its_square() {
    let slices = |side: i64| {
        // Two squares of gliders fly apart, along the same lanes.
        let glider = Vec::from_iter(cells("glider").cells());
        let corners = (0..side * side).map(|n| (10 + 8 * (n % side), 10 + 8 * (n / side)));
        let flock =
            corners.flat_map(|(left, top)| glider.iter().map(move |(x, y)| (left + x, top + y)));
        let both = flock.flat_map(|(x, y)| [(x, y), (-x, -y)]).collect();
        let mut slices = 0;
        let search = identify(&both, Rule::LIFE, Topology::Open, 100).unwrap();
        let found = search.finish_while(|_| {
            slices += 1;
            true
        });
        assert_eq!(census(&found.fate), format!("{} glider", 2 * side * side));
        slices
    };
    assert!(slices(120) <= 6 * slices(60));
}

#[test]
fn growth_is_told_from_a_limit_that_is_too_short() {
    assert_eq!(["spacefiller", "breeder"].map(|name| fate_of(name).class), [Class::Grows; 2]);
    let seeds = run(&cells("acorn"), "B2/S".parse().unwrap(), Topology::Open);
    assert_eq!(seeds.fate.class, Class::Grows);
    for limit in [0, 100, 1000, 5000] {
        let found = identify(&cells("acorn"), Rule::LIFE, Topology::Open, limit).unwrap().finish();
        assert_eq!((found.fate.class, found.last_generation), (Class::Unknown, limit));
    }
}

#[test]
fn a_glider_counts_as_gone_only_if_nothing_is_in_its_way() {
    let with_block =
        |at| run(&scene(&[("glider", (0, 0)), ("block", at)]), Rule::LIFE, Topology::Open);
    let found = with_block((-900, -900));
    assert_eq!((ending(&found.fate), found.groups), ((Class::Settles, 0, 9), Some(2)));
    assert!(with_block((900, 900)).fate.settles_at > Some(3500));
}

#[test]
fn a_gun_whose_stream_is_eaten_far_away_settles() {
    // Slide an eater across the stream until it lies right.
    let settles = |dx: i64| {
        let parts = [("gosper-glider-gun", (0, 0)), ("fishhook", (100 + dx, 100))];
        let fate =
            identify(&scene(&parts), Rule::LIFE, Topology::Open, 2500).unwrap().finish().fate;
        (fate.class, fate.period) == (Class::Settles, Some(30))
    };
    assert!((-4..=4).any(settles));
}

#[test]
fn oscillators_side_by_side_have_their_common_period() {
    let names = ["pulsar", "tumbler", "octagon", "figure-eight", "twin-bees-shuttle"];
    let parts = Vec::from_iter((0..).zip(names).map(|(place, name)| (name, (0, 40 * place))));
    let found = identify(&scene(&parts), Rule::LIFE, Topology::Open, 2000).unwrap().finish();
    assert_eq!(
        (found.fate.class, found.fate.period),
        (Class::Oscillator, Some(3 * 7 * 5 * 8 * 23))
    );
    assert_eq!(found.fate.objects.len(), 5);
}

#[test]
fn close_objects_are_counted_apart_and_unnamed_ones_get_their_apgcode() {
    let open = |cells: &Pattern| census(&run(cells, Rule::LIFE, Topology::Open).fate);
    assert_eq!(open(&scene(&[("block", (0, 0)), ("block", (3, 0))])), "2 block");
    assert_eq!(open(&Pattern::from_iter([(0, 0), (1, 0), (2, 0), (1, 1)])), "4 blinker");
    for code in ["xs9_178ko", "xp2_2a54", "xp2_31ago"] {
        let found = open(&crate::formats::read(code.as_bytes()).unwrap().cells);
        assert_eq!(found, format!("1 {}", if code == "xp2_2a54" { "clock" } else { code }));
    }
}

#[test]
fn the_object_at_a_cell_is_named_among_others() {
    let parts = [("pulsar", (0, 0)), ("glider", (20, 0)), ("block", (26, 6)), ("acorn", (0, 60))];
    let (world, rule) = (scene(&parts), Rule::LIFE);
    let name = |cell| object_at(&world, rule, Topology::Open, cell).finish().map(|it| it.name.id);
    for part in parts {
        assert_eq!(name(scene(&[part]).cells().next().unwrap()).as_deref(), Some(part.0));
    }
    assert_eq!(name((-20, -20)), None);
}

#[test]
fn a_grid_is_run_under_its_own_edges() {
    let on = |name, topology| run(&cells(name), Rule::LIFE, topology).fate;
    let walled = on("glider", Topology::Dead(Size::square(8)));
    assert_eq!((walled.kind(), census(&walled).as_str()), ("becomes-still", "1 block"));
    let wrapped = on("glider", Topology::Torus(Size::new(1920, 1080)));
    assert_eq!((wrapped.class, wrapped.displacement), (Class::Spaceship, Some((1, 1))));
    assert_eq!(census(&wrapped), "1 glider");

    let torus = Topology::Torus(Size::square(10));
    let corners = Pattern::from_iter([(-5, -5), (4, -5), (-5, 4), (4, 4)]);
    let found = run(&corners, Rule::LIFE, torus);
    assert_eq!((found.groups, census(&found.fate).as_str()), (Some(1), "1 block"));
    let band = Pattern::from_iter((-2..2).map(|x| (x, 0)).chain((-2..2).map(|x| (x, -2))));
    let found = run(&band, Rule::LIFE, Topology::Torus(Size::square(4)));
    assert_eq!(
        (found.fate.class, census(&found.fate).as_str()),
        (Class::StillLife, "1 edge-bound")
    );
}

#[test]
fn small_grids_under_any_rule_repeat_when_the_reference_does() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..200 {
        let size = Size::new(rng.u32(1..5), rng.u32(1..5));
        let edges = if rng.bool() { Edges::Dead } else { Edges::Torus };
        let rule = Rule::from_masks(rng.u16(..), rng.u16(..));
        let mut states = vec![Soup::new(round, Density::HALF, size).to_pattern()];
        let first = loop {
            let next = reference::evolve(rule, edges, size.centred(), states.last().unwrap(), 1);
            match states.iter().position(|state| *state == next) {
                Some(first) => break first,
                None => states.push(next),
            }
        };
        let fate = run(&states[0], rule, Topology::new(edges, size)).fate;
        let (case, lap) =
            (format!("{rule} {size} {edges} {fate:?}"), (states.len() - first) as u64);
        assert_eq!(fate.settles_at, Some(first as u64), "{case}");
        assert_eq!(fate.final_population, Some(states[first].population()), "{case}");
        match fate.displacement {
            None => assert!(fate.class == Class::Dies && lap == 1, "{case}"),
            Some((0, 0)) => assert_eq!(fate.period, Some(lap), "{case}"),
            Some(_) => assert!(lap.is_multiple_of(fate.period.unwrap()), "{case}"),
        }
    }
}

#[test]
fn soups_on_the_open_plane_stay_as_they_were_found_to_settle() {
    for seed in 0..40 {
        let rule = ["B3/S23", "B36/S125", "B3678/S34678", "B368/S245"][seed % 4].parse().unwrap();
        let soup = Soup::new(seed as u64, Density::HALF, Size::square(9)).to_pattern();
        let fate = run(&soup, rule, Topology::Open).fate;
        let (first, period) = (fate.settles_at.unwrap(), fate.period.unwrap_or(1));
        let mut engine = Sparse::new(rule, Topology::Open, &soup);
        (0..first).for_each(|_| engine.step());
        for _ in 0..300 {
            assert_eq!(Some(engine.population()), fate.final_population, "{rule} {seed}");
            (0..period).for_each(|_| engine.step());
        }
    }
}

#[test]
fn cells_that_would_not_fit_in_memory_are_refused() {
    let dust = Pattern::from_iter((0..60_000).map(|n| (100 * (n % 250), 100 * (n / 250))));
    assert_eq!(identify(&dust, Rule::LIFE, Topology::Open, 1).err(), Some(Refusal::TooScattered));
    let far = scene(&[("block", (0, 0)), ("glider", (1 << 60, 1 << 60))]);
    assert_eq!(census(&run(&far, Rule::LIFE, Topology::Open).fate), "1 block, 1 glider");
}
