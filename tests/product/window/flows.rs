//! What a user does from day to day.

use super::*;
use crate::support::assert_fails;

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn keys_wheel_and_drag_do_what_they_say() {
    let desktop = Desktop::start();
    let world = "--size 700x450 --seed 3";
    let window = desktop.open(&format!("{world} --paused"));
    desktop.xdotool("key F11");
    desktop.expect(&[world.to_owned()]);
    desktop.xdotool("key n n n");
    let world = format!("{world} --start 3");
    desktop.expect(std::slice::from_ref(&world));

    desktop.xdotool(
        "mousemove 600 400 sleep 0.5 mousedown 1 sleep 0.5 mousemove 700 430 sleep 0.5 mouseup 1",
    );
    desktop.expect(&[format!("{world} --center -50,-15")]);
    // The pointer is on the point (50, -15), which must stay under it. X11 can report a notch of
    // the wheel twice.
    desktop.xdotool("mousemove 900 450 sleep 0.5 click --repeat 3 4");
    desktop.expect(&[
        format!("{world} --zoom 4 --center 0,-15"),
        format!("{world} --zoom 8 --center 25,-15"),
    ]);
    desktop.xdotool("key f c c c");
    let world = format!("{world} --colors density");
    desktop.expect(std::slice::from_ref(&world));

    // Left alone, the panels go, and a touch of the mouse brings them back.
    let picture = recorded(&desktop.scratch, &world);
    wait_for("the panels to hide", || is_alike(&desktop.screen(), &picture).then_some(()));
    wait_for("the panels to show", || {
        desktop.xdotool("mousemove_relative 1 0");
        (!is_alike(&desktop.screen(), &picture)).then_some(())
    });

    desktop.xdotool("key space");
    wait_for("the soup to run", || {
        (!is_alike(&middle(&desktop.screen()), &middle(&picture))).then_some(())
    });
    desktop.xdotool("key space Escape");
    wait_for("the end of fullscreen", || {
        desktop.xdotool("getactivewindow getwindowgeometry").contains("1280x720").then_some(())
    });
    wait_for("the paused window to rest", || {
        let ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", window.0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum::<u64>()
        };
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_millis(500));
        (ticks() == before).then_some(())
    });
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_named_rule_gets_its_own_density_and_a_kaleidoscope_a_square_grid_in_the_window() {
    let desktop = Desktop::start();
    let _window = desktop.open("--rule anneal --symmetry mirror8 --seed 1 --paused --fullscreen");
    let line = desktop.copied_by("shift+v");
    let value = |option| line.split(' ').skip_while(|word| *word != option).nth(1).unwrap();
    let (width, height) = value("--size").split_once('x').unwrap();
    assert!(value("--density") == "50%" && width == height, "{line}");
    wait_for("the grid to fill the screen", || {
        let zoom = f64::from(WIDTH) / width.parse::<f64>().unwrap();
        desktop.copied_by("shift+v").contains(&format!("--zoom {zoom} ")).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_scene_opens_with_the_options_that_are_listed_for_it_unless_others_are_given() {
    let desktop = Desktop::start();
    let scenes = desktop.scratch.json("scenes");
    let scene = scenes.as_array().unwrap().iter().find(|scene| scene["name"] == "coral").unwrap();
    let _window = desktop.open("--scene coral --paused --palette silver");
    let line = desktop.copied_by("shift+v");
    let options = Vec::from_iter(scene["options"].as_str().unwrap().split(' '));
    for option in options.chunks(2).filter(|it| !["--zoom", "--palette"].contains(&it[0])) {
        assert!(line.contains(&option.join(" ")), "{option:?} in {line}");
    }
    assert!(line.contains("--palette silver"), "{line}");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn with_no_arguments_it_shows_a_running_soup() {
    let desktop = Desktop::start();
    let _window = desktop.open("");
    assert!(desktop.xdotool("getactivewindow getwindowgeometry").contains("1320x780"));
    let is_soup = |image: &RgbImage| {
        let share = |test: fn(&&image::Rgb<u8>) -> bool| {
            image.pixels().filter(test).count() * 100 / image.pixels().len()
        };
        share(|p| p[0] > p[2].saturating_add(40)) > 1
            && share(|p| p[2] > p[0].saturating_add(30)) > 1
    };
    let first = wait_for("glowing cells among calm ones", || {
        Some(middle(&desktop.screen())).filter(is_soup)
    });
    wait_for("the soup to move", || {
        Some(middle(&desktop.screen())).filter(|next| is_soup(next) && !is_alike(next, &first))
    });
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn a_loop_sows_again_when_all_is_dead() {
    let desktop = Desktop::start();
    let _window = desktop
        .open("--fullscreen --monitor 1 --loop --speed 1 --size 140x90 --rule B/S --colors paper");
    let ink = || middle(&desktop.screen()).pixels().filter(|pixel| pixel[0] < 100).count();
    wait_for("all to die", || (ink() == 0).then_some(()));
    wait_for("a new soup", || (ink() > 20_000).then_some(()));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn what_only_a_display_can_reveal_is_refused_too() {
    let desktop = Desktop::start();
    assert_fails(&mut desktop.command("--monitor 7"), 2, &["no monitor", "one of: 1"]);
    assert_fails(&mut desktop.command("--size 1000000"), 2, &["too big"]);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn the_window_records_itself_and_gives_the_command_for_its_view() {
    let desktop = Desktop::start();
    let world = "--size 500 --patch 400 --symmetry mirror --density 0.3 --rule highlife --seed 2 --palette 012,8f8";
    let _window = desktop.open(&format!("{world} --paused --fullscreen"));
    desktop.expect(&[world.to_owned()]);
    desktop.xdotool("key n plus");
    let world = format!("{world} --start 1 --zoom 3.6");
    desktop.expect(std::slice::from_ref(&world));
    let expected = recorded(&desktop.scratch, &world);

    desktop.xdotool("key v");
    wait_for("a frame", || {
        desktop.scratch.path("lifescope-recording-1/frame_000000.png").exists().then_some(())
    });
    desktop.xdotool("key v");
    assert!(is_alike(&frame(&desktop.scratch, "lifescope-recording-1", 0), &expected));

    let line = desktop.copied_by("shift+v");
    desktop
        .scratch
        .stdout(&line.strip_prefix("lifescope").unwrap().replace("--frames 300", "--frames 1"));
    assert!(is_alike(&frame(&desktop.scratch, "frames", 0), &expected), "{line}");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn a_kiosk_takes_paint_and_only_the_keeper_can_leave_it() {
    let desktop = Desktop::start();
    let window =
        desktop.open("--kiosk --size 140x90 --density 0 --rule B3/S012345678 --colors plain");
    let is_painted = || desktop.screen().pixels().take(400 * WIDTH as usize).any(|p| p[0] > 200);
    desktop.xdotool("key Escape F11 ctrl+o ctrl+q alt+F4 sleep 1");
    wait_for("a stroke", || {
        desktop.xdotool("mousemove 300 200 mousedown 1 mousemove 900 200 mouseup 1 sleep 0.5");
        is_painted().then_some(())
    });
    let is_fullscreen =
        || desktop.xdotool("getactivewindow getwindowgeometry").contains("1400x900");
    assert!(is_fullscreen());
    desktop.xdotool("key ctrl+alt+k");
    wait_for("an ordinary window", || (!is_fullscreen()).then_some(()));
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn the_tour_fills_the_screen_and_goes_from_scene_to_scene() {
    let desktop = Desktop::start();
    let _window = desktop.open("--tour");
    let count = |test: fn(&&image::Rgb<u8>) -> bool| desktop.screen().pixels().filter(test).count();
    wait_for("cells and a caption", || {
        (count(|p| p[0] > 250 && p[2] < 130) > 20_000 && count(|p| p.0 == [255; 3]) > 500)
            .then_some(())
    });
    wait_for("a scene that is full of cells", || {
        desktop.xdotool("key n sleep 1");
        (count(|p| p[0] > 250 && p[2] < 130) > 300_000).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn a_drawing_is_run_stepped_back_and_there_again_after_a_restart() {
    let desktop = Desktop::start();
    let world = "--size 14x9 --density 0";
    let window = desktop.open(&format!("{world} --paused --fullscreen"));
    desktop.expect(&[world.to_owned()]);
    // A cell is 100 pixels wide. Five cells in one sweep, and the last erased by the right button.
    desktop.xdotool(
        "key d mousemove 550 450 sleep 0.3 mousedown 1 mousemove 950 450 mouseup 1 click 3",
    );
    let four = "#CXRLE Pos=-2,0 Gen=0\nx = 4, y = 1, rule = B3/S23:T14,9\n4o!\n";
    let beehive = "#CXRLE Pos=-2,-1 Gen=2\nx = 4, y = 3, rule = B3/S23:T14,9\nb2o$o2bo$b2o!\n";
    desktop.expect_rle(four);
    desktop.xdotool("key space");
    desktop.expect_rle(beehive);
    desktop.close(window);

    let window = desktop.open("--size 300 --paused --lang fr");
    desktop.copied_by("shift+c");
    desktop.xdotool("key t");
    wait_for("ten generations", || desktop.copied_by("shift+c").contains("Gen=10").then_some(()));
    desktop.close(window);

    let _window = desktop.open("");
    desktop.expect_rle(beehive);
    desktop.xdotool("key b b");
    desktop.expect_rle(four);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip: scripts/test runs it"]
fn on_azerty_a_pattern_is_pasted_edited_and_undone() {
    let desktop = Desktop::start();
    let layout = Command::new("setxkbmap").arg("fr").env("DISPLAY", &desktop.display).status();
    assert!(layout.expect("setxkbmap is missing").success());
    let _window = desktop.open("--size 20 --paused --lang fr");
    let glider = "#CXRLE Pos=-1,-1 Gen=0\nx = 3, y = 3, rule = B36/S23:T20,20\nbo$2bo$3o!\n";
    wait_for("the pasted glider", || {
        desktop.put_on_clipboard("x = 3, y = 3, rule = highlife\nbo$2bo$3o!");
        desktop.xdotool("key ctrl+v sleep 1");
        (desktop.copied_by("shift+c") == glider).then_some(())
    });
    desktop.xdotool("key ctrl+a r");
    desktop.expect_rle(&glider.replace("bo$2bo$3o", "o$obo$2o"));
    desktop.xdotool("key ctrl+z");
    desktop.expect_rle(glider);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn the_lesson_fills_the_screen_with_its_pattern_and_steps() {
    let desktop = Desktop::start();
    desktop.scratch.write("row.cells", "...\nOOO\n...\n");
    let window = desktop.open("--lesson row.cells --fullscreen --lang fr");
    // The box around the live cells, which are the only solid ink on the white page.
    let expect_cells = |is_shaped: fn(u32, u32) -> bool| {
        wait_for("the lesson's cells", || {
            let screen = desktop.screen();
            let is_ink = |x, y| screen.get_pixel_checked(x, y).is_some_and(|it| it.0[0] < 40);
            let is_solid = |&(x, y): &(u32, u32)| (0..40).all(|n| is_ink(x + n, y + n));
            let lattice =
                (0..WIDTH / 10).flat_map(|x| (0..HEIGHT / 10).map(move |y| (10 * x, 10 * y)));
            let (xs, ys): (Vec<_>, Vec<_>) = lattice.filter(is_solid).unzip();
            let span = |all: &[u32]| Some(all.iter().max()? - all.iter().min()?);
            is_shaped(span(&xs)?, span(&ys)?).then_some(())
        })
    };
    expect_cells(|width, height| width > HEIGHT * 2 / 5 && height < HEIGHT / 4);
    desktop.xdotool("key n");
    expect_cells(|width, height| height > HEIGHT * 2 / 5 && width < HEIGHT / 4);
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa's EGL: scripts/test runs it"]
fn the_window_opens_on_opengl_3_3() {
    let desktop = Desktop::start();
    let soup = "--size 700x450 --seed 3";
    let mut command = desktop.command(&format!("{soup} --paused --fullscreen"));
    let window = Process::start(command.envs(crate::engines::OPENGL_3_3));
    desktop.expect_window();
    desktop.xdotool("key t");
    desktop.expect(&[format!("{soup} --start 10")]);
    desktop.close(window);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool: scripts/test runs it"]
fn the_window_saves_a_report_that_names_no_user() {
    let desktop = Desktop::start();
    let window = desktop.open("glider --size 20 --lang fr");
    desktop.xdotool("key shift+h");
    let path = desktop.scratch.path("lifescope-report-1.md");
    // Checking the machine can take longer than anything else that a test waits for.
    let written = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        std::fs::read_to_string(&path).ok()
    });
    let page = written.expect("no report was written");
    for words in ["- Système", "| le moteur CPU | réussie |", "| GPU | ", "| CPU | 4096×4096 | "]
    {
        assert!(page.contains(words), "{words}: {page}");
    }
    let home = std::env::var("HOME").unwrap();
    assert!(!page.contains("ÉCHEC") && !page.contains(&home) && !page.contains("/tmp"), "{page}");
    desktop.close(window);
}
