//! `lifescope record`: videos, camera moves, manifests and resuming.

use std::process::Command;

use image::AnimationDecoder;
use serde_json::Value;

use crate::process::Process;
use crate::record::{frame, names};
#[cfg(unix)]
use crate::support::assert_fails;
use crate::support::{Scratch, wait_for};

/// The first stream of a video, after decoding all of it.
pub fn probe(scratch: &Scratch, name: &str) -> Value {
    let mut command = Command::new("ffprobe");
    command
        .args(["-v", "error", "-count_frames", "-show_streams", "-of", "json"])
        .arg(format!("file:{}", scratch.path(name).display()));
    let output = command.output().expect("ffprobe is missing");
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["streams"][0].take()
}

pub fn gif_frames(scratch: &Scratch, name: &str) -> Vec<image::Frame> {
    let bytes = std::fs::read(scratch.path(name)).unwrap();
    assert_eq!(bytes.last(), Some(&b';'), "{name} has no end mark");
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(bytes)).unwrap();
    decoder.into_frames().collect_frames().unwrap()
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn videos_have_every_frame_in_a_format_for_browsers_whatever_their_names() {
    let scratch = Scratch::new();
    for (name, codec) in [("-a:b%03d.mp4", "h264"), ("$(x);'é'.WebM", "vp9")] {
        let record = format!(
            "record --size 99 --seed 1 --frames 7 --fps 24 --resolution 99x51 --output {name}"
        );
        scratch.stdout(&record);
        let stream = probe(&scratch, name);
        assert!(stream["codec_name"] == codec && stream["pix_fmt"] == "yuv420p", "{stream}");
        assert!(
            stream["nb_read_frames"] == "7"
                && stream["r_frame_rate"] == "24/1"
                && stream["width"] == 100,
            "{stream}"
        );
        assert!(scratch.read(&format!("{name}.json")).contains("\"seed\": 1"));
        scratch.assert_refused(&record, &["already exists", "--force"]);
        assert!(scratch.stdout(&format!("{record} --resume")).starts_with("7 frames"));
        scratch.stdout(&format!("{record} --force"));
    }
    assert_eq!(names(&scratch, "").len(), 4);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn an_interrupted_video_plays() {
    let scratch = Scratch::new();
    let child = Process::start(
        &mut scratch
            .command("record --size 64 --seed 1 --resolution 64 --frames 999999 -o cut.mp4"),
    );
    let partial = scratch.path("cut.partial.mp4");
    wait_for("ffmpeg to write", || partial.metadata().ok().filter(|file| file.len() > 0));
    assert_eq!(child.interrupt(), Some(130));
    assert_ne!(probe(&scratch, "cut.mp4")["nb_read_frames"].as_str().unwrap(), "0");
}

#[cfg(unix)]
#[test]
fn a_missing_or_failing_ffmpeg_is_explained_and_the_old_film_stays() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    scratch.write("old.mp4", "precious");
    let mut command =
        scratch.command("record glider --frames 50 --resolution 400 -o old.mp4 --force");
    command.env("PATH", scratch.path(""));
    assert_fails(&mut command, 1, &["need ffmpeg", "PNG"]);
    scratch.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 3\n");
    std::fs::set_permissions(scratch.path("ffmpeg"), std::fs::Permissions::from_mode(0o755))
        .unwrap();
    assert_fails(&mut command, 1, &["Unknown encoder"]);
    scratch.write("ffmpeg", "#!/bin/sh\necho ' V....D libvpx-vp9'\n");
    assert_fails(&mut command, 1, &["without libx264", "record to .webm", "full build"]);
    assert_eq!((scratch.read("old.mp4"), names(&scratch, "").len()), ("precious".to_owned(), 2));
}

#[test]
fn a_gif_has_the_frames_of_the_folder_at_the_right_rate() {
    let scratch = Scratch::new();
    let record = "record --size 40 --seed 1 --frames 6 --resolution 40 --colors plain -o";
    scratch.stdout(&format!("{record} out"));
    scratch.stdout(&format!("{record} out.gif"));
    let frames = gif_frames(&scratch, "out.gif");
    let duration: std::time::Duration =
        frames.iter().map(|frame| std::time::Duration::from(frame.delay())).sum();
    assert_eq!((frames.len(), duration.as_millis()), (6, 200));
    for (index, picture) in (0..).zip(frames) {
        assert_eq!(
            image::DynamicImage::from(picture.into_buffer()).into_rgb8(),
            frame(&scratch, "out", index)
        );
    }
}

#[test]
fn a_killed_recording_resumes_to_the_same_frames() {
    const FRAMES: u32 = 120;
    let scratch = Scratch::new();
    for (case, film) in [
        "--size 300 --zoom 6:fit --step 0.3:3 --colors age --caption",
        "--size 40 --rule seeds --edges open --step 5 --follow",
    ]
    .into_iter()
    .enumerate()
    {
        let record = format!("record {film} --frames {FRAMES} --resolution 320x200");
        let (broken, whole) = (format!("broken{case}"), format!("whole{case}"));
        let child = Process::start(&mut scratch.command(&format!("{record} -o {broken}")));
        wait_for("some frames", || {
            scratch.path(&format!("{broken}/frame_000045.png")).exists().then_some(())
        });
        drop(child);
        // However far it got, there is a gap to fill and a draft to clear away.
        std::fs::remove_file(scratch.path(&format!("{broken}/frame_000040.png"))).unwrap();
        scratch.write(&format!("{broken}/.lifescope-cut.part"), "half a frame");

        scratch.assert_refused(
            &format!("{record} -o {broken} --resume --palette ice"),
            &["palette", "ember"],
        );
        scratch.assert_refused(&format!("{record} -o {broken} --resume --seed 1e12"), &["seed"]);
        scratch.stdout(&format!("{record} -o {broken} --resume"));
        let manifest: Value =
            serde_json::from_str(&scratch.read(&format!("{broken}/lifescope.json"))).unwrap();
        scratch
            .stdout(&format!("{record} -o {whole} --seed {}", manifest["world"]["soup"]["seed"]));
        assert_eq!(names(&scratch, &broken), names(&scratch, &whole));
        for index in 0..FRAMES {
            assert!(
                frame(&scratch, &broken, index) == frame(&scratch, &whole, index),
                "{film}: frame {index}"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_resumes_after_a_full_disk() {
    let scratch = Scratch::new();
    let record = "record --size 64 --seed 1 --frames 30 --resolution 64 -o out";
    scratch.stdout(record);
    let expected = frame(&scratch, "out", 10);
    std::fs::remove_file(scratch.path("out/frame_000010.png")).unwrap();
    std::os::unix::fs::symlink("/dev/full", scratch.path("out/frame_000010.png")).unwrap();
    assert_fails(
        &mut scratch.command(&format!("{record} --resume")),
        1,
        &["No space left", "10 frames are in out", "--resume"],
    );
    std::fs::remove_file(scratch.path("out/frame_000010.png")).unwrap();
    scratch.stdout(&format!("{record} --resume"));
    assert_eq!((frame(&scratch, "out", 10), names(&scratch, "out").len()), (expected, 31));
}

/// If this fails, recordings that people have started can no longer be resumed.
#[test]
fn a_manifest_of_version_1_resumes_and_others_are_left_alone() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("out")).unwrap();
    let frozen = include_str!("../stored/manifest-1.json");
    let record = "record --size 50x40 --density 0.3 --frames 3 --step 0.5:2 --zoom 4:fit --center 1,2 --resolution 64 -o out --resume";
    for (manifest, words) in [
        (&frozen.replacen("\"version\": 1", "\"version\": 9", 1)[..], "newer"),
        (&frozen[..99], "damaged"),
    ] {
        scratch.write("out/lifescope.json", manifest);
        scratch.assert_refused(record, &[words]);
    }
    scratch.write("out/lifescope.json", frozen);
    let old_frame = image::RgbImage::new(64, 64);
    old_frame.save(scratch.path("out/frame_000000.png")).unwrap();
    scratch.assert_refused(&format!("{record} --palette ice"), &["palette"]);
    assert!(frame(&scratch, "out", 0) == old_frame);
    for is_outdated in [true, false] {
        let output = scratch.command(record).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && said.contains("look has changed") == is_outdated,
            "{said}"
        );
    }
    scratch.stdout(&record.replace("out --resume", "fresh --seed 12345"));
    assert_eq!(names(&scratch, "out").len(), 4);
    assert!((0..3).all(|index| frame(&scratch, "out", index) == frame(&scratch, "fresh", index)));
}

#[test]
fn a_followed_spaceship_stays_in_the_middle() {
    let scratch = Scratch::new();
    scratch.stdout("record lwss --follow --zoom 4 --step 6 --frames 150 --resolution 200x120 --colors plain -o out");
    for index in 0..150 {
        let image = frame(&scratch, "out", index);
        let columns: Vec<_> = image
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[0] > 128)
            .map(|(x, ..)| x)
            .collect();
        assert!(
            columns.len() > 100 && columns.iter().all(|x| (70..130).contains(x)),
            "frame {index}"
        );
    }
}

#[test]
fn keyframes_give_the_frames_that_options_would_and_captions_only_add_to_them() {
    let scratch = Scratch::new();
    let keys = "\u{feff}version = 1\r\n[[keyframe]]\r\nframe = 0\r\nzoom = 9\r\n[[keyframe]]\r\nframe = 4\r\ngeneration = 8\r\nzoom = 'fit'\r\n";
    scratch.write("keys.toml", keys);
    scratch.write("titled.toml", format!("{keys}caption = 'Émergence'"));
    let record = "record --size 90 --seed 1 --resolution 320x180";
    scratch.stdout(&format!("{record} --keyframes keys.toml -o keyed"));
    scratch.stdout(&format!("{record} --frames 5 --step 2 --zoom 9:fit -o ramped"));
    scratch.stdout(&format!("{record} --keyframes titled.toml --caption -o titled"));
    assert!(
        (0..5).all(|index| frame(&scratch, "keyed", index) == frame(&scratch, "ramped", index))
    );
    let changed_rows = |index| {
        let (bare, titled) = (frame(&scratch, "keyed", index), frame(&scratch, "titled", index));
        [15, 80, 145].map(|y| (0..320).any(|x| bare[(x, y)] != titled[(x, y)]))
    };
    assert_eq!([3, 4].map(changed_rows), [[true, false, false], [true, false, true]]);
    scratch.write("bad.toml", "[[keyframe]]\nframe = -1");
    scratch
        .assert_refused(&format!("{record} --keyframes bad.toml -o bad"), &["bad.toml", "line 2"]);
}

#[test]
fn no_rule_with_b0_flashes_unless_asked_to() {
    let scratch = Scratch::new();
    let flicker = |options: &str| {
        scratch.stdout(&format!("record --size 400 --seed 1 --start 100 --frames 4 --resolution 100 --force -o out {options}"));
        let shades = [0, 1, 2, 3].map(|index| {
            frame(&scratch, "out", index).iter().map(|&v| f64::from(v)).sum::<f64>() / 30_000.0
        });
        shades.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f64::max)
    };
    for rule in ["B013568/S01", "B03/S", "B0/S23", "B01234567/S8"] {
        assert!(flicker(&format!("--rule {rule} --patch 300")) < 3.0, "{rule}");
    }
    assert!(flicker("--rule B013568/S01 --patch 50 --flash") > 50.0);
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn the_manuals_command_makes_a_video_of_a_folder() {
    let scratch = Scratch::new();
    scratch.stdout("record glider --frames 3 --resolution 99x51 -o lifescope-recording-1");
    let manual = include_str!("../../docs/recording.md");
    let line = manual.lines().find_map(|line| line.strip_prefix("ffmpeg ")).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(shlex::split(line).unwrap()).current_dir(scratch.path(""));
    let output = ffmpeg.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let stream = probe(&scratch, "film.mp4");
    assert!(stream["nb_read_frames"] == "3" && stream["pix_fmt"] == "yuv420p", "{stream}");
}
