//! Thousands of random commands, keys and clicks, with the cells compared to the reference
//! engine's as it goes. `LIFESCOPE_MONKEY_SEEDS=100..200` tries other seeds.

use std::ops::Range;

use fastrand::Rng;
use glam::DVec2;

use super::*;
use crate::life::reference::evolve;
use crate::life::{Density, Edges, Rule, SoupShape, Symmetry, named_rules};
use crate::locale::phrase;
use crate::viewer::action::Tab;
use crate::viewer::editor::HeldPattern;
use crate::world::timeline::{Moment, replay};

const COMMANDS_A_SEED: u32 = 1500;
/// The most cell updates that the reference engine is asked for at once.
const AFFORDABLE: u64 = 3_000_000;
const PASTED: [&str; 5] = [
    "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    "x = 2, y = 1, rule = B02/S1:P9,7\n2o!",
    "xp2_7",
    "x = 3, y",
    "",
];

struct Monkey {
    window: Window,
    rng: Rng,
    /// How often it has compared cells, of which some were alive.
    comparisons: u32,
}

impl Monkey {
    fn size(&mut self) -> Size {
        let width = *self.rng.choice(&[1, 2, 9, 31, 64, 127, 129]).unwrap();
        Size::new(width, self.rng.u32(1..40))
    }

    fn pixel(&mut self) -> DVec2 {
        let size = self.window.harness.ctx.content_rect().size();
        DVec2::new(self.rng.f64() * f64::from(size.x), self.rng.f64() * f64::from(size.y))
    }

    /// A random action, other than those that open a file dialog or start a program.
    fn action(&mut self) -> Action {
        let all = action::entries().map(|entry| entry.0);
        let all: Vec<_> = all
            .filter(|it| !matches!(it, Action::Open | Action::Save | Action::WriteReport))
            .collect();
        match self.rng.choice(all).unwrap() {
            // The lesson hides the world, and writing pictures is slow.
            Action::ToggleLesson | Action::Screenshot | Action::ToggleRecording
                if self.rng.u8(..4) > 0 =>
            {
                Action::Undo
            }
            // The tour hides the world too, and a scene is too large for the reference engine.
            Action::ToggleTour
            | Action::ToggleDirector
            | Action::TogglePreview
            | Action::NextScene
            | Action::PreviousScene
            | Action::Metapixels
            | Action::ToggleAtlas
            | Action::Surprise
                if self.rng.u8(..4) > 0 =>
            {
                Action::Redo
            }
            action => action,
        }
    }

    fn command(&mut self) -> Command {
        let (at, size, rng) = (self.pixel(), self.size(), &mut self.rng);
        match rng.u8(..40) {
            0 => Command::GoTo(rng.u64(..60)),
            1 => Command::SetSpeed(Speed::of_rate(1.0 + 200.0 * rng.f64())),
            2 => Command::Pan(at / 4.0 - 60.0),
            3 => Command::Zoom { factor: (4.0 * rng.f64() - 2.0).exp2(), at: Some(at) },
            4..7 => Command::Point(Gesture::Press { at, erases: rng.u8(..4) == 0 }),
            7..9 => Command::Point(Gesture::Drag(at)),
            9 => Command::Point(if rng.bool() { Gesture::Release } else { Gesture::Abandon }),
            10 => Command::MoveCursor { by: (rng.i64(-9..9), rng.i64(-9..9)), selects: rng.bool() },
            11 => {
                let cells = soup(rng.u64(..), 0.5, Size::new(5, 4)).to_pattern();
                let title = phrase!("cells", count = 1u32);
                Command::Hold(HeldPattern::new(cells, title, Some(Rule::LIFE)))
            }
            12 => Command::SetRule(Rule::from_masks(rng.u16(..) & rng.u16(..), rng.u16(..))),
            13 => Command::ToggleRule { alive: rng.bool(), neighbours: rng.u32(..=8) },
            14 => Command::SetTopology(Topology::new(
                rng.choice([Edges::Torus, Edges::Dead, Edges::Open]).unwrap(),
                size,
            )),
            15 => Command::SetDensity(Density::new(rng.f64()).unwrap()),
            16 => {
                Command::Read(Source::Text(rng.choice(PASTED).unwrap().to_owned()), Intent::Paste)
            }
            17 => Command::CancelLongTask,
            18 => Command::Do(Action::Step(rng.u64(1..14))),
            19 => Command::PickRule(rng.choice(named_rules::ALL).unwrap().rule),
            20 => {
                let (symmetry, patch) =
                    (rng.choice(Symmetry::ALL).unwrap().1, rng.bool().then_some(size));
                Command::SetShape(SoupShape { symmetry, patch })
            }
            21 if rng.u8(..4) == 0 => {
                let rule = Rule::from_masks(rng.u16(..) & rng.u16(..) & !6, rng.u16(..));
                Command::Lab(crate::viewer::lab::Request::Compare(rule, true))
            }
            _ => Command::Do(self.action()),
        }
    }

    fn act(&mut self) {
        match self.rng.u16(..500) {
            0 => self.window.lose_device(GpuError::Lost),
            1 => {
                let (_, engine) = self.rng.choice(EngineChoice::ALL).unwrap();
                self.window.command(Command::SetEngine(engine));
            }
            2..8 => {
                let sides = [0.0, 1.0, 40.0, 360.0, 640.0, 640.0, 900.0];
                let size = [(); 2].map(|()| self.rng.choice(sides).unwrap());
                self.window.harness.set_size(size.into());
            }
            8..50 => self.click(),
            _ => {
                let command = self.command();
                self.window.command(command);
            }
        }
        // Several commands can come before the engine has done any.
        if self.rng.u8(..3) == 0 {
            self.window.frame();
        }
    }

    fn click(&mut self) {
        self.window.frame();
        let (pos, ui_state) =
            (Pos2::from(self.pixel().as_vec2().to_array()), self.window.summary().ui_state);
        // There, a click could open a dialog of the desktop.
        let open = Action::Open.name(ui_state.language);
        let is_near = |it: egui_kittest::Node| it.rect().expand(20.0).contains(pos);
        let is_risky = ui_state.tab == Some(Tab::Files)
            || self.window.harness.query_all_by_label(&open).any(is_near);
        if !is_risky {
            self.window.harness.input_mut().events.extend(click_events(pos));
            self.window.frame();
        }
    }

    /// Compares the cells with what their history leads to, and then a step and its way back.
    fn compare(&mut self) {
        let window = &mut self.window;
        if window.summary().ui_state.has_show {
            window.command(Command::Do(Action::ToggleTour));
        }
        if window.summary().lab.atlas.is_open {
            window.command(Command::Do(Action::ToggleAtlas));
        }
        window.until(|window| {
            let timeline = &window.player().timeline;
            timeline.is_settled() || cost(&timeline.now()) > AFFORDABLE
        });
        let now = window.summary().now;
        if cost(&now) > AFFORDABLE {
            let size = self.size();
            return self.window.workbench().session.open(soup_of(size).into());
        }
        let cells = window.cells();
        assert_eq!(cells, replay(&now), "at generation {}", now.generation);
        self.comparisons += u32::from(cells.population() > 0);
        let is_paused = |it: &Window| !it.summary().is_running && it.summary().recorded.is_none();
        if is_paused(window) {
            window.settle();
        }
        // A surprise may have been found meanwhile, and runs.
        if !is_paused(window) {
            return;
        }
        let (now, cells) = (window.summary().now, window.cells());
        let Some(size) = now.entry.topology.size().filter(|_| cost(&now) <= AFFORDABLE) else {
            return;
        };
        window.run(Command::Do(Action::Step(1)));
        let next = evolve(now.entry.rule, now.entry.topology.edges(), size.centred(), &cells, 1);
        assert_eq!((window.generation(), window.cells()), (now.generation + 1, next));
        window.run(Command::Do(Action::StepBack));
        assert_eq!((window.generation(), window.cells()), (now.generation, cells));
    }
}

/// No fewer than the cell updates of a replay.
fn cost(now: &Moment) -> u64 {
    let edits = now.history().filter_map(|end| end.entry.parent.as_ref()?.1.extent());
    let touched = edits.fold(now.start().setup.origin.extent(), |all, rect| all.union(rect));
    let reach = |side: u64| side.saturating_add(2 * now.generation);
    let plane = reach(touched.width).saturating_mul(reach(touched.height));
    let areas = now.history().map(|end| end.entry.topology.size().map_or(plane, Size::area));
    areas.max().unwrap_or(0).saturating_mul(now.generation + now.entry.depth as u64 + 1)
}

/// The usual seeds, unless the environment names others.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(seeds) = std::env::var("LIFESCOPE_MONKEY_SEEDS") else { return usual };
    let (first, end) = seeds.split_once("..").expect("seeds are given as FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn a_monkey_cannot_make_the_cells_differ_from_the_reference() {
    let usual = match EngineChoice::for_tests() {
        EngineChoice::Gpu => 0..1,
        EngineChoice::HashLife => 4..5,
        _ => 2..3,
    };
    for seed in seeds(usual) {
        println!("seed {seed}");
        // The viewer draws the seeds of its soups from this.
        fastrand::seed(seed);
        let folder = tempfile::tempdir().unwrap();
        let preferences =
            Preferences { max_memory: Bytes(1 << 20), ..preferences(Some(folder.path())) };
        let opening = Opening::Given(soup_of(Size::new(40, 30)).into());
        let mut window = Window::on(&Gpu::for_tests().apart(), opening, preferences);
        window.harness.set_size([640.0, 480.0].into());
        window.workbench().io_tasks.folder = folder.path().to_owned();
        let mut monkey = Monkey { window, rng: Rng::with_seed(seed), comparisons: 0 };
        for command in 1..=COMMANDS_A_SEED {
            monkey.act();
            if command % 15 == 0 {
                monkey.compare();
            }
        }
        println!("{} comparisons", monkey.comparisons);
        assert!(monkey.comparisons >= 20, "it has checked too little");
        monkey.window.close();
    }
}

crate::engine::on_engines!(
    [gpu, cpu, hashlife][a_monkey_cannot_make_the_cells_differ_from_the_reference]
);
