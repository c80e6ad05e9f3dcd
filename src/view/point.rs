//! A position on the plane that is as exact 2^60 cells from the origin as it is next to it.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use glam::DVec2;

use crate::life::{Cell, Rect};

const FRACTION_BITS: u32 = 52;
const ONE: f64 = (1u64 << FRACTION_BITS) as f64;
/// Far beyond the plane, and small enough that a difference cannot overflow.
const LIMIT: i128 = 1 << 125;

/// In fixed point. Cell (x, y) covers x to x + 1 and y to y + 1. The difference of two points is a
/// [`DVec2`], which is precise enough for anything that one view shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Point([i128; 2]);

impl Point {
    pub const ORIGIN: Self = Self([0; 2]);

    /// A cell's top-left corner.
    pub fn of_cell((x, y): Cell) -> Self {
        Self([x, y].map(|value| i128::from(value) << FRACTION_BITS))
    }

    /// The top-left and the bottom-right corner.
    pub fn corners(rect: Rect) -> [Self; 2] {
        [(rect.left, rect.top), (rect.right(), rect.bottom())].map(Self::of_cell)
    }

    pub fn middle(rect: Rect) -> Self {
        let [Self(low), Self(high)] = Self::corners(rect);
        Self([low[0].midpoint(high[0]), low[1].midpoint(high[1])])
    }

    /// The cell that it lies in, or the nearest that has coordinates.
    pub fn cell(self) -> Cell {
        let most = i128::from(Rect::MAX_COORDINATE);
        self.0.map(|value| (value >> FRACTION_BITS).clamp(-most, most) as i64).into()
    }

    /// Whether a camera may be told to look at it.
    pub fn is_within_reach(self) -> bool {
        Rect::REACH.holds(self.cell())
    }

    /// Reads `X,Y`. Plain decimals keep all their digits.
    pub fn parse(text: &str) -> Option<Self> {
        let coordinate = |text: &str| {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
            let is_plain = fraction.bytes().all(|byte| byte.is_ascii_digit());
            let rounded = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
            Some(match (whole.parse::<i64>(), format!("0.{fraction}").parse::<f64>()) {
                (Ok(whole), Ok(fraction)) if is_plain => {
                    (i128::from(whole) << FRACTION_BITS) + fixed(fraction.copysign(rounded))
                }
                _ => fixed(rounded),
            })
        };
        let (x, y) = text.split_once(',')?;
        Some(Self([coordinate(x.trim())?, coordinate(y.trim())?]))
    }
}

fn fixed(value: f64) -> i128 {
    ((value * ONE).round() as i128).clamp(-LIMIT, LIMIT)
}

impl Add<DVec2> for Point {
    type Output = Self;

    fn add(self, cells: DVec2) -> Self {
        Self([0, 1].map(|axis| (self.0[axis] + fixed(cells[axis])).clamp(-LIMIT, LIMIT)))
    }
}

impl Sub<DVec2> for Point {
    type Output = Self;

    fn sub(self, cells: DVec2) -> Self {
        self + -cells
    }
}

impl AddAssign<DVec2> for Point {
    fn add_assign(&mut self, cells: DVec2) {
        *self = *self + cells;
    }
}

impl SubAssign<DVec2> for Point {
    fn sub_assign(&mut self, cells: DVec2) {
        *self = *self - cells;
    }
}

impl Sub for Point {
    type Output = DVec2;

    fn sub(self, other: Self) -> DVec2 {
        [0, 1].map(|axis| (self.0[axis] - other.0[axis]) as f64 / ONE).into()
    }
}

impl<T: Into<DVec2>> From<T> for Point {
    fn from(cells: T) -> Self {
        Self::ORIGIN + cells.into()
    }
}

/// `X,Y`, with as many decimals as the precision says, or else four.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(4);
        let [x, y] = self.0.map(|value| {
            let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
            let fraction = format!("{:.digits$}", (size % (1 << FRACTION_BITS)) as f64 / ONE);
            let carry = u128::from(fraction.starts_with('1'));
            format!("{sign}{}{}", (size >> FRACTION_BITS) + carry, &fraction[1..])
        });
        write!(f, "{x},{y}")
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_every_digit_at_any_distance() {
        for text in ["1152921504606846975.25,-1152921504606846975.75", "-0.50,0.00"] {
            assert_eq!(format!("{:.2}", Point::parse(text).unwrap()), text);
        }
        assert_eq!(Point::parse("-3.25, 1.5e3"), Some((-3.25, 1500.0).into()));
        assert_eq!(Point::parse("-.25,7.").map(Point::cell), Some((-1, 7)));
        assert_eq!(
            format!("{:.1} {:.0}", Point::from((0.99, -9.97)), Point::from((2.7, 3.2))),
            "1.0,-10.0 3,3"
        );
        assert!(["1", "NaN,0", "1.2.3,4", "1,inf"].map(Point::parse) == [None; 4]);
    }
}
