//! The engines of `run`, behind one small interface.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::anyhow;
use indicatif::ProgressBar;

use crate::cli::failure::bad_input;
use crate::cli::interrupt;
use crate::cli::world_args::{self, WhenFull};
use crate::gpu::{Gpu, Pacer};
use crate::life::reference::Reference;
use crate::life::{Edges, Pattern, Rect, Size};
use crate::units::grouped;
use crate::world::{Setup, World};

pub trait Engine {
    /// Generations since the setup.
    fn done(&self) -> u64;
    fn grid(&self) -> (Edges, Rect);
    /// It stops early if it is interrupted or has no more room.
    fn advance(&mut self, generations: u64, bar: &ProgressBar) -> anyhow::Result<()>;
    /// Fails if it has stopped for want of room.
    fn check_room(&self) -> anyhow::Result<()>;
    /// Births and deaths, if the last step was of one generation.
    fn changes(&mut self) -> anyhow::Result<Option<(u64, u64)>>;
    /// A hash of the live cells and their places, to be compared with this engine's own.
    fn fingerprint(&mut self) -> anyhow::Result<u128>;
    fn population(&mut self) -> anyhow::Result<u64>;
    fn cells(&mut self) -> anyhow::Result<Pattern>;
}

pub struct Shader {
    world: World,
    pacer: Pacer,
    first_generation: u64,
    when_full: WhenFull,
}

impl Shader {
    /// Loads the world, and compiles the kernels for an advance of `generations`.
    pub fn start(
        gpu: &Gpu,
        setup: Setup,
        when_full: WhenFull,
        generations: u64,
    ) -> anyhow::Result<Self> {
        let (mut world, mut pacer) = (world_args::start(gpu, setup)?, Pacer::for_throughput(gpu));
        world.warm_up(&mut pacer, generations)?;
        Ok(Self { first_generation: world.generation(), world, pacer, when_full })
    }
}

impl Engine for Shader {
    fn done(&self) -> u64 {
        self.world.generation() - self.first_generation
    }

    fn grid(&self) -> (Edges, Rect) {
        (self.world.edges(), self.world.place())
    }

    fn advance(&mut self, generations: u64, bar: &ProgressBar) -> anyhow::Result<()> {
        self.world.advance(generations);
        self.world.submit_all(&mut self.pacer, |world| {
            bar.set_position(world.generation() - self.first_generation);
            self.when_full.apply(world);
            if interrupt::is_requested() {
                world.stop();
            }
        })?;
        Ok(self.pacer.gpu().wait()?)
    }

    fn check_room(&self) -> anyhow::Result<()> {
        world_args::check_room(&self.world)
    }

    fn changes(&mut self) -> anyhow::Result<Option<(u64, u64)>> {
        Ok(self.world.audit(&mut self.pacer)?.changes)
    }

    fn fingerprint(&mut self) -> anyhow::Result<u128> {
        Ok(self.world.audit(&mut self.pacer)?.fingerprint)
    }

    fn population(&mut self) -> anyhow::Result<u64> {
        Ok(self.world.count_now(&mut self.pacer)?.population)
    }

    fn cells(&mut self) -> anyhow::Result<Pattern> {
        Ok(self.world.download(&mut self.pacer)?)
    }
}

pub struct Naive {
    reference: Reference,
    edges: Edges,
    done: u64,
}

impl Naive {
    /// The reference engine takes two bytes a cell.
    const MAX_CELLS: u64 = 1 << 30;

    pub fn start(setup: Setup) -> anyhow::Result<Self> {
        let (edges, rect) =
            (setup.space.edges(), setup.space.size().map_or(setup.origin.extent(), Size::centred));
        Self::check_size(rect).map_err(bad_input)?;
        Ok(Self {
            reference: Reference::new(setup.rule, edges, rect, &setup.origin.into_pattern()),
            edges,
            done: 0,
        })
    }

    fn check_size(Rect { width, height, .. }: Rect) -> anyhow::Result<()> {
        match width.checked_mul(height) {
            Some(..=Self::MAX_CELLS) => Ok(()),
            _ => Err(anyhow!(
                "the reference engine holds {} cells at most, not {width}x{height}. Use --engine gpu or cpu",
                grouped(Self::MAX_CELLS)
            )),
        }
    }
}

impl Engine for Naive {
    fn done(&self) -> u64 {
        self.done
    }

    fn grid(&self) -> (Edges, Rect) {
        (self.edges, self.reference.rect())
    }

    fn advance(&mut self, generations: u64, bar: &ProgressBar) -> anyhow::Result<()> {
        let goal = self.done + generations;
        while self.done < goal && !interrupt::is_requested() && self.check_room().is_ok() {
            self.reference.step();
            self.done += 1;
            bar.set_position(self.done);
        }
        Ok(())
    }

    fn check_room(&self) -> anyhow::Result<()> {
        Self::check_size(self.reference.rect())
    }

    fn changes(&mut self) -> anyhow::Result<Option<(u64, u64)>> {
        Ok(self.reference.last_changes())
    }

    fn fingerprint(&mut self) -> anyhow::Result<u128> {
        let cells = self.reference.to_pattern();
        let hash = |salt: u8| {
            let mut hasher = DefaultHasher::new();
            cells.runs().for_each(|run| (salt, run.x, run.y, run.length).hash(&mut hasher));
            u128::from(hasher.finish())
        };
        Ok(hash(0) << 64 | hash(1))
    }

    fn population(&mut self) -> anyhow::Result<u64> {
        Ok(self.reference.to_pattern().population())
    }

    fn cells(&mut self) -> anyhow::Result<Pattern> {
        Ok(self.reference.to_pattern())
    }
}
