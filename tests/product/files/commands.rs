//! What the commands print, write and refuse.

use std::collections::BTreeSet;
use std::fs::{self, File};

use serde_json::json;

use crate::support::Scratch;

const TORUS: &str = "#CXRLE Pos=3,-4 Gen=7\n#N Bar\n#O Nobody\n#C Three cells.\n\
                     x = 3, y = 1, rule = B36/S23:T20,10\n3o!\n";
const WIDE: &str = "x = 17000002, y = 900002\n2o$2o899999$17000000b2o$17000000b2o!";

/// What a command that must succeed prints on standard error.
fn warnings(scratch: &Scratch, arguments: &str) -> String {
    let output = scratch.command(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn info_reports_all_that_a_file_says() {
    let scratch = Scratch::new();
    scratch.write("bar.txt", TORUS);
    let expected = json!({
        "format": "rle", "rule": "B36/S23", "population": 3, "width": 3, "height": 1,
        "generation": 7, "top_left": [3, -4], "grid": {"edges": "torus", "width": 20, "height": 10},
        "name": "Bar", "author": "Nobody", "comments": ["Three cells."],
    });
    assert_eq!(scratch.json("info bar.txt"), expected);
    let text = scratch.stdout("info bar.txt");
    for fact in ["B36/S23 (HighLife)", "20x10, torus", "3x1, from (3, -4)", "Three cells."] {
        assert!(text.contains(fact), "{text}");
    }
}

#[test]
fn a_pattern_is_standard_input_a_file_a_library_name_or_an_apgcode() {
    let scratch = Scratch::new();
    scratch.write("block", TORUS);
    let stdin = File::open(scratch.path("block")).unwrap();
    let output = scratch.command("convert - -").stdin(stdin).output().unwrap();
    assert_eq!((&output.stdout[..], &output.stderr[..]), (TORUS.as_bytes(), &b""[..]));

    fs::create_dir(scratch.path("acorn")).unwrap();
    for (argument, population) in [("block", 3), ("acorn", 7), ("LWSS", 9), ("xs6_696", 6)] {
        assert_eq!(scratch.json(&format!("info {argument}"))["population"], population);
    }
    scratch.assert_refused("info gosper-glider-gnu", &["Did you mean gosper-glider-gun?"]);
    scratch.assert_refused("info missing.rle", &["missing.rle", "no such file"]);
    scratch.assert_refused("info .", &["folder"]);
    scratch.assert_refused("info -", &["standard input", "empty"]);
}

#[test]
fn convert_picks_the_format_by_extension_and_can_replace_its_own_input() {
    let scratch = Scratch::new();
    let formats = [
        ("RLE", "rle"),
        ("cells", "plaintext"),
        ("life", "life-1.06"),
        ("mc", "macrocell"),
        ("csv", "csv"),
        ("json", "json"),
    ];
    for (extension, format) in formats {
        for name in [format!("a.{extension}"), format!("a.{extension}.gz")] {
            scratch.write(&name, "bo$2bo$3o!");
            assert_eq!(warnings(&scratch, &format!("convert {name} {name}")), "");
            let info = scratch.json(&format!("info {name}"));
            assert_eq!((&info["format"], &info["population"]), (&json!(format), &json!(5)));
            let is_gzip = fs::read(scratch.path(&name)).unwrap().starts_with(b"\x1f\x8b");
            assert_eq!(is_gzip, name.ends_with(".gz"));
        }
    }
}

#[test]
fn a_refused_conversion_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("wide.rle", WIDE);
    scratch.write("old.cells", "OO");
    scratch.assert_refused("convert wide.rle old.cells", &["old.cells", "limit", ".rle"]);
    scratch.assert_refused("convert missing.rle old.cells", &["missing.rle"]);
    scratch.assert_refused("convert glider out.png", &["out.png", ".rle", ".cells"]);
    scratch.assert_refused("convert glider nowhere/out.rle", &["folder does not exist"]);
    scratch.assert_refused("convert glider .", &["is a folder"]);
    assert_eq!(scratch.read("old.cells"), "OO");
    assert_eq!(fs::read_dir(scratch.path(".")).unwrap().count(), 2);
}

#[test]
fn a_very_wide_pattern_needs_no_grid() {
    let scratch = Scratch::new();
    scratch.write("wide.rle", WIDE);
    for name in ["copy.rle", "copy.mc", "copy.lif"] {
        scratch.stdout(&format!("convert wide.rle {name}"));
        let info = scratch.json(&format!("info {name}"));
        let facts = ["population", "width", "height"].map(|field| info[field].as_u64().unwrap());
        assert_eq!(facts, [8, 17_000_002, 900_002], "{name}");
    }
}

#[test]
fn a_very_wide_pattern_fits_only_hashlife() {
    let scratch = Scratch::new();
    scratch.write("wide.rle", WIDE);
    scratch.assert_refused("run wide.rle --generations 1 --size 500", &["17000002x900002"]);
    scratch.assert_refused("run wide.rle --generations 1 --engine cpu", &["fit"]);
    assert_eq!(scratch.json("run wide.rle --generations 1")["engine"], "hashlife");
}

#[test]
fn a_run_that_is_too_large_for_its_format_is_not_lost() {
    let scratch = Scratch::new();
    scratch.write("apart.rle", "2o$2o12000$12000b2o$12000b2o!");
    scratch.write("end.cells.rle", "an older file");
    let run = "run apart.rle --generations 0 --engine reference --output end.cells";
    scratch.assert_refused(run, &["limit", "saved as end.cells.rle.rle"]);
    assert_eq!(scratch.json("info end.cells.rle.rle")["population"], 8);
    assert_eq!(scratch.read("end.cells.rle"), "an older file");
}

#[test]
fn what_is_lost_or_differs_from_golly_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("bar.rle", TORUS);
    scratch.write("corner.rle", "#CXRLE Pos=90,90\nx = 2, y = 2\n2o$2o!");
    scratch.write("drawn.cells", ".OOO.\n.....");
    scratch.write("b0.rle", "x = 1, y = 1, rule = B0/S8\no!");
    scratch.write("walls.rle", "x = 3, y = 1, rule = LifeHistory\nA.F!");
    assert_eq!(warnings(&scratch, "convert bar.rle bar.mc"), "");
    for (arguments, words) in [
        ("convert bar.rle bar.cells", &["bar.cells", "B36/S23:T20,10", "generation"][..]),
        ("convert bar.rle bar.csv", &["bar.csv", "B36/S23:T20,10", "generation"]),
        ("run corner.rle --size 9000 -n 0 --engine cpu -o far.cells", &["far.cells", "position"]),
        ("convert drawn.cells drawn.mc", &["drawn.mc", "5x2 grid"]),
        (
            "run --size 8 --rule B03/S23 -n 1 --engine cpu -o odd.rle",
            &["odd.rle", "Golly", "odd generations"],
        ),
        ("info odd.rle", &["odd.rle", "B0 without S8", "Golly"]),
        ("convert bar.rle bar.lif", &["bar.lif", "B36/S23:T20,10", "generation"]),
        ("info b0.rle", &["b0.rle", "B0 and S8", "Golly"]),
        ("info walls.rle", &["walls.rle", "boundary cells", "Golly"]),
    ] {
        let message = warnings(&scratch, arguments);
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
    }
}

#[test]
fn patterns_lists_the_library_and_each_name_opens() {
    let scratch = Scratch::new();
    let (listing, text) = (scratch.json("patterns"), scratch.stdout("patterns"));
    let patterns = listing.as_array().unwrap();
    assert!(patterns.len() >= 60);
    for pattern in patterns {
        let name = pattern["name"].as_str().unwrap();
        let info = scratch.json(&format!("info {name}"));
        assert_eq!(
            (&info["rule"], &info["population"]),
            (&pattern["rule"], &pattern["population"])
        );
        assert!(text.contains(name) && text.contains(pattern["description"].as_str().unwrap()));
    }
    let all =
        |field: &str| patterns.iter().map(|p| p[field].as_str().unwrap()).collect::<BTreeSet<_>>();
    assert_eq!(all("class").len(), 13);
    assert!(all("rule").is_superset(&["B3/S23", "B36/S23", "B2/S", "B3678/S34678"].into()));
}

#[test]
fn rules_lists_names_that_files_may_use() {
    let scratch = Scratch::new();
    let (listing, text) = (scratch.json("rules"), scratch.stdout("rules"));
    assert!(listing.as_array().unwrap().len() >= 20);
    for named in listing.as_array().unwrap() {
        let name = named["name"].as_str().unwrap();
        scratch.write("named.rle", format!("x = 1, y = 1, rule = {name}\no!"));
        assert_eq!(scratch.json("info named.rle")["rule"], named["rule"]);
        assert!(text.contains(name));
    }
}

#[test]
fn each_help_has_an_example_that_works() {
    let scratch = Scratch::new();
    scratch.write("download.lif", "#Life 1.06\n0 0\n");
    for command in ["info", "convert", "patterns", "rules"] {
        let help = scratch.stdout(&format!("{command} --help"));
        let example = help.split_once("Example:\n  lifescope ").unwrap().1;
        assert!(example.starts_with(command), "{help}");
        scratch.stdout(example);
    }
}

#[test]
fn a_french_title_names_a_pattern_unless_a_file_has_that_name() {
    let scratch = Scratch::new();
    assert_eq!(scratch.stdout("identify planeur"), scratch.stdout("identify glider"));
    scratch.assert_refused("identify planneur", &["Did you mean planeur?"]);
    scratch.write("planeur", "x = 3, y = 1\n3o!");
    assert_eq!(scratch.json("info planeur")["population"], 3);
}

#[test]
fn a_drawn_grid_gives_dead_edges_their_size_even_after_conversion() {
    let scratch = Scratch::new();
    // Against the top edge, this blinker lacks the cell above its middle.
    scratch.write("drawn.cells", ".OOO.\n.....\n.....\n.....\n");
    scratch.write("sized.txt", "4 5\n ***\n");
    for name in ["copy.cells", "copy.rle", "copy.csv", "copy.json"] {
        assert_eq!(warnings(&scratch, &format!("convert drawn.cells {name}")), "");
    }
    for name in ["drawn.cells", "sized.txt", "copy.cells", "copy.rle", "copy.csv", "copy.json"] {
        assert_eq!(scratch.json(&format!("info {name}"))["drawn_grid"], json!([5, 4]), "{name}");
        for size in ["", "--size 5x4"] {
            scratch
                .stdout(&format!("run {name} --edges dead {size} -n 1 --engine cpu -o next.csv"));
            let expected = "0,0,1,0,0\n0,0,1,0,0\n0,0,0,0,0\n0,0,0,0,0\n";
            assert_eq!(scratch.read("next.csv"), expected, "{name} {size}");
        }
    }
    scratch.assert_refused("run glider --edges dead -n 1", &["--size"]);
}

#[test]
fn boundary_cells_run_only_under_a_rule_that_is_given() {
    let scratch = Scratch::new();
    scratch.write("walls.rle", "x = 5, y = 1, rule = LifeHistory\n3A.F!");
    for command in ["run -n 1 --engine cpu", "identify", "predecessors --limit 1"] {
        scratch.assert_refused(&format!("{command} walls.rle"), &["boundary", "--rule B3/S23"]);
        scratch.stdout(&format!("{command} walls.rle --rule B3/S23"));
    }
    for command in ["record --frames 1 -o out", "view", "view --lesson"] {
        scratch.assert_refused(&format!("{command} walls.rle"), &["boundary", "--rule B3/S23"]);
    }
    let walls = lifescope::Pattern::open(scratch.path("walls.rle")).unwrap();
    assert!(lifescope::identify(&walls, 9).is_err_and(|it| it.to_string().contains("with_rule")));
    let rule = walls.rule();
    assert!(lifescope::identify(&walls.with_rule(rule), 9).is_ok());
}

#[test]
fn convert_turns_and_flips_the_cells_with_their_grid_and_prints_any_format() {
    let scratch = Scratch::new();
    scratch.write("l.cells", "OO.\n...\n");
    scratch.write("l.rle", "x = 3, y = 2, rule = B3/S23:T3,2\n2o!");
    for (options, rows) in [
        ("--turn 90", "01 01 00"),
        ("--turn 180", "000 011"),
        ("--rotate 270", "00 10 10"),
        ("--turn -90", "00 10 10"),
        ("--flip horizontal", "011 000"),
        ("--flip vertical", "000 110"),
        ("--flip diagonal", "10 10 00"),
        ("--turn 90 --flip vertical", "00 01 01"),
    ] {
        for name in ["l.cells", "l.rle"] {
            let table = scratch.stdout(&format!("convert {name} - --format csv {options}"));
            assert_eq!(table.replace(',', "").trim().replace('\n', " "), rows, "{name} {options}");
        }
    }
    assert!(scratch.stdout("convert l.rle --turn 90").contains(":T2,3"));
    scratch.stdout("convert glider out.txt.gz --format macrocell");
    assert_eq!(scratch.json("info out.txt.gz")["format"], "macrocell");
    scratch.assert_refused("convert glider - --turn 45", &["90", "270"]);
    scratch.write(
        "full.mc",
        format!(
            "[M2]\n{}\n4 1 1 1 1\n{}",
            "********$".repeat(8),
            String::from_iter((5..20).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)))
        ),
    );
    scratch.assert_refused("convert full.mc out.mc --turn 90", &["too many to turn"]);
}

#[test]
fn convert_writes_the_apgcode_of_an_object_that_has_one() {
    let scratch = Scratch::new();
    for (name, code) in [("glider", "xq4_153"), ("beehive", "xs6_696"), ("toad", "xp2_7e")] {
        assert_eq!(
            scratch.stdout(&format!("convert {name} - --format apgcode")),
            format!("{code}\n")
        );
    }
    scratch.write("bar.rle", TORUS);
    scratch.assert_refused("convert glider bar.rle --format apgcode", &["one pattern", "new file"]);
    scratch.stdout("convert bar.rle bar.apgcode");
    assert_eq!(scratch.read("bar.apgcode"), "xp2_7/b36s23\n");
    assert_eq!(scratch.json("info bar.apgcode")["rule"], "B36/S23");
    scratch.assert_refused("convert gosper-glider-gun bar.apgcode", &["no apgcode", "RLE"]);
    assert_eq!(scratch.read("bar.apgcode"), "xp2_7/b36s23\n");
}

#[test]
fn info_describes_several_patterns_and_goes_on_after_a_bad_one() {
    let scratch = Scratch::new();
    let (mut alone, both) = (scratch.json("info acorn"), scratch.json("info glider acorn"));
    alone["file"] = json!("acorn");
    assert_eq!((&both[0]["population"], &both[1]), (&json!(5), &alone));
    let output = scratch.command("info missing.rle acorn").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(output.stdout, format!("acorn:\n{}\n", scratch.stdout("info acorn")).as_bytes());
    assert!(String::from_utf8_lossy(&output.stderr).contains("missing.rle: no such file"));
}
