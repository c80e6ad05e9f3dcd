//! Companions and their differences, against the reference engine.

use super::*;
use crate::engine::{EngineFactory, on_fast_engines};
use crate::life::reference::evolve;
use crate::life::{Edges, Origin, Setup, Size, Topology};
use crate::world::tests::{GLIDER, drawn, soup};
use crate::world::timeline::{Grouping, replay};

const HIGHLIFE: Rule = Rule::from_masks(0b100_1000, 0b1100);

struct Rehearsal {
    lead: Timeline,
    ensemble: Ensemble,
}

impl Rehearsal {
    fn of(setup: Setup) -> Self {
        let (engines, first) = (EngineFactory::engines_for_tests(), Moment::first(setup.into()));
        let lead = Timeline::new(engines, Pacing::Throughput, first).unwrap();
        Self { lead, ensemble: Ensemble::default() }
    }

    fn add(&mut self, variation: Variation) {
        self.ensemble.add(variation, (self.lead.world(), &self.lead.now()), None).unwrap();
    }

    fn go_to(&mut self, generation: u64) {
        self.lead.go_to(generation);
        self.finish();
    }

    fn finish(&mut self) {
        self.lead.finish().unwrap();
        self.ensemble.follow(&self.lead.now());
        while self.ensemble.submit_slice(self.lead.world_mut()).unwrap() {}
    }

    fn differing(&self) -> Pattern {
        self.ensemble.twin().unwrap().2.latest.clone().unwrap().1.unwrap()
    }

    fn companion(&mut self) -> Pattern {
        self.ensemble.timelines().next().unwrap().world_mut().download().unwrap()
    }
}

fn toggled(cells: &Pattern, cell: Cell) -> Pattern {
    cells.symmetric_difference(&Pattern::from_iter([cell]))
}

fn a_twin_differs_where_the_reference_does_across_the_seam_and_back_in_time() {
    let size = Size::new(150, 70);
    for (topology, column) in [(Topology::Torus(size), 71), (Topology::Dead(size), 40)] {
        let mut pair = Rehearsal::of(Setup::life(Origin::Soup(soup(3, 0.35, size)), topology));
        pair.go_to(10);
        let at_fork = replay(&pair.lead.now());
        let cell = at_fork
            .cells()
            .find(|cell| cell.0 >= column && (topology.wraps() || cell.1 > 0))
            .unwrap();
        pair.add(Variation::Twin(cell));
        let mut most = 0;
        for generation in [10, 11, 14, 60, 200, 30, 31, 4, 90] {
            pair.go_to(generation);
            let [a, b] = [at_fork.clone(), toggled(&at_fork, cell)].map(|cells| {
                evolve(
                    Rule::LIFE,
                    topology.edges(),
                    size.centred(),
                    &cells,
                    generation.max(10) - 10,
                )
            });
            let expected =
                if generation < 10 { Pattern::default() } else { a.symmetric_difference(&b) };
            assert_eq!(pair.differing(), expected, "generation {generation} in {topology:?}");
            most = most.max(expected.population());
        }
        assert!(most > 1, "the difference never spread in {topology:?}");
    }
}

fn a_twin_takes_later_edits_and_ends_with_an_earlier_one() {
    let glider = Pattern::from_iter(drawn(GLIDER, 0, 0));
    let mut pair = Rehearsal::of(Setup::life(Origin::Pattern(glider.clone()), Topology::Open));
    pair.go_to(4);
    // A lone cell dies at once, but not with two neighbours that are drawn beside it.
    pair.add(Variation::Twin((500, 0)));
    let pair_of_cells = Edit::Stamp(Pattern::from_iter([(499, 0), (501, 0)]), Ink::Live);
    pair.lead.edit(pair_of_cells.clone(), Grouping::Alone).unwrap();
    pair.go_to(5);
    assert_eq!(pair.differing(), Pattern::from_iter([(500, -1), (500, 0), (500, 1)]));
    pair.lead.undo();
    pair.go_to(5);
    assert_eq!(pair.differing(), Pattern::default());
    pair.go_to(2);
    pair.lead.edit(pair_of_cells, Grouping::Alone).unwrap();
    pair.finish();
    assert!(pair.ensemble.is_empty());
}

fn another_rule_keeps_its_own_and_follows_to_a_new_start() {
    let size = Size::square(64);
    let under = |rule, seed, generations| {
        evolve(rule, Edges::Torus, size.centred(), &soup(seed, 0.4, size).to_pattern(), generations)
    };
    let mut pair = Rehearsal::of(Setup::torus_of(soup(1, 0.4, size)));
    pair.add(Variation::Rule(HIGHLIFE));
    pair.go_to(9);
    pair.lead.edit(Edit::Rule("B2/S".parse().unwrap()), Grouping::Alone).unwrap();
    pair.go_to(30);
    assert_eq!(pair.companion(), under(HIGHLIFE, 1, 30));
    pair.lead.open(Moment::first(Setup::torus_of(soup(2, 0.4, size)).into()), None);
    pair.go_to(7);
    assert_eq!(pair.companion(), under(HIGHLIFE, 2, 7));
}

on_fast_engines!(
    a_twin_differs_where_the_reference_does_across_the_seam_and_back_in_time,
    a_twin_takes_later_edits_and_ends_with_an_earlier_one,
    another_rule_keeps_its_own_and_follows_to_a_new_start
);

#[test]
fn a_companion_that_outgrows_its_room_is_taken_out_and_named() {
    let cells = Origin::Pattern(Pattern::from_iter(drawn(GLIDER, 0, 0)));
    let mut pair =
        Rehearsal::of(Setup { max_memory: Bytes(1 << 17), ..Setup::life(cells, Topology::Open) });
    pair.add(Variation::Rule("B1/S1".parse().unwrap()));
    pair.go_to(3000);
    let error = pair.ensemble.take_failure().unwrap().to_string();
    assert!(pair.ensemble.is_empty() && error.contains("under B1/S1"), "{error}");
}

#[test]
fn the_lead_waits_for_a_companion_and_takes_longer_legs_while_that_keeps_up() {
    let mut pair = Rehearsal::of(Setup::torus_of(soup(1, 0.4, Size::square(64))));
    assert_eq!(pair.ensemble.step_limit(0), None);
    pair.add(Variation::Rule(HIGHLIFE));
    assert_eq!(pair.ensemble.step_limit(0), Some(0));
    let mut limits = vec![0];
    for _ in 0..4 {
        let generation = limits[limits.len() - 1];
        pair.go_to(generation);
        limits.extend(pair.ensemble.step_limit(generation));
    }
    assert_eq!(limits, [0, 2, 8, 20, 44]);
}
