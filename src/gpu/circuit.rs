//! Turns a rule into a Boolean circuit, written in WGSL.

use std::fmt;

use crate::life::Rule;

/// `next_cells`, which takes the neighbours as three two-bit numbers (`w` and `e`: the columns to
/// the west and east; `s`: the two cells above and below) and the cell `c`.
pub fn wgsl(rule: Rule) -> String {
    let body = if rule == Rule::LIFE {
        // Tomas Rokicki's circuit, which never forms the whole sum.
        "return (w1 ^ e1 ^ carry ^ s1) & ((w1 | e1) ^ (carry | s1)) & (n0 | c);".to_owned()
    } else {
        format!(
            "let sides = w1 ^ e1;
    let middle = carry ^ s1;
    let n1 = sides ^ middle;
    let n2 = (w1 & e1) ^ (carry & s1) ^ (sides & middle);
    let n3 = (w1 & e1) & (carry & s1);
    return {};",
            formula(rule)
        )
    };
    format!(
        "fn next_cells(w0: vec4u, w1: vec4u, s0: vec4u, s1: vec4u, e0: vec4u, e1: vec4u, c: vec4u) -> vec4u {{
    let n0 = (w0 ^ e0) ^ s0;
    let carry = (w0 & e0) | ((w0 ^ e0) & s0);
    {body}
}}
"
    )
}

/// The bits of the neighbour count, and the cell.
const INPUTS: [&str; 5] = ["n0", "n1", "n2", "c", "n3"];
/// The truth table of each of the first four inputs.
const TABLES: [u16; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];

#[derive(Clone)]
enum Formula {
    Constant(bool),
    Input(usize),
    Not(Box<Formula>),
    Gate(char, Box<[Formula; 2]>),
}

use Formula::{Constant, Gate, Input, Not};

fn formula(rule: Rule) -> Formula {
    let table = |value: &dyn Fn(bool, u32) -> bool| {
        (0..16).fold(0, |table, row| table | u16::from(value(row >= 8, row & 7)) << row)
    };
    // Eight neighbours look like none in the low three bits, so they get a correction.
    let below_eight = shortest(table(&|alive, count| rule.next(alive, count)));
    let correction = shortest(table(&|alive, _| rule.next(alive, 8) != rule.next(alive, 0)));
    gate('^', below_eight, gate('&', Input(4), correction))
}

/// The shortest formula for a truth table among those that split it on one input at a time.
fn shortest(table: u16) -> Formula {
    let mut best: Option<Formula> = None;
    for (index, mask) in TABLES.into_iter().enumerate() {
        let shift = 1 << index;
        let (off, on) = (table & !mask, table & mask);
        let (off, on) = (off | off << shift, on | on >> shift);
        if off == on {
            continue;
        }
        let (when_off, when_on, flips) = (shortest(off), shortest(on), shortest(off ^ on));
        let (input, inverse) = (|| Input(index), || Not(Box::new(Input(index))));
        let mut candidates = vec![
            gate('|', gate('&', input(), when_on.clone()), gate('&', inverse(), when_off.clone())),
            gate('^', when_off.clone(), gate('&', input(), flips.clone())),
            gate('^', when_on.clone(), gate('&', inverse(), flips)),
        ];
        if off & !on == 0 {
            candidates.push(gate('|', when_off, gate('&', input(), when_on)));
        } else if on & !off == 0 {
            candidates.push(gate('|', when_on, gate('&', inverse(), when_off)));
        }
        best = best.into_iter().chain(candidates).min_by_key(Formula::gates);
    }
    best.unwrap_or(Constant(table != 0))
}

/// A gate, with constants folded away.
fn gate(operator: char, a: Formula, b: Formula) -> Formula {
    match (operator, a, b) {
        ('&', Constant(false), _) | ('&', _, Constant(false)) => Constant(false),
        ('|', Constant(true), _) | ('|', _, Constant(true)) => Constant(true),
        ('^', Constant(true), other) | ('^', other, Constant(true)) => Not(Box::new(other)),
        (_, Constant(_), other) | (_, other, Constant(_)) => other,
        (_, a, b) => Gate(operator, Box::new([a, b])),
    }
}

impl Formula {
    fn gates(&self) -> u32 {
        match self {
            Constant(_) | Input(_) => 0,
            Not(inner) => 1 + inner.gates(),
            Gate(_, inputs) => 1 + inputs[0].gates() + inputs[1].gates(),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constant(value) => write!(f, "vec4u({})", if *value { "ALL" } else { "0u" }),
            Input(index) => f.write_str(INPUTS[*index]),
            Not(inner) => write!(f, "(~{inner})"),
            Gate(operator, inputs) => write!(f, "({} {operator} {})", inputs[0], inputs[1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evaluate(formula: &Formula, inputs: [bool; 5]) -> bool {
        match formula {
            Constant(value) => *value,
            Input(index) => inputs[*index],
            Not(inner) => !evaluate(inner, inputs),
            Gate('&', pair) => evaluate(&pair[0], inputs) & evaluate(&pair[1], inputs),
            Gate('|', pair) => evaluate(&pair[0], inputs) | evaluate(&pair[1], inputs),
            Gate(_, pair) => evaluate(&pair[0], inputs) ^ evaluate(&pair[1], inputs),
        }
    }

    #[test]
    fn the_formula_of_every_rule_follows_its_definition() {
        for bits in 0..1u32 << 18 {
            let rule = Rule::from_masks(bits as u16, (bits >> 9) as u16);
            let formula = formula(rule);
            for (alive, count) in
                [false, true].into_iter().flat_map(|a| (0..=8).map(move |n| (a, n)))
            {
                let inputs = [count & 1 != 0, count & 2 != 0, count & 4 != 0, alive, count == 8];
                assert_eq!(
                    evaluate(&formula, inputs),
                    rule.next(alive, count),
                    "{rule}: {formula}"
                );
            }
        }
    }
}
