//! Draws the exact frames of a film, in order, with a stage for each scene that is under way.
//!
//! Its functions are `async`, since a web page must not block. Elsewhere they never yield.

use std::ops::{ControlFlow, Range};

use super::PendingFrame;
use super::stage::{Halt, Stage, duration, start};
use crate::engine::Engines;
use crate::film::{Film, FrameRate};
use crate::gpu::Gpu;
use crate::life::Size;
use crate::locale::Language;
use crate::render::Adaptation;
use crate::world::{World, WorldError};

/// What a film's frames are like.
#[derive(Clone, Copy)]
pub struct Format {
    pub resolution: Size,
    pub rate: FrameRate,
    pub language: Language,
    /// False if they go to a file of subtitles instead.
    pub draws_captions: bool,
}

pub struct FilmRenderer<'a> {
    film: &'a Film,
    gpu: &'a Gpu,
    engines: Engines,
    format: Format,
    /// The scenes that are under way, in order.
    stages: Vec<Stage<'a>>,
}

impl<'a> FilmRenderer<'a> {
    /// Fails at once if the world of any scene is too big.
    pub fn new(
        film: &'a Film,
        gpu: &'a Gpu,
        engines: Engines,
        format: Format,
    ) -> Result<Self, WorldError> {
        let mut renderer = Self { film, gpu, engines, format, stages: Vec::new() };
        for scene in &film.scenes[1..] {
            start(scene, &renderer.engines)?;
        }
        renderer.stages.push(renderer.stage(0)?);
        Ok(renderer)
    }

    /// The worlds of the scenes that are under way.
    pub fn worlds(&self) -> impl Iterator<Item = &World> {
        self.stages.iter().map(|stage| &stage.world)
    }

    fn stage(&self, index: usize) -> Result<Stage<'a>, WorldError> {
        Stage::new(
            index,
            &self.film.scenes[index],
            (self.gpu, &self.engines),
            self.format.resolution,
        )
    }

    /// Hands over these `frames`, until `accept` declines one, `go_on` breaks or a world runs out of room.
    /// The earlier frames of their scenes are computed and not kept, as the camera, the world's memory and
    /// the exposure depend on them.
    pub async fn run(
        &mut self,
        frames: Range<u32>,
        mut go_on: impl AsyncFnMut(&mut World, u32) -> ControlFlow<()>,
        mut accept: impl AsyncFnMut(PendingFrame) -> bool,
    ) -> Result<(), WorldError> {
        let (film, rate) = (self.film, self.format.rate);
        let first_time = film.time_of(frames.start, rate);
        let first_scene = film.layers(first_time)[0].scene;
        for index in 0..if frames.is_empty() { 0 } else { frames.end } {
            let time = film.time_of(index, rate);
            let mut turn = async |world: &mut World| go_on(world, index).await;
            let mut layers = Vec::new();
            let is_kept = index >= frames.start;
            let is_metered = duration(first_time - time) <= Adaptation::TIME;
            let due = film.layers(time);
            self.stages.retain(|stage| stage.index >= due[0].scene.max(first_scene));
            for layer in due.into_iter().filter(|it| it.scene >= first_scene) {
                let known = self.stages.iter().position(|stage| stage.index == layer.scene);
                let at = known.unwrap_or(self.stages.len());
                if known.is_none() {
                    self.stages.push(self.stage(layer.scene)?);
                }
                match self.stages[at]
                    .frame(layer, self.format, (is_kept, is_metered), &mut turn)
                    .await
                {
                    Ok(layer) => layers.push(layer),
                    Err(Halt::Stopped) => return Ok(()),
                    Err(Halt::Failed(error)) => return Err(error),
                }
            }
            if is_kept && !accept(PendingFrame { index, layers }).await {
                break;
            }
        }
        Ok(())
    }
}
