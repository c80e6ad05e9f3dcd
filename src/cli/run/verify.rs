//! `run --verify`: the same run again on another engine, compared cell for cell.

use anyhow::{anyhow, bail};

use super::driver::{Driver, EdgesClosed, RunPlan};
use super::safety::Snapshot;
use crate::cli::failure::bad_input;
use crate::cli::setup::WhenFull;
use crate::cli::terminal::progress_bar;
use crate::cpu::dense::Method;
use crate::engine::EngineFactory;
use crate::life::{Difference, Setup};
use crate::units::Bytes;

/// The cell updates that the reference engine does in a few seconds.
const REFERENCE_BUDGET: u64 = 1 << 28;

/// Checks the run of `factory` from `setup` to `end`. Gives the factory that agrees with it, or
/// `None` if the check was interrupted.
pub fn repeat(
    factory: &EngineFactory,
    mut setup: Setup,
    closing: Option<&EdgesClosed>,
    end: &Snapshot,
) -> anyhow::Result<Option<EngineFactory>> {
    let work =
        setup.topology.size().and_then(|size| size.area().checked_mul(end.done.checked_add(1)?));
    let other = match factory {
        EngineFactory::Cpu { .. } if work.is_some_and(|work| work <= REFERENCE_BUDGET) => {
            EngineFactory::Reference
        }
        EngineFactory::Cpu { .. } => EngineFactory::cpu_by(Method::plain()),
        _ => EngineFactory::cpu(),
    };
    let engines = (&other).into();
    // Engines can run out of room a few generations apart.
    setup.max_memory = Bytes::UNLIMITED;
    // A grid that was given dead edges is checked up to that moment, and then from it.
    let stages = match closing.filter(|closing| closing.done < end.done) {
        Some(EdgesClosed { done, cells, setup: closed }) => {
            vec![(setup, *done, cells), (closed.clone(), end.done - done, &end.cells)]
        }
        None => vec![(setup, end.done, &end.cells)],
    };
    for (setup, limit, cells) in stages {
        let generation = setup.generation + limit;
        let run_plan =
            RunPlan { limit, when_full: WhenFull::Stop, goes_back: false, reads_changes: false };
        let bar = progress_bar(Some(limit), "generations verified");
        let mut second = Driver::start(&engines, setup, run_plan, bar).map_err(|error| {
            bad_input(anyhow!("--verify needs a grid, and {}. Leave it out", error.root_cause()))
        })?;
        if !second.go_to(limit)? {
            return second.check_room().map(|()| None);
        }
        if let Some(difference) = Difference::between(cells, &second.world()?.download()?) {
            bail!(
                "at generation {generation}, {factory} and {other} disagree: {difference}. The cells were \
                 not saved. Run `lifescope doctor` to find the one at fault"
            );
        }
    }
    Ok(Some(other))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Origin, Pattern, Size, Topology};

    #[test]
    fn one_wrong_cell_is_named() {
        let setup = |cells: &[(i64, i64)]| {
            let cells = Pattern::from_iter(cells.iter().copied());
            Setup::life(Origin::Pattern(cells), Topology::Torus(Size::square(200)))
        };
        let (tub, boat) =
            ([(1, 0), (0, 1), (2, 1), (1, 2)], [(1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]);
        let factory = EngineFactory::cpu();
        let end = Snapshot { done: 5, topology: Topology::Open, cells: Pattern::from_iter(boat) };
        assert!(repeat(&factory, setup(&boat), None, &end).unwrap().is_some());
        let error = repeat(&factory, setup(&tub), None, &end).err().unwrap();
        assert!(error.to_string().contains("1 cell differs, at (2, 2)"), "{error}");
    }
}
