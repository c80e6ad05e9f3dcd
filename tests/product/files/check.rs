//! `lifescope check`.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::Scratch;

/// A blinker, and what a program that counts each cell itself makes of it.
const BEFORE: &str = "0 0 0 0 0\n0 0 0 0 0\n0 1 1 1 0\n0 0 0 0 0\n0 0 0 0 0\n";
const AFTER: &str = "0 0 0 0 0\n0 0 1 0 0\n0 1 1 1 0\n0 0 1 0 0\n0 0 0 0 0\n";

/// What it prints for grids that are wrong, with `all.txt` as its standard input.
fn wrong(scratch: &Scratch, arguments: &str) -> String {
    let stdin = File::open(scratch.path("all.txt")).unwrap();
    let output = scratch.command(&format!("check {arguments}")).stdin(stdin).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_shows_the_first_wrong_cell_with_its_neighbours_the_reason_and_the_cause() {
    let scratch = Scratch::new();
    scratch.write("all.txt", format!("Generation 0\n{BEFORE}\nGeneration 1\n{AFTER}"));
    scratch.write("0.txt", BEFORE);
    scratch.write("1.txt", AFTER);
    let text = wrong(&scratch, "all.txt");
    for part in [
        "Generation 1 is wrong in 2 cells. The first: B3 should be dead.",
        "3 .[O]O O .    3 .[.]O . .    3 .[O]O O .\n",
        "B3 is alive and has 1 live neighbour, so it dies of isolation",
        "Its live neighbours: C3.",
        "counts a cell among its own neighbours",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!([wrong(&scratch, "-"), wrong(&scratch, "0.txt 1.txt")], [text.clone(), text]);
    assert!(wrong(&scratch, "- --lang fr").contains("parmi ses propres voisines"));

    let report: Value = serde_json::from_str(&wrong(&scratch, "- --json")).unwrap();
    let Value::Object(mistake) = &report["mistake"] else { panic!("{report}") };
    let fields =
        ["generation", "cell", "column", "row", "expected", "neighbours"].map(|it| &mistake[it]);
    assert_eq!(json!(fields), json!([1, "B3", 1, 2, false, ["C3"]]));
    assert_eq!(report["causes"][0]["faults"], json!(["counts-itself"]));
    assert_eq!(scratch.json("check all.txt --rule B3/S12")["correct"], true);
}

#[test]
fn the_edges_are_those_that_fit_unless_they_are_given() {
    let scratch = Scratch::new();
    scratch.write("all.txt", ".OOO.\n.....\n.....\n.....\n\n..O..\n..O..\n.....\n..O..\n");
    let report = scratch.json("check all.txt");
    assert_eq!((&report["correct"], &report["edges"]), (&json!(true), &json!("torus")));
    assert!(wrong(&scratch, "all.txt --edges dead").contains("at some edges only: bottom."));
}

#[test]
fn grids_that_cannot_be_compared_are_refused() {
    let scratch = Scratch::new();
    scratch.write("one.txt", BEFORE);
    scratch.write("small.txt", "010\n010\n010\n");
    scratch.write("cut.txt", format!("{BEFORE}\n{}", &AFTER[..20]));
    scratch.write("far.txt", format!("Gen 0\n{BEFORE}Gen 99999999999\n{AFTER}"));
    scratch.assert_refused("check one.txt", &["only one grid", "blank line"]);
    scratch.assert_refused("check one.txt small.txt", &["Grid 2 is 3×3", "5×5"]);
    scratch.assert_refused("check cut.txt", &["cut.txt: line 7", "2 rows"]);
    scratch.assert_refused("check far.txt", &["too much", "fewer generations"]);
    scratch.assert_refused("check missing.txt", &["missing.txt", "no such file"]);
    scratch.assert_refused("check -", &["standard input", "empty"]);
}
