//! The options that give a world companions: `--twin` and `--compare`.

use anyhow::anyhow;

use super::failure::bad_input;
use super::setup::WhenFull;
use super::values;
use crate::life::{Cell, Rect, Rule, Topology};
use crate::world::ensemble::{MAX_PANES, Variation};

#[derive(clap::Args)]
#[group(id = "experiments")]
pub struct ExperimentArgs {
    /// Run a second world with this one cell toggled, and show where the two differ
    #[arg(long, value_name = "X,Y", value_parser = values::cell)]
    twin: Option<Cell>,
    /// Show the same start under this rule too, side by side. It may be given three times
    #[arg(long, value_name = "RULE", conflicts_with = "twin")]
    compare: Vec<Rule>,
}

impl ExperimentArgs {
    pub fn variations(&self) -> Vec<Variation> {
        let rules = self.compare.iter().copied().map(Variation::Rule);
        self.twin.map(Variation::Twin).into_iter().chain(rules).collect()
    }
}

/// Refuses companions that a world cannot have. The `topology` is `None` until the window has chosen it.
pub fn check(
    variations: &[Variation],
    topology: Option<Topology>,
    when_full: WhenFull,
) -> anyhow::Result<()> {
    let is_open = topology.is_some_and(Topology::is_open);
    let grid = topology.and_then(Topology::grid);
    let problem = |variation: &Variation| {
        match (*variation, grid) {
        _ if variations.len() >= MAX_PANES => Some(format!(
            "{MAX_PANES} rules at most fit side by side. Give --compare {} times at most",
            MAX_PANES - 1
        )),
        _ if is_open && when_full == WhenFull::Dead => Some(
            "with --when-full dead, each world would get other edges. Leave that out, or give --size and --edges dead"
                .to_owned(),
        ),
        (Variation::Twin(cell @ (x, y)), Some(grid @ Rect { left, top, .. })) if !grid.holds(cell) => {
            Some(format!(
                "--twin {x},{y} lies outside the grid. Cell 0,0 is in the middle: give X from {left} to {}, and Y from {top} to {}",
                grid.right() - 1,
                grid.bottom() - 1
            ))
        }
        (Variation::Rule(rule), _) if is_open && rule.has_b0() => Some(format!(
            "--compare {rule} has B0, so it would fill the endless open plane at once. Give a --size, with --edges torus or dead"
        )),
        _ => None,
    }
    };
    variations.iter().find_map(problem).map_or(Ok(()), |problem| Err(bad_input(anyhow!(problem))))
}
