//! Starts the viewer on the page's canvas, and tells it what happens to the page.

use eframe::{WebRunner, egui_wgpu};
use wasm_bindgen::prelude::*;

use super::host;
use crate::gpu::adapter::AdapterChoice;
use crate::gpu::{Gpu, GpuError, Shape};
use crate::life::{Density, Size, Soup};
use crate::locale::Language;
use crate::store::{Settings, Shelf};
use crate::units::Bytes;
use crate::viewer::app::{App, Host};
use crate::viewer::{Opening, Preferences};
use crate::world::{Origin, Setup, Space};

struct Page;

impl Host for Page {
    fn submitted(&self) {}

    fn fail(&mut self, error: GpuError) {
        host::fail("failed", &error.to_string());
    }
}

/// Starts Lifescope in the page that has loaded it.
pub fn main() {
    // There is no other source of chance here, and every visit would sow the same soup.
    fastrand::seed((js_sys::Math::random() * 2f64.powi(53)) as u64);
    std::panic::set_hook(Box::new(|panic| host::fail("failed", &panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        match start().await {
            Ok(()) => host::ready(),
            Err(detail) => host::fail("no-adapter", &detail),
        }
    });
}

async fn start() -> Result<(), String> {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let mut gpu = Gpu::open(descriptor, &AdapterChoice::default())
        .await
        .map_err(|error| error.to_string())?;
    gpu.on_warning = host::warn;
    if let Some(shape) = host::option("kernel").as_deref().and_then(Shape::named) {
        gpu = gpu.forcing(shape);
    }
    let Gpu { instance, adapter, device, queue, .. } = gpu.clone();
    let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup =
        egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }.into();
    let create: eframe::AppCreator = Box::new(move |context| {
        let state = context.wgpu_render_state.as_ref();
        let format = state.map_or(wgpu::TextureFormat::Bgra8Unorm, |state| state.target_format);
        let (opening, preferences) = remembered(&gpu);
        let mut app = App::new(&context.egui_ctx, (&gpu, format), opening, preferences, |_| Page)?;
        app.workbench.follow_link(&host::fragment());
        Ok(Box::new(app))
    });
    let runner = WebRunner::new();
    runner.start(host::canvas(), options, create).await.map_err(|error| format!("{error:?}"))?;

    let listener = Closure::new(move |event: String| {
        if let Some(mut app) = runner.app_mut::<App<Page>>() {
            match event.as_str() {
                "leave" => app.workbench.remember_at_once(),
                "link" => app.workbench.follow_link(&host::fragment()),
                _ => {}
            }
            app.workbench.wake();
        }
    });
    host::listen(&listener);
    listener.forget();
    Ok(())
}

fn remembered(gpu: &Gpu) -> (Opening, Preferences) {
    let (shelf, mut set_aside) = (Shelf::usual(), Vec::new());
    let saved = shelf.as_ref().map(|shelf| shelf.settings(&mut set_aside)).unwrap_or_default();
    let language = host::option("lang").as_deref().and_then(Language::from_tag).or(saved.language);
    let opening = match shelf.as_ref().and_then(|shelf| shelf.last_world(&mut set_aside)) {
        Some((slot, world)) => Opening::Remembered(slot, world),
        None => Opening::Usual(usual_soup(gpu).into()),
    };
    let preferences = Preferences {
        settings: Settings { language, ..saved },
        is_paused: false,
        is_looping: false,
        // A browser ends a tab that takes much more.
        max_memory: Bytes(256 << 20),
        closes_when_full: false,
        lesson: None,
        shelf,
        set_aside,
    };
    (opening, preferences)
}

/// A page cannot wait for a trial of the adapter, so this has a cell for each pixel, or fewer.
fn usual_soup(gpu: &Gpu) -> Setup {
    let side = |pixels: Option<&u32>| pixels.map_or(1000, |pixels| (*pixels).clamp(400, 8000));
    let (screen, shrink) = (host::screen_size(), if gpu.is_software() { 2 } else { 1 });
    let size = Size::new(side(screen.first()) / shrink, side(screen.get(1)) / shrink);
    Setup::life(
        Origin::Soup(Soup::new(Soup::random_seed(), Density::DEFAULT, size)),
        Space::Torus(size),
    )
}
