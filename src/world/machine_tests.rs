//! What the great machines of the library do, and that metapixels follow their rule.

use std::collections::BTreeSet;

use crate::engine::EngineFactory;
use crate::library;
use crate::library::metapixel::{LifeInLife, PERIOD, SIDE};
use crate::life::reference::evolve;
use crate::life::{Cell, Density, Edges, Origin, Pattern, Rect, Setup, Size, Soup, Topology};
use crate::units::Bytes;
use crate::world::World;

/// By so many generations into a period, every square has filled or drained.
const SETTLED: u64 = 10_000;

struct Run(World);

impl Run {
    fn new(setup: Setup) -> Self {
        Self(World::new(&EngineFactory::HashLife, setup).unwrap())
    }

    fn at(&mut self, generation: u64, rect: Rect) -> Pattern {
        self.0.advance(generation - self.0.generation());
        self.0.finish().unwrap();
        self.0.ask(|cells| cells.read(rect, Bytes::UNLIMITED)).unwrap().unwrap()
    }

    /// Whether the middle of the metapixel that has this corner is full of spaceships.
    fn is_lit(&mut self, generation: u64, (x, y): Cell) -> bool {
        let cells =
            self.at(generation, Rect::between(x + 700, y + 700, x + 1300, y + 1300)).population();
        assert!(cells == 0 || cells > 3000, "{cells} cells at ({x}, {y})");
        cells > 0
    }
}

#[test]
fn every_machine_does_what_its_description_says() {
    let machines =
        Vec::from_iter(library::entries().filter(|it| it.class == "machine").map(|it| it.name));
    assert_eq!(Vec::from_iter(machines.iter().copied().filter(|name| works(name))), machines);
}

fn works(name: &str) -> bool {
    let cells = library::find(name).unwrap().cells;
    let (body, corner) =
        (cells.bounds().unwrap(), cells.bounds().map(|it| (it.left, it.top)).unwrap());
    let mut run = Run::new(Setup::life(Origin::Pattern(cells), Topology::Open));
    match name {
        "primer" => {
            // The places of its spaceships are 60 cells apart, and the first is for 2.
            let ships = run.at(13_000, Rect::between(-1 << 20, body.top, body.left, body.bottom()));
            let first = ships.bounds().unwrap().left;
            let numbers = BTreeSet::from_iter(
                ships.cells().map(|(x, _)| (x - first) / 60 + 2).filter(|&it| it < 100),
            );
            numbers.into_iter().eq((2..100).filter(|n| (2..*n).all(|divisor| n % divisor != 0)))
        }
        "turing-machine" => {
            // Its program changes the tape for some steps, and then only its clocks go round.
            let [first, second, last, after] =
                [1, 2, 100, 101].map(|step| run.at(step * 11_040, body));
            first != second && second != last && last == after
        }
        "ticker" => {
            let tape = Rect { left: body.left + 600, width: 1000, ..body };
            let (blank, printed) = (run.at(0, tape), run.at(9000, tape));
            let moved = run.at(9004, tape.translated(-2, 0)).translated(2, 0);
            blank.population() == 0 && printed.population() > 1000 && printed == moved
        }
        "metapixel" => run.is_lit(PERIOD, corner) && !run.is_lit(PERIOD + SETTLED, corner),
        "dead-metapixel" => {
            let [first, half, second] = [2, 3, 4].map(|halves| run.at(halves * PERIOD / 2, body));
            first == second && first != half && !run.is_lit(3 * PERIOD, corner)
        }
        _ => false,
    }
}

#[test]
fn the_large_cells_follow_the_reference_engine_under_any_rule() {
    let size = Size::new(6, 5);
    for (seed, rule) in (0..).zip(["B3/S23", "B36/S125", "B02468/S1357", "B1357/S02468"]) {
        let (rule, mut small) =
            (rule.parse().unwrap(), Soup::new(seed, Density::HALF, size).to_pattern());
        let setup =
            Setup { rule, ..Setup::life(Origin::Pattern(small.clone()), Topology::Torus(size)) };
        let mut run = Run::new(LifeInLife::of(setup).unwrap().setup);
        for generation in 0..5 {
            let is_lit =
                |&(x, y): &Cell| run.is_lit(generation * PERIOD + SETTLED, (x * SIDE, y * SIDE));
            assert_eq!(
                Pattern::from_iter(size.centred().cells().filter(is_lit)),
                small,
                "{rule} at {generation}"
            );
            small = evolve(rule, Edges::Dead, size.centred(), &small, 1);
        }
        let live = run.0.count_now().unwrap().bounds.unwrap();
        assert!(live.width < 6 * SIDE as u64 + 40, "something has escaped: {live:?}");
    }
}

#[test]
fn every_count_of_neighbours_is_told_from_the_others() {
    // Nine places, each with one more neighbour than the last, both dead and alive.
    let places = Rect::between(0, 0, 9, 2)
        .cells()
        .map(|(count, state)| (count, state, (4 * count - 17, 4 * state - 2)));
    let cells = Pattern::from_iter(places.flat_map(|(count, state, place)| {
        Topology::Open.neighbours(place).take(count as usize).chain((state == 1).then_some(place))
    }));
    let size = Size::new(36, 8);
    for rule in ["B02468/S0145", "B1357/S23678"].map(|it| it.parse().unwrap()) {
        let setup =
            Setup { rule, ..Setup::life(Origin::Pattern(cells.clone()), Topology::Dead(size)) };
        let mut run = Run::new(LifeInLife::of(setup).unwrap().setup);
        let lit = size
            .centred()
            .cells()
            .filter(|&(x, y)| run.is_lit(PERIOD + SETTLED, (x * SIDE, y * SIDE)));
        assert_eq!(
            Pattern::from_iter(lit),
            evolve(rule, Edges::Dead, size.centred(), &cells, 1),
            "{rule}"
        );
    }
}
