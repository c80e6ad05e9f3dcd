//! `run --verify`: the same run again on another engine, compared cell for cell.

use anyhow::{bail, ensure};

use crate::cli::engine::{Engine, Machine};
use crate::cli::setup::WhenFull;
use crate::cli::terminal::progress_bar;
use crate::cpu::dense::Method;
use crate::life::Difference;
use crate::units::Bytes;
use crate::world::{Setup, Space};

/// The cell updates that the reference engine does in a few seconds.
const REFERENCE_BUDGET: u64 = 1 << 28;

/// Gives the machine that agrees with `engine`, or `None` if it was interrupted.
pub fn repeat(
    machine: &Machine,
    engine: &mut dyn Engine,
    mut setup: Setup,
    when_full: WhenFull,
) -> anyhow::Result<Option<Machine>> {
    let generations = engine.done();
    let work = setup.space.size().and_then(|size| size.area().checked_mul(generations + 1));
    let other = match machine {
        Machine::Cpu(_) if work.is_some_and(|work| work <= REFERENCE_BUDGET) => Machine::Reference,
        Machine::Cpu(_) => Machine::Cpu(Method::plain()),
        _ => Machine::Cpu(Method::fastest()),
    };
    let was_closed = engine.grid().0 != setup.space.edges();
    if let (Space::Open { max_memory }, false) = (&mut setup.space, was_closed) {
        // Engines can run out of room a few generations apart.
        *max_memory = Bytes(u64::MAX);
    }
    let generation = setup.generation + generations;
    let mut twin = other.start(setup, when_full, generations)?;
    twin.advance(generations, &progress_bar(Some(generations), "generations verified"))?;
    twin.check_room()?;
    if twin.done() < generations {
        return Ok(None);
    }
    ensure!(
        !was_closed || twin.grid() == engine.grid(),
        "cannot verify: the two engines put the dead edges in different places. Raise --max-memory, \
         or give a --size with --edges dead"
    );
    let expected = twin.cells()?;
    drop(twin);
    if let Some(difference) = Difference::between(&engine.cells()?, &expected) {
        bail!(
            "at generation {generation}, {machine} and {other} disagree: {difference}. The cells were \
             not saved. Run `lifescope doctor` to find the one at fault"
        );
    }
    Ok(Some(other))
}

#[cfg(test)]
mod tests {
    use indicatif::ProgressBar;

    use super::*;
    use crate::life::{Pattern, Size};
    use crate::world::Origin;

    #[test]
    fn one_wrong_cell_is_named() {
        let setup = |cells: &[(i64, i64)]| {
            let cells = Pattern::from_iter(cells.iter().copied());
            Setup::life(Origin::Pattern(cells), Space::Torus(Size::square(200)))
        };
        let (tub, boat) =
            ([(1, 0), (0, 1), (2, 1), (1, 2)], [(1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]);
        let machine = Machine::Cpu(Method::fastest());
        let mut engine = machine.start(setup(&boat), WhenFull::Stop, 5).unwrap();
        engine.advance(5, &ProgressBar::hidden()).unwrap();
        assert!(repeat(&machine, &mut *engine, setup(&boat), WhenFull::Stop).unwrap().is_some());
        let error = repeat(&machine, &mut *engine, setup(&tub), WhenFull::Stop).err().unwrap();
        assert!(error.to_string().contains("1 cell differs, at (2, 2)"), "{error}");
    }
}
