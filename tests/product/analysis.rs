//! `identify`, `enumerate`, `predecessors` and `infer-rule`.

use serde_json::json;

use crate::support::Scratch;

#[test]
fn identify_reports_each_class() {
    let scratch = Scratch::new();
    let found = scratch.json("identify r-pentomino");
    let objects = json!({"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1});
    assert_eq!((&found["settles_at"], &found["final_population"]), (&json!(1103), &json!(116)));
    assert_eq!((&found["objects"], &found["groups"]), (&objects, &json!(1)));
    for (arguments, class, period, displacement) in [
        ("block", "still-life", json!(1), json!([0, 0])),
        ("pulsar", "oscillator", json!(3), json!([0, 0])),
        ("xq4_6frc", "spaceship", json!(4), json!([0, 2])),
        ("diehard", "dies", json!(null), json!(null)),
        ("gosper-glider-gun", "gun", json!(30), json!([0, 0])),
        ("blinker-puffer", "puffer", json!(8), json!([-4, 0])),
        ("glider --size 8 --edges dead", "settles", json!(1), json!([0, 0])),
        ("block --rule B1/S1", "grows", json!(null), json!(null)),
        ("acorn --limit 500", "unknown", json!(null), json!(null)),
    ] {
        let found = scratch.json(&format!("identify {arguments}"));
        let fields = ["class", "period", "displacement"].map(|field| found[field].clone());
        assert_eq!(fields, [json!(class), period, displacement], "{arguments}");
    }
}

#[test]
fn identify_gives_the_figures_of_several_patterns_and_goes_on_after_a_bad_one() {
    let scratch = Scratch::new();
    let found = scratch.json("identify glider blinker acorn");
    let figures = |index: usize| {
        let fields = ["file", "speed", "apgcode", "bounding_box", "envelope", "heat"];
        json!(fields.map(|field| &found[index][field]))
    };
    assert_eq!(figures(0), json!(["glider", "c/4 diagonal", "xq4_153", [3, 3], [3, 3], 4.0]));
    assert_eq!(figures(1), json!(["blinker", null, "xp2_7", [3, 1], [3, 3], 4.0]));
    assert_eq!(figures(2), json!(["acorn", null, null, [7, 3], null, null]));
    assert_eq!(found[0], scratch.json("identify glider"));

    let output = scratch.command("identify pulsar missing.rle copperhead").output().unwrap();
    let [text, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    let words = ["pulsar:", "13×13, 15×15 over all phases, heat 42.7", "Its speed is c/10."];
    assert!(words.iter().all(|words| text.contains(words)), "{text}");
    assert!(errors.contains("error: missing.rle: no such") && errors.contains("1 of the 3"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn identify_says_up_to_which_generation_it_has_seen_what_it_has_not_proved() {
    let scratch = Scratch::new();
    assert!(scratch.json("identify gosper-glider-gun")["seen_until"].is_null());
    for (arguments, english, french) in [
        ("acorn --limit 500", "not seen to settle", "pas vu le motif se stabiliser"),
        ("block --rule B2/S", "seen to grow", "vu le motif croître"),
    ] {
        let found = scratch.json(&format!("identify {arguments}"));
        let last = found["seen_until"].as_u64().unwrap();
        assert_eq!(found["last_generation"], last);
        for (language, words) in [
            ("en", [english, &format!("up to generation {last},"), "not proved"]),
            ("fr", [french, &format!("jusqu'à la génération {last},"), "pas démontrée"]),
        ] {
            let text = scratch.stdout(&format!("identify {arguments} --lang {language}"));
            assert!(words.iter().all(|words| text.contains(words)), "{text}");
        }
    }
    let list = scratch.stdout("enumerate --cells 5 --generations 500 --lang en");
    assert!(list.contains("not seen to settle up to generation 500,"), "{list}");
}

#[test]
fn identify_takes_the_grid_of_a_file_as_run_does() {
    let scratch = Scratch::new();
    // These stripes swap places on their torus, and come apart from their ends anywhere else.
    scratch.write(
        "agar.rle",
        format!("x = 32, y = 32, rule = B3/S23:T32,32\n{}!", "32o$32o3$".repeat(8)),
    );
    scratch.write("box.rle", "x = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!");
    for (arguments, edges, class) in [
        ("agar.rle", "torus", "oscillator"),
        ("box.rle", "dead", "settles"),
        ("box.rle --size 12", "dead", "settles"),
        ("box.rle --edges torus", "torus", "spaceship"),
        ("box.rle --edges open", "open", "spaceship"),
    ] {
        let found = scratch.json(&format!("identify {arguments}"));
        assert_eq!(
            (&found["edges"], &found["class"]),
            (&json!(edges), &json!(class)),
            "{arguments}"
        );
        if found["displacement"] == json!([0, 0]) {
            let run = scratch.json(&format!("run {arguments} --until-stable"));
            assert_eq!(
                (&run["cycle_start"], &run["period"]),
                (&found["settles_at"], &found["period"])
            );
        }
    }
}

#[test]
fn identify_speaks_both_languages() {
    let scratch = Scratch::new();
    scratch.write("corner.cells", "OO\nO.\n");
    let english = scratch.stdout("identify glider --lang en");
    assert!(english.starts_with(".O.\n..O\nOOO\n"), "{english}");
    assert!(english.contains("period 4, 1 cell to the right and 1 cell down"), "{english}");
    for (pattern, term) in [
        ("block", "Stable."),
        ("corner.cells", "Presque stable"),
        ("diehard", "durée de vie limitée"),
    ] {
        let french = scratch.stdout(&format!("identify {pattern} --lang fr"));
        assert!(french.contains(term), "{french}");
    }
    assert_eq!(scratch.json("identify block --lang fr")["objects"], json!({"block": 1}));
}

#[test]
fn enumerate_lists_groups_and_still_lifes() {
    let scratch = Scratch::new();
    let groups = scratch.json("enumerate --cells 4");
    let patterns = groups["patterns"].as_array().unwrap();
    assert_eq!((&groups["count"], patterns.len()), (&json!(22), 22));
    assert_eq!(patterns.iter().filter(|pattern| pattern["class"] == "dies").count(), 5);
    assert!(scratch.stdout("enumerate --cells 3 --lang en").contains("OOO   Blinker"));

    let still = "enumerate --still-lifes --size 4x4";
    assert_eq!(scratch.json(&format!("{still} --edges dead"))["count"], 157);
    assert_eq!(scratch.json(&format!("{still} --merge-symmetric"))["count"], 29);
    assert!(
        scratch
            .stdout(&format!("{still} --lang en"))
            .ends_with("157 states that never change in all.\n")
    );

    // The RLE carries the grid and the position, so `run` finds it as still.
    let torus = scratch.json(&format!("{still} --edges torus"));
    let last = torus["patterns"].as_array().unwrap().last().unwrap();
    scratch.write("last.rle", last["rle"].as_str().unwrap());
    scratch.stdout("run last.rle --generations 1 --engine reference --output next.rle");
    assert_eq!(scratch.read("next.rle"), scratch.read("last.rle").replace("Gen=0", "Gen=1"));
}

#[test]
fn predecessors_tells_all_from_some_from_none() {
    let scratch = Scratch::new();
    scratch.write("full.cells", "OOO\nOOO\nOOO\n");
    scratch.write("corner.cells", "O..\n...\n...\n");
    for (arguments, count, status) in [
        ("block", 51, "all"),
        ("block --max-cells 3", 4, "all"),
        ("block --max-cells 3 --merge-symmetric", 1, "all"),
        ("blinker --limit 23", 23, "smallest"),
        ("blinker --margin 0", 0, "none"),
        ("blinker --margin 3 --max-cells 3", 1, "all"),
        ("full.cells --edges dead", 0, "none"),
    ] {
        let found = scratch.json(&format!("predecessors {arguments}"));
        assert_eq!(
            (&found["count"], &found["status"]),
            (&json!(count), &json!(status)),
            "{arguments}"
        );
        assert_eq!(found["patterns"].as_array().unwrap().len(), count);
    }
    assert_eq!(scratch.json("predecessors blinker")["patterns"][0]["rows"][0], "..O..");
    assert!(scratch.stdout("predecessors blinker --margin 0 --lang en").contains("None exists"));

    // A drawing keeps its place on the grid that it draws.
    for pattern in
        scratch.json("predecessors corner.cells --edges torus")["patterns"].as_array().unwrap()
    {
        scratch.write("before.rle", pattern["rle"].as_str().unwrap());
        let after = scratch.stdout("run before.rle --generations 1 --engine reference --output -");
        assert!(after.starts_with("#CXRLE Pos=-1,-1") && after.ends_with("\no!\n"), "{after}");
    }
}

#[test]
fn infer_rule_keeps_blank_rows_and_columns() {
    let scratch = Scratch::new();
    scratch.write("before.cells", ".....\n.....\n.OOO.\n.....\n.....\n");
    scratch.write("after.rle", "x = 5, y = 5\n$2bo$2bo$2bo!\n");
    let found = scratch.json("infer-rule before.cells after.rle");
    assert_eq!(found["birth"]["required"], json!([3]));
    assert_eq!(found["birth"]["forbidden"], json!([0, 1, 2]));
    assert_eq!(found["survival"]["required"], json!([2]));
    assert_eq!(found["survival"]["forbidden"], json!([1]));
    assert_eq!((&found["count"], &found["example"]), (&json!(4096), &json!("B3/S23")));

    scratch.write("blank.cells", ".....\n".repeat(5));
    assert_eq!(scratch.json("infer-rule before.cells blank.cells")["example"], "B/S3");

    scratch.write("lopsided.cells", ".....\n..O..\n..O..\n.....\n.....\n");
    let found = scratch.json("infer-rule before.cells lopsided.cells");
    assert_eq!((&found["possible"], &found["count"]), (&json!(false), &json!(0)));
    let text = scratch.stdout("infer-rule before.cells lopsided.cells --lang en");
    assert!(text.contains("C2 is dead, has 3 live neighbours, and is born."), "{text}");
    assert!(text.contains("C4 is dead, has 3 live neighbours, and stays dead."), "{text}");
}

#[test]
fn infer_rule_finds_the_rule_that_run_used() {
    let scratch = Scratch::new();
    let run = "run --engine reference --output";
    scratch.stdout(&format!("{run} a.rle --size 90x70 --seed 1 --density 0.5 --generations 0"));
    scratch.stdout(&format!("{run} b.rle a.rle --rule B0368/S1457 --generations 1"));
    let found = scratch.json("infer-rule a.rle b.rle");
    assert_eq!((&found["count"], &found["example"]), (&json!(1), &json!("B0368/S1457")));
    assert_eq!(scratch.json("infer-rule a.rle b.rle --edges dead")["possible"], false);

    // On the open plane the two boxes differ, and only the positions line the files up.
    scratch.stdout(&format!("{run} a.rle glider --generations 0"));
    scratch.stdout(&format!("{run} b.rle glider --generations 1"));
    scratch.assert_refused("infer-rule a.rle b.rle", &["a.rle", "--size"]);
    assert_eq!(scratch.json("infer-rule a.rle b.rle --size 8")["example"], "B3/S23");
}

#[test]
fn hopeless_and_meaningless_questions_are_refused() {
    let scratch = Scratch::new();
    scratch.write("empty.rle", "x = 0, y = 0\n!\n");
    scratch.write("far.lif", "#Life 1.06\n0 0\n4000000000000 4000000000000\n");
    for (arguments, words) in [
        ("identify glider --rule B0/S8", &["B0", "--size"][..]),
        ("identify pulsar --size 5", &["13x13", "--size"]),
        ("identify far.lif --edges dead", &["--size"]),
        ("enumerate", &["--cells", "--still-lifes"]),
        ("enumerate --cells 0", &["from 1 to 10"]),
        ("enumerate --cells 30", &["from 1 to 10"]),
        ("enumerate --cells 3 --size 4", &["--size"]),
        ("enumerate --still-lifes", &["--size"]),
        ("enumerate --still-lifes --size 20", &["20x20", "49"]),
        ("enumerate --still-lifes --size 4 --edges open", &["dead", "torus"]),
        ("predecessors breeder", &["2,500", "smaller"]),
        ("predecessors far.lif", &["2,500"]),
        ("predecessors block --margin 4000000000", &["--margin"]),
        ("predecessors block --size 4 --margin 1", &["--margin", "bounded"]),
        ("predecessors empty.rle", &["empty", "--size"]),
        ("--lesson breeder", &["26x26", "--lesson"]),
        ("--lesson --size 27", &["26x26"]),
        ("--lesson pulsar --size 4", &["13x13", "--size"]),
        ("--lesson --edges open", &["dead or torus"]),
        ("infer-rule block glider", &["2x2", "3x3", "blank rows"]),
        ("infer-rule far.lif far.lif --size 9", &["far.lif", "outside"]),
    ] {
        scratch.assert_refused(arguments, words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_what_a_search_has_found() {
    let scratch = Scratch::new();
    let output = std::fs::File::create(scratch.path("found.json")).unwrap();
    let child = crate::process::Process::start(
        scratch.command("enumerate --cells 10 --json").stdout(output),
    );
    assert_eq!(child.interrupt(), Some(130));
    let found: serde_json::Value = serde_json::from_str(&scratch.read("found.json")).unwrap();
    assert_eq!(found["complete"], false);
}
