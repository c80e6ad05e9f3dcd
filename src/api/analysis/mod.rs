//! Answers the classic questions about patterns, under any rule and with no GPU.

mod fate;
mod inference;
mod search;
mod states;

pub use fate::{Fate, FateClass, SmallPatterns, enumerate, identify};
pub use inference::{RuleDigits, RuleInference, infer_rule};
pub use search::{Progress, Search};
pub use states::{Coverage, StateFilter, StateList, predecessors, still_lifes};
