//! Encodes an object as an apgcode, the identifier that the Catagolue database uses.

use super::orbit::Motion;
use crate::analysis::shape::Shape;

/// The most cells across a phase that has an apgcode.
pub const MAX_SIDE: usize = 40;

/// What stands between an apgcode's `x` and its underscore: `s` and the population of a still life,
/// `p` and the period of an oscillator, or `q` and that of a spaceship.
pub fn prefix(motion: Motion, population: u64) -> String {
    match motion.period {
        period if motion.is_moving() => format!("q{period}"),
        1 => format!("s{population}"),
        period => format!("p{period}"),
    }
}

/// The part of an apgcode that encodes the cells, in the orientation that Catagolue prefers for
/// this phase. `None` for a phase that is larger than [`MAX_SIDE`].
pub fn spelling(phase: &Shape) -> Option<String> {
    let fits = phase.cells().iter().all(|&(x, y)| x.max(y) < MAX_SIDE as i64);
    preferred(fits.then(|| phase.orientations().map(|shape| spell(&shape)))?)
}

/// The shortest, and among those the first in the alphabet.
pub fn preferred(spellings: impl IntoIterator<Item = String>) -> Option<String> {
    spellings.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

fn spell(shape: &Shape) -> String {
    let digit = |value: usize| char::from_digit(value as u32, 36).expect("it is below 36");
    let mut strips = Vec::new();
    for &(x, y) in shape.cells() {
        strips.resize(y as usize / 5 + 1, [0; MAX_SIDE]);
        strips[y as usize / 5][x as usize] |= 1 << (y % 5);
    }
    let spell_strip = |columns: &[usize; MAX_SIDE]| {
        let (mut text, mut blanks) = (String::new(), 0);
        for &column in columns {
            if column == 0 {
                blanks += 1;
                continue;
            }
            match std::mem::take(&mut blanks) {
                0 => {}
                few @ 1..=3 => text.push(['0', 'w', 'x'][few - 1]),
                many => text.extend(['y', digit(many - 4)]),
            }
            text.push(digit(column));
        }
        text
    };
    strips.iter().map(spell_strip).collect::<Vec<_>>().join("z")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats;
    use crate::life::Pattern;

    #[test]
    fn a_spelling_reads_back_as_its_shape() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let cells = (0..rng.usize(1..30)).map(|_| (rng.i64(0..40), rng.i64(0..40)));
            let shape = Shape::new(Pattern::from_iter(cells).cells());
            let file = formats::read(format!("xp2_{}", spelling(&shape).unwrap()).as_bytes());
            assert_eq!(Shape::new(file.unwrap().cells.cells()).canonical(), shape.canonical());
        }
    }
}
