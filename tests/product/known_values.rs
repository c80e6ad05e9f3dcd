//! Facts about Life that are known from elsewhere, computed on the shader.

use crate::support::Scratch;

fn population(scratch: &Scratch, arguments: &str) -> u64 {
    scratch.run_on_gpu(arguments)["population"].as_u64().unwrap()
}

/// The position and the cells after some generations.
fn state(scratch: &Scratch, world: &str, generations: u32) -> (String, Vec<(u32, u32)>) {
    scratch.run_on_gpu(&format!("{world} --generations {generations} --output state.rle"));
    let position = scratch.read("state.rle").split_whitespace().nth(1).unwrap().to_owned();
    (position, scratch.cells("state.rle"))
}

#[test]
fn oscillators_have_their_periods() {
    let scratch = Scratch::new();
    for (name, cells, period) in
        [("block", 4, 1), ("blinker", 3, 2), ("pulsar", 48, 3), ("pentadecathlon", 12, 15)]
    {
        let world = format!("{name} --size 40");
        let first = state(&scratch, &world, 0);
        assert_eq!(first.1.len(), cells, "{name}");
        assert_eq!(
            (1..=period).find(|&n| state(&scratch, &world, n) == first),
            Some(period),
            "{name}"
        );
    }
}

#[test]
fn spaceships_lap_a_torus_at_their_speeds() {
    let scratch = Scratch::new();
    for (name, cells, lap) in [("glider", 5, 4 * 30), ("lightweight-spaceship", 9, 2 * 30)] {
        let [first, halfway, last] =
            [0, lap / 5, lap].map(|n| state(&scratch, &format!("{name} --size 30"), n));
        assert!(
            first.1.len() == cells && first == last && first.1 == halfway.1 && first.0 != halfway.0,
            "{name}"
        );
    }
}

#[test]
fn a_glider_becomes_a_block_in_a_dead_corner() {
    let (_, cells) = state(&Scratch::new(), "glider --size 20 --edges dead", 100);
    assert_eq!(cells, [(0, 0), (1, 0), (0, 1), (1, 1)]);
}

#[test]
fn populations_are_the_known_ones() {
    let scratch = Scratch::new();
    scratch.write("cell.rle", "x = 1, y = 1\no!");
    for (arguments, expected) in [
        ("gosper-glider-gun --size 100 -n 0", 36),
        ("gosper-glider-gun --size 100 -n 30", 41),
        ("gosper-glider-gun --size 100 -n 60", 46),
        ("r-pentomino --size 600 --edges dead -n 1103", 116),
        ("r-pentomino -n 1103", 116),
        ("acorn -n 5206", 633),
        ("diehard --size 100 -n 130", 0),
        ("replicator --size 100 -n 0", 12),
        ("replicator --size 100 -n 12", 24),
        ("cell.rle --rule B0/S8 --size 8 -n 1", 55),
        // On a torus of side 1, a cell is all eight of its own neighbours.
        ("cell.rle --rule B/S8 --size 1 -n 5", 1),
        ("cell.rle --rule B/S01234567 --size 1 -n 1", 0),
    ] {
        assert_eq!(population(&scratch, arguments), expected, "{arguments}");
    }
    assert!(population(&scratch, "diehard --size 100 -n 129") > 0);
}

#[test]
fn a_large_soup_leaves_the_usual_ash() {
    let alive = population(&Scratch::new(), "--size 1024 --density 50% --seed 1 -n 20000");
    assert!((0.028..0.030).contains(&(alive as f64 / 1024f64.powi(2))), "{alive}");
}
