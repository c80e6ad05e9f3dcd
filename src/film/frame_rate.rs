//! Frames a second, as an exact fraction.

use std::fmt;
use std::str::FromStr;

use super::TICKS_A_SECOND;
use crate::start::values::decimal;
use crate::units::parse_whole;

/// So many `frames` in so many `seconds`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRate {
    frames: u32,
    seconds: u32,
}

impl FrameRate {
    pub const USUAL: Self = Self::whole(30);

    pub const fn whole(frames: u32) -> Self {
        Self { frames, seconds: 1 }
    }

    pub fn per_second(self) -> f64 {
        f64::from(self.frames) / f64::from(self.seconds)
    }

    /// How long some frames last, in units of which a second has `units`. It is exact if it is whole.
    pub fn duration(self, frames: u32, units: f64) -> f64 {
        f64::from(frames) * f64::from(self.seconds) * units / f64::from(self.frames)
    }

    pub(super) fn ticks(self, frames: u32) -> f64 {
        self.duration(frames, TICKS_A_SECOND)
    }

    /// As a manifest holds it.
    pub fn to_json(self) -> serde_json::Value {
        if self.seconds == 1 { self.frames.into() } else { self.per_second().into() }
    }
}

/// As ffmpeg takes it.
impl fmt::Display for FrameRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.frames, self.seconds)
    }
}

impl FromStr for FrameRate {
    type Err = &'static str;

    /// Television's rates, such as 29.97, stand for 30000/1001 and its like.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rate = match text.split_once('/') {
            Some((frames, seconds)) => {
                parse_whole(frames).zip(parse_whole(seconds)).map(|(a, b)| a as f64 / b as f64)
            }
            None => decimal(text),
        };
        let rate = rate
            .filter(|rate| (1.0..=240.0).contains(rate))
            .ok_or("expected frames a second from 1 to 240, such as 25, 29.97 or 30000/1001")?;
        let is_televisions = |whole: &u32| (f64::from(*whole) / 1.001 - rate).abs() < 0.005;
        Ok(match [24, 30, 48, 60, 120].into_iter().find(is_televisions) {
            Some(whole) => Self { frames: 1000 * whole, seconds: 1001 },
            None if rate.fract() == 0.0 => Self::whole(rate as u32),
            None => Self { frames: (1000.0 * rate).round() as u32, seconds: 1000 },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_read_as_editors_mean_them() {
        let read = |text: &str| text.parse::<FrameRate>().map(|rate| rate.to_string()).ok();
        for (text, fraction) in [
            ("25", "25/1"),
            ("29.97", "30000/1001"),
            ("29,97", "30000/1001"),
            ("30000/1001", "30000/1001"),
            ("23.98", "24000/1001"),
            ("23.976", "24000/1001"),
            ("12.5", "12500/1000"),
        ] {
            assert_eq!(read(text).as_deref(), Some(fraction));
        }
        assert_eq!(["0.5", "241", "30/0", "0/0", "fast"].map(read), [const { None }; 5]);
    }
}
