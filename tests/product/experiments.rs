//! `--twin` and `--compare`, in `run` and in `record`.

use std::collections::HashSet;

use image::GenericImageView;

use crate::record::frame;
use crate::support::Scratch;

const WORLD: &str = "--size 96x64 --edges torus";

/// Writes a soup as a grid of ones and zeros, and the same with its first live cell cleared. Gives that cell.
fn soup_and_twin(scratch: &Scratch) -> String {
    scratch.stdout(&format!("run {WORLD} --seed 4 -n 0 -o a.csv"));
    let grid = scratch.read("a.csv");
    scratch.write("b.csv", grid.replacen('1', "0", 1));
    let column = grid.split(',').position(|cell| cell == "1").unwrap() as i64;
    format!("{},-32", column - 48)
}

/// The places in the files of the cells that differ after so many generations.
fn differing(scratch: &Scratch, generations: u32) -> HashSet<usize> {
    let [a, b] = ["a", "b"].map(|name| {
        let run = format!("run {name}.csv {WORLD} -n {generations} --engine reference -o end.csv");
        scratch.stdout(&run);
        scratch.read("end.csv").replace([',', '\n'], "").into_bytes()
    });
    (0..96 * 64).filter(|&index| a[index] != b[index]).collect()
}

#[test]
fn a_twin_differs_in_the_cells_that_two_runs_do_on_every_engine() {
    let scratch = Scratch::new();
    let twin = format!("run {WORLD} --seed 4 --twin {}", soup_and_twin(&scratch));
    let [early, late] = [60, 120].map(|generations| differing(&scratch, generations).len());
    assert!(late > 20, "the difference should spread, but is {late}");
    for engine in ["cpu", "gpu", "reference"] {
        assert_eq!(scratch.json(&format!("{twin} -n 120 --engine {engine}"))["differing"], late);
    }
    let table = scratch.stdout(&format!("{twin} -n 120 --stats - --stats-every 60"));
    let last_column = Vec::from_iter(table.lines().map(|line| line.rsplit(',').next().unwrap()));
    assert_eq!(last_column, ["differing", "1", &early.to_string(), &late.to_string()]);
    assert!(scratch.json(&format!("run {WORLD} -n 1")).get("differing").is_none());
}

#[test]
fn a_twin_leaps_with_hashlife_and_over_laps() {
    let scratch = Scratch::new();
    // The twin's gun is broken, so nearly all of the 10^12 / 6 cells of the gliders differ.
    let gun = scratch.json("run gosper-glider-gun -n 1e12 --twin -4,1");
    let [differing, population] = ["differing", "population"].map(|it| gun[it].as_u64().unwrap());
    assert!(population > 1 << 37 && differing.abs_diff(population) < 1000, "{gun}");
    assert_eq!(
        scratch.json("run glider --size 16 --edges torus -n 1e15 --twin 6,6")["differing"],
        0
    );
    assert_eq!(scratch.json("run glider -n 0 --twin 1000000000000,-5")["differing"], 1);
}

#[test]
fn a_recorded_twin_lights_exactly_the_cells_that_differ() {
    let scratch = Scratch::new();
    let cell = soup_and_twin(&scratch);
    let record = format!(
        "record {WORLD} --seed 4 --twin {cell} --colors plain --glow 0 --resolution 384x256"
    );
    scratch.stdout(&format!("{record} --start 119 --frames 2 -o frames"));
    let (picture, expected) = (frame(&scratch, "frames", 1), differing(&scratch, 120));
    // The graph lies at the top right.
    for index in (0..96 * 64).filter(|index| index % 96 < 50 || index / 96 > 24) {
        let [red, green, _] = picture[(4 * (index % 96) + 2, 4 * (index / 96) + 2)].0;
        let is_under_ring = index / 96 < 3;
        assert!(
            is_under_ring || (red != green) == expected.contains(&(index as usize)),
            "cell {index}"
        );
    }
    let other = record.replace(&cell, "0,0");
    scratch
        .assert_refused(&format!("{other} --start 119 --frames 2 -o frames --resume"), &["twin"]);
}

#[test]
fn each_pane_is_the_picture_of_its_rule_alone() {
    let scratch = Scratch::new();
    let record =
        "record --size 100 --seed 2 --density 30% --start 25 --zoom 3 --center 9,-4 --colors plain";
    let rules = ["life", "highlife", "maze", "B2/S"];
    let others = rules[1..].join(" --compare ");
    scratch.stdout(&format!("{record} --compare {others} --resolution 400x400 -o all.png"));
    let all = image::open(scratch.path("all.png")).unwrap();
    for (index, rule) in (0..).zip(rules) {
        scratch.stdout(&format!("{record} --rule {rule} --resolution 200x200 -o {index}.png"));
        let alone = image::open(scratch.path(&format!("{index}.png"))).unwrap();
        // Below the label, and within the dividers.
        let pane = all.view(index % 2 * 200 + 2, index / 2 * 200 + 60, 196, 138);
        assert!(pane.pixels().eq(alone.view(2, 60, 196, 138).pixels()), "{rule}");
    }
}

#[test]
fn experiments_that_cannot_be_made_are_refused_with_a_remedy() {
    let scratch = Scratch::new();
    let five = "--compare maze --compare coral --compare seeds --compare vote";
    for (arguments, words) in [
        ("run --size 10 -n 1 --twin 5,0", &["outside the grid", "from -5 to 4"][..]),
        ("view --size 10 --twin 0,-6", &["outside the grid"]),
        ("run glider -n 1 --twin 1.5,2", &["a cell such as"]),
        ("run glider -n 1 --twin 0,0 --when-full dead", &["other edges"]),
        ("run glider -n 1 --stats - --json", &["both need standard output"]),
        ("record glider --compare B0/S8 -o a.png", &["--compare B0/S8", "--edges torus"]),
        ("record --twin 0,0 --compare maze -o a.png", &["--twin", "--compare"]),
        (&format!("record --size 9 {five} -o a.png"), &["3 times at most"]),
    ] {
        scratch.assert_refused(arguments, words);
    }
}
