use super::*;
use crate::life::Pattern;
use crate::render::Look;
use crate::units::Bytes;
use crate::viewer::Speed;
use crate::world::Space;
use crate::world::tests::{drawn, soup};

fn player(setup: Setup, running: bool) -> Player {
    let playback = Playback { running, speed: Speed::Max, look: Look::default(), looping: false };
    let recipe = Recipe::new(&setup, None, false);
    Player::new(&Gpu::for_tests(), wgpu::TextureFormat::Rgba8Unorm, setup, recipe, playback)
        .unwrap()
}

fn soup_player(side: u32, running: bool) -> Player {
    let size = Size::square(side);
    player(Setup::life(Origin::Soup(soup(1, 0.3, size)), Space::Torus(size)), running)
}

fn play_until(player: &mut Player, done: impl Fn(&Player) -> bool) {
    for _ in 0..20_000 {
        player.play(Some(Size::new(320, 200))).unwrap();
        player.pacer.gpu().wait().unwrap();
        std::thread::sleep(Duration::from_millis(1));
        if done(player) {
            return;
        }
    }
    panic!("the player never got there");
}

fn play_until_idle(player: &mut Player) -> Summary {
    play_until(player, |player| player.next_frame_in().is_none());
    player.summary()
}

#[test]
fn pausing_drops_the_backlog_and_then_asks_for_no_more_frames() {
    let mut player = soup_player(8192, true);
    play_until(&mut player, |player| player.summary().generation >= 24);
    player.apply(Command::ToggleRunning).unwrap();
    let paused_at = player.summary().generation;
    let summary = play_until_idle(&mut player);
    assert_eq!(summary.generation, paused_at);

    let size = Size::square(8192);
    let (mut twin, mut pacer) = crate::world::tests::start(Setup::life(
        Origin::Soup(soup(1, 0.3, size)),
        Space::Torus(size),
    ));
    twin.advance(paused_at);
    assert_eq!(summary.population, Some(twin.count_now(&mut pacer).unwrap().population));
}

#[test]
fn every_press_of_step_counts() {
    let mut player = soup_player(300, false);
    (0..3).for_each(|_| player.apply(Command::Step).unwrap());
    assert_eq!(play_until_idle(&mut player).generation, 3);
}

#[test]
fn a_new_soup_is_the_one_that_its_seed_names() {
    let mut player = soup_player(1100, false);
    player.apply(Command::Step).unwrap();
    play_until_idle(&mut player);
    player.apply(Command::NewSoup).unwrap();
    let summary = play_until_idle(&mut player);
    assert_eq!(summary.generation, 0);
    assert_eq!(
        player.world.download(&mut player.pacer).unwrap(),
        summary.soup.unwrap().to_pattern()
    );
}

#[test]
fn a_full_open_world_waits_until_its_edges_are_closed() {
    let cells = Origin::Pattern(Pattern::from_iter(drawn("OO", 0, 0)));
    let setup = Setup::life(cells, Space::Open { max_memory: Bytes(1 << 16) });
    let mut player = player(Setup { rule: "B2/S".parse().unwrap(), ..setup }, true);
    let stopped = play_until_idle(&mut player);
    assert!(stopped.no_room.is_some() && stopped.generation > 100);
    player.apply(Command::CloseEdges).unwrap();
    play_until(&mut player, |player| player.summary().generation > stopped.generation + 100);
    assert_eq!(player.summary().edges, Edges::Dead);
}

#[test]
fn under_b0_only_even_generations_are_shown_in_motion() {
    let size = Size::square(3000);
    let setup = Setup::life(Origin::Soup(soup(1, 0.3, size)), Space::Torus(size));
    let mut player = player(Setup { rule: "B03/S23".parse().unwrap(), ..setup }, true);
    player.apply(Command::SetSpeed(Speed::PerSecond(120.0))).unwrap();
    play_until(&mut player, |player| {
        assert_eq!(player.summary().generation % 2, 0);
        player.summary().generation > 100
    });
}

#[test]
fn a_recording_has_every_generation_even_at_full_speed() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(320, 200));
    let mut player =
        player(Setup::life(Origin::Soup(soup(1, 0.3, size)), Space::Torus(size)), false);
    player.folder = folder.path().to_owned();
    player.apply(Command::SetLook(Look { mode: Mode::Plain, ..Look::default() })).unwrap();
    play_until_idle(&mut player);
    for command in [Command::ToggleRecording, Command::ToggleRunning] {
        player.apply(command).unwrap();
    }
    play_until(&mut player, |player| player.summary().recorded == Some(12));
    player.apply(Command::ToggleRecording).unwrap();
    assert!(player.take_message().unwrap().starts_with("Recorded 12 frames"));

    let mut cells = soup(1, 0.3, size).to_pattern();
    for index in 0..12 {
        let path = folder.path().join(format!("lifescope-recording-1/frame_{index:06}.png"));
        let frame = image::open(path).unwrap().into_rgb8();
        let white = frame.enumerate_pixels().filter(|(.., pixel)| pixel[0] == 255);
        assert_eq!(
            white.map(|(x, y, _)| (i64::from(x) - 160, i64::from(y) - 100)).collect::<Pattern>(),
            cells
        );
        cells = crate::life::reference::evolve(
            crate::life::Rule::LIFE,
            Edges::Torus,
            size.centred(),
            &cells,
            1,
        );
    }
}
