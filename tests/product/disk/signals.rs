//! The signals of `kill`, `timeout` and a closed terminal end a command as Ctrl+C does.

use std::process::{Child, Stdio};

use libc::{SIGHUP, SIGINT, SIGTERM};

use crate::record::names;
use crate::support::{Scratch, wait_for};

const RECORD: &str = "record --size 64 --seed 1 --resolution 64 --frames 1e9 -o";

fn send(child: &Child, signal: i32) {
    // SAFETY: it takes no pointer, and the process is this test's own.
    assert_eq!(unsafe { libc::kill(child.id() as _, signal) }, 0);
}

/// Starts a command, and waits until it has written into a draft, which it does after it has
/// begun to catch signals.
fn at_work(scratch: &Scratch, arguments: &str) -> Child {
    let child = scratch.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    let has_begun = |name: &String| {
        name.starts_with('.') && scratch.path(name).metadata().is_ok_and(|it| it.len() > 0)
    };
    wait_for("a draft", || names(scratch, "").into_iter().find(has_begun));
    child
}

#[test]
fn a_run_saves_its_cells_and_its_rows() {
    // `timeout` sends its signal twice.
    for signals in [&[SIGINT][..], &[SIGHUP], &[SIGTERM], &[SIGTERM, SIGINT]] {
        let scratch = Scratch::new();
        let mut child = at_work(
            &scratch,
            "run glider --size 9 -n 1e15 --engine reference --stats a.csv -o a.rle",
        );
        signals.iter().for_each(|&signal| send(&child, signal));
        assert_eq!(child.wait().unwrap().code(), Some(130), "{signals:?}");
        let generation = scratch.json("info a.rle")["generation"].as_u64().unwrap();
        let rows = scratch.read("a.csv").lines().skip(1).count() as u64;
        assert!(
            rows > 1 && (rows - 1..=rows).contains(&generation),
            "{rows} rows, generation {generation}"
        );
        assert_eq!(names(&scratch, ""), ["a.csv", "a.rle"]);
    }
}

#[test]
fn a_gif_is_closed_so_that_it_plays() {
    let scratch = Scratch::new();
    let mut child = at_work(&scratch, &format!("{RECORD} a.gif"));
    send(&child, SIGTERM);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!crate::film::gif_frames(&scratch, "a.gif").is_empty());
    assert_eq!(names(&scratch, ""), ["a.gif", "a.gif.json"]);
}

#[test]
fn under_nohup_a_recording_outlives_its_terminal() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&format!("{RECORD} out"));
    // SAFETY: the closure makes only a system call, the one that `nohup` makes.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(SIGHUP, libc::SIG_IGN);
            Ok(())
        });
    }
    let mut child = command.spawn().unwrap();
    wait_for("a frame", || scratch.path("out/frame_000000.png").exists().then_some(()));
    send(&child, SIGHUP);
    let before = names(&scratch, "out").len();
    wait_for("more frames", || (names(&scratch, "out").len() > before + 50).then_some(()));
    send(&child, SIGTERM);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
