//! The mouse, the wheel and fingers, on the picture.
//!
//! It reads the raw events, and not egui's drags: a slow frame can bring a whole stroke at once,
//! and each of its points counts.

use eframe::egui::{self, Event, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Vec2};
use glam::DVec2;

use crate::viewer::{Command, Gesture};

/// Three notches of the wheel double the zoom.
const NOTCHES_TO_DOUBLE: f64 = 3.0;
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Pointer {
    drag: Option<Drag>,
    position: Option<Pos2>,
}

struct Drag {
    button: PointerButton,
    pans: bool,
}

impl Pointer {
    pub fn is_panning(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| drag.pans)
    }

    /// `clear` is the part of the window that no bar covers.
    pub fn read(
        &mut self,
        ctx: &egui::Context,
        clear: egui::Rect,
        tool_pans: bool,
    ) -> Vec<Command> {
        let scale = f64::from(ctx.pixels_per_point());
        let pixels = |points: Vec2| DVec2::new(points.x.into(), points.y.into()) * scale;
        let is_on_picture = |position: Pos2| {
            let layer = ctx.layer_id_at(position);
            clear.contains(position)
                && layer.is_none_or(|layer| layer.order == egui::Order::Background)
                && !egui::Popup::is_any_open(ctx)
        };
        let (events, is_down) = ctx.input(|input| (input.events.clone(), input.pointer.any_down()));
        let mut commands = Vec::new();
        if let Some(fingers) = ctx.multi_touch() {
            if self.drag.take().is_some() {
                commands.push(Command::Point(Gesture::Abandon));
            }
            if is_on_picture(fingers.center_pos) {
                commands.push(Command::Pan(pixels(fingers.translation_delta)));
                commands
                    .extend(zoom(fingers.zoom_delta.into(), pixels(fingers.center_pos.to_vec2())));
            }
            return commands;
        }
        for event in events {
            let hovered =
                self.position.filter(|&at| is_on_picture(at)).map(|at| pixels(at.to_vec2()));
            match event {
                Event::PointerMoved(to) => {
                    let (from, at) =
                        (self.position.replace(to).unwrap_or(to), pixels(to.to_vec2()));
                    commands.push(match self.drag {
                        Some(Drag { pans: true, .. }) => Command::Pan(pixels(to - from)),
                        Some(_) => Command::Point(Gesture::Drag(at)),
                        None => Command::Point(Gesture::Hover(is_on_picture(to).then_some(at))),
                    });
                }
                Event::PointerButton { pos, button, pressed: true, .. }
                    if self.drag.is_none() && is_on_picture(pos) =>
                {
                    // The keys are the picture's again.
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    let erases = button == PointerButton::Secondary;
                    let pans = !erases && (tool_pans || button != PointerButton::Primary);
                    (self.drag, self.position) = (Some(Drag { button, pans }), Some(pos));
                    let press = Gesture::Press { at: pixels(pos.to_vec2()), erases };
                    commands.extend((!pans).then_some(Command::Point(press)));
                }
                Event::PointerButton { button, pressed: false, .. } => {
                    let ended = self.drag.take_if(|drag| drag.button == button);
                    commands.extend(ended.map(|_| Command::Point(Gesture::Release)));
                }
                Event::PointerGone => {
                    self.position = None;
                    commands.push(Command::Point(Gesture::Hover(None)));
                }
                Event::MouseWheel { unit, delta, source, modifiers, .. } => {
                    let is_smooth = unit == MouseWheelUnit::Point;
                    let is_fingers =
                        matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum);
                    let notches = if is_smooth { delta.y / POINTS_PER_NOTCH } else { delta.y };
                    commands.extend(hovered.and_then(|at| {
                        match is_fingers && !modifiers.command {
                            true => Some(Command::Pan(pixels(
                                delta * if is_smooth { 1.0 } else { POINTS_PER_NOTCH },
                            ))),
                            false => zoom((f64::from(notches) / NOTCHES_TO_DOUBLE).exp2(), at),
                        }
                    }));
                }
                Event::Zoom(factor) => {
                    commands.extend(hovered.and_then(|at| zoom(factor.into(), at)))
                }
                _ => {}
            }
        }
        // The button may have been let go outside the window.
        commands.extend(self.drag.take_if(|_| !is_down).map(|_| Command::Point(Gesture::Release)));
        commands
    }
}

fn zoom(factor: f64, at: DVec2) -> Option<Command> {
    // A pinch can be NaN.
    (factor != 1.0 && factor.is_normal()).then_some(Command::Zoom { factor, at: Some(at) })
}
