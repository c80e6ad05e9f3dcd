//! The look of recorded frames: golden pictures, weather, slow motion, and what a resumed film remembers.

use std::path::Path;

use image::RgbImage;

use crate::record::frame;
use crate::support::Scratch;

/// The name of each file in `tests/golden/`, and the options whose last frame it is.
const GOLDEN: [(&str, &str); 8] = [
    ("weather", "--size 5120x3072 --seed 1 --start 600"),
    ("fires", "--size 320x192 --seed 1 --start 900 --palette aurora"),
    ("history", "--size 480x288 --seed 1 --start 2000 --colors history"),
    ("gun", "gosper-glider-gun --start 100"),
    ("swelling", "glider --start 40 --step 0.1 --follow --zoom 14"),
    ("age", "r-pentomino --start 40 --colors age --palette ice --zoom 5"),
    ("density", "--size 640x384 --seed 1 --start 50 --colors density"),
    ("paper", "acorn --start 2000 --colors paper"),
];

fn brightness(pixel: &image::Rgb<u8>) -> u32 {
    let [red, green, blue] = pixel.0.map(u32::from);
    (299 * red + 587 * green + 114 * blue) / 1000
}

fn mean_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// Drivers filter with slightly different weights, so the match is close and not exact.
#[test]
fn frames_look_like_the_golden_pictures() {
    let (scratch, folder) =
        (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden"));
    for (engine, (name, options)) in
        ["gpu", "cpu"].into_iter().flat_map(|it| GOLDEN.map(|golden| (it, golden)))
    {
        let frames = if options.contains("--step") { 7 } else { 1 };
        scratch
            .stdout(&format!("record {options} --frames {frames} --resolution 160x96 --engine {engine} --force -o {name}"));
        let (drawn, path) = (frame(&scratch, name, frames - 1), folder.join(format!("{name}.png")));
        if engine == "gpu" && std::env::var_os("LIFESCOPE_UPDATE_GOLDEN").is_some() {
            drawn.save(&path).unwrap();
        }
        let golden = image::open(&path).unwrap().into_rgb8();
        let far_off = drawn.iter().zip(golden.iter()).filter(|(a, b)| a.abs_diff(**b) > 16).count();
        let mean = mean_difference(&drawn, &golden);
        assert!(
            mean < 1.0 && far_off < 40,
            "{name} on {engine}: {mean:.2} on average, and {far_off} far off"
        );
    }
}

#[test]
fn a_far_soup_has_weather() {
    let scratch = Scratch::new();
    scratch.stdout(
        "record --size 16384x8192 --seed 1 --start 600 --resolution 512x256 --frames 1 -o out",
    );
    let mut levels = Vec::from_iter(frame(&scratch, "out", 0).pixels().map(brightness));
    levels.sort_unstable();
    let [dark, light] = [5, 95].map(|rank| levels[levels.len() * rank / 100]);
    assert!(dark < 40 && light - dark >= 100, "{dark} to {light}");
}

#[test]
fn slow_motion_passes_smoothly_through_each_exact_generation() {
    let scratch = Scratch::new();
    let record = "record glider --size 12 --zoom 16 --resolution 192 --glow 0";
    scratch.stdout(&format!("{record} --step 0.125 --frames 17 -o slow"));
    scratch.stdout(&format!("{record} --frames 3 -o exact"));
    assert!(
        (0..3).all(|index| frame(&scratch, "slow", 8 * index) == frame(&scratch, "exact", index))
    );
    let leap = mean_difference(&frame(&scratch, "exact", 0), &frame(&scratch, "exact", 1));
    for index in 0..8 {
        let change =
            mean_difference(&frame(&scratch, "slow", index), &frame(&scratch, "slow", index + 1));
        assert!(0.0 < change && change < 0.4 * leap, "frame {index}: {change} of {leap}");
    }
}

#[test]
fn slow_motion_holds_the_generations_of_a_rule_that_can_flash() {
    let scratch = Scratch::new();
    scratch.stdout(
        "record --rule B03/S23 --size 16 --seed 1 --step 0.5 --frames 5 --resolution 160 -o out",
    );
    let frames = Vec::from_iter((0..5).map(|index| frame(&scratch, "out", index)));
    assert!(frames[1..4].iter().all(|it| *it == frames[0]) && frames[4] != frames[0]);
}

#[test]
fn a_resumed_film_has_the_trails_and_the_exposure_of_an_unbroken_one() {
    let scratch = Scratch::new();
    for film in [
        "--size 1500 --seed 1 --start 301 --step 0.4:31 --zoom 8:fit --engine gpu",
        "--size 1500 --seed 1 --start 301 --step 0.4:31 --zoom 8:fit --engine cpu",
        "acorn --start 900 --step 13 --colors history --engine gpu",
        "r-pentomino --start 200 --follow --zoom 1:6 --colors age",
    ] {
        let record = format!("record {film} --frames 48 --resolution 160x96 -o out");
        scratch.stdout(&format!("{record} --force"));
        let whole = Vec::from_iter((0..48).map(|index| frame(&scratch, "out", index)));
        for first in [40, 3] {
            std::fs::remove_file(scratch.path(&format!("out/frame_{first:06}.png"))).unwrap();
            scratch.stdout(&format!("{record} --resume"));
            for (index, expected) in (0..).zip(&whole) {
                assert!(frame(&scratch, "out", index) == *expected, "{film}: frame {index}");
            }
        }
    }
}

#[test]
fn a_glow_out_of_range_is_refused() {
    for glow in ["-1", "5", "nan", "much"] {
        Scratch::new()
            .assert_refused(&format!("record -o out --glow {glow}"), &["--glow", "0", "4"]);
    }
}
