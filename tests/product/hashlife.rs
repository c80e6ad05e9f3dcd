//! HashLife through the commands: far generations, huge files, Life in Life, and Golly as its oracle.

use std::fs;

use crate::support::{Scratch, assert_fails};

const GOLLY: &str = "/usr/share/golly/Patterns";

#[test]
fn auto_goes_far_by_itself_and_says_which_engine_ran() {
    let scratch = Scratch::new();
    for (world, population, engine) in [
        ("acorn -n 1e12", 633, "hashlife"),
        ("gosper-glider-gun -n 3e15", 500_000_000_000_036u64, "hashlife"),
        ("acorn -n 5206 --engine hashlife --verify", 633, "hashlife"),
    ] {
        let report = scratch.json(&format!("run {world}"));
        assert!(report["population"] == population && report["engine"] == engine, "{report}");
    }
    scratch.stdout("run blinker --size 5 --metapixel -n 0 -o rows.rle");
    assert_eq!(scratch.json("run rows.rle -n 35328")["engine"], "hashlife");
    for world in
        ["acorn -n 5206", "--size 300 --seed 1 --edges open -n 3000", "glider --size 50 -n 1e9"]
    {
        assert_ne!(scratch.json(&format!("run {world}"))["engine"], "hashlife", "{world}");
    }
}

#[test]
fn what_is_saved_from_far_off_is_read_again_and_runs_on() {
    let scratch = Scratch::new();
    let population = |text: String| text.lines().next().unwrap().to_owned();
    let direct = population(scratch.stdout("run spacefiller -n 2e15 -o direct.mc"));
    scratch.stdout("run spacefiller -n 1e15 -o half.mc.gz");
    assert_eq!(population(scratch.stdout("run half.mc.gz -n 1e15 -o whole.mc")), direct);
    assert!(scratch.read("whole.mc") == scratch.read("direct.mc") && direct.len() > 80, "{direct}");

    scratch.assert_refused(
        "run spacefiller -n 1e15 -o big.rle",
        &["write .mc", "saved as big.rle.mc"],
    );
    assert!(scratch.stdout("info big.rle.mc").contains("250000000000009500000000000195"));
    scratch.assert_refused("convert whole.mc big.rle", &["write .mc"]);
    scratch.assert_refused("identify whole.mc", &["1,000,000,000,000,019,000,000,000,000,195"]);
    scratch.assert_refused("run whole.mc -n 1 --engine cpu", &["does not fit"]);
}

#[test]
fn the_end_of_the_plane_is_a_clear_stop_with_a_file_that_reads_back() {
    let scratch = Scratch::new();
    let output = scratch.command("run glider -n 1e19 -o end.rle").output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("2^60")
    );
    let info = scratch.json("info end.rle");
    assert!(
        info["population"] == 5 && info["top_left"][0].as_i64().unwrap() > (1 << 60) - 5,
        "{info}"
    );
}

#[test]
fn what_it_cannot_run_is_refused_with_a_remedy() {
    let scratch = Scratch::new();
    for (world, words) in [
        ("--seed 1 --engine hashlife", ["open plane", "--edges open"]),
        ("glider --size 9 --rule B03/S23 --engine hashlife", ["B0", "--engine auto"]),
        ("glider --when-full dead --engine hashlife", ["no grid", "--when-full dead"]),
        ("glider --size 9 --edges torus --metapixel", ["wrap", "--edges torus"]),
        ("--size 4000 --seed 1 --metapixel", ["4000x4000", "--size"]),
        ("turing-machine --engine hashlife --max-memory 9K", ["HashLife", "--max-memory"]),
    ] {
        scratch.assert_refused(&format!("run {world} -n 1"), &words);
        assert_fails(&mut scratch.command(&format!("record {world} --frames 1 -o f")), 2, &words);
    }
}

#[test]
fn statistics_are_those_of_the_dense_engine() {
    let scratch = Scratch::new();
    for engine in ["cpu", "hashlife"] {
        scratch.stdout(&format!(
            "run acorn -n 3000 --stats {engine}.csv --stats-every 77 --engine {engine}"
        ));
    }
    assert_eq!(scratch.read("cpu.csv"), scratch.read("hashlife.csv"));
}

#[test]
fn a_film_of_life_in_life_starts_on_machinery_and_resumes_to_the_same_frames() {
    let scratch = Scratch::new();
    let film = "record --size 4 --density 0.6 --metapixel --zoom 8:fit --step 1:9000 --frames 9 --resolution 160x90";
    scratch.stdout(&format!("{film} --seed 2 -o whole"));
    scratch.stdout(&format!("{film} --seed 2 -o cut"));
    let frame = |folder: &str, index: u32| scratch.path(&format!("{folder}/frame_{index:06}.png"));
    (5..9).for_each(|index| fs::remove_file(frame("cut", index)).unwrap());
    scratch.stdout(&format!("{film} -o cut --resume"));
    for index in 0..9 {
        let image = image::open(frame("whole", index)).unwrap().into_rgb8();
        assert!(image.pixels().any(|pixel| pixel[0] > 150), "frame {index} is dark");
        assert!(image == image::open(frame("cut", index)).unwrap().into_rgb8(), "frame {index}");
    }
}

#[test]
fn a_manifest_names_the_engine_that_took_over() {
    let scratch = Scratch::new();
    scratch.stdout("record acorn --start 1e9 --frames 1 --resolution 64 -o far");
    assert!(scratch.read("far/lifescope.json").contains(r#""engine": "hashlife""#));
    assert!(!scratch.path("far.json").exists());
}

#[test]
#[ignore = "needs Golly: scripts/test runs it"]
fn golly_agrees_on_its_own_patterns_and_reads_our_trees() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.json(&format!("run {GOLLY}/HashLife/metapixel-galaxy.mc.gz -n 32768"))["population"],
        6_917_150
    );
    for (file, generations) in [
        ("HashLife/metapixel-p216-gun.mc.gz", 1024),
        ("HashLife/catacryst.mc", 1 << 18),
        ("Life/Breeders/switch-engine-ping-pong.rle", 1 << 19),
    ] {
        let ours = scratch.json(&format!("run {GOLLY}/{file} -n {generations} -o ours.mc"));
        scratch.stdout(&format!("convert {GOLLY}/{file} first.mc"));
        scratch.bgolly(&format!(
            "-a HashLife -q -q -m {generations} -i {generations} -o theirs.mc first.mc"
        ));
        scratch.stdout("convert theirs.mc again.mc");
        let nodes = |name| {
            Vec::from_iter(
                scratch.read(name).lines().filter(|it| !it.starts_with('#')).map(str::to_owned),
            )
        };
        assert!(ours["engine"] == "hashlife" && nodes("ours.mc") == nodes("again.mc"), "{file}");
    }
}

#[test]
fn cells_that_fit_with_no_room_to_step_them_are_a_clear_stop() {
    let (scratch, world) = (Scratch::new(), "run --size 640x400 --seed 1 --metapixel -n 1");
    let tight = scratch.command(&format!("{world} --max-memory 1500KiB")).output().unwrap();
    let message = String::from_utf8_lossy(&tight.stderr);
    assert_eq!(tight.status.code(), Some(1));
    assert!(message.contains("stopped at generation 0") && message.contains("--max-memory"));
    assert_eq!(scratch.json(&format!("{world} --max-memory 4MiB"))["generation"], 1);
}
