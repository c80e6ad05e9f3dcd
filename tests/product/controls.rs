//! Control characters in files, names and arguments reach neither the terminal nor a saved file.

use crate::support::Scratch;

const CONTROLS: [char; 10] = [
    '\x07', '\x08', '\x0b', '\x1b', '\x7f', '\u{85}', '\u{9b}', '\u{2028}', '\u{202e}', '\u{2066}',
];

fn assert_clean(what: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let starts_a_line = text.lines().any(|line| line.starts_with("FORGED"));
    assert!(
        !text.contains(CONTROLS) && !text.contains('\r') && !starts_a_line,
        "{what:?}: {text:?}"
    );
}

/// Runs the program with `@` in its arguments replaced, checks all that it prints, and gives its status.
fn run(scratch: &Scratch, arguments: &str, word: &str) -> Option<i32> {
    let mut command = scratch.command("");
    command.args(arguments.split(' ').map(|argument| argument.replace('@', word)));
    // With colours on, clap passes escapes through. Its own are taken out below.
    let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
    let mut message = String::from_utf8_lossy(&output.stderr).into_owned();
    for style in [0, 1, 4, 31, 32, 33] {
        message = message.replace(&format!("\x1b[{style}m"), "");
    }
    assert_clean(arguments, &output.stdout);
    assert_clean(arguments, message.as_bytes());
    output.status.code()
}

#[test]
fn in_the_notes_of_a_pattern() {
    let scratch = Scratch::new();
    // A file that starts with so many would be taken for binary data.
    let (start, bad) = ("-".repeat(600), format!("a{}FORGED", String::from_iter(CONTROLS)));
    for text in [
        format!("#C {start}\n#N {bad}\n#O {bad}\n#C {bad}\nx = 2, y = 2\n2o$2o! {bad}\n{bad}"),
        format!("! {start}\n!Name: {bad}\n!Author: {bad}\n!{bad}\nOO\nOO\n"),
    ] {
        scratch.write("a", text);
        for arguments in ["info a", "info a --json", "convert a -", "identify a", "run a -n 1 -o -"]
        {
            assert_eq!(run(&scratch, arguments, ""), Some(0), "{arguments}");
        }
        for name in ["b.rle", "b.cells", "b.mc", "b.lif"] {
            assert_eq!(run(&scratch, "convert a @", name), Some(0));
            assert_clean(name, scratch.read(name).as_bytes());
        }
    }
    for fault in [
        "x = 1, y = 1, rule = @\no!",
        "x = @, y = 1\no!",
        "x = 1, y = 2\no$\u{202e}o!",
        "#CXRLE Gen=@\n3o$o!",
        "#MCell\n#GAME @",
    ] {
        scratch.write("a", format!("#C {start}\n{}", fault.replace('@', &bad)));
        assert_eq!(run(&scratch, "info a", ""), Some(2), "{fault}");
    }
}

#[test]
fn in_arguments() {
    let scratch = Scratch::new();
    let bad = format!("a{}\r\nFORGED", String::from_iter(CONTROLS));
    for arguments in [
        "@",
        "--@",
        "ru@",
        "info @",
        "info glider @",
        "man @",
        "convert glider @/a.rle",
        "convert glider @",
        "run -n @",
        "run -n 1 --rule @",
        "run -n 1 --edges @",
        "run -n 1 --adapter @",
        "run glider -n 1 --stats @/a.csv",
        "record glider --keyframes @ -o out",
        "record glider --frames 1 --palette @ -o out",
    ] {
        assert_eq!(run(&scratch, arguments, &bad), Some(2), "{arguments}");
    }
    for keys in [format!("zoom = {bad}"), "\"\\u001b[2J\\nFORGED\" = 1".to_owned()] {
        scratch.write("keys.toml", format!("[[keyframe]]\nframe = 0\n{keys}"));
        assert_eq!(run(&scratch, "record glider --keyframes keys.toml -o out", ""), Some(2));
    }
}

#[cfg(unix)]
#[test]
fn in_the_names_of_files() {
    let scratch = Scratch::new();
    let bad = format!("a{}\r\nFORGED", String::from_iter(CONTROLS));
    scratch.write(&bad, "x = 3, y = 1, rule = B36/S23\n3k!");
    for (arguments, status) in [
        ("info @", 0),
        ("convert @ @.cells", 0),
        ("infer-rule @ @ --size 9", 2),
        ("record @ --frames 1 --resolution 8 -o @s", 0),
        ("record @ --frames 1 --resolution 8 -o @s", 2),
    ] {
        assert_eq!(run(&scratch, arguments, &bad), Some(status), "{arguments}");
    }
    let manifest = scratch.read(&format!("{bad}s/lifescope.json"));
    assert_clean("the manifest", manifest.as_bytes());
    assert_eq!(serde_json::from_str::<serde_json::Value>(&manifest).unwrap()["source"], bad);
}
