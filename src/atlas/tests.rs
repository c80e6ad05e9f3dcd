use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use fearless_simd::Level;

use super::cpu::CpuSweep;
use super::gpu::GpuSweep;
use super::*;
use crate::engine::EngineFactory;
use crate::gpu::{Gpu, Pacer};
use crate::life::{Density, Size, Soup};
use crate::locale::Language;

fn experiment(width: u32, height: u32, generations: u64) -> Experiment {
    let soup = Soup::new(width.into(), Density::new(0.4).unwrap(), Size::new(width, height));
    Experiment::new(soup, generations).unwrap()
}

/// Sizes around those of a word, tori so small that a cell is its own neighbour, and runs too short
/// to have a last step.
fn awkward_experiments() -> [Experiment; 10] {
    [
        (1, 1, 3),
        (2, 1, 4),
        (1, 5, 5),
        (7, 2, 0),
        (31, 3, 1),
        (32, 4, 2),
        (33, 5, 7),
        (64, 6, 6),
        (65, 3, 5),
        (131, 4, 8),
    ]
    .map(|(width, height, generations)| experiment(width, height, generations))
}

fn surveyed(experiment: Experiment, engine: &EngineFactory) -> Survey {
    let mut survey = Survey::new(experiment, engine).unwrap();
    while !survey.atlas().is_complete() {
        survey.work(Duration::from_millis(50)).unwrap();
        survey.wait().unwrap();
    }
    survey
}

#[test]
fn the_cpu_gives_the_readings_of_the_reference_with_any_vectors() {
    for experiment in awkward_experiments() {
        for level in [Level::new(), Level::baseline()] {
            let sweep = CpuSweep::new(&experiment, level);
            for first in (0..Tile::COUNT - 11).step_by(30_011) {
                let rules = (first..first + 11).map(|index| Tile::at(index).rule());
                let expected = Vec::from_iter(rules.map(|rule| experiment.on_reference(rule)));
                assert_eq!(sweep.run(first..first + 11), expected, "{experiment:?}");
            }
        }
    }
}

#[test]
fn the_gpu_gives_the_readings_of_the_reference_as_either_kind_of_adapter() {
    let rules = Vec::from_iter((0..Tile::COUNT).step_by(3001).map(|it| Tile::at(it).rule()));
    for experiment in awkward_experiments() {
        let expected = Vec::from_iter(rules.iter().map(|&rule| experiment.on_reference(rule)));
        for gpu in [Gpu::for_tests(), Gpu::for_tests().as_other_kind()] {
            let mut sweep = GpuSweep::new(&gpu, &experiment, &rules).unwrap();
            let mut readings = Vec::new();
            Pacer::for_tests().block_on(|batch| {
                sweep.collect(&mut readings).unwrap();
                sweep.encode(batch);
                (readings.len() == rules.len()).then_some(())
            });
            assert_eq!(readings, expected, "{experiment:?}");
        }
    }
}

#[test]
fn both_engines_make_the_same_whole_atlas() {
    let experiment = experiment(13, 5, 4);
    let on_gpu = surveyed(experiment, &EngineFactory::Gpu(Gpu::for_tests()));
    let on_cpu = surveyed(experiment, &EngineFactory::cpu());
    assert_eq!((on_gpu.engine(), on_cpu.engine()), ("gpu", "cpu"));
    assert!(on_gpu.atlas().readings == on_cpu.atlas().readings);
    assert_eq!(on_cpu.atlas().reading(Rule::LIFE), Some(experiment.on_reference(Rule::LIFE)));
    assert_eq!(on_cpu.atlas().totals().iter().sum::<u32>(), 1 << 18);
}

#[test]
fn a_miscompiled_kernel_gives_way_to_the_cpu_with_a_warning() {
    static WARNINGS: AtomicU32 = AtomicU32::new(0);
    let mut gpu = Gpu::for_tests().tampered(|_, text| text.replace("last_bits.x)", "31u)"));
    gpu.on_warning =
        |message| _ = WARNINGS.fetch_add(message.contains("miscompiles").into(), Relaxed);
    let experiment = experiment(3, 3, 2);
    let mut survey = Survey::new(experiment, &EngineFactory::Gpu(gpu)).unwrap();
    while survey.atlas().done() == 0 {
        survey.work(Duration::ZERO).unwrap();
        survey.wait().unwrap();
    }
    assert_eq!((survey.engine(), WARNINGS.load(Relaxed)), ("cpu", 1));
    // A slice with no time still makes progress, and its readings can be had at once.
    let (atlas, last) = (survey.atlas(), Tile::at(survey.atlas().done() - 1));
    assert_eq!(atlas.reading(last.rule()), Some(experiment.on_reference(last.rule())));
    assert_eq!(atlas.reading(Tile::at(atlas.done()).rule()), None);
    assert_eq!(atlas.colours(1).count(), atlas.done() - 1);
}

#[test]
fn well_known_rules_have_their_outcomes_and_a_specimen_agrees() {
    let experiment = Experiment::with_seed(1);
    let sweep = CpuSweep::new(&experiment, Level::new());
    for (rule, outcome) in [
        ("B/S", Outcome::Dies),
        ("B12345678/S012345678", Outcome::Fills),
        ("maze", Outcome::Freezes),
        ("B0123/S", Outcome::Flashes),
        ("life", Outcome::Lively),
        ("seeds", Outcome::Boils),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let index = Tile::of(rule).index();
        let reading = sweep.run(index..index + 1)[0];
        assert_eq!(Outcome::of(reading, experiment.area()), outcome, "{rule}: {reading:?}");
        let mut specimen = Specimen::new(experiment.soup(), rule);
        specimen.advance(experiment.generations());
        let alive = specimen.cells().into_iter().filter(|&alive| alive).count();
        assert_eq!(alive as u32, reading.population, "{rule}");
        for (_, language) in Language::ALL {
            assert!([outcome.title(), outcome.meaning()].iter().all(|it| language.knows(&it.id)));
        }
    }
}
