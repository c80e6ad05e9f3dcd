//! Plays a film in the window, as nearly on time as the machine allows.

use std::path::Path;
use std::sync::Arc;

use super::{Picture, Projector, Turn};
use crate::film::{Context, Film, Layer, Scene, Script, TICKS_A_SECOND, Take};
use crate::life::Setup;
use crate::locale::Language;
use crate::render::Overlay;
use crate::view::{Camera, Look, pixels};
use crate::viewer::player::{Player, Screen};
use crate::world::WorldError;

/// If the world falls further behind than this, the film waits for it, and so stays in step with its
/// captions.
const MOST_LAG: f64 = 0.5 * TICKS_A_SECOND;
/// A scene's world is started so long before it is due.
const LEAD: f64 = 2.0 * TICKS_A_SECOND;

/// `has_real_gpu` allows the soup of the pull-back its full size.
pub(super) fn tour(look: Look, has_real_gpu: bool) -> Film {
    let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/films/tour.toml"));
    let text = if has_real_gpu { text.to_owned() } else { text.replace("5760x3240", "960x540") };
    let (language, max_memory) = (Language::English, Setup::DEFAULT_MAX_MEMORY);
    // Nothing is in this folder, so no file of the user's can stand in for a built-in pattern.
    let context = Context { folder: Path::new("\0"), look, language, max_memory };
    let film = Script::read(text.as_bytes()).and_then(|script| script.film(context));
    film.expect("the tests play the tour").0
}

pub(super) struct FilmShow {
    pub film: Arc<Film>,
    pub time: f64,
    /// The scenes that are in the picture or soon will be, in order.
    stages: Vec<Stage>,
}

struct Stage {
    scene: usize,
    player: Player,
    take: Take,
}

impl FilmShow {
    pub fn new(film: Arc<Film>) -> Self {
        Self { film, time: 0.0, stages: Vec::new() }
    }

    /// Takes another version of the film, and keeps the worlds that are the same in it.
    pub fn replace(&mut self, film: &Arc<Film>) {
        if !Arc::ptr_eq(film, &self.film) {
            let old = std::mem::replace(&mut self.film, film.clone());
            let is_same = |index: usize| {
                film.scenes.get(index).is_some_and(|it| it.setup == old.scenes[index].setup)
            };
            self.stages.retain(|stage| is_same(stage.scene));
            self.seek(self.time.min(film.length()));
        }
    }

    pub fn drop_players(&mut self) {
        self.stages.clear();
    }

    pub fn player(&self) -> Option<&Player> {
        let scene = self.film.scene_at(self.time);
        self.stages.iter().find(|stage| stage.scene == scene).map(|stage| &stage.player)
    }

    pub fn is_over(&self) -> bool {
        self.time >= self.film.length()
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time;
        self.stages.iter_mut().for_each(|stage| stage.take = Take::default());
    }

    /// A cross-fade is skipped too, as the scene that it leaves would first have to be run to its end.
    pub fn skip_scene(&mut self) {
        let next = self.film.scene_at(self.time) + 1;
        self.seek(self.film.beginning(next) + self.film.scenes.get(next).map_or(0.0, |it| it.fade));
    }

    /// Also says whether the pictures would change with no more time.
    pub fn play(
        &mut self,
        projector: &Projector,
        turn: Turn,
        languages: &[Language],
    ) -> Result<(Vec<Picture>, bool), WorldError> {
        let film = &*self.film;
        let is_in_step = |layer: &Layer| {
            let stage = self.stages.iter().find(|stage| stage.scene == layer.scene);
            stage.is_some_and(|stage| stage.is_in_step(&film.scenes[layer.scene], layer.time))
        };
        if film.layers(self.time).iter().all(is_in_step) {
            self.time = film.length().min(self.time + turn.elapsed * TICKS_A_SECOND);
        }
        let mut layers = film.layers(self.time);
        let (shown, next) = (layers.len(), film.scene_at(self.time) + 1);
        if film.scene_at(self.time + LEAD) >= next {
            layers.push(Layer { scene: next, time: 0.0, opacity: 0.0 });
        }
        self.stages.retain(|stage| layers.iter().any(|layer| layer.scene == stage.scene));

        let (mut pictures, mut has_work) = (Vec::new(), false);
        for (index, layer) in layers.into_iter().enumerate() {
            let scene = &film.scenes[layer.scene];
            if self.stages.get(index).is_none_or(|stage| stage.scene != layer.scene) {
                let mut player = projector.player(&scene.setup, scene.look)?;
                Take::prepare(scene, player.timeline.world_mut());
                self.stages
                    .insert(index, Stage { scene: layer.scene, player, take: Take::default() });
            }
            let stage = &mut self.stages[index];
            if index < shown {
                let (picture, is_informed) = stage.play(scene, layer, turn, languages)?;
                has_work |= !is_informed || stage.player.next_frame_in().is_some();
                pictures.push(picture);
            } else {
                stage.player.head_for(scene.generation(0.0));
                stage.player.play(None)?;
            }
        }
        Ok((pictures, has_work))
    }
}

impl Stage {
    fn is_in_step(&self, scene: &Scene, time: f64) -> bool {
        let world = self.player.timeline.world();
        let [earlier, now] = [(time - MOST_LAG).max(0.0), time].map(|time| scene.generation(time));
        let is_near = world.generation().abs_diff(now) <= earlier.abs_diff(now);
        world.no_room().is_some()
            || world.is_loaded() && self.player.timeline.is_on_course() && is_near
    }

    /// Also says whether all that it shows was known.
    fn play(
        &mut self,
        scene: &Scene,
        layer: Layer,
        turn: Turn,
        languages: &[Language],
    ) -> Result<(Picture, bool), WorldError> {
        let Self { player, take, .. } = self;
        let mut is_informed = take.aim(scene, player.timeline.world_mut(), layer.time, turn.frame);
        let mut picture =
            Picture { frame: None, overlay: Overlay::default(), opacity: layer.opacity };
        let Some(view) = take.view(scene, layer.time, turn.frame) else {
            return Ok((picture, false));
        };
        let offset = turn.screen.middle() - pixels(turn.screen.size) / 2.0;
        player.camera.place(Camera {
            center: view.camera.center - offset / view.camera.zoom,
            ..view.camera
        });
        // A paused picture is the exact generation.
        let slow_motion =
            scene.schedule.progress(layer.time).slow_motion().filter(|_| turn.elapsed > 0.0);
        (player.look, player.film_time) = (scene.look, slow_motion);
        player.head_for(scene.generation(layer.time));
        player.set_opacity(layer.opacity);
        picture.frame = player.play(Some(Screen::bare(turn.screen.size)))?.frames.pop();
        player.timeline.take_error().map_or(Ok(()), Err)?;

        let view = if slow_motion.is_some() { view } else { view.during(0.0, 1.0) };
        let world = player.timeline.world_mut();
        let (overlay, is_complete) =
            take.overlay((scene, layer), (world, &view), (turn.language, languages));
        (picture.overlay, is_informed) = (overlay, is_informed && is_complete);
        Ok((picture, is_informed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tour_has_captions_throughout_in_both_languages_and_starts_its_soup_on_a_live_cell() {
        for has_real_gpu in [false, true] {
            let film = tour(Look::default(), has_real_gpu);
            for scene in &film.scenes {
                let covered: f64 =
                    scene.captions.iter().map(|it| it.during.end - it.during.start).sum();
                assert!((covered - scene.length).abs() < 1e-6);
                assert!(scene.captions.iter().all(|it| it.words.0[0] != it.words.0[1]));
            }
            let soup = film.scenes.iter().find_map(|scene| scene.setup.origin.soup()).unwrap();
            assert_eq!(soup.size.width > 1000, has_real_gpu);
            assert!(soup.is_alive(soup.size.width / 2, soup.size.height / 2));
        }
    }
}
