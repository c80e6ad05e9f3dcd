//! Chooses the level that an H.264 video declares, and keeps the encoder within it.
//!
//! A level tells a player the most that it must cope with, and hardware decoders rely on it. A soup is
//! nearly noise, and would by itself take many times the bit rate that its frame size suggests.

use crate::film::FrameRate;
use crate::life::Size;

struct Level {
    name: &'static str,
    /// In macroblocks of 16×16 pixels.
    frame: u64,
    a_second: u64,
    /// Megabits a second. The High profile allows at least a quarter more, which is left for bursts.
    bit_rate: u32,
}

const fn level(name: &'static str, frame: u64, a_second: u64, bit_rate: u32) -> Level {
    Level { name, frame, a_second, bit_rate }
}

/// From table A-1 of the standard. Anything that plays 1080p takes the first, and anything that plays 4K
/// takes 5.1 or 5.2. Those allow 240 Mbit/s, which is more than televisions and phones keep up with.
const LEVELS: [Level; 7] = [
    level("4.1", 8192, 245_760, 50),
    level("4.2", 8704, 522_240, 50),
    level("5.1", 36_864, 983_040, 100),
    level("5.2", 36_864, 2_073_600, 100),
    level("6", 139_264, 4_177_920, 240),
    level("6.1", 139_264, 8_355_840, 480),
    level("6.2", 139_264, 16_711_680, 800),
];

fn lowest_level(size: Size, rate: FrameRate) -> Option<&'static Level> {
    let [across, down] = [size.width, size.height].map(|side| u64::from(side.div_ceil(16)));
    LEVELS.iter().find(|level| {
        let fits = across * down <= level.frame && across.max(down).pow(2) <= 8 * level.frame;
        fits && (across * down) as f64 * rate.per_second() <= level.a_second as f64
    })
}

/// Whether an MP4 of this size and rate is beyond 4K at 60 frames a second, where players give up.
pub fn few_players_take(size: Size, rate: FrameRate) -> bool {
    lowest_level(size, rate).is_none_or(|level| level.name.starts_with('6'))
}

/// ffmpeg's options. The buffer holds a quarter of a second, so no whole second passes the level's limit.
pub(super) fn limits(size: Size, rate: FrameRate) -> String {
    lowest_level(size, rate).map_or(String::new(), |Level { name, bit_rate, .. }| {
        format!("-level {name} -maxrate {bit_rate}M -bufsize {}k", 250 * bit_rate)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_gets_the_level_that_its_players_take() {
        let name = |width, height, fps| {
            lowest_level(Size::new(width, height), FrameRate::whole(fps)).map(|it| it.name)
        };
        let hd =
            [name(640, 360, 30), name(1080, 1920, 30), name(1920, 1080, 60), name(4200, 100, 30)];
        assert_eq!(hd, ["4.1", "4.1", "4.2", "4.2"].map(Some));
        let large = [
            name(3840, 2160, 30),
            name(3840, 2160, 60),
            name(7680, 4320, 30),
            name(16384, 16384, 1),
        ];
        assert_eq!(large, [Some("5.1"), Some("5.2"), Some("6"), None]);
    }
}
