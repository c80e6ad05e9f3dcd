//! Every save under a full disk, a read-only folder and a kill, and through links and pipes.

mod films;
mod limits;
mod signals;
mod streams;

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::process::Process;
use crate::record::names;
use crate::support::{Scratch, assert_fails, wait_for};
use limits::{limit_files, with_read_only};

const OLD: &str = "an earlier file";
const FILM: &str = "record --size 64 --seed 1 --resolution 64 --force";

/// A command, and a file in `out` that it saves.
struct Save(String, &'static str);

fn saves() -> [Save; 8] {
    [
        Save("convert breeder out/a.rle".into(), "a.rle"),
        Save("convert breeder out/a.mc.gz".into(), "a.mc.gz"),
        Save("run breeder -n 2 --engine cpu -o out/a.rle".into(), "a.rle"),
        Save("run glider -n 99 --engine cpu --stats out/a.csv".into(), "a.csv"),
        Save(format!("{FILM} --frames 2 -o out/a.gif"), "a.gif"),
        // This film is smaller than its manifest.
        Save("record block --resolution 1 --frames 1 --force -o out/a.gif".into(), "a.gif.json"),
        Save(format!("{FILM} --frames 1 -o out"), "lifescope.json"),
        Save("man --output out".into(), "lifescope-view.1"),
    ]
}

fn videos() -> [Save; 2] {
    ["a.mp4", "a.webm"].map(|name| Save(format!("{FILM} --frames 2 -o out/{name}"), name))
}

fn drafts(scratch: &Scratch) -> Vec<String> {
    names(scratch, "out").into_iter().filter(|name| name.starts_with('.')).collect()
}

fn make_pipe(scratch: &Scratch, name: &str) {
    assert!(Command::new("mkfifo").arg(scratch.path(name)).status().unwrap().success());
}

impl Save {
    fn path(&self) -> String {
        format!("out/{}", self.1)
    }

    fn with_an_earlier_file(&self) -> Scratch {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("out")).unwrap();
        scratch.write(&self.path(), OLD);
        scratch
    }

    fn assert_nothing_is_lost(&self, scratch: &Scratch) {
        assert_eq!((&*scratch.read(&self.path()), drafts(scratch)), (OLD, vec![]), "{}", self.0);
    }

    fn meets_a_full_disk(&self) {
        let scratch = self.with_an_earlier_file();
        assert_fails(
            limit_files(&mut scratch.command(&self.0), 200),
            1,
            &["File too large", self.1],
        );
        self.assert_nothing_is_lost(&scratch);
    }

    fn meets_a_read_only_folder(&self) {
        let scratch = self.with_an_earlier_file();
        let output =
            with_read_only(&scratch.path("out"), &mut scratch.command(&self.0), Command::output)
                .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {message}", self.0);
        assert!(message.contains("cannot write") && message.contains("writable"), "{message}");
        self.assert_nothing_is_lost(&scratch);
    }

    fn goes_through_links_and_pipes(&self) {
        let scratch = self.with_an_earlier_file();
        let (path, real) = (scratch.path(&self.path()), scratch.path("real"));
        fs::remove_file(&path).unwrap();
        symlink("../middle", &path).unwrap();
        symlink("real", scratch.path("middle")).unwrap();
        // At first the chain leads to nothing.
        scratch.stdout(&self.0);
        let saved = fs::read(&real).unwrap();
        scratch.write("real", OLD);
        fs::set_permissions(&real, Permissions::from_mode(0o604)).unwrap();
        scratch.stdout(&self.0);
        assert!(path.is_symlink() && scratch.path("middle").is_symlink(), "{}", self.0);
        let file = real.metadata().unwrap();
        assert_eq!(
            (file.len(), file.permissions().mode() & 0o777),
            (saved.len() as u64, 0o604),
            "{}",
            self.0
        );

        fs::remove_file(&path).unwrap();
        make_pipe(&scratch, &self.path());
        let pipe = path.clone();
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        scratch.stdout(&self.0);
        assert!(path.metadata().unwrap().file_type().is_fifo(), "{}", self.0);
        let piped = reader.join().unwrap();
        if self.1.ends_with(".mp4") || self.1.ends_with(".webm") {
            scratch.write("piped", piped);
            assert_eq!(crate::film::probe(&scratch, "piped")["nb_read_frames"], "2");
        } else {
            assert!(piped == saved, "{}", self.0);
        }

        fs::remove_file(&path).unwrap();
        symlink("/dev/null", &path).unwrap();
        scratch.stdout(&self.0);
        assert!(path.is_symlink() && path.metadata().unwrap().file_type().is_char_device());
    }

    /// The command must go on writing until it is killed. `quick` saves the same file.
    fn is_killed(&self, quick: &str) {
        let scratch = self.with_an_earlier_file();
        scratch.write("solid.rle", format!("x = 7000, y = 7000\n{}!", "7000o$".repeat(7000)));
        let mut left = Vec::new();
        for _ in 0..2 {
            let mut child = Process::start(scratch.command(&self.0).stdout(Stdio::null()));
            let has_begun = |name: &String| {
                !left.contains(name)
                    && scratch.path(&format!("out/{name}")).metadata().is_ok_and(|it| it.len() > 0)
            };
            wait_for("a draft", || drafts(&scratch).into_iter().find(has_begun));
            child.signal(libc::SIGKILL);
            assert_eq!((child.exit_code(), &*scratch.read(&self.path())), (None, OLD));
            let earlier = std::mem::replace(&mut left, drafts(&scratch));
            assert!(
                !left.is_empty() && earlier.iter().all(|name| !left.contains(name)),
                "{}",
                self.0
            );
        }
        scratch.stdout(quick);
        assert!(
            drafts(&scratch).is_empty()
                && fs::read(scratch.path(&self.path())).unwrap() != OLD.as_bytes()
        );
    }
}

#[test]
fn a_full_disk_leaves_the_earlier_file() {
    saves().iter().for_each(Save::meets_a_full_disk);
}

#[test]
fn a_read_only_folder_is_explained() {
    saves().iter().for_each(Save::meets_a_read_only_folder);
}

#[test]
fn links_pipes_and_devices_are_written_through() {
    saves().iter().for_each(Save::goes_through_links_and_pipes);
}

#[test]
fn a_kill_leaves_the_earlier_file_and_its_draft_goes_with_the_next_save() {
    Save("convert solid.rle out/a.lif.gz".into(), "a.lif.gz")
        .is_killed("convert glider out/a.lif.gz");
    Save("run solid.rle -n 0 --size 7000 --engine cpu -o out/a.lif.gz".into(), "a.lif.gz")
        .is_killed("run glider -n 0 -o out/a.lif.gz");
    Save("run block -n 1e15 --size 9 --engine reference --stats out/a.csv".into(), "a.csv")
        .is_killed("run block -n 1 --stats out/a.csv");
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn videos_survive_the_same() {
    for save in videos() {
        // The manifest is written first, and the second limit has room for it.
        for (limit, words) in [(200, ["File too large", ".json"]), (1500, ["ffmpeg", save.1])] {
            let scratch = save.with_an_earlier_file();
            assert_fails(limit_files(&mut scratch.command(&save.0), limit), 1, &words);
            save.assert_nothing_is_lost(&scratch);
        }
        save.meets_a_read_only_folder();
        save.goes_through_links_and_pipes();
    }
}

#[test]
fn a_frame_that_does_not_fit_is_absent_and_the_recording_resumes() {
    let scratch = Scratch::new();
    // The frames grow with the pattern.
    let record = "record --size 200 --patch 6 --seed 1 --rule seeds --step 4 --frames 20 --resolution 200 --colors plain -o";
    scratch.stdout(&format!("{record} whole"));
    let size = scratch.path("whole/frame_000010.png").metadata().unwrap().len();
    let mut command = scratch.command(&format!("{record} out"));
    assert_fails(
        limit_files(&mut command, size),
        1,
        &["frame_0000", "frames are in out", "--resume"],
    );
    let assert_same = |names: Vec<String>| {
        for name in names {
            let [cut, whole] =
                ["out", "whole"].map(|it| fs::read(scratch.path(it).join(&name)).unwrap());
            assert!(cut == whole, "{name}");
        }
    };
    let kept = names(&scratch, "out").len() - 1;
    assert!((1..20).contains(&kept));
    assert_eq!(names(&scratch, "out")[..kept], names(&scratch, "whole")[..kept]);
    assert_same(names(&scratch, "out"));
    scratch.stdout(&format!("{record} out --resume"));
    assert_same(names(&scratch, "whole"));
}

#[test]
fn a_link_to_a_folder_that_is_not_there_yet_is_recorded_through() {
    let scratch = Scratch::new();
    symlink("far/frames", scratch.path("out")).unwrap();
    scratch.stdout(&format!("{FILM} --frames 1 -o out/"));
    assert_eq!(names(&scratch, "far/frames"), ["frame_000000.png", "lifescope.json"]);
    scratch
        .assert_refused("run -n 1 -o out/a.rle --stats far/frames/a.rle", &["a file of its own"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_outlives_the_disk_of_its_result_or_of_its_statistics() {
    let scratch = Scratch::new();
    let run = "run acorn -n 9000 --size 64 --engine cpu";
    scratch.stdout(&format!("{run} -o expected.rle"));
    fs::create_dir(scratch.path("tmp")).unwrap();
    let mut command = scratch.command(&format!("{run} -o /dev/full"));
    assert_fails(command.env("TMPDIR", scratch.path("tmp")), 1, &["No space left", "was saved as"]);
    let spare = format!("tmp/{}", names(&scratch, "tmp")[0]);
    assert_eq!(scratch.read(&spare), scratch.read("expected.rle"));

    let output = scratch.command(&format!("{run} -o kept.rle --stats /dev/full")).output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("No space left")
    );
    assert_eq!(scratch.read("kept.rle"), scratch.read("expected.rle"));
}
