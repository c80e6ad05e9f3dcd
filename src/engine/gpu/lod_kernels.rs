//! The kernels that count cells by blocks, for one level of detail of the picture.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::TextureFormat;

use crate::engine::{CountRequest, CountTarget, Texels};
use crate::gpu::kernel::{Binding, Kernel};
use crate::gpu::{Area, Batch, ChangeMap, Grid, StepConfig};

const BYTES: Binding = Binding::Write(TextureFormat::Rgba8Unorm);
const INTEGERS: Binding = Binding::Write(TextureFormat::R32Uint);
const FLOATS: Binding = Binding::Write(TextureFormat::Rgba16Float);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Region {
    corner: [u32; 2],
    size: [u32; 2],
    target_corner: [u32; 2],
    trust_flags: u32,
    rule: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cells {
    region: Region,
    map_shift: [u32; 2],
    map_size: [u32; 2],
    check: u32,
    now: u32,
    transition: f32,
    padding: u32,
}

/// `cells` are those of the request, and `cell_map` is the change map of single cells.
pub fn encode(
    batch: &mut Batch,
    (grid, config): (&Grid, StepConfig),
    cell_map: Option<&ChangeMap>,
    (request, cells): (CountRequest, Area),
    CountTarget { gpu, texture, corner }: CountTarget,
) {
    let texels = cells.in_blocks(UVec2::new(Grid::TEXEL_CELLS, 1));
    let region = Region {
        corner: texels.min.into(),
        size: texels.size().into(),
        target_corner: corner.into(),
        // Under B0, empty space does not stay empty.
        trust_flags: (grid.has_flags() && !config.rule.has_b0()).into(),
        rule: config.rule.bits(),
    };
    let threads = cells.in_blocks(UVec2::new(Grid::TEXEL_CELLS, strip_rows(request.level))).size();
    let kernel = |map| kernel(request, config, grid.size().width, map);
    let Texels::Cells(detail) = request.texels else {
        return batch.dispatch(&kernel(None).bind(gpu, &[texture]), grid, &region, threads);
    };
    let map = cell_map.filter(|_| detail.remembers);
    let parameters = Cells {
        region,
        map_shift: map.map_or(UVec2::ZERO, |map| map.shift).into(),
        map_size: map.map_or(UVec2::ONE, |map| map.layout.size).into(),
        check: map.map_or(0, |map| map.number),
        now: detail.now.bits(),
        transition: detail.transition,
        padding: 0,
    };
    let kernel = match map {
        Some(it) => kernel(map).bind(gpu, &[texture, &it.stamps, &it.tags]),
        None => kernel(None).bind(gpu, &[texture]),
    };
    batch.dispatch(&kernel, grid, &parameters, threads);
}

/// For a grid of this `width`.
pub fn kernel(
    request: CountRequest,
    config: StepConfig,
    width: u32,
    map: Option<&ChangeMap>,
) -> Kernel {
    let CountRequest { level, texels, .. } = request;
    // Motion needs the next generation, in every mode that has it.
    let looks_ahead = request.finds_activity || matches!(texels, Texels::Cells(_));
    // The finest levels spend their time on writing. Reading the rule at run time costs them little,
    // and saves compiling them for each rule.
    let is_compiled = config.is_compiled && looks_ahead && level >= 2;
    let shader = |name| {
        StepConfig { is_compiled, wraps: config.wraps && looks_ahead, ..config }
            .looking_ahead(name, width)
            .with_number("STRIP_ROWS", strip_rows(level))
            .with_flag("LOOKS_AHEAD", looks_ahead)
    };
    let of_blocks = || {
        let has_floats = matches!(texels, Texels::Floats);
        shader("read::count_blocks")
            .with_number("LEVEL", level)
            .with_number("FULL", if has_floats { Texels::FULL_FLOAT as u32 } else { 1 })
            .with_flag("HAS_FLOATS", has_floats)
            .with_flag("HAS_TOTALS", matches!(texels, Texels::Totals))
    };
    match texels {
        Texels::Bits => Kernel { shader: shader("read::pack_cells"), bindings: &[INTEGERS] },
        Texels::Cells(detail) => Kernel {
            shader: shader("read::count_cells")
                .with_number("MAP_STRIP_ROWS", map.map_or(1, |map| map.layout.strip_size().y))
                .with_flag("REMEMBERS", map.is_some())
                .with_flag("SHOWS_AGE", detail.shows_age),
            bindings: match map {
                Some(_) => &[BYTES, Binding::ReadIntegers, Binding::ReadBuffer],
                None => &[BYTES],
            },
        },
        Texels::Bytes => Kernel { shader: of_blocks(), bindings: &[BYTES] },
        Texels::Floats => Kernel { shader: of_blocks(), bindings: &[FLOATS] },
        Texels::Totals => Kernel { shader: of_blocks(), bindings: &[INTEGERS] },
    }
}

/// Tall strips waste least on their lead-in, but a fine level must spread its writing over many
/// invocations.
fn strip_rows(level: u32) -> u32 {
    (8 << level).min(Grid::TEXEL_CELLS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::CellDetail;
    use crate::gpu::Stamp;
    use crate::gpu::shader::assert_same_layout;
    use crate::life::{Rect, Rule};

    #[test]
    fn the_parameters_match_the_shaders() {
        let config = StepConfig { rule: Rule::LIFE, wraps: false, is_compiled: true };
        let detail =
            CellDetail { now: Stamp::NONE, remembers: false, shows_age: true, transition: 0.0 };
        let (cells, texels) = (Rect::centred(1, 1), Texels::Cells(detail));
        let request = CountRequest { cells, level: 0, texels, finds_activity: true };
        let shader = kernel(request, config, 100, None).shader;
        assert_same_layout!(shader, Region { corner, size, target_corner, trust_flags, rule });
        assert_same_layout!(shader, Cells { region, map_shift, map_size, check, now, transition });
    }
}
