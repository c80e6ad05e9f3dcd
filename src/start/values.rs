//! Reads the values that describe a world, as people type them. An error says what was expected.

use crate::life::{Density, Edges, Size};
use crate::units::parse_whole;

type Parsed<T> = Result<T, String>;

pub const EDGES: [(&str, Edges); 3] =
    [("torus", Edges::Torus), ("dead", Edges::Dead), ("open", Edges::Open)];

/// A finite number, with a decimal point or comma. `1,000` could be either, and is refused.
pub fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let ambiguous =
        text.split_once(',').is_some_and(|(units, rest)| rest.len() == 3 && units != "0");
    text.replace(',', ".")
        .replace('_', "")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite() && !ambiguous)
}

/// `1000`, or `1920x1080` with `x`, `X`, `×` or `*`.
pub fn size(text: &str) -> Parsed<Size> {
    let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    let expected =
        "expected a side such as 1000, or a width and a height such as 1920x1080, each at least 1";
    let side = |text| {
        let side = parse_whole(text).filter(|&side| side > 0).ok_or(expected)?;
        u32::try_from(side)
            .map_err(|_| format!("{side} is too big for any device: choose a smaller size"))
    };
    Ok(Size::new(side(width)?, side(height)?))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DensityChoice {
    Given(Density),
    /// At the left edge and at the right.
    Gradient(Density, Density),
    /// The density that shows a named rule well.
    Auto,
}

pub fn density(text: &str) -> Parsed<DensityChoice> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(DensityChoice::Auto);
    }
    let one = |text: &str| {
        Density::new(match text.trim().strip_suffix('%') {
            Some(percent) => decimal(percent)? / 100.0,
            None => decimal(text)?,
        })
    };
    let (left, right) = text.split_once(':').unwrap_or((text, text));
    match one(left).zip(one(right)) {
        Some((left, right)) if left == right => Ok(DensityChoice::Given(left)),
        Some((left, right)) => Ok(DensityChoice::Gradient(left, right)),
        None => {
            Err("expected a fraction from 0 to 1 such as 0.25, a percentage such as 25%, two of \
                     them as LEFT:RIGHT, or auto"
                .to_owned())
        }
    }
}
