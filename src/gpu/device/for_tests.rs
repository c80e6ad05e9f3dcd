//! Devices for the tests.

use std::sync::{Arc, Mutex, OnceLock};

use super::{AdapterChoice, Gpu, Kernels, Shape};
use crate::gpu::Shader;

impl Gpu {
    /// The device that all tests share. With no adapter they fail.
    pub fn for_tests() -> Self {
        static SHARED: OnceLock<Gpu> = OnceLock::new();
        let open = || {
            let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
            pollster::block_on(Self::open(descriptor, &AdapterChoice::default())).unwrap()
        };
        // A fallback would hide a faulty kernel.
        SHARED.get_or_init(|| Self { on_warning: |message| panic!("{message}"), ..open() }).clone()
    }

    /// How many kernels have had their self-test.
    pub fn self_tests(&self) -> usize {
        self.kernels().verdicts.len()
    }

    /// A device of its own, for a test that ends it.
    pub fn apart(&self) -> Self {
        let opened = Self::on(self.instance.clone(), self.adapter.clone(), self.device.limits());
        Self { on_warning: self.on_warning, ..pollster::block_on(opened).unwrap() }
    }

    /// A device of its own that has only what WebGL2 has.
    pub fn without_compute(&self) -> Self {
        let limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(self.device.limits());
        pollster::block_on(Self::on(self.instance.clone(), self.adapter.clone(), limits)).unwrap()
    }

    /// The same device, set up as the other kind of adapter would be, so that the workgroup and
    /// tile sizes of both kinds are tested on either.
    pub fn as_other_kind(&self) -> Self {
        static KERNELS: OnceLock<Arc<Mutex<Kernels>>> = OnceLock::new();
        let (software, kernels) = (!self.software, KERNELS.get_or_init(Arc::default).clone());
        Self { software, kernels, shape: Shape::candidates(software)[0], ..self.clone() }
    }

    /// The same device, with all its shaders compiled anew from what `tamper` makes of them.
    pub fn tampered(
        &self,
        tamper: impl Fn(&Shader, String) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { tamper: Some(Arc::new(tamper)), kernels: Arc::default(), ..self.clone() }
    }
}
