//! Every refusal names its cause and a remedy, and has the right exit status.

use serde_json::{Value, json};

use crate::support::Scratch;

#[test]
fn bad_worlds_are_refused() {
    let scratch = Scratch::new();
    scratch.write("wide.rle", "x = 17000001, y = 1\no16999999bo!");
    scratch.write("late.rle", "#CXRLE Gen=18446744073709551615\nx = 1, y = 1\no!");
    scratch.write("prose.rle", "Dear diary");
    for (arguments, words) in [
        ("--rule B9/S23", &["--rule", "B9/S23"][..]),
        ("--size 0", &["--size", "at least 1"]),
        ("--size -5", &["--size", "at least 1"]),
        ("--size 99999999999", &["--size", "too big"]),
        ("--size 9000000x1", &["too big", "a side", "--size"]),
        ("--size 1000000", &["too big", "GiB", "--size"]),
        ("--size 9000000x1 --engine gpu", &["too big", "a side", "--size"]),
        ("--size 1000000 --engine gpu", &["too big", "GiB", "--size"]),
        ("--size 50000 --engine reference", &["reference", "--engine gpu"]),
        ("--density 25", &["--density", "25%"]),
        ("--seed abc", &["--seed", "whole number"]),
        ("--size 10 --patch 20", &["--patch", "--size"]),
        ("--patch 20x10 --symmetry rotate4", &["square"]),
        ("--edges open --rule B0/S8", &["B0", "--size"]),
        ("--edges open --size 9000 --max-memory 1M", &["--max-memory"]),
        ("glider --seed 4", &["--seed", "pattern"]),
        ("glider --edges torus", &["--size"]),
        ("gosper-glider-gun --size 20", &["36x9", "--size"]),
        ("missing.rle", &["missing.rle"]),
        ("prose.rle", &["prose.rle"]),
        ("wide.rle --engine cpu", &["does not fit", "17000001", "--engine hashlife"]),
        ("late.rle", &["--generations"]),
        ("glider --json -o -", &["--json", "--output"]),
        ("glider -o nowhere/out.rle", &["nowhere"]),
    ] {
        scratch.assert_refused(&format!("run -n 1 {arguments}"), words);
    }
}

#[test]
fn bad_recordings_are_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    for (arguments, words) in [
        ("-o out --frames 0", &["--frames"][..]),
        ("-o out --frames 1 --zoom 0", &["--zoom", "fit"]),
        ("-o out --frames 1 --resolution 100000", &["--resolution", "at most"]),
        ("-o out --frames 1 --colors rainbow", &["--colors", "activity"]),
        ("-o out --frames 1 --palette red", &["--palette", "ember"]),
        ("-o out.gif --frames 1 --fps 60", &["--fps"]),
        ("-o nowhere/out.gif --frames 1", &["nowhere"]),
        ("-o --force --frames 1", &["--output"]),
        ("-o file --frames 1", &["folder"]),
        ("-o out.mov --frames 1", &["PNG frames"]),
    ] {
        scratch.assert_refused(&format!("record glider {arguments}"), words);
    }
    assert!(!scratch.path("out").exists());
}

// `src/cli/tests.rs` tries the spellings of every option. The tests below take the extremes that get
// past those.
const U32: &str = "4294967295";
const U64: &str = "18446744073709551615";
const RECORD: &str = "record --force -o out --frames 2";

#[test]
fn extreme_numbers_that_cannot_work_are_refused_with_their_option_and_the_cause() {
    let row = "4294967295x1";
    let (sizes, huge) = (&[U32, row][..], &[U32, U64][..]);
    let scratch = Scratch::new();
    for (command, options, values, cause) in [
        ("run -n 1 --engine cpu", "--size --patch", sizes, "a side at most"),
        ("run -n 1 --engine gpu --edges open", "--size --patch", sizes, "a side at most"),
        ("run -n 0 --engine reference --edges open", "--size --patch", sizes, "cells at most"),
        ("run -n 1 --size 9 --stats a.csv", "--stats-every", &["0"], "from 1"),
        ("run -n 1 --size 9", "--density", huge, "from 0 to 1"),
        ("run glider -n 1", "--max-memory", &["1"], "need 16 KiB"),
        (RECORD, "--size --patch", sizes, "a side at most"),
        (RECORD, "--resolution", sizes, "pixels a side at most"),
        (RECORD, "--start", &huge[1..], "64 bits"),
        ("identify glider", "--size", &["1", row], "at least 3x3"),
        ("enumerate", "--cells", &["0", U32], "from 1 to 10"),
        ("enumerate", "--cells", &huge[1..], "whole number"),
        ("enumerate --still-lifes", "--size", sizes, "the most is 49"),
        ("enumerate --still-lifes --size 3", "--limit", &["0"], "from 1"),
        ("predecessors block", "--margin --size", &[U32], "the most is 2,500"),
        ("predecessors block", "--margin", &huge[1..], "whole number"),
        ("predecessors block", "--size", &["1", row], "at least 2x2"),
        ("infer-rule block block", "--size", &["1", U32, row], "draws a 2x2 grid"),
    ] {
        for option in options.split(' ') {
            for value in values {
                scratch.assert_refused(&format!("{command} {option} {value}"), &[option, cause]);
            }
        }
    }
}

/// Checks that `found` has every field of `expected`, at any depth.
fn assert_has(found: &Value, expected: &Value, arguments: &str) {
    match expected.as_object() {
        Some(fields) => fields.iter().for_each(|(key, it)| assert_has(&found[key], it, arguments)),
        None => assert_eq!(found, expected, "{arguments}"),
    }
}

#[test]
fn extreme_numbers_that_can_work_give_their_answer() {
    let (huge, all) = (&[U32, U64][..], &["0", "1", U32, U64][..]);
    let (positive, tiny) = (&all[1..], &all[..2]);
    // A lone cell dies, and so do those of a full torus.
    let died = || json!({"generation": 1, "population": 0});
    let glider = || json!({"class": "spaceship", "period": 4, "displacement": [1, 1]});
    let list = |count: u32, status: &str| json!({"count": count, "status": status});
    let (still, before) = ("enumerate --still-lifes --size 3", "predecessors block --limit 2");
    let scratch = Scratch::new();
    for (command, options, values, expected) in [
        ("run -n 1 --density 1 --engine cpu", "--size --patch", &["1"][..], died()),
        ("run -n 1 --density 1 --engine gpu --edges open", "--size --patch", &["1"], died()),
        (
            "run -n 0 --density 1 --engine reference --edges open",
            "--size --patch",
            &["1"],
            json!({"population": 1, "width": 1, "height": 1}),
        ),
        ("run -n 0 --size 9", "--density", &["0"], json!({"population": 0})),
        ("run -n 0 --size 9", "--density", &["1"], json!({"population": 81})),
        ("run block --until-stable", "-n", &["0"], json!({"generation": 0, "period": null})),
        ("run block --until-stable", "-n", positive, json!({"generation": 1, "period": 1})),
        ("run glider -n 1", "--max-memory", &["1e300"], json!({"generation": 1, "population": 5})),
        ("identify glider", "--limit", all, glider()),
        ("identify glider", "--size", &[U32], glider()),
        ("enumerate", "--cells", &["1"], json!({"count": 1, "complete": true})),
        ("enumerate --cells 3", "--generations", all, json!({"count": 5, "complete": true})),
        ("enumerate --still-lifes", "--size", &["1"], list(0, "none")),
        (still, "--limit", &["1"], list(1, "smallest")),
        (still, "--max-cells", tiny, list(0, "none")),
        (still, "--limit --max-cells", huge, list(11, "all")),
        (before, "--margin", &["0"], json!({"count": 2, "width": 2})),
        (before, "--margin", &["1"], json!({"count": 2, "width": 4})),
        (before, "--max-cells", tiny, list(0, "none")),
        (before, "--max-cells", huge, list(2, "smallest")),
        (before, "--timeout", all, list(2, "smallest")),
    ] {
        for option in options.split(' ') {
            for value in values {
                let arguments = format!("{command} {option} {value}");
                assert_has(&scratch.json(&arguments), &expected, &arguments);
            }
        }
    }
    for seed in [0, 1, u32::MAX.into(), u64::MAX] {
        assert_eq!(scratch.json(&format!("run -n 1 --size 9 --seed {seed}"))["seed"], seed);
    }
    for every in positive {
        scratch.stdout(&format!("run blinker -n 1 --stats a.csv --stats-every {every}"));
        assert_eq!(
            scratch.read("a.csv"),
            "generation,population,births,deaths\n0,3,0,0\n1,3,2,2\n"
        );
    }
}

#[test]
fn extreme_recordings_have_their_frames_and_keep_their_numbers() {
    let scratch = Scratch::new();
    let picture = |fields| json!({"picture": fields});
    for (options, side, expected) in [
        ("--size 1", 8, json!({"world": {"size": "1x1"}})),
        ("--patch 1", 8, json!({"world": {"size": "1920x1080", "soup": {"size": "1x1"}}})),
        ("glider", 1, picture(json!({"resolution": "1x1"}))),
        ("glider --zoom 1e-6", 8, picture(json!({"zoom": [1e-6, 1e-6]}))),
        ("glider --zoom 4096", 8, picture(json!({"zoom": [4096.0, 4096.0]}))),
        ("glider --zoom 1e-6:4096", 8, picture(json!({"zoom": [1e-6, 4096.0]}))),
        (
            "glider --center 1e15,-1e15:-1e15,1e15",
            8,
            picture(json!({"center": [[1e15, -1e15], [-1e15, 1e15]]})),
        ),
        ("glider --step 0", 8, picture(json!({"step": [0.0, 0.0]}))),
        ("glider --step 1e-300", 8, picture(json!({"step": [1e-300, 1e-300]}))),
    ] {
        scratch.stdout(&format!("{RECORD} {options} --resolution {side}"));
        let manifest = serde_json::from_str(&scratch.read("out/lifescope.json")).unwrap();
        assert_has(&manifest, &expected, options);
        let [first, second] = [0, 1].map(|index| crate::record::frame(&scratch, "out", index));
        assert_eq!([first.dimensions(), second.dimensions()], [(side, side); 2], "{options}");
        assert!(first == second || !options.contains("--step"), "{options}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_or_adapter_is_explained() {
    use crate::support::assert_fails;
    let scratch = Scratch::new();
    assert_fails(&mut scratch.command(""), 1, &["no display", "lifescope record"]);
    assert_fails(scratch.command("view glider").env("DISPLAY", "nonsense"), 1, &["no display"]);
    scratch.assert_refused("glider --loop", &["--loop"]);
    for arguments in ["run -n 1 --engine gpu", "record -o out --frames 1", "bench"] {
        let mut command = scratch.command(arguments);
        command
            .env("WGPU_BACKEND", "vulkan")
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none");
        assert_fails(&mut command, 1, &["no graphics adapter", "mesa-vulkan-drivers"]);
    }
}
