//! `lifescope record`

use image::RgbImage;

use crate::support::Scratch;

pub fn frame(scratch: &Scratch, folder: &str, index: u32) -> RgbImage {
    image::open(scratch.path(&format!("{folder}/frame_{index:06}.png"))).unwrap().into_rgb8()
}

pub fn names(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn plain_frames_at_zoom_1_are_the_cells_of_their_generations() {
    let scratch = Scratch::new();
    for (size, rule) in [("131x77", "B3/S23"), ("64x32", "B0134/S25")] {
        let world = format!("--size {size} --rule {rule} --seed 6 --density 0.4");
        scratch.stdout(&format!("record {world} -o out --force --frames 3 --start 2 --step 3 --resolution {size} --colors plain --zoom 1"));
        for index in 0..3 {
            scratch.stdout(&format!(
                "run {world} -n {} -o cells.rle --engine reference",
                2 + 3 * index
            ));
            let image = frame(&scratch, "out", index);
            assert!(image.pixels().all(|pixel| pixel.0 == [0; 3] || pixel.0 == [255; 3]));
            let white: Vec<_> = image
                .enumerate_pixels()
                .filter(|(.., p)| p[0] == 255)
                .map(|(x, y, _)| (x, y))
                .collect();
            assert_eq!(white, scratch.cells("cells.rle"), "{world}, frame {index}");
        }
    }
}

#[test]
fn each_colour_mode_and_palette_gives_its_own_picture_every_time() {
    let scratch = Scratch::new();
    let shoot = |look: &str| {
        scratch.stdout(&format!("record --size 300 --seed 1 --start 200 --frames 1 --resolution 200 --force -o out {look}"));
        frame(&scratch, "out", 0)
    };
    let looks = [
        "",
        "--colors age",
        "--colors history",
        "--glow 0",
        "--glow 2,5",
        "--colors density",
        "--colors plain",
        "--colors paper",
        "--palette ice",
        "--palette 012,8f8",
    ];
    let frames = looks.map(shoot);
    assert!((0..frames.len()).all(|i| !frames[..i].contains(&frames[i])));
    assert_eq!(shoot("--colors activity"), frames[0]);
    assert!(
        shoot("--colors plain --zoom 1 --palette 012,8f8").pixels().all(|p| [
            [0, 0x11, 0x22],
            [0x88, 0xff, 0x88]
        ]
        .contains(&p.0))
    );
}

#[test]
fn a_fitted_pattern_stays_in_view_as_it_spreads() {
    let scratch = Scratch::new();
    scratch.stdout("record r-pentomino --frames 12 --step 100 --resolution 300x200 --colors plain --no-grid-lines -o out");
    for index in 0..12 {
        let image = frame(&scratch, "out", index);
        let lit: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0).collect();
        assert!(
            lit.len() > 30
                && lit.iter().all(|(x, y, _)| (1..299).contains(x) && (1..199).contains(y)),
            "frame {index}"
        );
    }
}

#[test]
fn earlier_frames_go_only_with_force_and_nothing_else_does() {
    let scratch = Scratch::new();
    let record = "record glider --resolution 32 -o out --frames";
    scratch.stdout(&format!("{record} 3"));
    scratch.write("out/frame_000777.png", "mine");
    scratch.assert_refused(&format!("{record} 1"), &["--force"]);
    scratch.assert_refused(&format!("{record} 1 --force --size 1e7"), &["too big"]);
    assert_eq!(names(&scratch, "out").len(), 5);
    scratch.stdout(&format!("{record} 1 --force"));
    assert_eq!(names(&scratch, "out"), ["frame_000000.png", "frame_000777.png", "lifescope.json"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_recording_leaves_whole_frames() {
    let scratch = Scratch::new();
    let child = crate::process::Process::start(
        &mut scratch.command("record --size 64 --seed 1 --resolution 64 --frames 999999 -o out"),
    );
    crate::support::wait_for("a frame", || {
        scratch.path("out/frame_000002.png").exists().then_some(())
    });
    assert_eq!(child.interrupt(), Some(130));
    for index in 0..names(&scratch, "out").len() - 1 {
        assert_eq!(frame(&scratch, "out", index as u32).width(), 64);
    }
}

#[test]
fn resume_alone_and_an_impossible_rate_are_refused_with_a_remedy() {
    let scratch = Scratch::new();
    scratch.assert_refused("record --resume -o out", &["Repeat the whole command", "add --resume"]);
    scratch.assert_refused("record -o out", &["--frames"]);
    scratch.assert_refused("record --frames 1 --fps 0.5 -o out.mp4", &["--fps", "from 1 to 240"]);
    assert!(names(&scratch, "").is_empty());
}

#[test]
fn a_name_with_another_extension_is_refused_unless_it_is_marked_as_a_folder() {
    let scratch = Scratch::new();
    let record = "record glider --frames 1 --resolution 8 -o";
    for name in ["clip.m4v", "clip.jpeg", "clip.MOV", "clip.3gp", "clip.mp4.gz"] {
        scratch.assert_refused(&format!("{record} {name}"), &[name, ".mp4", "in / for a folder"]);
    }
    scratch.stdout(&format!("{record} clip.m4v/"));
    scratch.stdout(&format!("{record} soup-0.25"));
    assert_eq!(names(&scratch, ""), ["clip.m4v", "soup-0.25"]);
}

#[test]
fn resume_draws_again_the_frames_that_are_empty_cut_damaged_or_missing() {
    let scratch = Scratch::new();
    let record = "record --size 64 --seed 1 --frames 4 --resolution 64 -o out";
    scratch.stdout(record);
    let path = scratch.path("out/frame_000002.png");
    let whole = std::fs::read(&path).unwrap();
    let mut zeroed = whole.clone();
    zeroed[100..200].fill(0);
    for damaged in [Some(&[][..]), Some(&whole[..whole.len() - 5]), Some(&zeroed), None] {
        damaged
            .map_or_else(|| std::fs::remove_file(&path), |it| std::fs::write(&path, it))
            .unwrap();
        assert!(scratch.stdout(&format!("{record} --resume")).starts_with("4 frames"));
        assert!(std::fs::read(&path).unwrap() == whole);
    }
}

#[test]
fn a_recording_that_outgrows_its_grid_resumes_with_either_remedy() {
    let scratch = Scratch::new();
    let record = "record glider --frames 6 --step 400 --resolution 32 --colors plain --engine cpu";
    scratch.write("glider", "3o$o$bo7$8bo$9bo$7b3o!");
    for (folder, remedy) in
        [("more", "--max-memory 64M"), ("dead", "--max-memory 100K --when-full dead")]
    {
        let mut command = scratch.command(&format!("{record} --max-memory 100K -o {folder}"));
        crate::support::assert_fails(
            &mut command,
            1,
            &["--max-memory", "--when-full dead", "--resume"],
        );
        assert!(names(&scratch, folder).len() > 1);
        scratch.stdout(&format!("{record} {remedy} -o {folder} --resume"));
        scratch.stdout(&format!("{record} {remedy} -o whole --force"));
        // Another limit puts the grid elsewhere, and the filter then rounds a little differently.
        for index in 0..6 {
            let [resumed, whole] = [folder, "whole"].map(|folder| frame(&scratch, folder, index));
            assert!(resumed.iter().zip(whole.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{index}");
        }
        assert_eq!(
            scratch.read(&format!("{folder}/lifescope.json")),
            scratch.read("whole/lifescope.json")
        );
    }
    // These frames were drawn within dead edges, so more room would give others.
    scratch.assert_refused(&format!("{record} -o dead --resume"), &["max_memory"]);
}
