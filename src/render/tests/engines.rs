//! Every engine gives the same picture, also on a device that has only what WebGL2 has.

use super::*;
use crate::life::Ink;
use crate::world::Edit;

const SIZE: Size = Size::new(200, 120);

/// Runs a world on both engines through a series of views, and compares the frames. Each view is a
/// centre, a zoom, and the generations that come before it.
fn compare(setup: &Setup, views: &[([f64; 2], f64, u64)]) {
    let (gpu, plain_device) = (Gpu::for_tests(), Gpu::for_tests().without_compute());
    assert!(!plain_device.can_compute());
    for (_, mode) in Mode::ALL {
        let mut studios = [
            Studio::on(gpu.clone(), &EngineFactory::Gpu(gpu.clone()), setup.clone(), SIZE),
            Studio::on(plain_device.clone(), &EngineFactory::cpu(), setup.clone(), SIZE),
        ];
        for (index, &(center, zoom, generations)) in views.iter().enumerate() {
            let [shader, processor] = studios.each_mut().map(|studio| {
                let transition = if index % 2 == 1 { 0.4 } else { 0.0 };
                let view = View { transition, ..studio.view(look(mode, 1.0), center, zoom) };
                studio.watch(&view);
                if index == 2 {
                    studio
                        .world
                        .edit(&Edit::Stamp(Pattern::from_iter(drawn(GLIDER, 0, 0)), Ink::Toggle))
                        .unwrap();
                }
                studio.advance(generations);
                studio.shoot_view(&view)
            });
            let context = format!("{mode:?} in {:?} at zoom {zoom}", setup.topology);
            assert!(range(shader.pixels().map(lightness)) > 5.0, "{context} shows nothing");
            let differences =
                shader.iter().zip(processor.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
            let mean = differences.sum::<f64>() / shader.len() as f64;
            assert!(mean <= if mode == Mode::Plain { 0.0 } else { 0.1 }, "{context}: {mean}");
        }
    }
}

#[test]
fn a_soup_looks_the_same_at_every_level_and_at_the_edges() {
    let size = Size::new(2301, 1403);
    let corner = [1140.3, 690.0];
    let views = [
        ([0.0; 2], 9.0, 0),
        ([3.0, 1.0], 9.0, 1),
        ([30.0, 9.0], 2.5, 7),
        (corner, 5.0, 1),
        (corner, 1.0, 30),
        ([-1100.0, -690.0], 0.93, 1),
        ([500.0, 300.0], 0.7, 12),
        ([800.0, -500.0], 0.35, 6),
        ([0.0; 2], 0.18, 0),
        ([0.0; 2], 0.09, 24),
        ([0.0; 2], 0.02, 6),
    ];
    for topology in [Topology::Torus(size), Topology::Dead(size)] {
        compare(&Setup::life(Origin::Soup(soup(7, 0.3, size)), topology), &views);
    }
}

#[test]
fn a_growing_world_and_a_rule_with_b0_look_the_same() {
    let views =
        [([0.0; 2], 3.0, 2), ([0.0; 2], 0.5, 700), ([9.0; 2], 4.0, 2), ([0.0; 2], 0.05, 700)];
    let gun = crate::library::find("gosper-glider-gun").unwrap().placed(None).unwrap();
    compare(&Setup::life(Origin::Pattern(gun.clone()), OPEN), &views);
    let flashing = Setup::life(Origin::Pattern(gun), Topology::Dead(Size::new(500, 300)));
    compare(
        &Setup { rule: "B03/S23".parse().unwrap(), ..flashing },
        &views.map(|it| (it.0, it.1, 6)),
    );
}

#[test]
fn a_grid_too_long_for_the_usual_pyramid_looks_the_same() {
    let topology = Topology::Torus(Size::new(600_000, 256));
    let setup = Setup::life(Origin::Soup(soup(7, 0.3, Size::new(2000, 256))), topology);
    compare(&setup, &[([0.0; 2], 0.05, 0), ([0.0; 2], 0.03, 6)]);
}
