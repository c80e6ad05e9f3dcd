//! The actions' icons, as strokes on a grid of 16 by 16, so that they are sharp at any scale.

use Part::{Block, Dot, Line, Loop, Ring, Solid};
use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::life::Transform;
use crate::viewer::action::{Action, Tab};
use crate::viewer::editor::Tool;

pub const SIZE: f32 = 16.0;

pub type Icon = &'static [Part];

/// One shape of an icon. A list of points is flat: `[x0, y0, x1, y1, …]`.
pub enum Part {
    Line(&'static [f32]),
    Loop(&'static [f32]),
    /// A filled polygon, which must be convex.
    Solid(&'static [f32]),
    /// The centre and the radius.
    Ring(f32, f32, f32),
    Dot(f32, f32, f32),
    /// Left, top, right and bottom.
    Block(f32, f32, f32, f32),
}

const BOX: Part = Loop(&[2., 2., 14., 2., 14., 14., 2., 14.]);
pub const PAUSE: Icon = &[Block(3.5, 2.5, 6.5, 13.5), Block(9.5, 2.5, 12.5, 13.5)];
pub const CROSS: Icon = &[Line(&[3.5, 3.5, 12.5, 12.5]), Line(&[12.5, 3.5, 3.5, 12.5])];
/// To the left, up, down and to the right.
pub const ARROWS: [Icon; 4] = [
    &[Line(&[10.5, 3., 5., 8., 10.5, 13.])],
    &[Line(&[3., 10.5, 8., 5., 13., 10.5])],
    &[Line(&[3., 5.5, 8., 11., 13., 5.5])],
    &[Line(&[5.5, 3., 11., 8., 5.5, 13.])],
];

/// Empty for an action that is shown by its name alone.
#[rustfmt::skip]
pub fn of(action: Action) -> Icon {
    match action {
        Action::ToggleRunning => &[Solid(&[4., 2., 14., 8., 4., 14.])],
        Action::Step(1) => &[Solid(&[3., 3., 10.5, 8., 3., 13.]), Block(11., 3., 13., 13.)],
        Action::StepBack => &[Solid(&[13., 13., 5.5, 8., 13., 3.]), Block(3., 3., 5., 13.)],
        Action::Rewind => &[Solid(&[9., 13., 3., 8., 9., 3.]), Solid(&[15., 13., 9., 8., 15., 3.]), Block(1., 3., 3., 13.)],
        Action::AskGeneration => &[Line(&[3.5, 15., 3.5, 1.5]), Line(&[3.5, 2., 13.5, 2., 11., 5.5, 13.5, 9., 3.5, 9.])],
        Action::Use(Tool::Draw) => &[Loop(&[2., 14., 3., 10., 11.5, 1.5, 14.5, 4.5, 6., 13.]), Line(&[9.5, 3.5, 12.5, 6.5])],
        Action::Use(Tool::Erase) => &[Loop(&[1.5, 10., 9.5, 2., 14.5, 7., 7.5, 14., 5.5, 14.]), Line(&[5., 6.5, 10., 11.5]), Line(&[7., 14., 15., 14.])],
        Action::Use(Tool::Move) => &[
            Line(&[8., 1., 8., 15.]), Line(&[1., 8., 15., 8.]), Line(&[5.8, 3.2, 8., 1., 10.2, 3.2]),
            Line(&[5.8, 12.8, 8., 15., 10.2, 12.8]), Line(&[3.2, 5.8, 1., 8., 3.2, 10.2]), Line(&[12.8, 5.8, 15., 8., 12.8, 10.2]),
        ],
        Action::Use(Tool::Select) | Action::SelectAll => &[
            Line(&[2., 4.5, 2., 2., 4.5, 2.]), Line(&[11.5, 2., 14., 2., 14., 4.5]), Line(&[14., 11.5, 14., 14., 11.5, 14.]), Line(&[4.5, 14., 2., 14., 2., 11.5]),
            Line(&[6.8, 2., 9.2, 2.]), Line(&[6.8, 14., 9.2, 14.]), Line(&[2., 6.8, 2., 9.2]), Line(&[14., 6.8, 14., 9.2]),
        ],
        Action::Undo => &[Line(&[5.5, 2.5, 2., 6., 5.5, 9.5]), Line(&[2., 6., 10., 6., 12.6, 7., 13.8, 9.6, 12.6, 12.4, 10., 13.5, 6., 13.5])],
        Action::Redo => &[Line(&[10.5, 2.5, 14., 6., 10.5, 9.5]), Line(&[14., 6., 6., 6., 3.4, 7., 2.2, 9.6, 3.4, 12.4, 6., 13.5, 10., 13.5])],
        Action::Clear | Action::EraseSelection => &[Line(&[2., 4., 14., 4.]), Line(&[6., 4., 6., 1.5, 10., 1.5, 10., 4.]), Line(&[3.5, 4., 4.5, 14.5, 11.5, 14.5, 12.5, 4.])],
        Action::RandomFill | Action::RandomFillSelection => &[BOX, Dot(5.2, 5.2, 1.2), Dot(8., 8., 1.2), Dot(10.8, 10.8, 1.2)],
        Action::Copy | Action::CopyRle => &[Loop(&[5., 5., 14., 5., 14., 15., 5., 15.]), Line(&[2., 11., 2., 2., 11., 2.])],
        Action::Cut => &[Ring(4., 12.5, 2.2), Ring(12., 12.5, 2.2), Line(&[5.3, 10.7, 12., 1.]), Line(&[10.7, 10.7, 4., 1.])],
        Action::Paste => &[Loop(&[3., 3., 13., 3., 13., 15., 3., 15.]), Block(5.5, 1., 10.5, 5.)],
        Action::Transform(Transform::Turn) => &[Line(&[13.2, 10.5, 11.2, 13.1, 8., 14., 4.6, 13., 2.3, 9.8, 2.4, 6.2, 4.6, 3.4, 8., 2.4, 11.2, 3.4, 14., 6.]), Line(&[14., 1.8, 14., 6., 9.8, 6.])],
        Action::Transform(Transform::FlipAcross) => &[Solid(&[6.5, 2., 6.5, 14., 0.5, 14.]), Loop(&[9.8, 4., 14.6, 13.3, 9.8, 13.3])],
        Action::Transform(Transform::FlipDown) => &[Solid(&[2., 6.5, 14., 0.5, 14., 6.5]), Loop(&[4., 9.8, 13.3, 14.6, 13.3, 9.8])],
        Action::FillSelection => &[Block(2., 2., 14., 14.)],
        Action::ZoomIn => &[Ring(6.5, 6.5, 5.), Line(&[10.3, 10.3, 15., 15.]), Line(&[4., 6.5, 9., 6.5]), Line(&[6.5, 4., 6.5, 9.])],
        Action::ZoomOut => &[Ring(6.5, 6.5, 5.), Line(&[10.3, 10.3, 15., 15.]), Line(&[4., 6.5, 9., 6.5])],
        Action::Fit => &[
            Line(&[1.5, 5., 1.5, 1.5, 5., 1.5]), Line(&[11., 1.5, 14.5, 1.5, 14.5, 5.]), Line(&[14.5, 11., 14.5, 14.5, 11., 14.5]),
            Line(&[5., 14.5, 1.5, 14.5, 1.5, 11.]), Block(5., 5., 11., 11.),
        ],
        Action::ToggleSubject => &[Ring(8., 8., 5.5), Dot(8., 8., 1.8), Line(&[8., 0.5, 8., 3.]), Line(&[8., 13., 8., 15.5]), Line(&[0.5, 8., 3., 8.]), Line(&[13., 8., 15.5, 8.])],
        Action::ToggleFullscreen => &[Line(&[9.5, 2., 14., 2., 14., 6.5]), Line(&[14., 2., 9.3, 6.7]), Line(&[6.5, 14., 2., 14., 2., 9.5]), Line(&[2., 14., 6.7, 9.3])],
        Action::ToggleHelp => &[Line(&[4.6, 5., 5.5, 2.8, 8., 1.8, 10.6, 2.8, 11.4, 5., 10.4, 7., 8., 8.4, 8., 10.6]), Dot(8., 13.8, 1.2)],
        Action::Open | Action::Show(Tab::Files) => &[Loop(&[1., 3., 6., 3., 8., 5., 15., 5., 15., 13.5, 1., 13.5])],
        Action::Save => &[Line(&[8., 1.5, 8., 10.5]), Line(&[4.5, 7., 8., 10.5, 11.5, 7.]), Line(&[2., 10.5, 2., 14., 14., 14., 14., 10.5])],
        Action::Screenshot => &[Loop(&[1., 4.5, 4.5, 4.5, 6., 2.5, 10., 2.5, 11.5, 4.5, 15., 4.5, 15., 13.5, 1., 13.5]), Ring(8., 8.7, 2.5)],
        Action::ToggleRecording => &[Ring(8., 8., 6.5), Dot(8., 8., 3.5)],
        Action::CopyLink => &[Ring(4.8, 11.2, 3.8), Ring(11.2, 4.8, 3.8), Line(&[5.5, 10.5, 10.5, 5.5])],
        Action::CopyRecordLine => &[Line(&[2., 4., 6.5, 8., 2., 12.]), Line(&[8., 13., 14., 13.])],
        Action::Show(Tab::Gallery) => &[Loop(&[1., 2.5, 15., 2.5, 15., 13.5, 1., 13.5]), Line(&[1., 12., 5.5, 7., 9., 11., 11.5, 9., 15., 12.]), Dot(11., 5.8, 1.3)],
        Action::NextScene => &[Line(&[1.5, 8., 14., 8.]), Line(&[9., 3., 14., 8., 9., 13.])],
        Action::Show(Tab::Film) => &[BOX, Line(&[5., 2., 5., 14.]), Line(&[11., 2., 11., 14.]), Line(&[2., 6., 5., 6.]), Line(&[2., 10., 5., 10.]), Line(&[11., 6., 14., 6.]), Line(&[11., 10., 14., 10.])],
        Action::AddKeyframe => &[Solid(&[8., 2., 14., 8., 8., 14., 2., 8.])],
        Action::ToggleDirector => &[Loop(&[1., 4., 10.5, 4., 10.5, 12., 1., 12.]), Loop(&[10.5, 8., 15., 5., 15., 11.])],
        Action::ToggleTour | Action::TogglePreview => &[Ring(8., 8., 7.), Solid(&[6.2, 4.6, 11.6, 8., 6.2, 11.4])],
        Action::ToggleLoop => &[Line(&[2., 8.5, 2., 4., 14., 4.]), Line(&[11.3, 1.3, 14., 4., 11.3, 6.7]), Line(&[14., 7.5, 14., 12., 2., 12.]), Line(&[4.7, 9.3, 2., 12., 4.7, 14.7])],
        Action::Show(Tab::Patterns) => &[Block(6., 1., 10., 5.), Block(11., 6., 15., 10.), Block(1., 11., 5., 15.), Block(6., 11., 10., 15.), Block(11., 11., 15., 15.)],
        Action::Show(Tab::World) => &[BOX, Line(&[6., 2., 6., 14.]), Line(&[10., 2., 10., 14.]), Line(&[2., 6., 14., 6.]), Line(&[2., 10., 14., 10.])],
        Action::Show(Tab::Colours) => &[Ring(8., 5., 3.7), Ring(4.7, 10.7, 3.7), Ring(11.3, 10.7, 3.7)],
        Action::Show(Tab::Graph) => &[Line(&[1.5, 1.5, 1.5, 14.5, 15., 14.5]), Line(&[4., 11., 7., 5.5, 10., 9., 14.5, 3.])],
        Action::Show(Tab::Classroom) => &[Loop(&[8., 2.5, 15.5, 6., 8., 9.5, 0.5, 6.]), Line(&[3.8, 8., 3.8, 12., 8., 14., 12.2, 12., 12.2, 8.])],
        Action::ToggleLesson => &[Loop(&[1.5, 2., 14.5, 2., 14.5, 11., 1.5, 11.]), Line(&[5.5, 11., 4., 15.]), Line(&[10.5, 11., 12., 15.]), Dot(5., 6.5, 1.2), Dot(8., 6.5, 1.2), Dot(11., 6.5, 1.2)],
        Action::Show(Tab::Lab) => &[Line(&[5., 1.5, 11., 1.5]), Line(&[6.3, 1.5, 6.3, 6., 1.8, 14.5, 14.2, 14.5, 9.7, 6., 9.7, 1.5]), Solid(&[4.2, 10., 11.8, 10., 14.2, 14.5, 1.8, 14.5])],
        Action::TakeCensus => &[Block(1., 2., 15., 5.), Block(1., 6.5, 10., 9.5), Block(1., 11., 5., 14.)],
        Action::ToggleAtlas => &[Loop(&[1., 3.5, 5.7, 1.5, 10.3, 3.5, 15., 1.5, 15., 12.5, 10.3, 14.5, 5.7, 12.5, 1., 14.5]), Line(&[5.7, 1.5, 5.7, 12.5]), Line(&[10.3, 3.5, 10.3, 14.5])],
        Action::Surprise => &[Loop(&[8., 1., 9.8, 6.2, 15., 8., 9.8, 9.8, 8., 15., 6.2, 9.8, 1., 8., 6.2, 6.2])],
        Action::PickTwin => &[Loop(&[1.5, 1.5, 9.5, 1.5, 9.5, 9.5, 1.5, 9.5]), Block(6.5, 6.5, 15., 15.)],
        Action::Show(Tab::About) => &[Ring(8., 8., 7.), Dot(8., 4.7, 1.1), Line(&[8., 7., 8., 12.])],
        _ => &[],
    }
}

pub fn paint(painter: &Painter, icon: Icon, centre: Pos2, colour: Color32) {
    let at = |x: f32, y: f32| centre + vec2(x, y) - vec2(SIZE, SIZE) / 2.0;
    let points = |flat: &[f32]| flat.as_chunks().0.iter().map(|&[x, y]| at(x, y)).collect();
    let stroke = Stroke::new(1.4, colour);
    painter.extend(icon.iter().map(|part| match *part {
        Line(flat) => Shape::line(points(flat), stroke),
        Loop(flat) => Shape::closed_line(points(flat), stroke),
        Solid(flat) => Shape::convex_polygon(points(flat), colour, Stroke::NONE),
        Ring(x, y, radius) => Shape::circle_stroke(at(x, y), radius - stroke.width / 2.0, stroke),
        Dot(x, y, radius) => Shape::circle_filled(at(x, y), radius, colour),
        Block(left, top, right, bottom) => {
            Shape::rect_filled([at(left, top), at(right, bottom)].into(), 1, colour)
        }
    }));
}
