//! The logic gates. A bit is a glider, or a gap, every 30 generations.

use std::collections::BTreeSet;

use super::plane::Plane;
use crate::life::Rect;

const PERIOD: u64 = 30;
/// The twelve bits of the files' input streams, and the zeros that follow.
const BITS: u64 = 15;

/// A 3×3 box that a stream passes through, and the generation at which its first bit is there.
#[derive(Clone, Copy)]
struct Probe(i64, i64, u64);

struct Gate {
    inputs: &'static [Probe],
    output: Probe,
    function: fn(&[bool]) -> bool,
}

fn gate(name: &str) -> Gate {
    match name {
        "not-gate" => Gate {
            inputs: &[Probe(10, 19, 0)],
            output: Probe(6, 47, 120),
            function: |bits| !bits[0],
        },
        "and-gate" => Gate {
            inputs: &[Probe(-9, 23, 60), Probe(6, 8, 0)],
            output: Probe(21, 53, 180),
            function: |bits| bits[0] && bits[1],
        },
        "or-gate" => Gate {
            inputs: &[Probe(-7, 18, 60), Probe(8, 3, 0)],
            output: Probe(-7, 78, 300),
            function: |bits| bits[0] || bits[1],
        },
        _ => panic!("{name} needs its probes"),
    }
}

/// Whether the output follows the inputs, in every row of the truth table.
///
/// It runs the file as it is, and then with some input gliders taken out, to show that the inputs
/// are what makes the output.
pub fn computes_its_truth_table(name: &str) -> bool {
    let gate = gate(name);
    let removals: [fn(usize, u64) -> bool; 3] =
        [|_, _| false, |input, bit| (input as u64 + bit).is_multiple_of(3), |_, bit| bit % 3 == 1];
    removals.into_iter().all(|is_removed| {
        let rows = run(Plane::of(name), &gate, is_removed);
        let cases: BTreeSet<_> = rows.iter().map(|(inputs, _)| inputs).collect();
        cases.len() == 1 << gate.inputs.len()
            && rows.iter().all(|(inputs, output)| (gate.function)(inputs) == *output)
    })
}

/// The inputs and the output for each bit.
fn run(
    mut plane: Plane,
    gate: &Gate,
    is_removed: fn(usize, u64) -> bool,
) -> Vec<(Vec<bool>, bool)> {
    let mut rows = vec![(vec![false; gate.inputs.len()], false); BITS as usize];
    for generation in (0..gate.output.2 + BITS * PERIOD).step_by(PERIOD as usize) {
        let look = |plane: &Plane, Probe(left, top, first): Probe| {
            let bit =
                generation.checked_sub(first).map(|late| late / PERIOD).filter(|&b| b < BITS)?;
            let cells = plane.within(Rect { left, top, width: 3, height: 3 });
            assert!(cells.is_empty() || plane.gliders().iter().any(|glider| glider.cells == cells));
            Some((bit, cells))
        };
        for (input, &probe) in gate.inputs.iter().enumerate() {
            match look(&plane, probe) {
                Some((bit, cells)) if is_removed(input, bit) => plane = plane.without(&cells),
                Some((bit, cells)) => rows[bit as usize].0[input] = !cells.is_empty(),
                None => {}
            }
        }
        if let Some((bit, cells)) = look(&plane, gate.output) {
            rows[bit as usize].1 = !cells.is_empty();
        }
        plane = plane.after(PERIOD);
    }
    rows
}
