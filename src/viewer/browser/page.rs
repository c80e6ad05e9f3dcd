//! Starts the viewer on the page's canvas, and tells it what happens to the page.

use eframe::WebRunner;
use eframe::egui::os::OperatingSystem;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::clipboard::Clipboard;
use super::{device, host};
use crate::engine::EngineChoice;
use crate::gpu::{Gpu, GpuError};
use crate::library::scenes;
use crate::life::{Density, Setup, Size, Soup};
use crate::locale::{self, Language};
use crate::store::{Settings, StateStore, TabState};
use crate::units::Bytes;
use crate::view::Look;
use crate::viewer::action::Action;
use crate::viewer::app::Host;
use crate::viewer::device_restart::{FailureCount, SharedApp, egui_setup};
use crate::viewer::workbench::{Visit, Workbench};
use crate::viewer::{Command, Opening, Playlist, Preferences, Programme, Show, Worlds};

struct Page {
    /// Tells the page's task that the device has failed.
    on_failure: js_sys::Function,
    /// As the tab last stored it.
    session: Option<TabState>,
}

impl Host for Page {
    fn submitted(&self) {}

    fn played(&mut self, workbench: &mut Workbench) {
        host::ask_before_leaving(workbench.has_unsaved_frames());
        let session = workbench.tab_state();
        if self.session.as_ref() != Some(&session) {
            host::set_session(&self.session.insert(session).write());
        }
    }

    fn failed(&self, _: GpuError) {
        _ = self.on_failure.call0(&JsValue::NULL);
    }
}

/// Starts Lifescope in the page that has loaded it.
pub fn main() {
    // fastrand has no source of entropy in wasm, and every visit would get the same soup.
    fastrand::seed((js_sys::Math::random() * 2f64.powi(53)) as u64);
    std::panic::set_hook(Box::new(|panic| host::fail("failed", &panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        match device::open().await {
            Ok(gpu) => host::fail("failed", &show(gpu).await),
            Err(error) => host::fail("no-adapter", &error.to_string()),
        }
    });
}

/// Runs the viewer on one device after another, and gives the reason why it cannot go on.
async fn show(mut gpu: Gpu) -> String {
    let (app, mut failures) = (SharedApp::new(), FailureCount::default());
    listen(app.clone());
    let mut first = Some(remembered(&gpu));
    loop {
        let error = match run(&app, &gpu, first.take()).await {
            Ok(error) => error,
            Err(detail) => return format!("{detail:?}"),
        };
        gpu.abandon();
        match device::reopen(&gpu, failures.note(&error)).await {
            Some(new) => gpu = new,
            None => return error.to_string(),
        }
    }
}

/// Runs the viewer until the device fails.
async fn run(
    app: &SharedApp<Page>,
    gpu: &Gpu,
    first: Option<((Opening, Preferences), Visit)>,
) -> Result<GpuError, JsValue> {
    let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup = egui_setup(gpu);
    let mut tell = js_sys::Function::from(JsValue::NULL);
    let failure = js_sys::Promise::new(&mut |resolve, _| tell = resolve);
    let (app, device) = (app.clone(), gpu.clone());
    let create: eframe::AppCreator = Box::new(move |context| {
        context.egui_ctx.add_plugin(Clipboard);
        let os = context.egui_ctx.os();
        locale::set_command_key(matches!(os, OperatingSystem::Mac | OperatingSystem::IOS));
        let (first, visit) = first.unzip();
        app.enter(context, &device, first, |_| Page { on_failure: tell, session: None })?;
        if let Some(visit) = visit {
            app.with(|app| {
                app.workbench.arrive(visit);
                if host::option("atlas").is_some() && !app.workbench.ui_state.has_show {
                    app.workbench.dispatch(Command::Do(Action::ToggleAtlas));
                }
            });
        }
        Ok(Box::new(app))
    });
    let runner = WebRunner::new();
    runner.start(host::canvas(), options, create).await?;
    host::ready();
    JsFuture::from(failure).await?;
    runner.destroy();
    Ok(gpu.check().err().unwrap_or(GpuError::Lost))
}

fn listen(app: SharedApp<Page>) {
    let listener = Closure::new(move |event: String| {
        app.with(|app| {
            match event.as_str() {
                "leave" => {
                    app.workbench.save_at_once();
                    host::set_session(&app.workbench.tab_state().write());
                }
                "lost" => app.workbench.gpu().fail(GpuError::Lost),
                "link" => app.workbench.follow_link(&host::fragment()),
                _ => {}
            }
            app.workbench.ctx().request_repaint();
        });
    });
    host::listen(&listener);
    listener.forget();
}

fn remembered(gpu: &Gpu) -> ((Opening, Preferences), Visit) {
    let (store, mut set_aside) = (StateStore::usual(), Vec::new());
    let saved = store.as_ref().map(|store| store.settings(&mut set_aside)).unwrap_or_default();
    let language = host::option("lang").as_deref().and_then(Language::from_tag).or(saved.language);
    let named =
        EngineChoice::ALL.into_iter().find(|it| host::option("engine").as_deref() == Some(it.0));
    let engine = device::kernel()
        .map(|_| EngineChoice::Gpu)
        .or(named.map(|it| it.1))
        .unwrap_or(saved.engine);
    let mut preferences = Preferences {
        settings: Settings { language, engine, ..saved },
        is_paused: false,
        is_looping: false,
        // A browser ends a tab that takes much more.
        max_memory: Bytes(256 << 20),
        closes_when_full: false,
        shows_lesson: false,
        board: None,
        zoom: None,
        focus: None,
        races_metapixels: false,
        first_style: None,
        plays_intro: !host::prefers_reduced_motion(),
        notes: Default::default(),
        show: asked_show(),
        variations: Vec::new(),
        store,
        set_aside,
    };
    let (mut visit, opening) =
        Visit::new(host::fragment(), host::session().as_deref(), &mut preferences);
    visit.page = Some(host::page_address());
    visit.scene = host::option("scene").filter(|_| preferences.show.is_none());
    ((opening.unwrap_or_else(|| Opening::Usual(usual_soup(gpu).into())), preferences), visit)
}

/// The show that the address asks for, if any.
fn asked_show() -> Option<Show> {
    let has = |name| host::option(name).is_some();
    let programme = if has("tour") {
        Programme::Tour(Look::default())
    } else if has("kiosk") || has("director") {
        let scene = host::option("scene").and_then(|name| scenes::find(&name));
        Programme::Wall(Playlist {
            worlds: scene.map_or(Worlds::Gallery, Worlds::Scene),
            ..Playlist::gallery()
        })
    } else {
        return None;
    };
    host::keep_awake();
    Some(Show { programme, repeats: true, is_locked: has("kiosk"), is_bilingual: has("bilingual") })
}

/// The soup of a first visit. A page cannot wait for a speed test of the adapter, so the soup has
/// a cell for each pixel, or fewer.
fn usual_soup(gpu: &Gpu) -> Setup {
    let side = |pixels: Option<&u32>| pixels.map_or(1000, |pixels| (*pixels).clamp(400, 8000));
    let screen = host::screen_size();
    let screen = Size::new(side(screen.first()), side(screen.get(1)));
    // The CPU engine has one core here.
    let is_slow = gpu.is_software() || (!gpu.can_compute() && screen.area() > 1 << 21);
    let shrink = if is_slow { 2 } else { 1 };
    let size = Size::new(screen.width / shrink, screen.height / shrink);
    Setup::torus_of(Soup::new(Soup::random_seed(), Density::DEFAULT, size))
}
