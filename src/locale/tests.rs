use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::Entry;

use super::*;

/// Each message's id, with the variables that it uses.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for text in FILES[language as usize] {
        let resource = fluent_syntax::parser::parse(*text)
            .unwrap_or_else(|(_, errors)| panic!("{language:?}: {errors:?}"));
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let tree = format!("{:?}", message.value);
            let variables = tree.split("VariableReference").skip(1);
            let variables = variables.map(|rest| rest.split('"').nth(1).unwrap().to_owned());
            // It holds the English words of an error, which French may do without.
            let variables = variables.filter(|name| name != "english");
            let earlier = messages.insert(message.id.name, variables.collect());
            assert!(earlier.is_none(), "{language:?} has {} twice", message.id.name);
        }
    }
    messages
}

fn sources(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| match path.is_dir() {
        true => sources(&path),
        false if path.ends_with("locale/tests.rs") => String::new(),
        false => std::fs::read_to_string(path).unwrap(),
    };
    folder.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_variables() {
    let (english, french) = (messages(Language::English), messages(Language::French));
    let differs = |id: &&&str| english.get(**id) != french.get(**id);
    let differing: BTreeSet<_> = english.keys().chain(french.keys()).filter(differs).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn every_id_that_the_code_spells_out_has_a_message() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let ids_after = |call, skipped| {
        let calls = code.split(call).skip(1);
        calls.filter_map(move |rest| {
            let argument = rest.split([',', ')']).nth(skipped)?;
            argument.trim().strip_prefix('"')?.strip_suffix('"')
        })
    };
    let known = messages(Language::English);
    let ids = ids_after("phrase!(", 0).chain(ids_after("tr!(", 1)).chain(ids_after("stepper(", 1));
    let missing: Vec<_> = ids.filter(|id| !known.contains_key(id) && !id.contains('/')).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn numbers_and_plurals_follow_the_language() {
    let cells = |language: Language, count: u64| tr!(language, "cells", count);
    assert_eq!([0, 1234].map(|n| cells(Language::English, n)), ["0 cells", "1,234 cells"]);
    assert_eq!([0, 1234].map(|n| cells(Language::French, n)), ["0 cellule", "1\u{a0}234 cellules"]);
    assert_eq!(cells(Language::English, u64::MAX), "18,446,744,073,709,551,615 cells");
    assert_eq!(Language::French.decimal(0.25), "0,25");
    let scaled = [0.0, 999.0, 999.9, 2.85e10, 3e15].map(|number| Language::French.scaled(number));
    assert_eq!(scaled, ["0,00", "999", "1,00\u{a0}k", "28,5\u{a0}G", "3\u{a0}×\u{a0}10¹⁵"]);
    let tags = ["fr_FR.UTF-8", "FR-ca", "en-GB", "de"].map(Language::from_tag);
    assert_eq!(tags.map(|tag| tag.map(Language::code)), [Some("fr"), Some("fr"), Some("en"), None]);
}

#[test]
fn no_message_spells_out_a_key_that_a_mac_names_otherwise() {
    assert!(FILES.concat().iter().all(|text| !text.contains("Ctrl")));
    let message = tr!(Language::French, "other-ways-in");
    assert!(message.contains(&format!("{}+V", command_key())), "{message}");
}
