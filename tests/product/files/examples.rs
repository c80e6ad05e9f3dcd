//! The files of `tests/pattern-files`, against the answers in its `expected.json`.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::{Cells, shape_of_rle};
use crate::support::Scratch;

/// Copies one folder's files into the scratch folder, and gives their names and answers.
fn examples(scratch: &Scratch, folder: &str) -> Vec<(String, Value)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pattern-files");
    let answers: Map<_, _> =
        serde_json::from_slice(&fs::read(root.join("expected.json")).unwrap()).unwrap();
    let files = fs::read_dir(root.join(folder)).unwrap().map(|file| {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        scratch.write(&name, fs::read(file.path()).unwrap());
        let answer = answers[&format!("{folder}/{name}")].clone();
        (name, answer)
    });
    let files: Vec<_> = files.collect();
    assert_eq!(files.len(), answers.keys().filter(|path| path.starts_with(folder)).count());
    files
}

#[test]
fn files_as_people_save_them_are_read() {
    let scratch = Scratch::new();
    for (name, answer) in examples(&scratch, "ok") {
        let rle = scratch.stdout(&format!("convert {name} -"));
        let cells: Cells = serde_json::from_value(answer["cells"].clone()).unwrap();
        assert_eq!(shape_of_rle(&rle), cells, "{name}");
        assert!(rle.contains(&format!("rule = {}\n", answer["rule"].as_str().unwrap())), "{name}");

        let info = scratch.json(&format!("info {name}"));
        assert_eq!(info["population"], answer["population"], "{name}");
        assert_eq!(&info["generation"], answer.get("generation").unwrap_or(&json!(0)), "{name}");
        if let Some(top_left) = answer.get("top_left") {
            assert_eq!(&info["top_left"], top_left, "{name}");
        }
    }
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    let scratch = Scratch::new();
    for (name, answer) in examples(&scratch, "refuse") {
        scratch.assert_refused(&format!("convert {name} out.rle"), &[&name]);
        assert!(!scratch.path("out.rle").exists(), "{name}");

        let stderr = scratch.command(&format!("info {name}")).output().unwrap().stderr;
        let message = String::from_utf8(stderr).unwrap().replace(&name, "").to_lowercase();
        let mut mentions = answer["mentions"].as_array().unwrap().iter();
        assert!(mentions.any(|word| message.contains(word.as_str().unwrap())), "{name}: {message}");
    }
}
