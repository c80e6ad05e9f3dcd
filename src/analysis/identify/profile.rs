//! The figures by which the Life community lists an object: its apgcode, box, heat and speed.

use std::fmt;

use super::orbit::{self, Motion, greatest_common_divisor};
use super::{Class, apgcode};
use crate::analysis::search::{Pace, Stopped};
use crate::analysis::shape::Shape;
use crate::cpu::sparse::Sparse;
use crate::life::{Cell, Pattern, Rect, Rule, Topology};

/// What one period of a still life, an oscillator or a spaceship shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub class: Class,
    pub period: u64,
    pub speed: Option<Speed>,
    /// Such as `xq4_153`. `None` if every phase is over 40 cells across.
    pub apgcode: Option<String>,
    /// The width and the height of the least box that holds each phase. It moves with a spaceship.
    pub envelope: (u64, u64),
    /// The cells that are born or die in a generation, on average.
    pub heat: f64,
}

impl Profile {
    /// The cells must come back with this motion on the open plane.
    pub(super) async fn of(
        rule: Rule,
        cells: &Pattern,
        motion: Motion,
        pace: &Pace,
    ) -> Result<Self, Stopped> {
        let mut engine = Sparse::new(rule, Topology::Open, cells);
        let mut ahead = engine.aligned_with(cells);
        let (mut spellings, mut births) = (Vec::new(), 0);
        let (mut around, mut envelope) = (None::<Rect>, (0, 0));
        for _ in 0..motion.period {
            let phase = orbit::snapshot(&engine, pace).await?;
            let Some(live) = phase.bounds() else { break };
            let so_far = around.filter(|_| !motion.is_moving()).map_or(live, |it| it.union(live));
            around = Some(so_far);
            envelope = (so_far.width.max(envelope.0), so_far.height.max(envelope.1));
            if live.width.max(live.height) <= apgcode::MAX_SIDE as u64 {
                spellings.extend(apgcode::spelling(&Shape::new(phase.cells())));
                pace.spend(phase.population() as usize + 20).await?;
            }
            orbit::advance(&mut ahead, 1, pace).await?;
            births += ahead.difference(&engine).population();
            orbit::advance(&mut engine, 1, pace).await?;
        }
        let prefix = apgcode::prefix(motion, cells.population());
        Ok(Self {
            class: Class::of(motion),
            period: motion.period,
            speed: Speed::new(motion.shift, motion.period),
            apgcode: apgcode::preferred(spellings).map(|it| format!("x{prefix}_{it}")),
            envelope,
            // Over a whole period, as many cells die as are born.
            heat: 2.0 * births as f64 / motion.period as f64,
        })
    }
}

/// A velocity in lowest terms, whatever its direction. The speed of light, *c*, is one cell a
/// generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// The cells that it moves along one axis, and no more along the other.
    along: u64,
    across: u64,
    generations: u64,
}

impl Speed {
    /// `None` for something that stays where it is.
    pub fn new((dx, dy): Cell, period: u64) -> Option<Self> {
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        let unit = greatest_common_divisor(greatest_common_divisor(dx, dy), period);
        (dx.max(dy) > 0).then(|| Self {
            along: dx.max(dy) / unit,
            across: dx.min(dy) / unit,
            generations: period / unit,
        })
    }

    pub fn is_diagonal(self) -> bool {
        self.along == self.across
    }

    /// Such as `c/4`, `2c/5` or `(2,1)c/6`. It does not tell diagonal from orthogonal.
    pub fn fraction(self) -> String {
        let Self { along, across, generations } = self;
        let cells = match along {
            _ if across > 0 && !self.is_diagonal() => format!("({along},{across})"),
            1 => String::new(),
            _ => along.to_string(),
        };
        if generations == 1 { format!("{cells}c") } else { format!("{cells}c/{generations}") }
    }
}

/// As the community writes it, in English.
impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.fraction(), if self.is_diagonal() { " diagonal" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_is_written_in_lowest_terms() {
        for (shift, period, written) in [
            ((0, -1), 10, "c/10"),
            ((-2, 0), 4, "c/2"),
            ((0, 2), 5, "2c/5"),
            ((1, 0), 1, "c"),
            ((-8, 8), 96, "c/12 diagonal"),
            ((2, 2), 9, "2c/9 diagonal"),
            ((-1, 2), 6, "(2,1)c/6"),
        ] {
            assert_eq!(Speed::new(shift, period).unwrap().to_string(), written);
        }
        assert_eq!(Speed::new((0, 0), 2), None);
    }
}
