//! What `lifescope record` says of keyframes that would spoil a film.

use crate::record::frame;
use crate::support::Scratch;

/// Records these keyframes to `out`, and gives the warnings about their file.
fn warnings(scratch: &Scratch, keys: &str, options: &str) -> String {
    scratch.write("keys.toml", keys);
    let record =
        format!("record glider --keyframes keys.toml --resolution 64 --force -o out {options}");
    let output = scratch.command(&record).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    said.lines().filter(|line| line.contains("warning: keys.toml")).collect()
}

#[test]
fn a_film_with_no_generation_stands_still_and_says_so() {
    let scratch = Scratch::new();
    let keys = "[[keyframe]]\nframe = 0\nzoom = 9\n[[keyframe]]\nframe = 2\n";
    let said = warnings(&scratch, keys, "");
    assert!(said.contains("stand still") && said.contains("`generation = 2`"), "{said}");
    assert_eq!(frame(&scratch, "out", 0), frame(&scratch, "out", 2));
    assert_eq!(warnings(&scratch, &format!("{keys}generation = 0"), ""), "");
    assert_eq!(warnings(&scratch, keys, "--frames 1"), "");
}

#[test]
fn characters_that_the_font_lacks_are_named_once() {
    let scratch = Scratch::new();
    let keys =
        |caption: &str| format!("[[keyframe]]\nframe = 1\ngeneration = 1\ncaption = \"{caption}\"");
    let said = warnings(&scratch, &keys("Life 生命 生"), "");
    assert!(said.contains("lacks 生 (U+751F), 命 (U+547D), and draws"), "{said}");
    let said = warnings(&scratch, &keys(&String::from_iter(('一'..).take(20))), "");
    assert!(said.contains("and 8 more"), "{said}");
    assert_eq!(warnings(&scratch, &keys("生命"), "--frames 1"), "");
    assert_eq!(warnings(&scratch, &keys("E\u{301}té « Ζωή »\\r\\nЖизнь"), ""), "");
}
