//! The colours and the speed of a gallery scene. They stand in for the user's own while the scene
//! is open, and are never saved as settings.

use super::Speed;
use crate::library::scenes::Scene;
use crate::store::Settings;
use crate::view::{Look, Mode, Palette};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneStyle {
    pub mode: Mode,
    pub palette: Palette,
    pub speed: Speed,
}

impl SceneStyle {
    pub fn of(scene: &Scene) -> Self {
        let mode = Mode::ALL.iter().find(|(name, _)| *name == scene.colors);
        Self {
            mode: mode.map(|(_, mode)| *mode).unwrap_or_default(),
            palette: scene.palette.parse().unwrap_or_default(),
            speed: Speed::of_rate(scene.speed),
        }
    }

    pub fn applied_to(self, settings: Settings) -> Settings {
        Settings {
            look: Look { mode: self.mode, palette: self.palette, ..settings.look },
            generations_per_sec: self.speed.rate(),
            ..settings
        }
    }
}

/// The user's settings from before a scene, and what its style made of them.
#[derive(Clone, Copy)]
pub struct Displaced {
    own: Settings,
    styled: Settings,
}

impl Displaced {
    /// Gives `settings` the style, and remembers what they were.
    pub fn by(style: SceneStyle, settings: &mut Settings) -> Self {
        let styled = style.applied_to(*settings);
        Self { own: std::mem::replace(settings, styled), styled }
    }

    /// The user's own settings, with whatever they have changed in `shown` meanwhile.
    pub fn restored(self, shown: Settings) -> Settings {
        let mut own = self.own.with_changes(self.styled, shown);
        own.look.flash = shown.look.flash;
        own
    }
}
