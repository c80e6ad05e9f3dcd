//! The CPU engine's rate under each named rule, as a share of its rate under Life.

use std::time::Instant;

use anyhow::Context;

use super::{Report, Samples};
use crate::cpu::dense::{DenseGrid, Method};
use crate::engine::LONGEST_STEP;
use crate::gpu::COSTLIEST_RULE;
use crate::life::{Density, Rule, Size, Soup, named_rules};

const SIZE: Size = Size::square(4096);
/// Each sample is the median of so many steps.
const STEPS: usize = 21;

pub fn measure(report: &mut Report) -> anyhow::Result<()> {
    for method in [Method::fastest()].into_iter().chain(Method::avx2_in_place_of_avx512()) {
        let name = method.describe();
        report
            .say(format_args!("\nThe first {LONGEST_STEP} generations of a {SIZE} soup; {name}"))?;
        let mut grid = DenseGrid::new(SIZE, Rule::LIFE, true, method).context("out of memory")?;
        let (place, blocks) = (SIZE.centred(), 0..grid.fold().blocks());
        grid.fill(place, place, Soup::new(1, Density::HALF, SIZE), blocks.clone());
        let soup = grid.copy(&Vec::from_iter(blocks.clone()));
        // Many rules settle within a few steps, and would then be skipped.
        let mut rate = |rule| {
            grid.set_rule(rule, true);
            let step = |_| {
                grid.restore(&soup);
                let started = Instant::now();
                grid.step(LONGEST_STEP as usize, blocks.clone());
                (SIZE.area() * LONGEST_STEP) as f64 / started.elapsed().as_secs_f64()
            };
            rayon::scope(|_| Samples((0..STEPS).map(step).collect()).median())
        };
        let named = named_rules::ALL[1..].iter().map(|it| (it.name.to_owned(), it.rule));
        for (title, rule) in named.chain([(COSTLIEST_RULE.to_string(), COSTLIEST_RULE)]) {
            let rounds = (0..report.rounds()).map(|_| (rate(rule), rate(Rule::LIFE)));
            let (rates, life) = rounds.unzip();
            report.add_ratio(
                format!("{title} against Life, {name}"),
                &Samples(rates),
                &Samples(life),
            )?;
        }
    }
    Ok(())
}
