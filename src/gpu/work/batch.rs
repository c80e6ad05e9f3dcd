//! The kernels of one submission, and the budget that keeps it short.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use glam::UVec2;

use crate::budget::Budget;
use crate::gpu::kernel::BoundKernel;
use crate::gpu::{Commands, Gpu, Grid};

/// Dispatches and copies, which are charged to a [`Budget`]. It derefs to that budget.
pub struct Batch {
    pub budget: Budget,
    // Declared before the commands, whose encoder must outlive it.
    pass: Option<wgpu::ComputePass<'static>>,
    commands: Commands,
    /// The parameters of all dispatches. Each has a slot of its own, because buffer writes take
    /// effect before the whole submission.
    parameters: Vec<u8>,
    parameter_group: wgpu::BindGroup,
}

impl Batch {
    pub(in crate::gpu) const SLOT_BYTES: usize = 256;
    pub(in crate::gpu) const SLOTS: usize = 2048;
    /// Jobs stop at this many dispatches, which leaves slots for the drawing that cannot wait.
    const MAX_DISPATCHES: usize = 768;
    const DISPATCH_COST: u64 = 2000;
    /// A copy ends the compute pass, and the next dispatch must begin another.
    pub(in crate::gpu) const PASS_COST: u64 = 4 * Self::DISPATCH_COST;

    pub(in crate::gpu) fn new(gpu: &Gpu, parameter_group: wgpu::BindGroup, budget: Budget) -> Self {
        let commands = Commands::new(gpu);
        Self { budget, pass: None, commands, parameters: Vec::new(), parameter_group }
    }

    pub fn gpu(&self) -> &Gpu {
        self.commands.gpu()
    }

    /// Whether the budget has room, and there are dispatches left.
    pub fn has_room(&self) -> bool {
        self.has_room_after(0)
    }

    /// As [`has_room`](Self::has_room), but keeps some dispatches for the jobs that follow.
    pub fn has_room_after(&self, kept_dispatches: usize) -> bool {
        self.budget.has_room()
            && self.parameters.len() / Self::SLOT_BYTES + kept_dispatches < Self::MAX_DISPATCHES
    }

    /// Runs a kernel that reads `grid`, on at least so many invocations across and down.
    pub fn dispatch(
        &mut self,
        kernel: &BoundKernel,
        grid: &Grid,
        parameters: &impl Pod,
        threads: UVec2,
    ) {
        let across = threads.x.div_ceil(self.gpu().workgroup());
        self.bind(kernel, grid, parameters).dispatch_workgroups(across, threads.y, 1);
    }

    /// Sets a kernel up, and gives the pass in which the caller must dispatch it once.
    pub(in crate::gpu) fn bind(
        &mut self,
        kernel: &BoundKernel,
        grid: &Grid,
        parameters: &impl Pod,
    ) -> &mut wgpu::ComputePass<'static> {
        self.spend(Self::DISPATCH_COST);
        let offset = self.parameters.len();
        self.parameters.extend_from_slice(bytemuck::bytes_of(parameters));
        self.parameters.resize(offset + Self::SLOT_BYTES, 0);
        // Beginning a pass is slow, so dispatches share one until something else needs the encoder.
        let pass = self.pass.get_or_insert_with(|| {
            self.commands.encoder().begin_compute_pass(&Default::default()).forget_lifetime()
        });
        pass.set_pipeline(&kernel.pipeline);
        pass.set_bind_group(0, &self.parameter_group, &[offset as u32]);
        pass.set_bind_group(1, grid.group(), &[]);
        pass.set_bind_group(2, &kernel.group, &[]);
        pass
    }

    /// The commands, for copies.
    pub fn commands(&mut self) -> &mut Commands {
        self.pass = None;
        &mut self.commands
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.commands().encoder()
    }

    /// The commands, and the parameters of their dispatches.
    pub(in crate::gpu) fn finish(mut self) -> (Commands, Vec<u8>) {
        self.pass = None;
        (self.commands, self.parameters)
    }
}

impl Deref for Batch {
    type Target = Budget;

    fn deref(&self) -> &Budget {
        &self.budget
    }
}

impl DerefMut for Batch {
    fn deref_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }
}
