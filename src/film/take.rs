//! Plays a scene: says what the picture of each instant shows, and what is written on it.

use super::camera::FilmCamera;
use super::caption::{Captioner, Page};
use super::marks::Explainer;
use super::{Layer, Scene};
use crate::life::Size;
use crate::locale::Language;
use crate::render::Overlay;
use crate::view::View;
use crate::world::World;

/// One playing of a scene, from any instant onwards. After a jump in time, start another.
///
/// Its methods go by what is known of the world, and ask for what is not. The window calls them once a
/// frame. A recording brings the world to [its generation](Scene::generation), and then calls each until
/// it is fully informed.
#[derive(Default)]
pub struct Take {
    camera: FilmCamera,
    captioner: Captioner,
    explainer: Explainer,
}

impl Take {
    /// Readies a world that has just been started from the scene's setup.
    pub fn prepare(scene: &Scene, world: &mut World) {
        let fills_grid = scene.setup.origin.soup().is_some_and(|it| Some(it.size) == world.size());
        // Its companions would have other coordinates.
        if scene.schedule.follow && !fills_grid && scene.variations.is_empty() {
            world.travel();
        }
    }

    /// Moves the camera on to an instant. Says whether it was fully informed.
    pub fn aim(&mut self, scene: &Scene, world: &mut World, time: f64, size: Size) -> bool {
        self.camera.aim(scene, world, time, size)
    }

    /// The view at any instant, by the latest aim. `None` before the first.
    pub fn view(&self, scene: &Scene, time: f64, size: Size) -> Option<View> {
        let view = View::new(self.camera.at(scene, time, size)?, size, scene.look);
        // Under B0, one generation can be the negative of the next, and nothing may pulse.
        let slow_motion = scene.schedule.progress(time).slow_motion();
        let slow_motion = slow_motion.filter(|_| !scene.setup.rule.has_b0());
        Some(slow_motion.map_or(view, |(share, secs)| view.during(share, secs)))
    }

    /// What goes over a view, and whether it was fully informed. The captions are in each of `languages`,
    /// which may be none, and all else is in `language`.
    pub fn overlay(
        &mut self,
        (scene, Layer { time, .. }): (&Scene, Layer),
        (world, view): (&mut World, &View),
        (language, languages): (Language, &[Language]),
    ) -> (Overlay, bool) {
        let (mut overlay, mut page) =
            (Overlay::default(), Page::new(view, scene.schedule.is_scaled));
        let mut is_informed =
            self.explainer.add(&mut overlay, (&scene.explanations, time), (world, view), language);
        if scene.shows_figures {
            if world.current_count().is_none() {
                world.request_count();
                is_informed = false;
            }
            world.count().inspect(|count| page.add_figures(&mut overlay, *count, language));
        }
        is_informed &= self.captioner.add(
            &mut overlay,
            (&scene.captions, time),
            (world, view, page),
            languages,
        );
        (overlay, is_informed)
    }
}
