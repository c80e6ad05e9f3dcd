//! The patterns of `patterns/` and the scenes of the gallery, built into the program.
//!
//! [`find`] looks a pattern up by name, and [`entries`] lists each as an [`Entry`]. A pattern is an
//! RLE file whose comments are its description, its French name and its French description.
//! [`scenes`] has the gallery, and [`metapixel`] builds Life in Life. `CONTRIBUTING.md` says how to add to either. This folder may use
//! `formats` and `life`.

mod index;
pub mod metapixel;
pub mod scenes;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::formats::{self, PatternFile};
use index::{ALIASES, SOURCES, Source};

pub struct Entry {
    /// What users type, such as `gosper-glider-gun`.
    pub name: &'static str,
    pub class: &'static str,
    pub english: Caption,
    pub french: Caption,
    /// The file's author is the pattern's discoverer, and its only comment is the English
    /// description.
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

/// The pattern of this name or French title, whatever its letter case, accents, spaces, hyphens
/// and apostrophes.
pub fn find(name: &str) -> Option<PatternFile> {
    let wanted = key(name);
    let (_, name) = spellings().find(|(spelling, _)| key(spelling) == wanted)?;
    SOURCES.iter().find(|source| source.name == name).map(|source| load(source).file)
}

/// A pattern's other names.
pub fn aliases(name: &str) -> impl Iterator<Item = &'static str> {
    ALIASES.iter().filter(move |alias| alias.1 == name).map(|alias| alias.0)
}

/// The name that a mistyped or shortened one probably stands for, in its language, and written so
/// that a shell needs no quotes.
pub fn suggest(name: &str) -> Option<String> {
    let wanted = key(name.split('.').next().unwrap_or(name));
    let scores = spellings().filter_map(|(spelling, name)| {
        let known = key(spelling);
        let distance = strsim::damerau_levenshtein(&known, &wanted);
        let is_near = distance <= wanted.len().div_ceil(4);
        let is_part = wanted.len() >= 3 && known.contains(&wanted);
        let is_french = spelling != name && aliases(name).all(|alias| alias != spelling);
        let shown = if is_french { spelling } else { name };
        (is_near || is_part).then_some((distance, is_french, shown))
    });
    scores.min().map(|(.., shown)| shown.to_lowercase().replace(SEPARATORS, "-"))
}

const SEPARATORS: [char; 6] = [' ', '\u{a0}', '-', '_', '\'', '’'];

fn key(name: &str) -> String {
    let letters = name.nfd().filter(|&c| !is_combining_mark(c) && !SEPARATORS.contains(&c));
    letters.flat_map(char::to_lowercase).collect()
}

/// Each spelling that is understood, with the name that it stands for. The English ones come first.
fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let names = SOURCES.iter().map(|source| (source.name, source.name));
    let titles = SOURCES.iter().filter_map(|source| Some((french_title(source)?, source.name)));
    names.chain(ALIASES.iter().copied()).chain(titles)
}

/// Finds the title without parsing the cells, because any start of the program may look a name up.
fn french_title(source: &Source) -> Option<&'static str> {
    source.rle.lines().find_map(|line| line.strip_prefix("#C fr-name: "))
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
