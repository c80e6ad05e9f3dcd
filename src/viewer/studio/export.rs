//! Records a film while the window goes on. The platform runs it on a thread, or as a task of the page.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::{ExportOptions, Output};
use crate::engine::Engines;
use crate::film::Film;
use crate::gpu::Gpu;
use crate::locale::{Language, Phrase, phrase};
use crate::record::{FilmRenderer, Format, Manifest, Recipe, Recording};
use crate::render::Offscreen;
use crate::view::Look;
use crate::viewer::platform::{self, FrameSink};
use crate::viewer::wording;
use crate::world::World;

pub struct Export {
    film: Film,
    gpu: Gpu,
    engines: Engines,
    format: Format,
    pub options: ExportOptions,
    pub progress: Arc<Progress>,
}

pub struct Progress {
    pub frames: u32,
    done: AtomicU32,
    /// To be set to end it early.
    pub stop: OnceLock<Stop>,
}

/// What becomes of the frames of an export that is ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Discard,
    Keep,
}

impl Progress {
    pub fn done(&self) -> u32 {
        self.done.load(Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.stop.get() == Some(&Stop::Discard)
    }
}

impl Export {
    pub fn new(
        film: &Film,
        (gpu, engines): (&Gpu, Engines),
        options: ExportOptions,
        language: Language,
    ) -> Self {
        let mut film = film.clone();
        for scene in &mut film.scenes {
            scene.look.is_bare = options.is_transparent && options.output == Output::Frames;
            scene.shows_figures |= options.shows_figures;
            scene.has_motion_blur |= options.has_motion_blur;
        }
        let ExportOptions { resolution, rate, .. } = options;
        let (frames, (done, stop)) = (film.frames(rate), Default::default());
        let format = Format { resolution, rate, language, draws_captions: true };
        Self {
            film,
            gpu: gpu.clone(),
            engines,
            format,
            options,
            progress: Arc::new(Progress { frames, done, stop }),
        }
    }

    /// Fills a new sink in `folder`, and gives it to be finished, with why it lacks frames if it does.
    pub async fn run(&self, folder: &Path) -> Result<(FrameSink, Option<Phrase>), Phrase> {
        let Self { film, gpu, engines, format, options, progress } = self;
        let side = Offscreen::max_side(gpu);
        if format.resolution.width.max(format.resolution.height) > side {
            return Err(phrase!("export-too-large", side));
        }
        let renderer = FilmRenderer::new(film, gpu, engines.clone(), *format);
        let mut renderer = renderer.map_err(|error| wording::world_error(&error))?;
        let recipes =
            Vec::from_iter(film.scenes.iter().map(|it| Recipe::new(&it.setup, None, false)));
        let look = Look { is_bare: film.scenes[0].look.is_bare, ..Look::default() };
        let recording = Recording {
            film: Some((film, progress.frames)),
            shows_figures: options.shows_figures,
            has_motion_blur: options.has_motion_blur,
            ..Recording::plain(&recipes, &engines.dense, *format, look)
        };
        let manifest = Manifest::new(&recording, gpu.name());
        let sink = FrameSink::open(
            gpu,
            (folder, "lifescope-film"),
            (options.output, format.rate),
            manifest,
        );
        let mut sink = sink.map_err(|error| wording::record_error(&error))?;
        let go_on = async |_: &mut World, index| {
            progress.done.store(index, Relaxed);
            platform::give_way().await;
            progress.stop.get().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        };
        let outcome =
            renderer.run(0..progress.frames, go_on, async |frame| sink.push(frame).await).await;
        let no_room = renderer.worlds().find_map(World::no_room).map(wording::no_room);
        let no_room = no_room.map(|reason| phrase!("plane-too-big", reason));
        Ok((sink, outcome.err().map(|error| wording::world_error(&error)).or(no_room)))
    }
}
