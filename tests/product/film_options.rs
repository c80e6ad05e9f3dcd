//! What `lifescope record` offers an editor, and the starts that are made for films.

use crate::film::probe;
use crate::record::{frame, names};
use crate::support::Scratch;

#[test]
fn a_reversed_film_has_the_same_frames_last_first_and_may_start_at_any_number() {
    let scratch = Scratch::new();
    let record = "record --text Été --size 96x54 --frames 9 --resolution 96x54";
    let reversed = format!("{record} --reverse --first-number 1001 -o back");
    scratch.stdout(&format!("{record} -o forth"));
    scratch.stdout(&reversed);
    std::fs::remove_file(scratch.path("back/frame_001005.png")).unwrap();
    scratch.stdout(&format!("{reversed} --resume"));
    assert!(
        (0..9)
            .all(|index| frame(&scratch, "forth", index) == frame(&scratch, "back", 1009 - index))
    );
    scratch.assert_refused(&format!("{record} --reverse -o back --resume"), &["first_number"]);
    scratch.stdout(&format!("{record} -o back --force"));
    assert_eq!(names(&scratch, "back"), names(&scratch, "forth"));
}

#[test]
fn a_transparent_frame_is_the_usual_one_when_it_is_laid_on_the_background() {
    let scratch = Scratch::new();
    for (look, ground) in [("", None), ("--colors paper", Some([255; 3]))] {
        let record =
            format!("record r-pentomino --start 20 --zoom 4 --resolution 300 --force {look}");
        scratch.stdout(&format!("{record} -o usual.png"));
        scratch.stdout(&format!("{record} --transparent -o clear.png"));
        let usual = image::open(scratch.path("usual.png")).unwrap().into_rgb8();
        let clear = image::open(scratch.path("clear.png")).unwrap().into_rgba8();
        let share = |alpha| clear.pixels().filter(|it| it[3] == alpha).count() as f64 / 90_000.0;
        assert!(share(0) > 0.6 && share(255) > 0.003, "{look}: {} {}", share(0), share(255));
        let ground = ground.unwrap_or(usual[(0, 0)].0).map(f64::from);
        for (over, expected) in clear.pixels().zip(usual.pixels()) {
            let laid = |i: usize| {
                ground[i] + (f64::from(over[i]) - ground[i]) * f64::from(over[3]) / 255.0
            };
            assert!(
                (0..3).all(|i| (laid(i) - f64::from(expected[i])).abs() < 4.0),
                "{over:?} {expected:?}"
            );
        }
    }
    // Grid lines and the outside of a grid are background too.
    scratch.stdout(
        "record --size 3 --density 0 --zoom 20 --resolution 100 --transparent -o empty.png",
    );
    assert!(
        image::open(scratch.path("empty.png")).unwrap().into_rgba8().pixels().all(|it| it[3] == 0)
    );
    scratch.assert_refused(
        "record glider --frames 1 --transparent -o a.gif",
        &["--transparent", "PNG"],
    );
    scratch.assert_refused("record glider --frames 2 -o a.png", &["one frame"]);
}

#[test]
fn motion_blur_shows_both_phases_of_a_blinker_and_leaves_single_steps_alone() {
    let scratch = Scratch::new();
    let lit = |options: &str| {
        let picture = "--size 5 --resolution 5 --colors plain --frames 2 --force -o out";
        scratch.stdout(&format!("record blinker {picture} {options}"));
        let image = frame(&scratch, "out", 1);
        [180, 255].map(|level| image.pixels().filter(|pixel| pixel[0] == level).count())
    };
    assert_eq!(["--step 32", "--step 1 --motion-blur"].map(lit), [[0, 3]; 2]);
    assert_eq!(["--step 2 --motion-blur", "--step 32 --motion-blur"].map(lit), [[4, 1]; 2]);
}

#[test]
fn a_followed_spaceship_crosses_the_seam_of_a_torus_unseen() {
    let scratch = Scratch::new();
    let record = "record lwss --follow --zoom 4 --step 3 --start 50 --frames 40 --resolution 80x48 --colors plain";
    scratch.stdout(&format!("{record} --size 20x12 -o torus"));
    scratch.stdout(&format!("{record} -o plane"));
    assert!(
        (0..40).all(|index| frame(&scratch, "torus", index) == frame(&scratch, "plane", index))
    );
}

#[test]
fn words_images_and_gradients_start_a_world() {
    let scratch = Scratch::new();
    let population =
        |start: &str| scratch.json(&format!("run {start} -n 0"))["population"].as_u64().unwrap();
    let image = image::GrayImage::from_fn(20, 10, |x, _| [if x < 5 { 255 } else { 0 }].into());
    image.save(scratch.path("a.png")).unwrap();
    assert_eq!(population("--image a.png --size 20"), 50);
    assert!(population("--text II --size 400") > population("--text I --size 400") * 3 / 2);
    assert!(population("--size 300 --seed 1 --density 10%:0.5").abs_diff(27_000) < 500);
    scratch.write("fake.png", "not a picture");
    for (start, words) in [
        ("a.png", "--image"),
        ("--image fake.png", "neither a PNG nor a JPEG"),
        ("--image none.png", "none.png"),
        ("--text 生", "U+751F"),
        ("--text A --size 20000", "16384"),
        ("--text A --seed 1", "--seed"),
        ("--density 0:1 --symmetry mirror", "--symmetry"),
    ] {
        scratch.assert_refused(&format!("run {start} -n 0"), &[words]);
    }
}

#[test]
#[ignore = "needs ffmpeg: scripts/test runs it"]
fn a_noisy_video_keeps_to_its_level_its_rate_and_its_colours() {
    let scratch = Scratch::new();
    let noise = "--size 1280x720 --resolution 1280x720 --rule B1357/S1357 --colors plain --seed 1";
    scratch.stdout(&format!("record {noise} --frames 30 --fps 29.97 -o a.mp4"));
    let stream = probe(&scratch, "a.mp4");
    assert!(stream["level"] == 41 && stream["r_frame_rate"] == "30000/1001", "{stream}");
    assert!(
        stream["color_primaries"] == "bt709" && stream["color_transfer"] == "iec61966-2-1",
        "{stream}"
    );
    let bits = 8 * scratch.path("a.mp4").metadata().unwrap().len();
    assert!((30_000_000..62_500_000).contains(&bits), "{bits}");
}
