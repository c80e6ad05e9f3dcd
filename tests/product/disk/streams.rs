//! Standard output and standard error that are closed, full, or named as a file.

use std::fs::{self, File};
use std::io::{self, Read};

use super::make_pipe;
use crate::support::{Scratch, commands};

/// Each prints on standard output. `doctor` and `bench` stop at their first line.
const PRINTING: [&str; 30] = [
    "--help",
    "view --help",
    "run glider -n 1 --engine cpu",
    "run glider -n 1 --engine cpu --json",
    "run glider -n 1 --engine cpu -o -",
    "run block -n 1e15 --size 9 --engine reference --stats /dev/stdout",
    "record glider --frames 1 --resolution 8 --force -o out",
    "info glider",
    "convert glider -",
    "convert glider /dev/stdout",
    "patterns",
    "scenes",
    "rules --json",
    "identify glider",
    "identify glider block",
    "convert glider --format apgcode",
    "census glider",
    "census glider --json",
    "atlas --size 8 -n 1 --engine cpu -o -",
    "check a.cells a.cells",
    "run glider -n 1 --engine cpu --stats -",
    "enumerate --cells 3",
    "enumerate --still-lifes --size 3 --json",
    "predecessors block --limit 2",
    "infer-rule a.cells a.cells",
    "infer-rule a.cells a.cells --json",
    "completions bash",
    "man",
    "doctor",
    "bench --kernel simple",
];

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_standard_output_is_a_quiet_end() {
    let scratch = Scratch::new();
    scratch.write("a.cells", "OO.\nOO.\n");
    for name in commands(&scratch) {
        assert!(
            PRINTING.iter().any(|line| line.split(' ').next() == Some(&name)),
            "{name} is not tried"
        );
    }
    for arguments in PRINTING {
        let output = scratch.command(arguments).stdout(closed_pipe()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !message.contains("error"), "{arguments}: {message}");
        let both = scratch.command(arguments).stdout(closed_pipe()).stderr(closed_pipe()).status();
        assert!(both.unwrap().success(), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("a.cells", "OO.\nOO.\n");
    for arguments in PRINTING {
        let mut command = scratch.command(arguments);
        command.stdout(File::options().write(true).open("/dev/full").unwrap());
        crate::support::assert_fails(
            &mut command,
            1,
            &["cannot write", "No space left", "Free some"],
        );
    }
}

#[test]
fn closed_pipes_change_no_exit_status_and_stop_no_save() {
    let scratch = Scratch::new();
    scratch.write("odd.rle", "x = 3, y = 1\n3k!");
    for (arguments, status) in [
        ("info missing", 2),
        ("run --generations ten", 2),
        ("recrod", 2),
        ("run acorn -n 5206 --max-memory 100K --engine cpu", 1),
        ("convert odd.rle a.rle", 0),
        ("run --size 9 -n 9000 --engine cpu --stats /dev/stdout -o b.rle", 0),
    ] {
        let ended = scratch.command(arguments).stdout(closed_pipe()).stderr(closed_pipe()).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{arguments}");
    }
    assert!(
        scratch.json("info a.rle")["population"] == 3
            && scratch.json("info b.rle")["generation"] == 9000
    );
}

#[test]
fn a_reader_may_leave_a_named_pipe() {
    let scratch = Scratch::new();
    make_pipe(&scratch, "pipe.gif");
    let printed = |arguments: &str| {
        let pipe = scratch.path("pipe.gif");
        let reader = std::thread::spawn(|| File::open(pipe)?.read_exact(&mut [0]));
        let text = scratch.stdout(arguments);
        reader.join().unwrap().unwrap();
        text
    };
    assert!(
        printed("run --size 1000 --seed 1 -n 1 --engine cpu -o pipe.gif")
            .starts_with("Generation 1:")
    );
    assert!(
        printed("run block -n 20000 --size 4 --engine reference --stats pipe.gif")
            .starts_with("Generation 20,000:")
    );
    assert_eq!(printed("record --size 64 --seed 1 --resolution 64 --frames 1e9 -o pipe.gif"), "");
}

#[test]
fn dev_stdout_adds_to_the_file_that_the_shell_has_opened() {
    let scratch = Scratch::new();
    let run = |arguments: &str| {
        let log = File::options().create(true).append(true).open(scratch.path("log")).unwrap();
        assert!(scratch.command(arguments).stdout(log).status().unwrap().success(), "{arguments}");
        fs::read(scratch.path("log")).unwrap()
    };
    let (rle, once) = (scratch.stdout("convert glider -"), run("convert glider /dev/stdout"));
    assert_eq!((once, run("convert glider /dev/fd/1")), (rle.clone().into(), rle.repeat(2).into()));
    let text = String::from_utf8(run("run block -n 0 --engine cpu --stats /dev/stdout")).unwrap();
    assert!(text.starts_with(&rle) && text.contains("deaths\n0,4,0,0\nGeneration 0"), "{text}");

    fs::remove_file(scratch.path("log")).unwrap();
    std::os::unix::fs::symlink("/dev/stdout", scratch.path("link.gif")).unwrap();
    let record = "record glider --frames 2 --resolution 16 -o";
    scratch.stdout(&format!("{record} file.gif"));
    assert_eq!(run(&format!("{record} link.gif")), fs::read(scratch.path("file.gif")).unwrap());
}
