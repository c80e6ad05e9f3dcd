//! The last pass of a frame: the parameters of `shaders/render/draw.wgsl`.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3, Vec4};

use super::exposure::Exposure;
use super::quad::{Frame, Program, Quad, Target};
use super::sampling::{Sampling, progress};
use crate::gpu::Gpu;
use crate::gpu::kernel::Binding;
use crate::view::{Mode, pixels};

/// Grid lines fade in between these zooms.
const LINES_ZOOM: Range<f64> = 6.0..20.0;

/// `glow` is the frame's soft light if it has any, with the side of its pixels.
pub fn frame(
    gpu: &Gpu,
    (quad, format): (&Quad, wgpu::TextureFormat),
    sampling: &Sampling,
    exposure: Exposure,
    glow: Option<(&Target, u32)>,
) -> Frame {
    let (view, look, zoom) = (sampling.view, sampling.view.look, sampling.view.camera.zoom);
    let [ground, cool, calm, warm, hot] = look.colours();
    let ash = if look.mode.shows_activity() { exposure.ash } else { 1.0 };
    let (cool, calm) = (ground.lerp(cool, ash), (0.5 * (ground + cool)).lerp(calm, ash));
    // The values of `SHADING`, each with its `tint`.
    let (shading, tint) = match look.mode {
        Mode::Plain | Mode::Paper => (0, 0.0),
        Mode::Density => (1, 1.0 - progress(zoom, 0.3..1.0)),
        Mode::Activity | Mode::Age => (2, 0.0),
        // Until something has changed, there are only cells to show.
        Mode::History if sampling.world.recall().is_none_or(|it| it.elapsed == 0) => (2, 0.0),
        Mode::History => (3, 0.5 - 0.42 * progress(zoom, 0.35..4.0)),
    };
    let lines = if look.grid_lines { progress(zoom, LINES_ZOOM) } else { 0.0 };
    let swells = view.shown_transition() > 0.0;
    let relief = if look.mode.shows_activity() { lines as f32 * look.glow.min(1.0) } else { 0.0 };
    let is_bounded = sampling.world.has_visible_edges();
    let glow_scale = glow.map_or(Vec2::ZERO, |(glow, side)| glow.texel_size() / side as f32);

    let own = [
        ground.extend(exposure.lift),
        cool.extend(tint as f32),
        calm.extend(swells.into()),
        warm.extend(if look.mode.is_two_tone() { 0.0 } else { 0.2 }),
        hot.extend(glow_scale.x),
        look.ember().extend(glow_scale.y),
        exposure.heat_curve.extend(if look.is_dark() { 0.85 } else { 0.0 }),
        look.tinted(0.035, 0.5).extend(lines as f32),
        look.outside().extend(is_bounded.into()),
        look.tinted(0.4, 0.85).extend(relief),
    ];
    let shader = sampling
        .shader("render::draw")
        .with_number("SHADING", shading)
        .with_flag("SHAPES_CELLS", lines > 0.0 || swells)
        .with_flag("SHOWS_EDGE", sampling.visible_rectangle() != [DVec2::ZERO, pixels(view.size)])
        .with_flag("HAS_GLOW", glow.is_some())
        .with_flag("IS_PANE", quad.corner.is_some());
    let [fine, coarse] = sampling.levels();
    let soft_light = glow.map_or(coarse, |(glow, _)| (Binding::ReadFiltered, &glow.view));
    let parameters: &[Vec4] = &[&sampling.counts(1)[..], &own].concat();
    let program = Program { shader, parameters, textures: &[fine, coarse, soft_light] };
    // The border is two pixels wide.
    let cover = if quad.opacity < 1.0 { Quad::WHOLE_TARGET } else { sampling.cover(3.0) };
    let mut frame = quad.prepare(gpu, program, format, cover);
    frame.clear_colour = wgpu_colour(look.clear_colour());
    frame.pane = quad.corner.map(|corner| (corner, view.size));
    frame
}

fn wgpu_colour(colour: Vec3) -> wgpu::Color {
    let [r, g, b] = colour.as_dvec3().into();
    wgpu::Color { r, g, b, a: 1.0 }
}
