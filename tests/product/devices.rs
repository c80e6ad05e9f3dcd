//! `lifescope doctor`, the choice of a device, and the kernel cache.

use serde_json::{Value, json};

use crate::process::Process;
use crate::support::{Scratch, assert_fails, wait_for};

fn assert_all_passed(report: &Value) {
    let checks = report["checks"].as_array().unwrap();
    assert!(checks.len() >= 6 && checks.iter().all(|check| check["failure"].is_null()), "{report}");
    assert_eq!(report["ok"], true);
}

#[test]
fn doctor_lists_measures_checks_and_remembers() {
    let scratch = Scratch::new();
    let output =
        scratch.command("doctor --json").env("LIFESCOPE_CACHE_DIR", "cache").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_all_passed(&report);
    let first = &report["adapters"][0];
    assert!(
        first["name"] == report["adapter"]
            && first["limits"]["texture_side"].as_u64() >= Some(2048)
    );
    assert!(report["largest_grid"]["side"].as_u64() >= Some(100_000));

    let rate = |kernel: &&Value| kernel["cell_updates_per_second"].as_f64().unwrap() as u64;
    let fastest = report["kernels"].as_array().unwrap().iter().max_by_key(rate).unwrap();
    assert_eq!(fastest["name"], report["kernel"]);
    let cache: Value = serde_json::from_str(&scratch.read("cache/kernels-1.json")).unwrap();
    let (key, entry) = cache["adapters"].as_object().unwrap().iter().next().unwrap();
    assert!(
        key.contains(first["driver"].as_str().unwrap()) && entry["fastest"] == report["kernel"]
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Mesa's EGL"]
fn the_engine_conforms_on_opengl() {
    let scratch = Scratch::new();
    let report = scratch.json("doctor --backend gl");
    assert_eq!(report["adapters"][0]["backend"], "gl");
    assert_all_passed(&report);
    let run = scratch.json("run --size 2500x1700 --seed 1 -n 100 --backend gl --verify");
    assert!(run["engine"] == "gpu" && run["verified_by"] == "cpu", "{run}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_driver_doctor_says_so_and_still_checks_the_cpu_engine() {
    let scratch = Scratch::new();
    let mut command = scratch.command("doctor --backend vulkan");
    let output =
        command.env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none").output().unwrap();
    let [text, message] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert_eq!(output.status.code(), Some(1));
    assert!(text.contains("Adapters: none") && text.contains("ok      the CPU engine"), "{text}");
    assert!(message.contains("no graphics adapter"), "{message}");
}

#[test]
fn a_device_is_chosen_by_number_or_name_and_a_wrong_one_is_explained() {
    let scratch = Scratch::new();
    let first = scratch.json("run glider -n 1 --adapter 1");
    let name = first["adapter"].as_str().unwrap().split(' ').next().unwrap().to_uppercase();
    assert_eq!(
        scratch.json(&format!("run glider -n 1 --adapter {name}"))["adapter"],
        first["adapter"]
    );
    for command in ["run glider -n 1", "record glider -o out --frames 1", "doctor", "bench"] {
        scratch.assert_refused(&format!("{command} --adapter abacus"), &["abacus", "1: "]);
    }
    scratch.assert_refused("doctor --report nowhere/report.md", &["nowhere"]);
    scratch.assert_refused("doctor --report - --json", &["--report", "file"]);
    scratch.assert_refused("run -n 1 --adapter 9", &["\"9\"", "--adapter", "1: "]);
    scratch.assert_refused("run -n 1 --backend glide", &["--backend", "vulkan"]);
    scratch.assert_refused("run -n 1 --kernel round", &["--kernel", "simple"]);
    scratch.assert_refused("run -n 1 --engine cpu --adapter 1", &["--engine gpu"]);
    let foreign = if cfg!(windows) { "metal" } else { "dx12" };
    assert_fails(&mut scratch.command(&format!("run -n 1 --backend {foreign}")), 1, &[foreign]);
}

/// Starts the GPU engine with so many milliseconds for measuring its kernels.
fn start_up(scratch: &Scratch, cache: &str, milliseconds: u32) {
    let mut command = scratch.command("run glider -n 0 --engine gpu");
    command.env("LIFESCOPE_CACHE_DIR", cache).env("LIFESCOPE_TUNING_MS", milliseconds.to_string());
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

fn cache_entry(scratch: &Scratch) -> Value {
    let cache: Value = serde_json::from_str(&scratch.read("cache/kernels-1.json")).unwrap();
    cache["adapters"].as_object().unwrap().values().next().unwrap().clone()
}

#[test]
fn start_up_measures_the_kernels_once_and_remembers_the_fastest() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("cache")).unwrap();
    scratch.write("cache/kernels-1.json", "{\"version\": 1, \"adap");
    start_up(&scratch, "cache", 600_000);
    let measured = cache_entry(&scratch);
    let candidates = ["soft-wide", "soft-narrow", "light", "wide", "deep"];
    assert!(candidates.iter().any(|name| measured["fastest"] == *name), "{measured}");

    // A second measurement would have no time, and would leave an attempt and no answer.
    start_up(&scratch, "cache", 0);
    assert_eq!(cache_entry(&scratch), measured);
}

#[test]
fn a_measurement_that_is_late_goes_on_while_the_program_runs() {
    let scratch = Scratch::new();
    let mut command =
        scratch.command("run --size 300 --seed 1 --rule B34/S34 -n 1e12 --engine gpu");
    command.env("LIFESCOPE_CACHE_DIR", "cache").env("LIFESCOPE_TUNING_MS", "0");
    let _running = Process::start(&mut command);
    wait_for("the fastest shape", || {
        let is_begun = scratch.path("cache/kernels-1.json").exists();
        (is_begun && cache_entry(&scratch)["fastest"].is_string()).then_some(())
    });
}

#[test]
fn start_up_gives_up_measuring_after_four_attempts_or_with_no_cache() {
    let scratch = Scratch::new();
    start_up(&scratch, "cache", 600_000);
    let mut cache: Value = serde_json::from_str(&scratch.read("cache/kernels-1.json")).unwrap();
    let given_up = json!({"fastest": null, "attempts": 4});
    cache["adapters"].as_object_mut().unwrap().values_mut().for_each(|it| *it = given_up.clone());
    scratch.write("cache/kernels-1.json", cache.to_string());
    start_up(&scratch, "cache", 600_000);
    assert_eq!(cache_entry(&scratch), given_up);
    scratch.write("file", "");
    start_up(&scratch, "file/cannot-be-made", 600_000);
}

#[test]
fn every_shape_agrees_with_the_cpu_on_a_grid_that_takes_tall_strips() {
    let scratch = Scratch::new();
    for kernel in ["soft-wide", "soft-narrow", "light", "wide", "deep", "simple"] {
        let report = scratch
            .json(&format!("run --size 4099x2101 --seed 1 -n 24 --kernel {kernel} --verify"));
        assert!(report["engine"] == "gpu" && report["verified_by"] == "cpu", "{report}");
    }
}

/// It checks what is reported, and nothing about how fast the machine is.
#[test]
fn bench_measures_every_shape_of_kernel() {
    let report = Scratch::new().json("bench --only shapes --kernel simple");
    assert!(report["adapter"].is_string() && report["brief"] == false, "{report}");
    let results = report["results"].as_array().unwrap();
    let shapes = match report["software"].as_bool().unwrap() {
        true => &["soft-wide", "soft-narrow", "simple"][..],
        false => &["light", "wide", "deep", "simple"],
    };
    assert_eq!(results.len(), shapes.len(), "{report}");
    for (result, shape) in results.iter().zip(shapes) {
        assert_eq!(result["name"], format!("kernel {shape}"));
        assert_eq!(result["unit"], "cell updates/s");
        // Five rounds that were really timed do not all take the same number of nanoseconds.
        let [least, median, most] = [&result["spread"][0], &result["value"], &result["spread"][1]]
            .map(|figure| figure.as_f64().unwrap());
        assert!(0.0 < least && least <= median && median <= most && least < most, "{result}");
    }
}

#[test]
fn the_log_shows_the_adapter_the_kernels_the_engine_and_timings_only_when_asked() {
    let scratch = Scratch::new();
    let run = "run glider --size 64 -n 4 --engine gpu --kernel simple";
    let log = |arguments: &str, filter: &str| {
        let output = scratch.command(arguments).env("RUST_LOG", filter).output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(b"Generation 4"));
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(log(run, ""), "");
    for text in
        [log(&format!("{run} -v"), ""), log(&format!("-v {run}"), ""), log(run, "lifescope=debug")]
    {
        for words in
            ["adapter: ", "compiled step::advance in", "on the GPU engine", "s of stepping"]
        {
            assert!(text.contains(words), "{words}: {text}");
        }
    }
}
