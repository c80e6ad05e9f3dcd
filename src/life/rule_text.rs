//! Reads the ways in which people spell a rule.

use std::str::FromStr;

use super::{Rule, named_rules};

#[derive(Debug, thiserror::Error)]
#[error(
    "{0:?} is not a rule: write neighbour counts from 0 to 8 as in B3/S23, or a name such as HighLife"
)]
pub struct RuleError(String);

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        named_rules::find(text)
            .or_else(|| from_digits(&text.trim().to_lowercase()))
            .ok_or_else(|| RuleError(text.to_owned()))
    }
}

fn from_digits(text: &str) -> Option<Rule> {
    let (birth, survival) = if let Some(rest) = text.strip_prefix('b') {
        rest.split_once("/s").or_else(|| rest.split_once('s'))?
    } else if let Some(rest) = text.strip_prefix('s') {
        rest.split_once("/b").or_else(|| rest.split_once('b')).map(|(s, b)| (b, s))?
    } else {
        text.split_once('/').map(|(s, b)| (b, s))?
    };
    let mask =
        |digits: &str| digits.chars().try_fold(0, |mask, c| Some(mask | 1 << c.to_digit(9)?));
    Some(Rule::from_masks(mask(birth)?, mask(survival)?))
}
