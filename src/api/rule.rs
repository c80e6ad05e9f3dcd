//! Birth/survival rules.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::life::rule_text::Problem;
use crate::life::{self, named_rules};

/// One of the 2^18 rules in which a cell's fate depends on its own state and on how many of its
/// eight neighbours are alive.
///
/// It is parsed from `B36/S23`, `b36s23`, `23/36` or a name such as `HighLife`, and displayed as
/// `B36/S23`. The default is [`Rule::LIFE`].
///
/// ```
/// use lifescope::Rule;
///
/// let rule: Rule = "highlife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule, Rule::new([3, 6], [2, 3])?);
/// # Ok::<(), lifescope::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(pub(super) life::Rule);

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self(life::Rule::LIFE);

    /// The rule with these counts of live neighbours for a birth and for survival.
    ///
    /// # Errors
    /// If a count is over 8.
    pub fn new(
        birth: impl IntoIterator<Item = u32>,
        survival: impl IntoIterator<Item = u32>,
    ) -> Result<Self, Error> {
        Ok(Self(life::Rule::from_masks(mask(birth)?, mask(survival)?)))
    }

    /// The counts of live neighbours with which a dead cell comes alive, ascending.
    pub fn birth(self) -> impl Iterator<Item = u32> {
        self.0.counts(false)
    }

    /// The counts of live neighbours with which a live cell stays alive, ascending.
    pub fn survival(self) -> impl Iterator<Item = u32> {
        self.0.counts(true)
    }

    /// Its usual name, if it has one.
    pub fn name(self) -> Option<&'static str> {
        named_rules::of(self.0).map(|named| named.name)
    }
}

fn mask(counts: impl IntoIterator<Item = u32>) -> Result<u16, Error> {
    counts.into_iter().try_fold(0, |mask, count| match count {
        0..=8 => Ok(mask | 1 << count),
        _ => Err(Error::invalid(format!("a cell has from 0 to 8 live neighbours, not {count}"))),
    })
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        life::Rule::from_str(text).map(Self).map_err(|error| match error.problem {
            Problem::UnwantedSuffix => Error::invalid(format!(
                "the rule {:?} has a grid suffix: leave it off, and give the grid as a Space",
                error.text
            )),
            _ => Error::invalid(error),
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
