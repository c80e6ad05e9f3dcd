//! Runs the engines over awkward worlds, beside the reference engine.

use anyhow::{anyhow, ensure};

use super::Doctor;
use crate::engine::EngineFactory;
use crate::gpu::Gpu;
use crate::life::reference::evolve;
use crate::life::{
    Density, Difference, Origin, Pattern, Rule, Setup, Size, Soup, Symmetry, Topology,
};
use crate::units::Bytes;
use crate::world::{Edit, World};

/// Each cell is the parity of its neighbours, so one wrong cell never heals and nothing dies out.
const PARITY: Rule = Rule::from_masks(0b0_1010_1010, 0b0_1010_1010);
/// Rules that together need every kind of circuit: no gate at all, each correction for eight
/// neighbours, and B0.
const RULES: [&str; 6] =
    ["B36/S23", "B3678/S34678", "B2/S", "B017/S1356", "B38/S238", "B/S012345678"];

/// A world, and the advances after each of which it is compared.
pub struct Case(Setup, &'static [u64]);

fn soup(rule: Rule, topology: Topology) -> Setup {
    let size = topology.size().unwrap_or(Size::square(40));
    Setup {
        rule,
        ..Setup::life(Origin::Soup(Soup::new(size.area(), Density::HALF, size)), topology)
    }
}

fn both_edges(sizes: &[(u32, u32)]) -> impl Iterator<Item = Topology> {
    sizes
        .iter()
        .flat_map(|&(w, h)| [Topology::Torus(Size::new(w, h)), Topology::Dead(Size::new(w, h))])
}

/// What differs between kernel shapes: seams, dead edges, every length of step, and skipping.
pub fn edges_and_skipping() -> Vec<Case> {
    let sizes = [
        (1, 1),
        (2, 3),
        (15, 2),
        (16, 17),
        (33, 40),
        (127, 5),
        (128, 33),
        (129, 1),
        (143, 70),
        (241, 9),
        (256, 66),
        (257, 19),
        (384, 31),
        (500, 13),
        (512, 2),
        (527, 35),
    ];
    let edges = both_edges(&sizes).map(|topology| Case(soup(PARITY, topology), &[22]));
    // Gliders cross the seams, past ash. The last column and row of tiles are slivers.
    let skipping = both_edges(&[(1024 + 3, 256 + 2)]).map(|topology| {
        let glider = |x: i64, y: i64, way: i64| {
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(dx, dy)| (x + way * dx, y + way * dy))
        };
        let ash = [(0, 0), (1, 0), (2, 0), (300, 60), (301, 60), (300, 61), (301, 61)];
        let gliders = [glider(505, 120, 1), glider(-503, -20, -1), glider(-262, -120, -1)];
        let cells = Pattern::from_iter(gliders.into_iter().flatten().chain(ash));
        Case(Setup::life(Origin::Pattern(cells), topology), &[24, 1, 1, 6, 12, 12])
    });
    edges.chain(skipping).collect()
}

pub fn rules() -> Vec<Case> {
    let topology = Topology::Torus(Size::new(301, 37));
    parsed_rules().map(|rule| Case(soup(rule, topology), &[1, 6])).collect()
}

fn parsed_rules() -> impl Iterator<Item = Rule> {
    RULES.iter().filter_map(|rule| rule.parse().ok())
}

/// Sowing, grids that pass a texture's limits, and the open plane.
pub fn soups_and_growth() -> Vec<Case> {
    let soups = Symmetry::ALL.map(|(_, symmetry)| {
        let soup = Soup { symmetry, ..Soup::new(7, Density::DEFAULT, Size::square(131)) };
        Case(Setup::life(Origin::Soup(soup), Topology::Torus(Size::new(301, 140))), &[0])
    });
    let long =
        both_edges(&[(5, 20_001), (70_001, 3)]).map(|topology| Case(soup(PARITY, topology), &[1]));
    let open = Case(soup(PARITY, Topology::Open), &[1, 1]);
    let glider = Pattern::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let voyage = Case(Setup::life(Origin::Pattern(glider), open.0.topology), &[2400]);
    soups.into_iter().chain(long).chain([open, voyage]).collect()
}

/// The population, and after a single step its births and deaths.
type Figures = (u128, Option<(u128, u128)>);

impl<P: AsyncFn()> Doctor<P> {
    /// Fails at the first difference from the reference engine, or if a kernel fails its self-test.
    pub(super) async fn compare(
        &self,
        factory: &EngineFactory,
        cases: Vec<Case>,
    ) -> anyhow::Result<()> {
        let failed_self_tests = || factory.gpu().map_or(0, Gpu::failed_self_tests);
        let failed_before = failed_self_tests();
        for Case(setup, advances) in cases {
            let size =
                setup.topology.size().map_or("the plane".to_owned(), |size| size.to_string());
            let world = format!("{} on {size} with {} edges", setup.rule, setup.topology.edges());
            let mut tested = World::new(factory, setup.clone())?;
            let mut reference = World::new(&EngineFactory::Reference, setup)?;
            for &generations in advances {
                let (cells, figures) = self.after(&mut tested, generations).await?;
                let (expected, right_figures) = self.after(&mut reference, generations).await?;
                let at = format!("{world}, at generation {}", reference.generation());
                ensure!(
                    failed_self_tests() == failed_before,
                    "{at}: a kernel failed its self-test"
                );
                Difference::between(&cells, &expected)
                    .map_or(Ok(()), |wrong| Err(anyhow!("{at}: {wrong}")))?;
                ensure!(
                    figures == right_figures,
                    "{at}: counted {figures:?}, not {right_figures:?}"
                );
            }
        }
        Ok(())
    }

    async fn after(
        &self,
        world: &mut World,
        generations: u64,
    ) -> anyhow::Result<(Pattern, Figures)> {
        world.advance(generations);
        let count = self.count(world).await?;
        let changes =
            if generations == 1 { self.ask(world, |cells| cells.changes()).await? } else { None };
        let cells = match count.bounds {
            Some(live) => self.ask(world, |cells| cells.read(live, Bytes::UNLIMITED)).await?,
            None => None,
        };
        Ok((cells.unwrap_or_default(), (count.population, changes)))
    }

    /// The kernel that reads the rule at run time, which the window uses after a change of rule.
    pub(super) async fn check_rule_changes(&self, gpu: &Gpu) -> anyhow::Result<()> {
        let (factory, failed_before) = (&EngineFactory::Gpu(gpu.clone()), gpu.failed_self_tests());
        for topology in both_edges(&[(301, 37)]) {
            for rule in parsed_rules() {
                let mut world = World::new(factory, soup(Rule::LIFE, topology))?;
                let (first, _) = self.after(&mut world, 0).await?;
                world.edit(&Edit::Rule(rule))?;
                let (cells, _) = self.after(&mut world, 7).await?;
                let expected = evolve(rule, topology.edges(), world.place(), &first, 7);
                let wrong = Difference::between(&cells, &expected);
                ensure!(
                    gpu.failed_self_tests() == failed_before,
                    "{rule}: a kernel failed its self-test"
                );
                wrong.map_or(Ok(()), |wrong| {
                    Err(anyhow!("{rule} with {} edges: {wrong}", topology.edges()))
                })?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doctor::blocking;
    use crate::gpu::{Gates, Shape};

    fn check(factory: &EngineFactory, cases: Vec<Case>) -> anyhow::Result<()> {
        pollster::block_on(blocking().compare(factory, cases))
    }

    #[test]
    fn every_shape_of_kernel_conforms() {
        let (own, other) = (Gpu::for_tests(), Gpu::for_tests().as_other_kind());
        for shape in Shape::all() {
            let is_own = Shape::candidates(own.is_software()).contains(&shape);
            let gpu = if is_own { &own } else { &other };
            check(&EngineFactory::Gpu(gpu.forcing(shape)), edges_and_skipping()).expect(shape.name);
        }
    }

    #[test]
    fn the_kernels_for_amd_and_nvidia_conform() {
        for gates in [Gates::Fused, Gates::Ternary] {
            let mut gpu = Gpu::for_tests().as_other_kind().forcing(Shape::candidates(false)[0]);
            gpu.gates = gates;
            let sizes = both_edges(&[(256, 66), (143, 71), (300, 1)]);
            let cases = sizes.map(|topology| Case(soup(Rule::LIFE, topology), &[6, 3, 1]));
            check(&EngineFactory::Gpu(gpu), cases.collect()).unwrap();
        }
    }

    #[test]
    fn the_engine_conforms_within_the_default_limits() {
        let gpu = Gpu::for_tests().apart_with(wgpu::Limits::default());
        assert_eq!(gpu.device.limits().max_texture_dimension_2d, 8192);
        assert_eq!(rules().len(), RULES.len());
        pollster::block_on(blocking().check_rule_changes(&gpu)).unwrap();
        for cases in [edges_and_skipping(), rules(), soups_and_growth()] {
            check(&EngineFactory::Gpu(gpu.clone()), cases).unwrap();
        }
    }

    #[test]
    fn a_fault_that_the_self_tests_miss_is_found() {
        // It spoils only a torus that is narrower than the halo.
        let gpu = Gpu::for_tests().tampered(|_, source| source.replace("* grid.repeat;", ";"));
        let error = check(&EngineFactory::Gpu(gpu.forcing(Shape::SIMPLE)), edges_and_skipping());
        assert!(error.unwrap_err().to_string().contains("differ"));
        assert_eq!(gpu.failed_self_tests(), 0);
    }
}
