//! Devices for the tests.

use std::sync::{Arc, Mutex, OnceLock};

use super::{AdapterChoice, Gpu, Kernels, Shape, adapter};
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
        self.apart_with(self.device.limits())
    }

    /// A device of its own that has only what WebGL2 has.
    pub fn without_compute(&self) -> Self {
        self.apart_with(
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(self.device.limits()),
        )
    }

    /// It gets an instance of its own too. In Mesa 22, each device of a lavapipe instance reads the
    /// others' scenes without a lock, so two that draw at once can crash the process.
    pub fn apart_with(&self, limits: wgpu::Limits) -> Self {
        let backend = Some(self.adapter.get_info().backend);
        let choice = AdapterChoice { backend, ..AdapterChoice::default() };
        let instance =
            choice.instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = choice.pick(&pollster::block_on(adapter::list(&instance))).unwrap();
        let opened = pollster::block_on(Self::on(instance, adapter, limits)).unwrap();
        Self { on_warning: self.on_warning, ..opened }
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
