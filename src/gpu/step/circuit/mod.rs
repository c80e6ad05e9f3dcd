//! Turns a rule into a minimised Boolean circuit, written in WGSL.
//!
//! A [`Circuit`] is built by running the same generic code as the CPU engines do (`cpu::logic`) on
//! [`Wire`]s, whose operators record gates. [`formulas`] knows the shortest formula for any rule,
//! and [`life`] has better circuits for B3/S23. This folder uses no device.

mod formulas;
mod life;

use std::cell::RefCell;
use std::fmt::Write;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::cpu::logic::{self, Cells, Line};
use crate::life::Rule;

pub use life::Gates;

/// The rule for benchmarks of the worst case: no rule takes more gates, and its soups never settle.
pub const COSTLIEST_RULE: Rule = Rule::from_masks(0b1_1001_0100, 0b0_0001_0100);

/// The sums of the three lines of a 3×3 square, each as two bits, and its centre.
const INPUTS: [&str; 7] = ["a0", "a1", "b0", "b1", "c0", "c1", "cell"];

/// A list of gates. Signals are numbered, first the inputs and then the output of each gate.
pub struct Circuit {
    gates: Vec<Gate>,
    output: usize,
}

#[derive(Clone, Copy)]
enum Gate {
    Not(usize),
    Binary(usize, char, usize),
}

impl Circuit {
    /// The cell must lie in the first line, unless the gates are [binary](Gates::Binary).
    pub fn of(rule: Rule, kind: Gates) -> Self {
        let gates = RefCell::default();
        let [a0, a1, b0, b1, c0, c1, cell] =
            std::array::from_fn(|signal| Wire { signal, gates: &gates });
        let lines = [(a0, a1), (b0, b1), (c0, c1)].map(|(ones, twos)| Line { ones, twos });
        let output = match rule {
            Rule::LIFE => kind.life(lines, cell),
            _ => other(rule, lines, cell),
        };
        Self { output: output.signal, gates: gates.take() }
    }

    /// The circuit as the WGSL function `next_cells`.
    pub fn wgsl(&self) -> String {
        let name =
            |signal: usize| INPUTS.get(signal).map_or(format!("g{signal}"), |&name| name.into());
        let parameters = INPUTS.map(|name| format!("{name}: vec4u")).join(", ");
        let mut text = format!("fn next_cells({parameters}) -> vec4u {{\n");
        for (signal, gate) in (INPUTS.len()..).zip(&self.gates) {
            let value = match *gate {
                Gate::Not(a) => format!("~{}", name(a)),
                Gate::Binary(a, operator, b) => format!("{} {operator} {}", name(a), name(b)),
            };
            let _ = writeln!(text, "    let {} = {value};", name(signal));
        }
        text + &format!("    return {};\n}}\n", name(self.output))
    }
}

/// The shortest formula over the low three bits of the sum and the cell. In those bits the sums 8
/// and 9 look like 0 and 1, so they may need a correction.
fn other<W: Cells>(rule: Rule, lines: [Line<W>; 3], cell: W) -> W {
    let fate = |sum: u32, alive: bool| rule.next(alive, sum - u32::from(alive));
    let table = |value: &dyn Fn(u32, bool) -> bool| {
        (0..16).fold(0, |table, row| table | u16::from(value(row & 7, row >= 8)) << row)
    };
    // No live cell has the sum 0 and no dead one the sum 9, so those two answers are free.
    let choices = [(false, false), (false, true), (true, false), (true, true)];
    let candidates = choices.map(|(live_at_0, dead_at_9)| {
        let low = |sum, alive| if (sum, alive) == (0, true) { live_at_0 } else { fate(sum, alive) };
        let high =
            |sum, alive| if (sum, alive) == (9, false) { dead_at_9 } else { fate(sum, alive) };
        (table(&low), table(&|sum, alive| low(sum & 1, alive) != high(8 + (sum & 1), alive)))
    });
    let cost = |&(low, correction): &(u16, u16)| match correction {
        0 => formulas::gates(low),
        u16::MAX => formulas::gates(low) + 3,
        _ => formulas::gates(low) + 4 + formulas::gates(correction),
    };
    let (low, correction) = candidates.into_iter().min_by_key(cost).unwrap_or(candidates[0]);

    let [n1, n2, n4, n8] = logic::sum(lines);
    let formula = |table| formulas::evaluate(table, [n1, n2, n4, cell]);
    match correction {
        0 => formula(low),
        u16::MAX => formula(low) ^ n8,
        _ => formula(low) ^ (n8 & formula(correction)),
    }
}

/// A signal of a circuit that is being built. Operators add gates.
#[derive(Clone, Copy)]
struct Wire<'a> {
    signal: usize,
    gates: &'a RefCell<Vec<Gate>>,
}

impl Wire<'_> {
    fn through(self, gate: Gate) -> Self {
        let mut gates = self.gates.borrow_mut();
        gates.push(gate);
        Self { signal: INPUTS.len() + gates.len() - 1, ..self }
    }
}

macro_rules! binary_gate {
    ($trait:ident, $method:ident, $operator:literal) => {
        impl $trait for Wire<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.through(Gate::Binary(self.signal, $operator, other.signal))
            }
        }
    };
}
binary_gate!(BitAnd, bitand, '&');
binary_gate!(BitOr, bitor, '|');
binary_gate!(BitXor, bitxor, '^');

impl Not for Wire<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.through(Gate::Not(self.signal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bit r of a signal is its value when the inputs are the bits of r.
    fn truth_table(circuit: &Circuit, inputs: [u128; 7]) -> u128 {
        let mut signals = inputs.to_vec();
        for gate in &circuit.gates {
            signals.push(match *gate {
                Gate::Not(a) => !signals[a],
                Gate::Binary(a, '&', b) => signals[a] & signals[b],
                Gate::Binary(a, '|', b) => signals[a] | signals[b],
                Gate::Binary(a, _, b) => signals[a] ^ signals[b],
            });
        }
        signals[circuit.output]
    }

    /// Most negations merge into an AND.
    fn binary_gates(circuit: &Circuit) -> usize {
        circuit.gates.iter().filter(|gate| matches!(gate, Gate::Binary(..))).count()
    }

    #[test]
    fn the_circuit_of_every_rule_follows_its_definition_and_is_small() {
        let rows = |test: &dyn Fn(u32) -> bool| (0..128).map(|r| u128::from(test(r)) << r).sum();
        let inputs = std::array::from_fn(|input| rows(&|row| row >> input & 1 == 1));
        let sum = |row: u32| (row & 3) + (row >> 2 & 3) + (row >> 4 & 3);
        // The rows for a dead cell with 0 to 8 neighbours, and then for a live one.
        let cases: [u128; 18] = std::array::from_fn(|case| {
            let (alive, neighbours) = (case as u32 / 9, case as u32 % 9);
            rows(&|row| row >> 6 == alive && sum(row) == neighbours + alive)
        });
        let mut most_gates = 0;
        let rules = (0..1u32 << 18)
            .map(|bits| (Rule::from_masks(bits as u16, (bits >> 9) as u16), Gates::Binary));
        let in_first_line = rows(&|row| if row >> 6 == 1 { row & 3 > 0 } else { row & 3 < 3 });
        for (rule, kind) in rules.chain([(Rule::LIFE, Gates::Fused), (Rule::LIFE, Gates::Ternary)])
        {
            let circuit = Circuit::of(rule, kind);
            let table = truth_table(&circuit, inputs);
            for (case, rows) in (0..).zip(cases) {
                let rows = if kind == Gates::Binary { rows } else { rows & in_first_line };
                let expected = if rule.next(case >= 9, case % 9) { rows } else { 0 };
                assert!(table & rows == expected, "{rule}:\n{}", circuit.wgsl());
            }
            most_gates = most_gates.max(binary_gates(&circuit));
        }
        assert_eq!(
            [most_gates, binary_gates(&Circuit::of(COSTLIEST_RULE, Gates::Binary))],
            [23; 2]
        );
    }
}
