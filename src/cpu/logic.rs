//! Rules as Boolean circuits, for both grids of the CPU and for the generated shaders.
//!
//! The circuits are bit-sliced: each bit of a word is a separate cell, so the same gates work on a
//! `u64` and on a vector register. Everything is `inline(always)`, because an instruction set that
//! is chosen at run time applies only to code inlined into the function that chose it.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::life::{Rule, named_rules};

/// A word of cells, one in each bit.
pub trait Cells:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W> Cells for W where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>
{
}

/// The number of live cells in a line of three, as two bit planes.
#[derive(Clone, Copy)]
pub struct Line<W> {
    pub ones: W,
    pub twos: W,
}

impl<W: Cells> Line<W> {
    #[inline(always)]
    pub fn of(a: W, b: W, c: W) -> Self {
        let odd = a ^ b;
        Self { ones: odd ^ c, twos: (a & b) | (odd & c) }
    }
}

/// A rule's circuit.
pub trait Logic: Copy + Send + Sync {
    /// The next state of `cell`, from the three lines of its 3×3 square, itself included.
    ///
    /// The lines may come in any order. Some gates depend on the first two alone, so two calls that
    /// share those lines share that work.
    #[inline(always)]
    fn next<W: Cells>(&self, lines: [Line<W>; 3], cell: W) -> W {
        self.next_using(&mut Table::new(cell), lines, cell)
    }

    /// The same, for a hot loop that sets up its table only once.
    fn next_using<W: Cells>(&self, table: &mut Table<W>, lines: [Line<W>; 3], cell: W) -> W;
}

/// Scratch space for the four Boolean functions of a cell: false, NOT cell, cell, and true.
pub struct Table<W>([W; 4]);

impl<W: Cells> Table<W> {
    #[inline(always)]
    pub fn new(any: W) -> Self {
        Self([any & !any, any, any, any | !any])
    }
}

/// Evaluates `$body` with `$logic` bound to the fastest [`Logic`] for a rule.
macro_rules! with_logic {
    ($rule:expr, $logic:ident => $body:expr) => {
        match $rule {
            $crate::life::Rule::LIFE => {
                let $logic = $crate::cpu::logic::Conway;
                $body
            }
            rule => {
                let $logic = $crate::cpu::logic::AnyRule::new(rule);
                $body
            }
        }
    };
}
pub(crate) use with_logic;

/// B3/S23 in 14 gates, found by a search. They test for a sum of 3 or 4 without computing the sum.
#[derive(Clone, Copy)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next_using<W: Cells>(&self, _: &mut Table<W>, lines: [Line<W>; 3], cell: W) -> W {
        Self::gates(lines, cell)
    }
}

impl Conway {
    #[inline(always)]
    pub fn gates<W: Cells>([a, b, c]: [Line<W>; 3], cell: W) -> W {
        let (odd_twos, both_twos) = (a.twos ^ b.twos, a.twos & b.twos);
        let outer = a.ones ^ c.ones;
        let mixed_ones = (a.ones ^ b.ones) | outer;
        let few_twos = (mixed_ones | (a.ones ^ odd_twos)) ^ both_twos;
        let wrong_parity = (mixed_ones ^ odd_twos) ^ c.twos;
        ((outer ^ b.ones) | cell) & (few_twos & !wrong_parity)
    }
}

/// Any rule, as a polynomial over the four bits of the square's sum, in which AND multiplies and
/// XOR adds. Each coefficient is one of the four functions of the cell itself.
#[derive(Clone, Copy)]
pub struct AnyRule {
    /// Indexed by the bits that a term multiplies. Bit 0 is its value for a dead cell, and bit 1
    /// for a live one.
    coefficients: [u8; 10],
}

/// The choices in writing a rule as a polynomial, as the bits of a number.
mod choice {
    /// Which of the sum's three low bits are negated.
    pub const NEGATED: usize = 0b111;
    /// No live cell has the sum 0 and no dead one the sum 9, so those two outcomes are free.
    pub const LIVE_AT_0: usize = 1 << 3;
    pub const DEAD_AT_9: usize = 1 << 4;
    pub const COUNT: usize = 1 << 5;
}

impl AnyRule {
    pub const fn new(rule: Rule) -> Self {
        Self::written(rule, 0)
    }

    const fn written(rule: Rule, choices: usize) -> Self {
        let (mut outcomes, mut sum) = ([0; 10], 0);
        while sum < 10 {
            let (dead, live) = match sum {
                0 => (rule.next(false, 0), choices & choice::LIVE_AT_0 != 0),
                9 => (choices & choice::DEAD_AT_9 != 0, rule.next(true, 8)),
                _ => (rule.next(false, sum as u32), rule.next(true, sum as u32 - 1)),
            };
            outcomes[sum] = dead as u8 | (live as u8) << 1;
            sum += 1;
        }
        // In their low bits the sums 8 and 9 look like 0 and 1, and two terms correct for that.
        let (mut coefficients, mut bits) = ([0; 10], 0);
        coefficients[8] = outcomes[8] ^ outcomes[0];
        coefficients[9] = outcomes[9] ^ outcomes[1] ^ coefficients[8];
        // The Möbius transform of the truth table: the outcome for some bits goes into each term that
        // has all of them.
        while bits < 8 {
            let mut term = bits;
            while term < 8 {
                coefficients[term] ^= outcomes[bits ^ (choices & choice::NEGATED)];
                term = (term + 1) | bits;
            }
            bits += 1;
        }
        Self { coefficients }
    }

    /// About how many gates are left once the compiler has dropped what the constants allow.
    const fn gates(self) -> u32 {
        let (mut gates, mut term) = (0, 0);
        while term < 10 {
            gates += [0, 2, 2, 1][self.coefficients[term] as usize];
            term += 1;
        }
        // Without the last two terms, the sum needs no fourth bit.
        gates + 3 * (self.coefficients[8] | self.coefficients[9] != 0) as u32
    }

    /// The choices that take the fewest gates.
    const fn best_choices(rule: Rule) -> usize {
        let (mut best, mut choices) = (0, 1);
        while choices < choice::COUNT {
            if Self::written(rule, choices).gates() < Self::written(rule, best).gates() {
                best = choices;
            }
            choices += 1;
        }
        best
    }

    #[inline(always)]
    fn evaluate<W: Cells>(
        &self,
        Table(functions): &mut Table<W>,
        negated: usize,
        sum: [W; 4],
        cell: W,
    ) -> W {
        // Indexing a table for each coefficient costs one load, where selecting it would cost
        // gates.
        (functions[1], functions[2]) = (!cell, cell);
        let mut k = [cell; 10];
        for (value, choice) in k.iter_mut().zip(self.coefficients) {
            *value = functions[usize::from(choice & 3)];
        }
        Self::polynomial(k, negated, sum)
    }

    /// The next state, from the values of a rule's [coefficients](Self::coefficients) and the bits
    /// of the square's [`sum`]. It serves where each lane of a vector has a rule of its own.
    #[inline(always)]
    pub fn outcome<W: Cells>(coefficients: [W; 10], sum: [W; 4]) -> W {
        Self::polynomial(coefficients, 0, sum)
    }

    /// The value of each coefficient for a dead cell, and for a live one.
    pub fn coefficients(self) -> [[bool; 2]; 10] {
        self.coefficients.map(|values| [values & 1 != 0, values & 2 != 0])
    }

    #[inline(always)]
    fn polynomial<W: Cells>(k: [W; 10], negated: usize, sum: [W; 4]) -> W {
        let [odd, n2, n4, n8] = sum;
        let n1 = if negated & 1 == 0 { odd } else { !odd };
        let n2 = if negated & 2 == 0 { n2 } else { !n2 };
        let n4 = if negated & 4 == 0 { n4 } else { !n4 };
        let below_four = (k[0] ^ (n1 & k[1])) ^ (n2 & (k[2] ^ (n1 & k[3])));
        let from_four = (k[4] ^ (n1 & k[5])) ^ (n2 & (k[6] ^ (n1 & k[7])));
        below_four ^ (n4 & from_four) ^ (n8 & (k[8] ^ (odd & k[9])))
    }
}

impl Logic for AnyRule {
    #[inline(always)]
    fn next_using<W: Cells>(&self, table: &mut Table<W>, lines: [Line<W>; 3], cell: W) -> W {
        self.evaluate(table, 0, sum(lines), cell)
    }
}

/// The rule of this index in [`named_rules::ALL`]. Its coefficients are constants, so the compiler drops
/// most of the polynomial.
#[derive(Clone, Copy)]
pub struct Named<const INDEX: usize>;

impl<const INDEX: usize> Named<INDEX> {
    const CHOICES: usize = AnyRule::best_choices(named_rules::ALL[INDEX].rule);
    const POLYNOMIAL: AnyRule = AnyRule::written(named_rules::ALL[INDEX].rule, Self::CHOICES);
}

impl<const INDEX: usize> Logic for Named<INDEX> {
    #[inline(always)]
    fn next_using<W: Cells>(&self, _: &mut Table<W>, lines: [Line<W>; 3], cell: W) -> W {
        let negated = Self::CHOICES & choice::NEGATED;
        Self::POLYNOMIAL.evaluate(&mut Table::new(cell), negated, sum(lines), cell)
    }
}

/// The bits of the sum of three lines, the lowest first.
#[inline(always)]
pub fn sum<W: Cells>([a, b, c]: [Line<W>; 3]) -> [W; 4] {
    let (odd, odd_twos) = (a.ones ^ b.ones, a.twos ^ b.twos);
    let some_twos = b.twos | odd_twos;
    let n1 = odd ^ c.ones;
    // The carry from the ones, plus the twos of the first two lines, modulo 2.
    let partial = (odd & n1) ^ (odd_twos ^ (a.ones | odd));
    let n2 = partial ^ c.twos;
    let carry = partial & !(odd_twos ^ n2);
    [n1, n2, carry ^ some_twos, carry & (odd_twos ^ some_twos)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bit i of word w is the 3×3 square whose cells are the bits of 64w + i, the centre in bit 4.
    fn all_squares(logic: impl Logic) -> [u64; 8] {
        const PLACES: [u64; 6] = [
            0xaaaa_aaaa_aaaa_aaaa,
            0xcccc_cccc_cccc_cccc,
            0xf0f0_f0f0_f0f0_f0f0,
            0xff00_ff00_ff00_ff00,
            0xffff_0000_ffff_0000,
            0xffff_ffff_0000_0000,
        ];
        std::array::from_fn(|word| {
            let cell = |place: usize| match PLACES.get(place) {
                Some(&bits) => bits,
                None => u64::MAX * (word as u64 >> (place - 6) & 1),
            };
            logic.next([0, 3, 6].map(|at| Line::of(cell(at), cell(at + 1), cell(at + 2))), cell(4))
        })
    }

    #[test]
    fn every_rule_follows_its_definition_on_every_square() {
        let mut squares_of = [[[0u64; 8]; 9]; 2];
        for square in 0..512usize {
            let neighbours = (square & !16).count_ones() as usize;
            squares_of[square >> 4 & 1][neighbours][square / 64] |= 1 << (square % 64);
        }
        for bits in 0..1u32 << 18 {
            let rule = Rule::from_masks(bits as u16, (bits >> 9) as u16);
            let expected: [u64; 8] = std::array::from_fn(|word| {
                let cases = (0..18).filter(|&case| rule.next(case >= 9, case as u32 % 9));
                cases.map(|case| squares_of[case / 9][case % 9][word]).sum()
            });
            assert_eq!(with_logic!(rule, logic => all_squares(logic)), expected, "{rule}");
        }
    }

    #[test]
    fn life_is_right_with_its_lines_in_any_order() {
        #[derive(Clone, Copy)]
        struct Reordered([usize; 3]);
        impl Logic for Reordered {
            fn next_using<W: Cells>(&self, _: &mut Table<W>, lines: [Line<W>; 3], cell: W) -> W {
                Conway.next(self.0.map(|index| lines[index]), cell)
            }
        }
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let expected = all_squares(AnyRule::new(Rule::LIFE));
            assert_eq!(all_squares(Reordered(order)), expected, "{order:?}");
        }
    }
}
