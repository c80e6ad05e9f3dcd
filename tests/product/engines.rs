//! The choice of an engine, the CPU engine, and `run --verify`.

use serde_json::Value;

use crate::record::frame;
use crate::support::{Scratch, assert_fails};

#[cfg(target_os = "linux")]
#[test]
fn with_no_graphics_driver_run_takes_the_cpu_and_says_so() {
    let mut command = Scratch::new().command("run acorn -n 5206");
    command.current_dir("/").env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none");
    let output = command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none").output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(text.contains("population 633") && text.contains("the CPU engine"), "{text}");
}

#[test]
fn the_cpu_engine_agrees_with_the_shader_on_open_full_and_repeating_worlds() {
    let scratch = Scratch::new();
    for (world, status) in [
        ("acorn -n 5206", 0),
        ("glider -n 20000", 0),
        ("acorn -n 5206 --max-memory 100K", 1),
        ("acorn -n 5206 --max-memory 100K --when-full dead", 0),
        ("--size 60 --seed 3 --until-stable", 0),
        ("diehard --until-stable", 0),
        ("--size 2500x2100 --seed 3 --patch 700 -n 1000", 0),
    ] {
        let [gpu, cpu] = ["gpu", "cpu"].map(|engine| {
            let arguments = format!("run {world} --engine {engine} --json -o out.rle");
            let output = scratch.command(&arguments).output().unwrap();
            assert_eq!(output.status.code(), Some(status), "{arguments}");
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let fields = ["generation", "population", "edges", "cycle_start", "period"];
            (fields.map(|field| report[field].clone()), scratch.read("out.rle"))
        });
        assert_eq!(gpu, cpu, "{world}");
    }
}

/// Makes Mesa's OpenGL look like that of a machine from before compute shaders.
#[cfg(target_os = "linux")]
pub const OPENGL_3_3: [(&str, &str); 4] = [
    ("WGPU_BACKEND", "gl"),
    ("MESA_GL_VERSION_OVERRIDE", "3.3"),
    ("MESA_GLSL_VERSION_OVERRIDE", "330"),
    ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object"),
];

const FILM: &str =
    "record acorn --start 800 --step 7 --frames 3 --colors plain --resolution 160x96";

fn engine_of(scratch: &Scratch, folder: &str) -> Value {
    serde_json::from_str::<Value>(&scratch.read(&format!("{folder}/lifescope.json"))).unwrap()["engine"].take()
}

#[test]
fn a_recording_is_the_same_on_each_engine_and_says_which_it_had() {
    let scratch = Scratch::new();
    let kind = scratch.json("doctor --kernel simple")["adapters"][0]["kind"].take();
    let usual = if kind == "software" { "cpu" } else { "gpu" };
    let choices =
        [("--engine gpu", "gpu"), ("--engine CPU", "cpu"), ("", usual), ("--kernel simple", "gpu")];
    for (index, (option, engine)) in choices.into_iter().enumerate() {
        scratch.stdout(&format!("{FILM} {option} -o out{index}"));
        assert_eq!(engine_of(&scratch, &format!("out{index}")), engine);
        assert!(frame(&scratch, &format!("out{index}"), 2) == frame(&scratch, "out0", 2));
    }
    for command in [&format!("{FILM} -o refused"), "view"] {
        scratch
            .assert_refused(&format!("{command} --engine cpu --kernel simple"), &["--engine gpu"]);
        scratch.assert_refused(&format!("{command} --engine reference"), &["auto", "gpu", "cpu"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Mesa's EGL"]
fn with_no_compute_shaders_the_cpu_engine_records_and_the_gpu_engine_is_refused() {
    let scratch = Scratch::new();
    let output = scratch.command(&format!("{FILM} -o old")).envs(OPENGL_3_3).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    scratch.stdout(&format!("{FILM} --engine gpu -o new"));
    let pairs = [frame(&scratch, "old", 2), frame(&scratch, "new", 2)];
    assert!(pairs[0].iter().zip(pairs[1].iter()).all(|(old, new)| old.abs_diff(*new) <= 2));
    assert_eq!(engine_of(&scratch, "old"), "cpu");
    let doctor = scratch.command("doctor").envs(OPENGL_3_3).output().unwrap();
    assert!(doctor.status.success(), "{doctor:?}");
    let mut command = scratch.command(&format!("{FILM} --engine gpu -o refused"));
    assert_fails(command.envs(OPENGL_3_3), 1, &["compute shaders", "--engine cpu"]);
}

#[test]
fn the_cpu_engine_takes_ten_billion_cells() {
    let scratch = Scratch::new();
    scratch.write("corner.rle", "#CXRLE Pos=49996,49996\nx = 3, y = 3\nbo$2bo$3o!");
    scratch.stdout("run corner.rle --size 100000 -n 48 -o lapped.rle --engine cpu");
    assert!(scratch.read("lapped.rle").starts_with("#CXRLE Pos=-49992,-49992 Gen=48"));
    assert_eq!(scratch.cells("lapped.rle"), scratch.cells("corner.rle"));
}

#[test]
fn verify_repeats_a_run_on_another_engine() {
    let scratch = Scratch::new();
    for (run, verifier) in [
        ("--size 333x257 --seed 1 -n 100 --engine gpu", "cpu"),
        ("acorn -n 5206 --max-memory 100K --when-full dead --engine gpu", "cpu"),
        ("--size 333x257 --seed 1 -n 100 --engine cpu", "reference"),
        ("r-pentomino -n 1103 --engine cpu", "cpu"),
        ("--size 40 --seed 1 --until-stable --engine reference", "cpu"),
    ] {
        assert_eq!(scratch.json(&format!("run {run} --verify"))["verified_by"], verifier, "{run}");
    }
    assert!(scratch.stdout("run glider -n 4 --verify").contains("Every cell is the same"));
}
