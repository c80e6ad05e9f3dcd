//! Rules that have a name.

use super::Rule;

const NAMED: [(&str, &str); 5] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("daynight", "B3678/S34678"),
];

/// The rule of this name, whatever its letter case and punctuation.
pub fn find(name: &str) -> Option<Rule> {
    let key: String = name.to_lowercase().matches(char::is_alphanumeric).collect();
    let (_, spelling) = NAMED.iter().find(|(known, _)| *known == key)?;
    spelling.parse().ok()
}
