//! Reads the values of options. clap adds the option's name to each message.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser, ValueParser};

use crate::cli::remedy::explained;
use crate::film::{Ramp, Zoom};
use crate::life::{Cell, Rect, Rule};
pub use crate::start::values::{DensityChoice, decimal, density, size};
use crate::units::{Bytes, parse_whole};
use crate::view::{Camera, Point};
use crate::viewer::Speed;

type Parsed<T> = Result<T, String>;

/// Lets names come in any letter case, and lets a value that starts with a hyphen reach its parser,
/// which knows more about `-5` than that it is no option.
pub fn lenient(arg: clap::Arg) -> clap::Arg {
    let kind = arg.get_value_parser().type_id();
    let is_text = kind == TypeId::of::<PathBuf>() || kind == TypeId::of::<String>();
    match arg.get_possible_values().is_empty() {
        _ if is_text || !arg.get_action().takes_values() => arg,
        true => arg.allow_hyphen_values(true),
        false => arg.ignore_case(true),
    }
}

/// One of some names, in any letter case.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(|text| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&text))
            .map(|(_, value)| *value)
            .ok_or("unknown name")
    })
}

pub fn whole(text: &str) -> Parsed<u64> {
    parse_whole(text).ok_or_else(|| {
        format!("expected a whole number from 0 to {}, such as 1000 or 1e6", u64::MAX)
    })
}

pub fn positive(text: &str) -> Parsed<u64> {
    whole(text)
        .ok()
        .filter(|&number| number > 0)
        .ok_or_else(|| "expected a whole number from 1".to_owned())
}

/// A name may start with one hyphen. With two, it is the next option, and the name was left out.
pub fn output_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_string_lossy().starts_with("--") {
        true => Err("that looks like an option. If it is a name, put ./ before it"),
        false => Ok(path),
    })
}

pub fn within(range: RangeInclusive<u32>) -> impl Fn(&str) -> Parsed<u32> + Clone {
    move |text| {
        let number = parse_whole(text).and_then(|number| number.try_into().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            format!("expected a whole number from {} to {}", range.start(), range.end())
        })
    }
}

/// `8G`, `512MiB`, `1.5 gb` or a number of bytes. The units are powers of 1024.
pub fn bytes(text: &str) -> Parsed<Bytes> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = &lower[number.len()..];
    let prefix =
        ["ib", "b", "o"].iter().find_map(|suffix| unit.strip_suffix(suffix)).unwrap_or(unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix);
    let amount =
        decimal(number).zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    let amount = amount
        .filter(|&amount| amount >= 1.0)
        .ok_or("expected an amount of memory such as 512M or 8G")?;
    Ok(Bytes(amount as u64))
}

pub fn speed(text: &str) -> Parsed<Speed> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::Max);
    }
    let rate = decimal(text).filter(|rate| (0.01..=1e9).contains(rate));
    rate.map(Speed::PerSecond)
        .ok_or_else(|| "expected generations a second, from 0.01 to 1e9, or max".to_owned())
}

fn ramp<T>(text: &str, expected: &str, value: impl Fn(&str) -> Option<T>) -> Parsed<Ramp<T>> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let ends = value(first).zip(value(last));
    ends.map(|(first, last)| Ramp { first, last })
        .ok_or_else(|| format!("expected {expected}, or two of them as FIRST:LAST"))
}

pub fn step(text: &str) -> Parsed<Ramp<f64>> {
    ramp(text, "generations a frame, from 0 to 1e18", |text| {
        decimal(text).filter(|step| (0.0..=1e18).contains(step))
    })
}

fn zoom_value(text: &str) -> Option<Zoom> {
    let number = decimal(text).filter(|zoom| (Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(zoom));
    Zoom::named(text.trim()).or(number.map(Zoom::PixelsPerCell))
}

fn expected_zoom() -> String {
    let names = Zoom::NAMED.map(|(name, _)| name).join(", ");
    format!("{names}, or pixels a cell from {:e} to {}", Camera::MIN_ZOOM, Camera::MAX_ZOOM)
}

pub fn zoom(text: &str) -> Parsed<Ramp<Zoom>> {
    ramp(text, &expected_zoom(), zoom_value)
}

pub fn single_zoom(text: &str) -> Parsed<Zoom> {
    zoom_value(text).ok_or_else(|| format!("expected {}", expected_zoom()))
}

pub fn center(text: &str) -> Parsed<Ramp<Point>> {
    ramp(text, "a point such as 120,-40.5, within 2^60 of the origin", |text| {
        Point::parse(text).filter(|point| point.is_within_reach())
    })
}

pub fn cell(text: &str) -> Parsed<Cell> {
    let (x, y) = text.split_once(',').unwrap_or_default();
    let coordinate = |text: &str| {
        let (sign, digits) = text.trim().strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        Some(sign * i64::try_from(parse_whole(digits)?).ok()?)
    };
    let cell = coordinate(x).zip(coordinate(y));
    cell.filter(|&cell| Rect::REACH.holds(cell))
        .ok_or_else(|| "expected a cell such as 12,-40, within 2^60 of the origin".to_owned())
}

/// Lets every `--rule` option explain a rule that it cannot read.
impl clap::builder::ValueParserFactory for Rule {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        ValueParser::new(|text: &str| text.parse::<Self>().map_err(|error| explained(&error)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Density, Size};

    #[test]
    fn values_take_their_obvious_meaning() {
        for text in ["1500000", "1_500_000", "15e5", "1.5E6"] {
            assert_eq!(whole(text), Ok(1_500_000));
        }
        assert_eq!(whole("18446744073709551615"), Ok(u64::MAX));
        for text in ["1000", "1000x1000", "1000X1000", "1000 × 1000", "1e3"] {
            assert_eq!(size(text), Ok(Size::square(1000)));
        }
        for text in ["0.25", ".25", "0,25", "0,250", "25%", "25 %"] {
            assert_eq!(density(text), Ok(DensityChoice::Given(Density::DEFAULT)));
        }
        for text in ["1.5G", "1536m", "1,5 GiB", "1.5Go", "1610612736"] {
            assert_eq!(bytes(text), Ok(Bytes(3 << 29)));
        }
    }

    #[test]
    fn doubtful_values_are_refused() {
        for text in
            ["", "-1", "1.5", "1.000", "1,000", "NaN", "1e20", "1e-3", "e5", "1.25e1", ".+5e3"]
        {
            assert!(whole(text).is_err() && size(text).is_err(), "{text}");
        }
        for text in ["25", "0.1:", "0.1:auto", "0:1:0", "-0.1", "101%", "NaN", "inf", "%", ""] {
            assert!(density(text).is_err(), "{text}");
        }
        assert!(size("0x5").is_err() && size("5x").is_err() && size("1x2x3").is_err());
        assert!(step("1,000").is_err() && zoom("0").is_err() && zoom("1:2:3").is_err());
        assert!(center("1").is_err() && center("NaN,0").is_err() && bytes("8X").is_err());
    }
}
