//! Uses every public item from outside. A change that needs an edit here breaks other programs too.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::io;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use lifescope::{
    Bounds, Colors, Coverage, Device, Engine, Error, ErrorKind, Fate, FateClass, Format, Image,
    Pattern, Progress, Rule, RuleDigits, RuleInference, Search, SmallPatterns, Soup, Space,
    StateFilter, StateList, View, World,
};

use crate::support::Scratch;

static DEVICE: LazyLock<Device> =
    LazyLock::new(|| Device::open().unwrap().with_engine(Engine::Gpu).unwrap());

/// The traits of the types are a part of the promise.
const _: () = {
    const fn movable<T: Send + Debug>() {}
    const fn shared<T: Send + Sync + Debug + Clone>() {}
    const fn value<T: Send + Sync + Debug + Clone + PartialEq>() {}
    const fn key<T: Send + Sync + Debug + Copy + Eq + Hash>() {}
    const fn error<T: Send + Sync + std::error::Error + 'static>() {}
    let _: fn() -> ExitCode = lifescope::main;
    let _ = (error::<Error>(), ErrorKind::Device, movable::<World>());
    let _ = (shared::<Device>(), shared::<StateList>(), shared::<SmallPatterns>());
    let _ = (value::<Pattern>(), value::<Soup>(), value::<View>(), value::<Image>());
    let _ =
        (value::<Fate>(), value::<RuleInference>(), value::<StateFilter>(), value::<Progress>());
    let _ = (key::<Rule>(), key::<Space>(), key::<Bounds>(), key::<Format>(), key::<Colors>());
    let _ = (key::<FateClass>(), key::<Coverage>(), key::<ErrorKind>());
};

fn built_in(name: &str) -> Pattern {
    Pattern::built_in(name).unwrap()
}

#[track_caller]
fn assert_error<T: Debug>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    let text = error.to_string();
    assert!(error.kind() == kind && text.contains(words) && !text.contains("--"), "{error:?}");
}

#[test]
fn rules_are_read_built_and_written() {
    let rule: Rule = "23/36".parse().unwrap();
    assert_eq!((format!("{rule:>8}"), rule.name()), (" B36/S23".to_owned(), Some("HighLife")));
    assert!(rule.birth().eq([3, 6]) && rule.survival().eq([2, 3]));
    assert_eq!([Rule::new([3], 2..=3).unwrap(), Rule::default()], [Rule::LIFE; 2]);
    assert_error(Rule::new([3], [u32::MAX]), ErrorKind::InvalidInput, "0 to 8");
    assert_error("B2/S/C3".parse::<Rule>(), ErrorKind::InvalidInput, "Generations");
    assert_error("B3/S23:T8,8".parse::<Rule>(), ErrorKind::InvalidInput, "Space");
}

#[test]
fn a_pattern_comes_back_from_every_format() {
    let cells = Pattern::from_cells([(1, 1), (-1, -1), (1, 1), (0, -1)]).unwrap();
    assert!(cells.cells().eq([(-1, -1), (0, -1), (1, 1)]));
    let Bounds { left, top, width, height, .. } = cells.bounds().unwrap();
    assert_eq!((left, top, width, height, cells.population()), (-1, -1, 3, 3, 3));
    assert_eq!((cells.rule(), cells.space(), cells.generation()), (Rule::LIFE, Space::Open, 0));

    let pattern = cells.with_rule("seeds".parse().unwrap()).with_space(Space::Dead(9, 7)).unwrap();
    let scratch = Scratch::new();
    for (format, name) in [
        (Format::Rle, "a.rle"),
        (Format::Plaintext, "a.cells"),
        (Format::Life106, "a.lif"),
        (Format::Macrocell, "a.mc"),
    ] {
        let mut bytes = Vec::new();
        pattern.write(format, &mut bytes).unwrap();
        assert_eq!(Pattern::read(&bytes[..]).unwrap(), pattern, "{name}");
        pattern.save(scratch.path(name)).unwrap();
        assert_eq!(scratch.read(name).as_bytes(), bytes);
    }
    pattern.save(scratch.path("a.mc.gz")).unwrap();
    assert_eq!(Pattern::open(scratch.path("a.mc.gz")).unwrap(), pattern);

    assert!(Pattern::built_in_names().any(|name| name == "acorn"));
    let glider = built_in("glider").with_space(Space::Torus(3, 3)).unwrap();
    assert_eq!((glider.name(), glider.warnings().count()), (Some("Glider"), 0));
    let unfinished: Pattern = "x = 3, y = 1\n3o".parse().unwrap();
    assert!(unfinished.warnings().any(|warning| warning.contains("closing !")));
}

#[test]
fn bad_patterns_are_refused() {
    use ErrorKind::{InvalidInput, Io, TooLarge};
    let (scratch, glider) = (Scratch::new(), built_in("glider"));
    assert_error(Pattern::from_cells([(i64::MIN, 0)]), TooLarge, "2^60");
    assert_error("".parse::<Pattern>(), InvalidInput, "empty");
    assert_error(Pattern::built_in("glidr"), InvalidInput, "Did you mean glider?");
    assert_error(Pattern::open(scratch.path("no.rle")), Io(io::ErrorKind::NotFound), "no.rle");
    assert_error(glider.clone().with_space(Space::Torus(2, 9)), InvalidInput, "3x3");
    assert_error(glider.clone().with_space(Space::Dead(9, 0)), InvalidInput, "9x0");
    assert_error(glider.save(scratch.path("a.doc")), InvalidInput, ".rle");
    assert_error(glider.write(Format::Rle, &mut [0; 9][..]), Io(io::ErrorKind::WriteZero), "");

    let wide = Pattern::from_cells([(-1 << 60, -1 << 60), (1 << 60, 1 << 60)]).unwrap();
    assert_error(wide.write(Format::Plaintext, io::sink()), TooLarge, ".rle");
    assert_error(World::new(&DEVICE, &wide), TooLarge, "a side at most");
    assert_error(
        lifescope::predecessors(&wide, u32::MAX, &StateFilter::default()),
        TooLarge,
        "2,500",
    );
    assert_eq!(lifescope::identify(&wide, 9).unwrap().finish().class, FateClass::Dies);
}

#[test]
fn a_world_runs_as_the_reference_engine_does_and_carries_on_from_its_cells() {
    let scratch = Scratch::new();
    let soup = Soup::new(5, 37, 21).with_density(0.4).with_rule("highlife".parse().unwrap());
    for (soup, options) in [
        (soup.clone(), "--size 37x21"),
        (soup.clone().with_space(Space::Dead(50, 30)), "--size 50x30 --patch 37x21 --edges dead"),
        (soup.with_space(Space::Open), "--size 37x21 --edges open"),
    ] {
        scratch.stdout(&format!(
            "run {options} --seed 5 --density 0.4 --rule highlife --generations 36 \
             --engine reference --output end.rle"
        ));
        let expected = Pattern::open(scratch.path("end.rle")).unwrap();
        let mut first = World::from_soup(&DEVICE, &soup).unwrap();
        first.advance(12).unwrap();
        let on_cpu = DEVICE.clone().with_engine(Engine::Cpu).unwrap();
        assert_eq!([DEVICE.engine(), on_cpu.engine()], [Engine::Gpu, Engine::Cpu]);
        let mut world = World::new(&on_cpu, &first.to_pattern().unwrap()).unwrap();
        world.advance(24).unwrap();
        assert_eq!((world.generation(), world.population().unwrap()), (36, expected.population()));
        assert_eq!(world.to_pattern().unwrap(), expected, "{options}");
    }
}

#[test]
fn a_world_that_repeats_jumps_ahead() {
    let [mut near, mut far] =
        [(); 2].map(|()| World::new(&DEVICE, &built_in("pentadecathlon")).unwrap());
    near.advance(7).unwrap();
    far.advance(15_000_000_000_007).unwrap();
    assert_eq!(far.generation(), 15_000_000_000_007);
    assert!(far.to_pattern().unwrap().cells().eq(near.to_pattern().unwrap().cells()));
}

#[test]
fn bad_worlds_are_refused_and_the_device_goes_on() {
    use ErrorKind::{InvalidInput, TooLarge};
    let start = |soup: Soup| World::from_soup(&DEVICE, &soup);
    let soup = || Soup::new(1, 8, 8);
    assert_error(start(Soup::new(1, 0, 8)), InvalidInput, "0x8");
    assert_error(start(Soup::new(1, u32::MAX, u32::MAX)), TooLarge, &DEVICE.name());
    let on_cpu = DEVICE.clone().with_engine(Engine::Cpu).unwrap();
    assert_error(World::from_soup(&on_cpu, &Soup::new(1, u32::MAX, 1)), TooLarge, "CPU");
    assert_error(start(soup().with_density(f64::NAN)), InvalidInput, "density");
    assert_error(start(soup().with_space(Space::Dead(7, 8))), InvalidInput, "7x8");
    let flood = soup().with_rule(Rule::new([0], []).unwrap()).with_space(Space::Open);
    assert_error(start(flood), InvalidInput, "B0");

    let small = DEVICE.clone().with_max_memory(256 * 256 / 4);
    let mut world = World::new(&small, &built_in("gosper-glider-gun")).unwrap();
    assert_error(world.advance(3000), TooLarge, "max_memory");
    let mut roomy = World::new(&DEVICE, &built_in("gosper-glider-gun")).unwrap();
    roomy.advance(world.generation()).unwrap();
    assert_eq!(world.to_pattern().unwrap(), roomy.to_pattern().unwrap());
    assert_error(world.advance(1), TooLarge, "max_memory");
    assert_error(roomy.advance(u64::MAX), TooLarge, "generations");
}

/// Adapters are hidden by the environment, so this runs itself again in another process.
#[test]
fn a_machine_with_no_adapter_is_told_so() {
    const NAME: &str = "api::a_machine_with_no_adapter_is_told_so";
    if std::env::var("WGPU_BACKEND").as_deref() == Ok("noop") {
        assert_eq!(lifescope::identify(&built_in("block"), 9).unwrap().finish().period, Some(1));

        return assert_error(Device::open(), ErrorKind::NoAdapter, "Install");
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.args(["--exact", NAME]).env("WGPU_BACKEND", "noop").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[test]
fn a_picture_is_the_recorders_frame() {
    let scratch = Scratch::new();
    let mut soup = World::from_soup(&DEVICE, &Soup::new(3, 50, 40)).unwrap();
    let mut gun = World::new(&DEVICE, &built_in("gosper-glider-gun")).unwrap();
    let close = View::new(90, 70).with_zoom(12.0).with_center(3.5, -2.0);
    let mut compare = |name: &str, view: View, options: &str| {
        let world = if name.starts_with("--") { &mut soup } else { &mut gun };
        let image = world.draw(&view).unwrap();
        let resolution = format!("{}x{}", image.width(), image.height());
        scratch.stdout(&format!(
            "record {name} {options} --resolution {resolution} --frames 1 --engine gpu --output out --force"
        ));
        let frame = image::open(scratch.path("out/frame_000000.png")).unwrap().into_rgba8();
        assert!(image.rgba() == &frame.as_raw()[..], "{name} {options}");

        let mut png = Vec::new();
        image.write_png(&mut png).unwrap();
        image.save_png(scratch.path("a.png")).unwrap();
        assert!(std::fs::read(scratch.path("a.png")).unwrap() == png);
        assert!(image::load_from_memory(&png).unwrap().into_rgba8() == frame);
    };
    compare("gosper-glider-gun", View::new(120, 60).with_colors(Colors::Activity), "");
    for (colors, name) in [
        (Colors::Age, "age"),
        (Colors::History, "history"),
        (Colors::Density, "density"),
        (Colors::Plain, "plain"),
        (Colors::Paper, "paper"),
    ] {
        let options = format!("--colors {name} --zoom 12 --center 3.5,-2");
        compare("--seed 3 --size 50x40", close.clone().with_colors(colors), &options);
    }
    compare("--seed 3 --size 50x40", View::new(25, 20), "");
    compare("--seed 3 --size 50x40", View::new(25, 20).with_glow(3.0), "--glow 3");
    let mut draw = |view: View| soup.draw(&view).unwrap();
    assert_ne!(draw(close.clone().with_grid_lines(false)), draw(close));
}

#[test]
fn bad_views_are_refused_and_extreme_ones_are_drawn() {
    use ErrorKind::{InvalidInput, TooLarge};
    let far = Pattern::from_cells([(1 << 60, -1 << 60)]).unwrap();
    for pattern in [far, Pattern::from_cells([]).unwrap(), built_in("glider")] {
        let mut world = World::new(&DEVICE, &pattern).unwrap();
        let mut draw = |view: View| world.draw(&view);
        let view = || View::new(3, 1);
        assert_error(draw(View::new(0, 1)), InvalidInput, "0x1");
        assert_error(draw(View::new(1, u32::MAX)), TooLarge, "pixels a side");
        assert_error(draw(view().with_glow(f32::NAN)), InvalidInput, "glow");
        for number in [f64::NAN, f64::INFINITY, -2e18] {
            assert_error(draw(view().with_zoom(number)), InvalidInput, "zoom");
            assert_error(draw(view().with_center(0.0, number)), InvalidInput, "center");
        }
        for zoom in [1e-6, 4096.0] {
            for view in [view(), view().with_center(1e15, -1e15)] {
                assert_eq!(draw(view.with_zoom(zoom)).unwrap().rgba().len(), 12);
            }
        }
    }
}

#[test]
fn fates_are_found() {
    let fate =
        |name, generations| lifescope::identify(&built_in(name), generations).unwrap().finish();
    let Fate { name, groups, period, displacement, settles_at, final_population, objects, .. } =
        fate("glider", 100);
    assert_eq!((name.as_deref(), groups, period), (Some("glider"), Some(1), Some(4)));
    assert_eq!((displacement, settles_at, final_population), (Some((1, 1)), Some(0), Some(5)));
    assert_eq!(objects, BTreeMap::from([("glider".to_owned(), 1)]));
    for (name, generations, class) in [
        ("diehard", 200, FateClass::Dies),
        ("block", 9, FateClass::StillLife),
        ("blinker", 9, FateClass::Oscillator),
        ("lwss", 9, FateClass::Spaceship),
        ("r-pentomino", 2000, FateClass::Settles),
        ("gosper-glider-gun", 2000, FateClass::Gun),
        ("blinker-puffer", 2000, FateClass::Puffer),
        ("acorn", 9, FateClass::Unknown),
    ] {
        assert_eq!(fate(name, generations).class, class, "{name}");
    }
    let spark = Pattern::from_cells([(0, 0)]).unwrap().with_rule("gnarl".parse().unwrap());
    assert_eq!(lifescope::identify(&spark, 2000).unwrap().finish().class, FateClass::Grows);

    let SmallPatterns { patterns, is_complete, .. } =
        lifescope::enumerate(3, Rule::LIFE, 100).unwrap().finish();
    let classes = patterns.iter().map(|(pattern, fate)| (pattern.population(), fate.class));
    let expected = [
        FateClass::Dies,
        FateClass::Dies,
        FateClass::Dies,
        FateClass::Oscillator,
        FateClass::Settles,
    ];
    assert!(is_complete && classes.eq(expected.map(|class| (3, class))));
    assert_error(lifescope::enumerate(0, Rule::LIFE, 9), ErrorKind::InvalidInput, "1 to 10");
    assert_error(lifescope::enumerate(11, Rule::LIFE, 9), ErrorKind::TooLarge, "1 to 10");
}

#[test]
fn states_are_listed() {
    let (all, block) = (StateFilter::default, built_in("block"));
    let before = |filter| lifescope::predecessors(&block, 1, &filter).unwrap().finish();
    let outline = |list: StateList| (list.len(), list.coverage());
    assert_eq!(outline(before(all())), (51, Coverage::All));
    assert_eq!(outline(before(all().with_limit(0))), (0, Coverage::Smallest));
    assert!(before(all().with_max_cells(2)).is_empty());
    let least =
        before(all().with_max_cells(3).with_merge_symmetric(true).with_prove_smallest(true));
    assert!(!least.is_empty() && least.len() < before(all().with_max_cells(3)).len());
    for parent in least.iter() {
        let mut world = World::new(&DEVICE, &parent).unwrap();
        world.advance(1).unwrap();
        assert!(world.to_pattern().unwrap().cells().eq(block.cells()));
    }

    let still = |space| lifescope::still_lifes(space, Rule::LIFE, &all());
    let found = still(Space::Dead(2, 2)).unwrap().finish();
    assert!(found.iter().eq([block.with_space(Space::Dead(2, 2)).unwrap()]));
    assert_error(still(Space::Open), ErrorKind::InvalidInput, "needs a grid");
    assert_error(still(Space::Torus(8, 8)), ErrorKind::TooLarge, "49");
}

#[test]
fn a_search_tells_its_progress_and_stops_when_told() {
    let search: Search<Fate> = lifescope::identify(&built_in("acorn"), 9000).unwrap();
    let fate = search.finish_while(|Progress { done, total, .. }| total != Some(9000) || done < 99);
    assert_eq!(fate.class, FateClass::Unknown);

    let emptiness = Pattern::from_cells([]).unwrap().with_space(Space::Dead(7, 7)).unwrap();
    let stopped = |filter| {
        let search = lifescope::predecessors(&emptiness, 0, &filter).unwrap();
        search.finish_while(|progress| progress.done < 1000).coverage()
    };
    assert_eq!(stopped(StateFilter::default()), Coverage::GaveUp);
    assert_eq!(stopped(StateFilter::default().with_limit(1000)), Coverage::Sample);
}

#[test]
fn a_rule_is_inferred_from_cells_that_lie_where_they_were_put() {
    let row: Pattern = "...\nOOO\n...".parse().unwrap();
    let infer = |after: &[_], space| {
        lifescope::infer_rule(&row, &Pattern::from_cells(after.iter().copied()).unwrap(), space)
    };
    let RuleInference { count, nearest_to_life, birth, survival, contradiction, .. } =
        infer(&[(0, -1), (0, 0), (0, 1)], Space::Dead(3, 3)).unwrap();
    assert_eq!((count, nearest_to_life, contradiction), (1 << 14, Some(Rule::LIFE), None));
    let lists = |RuleDigits { required, forbidden, .. }| [required, forbidden].concat();
    assert_eq!([lists(birth), lists(survival)], [[3, 2], [2, 1]]);

    let lopsided = infer(&[(0, -1), (0, 0)], Space::Dead(3, 3)).unwrap();
    assert_eq!((lopsided.count, lopsided.contradiction), (0, Some([(0, -1), (0, 1)])));
    assert_error(infer(&[(2, 0)], Space::Dead(3, 3)), ErrorKind::InvalidInput, "does not fit");
    assert_error(infer(&[], Space::Torus(5, 5)), ErrorKind::InvalidInput, "no 5x5 grid");
}

#[test]
fn the_cpu_advances_a_pattern_as_the_device_does() {
    for space in [Space::Open, Space::Torus(37, 20), Space::Dead(37, 20)] {
        let acorn = Pattern::built_in("acorn").unwrap().with_space(space).unwrap();
        let mut world = World::new(&DEVICE, &acorn).unwrap();
        world.advance(700).unwrap();
        assert_eq!(acorn.advanced(700).unwrap(), world.to_pattern().unwrap(), "{space:?}");
    }
    let flooded = Pattern::built_in("acorn").unwrap().with_rule("B03/S23".parse().unwrap());
    assert_eq!(flooded.advanced(1).unwrap_err().kind(), ErrorKind::InvalidInput);
}
