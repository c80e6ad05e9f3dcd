//! Checks the library's files, and proves each pattern's claim by running it.
//!
//! `claims.rs` states what each pattern does, `gates.rs` checks the logic gates, and `plane.rs` is
//! the small engine that runs them.

mod claims;
mod gates;
mod plane;

use std::collections::BTreeSet;
use std::fs;

use super::*;

#[test]
fn the_index_lists_exactly_the_files() {
    let classes = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    let files = classes.flat_map(|class| fs::read_dir(class.unwrap().path()).unwrap());
    let on_disk: BTreeSet<_> = files.map(|file| file.unwrap().file_name()).collect();
    let listed: BTreeSet<_> = SOURCES.iter().map(|s| format!("{}.rle", s.name).into()).collect();
    assert_eq!(on_disk, listed);
    assert_eq!(listed.len(), SOURCES.len());
}

#[test]
fn every_pattern_has_its_captions_and_reads_cleanly() {
    for Entry { name, english, french, file, .. } in entries() {
        for text in [&english.title, &english.description, &french.title, &french.description] {
            assert!((1..=100).contains(&text.chars().count()), "{name}: {text:?}");
        }
        assert_ne!(english.description, french.description, "{name}");
        assert_eq!((file.comments.len(), &file.warnings[..]), (1, &[][..]), "{name}");
        assert_eq!(file.frame, file.cells.bounds(), "{name}: the header has the wrong size");
        assert!(file.rule.is_some(), "{name}");
    }
}

#[test]
fn every_name_and_alias_finds_its_own_pattern() {
    for (spelling, name) in spellings() {
        let entry = entries().find(|entry| entry.name == name).unwrap();
        assert_eq!(find(spelling).unwrap().cells, entry.file.cells, "{spelling}");
    }
    assert_eq!(find("Kok's Galaxy").unwrap().name.unwrap(), "Kok's galaxy");
    assert!(find("glider.rle").is_none());
}

#[test]
fn french_titles_are_names_however_they_are_typed() {
    for entry in entries() {
        assert_eq!(find(&entry.french.title).unwrap().name, entry.file.name, "{}", entry.name);
    }
    for (typed, name) in [
        ("PLANEUR", "glider"),
        ("vaisseau-leger", "lightweight-spaceship"),
        ("Vaisseau\u{a0}LÉGER", "lightweight-spaceship"),
        ("hamec\u{327}on", "fishhook"),
        ("porte avions", "aircraft-carrier"),
        ("kok’s galaxy", "koks-galaxy"),
    ] {
        assert_eq!(find(typed).unwrap().name, find(name).unwrap().name, "{typed}");
    }
}

#[test]
fn mistyped_and_shortened_names_get_a_suggestion() {
    for (typed, meant) in [
        ("glidr", Some("glider")),
        ("pulsra", Some("pulsar")),
        ("gosper", Some("gosper-glider-gun")),
        ("acorn.rle", Some("acorn")),
        ("planneur", Some("planeur")),
        ("vaisseau legr", Some("vaisseau-léger")),
        ("pulsarr", Some("pulsar")),
        ("lwsss", Some("lightweight-spaceship")),
        ("shopping-list.txt", None),
        ("./notes", None),
    ] {
        assert_eq!(suggest(typed).as_deref(), meant, "{typed}");
    }
}
