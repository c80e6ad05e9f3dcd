//! Rules that have a name.
//!
//! The names are those of LifeWiki's list of Life-like rules, of LifeViewer and of Golly's help.

use super::{Density, Rule};

pub struct NamedRule {
    pub name: &'static str,
    aliases: &'static [&'static str],
    pub rule: Rule,
    /// The density of a soup that shows the rule well, in percent.
    pub soup_percent: f64,
}

const fn named(name: &'static str, counts: (&str, &str), soup_percent: f64) -> NamedRule {
    NamedRule { name, aliases: &[], rule: rule(counts), soup_percent }
}

const fn rule((birth, survival): (&str, &str)) -> Rule {
    Rule::from_masks(mask(birth.as_bytes()), mask(survival.as_bytes()))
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

/// The rules that the program describes and offers.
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
        .also(&["Twisted Majority", "Vote 4/5"]),
    named("Vote", ("5678", "45678"), 50.0),
    named("Majority", ("45678", "5678"), 45.0),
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
    named("Pedestrian Life", ("38", "23"), 25.0),
    named("EightLife", ("3", "238"), 25.0)
        .also(&["Pulsar Life"]),
    named("HoneyLife", ("38", "238"), 25.0),
    named("LowDeath", ("368", "238"), 25.0),
    named("DotLife", ("3", "023"), 15.0),
    named("Pseudo Life", ("357", "238"), 25.0),
    named("Flock", ("3", "12"), 25.0),
    named("Stains", ("3678", "235678"), 10.0),
    named("Live Free or Die", ("2", "0"), 1.0),
    named("Long Life", ("345", "5"), 20.0),
    named("Serviettes", ("234", ""), 0.3)
        .also(&["Persian Rug", "Persian Rugs"]),
    named("Gnarl", ("1", "1"), 0.01),
    named("Replicator", ("1357", "1357"), 0.01),
    named("Fredkin", ("1357", "02468"), 0.01)
        .also(&["Replicator 2"]),
];

/// Further names that files and people use.
#[rustfmt::skip]
pub const OTHERS: &[(&str, Rule)] = &[
    ("2x2 2", rule(("3678", "1258"))),
    ("AntiLife", rule(("0123478", "01234678"))),
    ("Bacteria", rule(("34", "456"))),
    ("Blinkers", rule(("345", "2"))),
    ("Bugs", rule(("3567", "15678"))),
    ("Castles", rule(("3678", "135678"))),
    ("Cheerios", rule(("35678", "34567"))),
    ("Corrosion of Conformity", rule(("3", "124"))),
    ("Dance", rule(("34", "35"))),
    ("DrighLife", rule(("367", "23"))),
    ("DryFlock", rule(("37", "12"))),
    ("DryLife without Death", rule(("37", "012345678"))),
    ("EightFlock", rule(("3", "128"))),
    ("Electrified Maze", rule(("45", "12345"))),
    ("Eppstein", rule(("35", "236"))),
    ("Feux", rule(("1358", "0247"))),
    ("Fuzz", rule(("1", "014567"))),
    ("Gems", rule(("3457", "4568"))),
    ("Gems Minor", rule(("34578", "456"))),
    ("Geology", rule(("3578", "24678"))),
    ("Grounded Life", rule(("35", "23"))),
    ("H-trees", rule(("1", "012345678"))),
    ("HighFlock", rule(("36", "12"))),
    ("HighLife without Death", rule(("36", "012345678"))),
    ("Holstein", rule(("35678", "4678"))),
    ("HoneyFlock", rule(("38", "128"))),
    ("Iceballs", rule(("25678", "5678"))),
    ("InverseLife", rule(("0123478", "34678"))),
    ("Invertamaze", rule(("028", "0124"))),
    ("IronFlock", rule(("36", "128"))),
    ("IronLife", rule(("36", "238"))),
    ("Land Rush", rule(("35", "234578"))),
    ("Land Rush 2", rule(("36", "234578"))),
    ("Life SkyHigh", rule(("368", "236"))),
    ("Lifeguard 1", rule(("48", "234"))),
    ("Lifeguard 2", rule(("3", "4567"))),
    ("LowDeath without Death", rule(("368", "012345678"))),
    ("LowFlockDeath", rule(("368", "128"))),
    ("LowLife", rule(("3", "13"))),
    ("Magnezones", rule(("3", "123678"))),
    ("Maze with Mice", rule(("37", "12345"))),
    ("Mazectric with Mice", rule(("37", "1234"))),
    ("Neon Blobs", rule(("08", "4"))),
    ("Never Happy", rule(("345", "0456"))),
    ("Oils", rule(("014", "2"))),
    ("Pedestrian Flock", rule(("38", "12"))),
    ("Pedestrian Life without Death", rule(("38", "012345678"))),
    ("Plow World", rule(("378", "012345678"))),
    ("Rings 'n' Slugs", rule(("56", "14568"))),
    ("Shoots and Roots", rule(("3", "245678"))),
    ("Slow Blob", rule(("367", "125678"))),
    ("Snakeskin", rule(("1", "134567"))),
    ("SnowLife", rule(("3", "1237"))),
    ("Star Trek", rule(("3", "0248"))),
    ("Virus", rule(("36", "235"))),
];

/// A name without its letter case and punctuation.
fn key(name: &str) -> String {
    name.to_lowercase().replace('×', "x").matches(char::is_alphanumeric).collect()
}

/// Every name that is understood, as its key, with the rule's main name and the rule.
fn keys() -> impl Iterator<Item = (String, &'static str, Rule)> {
    let described = ALL.iter().flat_map(|named| {
        let names = std::iter::once(&named.name).chain(named.aliases);
        names.map(|name| (key(name), named.name, named.rule))
    });
    described.chain(OTHERS.iter().map(|&(name, rule)| (key(name), name, rule)))
}

/// The rule of this name, whatever its letter case and punctuation.
pub fn find(name: &str) -> Option<Rule> {
    let wanted = key(name);
    keys().find(|(key, ..)| *key == wanted).map(|(.., rule)| rule)
}

/// The name that a mistyped one probably stands for.
///
/// Hundreds of other rules are named after these, such as tlife, PondLife and Coral 2. So a known
/// name with a prefix or a number is not treated as a typo, and the ending "Life" does not count
/// towards the number of typos allowed.
pub fn suggest(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let unnumbered = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
    let slips_allowed = wanted.strip_suffix("life").unwrap_or(&wanted).len() / 4;
    let distances = keys().map(|(key, name, _)| {
        let is_derived = wanted.ends_with(&key) || unnumbered == key;
        (strsim::damerau_levenshtein(&key, &wanted), is_derived, name)
    });
    let (distance, is_derived, name) = distances.min()?;
    (distance <= slips_allowed && !is_derived).then_some(name)
}

/// The main name of a rule that has one.
pub fn name_of(rule: Rule) -> Option<&'static str> {
    keys().find(|(.., named)| *named == rule).map(|(_, name, _)| name)
}

/// For a label: the rule, after its name if it has one.
pub fn title(rule: Rule) -> String {
    name_of(rule).map_or(rule.to_string(), |name| format!("{name}  {rule}"))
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
        for (key, name, rule) in keys() {
            assert_eq!((key.parse().ok(), name_of(rule)), (Some(rule), Some(name)));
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
