//! Makes compute pipelines, and binds resources to them.
//!
//! Every kernel has three bind groups: 0 holds the dispatch's parameters, 1 the grid that it reads
//! (`shaders/common/grid.wgsl`), and 2 whatever is its own.

use wgpu::{BindingType, TextureFormat, TextureSampleType, TextureViewDimension};

use crate::gpu::{Gpu, Grid, Shader};

/// What one binding of a bind group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// A buffer whose offset is given with each dispatch. It is no uniform, because lavapipe 22.3
    /// then leaks memory at every dispatch of some kernels.
    Parameters,
    Uniform,
    ReadBuffer,
    WriteBuffer,
    ReadCells,
    WriteCells,
    ReadIntegers,
    ReadFiltered,
    Write(TextureFormat),
    Sampler,
}

impl Binding {
    fn binding_type(self) -> BindingType {
        use TextureViewDimension::{D2, D2Array};
        use wgpu::BufferBindingType::{Storage, Uniform};
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let read = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let write = |format, view_dimension| BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension,
        };
        match self {
            Self::Parameters => buffer(Storage { read_only: true }, true),
            Self::Uniform => buffer(Uniform, false),
            Self::ReadBuffer => buffer(Storage { read_only: true }, false),
            Self::WriteBuffer => buffer(Storage { read_only: false }, false),
            Self::ReadCells => read(TextureSampleType::Uint, D2Array),
            Self::WriteCells => write(TextureFormat::Rgba32Uint, D2Array),
            Self::ReadIntegers => read(TextureSampleType::Uint, D2),
            Self::ReadFiltered => read(TextureSampleType::Float { filterable: true }, D2),
            Self::Write(format) => write(format, D2),
            Self::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        }
    }

    fn visibility(self) -> wgpu::ShaderStages {
        match self {
            Self::Uniform => wgpu::ShaderStages::COMPUTE | wgpu::ShaderStages::VERTEX_FRAGMENT,
            Self::ReadCells | Self::ReadIntegers => {
                wgpu::ShaderStages::COMPUTE | wgpu::ShaderStages::FRAGMENT
            }
            Self::ReadFiltered | Self::Sampler => wgpu::ShaderStages::FRAGMENT,
            _ => wgpu::ShaderStages::COMPUTE,
        }
    }
}

/// A compute shader whose entry point is `main`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// Unless it sets `WORKGROUP` itself, it gets the size that suits the adapter.
    pub shader: Shader,
    /// Bind group 2.
    pub bindings: &'static [Binding],
}

/// A compiled kernel with its own resources, ready for [`Batch::dispatch`](crate::gpu::Batch::dispatch).
pub struct BoundKernel {
    pub pipeline: wgpu::ComputePipeline,
    pub group: wgpu::BindGroup,
}

impl Kernel {
    /// Compiles the kernel if the device does not have it yet, and fills its bindings.
    pub fn bind(self, gpu: &Gpu, resources: &[&dyn Resource]) -> BoundKernel {
        BoundKernel { group: bind(gpu, self.bindings, resources), pipeline: gpu.pipeline(self) }
    }

    pub(in crate::gpu) fn compile(&self, gpu: &Gpu) -> wgpu::ComputePipeline {
        let started = web_time::Instant::now();
        let mut shader = self.shader.clone();
        if shader.values.iter().all(|(name, _)| *name != "WORKGROUP") {
            shader = shader.with_number("WORKGROUP", gpu.workgroup());
        }
        let groups = [&[Binding::Parameters], Grid::BINDINGS, self.bindings];
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(shader.name),
            layout: Some(&pipeline_layout(gpu, &groups)),
            module: &shader.compile(gpu),
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        });
        let Shader { name, values, .. } = shader;
        log::debug!("compiled {name} in {:.1?}, with {values:?}", started.elapsed());
        pipeline
    }
}

fn group_layout(gpu: &Gpu, bindings: &[Binding]) -> wgpu::BindGroupLayout {
    let entry = |(binding, slot): (u32, &Binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: slot.visibility(),
        ty: slot.binding_type(),
        count: None,
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

pub fn pipeline_layout(gpu: &Gpu, groups: &[&[Binding]]) -> wgpu::PipelineLayout {
    let layouts: Vec<_> = groups.iter().map(|bindings| group_layout(gpu, bindings)).collect();
    let bind_group_layouts = &layouts.iter().map(Some).collect::<Vec<_>>();
    gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts,
        ..Default::default()
    })
}

/// Something that can fill a [`Binding`].
pub trait Resource {
    fn binding(&self) -> wgpu::BindingResource<'_>;
}

impl Resource for wgpu::Buffer {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Resource for wgpu::BufferBinding<'_> {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Buffer(self.clone())
    }
}

impl Resource for wgpu::TextureView {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

impl Resource for wgpu::Sampler {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

pub fn bind(gpu: &Gpu, bindings: &[Binding], resources: &[&dyn Resource]) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.binding() })
        .collect();
    let layout = &group_layout(gpu, bindings);
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}
