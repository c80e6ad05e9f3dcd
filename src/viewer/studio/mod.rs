//! Making a film in the window.
//!
//! The [`Studio`] holds the [`Composition`], to which the user adds the present view as a keyframe, and the
//! settings and the progress of an [`Export`]. A preview is a show like any other. This folder may use
//! `film` and `record`, and knows nothing of egui.

mod composition;
mod export;

use std::path::PathBuf;
use std::sync::Arc;

use super::IS_IN_BROWSER;
use crate::film::{Film, FrameRate};
use crate::life::Size;
use crate::world::timeline::Moment;
pub use composition::{Change, Composition, KeyframeChange, seconds_of};
pub use export::{Export, Progress, Stop};

#[derive(Default)]
pub struct Studio {
    pub composition: Composition,
    /// The tour or a film file, while it is being shown. It is exported in place of the composition.
    pub opened: Option<Arc<Film>>,
    /// The world's moment when the last change was made, if that was a removal.
    pub removed_at: Option<Moment>,
    pub options: ExportOptions,
    pub export: Option<Arc<Progress>>,
    /// Where the last export went.
    pub exported: Option<PathBuf>,
}

impl Studio {
    pub fn film(&self) -> Option<&Arc<Film>> {
        self.opened.as_ref().or(self.composition.film())
    }

    /// The largest frame of the chosen shape that fits an area.
    pub fn frame_in(&self, area: Size) -> Size {
        let Size { width, height } = self.options.resolution;
        let side = |side| {
            (f64::from(side) * self.options.resolution.scale_to_fit(area)).round().max(1.0) as u32
        };
        Size::new(side(width), side(height))
    }
}

/// What a recording of the window, or an export, is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    Mp4,
    WebM,
    Gif,
    #[default]
    Frames,
}

impl Output {
    /// Those that this platform can write.
    pub const ALL: &[Self] = if IS_IN_BROWSER {
        &[Self::Frames]
    } else {
        &[Self::Mp4, Self::WebM, Self::Gif, Self::Frames]
    };

    pub fn name(self) -> &'static str {
        ["MP4", "WebM", "GIF", "PNG"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct ExportOptions {
    pub output: Output,
    pub resolution: Size,
    pub rate: FrameRate,
    pub has_motion_blur: bool,
    pub shows_figures: bool,
    /// It counts only for frames.
    pub is_transparent: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        let (has_motion_blur, shows_figures, is_transparent) = Default::default();
        let (output, resolution, rate) = (Output::ALL[0], Size::new(1280, 720), FrameRate::USUAL);
        Self { output, resolution, rate, has_motion_blur, shows_figures, is_transparent }
    }
}

/// What the panel of the studio asks for.
#[derive(Clone)]
pub enum Request {
    Change(Change),
    SetOptions(ExportOptions),
    /// Saves the composition as a film file.
    Save,
    Export,
    CancelExport,
    /// Opens the folder of the last export.
    Reveal,
}
