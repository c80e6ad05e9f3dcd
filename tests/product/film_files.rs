//! `lifescope record --film`: scenes, cross-fades, captions and the marks of the rule.

use image::RgbImage;

use crate::record::{frame, names};
use crate::support::Scratch;

const TWO_SCENES: &str = "
    [[scene]]
    pattern = 'mine.rle'
    size = '32x18'
    seconds = 1
    keyframe = [{ time = 0, generation = 10 }, { time = 1, generation = 0 }]
    [[scene]]
    size = '64x36'
    seed = 5
    seconds = 1.5
    fade = 1
    speed = 20";

fn with_film(text: &str) -> Scratch {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("films")).unwrap();
    scratch.write("films/a.toml", text);
    scratch.write("films/mine.rle", "x = 3, y = 3\nb2o$2o$bo!");
    scratch
}

/// The rows that have a pixel of this kind.
fn rows_with(image: &RgbImage, is_wanted: impl Fn([u8; 3]) -> bool) -> Vec<u32> {
    let mut rows =
        Vec::from_iter(image.enumerate_pixels().filter(|it| is_wanted(it.2.0)).map(|it| it.1));
    rows.dedup();
    rows
}

#[test]
fn scenes_run_backwards_or_forwards_and_fade_into_each_other() {
    let scratch = with_film(TWO_SCENES);
    let picture = "--colors plain --resolution 64x36";
    scratch.stdout(&format!("record --film films/a.toml --fps 10 {picture} -o film"));
    scratch.stdout(&format!("record films/mine.rle --size 32x18 --frames 11 {picture} -o first"));
    scratch
        .stdout(&format!("record --size 64x36 --seed 5 --step 2 --frames 15 {picture} -o second"));
    assert_eq!(names(&scratch, "film").len(), 25 + 1);
    assert!(
        (0..=10)
            .all(|index| frame(&scratch, "film", index) == frame(&scratch, "first", 10 - index))
    );
    assert!(
        (10..15)
            .all(|index| frame(&scratch, "film", 10 + index) == frame(&scratch, "second", index))
    );
    let [mixed, under, over] =
        [("film", 15), ("first", 0), ("second", 5)].map(|it| frame(&scratch, it.0, it.1));
    let means = under.iter().zip(over.iter()).map(|(a, b)| a.midpoint(*b));
    assert!(mixed.iter().zip(means).all(|(level, mean)| level.abs_diff(mean) <= 1));

    scratch.stdout(&format!("record --film films/a.toml --fps 10 {picture} --at 1.5 -o still.png"));
    assert_eq!(image::open(scratch.path("still.png")).unwrap().into_rgb8(), mixed);
    scratch.assert_refused("record --film films/a.toml --at 9 -o late.png", &["2.50 seconds"]);
    scratch.assert_refused("record --film films/a.toml --size 9 -o out", &["--film", "--size"]);
    scratch.assert_refused("record --keyframes films/a.toml -o out", &["film file", "--film"]);
}

#[test]
fn a_film_that_is_resumed_in_a_cross_fade_has_the_same_frames() {
    let scratch =
        with_film(&format!("{TWO_SCENES}\nfollow = true\nmotion_blur = true\ncaption = 'Soup'"));
    let record = "record --film films/a.toml --fps 10 --resolution 160x90 -o out";
    scratch.stdout(record);
    let whole = Vec::from_iter((0..25).map(|index| frame(&scratch, "out", index)));
    for missing in [14, 23] {
        std::fs::remove_file(scratch.path(&format!("out/frame_0000{missing}.png"))).unwrap();
        scratch.stdout(&format!("{record} --resume"));
        assert!(
            (0..).zip(&whole).all(|(index, image)| *image == frame(&scratch, "out", index)),
            "{missing}"
        );
    }
    scratch.write("films/a.toml", TWO_SCENES);
    scratch.assert_refused(&format!("{record} --resume"), &["another film file"]);
}

#[test]
fn a_draft_frames_what_the_final_will() {
    let scratch =
        with_film("[[scene]]\npattern = 'block'\nseconds = 1\nzoom = 120\ncenter = [3, 1]");
    for (width, height) in [(96, 54), (480, 270)] {
        let size = format!("--resolution {width}x{height} --colors plain --no-grid-lines");
        scratch.stdout(&format!("record --film films/a.toml {size} --frames 1 --force -o out"));
        let rows = rows_with(&frame(&scratch, "out", 0), |pixel| pixel[0] > 128);
        assert_eq!(rows, Vec::from_iter(height * 5 / 18..height / 2));
    }
}

#[test]
fn a_caption_fades_keeps_off_the_subject_and_comes_in_either_language_or_as_subtitles() {
    let scene = |y| {
        format!(
            "[[scene]]\npattern = 'block'\nseconds = 2\nzoom = 60\ncenter = [0, {y}]\n\
             caption = {{ en = 'Still', fr = 'Immobile', size = 3 }}\n"
        )
    };
    let scratch = with_film(&(scene(7) + &scene(-7)));
    let record = "record --film films/a.toml --fps 5 --resolution 320x180";
    scratch.stdout(&format!("{record} -o english"));
    scratch.stdout(&format!("{record} --lang fr -o french"));
    scratch.stdout(&format!("{record} --lang fr --subtitles a.srt -o bare"));
    let caption = |folder, index| {
        rows_with(&frame(&scratch, folder, index), |pixel| pixel[0].min(pixel[2]) > 200)
    };
    assert!(caption("english", 0).is_empty() && caption("english", 1).is_empty());
    assert!(caption("english", 5)[0] > 135 && caption("english", 15)[0] < 45);
    assert_ne!(frame(&scratch, "english", 5), frame(&scratch, "french", 5));
    assert!(caption("bare", 5).is_empty());
    let cues = "1\n00:00:00,000 --> 00:00:02,000\nImmobile\n\n2\n00:00:02,000 --> 00:00:04,000\nImmobile\n\n";
    assert_eq!(scratch.read("a.srt"), cues);
    scratch.assert_refused(&format!("{record} --subtitles a.srt -o again"), &["a.srt", "--force"]);
}

#[test]
fn the_marks_say_who_is_born_and_who_dies_across_a_seam_too() {
    let explain = "keyframe = [{ time = 0, explain = { marks = true } }]";
    let blinker = r##""#CXRLE Pos=-2,-1\nx = 1, y = 3, rule = B3/S23:T5,5\no$o$o!""##;
    let scratch =
        with_film(&format!("[[scene]]\ncells = {blinker}\nseconds = 2\nspeed = 0\n{explain}"));
    scratch
        .stdout("record --film films/a.toml --at 1 --resolution 300 --colors plain -o still.png");
    let image = image::open(scratch.path("still.png")).unwrap().into_rgb8();
    let mark = |x: u32, y: u32| match image[(60 * x + 40, 60 * y + 12)].0 {
        [0, 115, 60] => 'B',
        [0, 90, 190] => 'S',
        [200, 30, 30] => 'D',
        _ => '.',
    };
    let rows = [1, 2, 3].map(|y| String::from_iter((0..5).map(|x| mark(x, y))));
    assert_eq!(rows, ["D....", "SB..B", "D...."]);
}

#[test]
fn the_example_lasts_a_minute_and_has_captions_in_both_languages() {
    let scratch = Scratch::new();
    let text = include_str!("../../films/emergence.toml");
    scratch.write("a.toml", text);
    let said = scratch.stdout(
        "record --film a.toml --fps 1 --resolution 64x36 --lang fr --subtitles a.srt -o out",
    );
    assert_eq!((said.trim(), text.matches("[[scene]]").count()), ("60 frames are in out", 5));
    assert!(
        scratch
            .read("a.srt")
            .ends_with("00:01:00,000\nRien de tout cela n’est écrit dans la règle.\n\n")
    );
}
