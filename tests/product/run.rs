//! `lifescope run`

use crate::support::Scratch;

#[test]
fn all_engines_write_the_same_file() {
    let scratch = Scratch::new();
    for world in [
        "--size 129x67 --seed 11 --rule B017/S1356",
        "--size 200x90 --seed 12 --edges dead --density 40% --symmetry rotate4",
        "--size 300 --patch 41x20 --seed 13 --symmetry mirror",
        "r-pentomino",
    ] {
        scratch.run_on_gpu(&format!("{world} -n 77 -o gpu.rle"));
        for engine in ["cpu", "reference"] {
            let report = scratch.json(&format!("run {world} -n 77 -o cpu.rle --engine {engine}"));
            assert_eq!(report["engine"], engine);
            assert_eq!(scratch.read("gpu.rle"), scratch.read("cpu.rle"), "{world} on {engine}");
        }
    }
}

#[test]
fn the_report_has_its_fields_and_every_spelling_gives_the_canonical_rule() {
    let scratch = Scratch::new();
    for (spelling, rule) in [
        ("B63/S521", "B36/S125"),
        ("b3s23", "B3/S23"),
        ("S23/B3", "B3/S23"),
        ("23/36", "B36/S23"),
        ("Conway", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("seeds", "B2/S"),
        ("Day&Night", "B3678/S34678"),
    ] {
        let mut report = scratch.json(&format!(
            "run --size 5x4 --density 100% --seed 2 --rule {spelling} -n 0 --engine reference"
        ));
        assert!(report["seconds"].take().is_f64());
        let expected = serde_json::json!({
            "generation": 0, "population": 20, "rule": rule, "edges": "torus", "width": 5, "height": 4,
            "engine": "reference", "adapter": null, "seconds": null, "seed": 2,
            "bounding_box": [5, 4], "top_left": [-2, -2],
        });
        assert_eq!(report, expected);
    }
}

#[test]
fn a_saved_run_carries_on_as_if_unbroken() {
    let scratch = Scratch::new();
    for world in
        ["--size 131x77 --seed 5 --rule highlife", "--size 64 --seed 5 --edges dead", "acorn"]
    {
        scratch.run_on_gpu(&format!("{world} -n 301 -o whole.rle"));
        scratch.run_on_gpu(&format!("{world} -n 100 -o parts.rle"));
        assert_eq!(scratch.run_on_gpu("parts.rle -n 201 -o parts.rle")["generation"], 301);
        assert_eq!(scratch.read("parts.rle"), scratch.read("whole.rle"), "{world}");
    }
}

#[test]
fn a_run_past_2_to_the_60_in_time_and_in_space_saves_a_file_that_opens() {
    let (scratch, near) = (Scratch::new(), (1u64 << 60) - 4);
    scratch.write("far.rle", format!("#CXRLE Pos={near},0 Gen={near}\nx = 3, y = 3\nbo$2bo$3o!"));
    // HashLife stops at the end of the plane, where a dense engine goes on.
    let output = scratch.command("run far.rle -n 40 -o last.rle").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("end of the plane"));
    assert_eq!(scratch.json("info last.rle")["generation"], near + 10);
    let output = scratch.command("run far.rle -n 40 --engine cpu -o further.rle").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("centred"));
    assert_eq!(scratch.json("info further.rle")["generation"], near + 40);
    assert_eq!(scratch.cells("further.rle"), scratch.cells("far.rle"));
}

#[test]
fn a_drawn_seed_is_shown_and_gives_the_soup_again() {
    let scratch = Scratch::new();
    let first = scratch.command("run --density 0.01 -n 0 -o -").output().unwrap();
    let message = String::from_utf8(first.stderr).unwrap();
    let options =
        message.lines().find_map(|line| line.strip_prefix("For this soup again, add:")).unwrap();
    assert!(first.stdout.starts_with(b"#CXRLE") && first.stdout.ends_with(b"!\n"));
    assert_eq!(
        scratch.stdout(&format!("run --density 0.01 {options} -n 0 -o -")).as_bytes(),
        first.stdout
    );
}

#[test]
fn a_full_open_grid_saves_its_last_right_generation_or_goes_on_with_dead_edges() {
    let scratch = Scratch::new();
    let output = scratch
        .command("run acorn -n 5206 --max-memory 100K -o last.rle --json --engine gpu")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("--max-memory") && message.contains("--when-full dead"), "{message}");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    scratch.run_on_gpu(&format!("acorn -n {} -o unlimited.rle", report["generation"]));
    assert_eq!(scratch.read("last.rle"), scratch.read("unlimited.rle"));

    let report = scratch.run_on_gpu("acorn -n 5206 --max-memory 100K --when-full dead -o dead.rle");
    assert!(report["generation"] == 5206 && report["edges"] == "dead");
    assert_eq!(scratch.run_on_gpu("dead.rle -n 0")["population"], report["population"]);
}

#[test]
fn a_grid_of_ten_billion_cells_is_right_at_its_far_corner() {
    let scratch = Scratch::new();
    scratch.write("corner.rle", "#CXRLE Pos=49996,49996\nx = 3, y = 3\nbo$2bo$3o!");
    scratch.run_on_gpu("corner.rle --size 100000 -n 48 -o lapped.rle");
    assert!(scratch.read("lapped.rle").starts_with("#CXRLE Pos=-49992,-49992 Gen=48"));
    assert_eq!(scratch.cells("lapped.rle"), scratch.cells("corner.rle"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_saves_the_generation_that_it_reached() {
    let scratch = Scratch::new();
    // This soup never settles. One that did would be far ahead by then, and slow to run again.
    let world = "--size 1000 --seed 1 --rule B2/S";
    let child = crate::process::Process::start(
        scratch
            .command(&format!("run {world} -n 1e15 -o kept.rle"))
            .stdout(std::process::Stdio::null()),
    );
    assert_eq!(child.interrupt(), Some(130));
    let generation = &scratch.json("info kept.rle")["generation"];
    scratch.run_on_gpu(&format!("{world} -n {generation} -o again.rle"));
    assert_eq!(scratch.read("kept.rle"), scratch.read("again.rle"));
}

#[test]
fn statistics_are_the_same_on_all_engines_and_add_up() {
    let scratch = Scratch::new();
    for options in
        ["r-pentomino -n 420", "--size 1100x300 --patch 99 --seed 1 -n 100 --stats-every 13"]
    {
        scratch.run_on_gpu(&format!("{options} --stats gpu.csv"));
        for engine in ["cpu", "reference"] {
            scratch.stdout(&format!("run {options} --stats cpu.csv --engine {engine}"));
            assert_eq!(scratch.read("gpu.csv"), scratch.read("cpu.csv"), "{options} on {engine}");
        }
    }
    scratch.run_on_gpu("blinker -n 5 --stats-every 2 --stats blinker.csv");
    assert_eq!(
        scratch.read("blinker.csv"),
        "generation,population,births,deaths\n0,3,0,0\n2,3,2,2\n4,3,2,2\n5,3,2,2\n"
    );
}

#[test]
fn until_stable_finds_the_first_repeat_and_the_period() {
    let scratch = Scratch::new();
    for (world, start, period) in [
        ("block", 0, 1),
        ("pentadecathlon", 0, 15),
        ("diehard", 130, 1),
        ("glider --size 31x7", 0, 868),
    ] {
        let report = scratch.run_on_gpu(&format!("{world} --until-stable -n 100000"));
        assert!(
            report["cycle_start"] == start
                && report["period"] == period
                && report["generation"] == start + period,
            "{world}: {report}"
        );
    }
    let soup = "--size 60 --seed 3 --until-stable";
    let (gpu, reference) = (
        scratch.run_on_gpu(soup),
        scratch.json(&format!("run {soup} --engine reference --stats rows.csv")),
    );
    assert!(
        gpu["cycle_start"].as_u64() > Some(100)
            && gpu["cycle_start"] == reference["cycle_start"]
            && gpu["period"] == reference["period"]
    );
    assert_eq!(
        scratch.read("rows.csv").lines().count() as u64,
        gpu["generation"].as_u64().unwrap() + 2
    );
    // On the open plane a glider never comes back.
    let report = scratch.run_on_gpu("glider --until-stable -n 3000");
    assert!(report["generation"] == 3000 && report["period"].is_null());
}
