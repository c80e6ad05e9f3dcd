//! Activity, its bloom and its exposure, and cells in motion.

use std::collections::HashSet;
use std::time::Duration;

use super::*;

fn is_near(pixel: &image::Rgb<u8>, colour: [u8; 3]) -> bool {
    pixel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 2)
}

/// The lightness of the pixels at the 5th and the 95th percentile.
fn shadows_and_highlights(image: &RgbImage) -> [f64; 2] {
    let mut shades = Vec::from_iter(image.pixels().map(lightness));
    shades.sort_by(f64::total_cmp);
    [5, 95].map(|rank| shades[shades.len() * rank / 100])
}

fn active_cells_are_those_near_a_change_both_two_and_three_generations_ahead() {
    let grid = Size::new(301, 270);
    for topology in [Topology::Torus(grid), Topology::Dead(grid)] {
        let first = soup(9, 0.3, grid);
        let mut studio = Studio::new(Setup::life(Origin::Soup(first), topology), grid);
        studio.advance(300);
        let start = evolve(Rule::LIFE, topology.edges(), grid.centred(), &first.to_pattern(), 300);
        let [now, in_two, in_three] = [0, 2, 3].map(|ahead| -> HashSet<_> {
            evolve(Rule::LIFE, topology.edges(), grid.centred(), &start, ahead).cells().collect()
        });
        let image = studio.shoot_with(look(Mode::Activity, 0.0), [0.5, 0.0], 1.0);
        let wrapped = |x: i64, y: i64| match topology {
            Topology::Torus(_) => {
                ((x + 150).rem_euclid(301) - 150, (y + 135).rem_euclid(270) - 135)
            }
            _ => (x, y),
        };
        let mut glowing = 0;
        for &(x, y) in &now {
            let near = || (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| wrapped(x + dx, y + dy)));
            let changes =
                |later: &HashSet<_>| near().any(|it| now.contains(&it) != later.contains(&it));
            let is_active = changes(&in_two) && changes(&in_three);
            let [red, _, blue] = image[((x + 150) as u32, (y + 135) as u32)].0;
            assert_eq!(red > blue, is_active, "{x},{y}");
            glowing += usize::from(is_active);
        }
        assert!(glowing > 500 && now.len() - glowing > 500);
    }
}

#[test]
fn without_a_glow_a_glider_is_wholly_hot_and_a_pulsar_wholly_calm() {
    let pulsar = crate::library::find("pulsar").unwrap().placed(None).unwrap();
    let cells = pulsar.cells().map(|(x, y)| (x - 25, y)).chain(drawn(GLIDER, 20, 0));
    let mut studio = Studio::of_cells(cells.collect(), OPEN);
    let [ground, _, calm, _, hot] = Palette::default().0;
    for _ in 0..12 {
        let image = studio.shoot_with(look(Mode::Activity, 0.0), [0.0; 2], 1.0);
        let count = |colour| image.pixels().filter(|pixel| is_near(pixel, colour)).count();
        assert!(count(hot) == 5 && count(calm) >= 48);
        assert_eq!(count(hot) + count(calm) + count(ground), image.pixels().len());
        studio.advance(1);
    }
}

#[test]
fn the_bloom_grows_with_the_glow_and_leaves_cells_crisp_and_the_dark_dark() {
    let cells = [drawn(GLIDER, -60, 0), drawn("OO/OO", 60, 0)].concat();
    let mut studio = Studio::new(
        Setup::life(Origin::Pattern(cells.into_iter().collect()), OPEN),
        Size::new(640, 200),
    );
    let shots =
        [0.0, 1.0, 3.0].map(|glow| studio.shoot_with(look(Mode::Activity, glow), [0.0; 2], 4.0));
    // The glider's bottom row covers the pixels from 80,108 to 91,111.
    let halo = shots.each_ref().map(|image| lightness(&image[(86, 114)]));
    assert!(halo[0] + 15.0 < halo[1] && halo[1] + 15.0 < halo[2], "{halo:?}");
    assert!(lightness(&shots[1][(86, 111)]) > lightness(&shots[1][(86, 112)]) + 100.0);
    let [ground, _, calm, ..] = Palette::default().0;
    assert!(is_near(&shots[1][(400, 100)], ground) && is_near(&shots[1][(558, 100)], ground));
    assert!(is_near(&shots[1][(562, 102)], calm));
}

#[test]
fn from_far_off_a_fresh_soup_is_even_and_an_old_one_has_stars_over_dark_ash() {
    let mut studio = Studio::of_soup(0.25, Size::new(6144, 4096), SCREEN);
    let mut contrasts = |generations| {
        studio.advance(generations);
        [32.0, 45.0, 64.0].map(|cells| {
            shadows_and_highlights(&studio.shoot(Mode::Activity, [0.0; 2], 1.0 / cells))
        })
    };
    let (fresh, old) = (contrasts(0), contrasts(600));
    assert!(fresh.iter().all(|[dark, light]| light - dark < 12.0), "{fresh:?}");
    assert!(old.iter().all(|[dark, light]| *dark < 40.0 && light - dark > 100.0), "{old:?}");
}

#[test]
fn a_film_eases_its_exposure_and_soon_forgets_what_it_saw() {
    // A lone fire gets much gain, until a whole field of them comes into view.
    let setup = Setup::life(
        Origin::Soup(soup(3, 0.3, Size::square(600))),
        Topology::Torus(Size::square(3000)),
    );
    let mut studio = Studio::new(setup, SCREEN);
    studio.advance(400);
    let mut film = |centers: &[f64]| {
        studio.offscreen = Offscreen::new(&studio.gpu, SCREEN);
        let frames = centers.iter().zip(0..).map(|(&x, index)| {
            studio.offscreen.lighting = Lighting::Film(Duration::from_secs(index) / 30);
            mean(&studio.shoot(Mode::Activity, [x, 0.0], 0.2), lightness)
        });
        Vec::from_iter(frames)
    };
    let steady = film(&[0.0; 3]);
    assert!(range(steady.iter().copied()) < 1e-9);
    let cut = film(&[[560.0; 30], [0.0; 30]].concat());
    assert!((cut[30] - steady[0]).abs() > 5.0, "{cut:.1?}");
    assert!(cut[30..].is_sorted_by(|a, b| a + 0.05 >= *b), "{cut:.1?}");
    assert!((cut[59] - steady[0]).abs() < 0.01, "{cut:.1?}");
}

fn between_generations_cells_swell_and_fade_except_as_data() {
    let mut studio = Studio::of_cells(drawn("OOO", -1, 0), OPEN);
    for mode in [Mode::Activity, Mode::Age, Mode::Density, Mode::Plain] {
        let view = studio.view(look(mode, 0.0), [0.5; 2], 20.0);
        let shots =
            [0.0, 0.3, 0.6, 1.0].map(|transition| studio.shoot_view(&View { transition, ..view }));
        let area = |image: &RgbImage, (left, top)| {
            let cell = image::imageops::crop_imm(image, left, top, 20, 20).to_image();
            cell.pixels().filter(|pixel| lightness(pixel) > 50.0).count()
        };
        let [born, dying] =
            [(38, 2), (18, 22)].map(|cell| shots.each_ref().map(|it| area(it, cell)));
        if mode == Mode::Plain {
            assert!(shots.iter().all(|shot| *shot == shots[0]));
        } else {
            assert!(born[0] == 0 && born.is_sorted_by(|a, b| a < b), "{mode:?}: {born:?}");
            assert!(dying[3] == 0 && dying.is_sorted_by(|a, b| a > b), "{mode:?}: {dying:?}");
        }
    }
}

#[test]
fn a_reading_from_further_off_does_not_burn_out_a_closer_picture() {
    let mut studio = Studio::of_soup(0.25, Size::new(3200, 2200), SCREEN);
    studio.advance(200);
    let far = studio.view(Look::default(), [0.0; 2], 0.03);
    let mut renderer = Renderer::new(&studio.gpu, wgpu::TextureFormat::Rgba8Unorm);
    studio.world.budget().allow(u64::MAX);
    assert!(renderer.refresh(&mut studio.world, &far));
    let mut commands = Commands::new(&studio.gpu);
    renderer.show(&mut commands, &mut studio.world, &far);
    let metering = renderer.meter(&mut commands, &studio.world, &far).unwrap();
    studio.world.submit();
    commands.submit();
    studio.gpu.wait().unwrap();
    let mut adaptation = Adaptation::default();
    adaptation.note(Duration::ZERO, metering.subject, metering.try_take().unwrap().unwrap());
    for zoom in [0.06, 0.12, 0.25] {
        let stale = adaptation.reading(Duration::ZERO, Subject { zoom, ..metering.subject });
        let [own, lagging] = [Lighting::Own, Lighting::Given(stale)].map(|lighting| {
            studio.offscreen.lighting = lighting;
            mean(&studio.shoot(Mode::Activity, [0.0; 2], zoom), lightness)
        });
        assert!((0.5..1.3).contains(&(lagging / own)), "zoom {zoom}: {lagging:.0} for {own:.0}");
    }
}

on_fast_engines!(
    active_cells_are_those_near_a_change_both_two_and_three_generations_ahead,
    between_generations_cells_swell_and_fade_except_as_data,
);
