//! What `run` prints at its end.

use serde::Serialize;

use crate::engine::EngineFactory;
use crate::units::grouped;

#[derive(Serialize)]
pub struct Report {
    pub generation: u64,
    pub population: u128,
    pub rule: String,
    pub edges: String,
    pub width: u64,
    pub height: u64,
    /// The size and the corner of the smallest rectangle around the live cells.
    pub bounding_box: Option<(u64, u64)>,
    pub top_left: Option<(i64, i64)>,
    /// With `--twin`, the cells that differ. It is null if the twin did not get so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differing: Option<Option<u128>>,
    pub engine: &'static str,
    pub adapter: Option<String>,
    pub seconds: f64,
    pub seed: Option<u64>,
    /// The engine that gave the same cells, with `--verify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_by: Option<&'static str>,
    #[serde(flatten)]
    pub stability: Option<Stability>,
}

/// What `--until-stable` found. The first two are `None` if the grid did not repeat.
#[derive(Serialize)]
pub struct Stability {
    pub cycle_start: Option<u64>,
    pub period: Option<u64>,
    /// The class that `identify` gives, if the world is proved never to repeat.
    pub fate: Option<&'static str>,
    /// The first generation from which such a world is only objects that never meet again.
    pub settles_at: Option<u64>,
    /// That fate in words, for the text report.
    #[serde(skip)]
    pub story: Option<String>,
}

impl Report {
    pub fn text(&self, factory: &EngineFactory, verifier: Option<&EngineFactory>) -> String {
        let Self { rule, edges, width, height, seconds, .. } = self;
        let verified =
            verifier.map_or(String::new(), |other| format!("\nEvery cell is the same on {other}"));
        let (generation, population) = (grouped(self.generation), grouped(self.population));
        let stability = match &self.stability {
            Some(Stability { cycle_start: Some(start), period: Some(period), .. }) => {
                let (start, period) = (grouped(*start), grouped(*period));
                format!("The grid repeats from generation {start}, with period {period}\n")
            }
            Some(Stability { story: Some(story), .. }) => {
                format!("The grid will never repeat, as cells keep moving away. {story}\n")
            }
            Some(_) => "No cycle was found\n".to_owned(),
            None => String::new(),
        };
        let twin = match self.differing.flatten() {
            Some(0) => "The twin is the same in every cell\n".to_owned(),
            Some(1) => "The twin differs in 1 cell\n".to_owned(),
            Some(count) => format!("The twin differs in {} cells\n", grouped(count)),
            None => String::new(),
        };
        format!(
            "Generation {generation}: population {population}\n{twin}{stability}{rule}, {width}x{height}, {edges} edges; {seconds:.3} s on {factory}{verified}"
        )
    }
}
