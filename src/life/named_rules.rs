//! Rules that have a name.

use super::{Density, Rule};

pub struct NamedRule {
    pub name: &'static str,
    aliases: &'static [&'static str],
    pub rule: Rule,
    /// The density of a soup that shows the rule well, in percent.
    pub soup_percent: f64,
}

const fn named(
    name: &'static str,
    (birth, survival): (&str, &str),
    soup_percent: f64,
) -> NamedRule {
    let rule = Rule::from_masks(mask(birth.as_bytes()), mask(survival.as_bytes()));
    NamedRule { name, aliases: &[], rule, soup_percent }
}

const fn mask(digits: &[u8]) -> u16 {
    match digits {
        [] => 0,
        [digit, rest @ ..] => 1 << (*digit - b'0') | mask(rest),
    }
}

impl NamedRule {
    /// The id of the message in `locales/` that says what a soup does.
    pub fn description_id(&self) -> String {
        format!("rule-{}", key(self.name))
    }

    const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }
}

#[rustfmt::skip]
pub const ALL: &[NamedRule] = &[
    named("Life", ("3", "23"), 25.0)
        .also(&["Conway", "Conway's Life", "Conway Life", "Game of Life", "Conway's Game of Life"]),
    named("HighLife", ("36", "23"), 25.0),
    named("Day & Night", ("3678", "34678"), 50.0)
        .also(&["Day and Night"]),
    named("Seeds", ("2", ""), 1.0),
    named("Life without Death", ("3", "012345678"), 2.0)
        .also(&["Flakes", "Inkspot"]),
    named("Maze", ("3", "12345"), 3.0),
    named("Mazectric", ("3", "1234"), 3.0),
    named("Coral", ("3", "45678"), 25.0),
    named("Anneal", ("4678", "35678"), 50.0)
        .also(&["Twisted Majority"]),
    named("Vote", ("5678", "45678"), 50.0)
        .also(&["Majority"]),
    named("Diamoeba", ("35678", "5678"), 48.0),
    named("Amoeba", ("357", "1358"), 17.0),
    named("Assimilation", ("345", "4567"), 17.0),
    named("Coagulations", ("378", "235678"), 6.0),
    named("Walled Cities", ("45678", "2345"), 20.0),
    named("2x2", ("36", "125"), 30.0),
    named("34 Life", ("34", "34"), 10.0),
    named("Morley", ("368", "245"), 35.0)
        .also(&["Move"]),
    named("DryLife", ("37", "23"), 15.0),
    named("Long Life", ("345", "5"), 20.0),
    named("Serviettes", ("234", ""), 0.3)
        .also(&["Persian Rug", "Persian Rugs"]),
    named("Gnarl", ("1", "1"), 0.01),
    named("Replicator", ("1357", "1357"), 0.01),
];

/// A name without its letter case and punctuation.
fn key(name: &str) -> String {
    name.to_lowercase().matches(char::is_alphanumeric).collect()
}

fn keys(named: &NamedRule) -> impl Iterator<Item = String> {
    std::iter::once(&named.name).chain(named.aliases).map(|name| key(name))
}

/// The rule of this name, whatever its letter case and punctuation.
pub fn find(name: &str) -> Option<Rule> {
    let wanted = key(name);
    ALL.iter().find(|named| keys(named).any(|key| key == wanted)).map(|named| named.rule)
}

/// The name that a mistyped one probably stands for.
pub fn suggest(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let distances = ALL.iter().flat_map(|named| {
        keys(named).map(|key| (strsim::damerau_levenshtein(&key, &wanted), named.name))
    });
    distances.min().filter(|(distance, _)| *distance <= wanted.len() / 4).map(|(_, name)| name)
}

pub fn of(rule: Rule) -> Option<&'static NamedRule> {
    ALL.iter().find(|named| named.rule == rule)
}

/// A density of soup that shows the rule well, if the rule has a name.
pub fn soup_density(rule: Rule) -> Option<Density> {
    Density::new(of(rule)?.soup_percent / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Size, Soup, reference};

    #[test]
    fn each_name_and_each_rule_belongs_to_one_entry() {
        for named in ALL {
            assert!(keys(named).all(|key| key.parse().ok() == Some(named.rule)), "{}", named.name);
            assert_eq!(of(named.rule).unwrap().name, named.name);
        }
        assert_eq!(soup_density("B3678/S34678".parse().unwrap()), Some(Density::HALF));
        assert_eq!(soup_density("B8/S".parse().unwrap()), None);
    }

    #[test]
    fn each_soup_neither_dies_nor_floods_at_once() {
        let size = Size::square(256);
        for named in ALL {
            let soup = Soup::new(1, soup_density(named.rule).unwrap(), size).to_pattern();
            let later = reference::evolve(named.rule, Edges::Torus, size.centred(), &soup, 30);
            assert!((100..size.area() * 6 / 10).contains(&later.population()), "{}", named.name);
        }
    }
}
