//! Palettes: the named ones, and the user's own.

use std::str::FromStr;

use ecolor::HexColor;
use glam::Vec3;

/// The sRGB colours of the background, thin ash, calm cells, thin activity and active cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette(pub [[u8; 3]; 5]);

impl Palette {
    /// In each, lightness rises from one colour to the next, and calm and active differ along
    /// more than the red-green axis. So they read with any kind of colour vision, and in grey.
    pub const NAMED: [(&str, Self); 4] = [
        ("ember", Self::from_hex([0x05070d, 0x173a63, 0x3f83d6, 0xff8c2a, 0xffd277])),
        ("aurora", Self::from_hex([0x07050f, 0x3a2468, 0x8a68e0, 0x1fc9a0, 0xc8ffb0])),
        ("ice", Self::from_hex([0x0a0605, 0x4f2f1c, 0xb0703f, 0x38b6ff, 0xd6f6ff])),
        ("silver", Self::from_hex([0x000000, 0x303030, 0x7a7a7a, 0xbdbdbd, 0xffffff])),
    ];

    const fn from_hex(colours: [u32; 5]) -> Self {
        let mut palette = [[0; 3]; 5];
        let mut i = 0;
        while i < 5 {
            let [_, r, g, b] = colours[i].to_be_bytes();
            palette[i] = [r, g, b];
            i += 1;
        }
        Self(palette)
    }

    /// A background and the cells, with the colours between them mixed from the two.
    pub fn of_two(ground: [u8; 3], cell: [u8; 3]) -> Self {
        let part = |share| mix(ground, cell, share);
        Self([ground, part(0.05), part(0.35), part(0.55), cell])
    }

    /// The names of the built-in palettes, as a list for a message.
    pub fn names() -> String {
        Self::NAMED.map(|(name, _)| name).join(", ")
    }

    /// `None` for the user's own colours.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, named)| *named == self).map(|(name, _)| *name)
    }
}

/// As `--palette` takes it.
impl std::fmt::Display for Palette {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let colours = self.0.map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}")).join(",");
        f.write_str(self.name().unwrap_or(&colours))
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::NAMED[0].1
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "expected {}, or your own colours in hexadecimal: two (background and cells, as in \
     001020,80ff80), three (background, calm, active) or all five",
    Palette::names()
)]
pub struct PaletteError;

impl FromStr for Palette {
    type Err = PaletteError;

    fn from_str(text: &str) -> Result<Self, PaletteError> {
        if let Some((_, named)) =
            Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
        {
            return Ok(*named);
        }
        let colours: Vec<_> =
            text.split(',').map(hex_colour).collect::<Option<_>>().ok_or(PaletteError)?;
        Ok(Self(match colours[..] {
            [ground, cell] => Self::of_two(ground, cell).0,
            [ground, calm, active] => {
                [ground, mix(ground, calm, 0.15), calm, mix(ground, active, 0.55), active]
            }
            [ground, cool, calm, glow, hot] => [ground, cool, calm, glow, hot],
            _ => return Err(PaletteError),
        }))
    }
}

/// `#rgb` or `#rrggbb`, with or without the `#`.
fn hex_colour(text: &str) -> Option<[u8; 3]> {
    let text = text.trim();
    // The parser would accept a plus sign in place of a digit.
    let digits = Some(text.strip_prefix('#').unwrap_or(text)).filter(|it| !it.contains('+'))?;
    match HexColor::from_str_without_hash(digits).ok()? {
        HexColor::Hex3(colour) | HexColor::Hex6(colour) => {
            Some([colour.r(), colour.g(), colour.b()])
        }
        _ => None,
    }
}

/// Converts sRGB to linear light by squaring. That is close enough to the true curve for averaging,
/// and far cheaper to invert in a shader.
pub(super) fn linear(colour: [u8; 3]) -> Vec3 {
    let encoded = Vec3::from(colour.map(f32::from)) / 255.0;
    encoded * encoded
}

fn mix(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    let light = linear(from).lerp(linear(to), share);
    light.to_array().map(|channel| (channel.sqrt() * 255.0).round() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_palettes_grow_lighter_for_every_kind_of_colour_vision() {
        // Weights of red, green and blue in lightness: usual vision, no L cones, no M cones.
        let eyes =
            [Vec3::new(0.21, 0.72, 0.07), Vec3::new(0.11, 0.79, 0.10), Vec3::new(0.28, 0.68, 0.04)];
        for (name, palette) in Palette::NAMED {
            for eye in eyes {
                let lightness = palette.0.map(|colour| linear(colour).dot(eye));
                assert!(lightness.is_sorted(), "{name}: {lightness:?}");
                assert!(lightness[4] > 2.0 * lightness[2], "{name}: active cells are too dark");
            }
        }
    }

    #[test]
    fn own_colours_are_read_or_refused() {
        let Palette(colours) = "#012, 80FF80".parse().unwrap();
        assert_eq!((colours[0], colours[4]), ([0, 0x11, 0x22], [0x80, 0xff, 0x80]));
        for bad in ["", "fire", "#000", "000,fff,fff,fff", "000,ffff", "000,+12", "ééé,000"] {
            assert!(bad.parse::<Palette>().is_err(), "{bad}");
        }
    }
}
