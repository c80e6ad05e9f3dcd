use super::*;
use crate::library;
use crate::life::{Density, Edges, Size, Soup, reference};

fn cells(name: &str) -> Pattern {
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
fn scene(parts: &[(&str, Cell)]) -> Pattern {
    let part =
        |&(name, (dx, dy)): &(&str, Cell)| Vec::from_iter(cells(name).translated(dx, dy).cells());
    parts.iter().flat_map(part).collect()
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
