//! HashLife gives the picture of the other engines, and goes on giving it where they cannot.

use super::*;
use crate::view::Point;

const SIZE: Size = Size::new(200, 120);

fn studio(factory: &EngineFactory, cells: Pattern) -> Studio {
    Studio::on(Gpu::for_tests(), factory, Setup::life(Origin::Pattern(cells), OPEN), SIZE)
}

fn mean_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn a_soup_looks_as_it_does_on_a_grid() {
    let cells = soup(7, 0.3, Size::new(5000, 3000)).to_pattern();
    for mode in [Mode::Plain, Mode::Density, Mode::Activity, Mode::Age] {
        let mut studios =
            [EngineFactory::HashLife, EngineFactory::cpu()].map(|it| studio(&it, cells.clone()));
        let zooms = [9.0, 2.5, 1.0, 0.7, 0.35, 0.18, 0.09, 0.05];
        for (index, zoom) in zooms.into_iter().enumerate() {
            let [ours, expected] = studios.each_mut().map(|studio| {
                let transition = if index == 0 { 0.4 } else { 0.0 };
                let view = View { transition, ..studio.view(look(mode, 1.0), [30.3, -9.0], zoom) };
                studio.watch(&view);
                studio.advance(6);
                studio.shoot_view(&view)
            });
            let (mean, most) = (
                mean_difference(&ours, &expected),
                match mode {
                    Mode::Plain if zoom > 0.125 => 0.0,
                    // A device rounds to half floats in its own way.
                    Mode::Plain => 0.02,
                    _ => 1.0,
                },
            );
            assert!(
                range(ours.pixels().map(lightness)) > 5.0 && mean <= most,
                "{mode:?} at {zoom}: {mean}"
            );
        }
    }
}

#[test]
fn cells_at_the_end_of_the_plane_look_as_they_do_at_the_origin() {
    let cells = soup(1, 0.3, Size::square(900)).to_pattern();
    for zoom in [13.7, 1.0, 0.3, 0.04] {
        let [near, far] = [0, (1 << 60) - (1 << 20)].map(|shift| {
            let mut studio =
                studio(&EngineFactory::HashLife, cells.clone().translated(shift, -shift));
            let center = Point::of_cell((shift, -shift)) + DVec2::new(3.3, 0.6);
            let view = View::new(Camera { center, zoom }, SIZE, look(Mode::Activity, 1.0));
            studio.watch(&view);
            studio.advance(24);
            studio.shoot_view(&view)
        });
        assert!(
            difference(&near, &far) <= 1 && range(far.pixels().map(lightness)) > 50.0,
            "{zoom}"
        );
    }
}

#[test]
fn a_glider_is_a_star_in_its_place_on_a_dark_sky_at_every_level() {
    for level in (2..=53).step_by(3) {
        let (x, y) = (40i64 << level, -25i64 << level);
        let mut studio = studio(&EngineFactory::HashLife, Pattern::from_iter(drawn(GLIDER, x, y)));
        let [bare, glowing] = [0.0, 1.0].map(|glow| {
            studio.shoot_with(look(Mode::Activity, glow), [0.0; 2], 0.5f64.powi(level))
        });
        let brightest = glowing.enumerate_pixels().max_by_key(|it| lightness(it.2) as u32).unwrap();
        assert!(
            brightest.0.abs_diff(140) <= 1 && brightest.1.abs_diff(35) <= 1,
            "{level}: {brightest:?}"
        );
        assert!(
            lightness(brightest.2) > 120.0 && lightness(glowing.get_pixel(9, 99)) < 15.0,
            "{level}: {brightest:?}"
        );
        assert!(
            lightness(glowing.get_pixel(143, 35)) > lightness(bare.get_pixel(143, 35)) + 1.0,
            "{level}"
        );
    }
}

#[test]
fn a_glider_leaves_a_trail_at_any_distance_and_speed() {
    for level in [0, 5, 20, 50] {
        let mut studio = studio(&EngineFactory::HashLife, Pattern::from_iter(drawn(GLIDER, 0, 0)));
        let view = studio.view(look(Mode::Activity, 1.0), [0.0; 2], 0.5f64.powi(level));
        studio.world.watch(watch_for(&view, 6 << level));
        (0..20).for_each(|_| studio.advance(6 << level));
        let image = studio.shoot_view(&view);
        // It has come 30 pixels from the middle.
        let [behind, ahead] =
            [-5, 5].map(|it| lightness(image.get_pixel((130 + it) as u32, (90 + it) as u32)));
        assert!(behind > ahead + 4.0, "{level}: {behind} against {ahead}");
    }
}

#[test]
fn empty_space_around_a_crowd_stays_dark() {
    for factory in [EngineFactory::HashLife, EngineFactory::cpu()] {
        let mut studio =
            studio(&factory, crate::library::find("turing-machine").unwrap().cells.centred());
        let image = studio.shoot(Mode::Activity, [0.0; 2], 0.03);
        assert!(
            lightness(image.get_pixel(2, 60)) < 12.0
                && range(image.pixels().map(lightness)) > 150.0
        );
    }
}
