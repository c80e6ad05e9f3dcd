//! Identifies a pattern on the open plane.
//!
//! The population is a cheap hint of when to attempt a proof, which the code calls a *look*. Looks
//! come further and further apart, so that they cost about as much as the run itself.

use super::history::History;
use super::objects::Tally;
use super::orbit::{self, Body, Motion, Orbits, common_period};
use super::{Class, Fate, MAX_TILES, settling, source};
use crate::analysis::search::{Pace, Stopped};
use crate::cpu::sparse::Sparse;
use crate::life::{Pattern, Rule, Topology};

/// No methuselah of Life comes near this population.
const SOARING_POPULATION: u64 = 10_000;
/// Steady growth that cannot be explained is followed until this many tiles have been stepped for
/// each generation of the limit. That is a few seconds at the default limit.
const STEADY_GROWTH_EFFORT: u64 = 200;
/// A limit on memory: the population of every generation is kept, and this many take 400 MB.
const MAX_GENERATIONS: u64 = 50_000_000;

struct Watch<'a> {
    rule: Rule,
    engine: &'a mut Sparse,
    history: History,
    /// Generation 0, and then one state for each doubling of time.
    saved: Vec<(u64, Pattern)>,
    /// Before this generation, a rising population is not reported as growth.
    patience: u64,
    /// How many more tiles may be stepped before steady growth is reported as it stands.
    effort_left: u64,
    /// The generation of the next attempt to prove settling with no hint from the population.
    next_blind_look: u64,
    /// The generation of the next attempt to prove a gun or a puffer.
    next_source_look: u64,
    pace: &'a Pace,
}

/// `engine` holds `cells`, at generation 0.
pub async fn follow(
    rule: Rule,
    cells: &Pattern,
    engine: &mut Sparse,
    limit: u64,
    pace: &Pace,
) -> Result<Fate, Stopped> {
    let limit = limit.min(MAX_GENERATIONS);
    let span = cells.bounds().map_or(0, |live| live.width.max(live.height));
    let mut watch = Watch {
        rule,
        engine,
        history: History::new(cells.population()),
        saved: vec![(0, cells.clone())],
        // A long row of cells grows until the effects of its two ends meet, and then settles. So
        // growth counts only after a glider could have crossed the pattern.
        patience: span.saturating_mul(4).saturating_add(256),
        effort_left: limit * STEADY_GROWTH_EFFORT,
        next_blind_look: 256,
        next_source_look: 0,
        pace,
    };
    let mut next_look = 12;
    loop {
        let now = watch.engine.generation();
        pace.report(now, Some(limit));
        if watch.engine.population() == 0 {
            return Ok(Fate::died(now));
        }
        if now > 0 && watch.has_come_back().await? {
            let body = Orbits::new(rule, now).body(cells, pace).await?;
            return watch.describe(&Vec::from_iter(body), 0).await;
        }
        let is_last = now >= limit || watch.engine.tiles() > MAX_TILES;
        if now >= next_look || is_last {
            next_look = now + (now / 8).max(12);
            if let Some(fate) = watch.look(is_last).await? {
                return Ok(fate);
            }
        }
        if is_last {
            return Ok(Fate::unproved(Class::Unknown, watch.engine));
        }
        watch.effort_left = watch.effort_left.saturating_sub(watch.engine.awake_tiles() as u64);
        orbit::advance(watch.engine, 1, pace).await?;
        watch.history.push(watch.engine.population());
    }
}

impl Watch<'_> {
    async fn has_come_back(&self) -> Result<bool, Stopped> {
        let first = &self.saved[0].1;
        Ok(self.engine.population() == first.population() && {
            let cells = orbit::snapshot(self.engine, self.pace).await?;
            orbit::shift_between(first, &cells, Topology::Open).is_some()
        })
    }

    async fn look(&mut self, is_last: bool) -> Result<Option<Fate>, Stopped> {
        let now = self.engine.generation();
        self.pace.spend(now as usize / 16).await?;
        if now >= 128 + 2 * self.saved.last().map_or(0, |(at, _)| *at) {
            self.saved.push((now, orbit::snapshot(self.engine, self.pace).await?));
        }
        let steady = self.history.growth_period();
        if let Some(beat) = steady
            && let Some(fate) = self.find_source(beat, is_last).await?
        {
            return Ok(Some(fate));
        }
        if self.is_seen_to_grow(steady.is_some(), is_last) {
            return Ok(Some(Fate::unproved(Class::Grows, self.engine)));
        }

        // A population can have a shorter period than its objects: a glider's never changes.
        let mut window = self.history.calm_period().map(|period| (4 * period).max(8));
        // With many oscillators, the population's period can be too long to observe.
        if steady.is_none() && (now >= self.next_blind_look || is_last) {
            self.next_blind_look = 4 * now;
            window = window.max(Some((now / 4).clamp(8, 4096)));
        }
        let Some(window) = window.filter(|_| self.engine.tiles() <= MAX_TILES) else {
            return Ok(None);
        };
        let Self { rule, pace, history, saved, .. } = &*self;
        let cells = orbit::snapshot(self.engine, pace).await?;
        let Some(bodies) = settling::bodies(*rule, &cells, window, pace).await? else {
            return Ok(None);
        };
        let first = settling::first_generation(*rule, &bodies, now, history, saved, pace).await?;
        self.describe(&bodies, first).await.map(Some)
    }

    /// The fate of a gun or a puffer, if the pattern can now be proved to be one.
    async fn find_source(&mut self, beat: u64, is_last: bool) -> Result<Option<Fate>, Stopped> {
        let now = self.engine.generation();
        if (now < self.next_source_look && !is_last) || self.engine.tiles() > MAX_TILES {
            return Ok(None);
        }
        self.next_source_look = 2 * now;
        let cells = orbit::snapshot(self.engine, self.pace).await?;
        let motion = source::prove(self.rule, &cells, now, beat, self.pace).await?;
        Ok(motion.map(|motion| {
            Fate::moving(if motion.is_moving() { Class::Puffer } else { Class::Gun }, motion)
        }))
    }

    /// Whether to end the run, and report that the population has been rising.
    fn is_seen_to_grow(&self, is_steady: bool, is_last: bool) -> bool {
        let history = &self.history;
        let least = SOARING_POPULATION.max(16 * history.at(0));
        // Fast growth makes each generation cost more than the last, so it ends the run at once.
        let is_fast =
            || history.soars(2.5, least) || history.soars(1.4, 10 * least) || history.accelerates();
        let is_slow = || match is_steady {
            true => is_last || self.effort_left == 0,
            false => is_last && history.soars(1.4, least),
        };
        self.engine.generation() >= self.patience
            && (is_fast() || is_slow() && history.has_kept_rising())
    }

    /// The fate of a pattern that is nothing but these bodies from generation `first` on.
    async fn describe(&self, bodies: &[Body], first: u64) -> Result<Fate, Stopped> {
        let mut tally = Tally::new(self.rule);
        tally.add_bodies(bodies, self.pace).await?;
        let motions = Vec::from_iter(bodies.iter().map(Body::motion));
        let together = orbit::in_step(&motions);
        let is_fixed = !motions.iter().copied().any(Motion::is_moving);
        let class = match together {
            _ if first > 0 => Class::Settles,
            Some(motion) => Class::of(motion),
            None if is_fixed => Class::Oscillator,
            None => Class::Settles,
        };
        Ok(Fate {
            class,
            period: motions.iter().map(|motion| motion.period).try_fold(1, common_period),
            displacement: together.map(|motion| motion.shift),
            settles_at: Some(first),
            final_population: Some(self.history.at(first)),
            objects: tally.finish(),
            seen: None,
        })
    }
}
