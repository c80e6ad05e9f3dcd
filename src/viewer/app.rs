//! One frame of the window: input, the player's work, the picture, the panels.

use std::time::Duration;

use eframe::egui::{self, ViewportCommand};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};

use super::player::Player;
use super::tour::Tour;
use super::{Chrome, Command, input, panels};
use crate::life::Size;
use crate::render::Frame;
use crate::world::WorldError;

/// In fullscreen, the interface and the pointer hide after this long without input.
const IDLE_SECS: f64 = 2.5;
const MESSAGE_SECS: f64 = 8.0;

/// What the app needs of the platform around it.
pub trait Host {
    /// Work has gone to the device.
    fn submitted(&self);
    /// The app cannot go on, and is closing.
    fn fail(&mut self, error: WorldError);
}

pub struct App<H> {
    player: Player,
    /// While there is one, it moves the player, and captions take the place of the panels.
    tour: Option<Tour>,
    /// With the time at which it goes.
    message: Option<(String, f64)>,
    host: H,
    help: bool,
    /// On egui's clock.
    last_input: f64,
    drew_last_frame: bool,
}

impl<H: Host> App<H> {
    pub fn new(ctx: &egui::Context, player: Player, tour: Option<Tour>, host: H) -> Self {
        panels::set_style(ctx);
        Self {
            player,
            tour,
            message: None,
            host,
            help: false,
            last_input: 0.0,
            drew_last_frame: true,
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) -> Result<(), WorldError> {
        let ctx = ui.ctx().clone();
        let chrome = Chrome {
            fullscreen: ctx.input(|i| i.viewport().fullscreen.unwrap_or(false)),
            help: self.help,
        };
        let hidden = self.is_idle(&ctx, chrome);
        let rect = ctx.viewport_rect();
        let picture = ui.interact(rect, egui::Id::unique("picture"), egui::Sense::drag());
        let mut commands = input::take_keys(&ctx, self.player.summary(), chrome);
        commands.extend(input::pointer(&picture));
        self.apply(&ctx, commands)?;

        let pixels = (rect.size() * ctx.pixels_per_point()).round();
        let viewport = Size::new(pixels.x.max(1.0) as u32, pixels.y.max(1.0) as u32);
        if let Some(tour) = &mut self.tour {
            tour.direct(
                &mut self.player,
                Duration::from_secs_f32(ctx.input(|i| i.stable_dt)),
                viewport,
            )?;
            if !tour.paused {
                ctx.request_repaint();
            }
        }
        if let Some(frame) = self.play(&ctx, Some(viewport))? {
            ui.painter().add(Callback::new_paint_callback(rect, Picture(frame)));
        }

        let (summary, mut commands) = (self.player.summary(), Vec::new());
        if hidden {
            ctx.set_cursor_icon(egui::CursorIcon::None);
        }
        if let Some(tour) = &self.tour {
            tour.caption().inspect(|text| panels::caption(&ctx, text));
        } else if !hidden {
            panels::status(&ctx, &summary);
            panels::toolbar(&ctx, &summary, chrome, &mut commands);
            if self.help {
                panels::help(&ctx);
            }
        }
        if picture.dragged() {
            ctx.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        self.show_message(&ctx);
        panels::no_room(&ctx, &summary, &mut commands);
        self.apply(&ctx, commands)
    }

    fn show_message(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|i| i.time);
        if let Some(text) = self.player.take_message() {
            self.message = Some((text, now + MESSAGE_SECS));
        }
        self.message.take_if(|(_, until)| *until <= now);
        if let Some((text, until)) = &self.message {
            panels::message(ctx, text);
            ctx.request_repaint_after(Duration::from_secs_f64(until - now));
        }
    }

    fn is_idle(&mut self, ctx: &egui::Context, chrome: Chrome) -> bool {
        let (now, touched) = ctx.input(|i| (i.time, !i.events.is_empty() || i.pointer.any_down()));
        if touched {
            self.last_input = now;
        }
        let may_hide = chrome.fullscreen && !chrome.help && !egui::Popup::is_any_open(ctx);
        let left = self.last_input + IDLE_SECS - now;
        if may_hide && left > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(left));
        }
        may_hide && left <= 0.0
    }

    fn apply(&mut self, ctx: &egui::Context, commands: Vec<Command>) -> Result<(), WorldError> {
        for command in commands {
            match command {
                Command::SetFullscreen(on) => {
                    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(on))
                }
                Command::ShowHelp(on) => self.help = on,
                Command::CopyRecordLine => {
                    if let Some(line) = self.player.command_line() {
                        self.message =
                            Some((format!("Copied: {line}"), ctx.input(|i| i.time) + MESSAGE_SECS));
                        ctx.copy_text(line);
                    }
                }
                _ => match (&mut self.tour, command) {
                    (None, _) => self.player.apply(command)?,
                    (Some(tour), Command::ToggleRunning) => tour.paused ^= true,
                    (Some(tour), Command::Step) => tour.skip_scene(),
                    (Some(_), _) => {}
                },
            }
            ctx.request_repaint();
        }
        Ok(())
    }

    fn play(
        &mut self,
        ctx: &egui::Context,
        viewport: Option<Size>,
    ) -> Result<Option<Frame>, WorldError> {
        let frame = self.player.play(viewport)?;
        self.host.submitted();
        if let Some(delay) = self.player.next_frame_in() {
            // Nothing throttles a hidden window.
            ctx.request_repaint_after(if viewport.is_some() {
                delay
            } else {
                delay.max(Duration::from_millis(50))
            });
        }
        Ok(frame)
    }

    fn close_with(&mut self, ctx: &egui::Context, error: WorldError) {
        self.host.fail(error);
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}

impl<H: Host> eframe::App for App<H> {
    /// Keeps the world going while the window is hidden and `ui` is not called.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if std::mem::take(&mut self.drew_last_frame) {
            if self.player.summary().running {
                ctx.request_repaint_after(Duration::from_secs(1));
            }
        } else if let Err(error) = self.play(ctx, None) {
            self.close_with(ctx, error);
        }
    }

    fn on_exit(&mut self) {
        self.player.stop_recording();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.player.summary().look.clear_colour().extend(1.0).to_array()
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.drew_last_frame = true;
        if let Err(error) = self.show(ui) {
            self.close_with(ui.ctx(), error);
        }
    }
}

/// Draws the world within egui's own render pass, under the panels.
struct Picture(Frame);

impl CallbackTrait for Picture {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        self.0.draw(pass);
    }
}
