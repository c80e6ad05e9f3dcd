//! `run --stats`: the population, births and deaths of generations, as CSV.

use std::io;
use std::path::Path;

use anyhow::Context;

use super::driver::Driver;
use crate::cli::failure::cannot_write;
use crate::store::write_atomically;

/// The file and the engine can fail apart.
pub struct Outcome {
    /// The generation of the last row. With no row, nothing is written.
    pub file: io::Result<Option<u64>>,
    pub engine: anyhow::Result<()>,
}

/// Goes from the start to `goal`, with a row every `interval` generations and at the end. Whatever
/// stops the engine, the rows so far are kept.
pub fn write(
    driver: &mut Driver,
    path: &Path,
    first_generation: u64,
    goal: u64,
    interval: u64,
) -> Outcome {
    let mut engine = Ok(());
    let next = |&done: &u64| (done < goal).then(|| goal.min(done.saturating_add(interval)));
    let mut rows = std::iter::successors(Some(0), next)
        .map_while(|done| {
            let figures = figures_at(driver, done).map_err(|error| engine = Err(error));
            Some((first_generation + done, figures.ok()??))
        })
        .peekable();
    let mut last = None;
    let written = match rows.peek() {
        None => Ok(()),
        Some(_) => write_atomically(path, |file| {
            writeln!(file, "generation,population,births,deaths")?;
            rows.try_for_each(|(generation, [population, births, deaths])| {
                last = Some(generation);
                writeln!(file, "{generation},{population},{births},{deaths}")
            })
        }),
    };
    Outcome {
        file: written.map(|()| last).map_err(|error| cannot_write(path.display(), &error)),
        engine,
    }
}

fn figures_at(driver: &mut Driver, done: u64) -> anyhow::Result<Option<[u64; 3]>> {
    // The last step is a single one, so that the engine still has the generation before.
    if !(driver.go_to(done.saturating_sub(1))? && driver.go_to(done)?) {
        return Ok(None);
    }
    let engine = driver.engine()?;
    let (births, deaths) =
        if done == 0 { (0, 0) } else { engine.changes()?.context("the last step was lost")? };
    Ok(Some([engine.population()?, births, deaths]))
}
