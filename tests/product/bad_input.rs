//! Every refusal names its cause and a remedy, and has the right exit status.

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
        ("wide.rle", &["does not fit", "17000001"]),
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

/// `src/cli/tests.rs` tries the spellings of every option. These are the extremes that get past them.
#[test]
fn extreme_numbers_work_or_name_their_option() {
    const WHOLE: &[&str] = &["0", "1", "4294967295", "18446744073709551615"];
    const SIZES: &[&str] = &["1", "4294967295", "4294967295x1"];
    const RECORD: &str = "record glider --force -o out --frames 2 --resolution 8";
    let scratch = Scratch::new();
    for (command, options, values) in [
        ("run -n 1 --engine cpu", "--size --patch", SIZES),
        ("run -n 1 --engine gpu --edges open", "--size --patch", SIZES),
        ("run -n 0 --engine reference --edges open", "--size --patch", SIZES),
        ("run -n 1 --size 9 --stats a.csv", "--seed --stats-every --density", WHOLE),
        ("run block --size 9 --until-stable", "--generations", WHOLE),
        ("run glider -n 1", "--max-memory", &["1", "1e300"]),
        ("record --force -o out --frames 1 --resolution 8", "--size --patch", SIZES),
        ("record glider --force -o out --frames 1", "--resolution", SIZES),
        (RECORD, "--zoom", &["1e-6", "4096", "1e-6:4096"]),
        (RECORD, "--center", &["1e15,-1e15:-1e15,1e15"]),
        (RECORD, "--step", &["0", "1e-300"]),
        (RECORD, "--start", &["18446744073709551615"]),
        ("identify glider", "--limit", WHOLE),
        ("identify glider", "--size", SIZES),
        ("enumerate", "--cells", WHOLE),
        ("enumerate --cells 3", "--generations", WHOLE),
        ("enumerate --still-lifes", "--size", SIZES),
        ("enumerate --still-lifes --size 3", "--limit --max-cells", WHOLE),
        ("predecessors block --limit 2", "--margin --max-cells --timeout", WHOLE),
        ("predecessors block", "--size", SIZES),
        ("infer-rule block block", "--size", SIZES),
    ] {
        for (option, value) in options.split(' ').flat_map(|it| values.iter().map(move |v| (it, v)))
        {
            let arguments = format!("{command} {option} {value}");
            let output = scratch.command(&arguments).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            let error = message.split_once("error:").map_or("", |(_, error)| error);
            let is_named = output.status.code() == Some(2) && error.contains(option);
            assert!(output.status.success() || is_named, "{arguments}: {message}");
        }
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
