use super::*;
use crate::engine::on_fast_engines;
use crate::life::{Edges, Rule, Setup, Size, reference};
use crate::record::Recipe;
use crate::view::Mode;
use crate::world::tests::{soup, start};

const SCREEN: Size = Size::new(320, 200);

fn soup_setup(size: Size) -> Setup {
    Setup::torus_of(soup(1, 0.3, size))
}

fn player(setup: Setup, running: bool) -> Player {
    let mut player = Player::for_tests(setup);
    player.set_running(running);
    player
}

fn generation(player: &Player) -> u64 {
    player.timeline.world().generation()
}

fn play_until(player: &mut Player, done: impl Fn(&Player) -> bool) {
    for _ in 0..20_000 {
        player.play(Some(Screen::bare(SCREEN))).unwrap();
        player.gpu.wait().unwrap();
        std::thread::sleep(Duration::from_millis(1));
        if done(player) {
            return;
        }
    }
    panic!("the player never got there");
}

fn play_until_idle(player: &mut Player) {
    play_until(player, |player| player.next_frame_in().is_none());
}

fn pausing_drops_the_backlog_and_then_asks_for_no_more_frames() {
    let setup = soup_setup(Size::square(8192));
    let mut player = player(setup.clone(), true);
    play_until(&mut player, |player| generation(player) >= 24);
    player.set_running(false);
    let paused_at = generation(&player);
    play_until_idle(&mut player);
    assert_eq!(generation(&player), paused_at);

    let mut twin = start(setup);
    twin.advance(paused_at);
    assert_eq!(player.timeline.world().count(), Some(twin.count_now().unwrap()));
}

fn every_press_of_step_counts() {
    let mut player = player(soup_setup(Size::square(300)), false);
    [1, 1, 10].into_iter().for_each(|generations| player.step(generations));
    play_until_idle(&mut player);
    assert_eq!(generation(&player), 12);
}

fn a_grid_too_large_to_probe_in_every_frame_halts_on_the_very_generation_too() {
    let size = Size::square(8192);
    let setup = Setup::torus_of(soup(1, 0.002, size));
    let mut player = player(Setup { rule: "B/S12".parse().unwrap(), ..setup }, true);
    play_until_idle(&mut player);
    // The lone cells die at once, the few pairs stay, and nothing is born.
    assert!(player.running.is_auto_paused(&player.timeline));
    assert_eq!(generation(&player), 1);
}

fn under_b0_only_even_generations_are_shown_in_motion() {
    let setup = soup_setup(Size::square(3000));
    let mut player = player(Setup { rule: "B03/S23".parse().unwrap(), ..setup }, true);
    player.set_speed(Speed::PerSecond(120.0));
    play_until(&mut player, |player| {
        assert_eq!(generation(player) % 2, 0);
        generation(player) > 100
    });
}

fn a_recording_has_every_generation_even_at_full_speed() {
    let (folder, setup) = (tempfile::tempdir().unwrap(), soup_setup(SCREEN));
    let mut player = player(setup.clone(), false);
    player.look.mode = Mode::Plain;
    play_until_idle(&mut player);
    let (recipe, picture) = (Recipe::new(&setup, None, false), (SCREEN, player.look));
    player.recorder = Some(
        Recorder::start(
            (player.gpu(), player.engine()),
            (folder.path(), Default::default()),
            &recipe,
            picture,
        )
        .unwrap(),
    );
    player.set_running(true);
    play_until(&mut player, |player| player.recorder.as_ref().unwrap().frames() == 12);
    let (frame_sink, last) = player.recorder.take().unwrap().unload();
    let (frames, folder) = frame_sink.finish(last).unwrap();
    assert_eq!(frames, 12);

    let mut cells = setup.origin.into_pattern();
    for index in 0..12 {
        let frame = image::open(folder.join(format!("frame_{index:06}.png"))).unwrap().into_rgb8();
        let white = frame.enumerate_pixels().filter(|(.., pixel)| pixel[0] == 255);
        let shown = white.map(|(x, y, _)| (i64::from(x) - 160, i64::from(y) - 100));
        assert_eq!(cells, shown.collect());
        cells = reference::evolve(Rule::LIFE, Edges::Torus, SCREEN.centred(), &cells, 1);
    }
}

on_fast_engines!(
    pausing_drops_the_backlog_and_then_asks_for_no_more_frames,
    every_press_of_step_counts,
    a_grid_too_large_to_probe_in_every_frame_halts_on_the_very_generation_too,
    under_b0_only_even_generations_are_shown_in_motion,
    a_recording_has_every_generation_even_at_full_speed,
);

#[test]
fn cells_are_asked_for_again_if_the_engine_that_was_asked_has_gone() {
    let (setup, limit) = (soup_setup(Size::square(64)), crate::units::Bytes::UNLIMITED);
    let (mut player, mut replaced) = (player(setup.clone(), false), start(setup));
    play_until_idle(&mut player);
    let cells = replaced.download().unwrap();
    let answer = replaced.reader().read(Size::square(64).centred(), limit);
    assert!(!answer.is_lost());
    drop(replaced);
    assert!(answer.is_lost());

    let query = CellQuery { rect: None, limit, holds_world: false };
    player.readback = Some(WorldReadback::Cells(query, player.timeline.now(), answer));
    let result = (0..100).find_map(|_| {
        player.gpu.wait().unwrap();
        player.play(None).unwrap().readback
    });
    assert!(matches!(result, Some(ReadbackResult::Cells(_, Some(read))) if read == cells));
}
