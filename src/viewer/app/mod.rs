//! The eframe application. Each frame reads input, lets the workbench work, paints the world and
//! shows the panels, in that order.

mod showing;

use std::time::Duration;

use eframe::egui::{self, CursorIcon};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use glam::DVec2;

use super::action::Action;
use super::input::{self, Pointer};
use super::kiosk_lock::KioskLock;
use super::panels::{self, Panels};
use super::player::{Screen, Target};
use super::show::Screening;
use super::workbench::{Opening, Preferences, Workbench};
use super::{Command, Intent, Source, Summary, platform};
use crate::engine::EngineChoice;
use crate::gpu::{Gpu, GpuError};
use crate::life::Size;
use crate::render::Frame;
use crate::world::WorldError;

/// In fullscreen, the interface and the pointer hide after this long without input.
const IDLE_SECS: f64 = 2.5;

/// What the app needs of the platform around it.
pub trait Host: 'static {
    /// Called after work has been submitted to the device.
    fn submitted(&self) {}
    /// Called at the end of each frame's work.
    fn played(&mut self, _: &mut Workbench) {}
    /// The device has failed. The app does nothing more until it is [moved](App::move_to).
    fn failed(&self, _: GpuError) {}
}

pub struct App<H> {
    pub(super) workbench: Workbench,
    /// While there is one, it replaces the workbench's world, and mostly the panels too.
    pub(super) screening: Option<Screening>,
    lock: KioskLock,
    pub(super) panels: Panels,
    pointer: Pointer,
    /// The part of the window that no panel covered, in points, when the world was last shown and when
    /// the atlas was.
    uncovered: [Option<egui::Rect>; 2],
    host: H,
    /// The time of the last input, in seconds on egui's clock.
    last_input: f64,
    had_focus: bool,
    drew_last_frame: bool,
    is_closed: bool,
}

impl<H: Host> App<H> {
    pub fn new(
        ctx: &egui::Context,
        target: Target,
        opening: Opening,
        preferences: Preferences,
        host: impl FnOnce(&Gpu) -> H,
    ) -> Result<Self, WorldError> {
        prepare(ctx);
        let workbench = Workbench::new(ctx, target, opening, preferences)?;
        Ok(Self {
            host: host(target.0),
            workbench,
            screening: None,
            lock: KioskLock::default(),
            panels: Panels::default(),
            pointer: Pointer::default(),
            uncovered: [None; 2],
            last_input: 0.0,
            had_focus: false,
            drew_last_frame: true,
            is_closed: false,
        })
    }

    /// Carries on in another window and on another device, after this one has failed.
    pub fn move_to(
        &mut self,
        ctx: &egui::Context,
        target: Target,
        host: impl FnOnce(&Gpu) -> H,
    ) -> Result<(), WorldError> {
        prepare(ctx);
        self.workbench.move_to(ctx, target)?;
        self.panels.forget_window();
        if let Some(screening) = &mut self.screening {
            screening.move_to(target, self.workbench.engine_choice());
        }
        self.host = host(target.0);
        (self.pointer, self.last_input, self.had_focus) = Default::default();
        Ok(())
    }

    /// Saves all that is unsaved.
    pub fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.workbench.close();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn show(&mut self, ui: &mut egui::Ui) -> Result<(), GpuError> {
        let ctx = ui.ctx().clone();
        let window = ui.max_rect();
        self.workbench.ui_state.is_fullscreen = platform::is_fullscreen(&ctx);
        self.workbench.ui_state.window_size = Some(pixels_of(window, ctx.pixels_per_point()));
        let bars_are_hidden = self.is_idle(&ctx);
        self.follow_show();
        self.read_input(&ctx, self.uncovered().unwrap_or(window));
        self.follow_show();

        let screen = self.screen(window, ctx.pixels_per_point());
        let atlas = &mut self.workbench.lab.atlas;
        if atlas.is_open {
            atlas.aim(Duration::from_secs_f32(ctx.input(|input| input.stable_dt)), screen);
        }
        let is_covered =
            atlas.is_open || self.workbench.ui_state.shows_lesson || self.screening.is_some();
        self.workbench.session.player.mapper.is_minimap_hidden = bars_are_hidden || is_covered;
        self.play_show(ui, screen)?;
        self.play((!is_covered).then_some(screen))?.into_iter().for_each(|it| paint_world(ui, it));
        if let Some((overlay, corner)) =
            self.workbench.session.player.overlay().filter(|_| !is_covered)
        {
            panels::paint_overlay(ui, &overlay, corner, 1.0);
        }

        let deliveries = std::mem::take(&mut self.workbench.lesson.deliveries);
        let (has_panels, screening) =
            (self.has_panels(), self.screening.as_ref().map(Screening::status));
        let summary = Summary { screening, ..self.workbench.summary() };
        self.panels.classroom.work(&ctx, &summary, deliveries);
        let (uncovered, commands) = match has_panels {
            true => self.panels.show(ui, &summary, bars_are_hidden),
            false => (window, panels::show_controls_of_show(ui, &summary, bars_are_hidden)),
        };
        let is_measured = has_panels && !self.workbench.ui_state.shows_lesson;
        let classroom = &mut self.panels.classroom.model;
        self.workbench.note_lesson(classroom.lesson(), classroom.replaced());
        let measured = &mut self.uncovered[usize::from(self.workbench.lab.atlas.is_open)];
        if is_measured && measured.replace(uncovered) != Some(uncovered) {
            ctx.request_repaint();
        }
        self.cursor_icon(bars_are_hidden).inspect(|icon| ctx.set_cursor_icon(*icon));
        self.dispatch(&ctx, commands);
        self.had_focus = ctx.memory(|memory| memory.focused().is_some());
        Ok(())
    }

    fn read_input(&mut self, ctx: &egui::Context, uncovered: egui::Rect) {
        if ctx.input(|input| input.events.iter().any(is_deliberate)) {
            self.workbench.end_intro();
        }
        let pans =
            (self.workbench.editor.pans() || self.workbench.lab.atlas.is_open) && self.has_panels();
        let mut commands = self.pointer.read(ctx, uncovered, pans);
        if self.is_locked() {
            if KioskLock::take_keys(ctx) {
                self.workbench.dispatch(Command::Do(Action::Escape));
            }
            return self.dispatch(ctx, commands);
        }
        commands.retain(|_| !self.workbench.ui_state.shows_lesson || self.screening.is_some());
        commands.extend(input::take_keys(ctx, &self.workbench.summary(), self.had_focus));
        let dropped = ctx.input(|i| i.raw.dropped_files.first().cloned());
        commands.extend(dropped.map(|file| Command::Read(Source::Dropped(file), Intent::Import)));
        self.dispatch(ctx, commands);
    }

    fn uncovered(&self) -> Option<egui::Rect> {
        self.uncovered[usize::from(self.workbench.lab.atlas.is_open)].filter(|_| self.has_panels())
    }

    /// The world is painted over the whole window, but the camera fits it to the uncovered part.
    /// In fullscreen the bars hide when idle, so they are ignored, or the view would jump.
    fn screen(&self, window: egui::Rect, scale: f32) -> Screen {
        let size = pixels_of(window, scale);
        let ui_state = self.workbench.ui_state;
        let has_panel = ui_state.tab.is_some() || self.workbench.lab.atlas.is_open;
        let uncovered = self.uncovered().filter(|_| !ui_state.is_fullscreen || has_panel);
        let uncovered =
            uncovered.map(|it| it.intersect(window)).filter(|it| it.size().min_elem() >= 50.0);
        let Some(uncovered) = uncovered else { return Screen::bare(size) };
        let corner = DVec2::new(uncovered.left().into(), uncovered.top().into()) * f64::from(scale);
        Screen { size, uncovered: (corner.round(), pixels_of(uncovered, scale)) }
    }

    fn cursor_icon(&self, bars_are_hidden: bool) -> Option<CursorIcon> {
        let editor = &self.workbench.editor;
        Some(match () {
            _ if self.workbench.ui_state.shows_lesson || self.workbench.lab.atlas.is_open => {
                return None;
            }
            _ if bars_are_hidden => CursorIcon::None,
            _ if self.screening.is_some() => return None,
            _ if self.pointer.is_panning() => CursorIcon::Grabbing,
            _ if editor.cursor.is_none() || editor.is_keyboard_cursor => return None,
            _ if editor.pans() => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        })
    }

    fn is_idle(&mut self, ctx: &egui::Context) -> bool {
        let (now, touched) = ctx.input(|i| (i.time, !i.events.is_empty() || i.pointer.any_down()));
        if touched {
            self.last_input = now;
        }
        let ui_state = self.workbench.ui_state;
        let is_in_use = ui_state.shows_help || ui_state.asks_generation || ui_state.tab.is_some();
        let may_hide =
            (!self.has_panels() || ui_state.is_fullscreen && !is_in_use) && !self.had_focus;
        let left = self.last_input + IDLE_SECS - now;
        if may_hide && left > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(left));
        }
        may_hide && left <= 0.0
    }

    fn dispatch(&mut self, ctx: &egui::Context, commands: Vec<Command>) {
        for command in commands {
            self.offer_to_show(ctx, command).into_iter().for_each(|it| self.workbench.dispatch(it));
            ctx.request_repaint();
        }
    }

    fn play(&mut self, screen: Option<Screen>) -> Result<Vec<Frame>, GpuError> {
        let frames = self.workbench.play(screen)?;
        self.host.submitted();
        self.host.played(&mut self.workbench);
        if let Some(delay) = self.workbench.next_frame_in() {
            // A hidden window has no vsync to limit its frame rate.
            let least = if screen.is_some() { Duration::ZERO } else { Duration::from_millis(50) };
            self.workbench.ctx().request_repaint_after(delay.max(least));
        }
        Ok(frames)
    }

    fn unless_failed(&mut self, work: impl FnOnce(&mut Self) -> Result<(), GpuError>) {
        match self.workbench.gpu().check().and_then(|()| work(self)) {
            Ok(()) => {}
            Err(GpuError::Miscompiles { .. }) => self.leave_gpu_engine(),
            Err(error) => {
                self.workbench.gpu().fail(error.clone());
                self.host.failed(error);
            }
        }
    }

    fn leave_gpu_engine(&mut self) {
        self.workbench.leave_gpu_engine();
        if let Some(screening) = &mut self.screening {
            screening.move_to(self.workbench.session.player.target(), EngineChoice::Cpu);
        }
        self.workbench.ctx().request_repaint();
    }
}

impl<H: Host> eframe::App for App<H> {
    /// Keeps the world going while the window is hidden and `ui` is not called.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.follow_show();
        self.lock.hold(ctx, self.is_locked());
        if std::mem::take(&mut self.drew_last_frame) {
            if self.workbench.session.player.is_running() {
                ctx.request_repaint_after(Duration::from_secs(1));
            }
        } else {
            self.unless_failed(|app| app.play(None).map(drop));
        }
    }

    /// eframe also calls this when the device has failed. The app then moves to a new window, and
    /// must not be closed.
    fn on_exit(&mut self) {
        if self.workbench.gpu().check().is_ok() {
            self.close();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        let shown = self.screening.as_ref().and_then(Screening::player);
        shown.unwrap_or(&self.workbench.session.player).look.clear_colour().extend(1.0).to_array()
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.drew_last_frame = true;
        self.unless_failed(|app| app.show(ui));
    }
}

/// Whether the user has done something. A pointer moves by accident, or as a window opens under it.
fn is_deliberate(event: &egui::Event) -> bool {
    use egui::Event::*;
    matches!(
        event,
        Key { pressed: true, .. }
            | PointerButton { pressed: true, .. }
            | Text(_)
            | Copy
            | Cut
            | Paste(_)
            | Zoom(_)
            | Touch { .. }
            | MouseWheel { .. }
            | AccessKitActionRequest(_)
    )
}

fn pixels_of(rect: egui::Rect, pixels_per_point: f32) -> Size {
    let pixels = (rect.size() * pixels_per_point).round();
    Size::new(pixels.x.max(1.0) as u32, pixels.y.max(1.0) as u32)
}

fn prepare(ctx: &egui::Context) {
    panels::set_style(ctx);
    ctx.add_plugin(input::OneClickAFrame::default());
}

fn paint_world(ui: &egui::Ui, frame: Frame) {
    let pane = frame.pane.map(|(corner, size)| panels::in_points(ui, (corner.as_dvec2(), size)));
    let rect = pane.unwrap_or(ui.max_rect());
    ui.painter().add(Callback::new_paint_callback(rect, WorldCallback(frame)));
}

/// Draws the world within egui's own render pass, under the panels.
struct WorldCallback(Frame);

impl CallbackTrait for WorldCallback {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        self.0.draw(pass);
    }
}
