//! Colour modes, and the colours that each takes from a palette.

use std::ops::RangeInclusive;

use ecolor::Hsva;
use glam::{Vec2, Vec3};

use super::palette::{Palette, linear};
use crate::life::Rule;

/// What the colours stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// What still changes glows over calm ash.
    #[default]
    Activity,
    /// Newborn cells, old ones, and the trails of the dead. Zoomed out, it fades into activity.
    Age,
    /// Each place by when it last changed.
    History,
    Density,
    Plain,
    Paper,
}

impl Mode {
    pub const ALL: [(&str, Self); 6] = [
        ("activity", Self::Activity),
        ("age", Self::Age),
        ("history", Self::History),
        ("density", Self::Density),
        ("plain", Self::Plain),
        ("paper", Self::Paper),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether it is one ink on a background, and shows only whole generations.
    pub fn is_two_tone(self) -> bool {
        matches!(self, Self::Plain | Self::Paper)
    }

    /// Whether active cells burn, and bloom.
    pub fn shows_activity(self) -> bool {
        matches!(self, Self::Activity | Self::Age | Self::History)
    }
}

/// How a world is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub mode: Mode,
    pub palette: Palette,
    pub grid_lines: bool,
    /// The strength of the bloom and of the trails, within [`Self::GLOWS`].
    pub glow: f32,
    /// Shows every generation, even under a rule that can flash.
    pub flash: bool,
    /// Whether the grid's lines and its surroundings have the background's colour, so that all three
    /// can be made transparent.
    pub is_bare: bool,
}

impl Default for Look {
    fn default() -> Self {
        let (mode, palette) = Default::default();
        Self { mode, palette, grid_lines: true, glow: 1.0, flash: false, is_bare: false }
    }
}

impl Look {
    pub const GLOWS: RangeInclusive<f32> = 0.0..=4.0;

    /// The generations between those that a running world shows. Under B0, much of the grid can
    /// fill and empty by turns, and showing every other generation stops that flashing.
    pub fn stride(self, rule: Rule) -> u64 {
        if rule.has_b0() && !self.flash { 2 } else { 1 }
    }

    /// What a window must be cleared to before a frame is drawn, in sRGB from 0 to 1.
    pub fn clear_colour(self) -> Vec3 {
        self.outside().map(f32::sqrt)
    }

    /// The colour of empty space, in sRGB.
    pub fn background(self) -> [u8; 3] {
        (255.0 * self.colours()[0].map(f32::sqrt)).round().to_array().map(|level| level as u8)
    }

    /// The colour beyond a bounded grid.
    pub fn outside(self) -> Vec3 {
        self.tinted(0.012, 0.15)
    }

    /// The background, blended with the calm colour (or with the cell colour, in a two-colour
    /// mode). `on_dark` is the share for a dark background, and `on_light` for a light one.
    pub fn tinted(self, on_dark: f32, on_light: f32) -> Vec3 {
        let [ground, _, calm, _, hot] = self.colours();
        if self.is_bare {
            return ground;
        }
        let tint = if calm == ground { hot } else { calm };
        ground.lerp(tint, if ground.length() > tint.length() { on_light } else { on_dark })
    }

    /// The palette as the mode uses it, in linear light.
    pub fn colours(self) -> [Vec3; 5] {
        let colours = self.palette.0.map(linear);
        let (ground, cell) = match self.mode {
            Mode::Activity | Mode::Age | Mode::History | Mode::Density => return colours,
            _ if self.palette.name().is_none() => (colours[0], colours[4]),
            Mode::Plain => (Vec3::ZERO, Vec3::ONE),
            Mode::Paper => (Vec3::ONE, Vec3::ZERO),
        };
        [ground, ground, ground, ground, cell]
    }

    /// Whether cells are lighter than the background.
    pub fn is_dark(self) -> bool {
        let [ground, .., hot] = self.colours();
        ground.length() <= hot.length()
    }

    /// The colour of faint heat: a deeper shade of thin activity. Orange gives crimson.
    pub fn ember(self) -> Vec3 {
        let [ground, cool, _, glow, _] = self.colours();
        if self.is_dark() { 0.3 * deepened(glow) + 0.1 * cool } else { ground.lerp(glow, 0.5) }
    }

    /// A colour for cells that must stand out, in sRGB: of three vivid ones, the furthest in hue from the
    /// palette.
    pub fn highlight(self) -> [u8; 3] {
        let hue = |colour: Vec3| Hsva::from_rgb(colour.into());
        let [_, _, calm, glow, _] = self.colours().map(hue);
        let distance = |colour: &[u8; 3]| {
            let own = hue(Vec3::from(colour.map(|level| (f32::from(level) / 255.0).powi(2)))).h;
            let apart = |other: Hsva| ((other.h - own + 0.5).rem_euclid(1.0) - 0.5).abs();
            let coloured = [calm, glow].into_iter().filter(|it| it.s > 0.2);
            (1000.0 * coloured.map(apart).fold(0.5, f32::min)) as u32
        };
        let vivid = match self.is_dark() {
            true => [[0xff, 0xe0, 0x40], [0xff, 0x50, 0xe0], [0x50, 0xff, 0x80]],
            false => [[0x00, 0x98, 0x40], [0x00, 0x60, 0xff], [0xe8, 0x00, 0x70]],
        };
        vivid.into_iter().max_by_key(distance).unwrap_or_default()
    }

    /// The colours of a trail's head and of its tail.
    pub fn trail_colours(self) -> [Vec3; 2] {
        let [ground, _, calm, ..] = self.colours();
        [ground.lerp(self.dusk(0.2), 0.22), ground.lerp(self.dusk(0.8), 0.2).lerp(calm, 0.01)]
    }

    /// The history's colours, from the youngest to the oldest.
    pub fn history_colours(self) -> [Vec3; 5] {
        let [ground, cool, calm, glow, hot] = self.colours();
        let aged = ground.lerp(deepened(calm), 0.4);
        [
            glow.lerp(hot, 0.4),
            0.8 * self.dusk(0.17),
            0.5 * self.dusk(0.6),
            aged,
            ground.lerp(cool, 0.12),
        ]
    }

    /// A colour on the way from thin activity (0) to calm cells (1). Mixing two opposite colours
    /// would give grey, so it goes round by their hues.
    fn dusk(self, share: f32) -> Vec3 {
        let [_, _, calm, glow, _] = self.colours();
        let [from, to] = [glow, calm].map(|colour| Hsva::from_rgb(colour.into()));
        let turn = (to.h - from.h + 0.5).rem_euclid(1.0) - 0.5;
        let [s, v] = Vec2::new(from.s, from.v).lerp(Vec2::new(to.s, to.v), share).into();
        Hsva::new((from.h + turn * share).rem_euclid(1.0), s, v, 1.0).to_rgb().into()
    }
}

/// The same colour with its weaker channels weaker still.
fn deepened(colour: Vec3) -> Vec3 {
    colour * colour * colour / colour.max_element().max(1e-3).powi(2)
}
