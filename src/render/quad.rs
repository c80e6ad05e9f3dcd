//! A fragment pass over one rectangle, on `shaders/render/quad.wgsl`. Every pass that shades is one.

use glam::{UVec2, Vec2, Vec2Swizzles, Vec4};

use crate::gpu::kernel::{self, Binding, Resource, bind};
use crate::gpu::{Area, Commands, Gpu, Shader};
use crate::life::Size;

/// The vectors that a pass can give to its pixels.
const PARAMETERS: usize = 15;

const CROSS_FADE: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent::REPLACE,
};

/// What a pass runs, and what it reads.
pub struct Program<'a> {
    pub shader: Shader,
    /// The vectors `a`, `b`, `c` and so on of the shader's `Pixel`.
    pub parameters: &'a [Vec4],
    /// The bindings from 3 on.
    pub textures: &'a [(Binding, &'a wgpu::TextureView)],
}

/// The uniforms of one pass. They can have only one value in a submission.
pub struct Quad {
    uniforms: wgpu::Buffer,
    /// One that wraps around, and one that clamps.
    samplers: [wgpu::Sampler; 2],
    /// Below 1, the pass is blended with what the target holds, as in a cross-fade.
    pub opacity: f64,
    /// For a pass that fills one pane of its target: the top-left pixel of that.
    pub corner: Option<UVec2>,
}

/// A pass that is ready to be drawn, after the commands that prepared it and before the next frame.
#[derive(Clone)]
pub struct Frame {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    pub(super) clear_colour: wgpu::Color,
    /// How much of the target's own colour it replaces.
    opacity: f64,
    /// The top-left pixel and the size of its viewport, unless that is the whole target.
    pub pane: Option<(UVec2, Size)>,
}

impl Quad {
    /// Two corners in clip space.
    pub const WHOLE_TARGET: [Vec2; 2] = [Vec2::NEG_ONE, Vec2::ONE];

    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Self {
            opacity: 1.0,
            corner: None,
            uniforms: gpu.buffer("quad", size_of::<[Vec4; PARAMETERS + 2]>() as u64, usage),
            samplers: [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(|mode| {
                gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: mode,
                    address_mode_v: mode,
                    mag_filter: wgpu::FilterMode::Linear,
                    min_filter: wgpu::FilterMode::Linear,
                    ..Default::default()
                })
            }),
        }
    }

    pub fn prepare(
        &self,
        gpu: &Gpu,
        program: Program,
        format: wgpu::TextureFormat,
        [near, far]: [Vec2; 2],
    ) -> Frame {
        let mut uniforms = [[near.x, near.y, far.x, far.y]; PARAMETERS + 2];
        uniforms[1] = self.corner.unwrap_or_default().as_vec2().xyxy().to_array();
        for (index, vector) in program.parameters.iter().enumerate() {
            uniforms[2 + index] = vector.to_array();
        }
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let [wrapping, clamping] = &self.samplers;
        let own: [(_, &dyn Resource); 3] = [
            (Binding::Uniform, &self.uniforms),
            (Binding::Sampler, wrapping),
            (Binding::Sampler, clamping),
        ];
        let textures = program.textures.iter().map(|&(kind, view)| (kind, view as &dyn Resource));
        let (bindings, resources): (Vec<_>, Vec<_>) = own.into_iter().chain(textures).unzip();
        let is_blended = self.opacity < 1.0;
        // Pipelines are kept by their shader, so a flag that it does not read tells the two apart.
        let shader =
            if is_blended { program.shader.with_flag("IS_BLENDED", true) } else { program.shader };
        let target =
            wgpu::ColorTargetState { blend: is_blended.then_some(CROSS_FADE), ..format.into() };
        let compile = |shader: &Shader| pipeline(gpu, shader, &bindings, target);
        Frame {
            opacity: self.opacity,
            pane: None,
            pipeline: gpu.render_pipeline(shader, format, compile),
            group: bind(gpu, &bindings, &resources),
            clear_colour: wgpu::Color::TRANSPARENT,
        }
    }

    /// Runs a program on some areas of a texture, and leaves the rest of it as it is.
    pub fn patch(
        &self,
        commands: &mut Commands,
        program: Program,
        target: &wgpu::TextureView,
        areas: impl IntoIterator<Item = Area>,
    ) {
        let frame =
            self.prepare(commands.gpu(), program, target.texture().format(), Self::WHOLE_TARGET);
        let pass = &mut begin_pass(commands, target, wgpu::LoadOp::Load);
        for area in areas {
            pass.set_scissor_rect(area.min.x, area.min.y, area.size().x, area.size().y);
            frame.draw(pass);
        }
    }
}

impl Frame {
    /// Draws within a render pass that someone else owns, and has cleared to the look's colour.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        let share = self.opacity;
        pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..4, 0..1);
    }

    pub fn draw_into(&self, commands: &mut Commands, target: &wgpu::TextureView) {
        self.draw(&mut begin_pass(commands, target, wgpu::LoadOp::Clear(self.clear_colour)));
    }
}

fn begin_pass<'a>(
    commands: &'a mut Commands,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let descriptor =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    commands.encoder().begin_render_pass(&descriptor)
}

/// A texture that one pass fills, for later passes to read.
pub struct Target {
    pub view: wgpu::TextureView,
    pub size: UVec2,
    quad: Quad,
}

impl Target {
    pub fn new(gpu: &Gpu, label: &str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureUsages as Usages;
        let usage = Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC;
        let texture = gpu.texture(label, [size.x, size.y, 1], format, usage);
        Self { view: texture.create_view(&Default::default()), size, quad: Quad::new(gpu) }
    }

    pub fn fill(&self, commands: &mut Commands, program: Program) {
        self.fill_within(commands, Quad::WHOLE_TARGET, program);
    }

    /// The same for a rectangle in clip space. The rest becomes zero.
    pub fn fill_within(&self, commands: &mut Commands, cover: [Vec2; 2], program: Program) {
        let format = self.view.texture().format();
        self.quad.prepare(commands.gpu(), program, format, cover).draw_into(commands, &self.view);
    }

    /// The size of a texel, in texture coordinates.
    pub fn texel_size(&self) -> Vec2 {
        self.size.as_vec2().recip()
    }
}

fn pipeline(
    gpu: &Gpu,
    shader: &Shader,
    bindings: &[Binding],
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    let module = &shader.compile(gpu);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(shader.name),
        layout: Some(&kernel::pipeline_layout(gpu, &[bindings])),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("main"),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
