//! A film in one file that a kill or a full disk cuts short still plays, and a video can be finished.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::limits::limit_files;
use super::{FILM, OLD};
use crate::film::{gif_frames, probe};
use crate::process::Process;
use crate::record::{frame, names};
use crate::support::{Scratch, assert_fails, wait_for};

/// The number of frames, all of which must decode with no complaint.
fn frames_in(scratch: &Scratch, name: &str) -> usize {
    if name.ends_with(".gif") {
        return gif_frames(scratch, name).len();
    }
    probe(scratch, name)["nb_read_frames"].as_str().unwrap().parse().unwrap()
}

fn size_of_file(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

/// After a kill, ffmpeg lives on until it has written the frames that it was given.
fn wait_until_closed(film: &Path) {
    let mut earlier = [u64::MAX; 10];
    wait_for("the film to be closed", || {
        earlier.rotate_left(1);
        earlier[9] = size_of_file(film);
        (earlier[0] == earlier[9]).then_some(())
    });
}

fn meets_a_full_disk(extension: &str) {
    let scratch = Scratch::new();
    let (name, partial) = (format!("a.{extension}"), format!("a.partial.{extension}"));
    let record = format!("{FILM} --fps 5 --frames 30 -o {name}");
    scratch.stdout(&record);
    let whole = fs::read(scratch.path(&name)).unwrap();
    let mut command = scratch.command(&record);
    limit_files(&mut command, whole.len() as u64 * 2 / 3);
    assert_fails(&mut command, 1, &[&format!("is kept as {partial}")]);
    assert!((5..30).contains(&frames_in(&scratch, &partial)), "{partial}");

    // Another try leaves both the earlier film and what the first try made.
    assert_fails(&mut command, 1, &[&format!("is kept as a.partial-2.{extension}")]);
    assert_eq!(names(&scratch, "").iter().filter(|it| it.ends_with(extension)).count(), 3);
    assert!(fs::read(scratch.path(&name)).unwrap() == whole);
}

fn is_killed(extension: &str) {
    let scratch = Scratch::new();
    let (name, partial) = (format!("a.{extension}"), format!("a.partial.{extension}"));
    scratch.write(&name, OLD);
    let mut command = scratch.command(&format!("{FILM} --fps 5 --frames 1e9 -o {name}"));
    let mut child = Process::start(command.stderr(File::create(scratch.path("said")).unwrap()));
    wait_for("some frames", || (size_of_file(&scratch.path(&partial)) > 15_000).then_some(()));
    child.signal(libc::SIGKILL);
    assert_eq!((child.exit_code(), &*scratch.read(&name)), (None, OLD));
    assert!(scratch.read("said").contains(&partial));
    wait_until_closed(&scratch.path(&partial));
    let frames = match extension {
        // A kill may leave part of a frame behind the trailer, where no player looks.
        "gif" => {
            use image::AnimationDecoder;
            let file = std::io::BufReader::new(File::open(scratch.path(&partial)).unwrap());
            let decoder = image::codecs::gif::GifDecoder::new(file).unwrap();
            decoder.into_frames().collect_frames().unwrap().len()
        }
        _ => frames_in(&scratch, &partial),
    };
    assert!(frames > 1, "{partial}");
}

#[test]
fn a_gif_that_is_cut_short_plays() {
    meets_a_full_disk("gif");
    is_killed("gif");
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn a_video_that_is_cut_short_plays() {
    for extension in ["mp4", "webm"] {
        meets_a_full_disk(extension);
        is_killed(extension);
    }
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn a_video_that_was_killed_or_interrupted_is_finished_with_every_frame_in_its_place() {
    let scratch = Scratch::new();
    let film = "record --size 32 --seed 1 --rule B2/S --colors plain --frames 900";
    scratch.stdout(&format!("{film} --resolution 32 -o cells"));
    for extension in ["mp4", "webm"] {
        let name = format!("l'a.{extension}");
        let record = format!("{film} --resolution 128 -o {name} --resume --fps");
        for (mark, signal) in [("partial", libc::SIGKILL), ("partial-2", libc::SIGINT)] {
            let mut child = Process::start(&mut scratch.command(&format!("{record} 5")));
            let partial = scratch.path(&format!("l'a.{mark}.{extension}"));
            wait_for("some frames", || (size_of_file(&partial) > 20_000).then_some(()));
            child.signal(signal);
            child.exit_code();
            wait_until_closed(&partial);
        }
        scratch.assert_refused(&format!("{record} 6"), &["5 frames a second"]);
        scratch.stdout(&format!("{record} 5"));
        assert_eq!(names(&scratch, "").iter().filter(|it| it.contains(extension)).count(), 2);

        let decode = "-vf scale=32:32:flags=area -pix_fmt gray -f rawvideo -".split(' ');
        let greys = Command::new("ffmpeg")
            .arg("-i")
            .arg(scratch.path(&name))
            .args(decode)
            .output()
            .unwrap()
            .stdout;
        assert_eq!(greys.len(), 900 * 32 * 32, "{extension}");
        for (index, greys) in (0..).zip(greys.chunks(32 * 32)) {
            let cells = frame(&scratch, "cells", index);
            assert!(
                cells.pixels().zip(greys).all(|(cell, grey)| cell[0].abs_diff(*grey) < 100),
                "{index}"
            );
        }
    }
}
