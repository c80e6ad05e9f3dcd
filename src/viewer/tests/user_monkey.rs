//! A seeded user who draws, goes back, follows links, and closes and reloads two windows that
//! share one folder. A model says what that user expects: what reopens is what was shown, and every
//! drawing that was not taken back can be reached from Files.

use fastrand::Rng;

use super::*;
use crate::store::WorldKind;
use crate::world::Edit;
use crate::world::timeline::{Moment, replay};

const ACTS_A_SEED: u32 = 260;

/// The strokes of a history, the first first, each with its generation.
#[derive(Clone, Debug, PartialEq)]
struct Drawing(Origin, Vec<(u64, Edit)>);

impl Drawing {
    fn of(moment: &Moment) -> Self {
        let strokes = moment.edits().filter(|(_, edit)| edit.extent().is_some());
        let mut strokes = Vec::from_iter(strokes.map(|(at, edit)| (at, edit.clone())));
        strokes.reverse();
        Self(moment.start().setup.origin.clone(), strokes)
    }

    fn holds(&self, other: &Self) -> bool {
        self.0 == other.0 && self.1.starts_with(&other.1)
    }
}

struct User {
    folder: tempfile::TempDir,
    /// The one in front is first.
    windows: Vec<Window>,
    rng: Rng,
    /// Every drawing that has been on a screen, and was neither undone nor removed.
    expected: Vec<Drawing>,
    links: Vec<String>,
    /// How many reopenings and drawings it has checked.
    checks: [usize; 2],
}

fn shown(window: &mut Window) -> (Pattern, u64, Rule, Topology, Tool) {
    let cells = window.cells();
    let Summary { now, editor, .. } = window.summary();
    (cells, now.generation, now.entry.rule, now.entry.topology, editor.tool)
}

impl User {
    fn command(&mut self, command: Command) {
        self.windows[0].run(command);
    }

    fn press(&mut self, action: Action) {
        self.command(Command::Do(action));
    }

    /// One finger draws a cell, or turns out to be the first of two.
    fn touch(&mut self, end: Gesture) {
        let at = (self.rng.i64(-4..4), self.rng.i64(-4..4));
        self.press(Action::Use(Tool::Draw));
        self.command(Command::PointAtCell(Gesture::Press { at, erases: false }));
        self.command(Command::Point(end));
    }

    fn act(&mut self) {
        let before = self.windows[0].summary().now;
        let (generations, side) = (self.rng.u64(1..4), self.rng.u32(12..20));
        match self.rng.u8(..34) {
            0..8 => self.touch(Gesture::Release),
            8 => {
                self.touch(Gesture::Abandon);
                assert!(self.windows[0].summary().now == before, "a pinch has changed the world");
            }
            9..13 => self.press(Action::Step(generations)),
            13 => self.press(Action::StepBack),
            14 | 15 => self.press(Action::Rewind),
            16 => self.press(Action::Clear),
            17 => self.press(Action::Use(Tool::Move)),
            18 | 19 => self.undo(&before),
            20 => self.press(Action::Redo),
            21 => self.command(Command::ToggleRule { alive: true, neighbours: 4 }),
            22 => {
                let edges = self.rng.choice([Edges::Torus, Edges::Dead, Edges::Open]).unwrap();
                self.command(Command::SetTopology(Topology::new(edges, Size::square(side))));
            }
            23 => {
                let text = format!("x = 0, y = 0\n{}o!", self.rng.u8(3..9));
                self.command(Command::Read(Source::Text(text), Intent::Import));
            }
            24 => {
                self.press(Action::CopyLink);
                self.links.push(self.windows[0].clipboard[1..].to_owned());
            }
            25 => {
                let link = self.rng.choice(&self.links).cloned().unwrap_or_default();
                self.windows[0].workbench().follow_link(&link);
                self.windows[0].settle();
            }
            26 | 27 => self.use_the_list(),
            28 | 29 => self.reopen(true),
            30 => self.reopen(false),
            _ if self.windows.len() < 2 => {
                self.windows.insert(0, Window::visit(self.folder.path(), "", None));
                self.command(Command::DismissOffers);
            }
            _ => self.windows.reverse(),
        }
        let drawing = Drawing::of(&self.windows[0].summary().now);
        if !drawing.1.is_empty() && !self.expected.contains(&drawing) {
            self.expected.push(drawing);
        }
    }

    /// What undo takes off the screen is no longer wanted.
    fn undo(&mut self, before: &Moment) {
        self.press(Action::Undo);
        let (undone, now) = (Drawing::of(before), Drawing::of(&self.windows[0].summary().now));
        if !now.holds(&undone) {
            self.expected.retain(|drawing| *drawing != undone);
        }
    }

    /// Opens one of the earlier drawings, or now and then removes one.
    fn use_the_list(&mut self) {
        self.windows[0].click("Files");
        self.windows[0].workbench().io_tasks.finish();
        self.windows[0].settle();
        let chosen = self.rng.choice(&self.windows[0].summary().drawings.listed).cloned();
        match chosen {
            Some((slot, world)) if self.rng.u8(..5) == 0 => {
                self.command(Command::RemoveDrawing(slot));
                self.expected.retain(|drawing| !Drawing::of(&world.moment).holds(drawing));
            }
            Some((slot, world)) => {
                self.command(Command::Reopen(slot));
                assert_eq!(self.windows[0].cells(), replay(&world.moment));
            }
            None => {}
        }
        self.windows[0].click("Files");
    }

    fn reopen(&mut self, reloads: bool) {
        // The other window is left first, as a tab is when it is hidden.
        for other in &mut self.windows[1..] {
            other.leave();
        }
        let (mut window, folder) = (self.windows.remove(0), self.folder.path());
        let mut before = Some(shown(&mut window));
        let mut window = if reloads {
            window.reload(folder)
        } else {
            let slot = window.leave().world;
            window.close();
            // A world that was only watched gives way to the user's own.
            before.take_if(|_| slot.unwrap().kind == WorldKind::Watched);
            Window::start(folder, None)
        };
        if let Some(before) = before {
            assert_eq!(shown(&mut window), before);
            self.checks[0] += 1;
        }
        self.windows.insert(0, window);
        self.command(Command::DismissOffers);

        let kept = StateStore::at(self.folder.path()).all_drawings();
        let kept = Vec::from_iter(kept.iter().map(|world| Drawing::of(&world.moment)));
        for drawing in &self.expected {
            assert!(kept.iter().any(|kept| kept.holds(drawing)), "lost: {drawing:?}");
            self.checks[1] += 1;
        }
    }
}

#[test]
fn what_reopens_is_what_was_shown_and_every_drawing_can_be_reached() {
    for seed in monkey::seeds(0..1) {
        println!("seed {seed}");
        fastrand::seed(seed);
        let folder = tempfile::tempdir().unwrap();
        let window = Window::start(folder.path(), Some(setup_of(Pattern::default(), TORUS)));
        let (expected, links, checks) = Default::default();
        let rng = Rng::with_seed(seed);
        let mut user = User { folder, windows: vec![window], rng, expected, links, checks };
        (0..ACTS_A_SEED).for_each(|_| user.act());
        user.reopen(false);
        println!("{:?} checks", user.checks);
        assert!(user.checks[0] >= 10 && user.checks[1] >= 50, "it has checked too little");
    }
}
