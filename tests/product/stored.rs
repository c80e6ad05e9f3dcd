//! Opens the frozen samples that the program's commands read. If one fails, so do people's files.
//!
//! The samples of `tests/stored/` never change: a new version gets a new one. The manifest is opened
//! in `film.rs`, and what the window and the tuner keep in the tests of `src/store/`.

use std::fs;

use lifescope::{Pattern, Space};

use crate::support::Scratch;

fn sample(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_seed_gives_the_soup_of_version_1_on_every_engine() {
    let (scratch, frozen) = (Scratch::new(), Pattern::open(sample("soup-1.rle")).unwrap());
    for engine in ["gpu", "cpu", "reference"] {
        let soup = "--seed 12345678901234567890 --size 141x19 --density 0.37";
        let cells = scratch.stdout(&format!("run {soup} --generations 0 --engine {engine} -o -"));
        assert_eq!(cells.parse::<Pattern>().unwrap(), frozen, "{engine}");
    }
}

#[test]
fn pattern_files_of_version_1_open_whole() {
    let scratch = Scratch::new();
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    // Plaintext has no place for the position, Life 1.06 none for notes, and neither for the generation.
    for (extension, (left, top), generation) in [
        ("rle", (-7, 3), 42),
        ("rle.gz", (-7, 3), 42),
        ("mc", (-7, 3), 42),
        ("lif", (-7, 3), 0),
        ("cells", (-1, -1), 0),
    ] {
        let name = format!("pattern-1.{extension}");
        let pattern = Pattern::open(sample(&name)).unwrap();
        assert!(pattern.cells().eq(glider.map(|(x, y)| (x + left, y + top))), "{name}");
        assert_eq!(
            (&*pattern.rule().to_string(), pattern.space(), pattern.generation()),
            ("B36/S23", Space::Torus(30, 21), generation),
            "{name}"
        );
        assert_eq!(pattern.warnings().next(), None, "{name}");
        pattern.save(scratch.path("again.rle")).unwrap();
        let notes = "#N Étoile\n#O The tests\n#C A glider on a torus.\n";
        assert_eq!(scratch.read("again.rle").contains(notes), extension != "lif", "{name}");
    }
}

#[test]
fn keyframes_of_version_1_give_their_film() {
    let scratch = Scratch::new();
    fs::copy(sample("keyframes-1.toml"), scratch.path("keys.toml")).unwrap();
    let record = "record --seed 3 --size 40x30 --colors plain --resolution 320x240";
    scratch.stdout(&format!("{record} --keyframes keys.toml --output film"));
    let frame = |folder, index| fs::read(scratch.path(&format!("{folder}/frame_00000{index}.png")));
    for (index, options, has_caption) in [
        (0, "--start 0 --zoom 8 --center 2.5,-1", false),
        (2, "--start 8 --zoom 4 --center 0,0", false),
        (3, "--start 14", true),
        (4, "--start 20", false),
    ] {
        scratch.stdout(&format!("{record} {options} --frames 1 --output still --force"));
        let differs = frame("film", index).unwrap() != frame("still", 0).unwrap();
        assert_eq!(differs, has_caption, "frame {index}");
    }
    assert!(frame("film", 5).is_err());
}
