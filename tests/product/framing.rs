//! `lifescope record`: the zooms that have a name.

use crate::record::frame;
use crate::support::Scratch;

/// The width and the height of the rectangle around the lit pixels of a plain frame.
fn lit_size(scratch: &Scratch, options: &str) -> (u32, u32) {
    scratch.stdout(&format!("record {options} --colors plain --frames 1 -o out --force"));
    let picture = frame(scratch, "out", 0);
    let lit = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 180);
    let (columns, rows): (Vec<_>, Vec<_>) = lit.map(|(x, y, _)| (x, y)).unzip();
    let span = |all: Vec<u32>| all.iter().max().unwrap() - all.iter().min().unwrap() + 1;
    (span(columns), span(rows))
}

#[test]
fn subject_frames_the_ash_and_leaves_out_the_gliders() {
    let scratch = Scratch::new();
    let acorn = "acorn --start 5000 --resolution 400";
    // With its gliders, the acorn is over 2,000 cells wide, and its ash under 200.
    let (width, height) = lit_size(&scratch, &format!("{acorn} --zoom subject"));
    assert!(width > 180 && (270..=302).contains(&height), "{width}x{height}");
    assert!(scratch.read("out/lifescope.json").contains("\"subject\""));

    let by_option = frame(&scratch, "out", 0);
    scratch.write("keys.toml", "[[keyframe]]\nframe = 0\nzoom = 'subject'");
    lit_size(&scratch, &format!("{acorn} --keyframes keys.toml"));
    assert!(frame(&scratch, "out", 0) == by_option);
}

#[test]
fn fill_leaves_no_bands_beside_a_grid() {
    let (scratch, soup) = (Scratch::new(), "--size 50 --density 1 --resolution 200x100");
    assert_eq!(lit_size(&scratch, &format!("{soup} --zoom fit")), (100, 100));
    assert_eq!(lit_size(&scratch, &format!("{soup} --zoom fill")), (200, 100));
}
