//! Counting and filtering: every zoom shows the cells that are there, and nothing else.

use super::*;

fn a_plain_pixel_is_the_share_of_live_cells_under_it() {
    let grid = Size::new(3100, 2100);
    let mut studio = Studio::of_soup(0.3, grid, SCREEN);
    studio.advance(5);
    let cells =
        evolve(Rule::LIFE, Edges::Torus, grid.centred(), &soup(5, 0.3, grid).to_pattern(), 5);
    for level in 0..=5 {
        // The view starts at the grid's corner, so that pixels are whole blocks.
        let (side, rect) = (1i64 << level, grid.centred());
        let mut counts = vec![[0; SCREEN.width as usize]; SCREEN.height as usize];
        for (x, y) in cells.cells().map(|(x, y)| ((x - rect.left) / side, (y - rect.top) / side)) {
            if let Some(count) = counts.get_mut(y as usize).and_then(|row| row.get_mut(x as usize))
            {
                *count += 1;
            }
        }
        let center = [rect.left + 48 * side, rect.top + 32 * side].map(|v| v as f64);
        for (x, y, pixel) in studio.shoot(Mode::Plain, center, 1.0 / side as f64).enumerate_pixels()
        {
            let share = f64::from(counts[y as usize][x as usize]) / (side * side) as f64;
            assert!(
                (light(pixel) - share).abs() < 0.012,
                "level {level}, pixel {x},{y}: {pixel:?} for {share}"
            );
        }
    }
}

fn a_grid_too_long_for_the_usual_pyramid_is_counted_right() {
    // The left half of a long strip is full.
    let grid = Size::new(600_000, 256);
    let mut cells = crate::life::PatternBuilder::default();
    (-128..128).for_each(|y| cells.push_run(-300_000, y, 300_000));
    let mut studio =
        Studio::new(Setup::life(Origin::Pattern(cells.finish()), Topology::Dead(grid)), SCREEN);
    for zoom in [1.0 / 16.0, 1.0 / 32.0, 1.0 / 64.0] {
        let image = studio.shoot(Mode::Plain, [0.0; 2], zoom);
        assert_eq!((image[(40, 32)].0, image[(56, 32)].0), ([255; 3], [0; 3]), "{zoom}");
    }
}

#[test]
fn brightness_has_no_jump_between_levels() {
    let mut studio = Studio::of_soup(0.1, Size::square(12_000), Size::new(192, 128));
    let mut time = std::time::Duration::ZERO;
    for mode in [Mode::Activity, Mode::Density, Mode::Plain, Mode::Paper] {
        let zooms = (0..=88).map(|notch| 1.5 * (-f64::from(notch) / 14.0).exp2());
        let shades = Vec::from_iter(zooms.map(|zoom| {
            time += std::time::Duration::from_millis(33);
            studio.offscreen.lighting = Lighting::Film(time);
            255.0 * mean(&studio.shoot(mode, [0.3, 0.7], zoom), light).sqrt()
        }));
        studio.offscreen.lighting = Lighting::Own;
        let jump = shades.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f64::max);
        assert!(jump < 3.5, "{mode:?}: {shades:.0?}");
        // No pixel jumps either, just where one level takes over from another.
        for octaves in (0..6).flat_map(|level| [f64::from(level), f64::from(level) + 0.7]) {
            let [nearer, further] = [-1e-4, 1e-4]
                .map(|nudge| studio.shoot(mode, [0.3, 0.7], (-octaves - nudge).exp2()));
            let change = nearer
                .pixels()
                .zip(further.pixels())
                .map(|(a, b)| (light(a) - light(b)).abs())
                .fold(0.0, f64::max);
            assert!(change < 0.045, "{mode:?} at {octaves} octaves: {change}");
        }
    }
}

#[test]
fn densities_are_plainly_different_shades() {
    let shades = |density| {
        let mut studio = Studio::of_soup(density, Size::square(7000), SCREEN);
        Mode::ALL.map(|(_, mode)| {
            [0.17, 0.04, 1.0 / 64.0]
                .map(|zoom| mean(&studio.shoot(mode, [0.0; 2], zoom), lightness))
        })
    };
    for pair in [0.0, 0.03, 0.1, 0.35].map(shades).windows(2) {
        for (index, (name, mode)) in Mode::ALL.into_iter().enumerate() {
            for (thin, thick) in pair[0][index].into_iter().zip(pair[1][index]) {
                let gain = if mode == Mode::Paper { thin - thick } else { thick - thin };
                // Exposure evens out much of the difference.
                assert!(
                    gain > if mode.shows_activity() { 3.0 } else { 20.0 },
                    "{name}: {thin:.0} against {thick:.0}"
                );
            }
        }
    }
}

#[test]
fn a_fine_lattice_shows_no_moire_and_does_not_shimmer() {
    let blocks =
        (-200..200).flat_map(|y| (-200..200).flat_map(move |x| drawn("OO/OO", 3 * x, 3 * y)));
    let mut studio = Studio::of_cells(blocks.collect(), Topology::Dead(Size::square(1400)));
    for zoom in [0.09, 0.11, 0.16, 0.2] {
        for shift in [0.0, 0.4, 1.3] {
            let image = studio.shoot(Mode::Plain, [shift, shift], zoom);
            let worst =
                image.pixels().map(|pixel| (lightness(pixel) - 170.0).abs()).fold(0.0, f64::max);
            // A viewer that skips cells is off by 170 here.
            assert!(worst < 45.0, "zoom {zoom}: {worst}");
            assert!((mean(&image, light) - 4.0 / 9.0).abs() < 0.01, "zoom {zoom}");
        }
    }
}

#[test]
fn the_grain_of_a_soup_has_no_plaid_when_texels_are_nearly_pixels() {
    let mut studio = Studio::of_soup(0.05, Size::square(9000), Size::new(96, 1000));
    for mode in [Mode::Activity, Mode::Plain] {
        // Texels and pixels go in and out of step every 50 columns.
        let image = studio.shoot(mode, [0.0; 2], 0.1225);
        let grain = |x| {
            let steps =
                (1..1000).map(|y| (light(&image[(x, y)]) - light(&image[(x, y - 1)])).abs());
            steps.sum::<f64>()
        };
        let grains: Vec<f64> =
            (0..96).step_by(8).map(|left| (left..left + 8).map(grain).sum()).collect();
        let ratio = grains.iter().copied().fold(0.0, f64::max)
            / grains.iter().copied().fold(f64::MAX, f64::min);
        assert!(ratio < 1.15, "{mode:?}: {ratio}");
    }
}

#[test]
fn a_lone_glider_stays_visible_at_every_zoom() {
    let mut studio = Studio::of_cells(drawn(GLIDER, -2, -2), Topology::Torus(Size::square(20_000)));
    studio.advance(1);
    for mode in [Mode::Activity, Mode::Density, Mode::Plain, Mode::Paper] {
        for thirds in 0..27 {
            let zoom = (-f64::from(thirds) / 3.0).exp2();
            let image = studio.shoot(mode, [0.37 / zoom, 0.0], zoom);
            let around = image::imageops::crop_imm(&image, 42, 26, 12, 12).to_image();
            let contrast =
                around.pixels().map(|pixel| (lightness(pixel) - lightness(&around[(0, 0)])).abs());
            let contrast = contrast.fold(0.0, f64::max);
            let least = if matches!(mode, Mode::Activity | Mode::Paper) { 90.0 } else { 20.0 };
            assert!(contrast > least, "{mode:?} at zoom {zoom}: {contrast}");
        }
    }
}

#[test]
fn the_view_far_from_the_centre_is_as_exact_as_near_it() {
    let far = 102_400;
    let cells = [drawn(GLIDER, 0, 0), drawn(GLIDER, far, 0)].concat();
    let mut studio = Studio::of_cells(cells, Topology::Dead(Size::new(256_000, 256)));
    for mode in [Mode::Activity, Mode::Plain] {
        for (zoom, x) in [(900.0, 1.0013), (900.0, 1.0027), (13.0, 0.77), (0.8, 0.41)] {
            let (near, away) = (
                studio.shoot(mode, [x, 1.0], zoom),
                studio.shoot(mode, [x + far as f64, 1.0], zoom),
            );
            assert!(
                mean(&near, light) > 2e-4 && difference(&near, &away) <= 6,
                "{mode:?} at zoom {zoom}"
            );
        }
    }
}

fn a_frame_does_not_depend_on_the_frames_before_it() {
    let grid = Size::new(9000, 5000);
    let setup =
        Setup::life(Origin::Soup(soup(2, 0.3, Size::new(7000, 1500))), Topology::Torus(grid));
    let mut studio = Studio::new(setup, SCREEN);
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut center, mut zoom) = (DVec2::ZERO, 0.2f64);
    for frame in 0..150 {
        zoom = (zoom * (2.0 * rng.f64() - 1.0).exp2()).clamp(0.01, 3.0);
        center = (center + DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 150.0 / zoom)
            .clamp(DVec2::new(-4500.0, -900.0), DVec2::new(4500.0, 900.0));
        studio.advance(*rng.choice(&[0, 0, 0, 1, 6]).unwrap());
        let image = studio.shoot(Mode::Activity, center.into(), zoom);
        let used = std::mem::replace(&mut studio.offscreen, Offscreen::new(&studio.gpu, SCREEN));
        let afresh = studio.shoot(Mode::Activity, center.into(), zoom);
        assert_eq!(difference(&image, &afresh), 0, "frame {frame}, zoom {zoom}");
        studio.offscreen = used;
    }
}

#[test]
fn a_field_of_gliders_shows_no_bands_where_it_beats_against_the_blocks() {
    // The gliders' columns come into step with blocks of 4 and of 8 cells every 400 cells.
    let column = |i: i64| (-40..40).flat_map(move |y| drawn(GLIDER, i * 816 / 100, 11 * y));
    let mut studio = Studio::of_cells((-70..70).flat_map(column).collect(), OPEN);
    for zoom in [0.227, 0.1] {
        let image = studio.shoot(Mode::Activity, [0.0; 2], zoom);
        let band = |left| {
            mean(&image::imageops::crop_imm(&image, left, 0, 13, 64).to_image(), light).sqrt()
        };
        let bands: Vec<_> = (0..83).map(band).collect();
        let ratio = bands.iter().copied().fold(0.0, f64::max)
            / bands.iter().copied().fold(f64::MAX, f64::min);
        assert!(ratio < 1.09, "zoom {zoom}: {ratio}");
    }
}

#[test]
fn lines_fade_in_and_only_a_bounded_grid_has_a_border() {
    let mut bounded = Studio::of_cells(Vec::new(), Topology::Dead(Size::square(40)));
    let mut open = Studio::of_cells(Vec::new(), OPEN);
    let contrast = |image: RgbImage| range(image.pixels().map(lightness));
    for mode in [Mode::Activity, Mode::Paper] {
        let lines = [4.0, 10.0, 24.0].map(|zoom| contrast(open.shoot(mode, [0.0; 2], zoom)));
        assert!(lines[0] == 0.0 && lines[1] > 3.0 && lines[2] > lines[1] + 3.0, "{lines:?}");
        assert!(contrast(bounded.shoot(mode, [0.0; 2], 1.0)) > 60.0);
        assert_eq!(contrast(open.shoot(mode, [0.0; 2], 0.01)), 0.0);
    }
}

#[test]
fn stripes_do_not_beat_against_pixels_of_nearly_their_size() {
    for (dx, dy) in [(2, 1), (1, 2)] {
        let stripes = (-80..80).flat_map(|y| (-80..80).map(move |x| (dx * x, dy * y)));
        let mut studio = Studio::of_cells(stripes.collect(), Topology::Dead(Size::square(400)));
        for mode in [Mode::Activity, Mode::Density, Mode::Plain, Mode::Paper] {
            for zoom in [0.7, 0.8, 0.93, 0.98, 1.02, 1.1] {
                let image = studio.shoot_with(look(mode, 0.0), [0.3, 0.1], zoom);
                let contrast = range(image.pixels().map(lightness));
                assert!(contrast < 6.0, "{mode:?} at zoom {zoom}: {contrast}");
            }
            let image = studio.shoot_with(look(mode, 0.0), [0.0; 2], 1.0);
            assert!(range(image.pixels().map(lightness)) > 30.0, "{mode:?} is blurred at zoom 1");
        }
    }
}

/// A renderer that is given one band of work a frame, as on a very slow device.
struct SlowWindow {
    renderer: Renderer,
    target: wgpu::Texture,
}

impl SlowWindow {
    /// Says whether the picture is exact, and gives it.
    fn frame(&mut self, studio: &mut Studio, view: &View) -> (bool, Vec<u8>) {
        let (world, mut commands) = (&mut studio.world, Commands::new(&studio.gpu));
        world.budget().allow(1);
        let is_exact = self.renderer.refresh(world, view);
        self.renderer.show(&mut commands, world, view);
        let frame = self.renderer.frame(&mut commands, world, view, Reading::default());
        frame.draw_into(&mut commands, &self.target.create_view(&Default::default()));
        let size = [view.size.width, view.size.height];
        let pixels = Readback::of_texels(&mut commands, &self.target, wgpu::Origin3d::ZERO, size);
        world.submit();
        commands.submit();
        studio.gpu.wait().unwrap();
        (is_exact, pixels.try_take().unwrap().unwrap())
    }

    /// The pictures that come before the exact one, and that one.
    fn frames(&mut self, studio: &mut Studio, view: &View) -> (Vec<Vec<u8>>, Vec<u8>) {
        let mut earlier = Vec::new();
        loop {
            match self.frame(studio, view) {
                (true, exact) => return (earlier, exact),
                (false, picture) => earlier.push(picture),
            }
        }
    }
}

fn a_slow_sweep_shows_neither_a_tear_nor_a_seam() {
    let size = Size::new(96, 256);
    let mut studio = Studio::of_soup(0.3, Size::new(4000, 9000), size);
    let (gpu, format) = (&studio.gpu, wgpu::TextureFormat::Rgba8Unorm);
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = gpu.texture("window", [size.width, size.height, 1], format, usage);
    let mut window = SlowWindow { renderer: Renderer::new(gpu, format), target };
    let mut last = Vec::new();
    for (stage, zoom) in [0.03, 0.09, 0.2, 0.7].into_iter().enumerate() {
        let view = studio.view(look(Mode::Plain, 0.0), [0.0; 2], zoom);
        // A dive shows one stand-in, and then the whole sharp picture.
        let (standing_in, sharp) = window.frames(&mut studio, &view);
        let changes = standing_in.chunk_by(|a, b| a == b).count();
        assert!(stage == 0 || (standing_in.len() > 2 && changes <= 2), "{zoom}: {changes}");
        assert!(sharp != last);

        studio.advance(1);
        let (meanwhile, next) = window.frames(&mut studio, &view);
        assert!(meanwhile.len() > 2 && meanwhile.iter().all(|it| *it == sharp), "{zoom}");
        assert!(next != sharp);
        last = next;
    }
}

on_fast_engines!(
    a_plain_pixel_is_the_share_of_live_cells_under_it,
    a_grid_too_long_for_the_usual_pyramid_is_counted_right,
    a_frame_does_not_depend_on_the_frames_before_it,
    a_slow_sweep_shows_neither_a_tear_nor_a_seam,
);
