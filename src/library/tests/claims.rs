//! What each pattern's description says, and the run that proves it.

use super::gates;
use super::plane::{Cell, Cells, Plane, shifted};
use crate::library::{self, Entry};
use crate::life::Rect;
use Claim::*;

#[derive(Clone, Copy, Debug)]
enum Claim {
    Still,
    /// The least period.
    Oscillates(u64),
    /// The least period, and how far it gets in that time.
    Moves(u64, Cell),
    /// The first generation with nothing but gliders and objects of period 1, 2 or 3.
    Settles(u64),
    Vanishes(u64),
    /// The period, and the cells that it gains in each.
    Fires(u64, usize),
    /// The period and travel of its front, and the cells that it gains in each, if that is fixed.
    Puffs(u64, Cell, Option<usize>),
    /// The number of gliders.
    Eats(u64),
    /// The angle in degrees.
    Turns(u64),
    /// The generations, and the copies that it has made by then.
    Copies(u64, usize),
    Gate,
    /// Its population grows with the square of time, in cycles of this length.
    Breeds(u64),
    Fills,
}

/// The great machines need HashLife, and are run in `world/machine_tests.rs`.
fn claimants() -> impl Iterator<Item = Entry> {
    library::entries().filter(|entry| entry.class != "machine")
}

fn claim(entry: &Entry) -> Claim {
    match entry.name {
        _ if entry.class == "still-life" => Still,
        _ if entry.class == "logic-gate" => Gate,
        "blinker" | "toad" | "beacon" | "clock" | "phoenix" | "duoplet" => Oscillates(2),
        "pulsar" => Oscillates(3),
        "mold" => Oscillates(4),
        "octagon" => Oscillates(5),
        "figure-eight" | "koks-galaxy" => Oscillates(8),
        "tumbler" => Oscillates(14),
        "pentadecathlon" => Oscillates(15),
        "queen-bee-shuttle" => Oscillates(30),
        "twin-bees-shuttle" => Oscillates(46),
        "gabriels-p138" => Oscillates(138),
        "glider" => Moves(4, (1, 1)),
        "lightweight-spaceship" | "middleweight-spaceship" | "heavyweight-spaceship" => {
            Moves(4, (-2, 0))
        }
        "dart" => Moves(3, (0, -1)),
        "spider" => Moves(5, (0, -1)),
        "weekender" => Moves(7, (0, -2)),
        "loafer" => Moves(7, (-1, 0)),
        "copperhead" => Moves(10, (0, -1)),
        "canada-goose" => Moves(4, (-1, -1)),
        "cordership" => Moves(96, (-8, -8)),
        "moon" => Moves(1, (-1, 0)),
        "bomber" => Moves(48, (-8, -8)),
        "rocket" => Moves(40, (0, 20)),
        "r-pentomino" => Settles(1103),
        "acorn" => Settles(5206),
        "diehard" => Vanishes(130),
        "b-heptomino" => Settles(148),
        "pi-heptomino" => Settles(173),
        "thunderbird" => Settles(243),
        "rabbits" => Settles(17331),
        "gosper-glider-gun" => Fires(30, 5),
        "simkin-glider-gun" => Fires(120, 5),
        "period-22-gun" => Fires(22, 5),
        "period-46-gun" => Fires(46, 5),
        "bi-gun" => Fires(46, 10),
        "rocket-gun" => Fires(400, Plane::of("rocket").population()),
        "puffer-1" => Puffs(128, (0, -64), None),
        "puffer-train" => Puffs(20, (0, -10), None),
        "blinker-puffer" => Puffs(8, (-4, 0), Some(3)),
        "space-rake" => Puffs(20, (10, 0), Some(5)),
        "switch-engine" => Puffs(288, (-24, -24), Some(32)),
        "eater-1" | "eater-2" | "eater-5" => Eats(4),
        "snark" | "buckaroo" | "bouncer" => Turns(90),
        "boojum-reflector" => Turns(180),
        "replicator" => Copies(12, 2),
        "parity-replicator" => Copies(8, 8),
        "breeder" => Breeds(64),
        "spacefiller" => Fills,
        name => panic!("{name} needs a claim"),
    }
}

impl Claim {
    /// The class that the claim belongs to, and the number that the descriptions must state.
    fn class_and_number(self) -> (&'static str, Option<u64>) {
        match self {
            Still => ("still-life", None),
            Oscillates(period) => ("oscillator", Some(period)),
            Moves(period, _) => ("spaceship", Some(period).filter(|&period| period > 1)),
            Settles(lifespan) | Vanishes(lifespan) => ("methuselah", Some(lifespan)),
            Fires(period, _) => ("gun", Some(period)),
            Puffs(period, ..) => ("puffer", Some(period)),
            Eats(gliders) => ("eater", Some(gliders)),
            Turns(degrees) => ("reflector", Some(degrees)),
            Copies(generations, _) => ("replicator", Some(generations)),
            Gate => ("logic-gate", None),
            Breeds(_) => ("breeder", None),
            Fills => ("spacefiller", None),
        }
    }
}

#[test]
fn classes_and_descriptions_state_the_claims() {
    for entry in claimants() {
        let (class, number) = claim(&entry).class_and_number();
        assert_eq!(entry.class, class, "{}", entry.name);
        for text in [&entry.english.description, &entry.french.description] {
            let mut numbers = text.split(|c: char| !c.is_ascii_digit()).map(|n| n.parse().ok());
            assert!(number.is_none() || numbers.any(|n| n == number), "{}: {text}", entry.name);
        }
    }
}

#[test]
fn every_pattern_does_what_it_claims() {
    let is_false = |entry: &Entry| !holds(claim(entry), entry);
    let failed: Vec<_> = claimants().filter(is_false).map(|entry| entry.name).collect();
    assert_eq!(failed, [""; 0]);
}

#[test]
fn near_misses_are_told_from_the_truth() {
    for (name, claim) in [
        ("blinker", Still),
        ("pulsar", Oscillates(6)),
        ("glider", Moves(4, (1, -1))),
        ("pi-heptomino", Settles(172)),
        ("pi-heptomino", Settles(174)),
        ("diehard", Vanishes(131)),
        ("space-rake", Fires(20, 5)),
        ("gosper-glider-gun", Puffs(30, (15, 0), Some(5))),
        ("snark", Eats(3)),
        ("snark", Turns(180)),
        ("replicator", Copies(11, 2)),
        ("gosper-glider-gun", Breeds(30)),
    ] {
        let entry = library::entries().find(|entry| entry.name == name).unwrap();
        assert!(!holds(claim, &entry), "{name} {claim:?}");
    }
}

fn holds(claim: Claim, entry: &Entry) -> bool {
    let start = Plane::of(entry.name);
    match claim {
        Still => first_return(&start, 1) == Some((1, (0, 0))),
        Oscillates(period) => first_return(&start, period) == Some((period, (0, 0))),
        Moves(period, travel) => first_return(&start, period) == Some((period, travel)),
        Settles(lifespan) => {
            let is_settled = |plane: &Plane, wait| {
                let later = plane.after(wait);
                later.without_gliders().cells() == plane.without_gliders().cells()
                    && later.population() == plane.population()
            };
            let before = start.after(lifespan - 1);
            !is_settled(&before, 12)
                && [12, 600].iter().all(|&wait| is_settled(&before.after(1), wait))
        }
        Vanishes(lifespan) => {
            start.after(lifespan - 1).population() > 0 && start.after(lifespan).population() == 0
        }
        Fires(period, gain) => {
            let body = entry.file.cells.bounds().unwrap();
            each_cycle(&start, 2 * period, period, |old, new| {
                let stays = !old.within(body).is_empty() && old.within(body) == new.within(body);
                stays && new.population() == old.population() + gain
            })
        }
        Puffs(period, travel, gain) => {
            let warm = start.after(1440);
            warm.after(5 * period).population() > warm.population()
                && each_cycle(&warm, 0, period, |old, new| {
                    shifted(&front(old, travel), travel) == front(new, travel)
                        && gain.is_none_or(|gain| new.population() == old.population() + gain)
                })
        }
        Eats(gliders) => {
            let eater = start.without_gliders();
            start.gliders().len() as u64 == gliders
                && [eater.after(1), start.after(300)].iter().all(|end| end.cells() == eater.cells())
        }
        Turns(degrees) => {
            let end = start.after(960);
            let (arriving, leaving) = (start.gliders(), end.gliders());
            let (dx, dy) = arriving[0].heading;
            let dot_product = if degrees == 90 { 0 } else { -2 };
            end.without_gliders().cells() == start.without_gliders().cells()
                && arriving.len() == leaving.len()
                && leaving.iter().all(|g| g.heading.0 * dx + g.heading.1 * dy == dot_product)
        }
        Copies(generations, copies) => {
            let (original, mut rest) = (start.cells(), start.after(generations).cells());
            let has_copies = (0..copies).all(|_| {
                let copy = offset(&original, &rest).map(|offset| shifted(&original, offset));
                copy.is_some_and(|copy| copy.iter().all(|cell| rest.remove(cell)))
            });
            has_copies && rest.is_empty()
        }
        Gate => gates::computes_its_truth_table(entry.name),
        Breeds(cycle) => {
            // Over whole cycles, a quadratic has a constant second difference.
            let planes = std::iter::successors(Some(start), |plane| Some(plane.after(15 * cycle)));
            let counts: Vec<_> = planes.take(4).map(|plane| plane.population() as i64).collect();
            let bends: Vec<_> = counts.windows(3).map(|c| c[2] - 2 * c[1] + c[0]).collect();
            bends[0] > 0 && bends[0] == bends[1]
        }
        Fills => {
            let (early, late) = (start.after(100), start.after(200));
            let is_striped = |rect: Rect| {
                let cells = late.within(rect);
                let parity = cells.first().map(|(x, _)| x & 1);
                cells.len() == 40 * 20 && cells.iter().all(|(x, _)| Some(x & 1) == parity)
            };
            let ways = [(50, 0), (-50, 0), (0, 50), (0, -50)];
            ways.into_iter().all(|way @ (dx, dy)| {
                shifted(&front(&early, way), way) == front(&late, way)
                    && is_striped(Rect::centred(40, 40).translated(dx, dy))
            })
        }
    }
}

/// The translation from the first cell of `from` to the first cell of `to`.
fn offset(from: &Cells, to: &Cells) -> Option<Cell> {
    from.first().zip(to.first()).map(|(from, to)| (to.0 - from.0, to.1 - from.1))
}

/// When the pattern first has its shape again, and how far it has moved.
fn first_return(start: &Plane, limit: u64) -> Option<(u64, Cell)> {
    let (original, mut plane) = (start.cells(), start.clone());
    (1..=limit).find_map(|generation| {
        plane = plane.after(1);
        let offset = offset(&original, &plane.cells())?;
        (shifted(&original, offset) == plane.cells()).then_some((generation, offset))
    })
}

/// Whether the test holds between the start and the end of each of four cycles.
fn each_cycle(
    start: &Plane,
    from: u64,
    period: u64,
    test: impl Fn(&Plane, &Plane) -> bool,
) -> bool {
    let planes = std::iter::successors(Some(start.after(from)), |plane| Some(plane.after(period)));
    planes.take(5).collect::<Vec<_>>().windows(2).all(|pair| test(&pair[0], &pair[1]))
}

/// The cells that are furthest in this direction.
fn front(plane: &Plane, (dx, dy): Cell) -> Cells {
    let progress = |&(x, y): &Cell| x * dx.signum() + y * dy.signum();
    let lead = plane.cells().iter().map(progress).max().unwrap();
    plane.cells().into_iter().filter(|cell| progress(cell) > lead - 5).collect()
}
