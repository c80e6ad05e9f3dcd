//! `run` and `record` on a device that is lost or runs out of memory while they work.

use crate::faulty_driver::FaultyDriver;
use crate::film::{gif_frames, probe};
use crate::record::{frame, names};
use crate::support::{Scratch, assert_fails};

const OLD: &str = "an earlier file";
/// A fault, the call in which it strikes, and what the error must say.
type Fault = (&'static str, &'static str, &'static str);
const FAULTS: [Fault; 3] = [
    ("lost", "vkQueueSubmit", "was lost"),
    ("lost", "vkWaitSemaphores", "was lost"),
    ("full", "vkCreateBuffer", "out of memory"),
];

/// Runs a command whose device fails in the 500th such call, when it is well under way. Gives its error.
fn failure(scratch: &Scratch, arguments: &str, (fault, function, words): Fault) -> String {
    // With a kernel named, no second process measures the device and meets the fault.
    let mut command = scratch.command(&format!("{arguments} --kernel simple"));
    let driver = FaultyDriver::under(&mut command, scratch);
    driver.fail(fault, function, 500);
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    let is_error = |line: &&str| !line.starts_with("Until it is finished, the film is in");
    let message = Vec::from_iter(stderr.lines().filter(is_error)).join("\n") + "\n";
    assert!(
        driver.has_struck() && output.status.code() == Some(1),
        "{fault} {function}: {message}"
    );
    assert!(
        output.stdout.is_empty() && message.lines().count() == 1,
        "{fault} {function}: {message}"
    );
    assert!(message.contains(words), "{fault} {function}: {message}");
    assert!(
        !names(scratch, "").iter().any(|name| name.starts_with(".lifescope")),
        "{fault} {function}"
    );
    message
}

#[test]
fn a_run_keeps_its_rows_and_a_generation_to_go_on_from() {
    for fault in FAULTS {
        let scratch = Scratch::new();
        scratch.write("ash.rle", OLD);
        scratch.write("rows.csv", OLD);
        // The glider never lets the grid rest.
        let run = "run glider --size 32x31";
        let message = failure(
            &scratch,
            &format!("{run} -n 1e15 -o ash.rle --stats rows.csv --stats-every 60"),
            fault,
        );
        assert_eq!(scratch.read("ash.rle"), OLD);

        let rows = scratch.read("rows.csv");
        let last = rows.lines().last().unwrap().split(',').next().unwrap();
        assert!(message.contains(&format!("up to generation {last} are in rows.csv")), "{message}");
        scratch.stdout(&format!("{run} -n {last} --engine cpu --stats right.csv --stats-every 60"));
        assert_eq!(rows, scratch.read("right.csv"));

        let copy = names(&scratch, "").into_iter().find(|name| name.starts_with("ash.generation-"));
        let copy = copy.filter(|name| message.contains(name)).expect(&message);
        let generation = &scratch.json(&format!("info {copy}"))["generation"];
        scratch.stdout(&format!("{run} -n {generation} --engine cpu -o right.rle"));
        assert!(generation.as_u64() > Some(0) && scratch.read(&copy) == scratch.read("right.rle"));
    }
}

#[test]
fn a_folder_resumes_to_the_frames_of_an_unbroken_recording() {
    let scratch = Scratch::new();
    let record = "record --size 64 --seed 1 --resolution 64 --frames 200 --caption --engine gpu";
    scratch.stdout(&format!("{record} -o whole"));
    for (case, fault) in FAULTS.into_iter().enumerate() {
        let out = format!("out{case}");
        let message = failure(&scratch, &format!("{record} -o {out}"), fault);
        let kept = names(&scratch, &out).len() - 1;
        assert!(
            message.contains(&format!("{kept} frame")) && message.contains("--resume"),
            "{message}"
        );
        scratch.stdout(&format!("{record} -o {out} --resume"));
        assert!(
            (0..200).all(|index| frame(&scratch, &out, index) == frame(&scratch, "whole", index))
        );
    }
}

/// `count` gives the frames of the film, once it has played to its end.
fn a_film_is_closed(name: &str, count: impl Fn(&Scratch) -> String) {
    for fault in FAULTS {
        let scratch = Scratch::new();
        let record = format!("record --size 64 --seed 1 --resolution 64 --frames 1e9 -o {name}");
        let message = failure(&scratch, &record, fault);
        assert!(
            message.contains(&format!(". {} frames are in {name}", count(&scratch))),
            "{message}"
        );
        assert!(scratch.path(&format!("{name}.json")).exists());
    }
}

#[test]
fn a_gif_is_closed_so_that_it_plays() {
    a_film_is_closed("a.gif", |scratch| gif_frames(scratch, "a.gif").len().to_string());
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn a_video_is_closed_so_that_it_plays() {
    a_film_is_closed("a.mp4", |scratch| {
        probe(scratch, "a.mp4")["nb_read_frames"].as_str().unwrap().to_owned()
    });
}

#[test]
fn a_device_that_fails_at_once_leaves_earlier_files() {
    let scratch = Scratch::new();
    let files = ["a.csv", "a.gif", "a.rle"];
    files.iter().for_each(|name| scratch.write(name, OLD));
    for arguments in [
        "run glider -n 9 -o a.rle --stats a.csv",
        "record glider --frames 9 --resolution 8 --force -o a.gif",
    ] {
        let mut command = scratch.command(&format!("{arguments} --kernel simple"));
        FaultyDriver::under(&mut command, &scratch).fail("lost", "vkQueueSubmit", 0);
        assert_fails(&mut command, 1, &["was lost"]);
    }
    assert!(names(&scratch, "") == files && files.iter().all(|name| scratch.read(name) == OLD));
}
