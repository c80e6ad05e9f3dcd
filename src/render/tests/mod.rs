//! The picture in numbers, against the cells of the reference engine.

mod engines;
mod hashlife;
mod levels;
mod light;
mod memory;

use glam::DVec2;
use image::RgbImage;

use super::*;
use crate::engine::{EngineFactory, Wait, on_fast_engines};
use crate::gpu::Readback;
use crate::life::reference::evolve;
use crate::life::{Edges, Origin, Pattern, Rule, Setup, Size, Topology};
use crate::view::{Camera, Look, Mode, Palette};
use crate::world::tests::{GLIDER, OPEN, drawn, soup};

const SCREEN: Size = Size::new(96, 64);

struct Studio {
    world: World,
    gpu: Gpu,
    offscreen: Offscreen,
    size: Size,
}

impl Studio {
    fn new(setup: Setup, size: Size) -> Self {
        Self::on(Gpu::for_tests(), &EngineFactory::for_tests(), setup, size)
    }

    fn on(gpu: Gpu, factory: &EngineFactory, setup: Setup, size: Size) -> Self {
        let mut world = World::new(factory, setup).unwrap();
        world.finish().unwrap();
        Self { offscreen: Offscreen::new(&gpu, size), world, gpu, size }
    }

    fn of_soup(density: f64, grid: Size, size: Size) -> Self {
        Self::new(Setup::torus_of(soup(5, density, grid)), size)
    }

    fn of_cells(cells: Vec<(i64, i64)>, topology: Topology) -> Self {
        Self::new(Setup::life(Origin::Pattern(Pattern::from_iter(cells)), topology), SCREEN)
    }

    fn advance(&mut self, generations: u64) {
        self.world.advance(generations);
        self.world.finish().unwrap();
    }

    fn view(&self, look: Look, center: [f64; 2], zoom: f64) -> View {
        View::new(Camera { center: center.into(), zoom }, self.size, look)
    }

    /// Has the world remember what this view needs, from now on.
    fn watch(&mut self, view: &View) {
        self.world.watch(watch_for(view, Watch::SHORTEST_INTERVAL));
        self.advance(0);
    }

    fn shoot_view(&mut self, view: &View) -> RgbImage {
        self.offscreen.capture(&mut self.world, view).unwrap().wait(&self.gpu).unwrap()
    }

    fn shoot_with(&mut self, look: Look, center: [f64; 2], zoom: f64) -> RgbImage {
        self.shoot_view(&self.view(look, center, zoom))
    }

    fn shoot(&mut self, mode: Mode, center: [f64; 2], zoom: f64) -> RgbImage {
        self.shoot_with(look(mode, 1.0), center, zoom)
    }
}

fn look(mode: Mode, glow: f32) -> Look {
    Look { mode, glow, ..Look::default() }
}

/// The greatest of some values less the least.
fn range(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
}

/// From 0 to 255.
fn lightness(pixel: &image::Rgb<u8>) -> f64 {
    let [r, g, b] = pixel.0.map(f64::from);
    (0.21 * r * r + 0.72 * g * g + 0.07 * b * b).sqrt()
}

/// From 0 to 1.
fn light(pixel: &image::Rgb<u8>) -> f64 {
    (lightness(pixel) / 255.0).powi(2)
}

fn mean(image: &RgbImage, value: fn(&image::Rgb<u8>) -> f64) -> f64 {
    image.pixels().map(value).sum::<f64>() / image.pixels().len() as f64
}

/// The largest difference in any channel.
fn difference(a: &RgbImage, b: &RgbImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
