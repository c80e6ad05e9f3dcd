//! The kiosk: what its visitors can do, and what it survives.

use super::*;
use crate::start::WorldOptions;
use crate::start::values::DensityChoice;
use crate::view::Camera;
use crate::viewer::{Playlist, Worlds};

const GRID: Size = Size::new(256, 180);

fn kiosk(gpu: &Gpu, density: f64) -> Window {
    let density = crate::life::Density::new(density).map(DensityChoice::Given);
    let worlds = Worlds::Soups(WorldOptions { density, ..Default::default() }, GRID);
    let show = Show {
        is_locked: true,
        ..Show::once(Programme::Wall(Playlist { worlds, ..Playlist::gallery() }))
    };
    let mut window =
        Window::on(gpu, usual_soup(), Preferences { show: Some(show), ..preferences(None) });
    window.until(|window| window.exhibit().is_some_and(|player| player.view().is_some()));
    window
}

impl Window {
    fn exhibit(&self) -> Option<&Player> {
        self.harness.state().screening.as_ref()?.player()
    }

    fn wall_camera(&self) -> Camera {
        self.exhibit().unwrap().camera.current()
    }

    /// Lets the window's clock jump.
    fn let_pass(&mut self, seconds: f64) {
        self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + seconds);
        self.frame();
        self.harness.input_mut().time = None;
    }
}

#[test]
fn visitors_paint_pan_and_zoom_within_the_grid_until_the_director_takes_over() {
    let mut window = kiosk(&Gpu::for_tests(), 0.0);
    let drag = |window: &mut Window| {
        let [from, to] = [Pos2::new(100.0, 100.0), Pos2::new(1200.0, 600.0)];
        let button = |at, pressed| button_event(PointerButton::Primary, at, pressed);
        window.send([
            Event::PointerMoved(from),
            button(from, true),
            Event::PointerMoved(to),
            button(to, false),
        ]);
    };
    drag(&mut window);
    window.until(|window| {
        window.exhibit().unwrap().timeline.world().count().is_some_and(|it| it.population > 20)
    });
    window.clicks(&["Further", "Closer", "Closer", "Move"]);
    window.until(|window| !window.exhibit().unwrap().camera.is_moving());
    (0..4).for_each(|_| drag(&mut window));
    let corner =
        window.wall_camera().cell_from_pixel(glam::DVec2::splat(0.5), Size::new(1280, 900));
    assert_eq!((corner.cell(), window.wall_camera().zoom.round()), ((-128, -90), 20.0));

    window.let_pass(28.0);
    assert!(window.says("Closer"));
    window.let_pass(2.0);
    window.until(|window| !window.says("Closer") && window.wall_camera().zoom < 19.9);
}

#[test]
fn only_the_keepers_chord_leaves_a_kiosk_and_a_lost_device_does_not() {
    let mut window = kiosk(&Gpu::for_tests().apart(), 0.25);
    let before = (window.summary().now, window.summary().look);
    for modifiers in [Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND] {
        let keys = Key::ALL.iter().map(|&key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        window.send(keys.chain([Event::Paste("x = 1, y = 1\no!".into()), Event::Text("+".into())]));
    }
    window.lose_device(GpuError::Lost);
    window.until(|window| window.exhibit().is_some_and(|it| it.timeline.world().generation() > 3));
    let summary = window.summary();
    assert!(
        summary.ui_state.has_show
            && summary.ui_state.tab.is_none()
            && (summary.now, summary.look) == before
    );
    assert!(window.texts().is_empty(), "{:?}", window.texts());

    window.press_with(Modifiers::CTRL | Modifiers::ALT, Key::K);
    assert!(window.exhibit().is_none() && window.says("Live cells"));
}
