//! `lifescope census`.

use serde_json::{Value, json};

use crate::support::Scratch;

/// The report, after a check that it accounts for every live cell.
fn census(scratch: &Scratch, arguments: &str) -> Value {
    let found = scratch.json(&format!("census {arguments}"));
    let kinds = found["kinds"].as_array().unwrap().iter().map(|kind| &kind["population"]);
    let parts = kinds.chain([&found["unsettled"], &found["unexamined"]]);
    assert_eq!(found["population"], parts.map(|it| it.as_u64().unwrap()).sum::<u64>());
    found
}

#[test]
fn the_ash_of_a_torus_has_the_shares_of_flammenkamps_census() {
    let found = census(&Scratch::new(), "--size 1024 --density 37.5% --seed 1 -n 20000");
    let objects = found["objects"].as_object().unwrap();
    let total: f64 = objects.values().filter_map(Value::as_f64).sum();
    for (name, percent) in [
        ("blinker", 33.0f64),
        ("block", 32.3),
        ("beehive", 19.1),
        ("loaf", 6.0),
        ("boat", 5.4),
        ("tub", 1.2),
        ("pond", 1.2),
        ("ship", 0.8),
    ] {
        // Blinkers and beehives often come in fours, which doubles the standard deviation.
        let (expected, count) = (percent / 100.0 * total, objects[name].as_f64().unwrap());
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{name}: {count} of {total}");
    }
    assert_eq!(found["unsettled"], 0);
}

#[test]
fn a_world_is_stepped_as_by_run_and_its_objects_are_named_as_by_identify() {
    let scratch = Scratch::new();
    for (name, generations, engine) in [("r-pentomino", 1103, "cpu"), ("acorn", 5206, "hashlife")] {
        let found = census(&scratch, &format!("{name} -n {generations} --engine {engine}"));
        let fate = scratch.json(&format!("identify {name}"));
        assert_eq!(found["objects"], fate["objects"]);
        assert_eq!(found["population"], fate["final_population"]);
        assert_eq!(found["generation"], generations);
    }
    let world = "--size 99x70 --edges dead --rule B36/S23 --seed 3";
    let run = scratch.json(&format!("run {world} -n 50 --output later.rle"));
    let found = census(&scratch, &format!("{world} -n 50"));
    assert!(found["population"] == run["population"] && found["unsettled"] != 0);
    let again = census(&scratch, "later.rle");
    assert_eq!((&again["generation"], &again["kinds"]), (&json!(50), &found["kinds"]));
}

#[test]
fn the_text_says_what_is_not_counted_in_both_languages() {
    let scratch = Scratch::new();
    for (arguments, words) in [
        ("glider", "1 object. Every live cell|100.0|Glider|spaceship, c/4 diagonal|xq4_153"),
        ("blinker --lang fr", "1 objet.|100,0|Clignotant|oscillateur, période 2"),
        ("r-pentomino", "No object|5 cells are in no settled object|add --generations"),
        ("diehard -n 130", "Generation 130: 0 cells|No object"),
        ("--size 16 --rule B0/S8 --seed 1", "background is alive"),
    ] {
        let text = scratch.stdout(&format!("census {arguments}"));
        assert!(words.split('|').all(|words| text.contains(words)), "{text}");
    }
}

#[test]
fn a_world_of_too_many_cells_is_refused() {
    let arguments = "census gosper-glider-gun --engine hashlife -n 1000000000000";
    Scratch::new().assert_refused(arguments, &["too many", "10,000,000", "smaller world"]);
}
