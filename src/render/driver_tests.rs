//! What happens on other drivers: those that miscompile, and those that take other languages.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::{Offscreen, watch_for};
use crate::engine::EngineFactory;
use crate::gpu::{Gpu, GpuError, Shader, Shape, shader};
use crate::life::reference::evolve;
use crate::life::{
    Density, Edges, Ink, MapPlan, Origin, Pattern, Rect, Rule, Setup, Size, Symmetry, Topology,
};
use crate::view::{Camera, Look, Mode, View};
use crate::world::tests::soup;
use crate::world::*;

const SIZE: Size = Size::new(1100, 450);

fn setup() -> Setup {
    Setup::torus_of(soup(1, 0.4, SIZE))
}

/// Advances on a driver that turns `right` into `wrong`, in the shaders whose description holds
/// `sign`.
fn advance_despite(
    sign: &'static str,
    (right, wrong): (&'static str, &'static str),
    on_warning: fn(&str),
) -> Result<Pattern, GpuError> {
    let mut gpu = Gpu::for_tests().tampered(move |shader, source| {
        match format!("{shader:?}").contains(sign) {
            true => source.replace(right, wrong),
            false => source,
        }
    });
    gpu.on_warning = on_warning;
    let mut world = World::new(&EngineFactory::Gpu(gpu), setup()).unwrap();
    world.advance(7);
    world.download()
}

#[test]
fn a_miscompiled_kernel_gives_way_to_a_simpler_one_with_a_warning() {
    static WARNINGS: AtomicU32 = AtomicU32::new(0);
    let count = |message: &str| {
        assert!(message.contains("miscompiles") && message.contains("doctor"), "{message}");
        WARNINGS.fetch_add(1, Ordering::Relaxed);
    };
    let expected =
        evolve(Rule::LIFE, Edges::Torus, SIZE.centred(), &setup().origin.into_pattern(), 7);
    for (sign, fault, warnings) in [
        (r#""GENERATIONS", UInt(6)"#, ("row.halo << 1u", "row.halo << 2u"), 1),
        ("fn use_rule(rule: u32) {}", ("= a0 ^ b0;", "= a0 | b0;"), 2),
        // This one does not compile at all: its texture does not match the layout.
        (r#""GENERATIONS", UInt(6)"#, ("@group(2) @binding(0)", "@group(2) @binding(9)"), 1),
        ("step::queue_tiles", ("queue[place] = id.x", "queue[place] = 0u"), 2),
    ] {
        assert_eq!(advance_despite(sign, fault, count).unwrap(), expected, "{sign}");
        assert_eq!(WARNINGS.swap(0, Ordering::Relaxed), warnings, "{sign}");
    }
}

#[test]
fn a_driver_that_gets_every_kernel_wrong_gives_an_error_and_no_cells() {
    for fault in [
        ("differ(rows[0], rows[1])", "either(rows[0], rows[1])"),
        ("y + 1u, occupied", "y, occupied"),
    ] {
        let outcome = advance_despite("", fault, |_| {});
        assert!(matches!(outcome, Err(GpuError::Miscompiles { .. })), "{outcome:?}");
    }
}

/// Has every kind of shader compiled: each file of `shaders/`, and each branch of its generated part.
fn use_every_shader(gpu: &Gpu) -> anyhow::Result<()> {
    let factory = &EngineFactory::Gpu(gpu.clone());
    for (_, symmetry) in Symmetry::ALL {
        let origin = Origin::Soup(crate::life::Soup { symmetry, ..soup(1, 0.4, Size::square(9)) });
        World::new(factory, Setup { origin, ..setup() })?;
    }
    let topologies =
        [Topology::Torus(SIZE), Topology::Dead(SIZE), Topology::Torus(Size::new(1280, 450))];
    for (shape, topology) in Shape::all().zip(topologies.into_iter().cycle()) {
        World::new(&EngineFactory::Gpu(gpu.forcing(shape)), Setup { topology, ..setup() })?
            .warm_up(13)?;
    }
    let mut world = World::new(factory, Setup { rule: "B017/S1356".parse()?, ..setup() })?;
    for edit in [
        Edit::Stamp(Pattern::from_iter([(0, 0)]), Ink::Live),
        Edit::Fill { rect: Rect::centred(9, 9), density: Density::HALF, seed: 1 },
        Edit::Reshape {
            topology: Topology::Dead(SIZE),
            shift: (3, 0),
            max_memory: Setup::DEFAULT_MAX_MEMORY,
        },
        Edit::Rule(Rule::LIFE),
    ] {
        world.advance(1);
        world.count_now()?;
        world.edit(&edit)?;
    }
    world.advance(1);
    world.count_now()?;
    world.ask(|cells| cells.changes())?;
    world.ask(|cells| cells.is_still())?;
    let size = Size::square(32);
    let mut offscreen = Offscreen::new(gpu, size);
    for (_, mode) in Mode::ALL {
        for zoom in [9.0, 0.7, 0.35, 0.18, 0.01] {
            let camera = Camera { center: [0.0, 0.0].into(), zoom };
            let look = Look { mode, ..Look::default() };
            let view = View::new(camera, size, look);
            world.watch(watch_for(&view, Watch::SHORTEST_INTERVAL));
            world.advance(1);
            world.finish()?;
            offscreen.draw(&mut world, &view)?;
        }
    }
    offscreen.draw_bare()?;
    world.ask(|cells| cells.activity())?;
    let plan = MapPlan::new(world.place(), world.place(), 0);
    world.ask(|cells| cells.map(plan))?;
    crate::atlas::Survey::new(crate::atlas::Experiment::with_seed(1), factory)?;
    Ok(())
}

/// naga writes such a `select` as a `mix`, which GLSL had only for floats before it had compute shaders.
fn selects_integers_by_lane(module: &naga::Module, info: &naga::valid::ModuleInfo) -> bool {
    let entries = module
        .entry_points
        .iter()
        .enumerate()
        .map(|(index, it)| (&it.function, info.get_entry_point(index)));
    let mut functions =
        module.functions.iter().map(|(handle, function)| (function, &info[handle])).chain(entries);
    let draws = module.entry_points.iter().any(|entry| entry.stage == naga::ShaderStage::Fragment);
    draws
        && functions.any(|(function, info)| {
            function.expressions.iter().any(|(_, expression)| {
                let &naga::Expression::Select { condition, accept, .. } = expression else {
                    return false;
                };
                let [condition, value] =
                    [condition, accept].map(|it| info[it].ty.inner_with(&module.types));
                matches!(condition, naga::TypeInner::Vector { .. })
                    && value.scalar_kind() != Some(naga::ScalarKind::Float)
            })
        })
}

fn translate(source: &str) -> anyhow::Result<()> {
    use naga::back::{hlsl, msl, spv};
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = naga::front::wgsl::parse_str(source)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;
    assert!(!spv::write_vec(&module, &info, &Default::default(), None)?.is_empty());

    assert!(
        !selects_integers_by_lane(&module, &info),
        "WebGL2 and OpenGL 3.3 cannot draw with this"
    );

    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, metal) = msl::write_string(&module, &info, &options, &Default::default())?;
    let (options, pipeline) = Default::default();
    let mut text = String::new();
    let direct3d = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None)?;
    assert!(!module.entry_points.is_empty());
    metal.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?;
    direct3d.entry_point_names.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(())
}

#[test]
fn every_shader_translates_to_spir_v_msl_and_hlsl() {
    let seen = Arc::new(Mutex::new((HashSet::new(), HashSet::new())));
    let witness = seen.clone();
    let gpu = Gpu::for_tests().tampered(move |shader, text| {
        let (shaders, texts) = &mut *witness.lock().unwrap();
        shaders.insert(shader.clone());
        texts.insert(text.clone());
        text
    });
    use_every_shader(&gpu).unwrap();
    let (shaders, texts) = &*seen.lock().unwrap();
    let sources = BTreeSet::from_iter(shaders.iter().map(Shader::to_wgsl));
    // `scripts/web test` gives them to a browser's compiler too.
    if let Some(path) = std::env::var_os("LIFESCOPE_SHADER_LIST") {
        std::fs::write(path, serde_json::to_string(&sources).unwrap()).unwrap();
    }
    for source in sources.iter() {
        translate(source).unwrap_or_else(|error| panic!("{error:?} in:\n{source}"));
    }
    for file in shader::FILES.dirs().flat_map(|folder| folder.files()) {
        let is_used = texts.contains(file.contents_utf8().unwrap());
        assert!(is_used, "use_every_shader does not reach {}", file.path().display());
    }
}
