//! The patterns of `patterns/`, built into the program.
//!
//! Each is an RLE file whose comments are its description, its French name and its French
//! description. `docs/library.md` says how to add one.

mod index;

use crate::formats::{self, PatternFile};
use index::{ALIASES, SOURCES, Source};

pub struct Entry {
    /// What users type, such as `gosper-glider-gun`.
    pub name: &'static str,
    pub class: &'static str,
    pub english: Caption,
    pub french: Caption,
    /// Its author is the discoverer, and its only comment the English description.
    pub file: PatternFile,
}

pub struct Caption {
    pub title: String,
    pub description: String,
}

/// Every pattern, class by class.
pub fn entries() -> impl Iterator<Item = Entry> {
    SOURCES.iter().map(load)
}

/// The pattern of this name, whatever its letter case, spaces and hyphens.
pub fn find(name: &str) -> Option<PatternFile> {
    let wanted = key(name);
    let (_, name) = spellings().find(|(spelling, _)| *spelling == wanted)?;
    SOURCES.iter().find(|source| source.name == name).map(|source| load(source).file)
}

/// A pattern's other names.
pub fn aliases(name: &str) -> impl Iterator<Item = &'static str> {
    ALIASES.iter().filter(move |alias| alias.1 == name).map(|alias| alias.0)
}

/// The name that a mistyped or shortened one probably stands for.
pub fn suggest(name: &str) -> Option<&'static str> {
    let wanted = key(name.split('.').next().unwrap_or(name));
    let scores = spellings().filter_map(|(spelling, name)| {
        let distance = strsim::damerau_levenshtein(&spelling, &wanted);
        let is_near = distance <= wanted.len().div_ceil(4);
        let is_part = wanted.len() >= 3 && spelling.contains(&wanted);
        (is_near || is_part).then_some((distance, name))
    });
    scores.min().map(|(_, name)| name)
}

fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\''], "")
}

/// Each key that is understood, with the name that it stands for.
fn spellings() -> impl Iterator<Item = (String, &'static str)> {
    let names = SOURCES.iter().map(|source| (source.name, source.name));
    names.chain(ALIASES.iter().copied()).map(|(spelling, name)| (key(spelling), name))
}

fn load(source: &Source) -> Entry {
    let mut file = formats::read(source.rle.as_bytes()).expect("the tests read every pattern");
    let mut take = |label: &str| {
        let index = file.comments.iter().position(|comment| comment.starts_with(label));
        index.map(|index| file.comments.remove(index).split_off(label.len())).unwrap_or_default()
    };
    let french = Caption { title: take("fr-name: "), description: take("fr: ") };
    let title = file.name.clone().unwrap_or_default();
    let english = Caption { title, description: file.comments.join(" ") };
    Entry { name: source.name, class: source.class, english, french, file }
}

#[cfg(test)]
mod tests;
