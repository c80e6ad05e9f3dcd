//! Seeded random soups.
//!
//! People keep seeds, so the mapping from a seed to cells is a stored format, and must never
//! change. This is version 1. `docs/worlds.md` describes it, and `shaders/edit/sow.wgsl` computes
//! the same cells on the GPU.

use std::fmt;

use super::{Pattern, PatternBuilder, Size};

/// The share of a soup's cells that are alive, in units of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(u64);

impl Density {
    pub const DEFAULT: Self = Self(1 << 30);
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(1 << 32);
    pub const HALF: Self = Self(1 << 31);
    const ONE: f64 = (1u64 << 32) as f64;

    /// `None` unless the fraction lies between 0 and 1.
    pub fn new(fraction: f64) -> Option<Self> {
        (0.0..=1.0).contains(&fraction).then(|| Self((fraction * Self::ONE).round() as u64))
    }

    pub fn fraction(self) -> f64 {
        self.0 as f64 / Self::ONE
    }
}

/// The shortest percentage that gives this same density again.
impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = 100.0 * self.0 as f64 / Self::ONE;
        let rounded = |digits| (exact * 10f64.powi(digits)).round() / 10f64.powi(digits);
        let shortest =
            (0..=9).map(rounded).find(|percent| Self::new(percent / 100.0) == Some(*self));
        write!(f, "{}%", shortest.unwrap_or(exact))
    }
}

/// How a soup repeats itself about its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None = 0,
    /// Left and right are mirror images.
    Mirror = 1,
    /// Left and right are mirror images, and so are top and bottom.
    Mirror4 = 2,
    /// As `Mirror4`, and also mirrored in both diagonals.
    Mirror8 = 3,
    /// A half turn changes nothing.
    Rotate2 = 4,
    /// A quarter turn changes nothing.
    Rotate4 = 5,
}

impl Symmetry {
    pub const ALL: [(&str, Self); 6] = [
        ("none", Self::None),
        ("mirror", Self::Mirror),
        ("mirror4", Self::Mirror4),
        ("mirror8", Self::Mirror8),
        ("rotate2", Self::Rotate2),
        ("rotate4", Self::Rotate4),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn needs_square(self) -> bool {
        matches!(self, Self::Mirror8 | Self::Rotate4)
    }

    /// The cell whose hash decides this one: the first, in reading order, of its symmetric copies.
    fn source(self, size: Size, x: u32, y: u32) -> (u32, u32) {
        let (far_x, far_y) = (size.width - 1 - x, size.height - 1 - y);
        let (near_x, near_y) = (x.min(far_x), y.min(far_y));
        let (y, x) = match self {
            Self::None => (y, x),
            Self::Mirror => (y, near_x),
            Self::Mirror4 => (near_y, near_x),
            Self::Mirror8 => (near_y, near_x).min((near_x, near_y)),
            Self::Rotate2 => (y, x).min((far_y, far_x)),
            Self::Rotate4 => (y, x).min((far_y, far_x)).min((x, far_y)).min((far_x, y)),
        };
        (x, y)
    }
}

/// A rectangle of random cells, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub seed: u64,
    pub density: Density,
    /// The density at the right edge, if it differs from `density` at the left. Such a soup has no
    /// symmetry.
    pub right_density: Option<Density>,
    /// Square if the symmetry needs that.
    pub size: Size,
    pub symmetry: Symmetry,
}

impl Soup {
    /// A soup with no symmetry.
    pub fn new(seed: u64, density: Density, size: Size) -> Self {
        Self { seed, density, right_density: None, size, symmetry: Symmetry::None }
    }

    /// Whether no cell can be alive.
    pub fn is_empty(&self) -> bool {
        self.density == Density::EMPTY && self.right_density.is_none()
    }

    /// The greatest hash that lives in the first column, and what each further column adds to that, in
    /// wrapping arithmetic. It means nothing for an [empty](Self::is_empty) soup.
    pub fn max_hash(&self) -> (u32, u32) {
        let greatest = |density: Density| density.0.saturating_sub(1) as i64;
        let (left, steps) = (greatest(self.density), i64::from(self.size.width - 1).max(1));
        (left as u32, self.right_density.map_or(0, |right| (greatest(right) - left) / steps) as u32)
    }

    /// The density as it is typed: `25%`, or `10%:60%`.
    pub fn density_text(&self) -> String {
        let right = self.right_density.map(|right| format!(":{right}"));
        format!("{}{}", self.density, right.unwrap_or_default())
    }

    /// A fresh seed, short enough to be read off a screen and typed again.
    pub fn random_seed() -> u64 {
        fastrand::u64(..1_000_000_000)
    }

    /// The seed, scrambled by SplitMix64 and cut into a key for columns and a key for rows.
    pub fn keys(&self) -> [u32; 2] {
        let mut z = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^= z >> 31;
        [z as u32, (z >> 32) as u32]
    }

    /// `x` and `y` count from the soup's top-left cell.
    pub fn is_alive(&self, x: u32, y: u32) -> bool {
        let ([column_key, row_key], (x, y)) = (self.keys(), self.symmetry.source(self.size, x, y));
        let (first, slope) = self.max_hash();
        !self.is_empty()
            && hash(x ^ column_key, y ^ row_key) <= first.wrapping_add(slope.wrapping_mul(x))
    }

    /// Sets `mark` in a byte for each live cell of a row, from (`x`, `y`) rightwards. It is inlined
    /// so that it gets the caller's vector instructions.
    #[inline(always)]
    pub fn mark_row(&self, x: u32, y: u32, bytes: &mut [u8], mark: u8) {
        let cells = bytes.iter_mut().enumerate().map(|(i, byte)| (x.wrapping_add(i as u32), byte));
        if self.symmetry == Symmetry::None && !self.is_empty() {
            let ([column_key, row_key], (first, slope)) = (self.keys(), self.max_hash());
            for (x, byte) in cells {
                let max_hash = first.wrapping_add(slope.wrapping_mul(x));
                *byte |= if hash(x ^ column_key, y ^ row_key) <= max_hash { mark } else { 0 };
            }
        } else {
            cells.for_each(|(x, byte)| *byte |= mark * u8::from(self.is_alive(x, y)));
        }
    }

    /// Makes the soup on the CPU, a cell at a time.
    pub fn to_pattern(self) -> Pattern {
        let rect = self.size.centred();
        let mut builder = PatternBuilder::default();
        for y in 0..self.size.height {
            for x in 0..self.size.width {
                if self.is_alive(x, y) {
                    builder.push_run(rect.left + i64::from(x), rect.top + i64::from(y), 1);
                }
            }
        }
        builder.finish()
    }
}

#[inline(always)]
fn hash(keyed_x: u32, keyed_y: u32) -> u32 {
    mix(mix(keyed_x).wrapping_add(mix(keyed_y)))
}

/// A 32-bit mixer with Chris Wellons's `lowbias32` constants.
#[inline(always)]
fn mix(mut v: u32) -> u32 {
    v = (v ^ v >> 16).wrapping_mul(0x7feb_352d);
    v = (v ^ v >> 15).wrapping_mul(0x846c_a68b);
    v ^ v >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(soup: Soup) -> String {
        let (rect, cells) = (soup.size.centred(), soup.to_pattern().cells().collect::<Vec<_>>());
        let row = |y| {
            (rect.left..rect.right())
                .map(|x| if cells.contains(&(x, y)) { 'O' } else { '.' })
                .collect()
        };
        (rect.top..rect.bottom()).map(row).collect::<Vec<String>>().join("/")
    }

    /// If this fails, the seeds that people have kept no longer give their soups.
    #[test]
    fn version_1_is_pinned() {
        let wide =
            |seed, density| Soup::new(seed, Density::new(density).unwrap(), Size::new(24, 3));
        assert_eq!(
            picture(wide(7, 0.25)),
            ".OOO..O..O...O...OO....O/......O....O............/...O.O.O..O..O.O.....O.."
        );
        assert_eq!(
            picture(wide(u64::MAX, 0.6)),
            ".O..OO.O....O.OO.O.O...O/OO..O.O....O..O..OO...../.OO.O.OO.OOO.O.O...O.O.O"
        );
        for (symmetry, expected) in [
            (Symmetry::Mirror, "OO.O.OO/......./..OOO../.O...O./.OOOOO./O..O..O/..O.O.."),
            (Symmetry::Mirror4, "OO.O.OO/......./..OOO../.O...O./..OOO../......./OO.O.OO"),
            (Symmetry::Mirror8, "OO.O.OO/O.....O/..OOO../O.O.O.O/..OOO../O.....O/OO.O.OO"),
            (Symmetry::Rotate2, "OO.O..O/......O/..OOOO./.O...O./.OOOO../O....../O..O.OO"),
            (Symmetry::Rotate4, "OO.O..O/......O/..OOO../O.O.O.O/..OOO../O....../O..O.OO"),
        ] {
            assert_eq!(
                picture(Soup { symmetry, ..Soup::new(3, Density::HALF, Size::square(7)) }),
                expected
            );
        }
    }

    #[test]
    fn cells_are_alive_as_often_as_asked_and_independently() {
        let soup = |seed| Soup::new(seed, Density::DEFAULT, Size::square(1000)).to_pattern();
        let cells: std::collections::HashSet<_> = soup(0).cells().collect();
        assert!(cells.len().abs_diff(250_000) < 2000);
        let others = [(1, 0), (0, 1), (1, 1), (2, 0)].map(|(dx, dy)| soup(0).translated(dx, dy));
        for other in others.into_iter().chain([soup(1), soup(1 << 32)]) {
            let shared = other.cells().filter(|cell| cells.contains(cell)).count();
            assert!(shared.abs_diff(62_500) < 1200, "{shared}");
        }
    }

    #[test]
    fn a_gradient_goes_evenly_from_the_left_edge_to_the_right() {
        for (left, right) in [(0.0, 1.0), (0.9, 0.1)] {
            let [density, right_density] = [left, right].map(Density::new);
            let soup = Soup::new(5, density.unwrap(), Size::new(5, 20_000));
            let soup = Soup { right_density, ..soup };
            for x in 0..5 {
                let share = (0..20_000).filter(|&y| soup.is_alive(x, y)).count() as f64 / 20_000.0;
                assert!((share - left - (right - left) * f64::from(x) / 4.0).abs() < 0.01, "{x}");
            }
        }
    }

    #[test]
    fn densities_are_shown_as_they_were_typed() {
        let shown = [0.25, 0.375, 0.1, 0.0001, 1.0].map(|d| Density::new(d).unwrap().to_string());
        assert_eq!(shown, ["25%", "37.5%", "10%", "0.01%", "100%"]);
    }
}
