//! The scenes of the gallery. Each is a rule, with the start, the speed and the colours that show it
//! best. `scripts/gallery` makes their pictures and their page of the manual from this list.

use crate::life::{Density, Origin, Setup, Size, Soup, Symmetry, Topology, named_rules};

/// A scene lies on a torus, which the view shows with no bands. So its size is also its zoom.
#[derive(Debug, PartialEq)]
pub struct Scene {
    /// What users type. Its title and description are the messages `scene-NAME` and `scene-NAME-text`.
    pub name: &'static str,
    /// The name of the rule.
    pub rule: &'static str,
    pub size: Size,
    pub cells: Cells,
    /// Generations a second.
    pub speed: f64,
    /// A colour mode and a palette, as the command line spells them.
    pub colors: &'static str,
    pub palette: &'static str,
    /// The generation of its picture.
    pub pictured_at: u64,
}

/// What a scene starts from.
#[derive(Debug, PartialEq)]
pub enum Cells {
    /// `patch` is the side of a square in the middle. Without one, the soup fills the grid.
    Soup { percent: f64, patch: Option<u32>, symmetry: Symmetry, seed: u64 },
    /// A built-in pattern.
    Pattern(&'static str),
}

const fn soup(percent: f64, seed: u64) -> Cells {
    Cells::Soup { percent, patch: None, symmetry: Symmetry::None, seed }
}

const fn patch(side: u32, symmetry: Symmetry, percent: f64, seed: u64) -> Cells {
    Cells::Soup { percent, patch: Some(side), symmetry, seed }
}

const fn kaleidoscope(percent: f64, seed: u64) -> Cells {
    Cells::Soup { percent, patch: None, symmetry: Symmetry::Mirror8, seed }
}

/// A grid in the shape of a wide screen.
const fn wide(width: u32) -> Size {
    Size::new(width, width * 9 / 16)
}

const fn scene(
    name: &'static str,
    (rule, size, cells): (&'static str, Size, Cells),
    (speed, colors, palette): (f64, &'static str, &'static str),
    pictured_at: u64,
) -> Scene {
    Scene { name, rule, size, cells, speed, colors, palette, pictured_at }
}

const JADE: &str = "020a14,0a3550,1f8a70,ffb340,fff2c0";

/// In the order in which they are shown.
#[rustfmt::skip]
pub static ALL: &[Scene] = &[
    scene("butterfly", ("Day & Night", Size::square(480), kaleidoscope(50.0, 1)), (30.0, "history", "ember"), 500),
    scene("kaleidoscope", ("DryLife", Size::square(400), kaleidoscope(15.0, 3)), (30.0, "history", "ice"), 250),
    scene("embers", ("Life", wide(960), soup(25.0, 7)), (60.0, "activity", "ember"), 900),
    scene("coral", ("Coral", wide(400), patch(24, Symmetry::None, 40.0, 1)), (120.0, "history", "ember"), 2700),
    scene("islands", ("Day & Night", wide(640), soup(50.0, 1)), (60.0, "history", JADE), 800),
    scene("labyrinth", ("Mazectric", Size::square(200), patch(10, Symmetry::Rotate4, 50.0, 1)), (30.0, "history", "aurora"), 255),
    scene("fireflies", ("Life", wide(96), soup(30.0, 2)), (8.0, "age", "aurora"), 60),
    scene("pinwheel", ("Life without Death", Size::square(480), patch(16, Symmetry::Rotate4, 30.0, 4)), (60.0, "history", "ice"), 800),
    scene("marble", ("Anneal", wide(960), soup(50.0, 1)), (60.0, "history", "ice"), 500),
    scene("carpet", ("Serviettes", Size::square(200), patch(4, Symmetry::Mirror8, 100.0, 1)), (8.0, "history", "ember"), 125),
    scene("diamonds", ("Diamoeba", wide(640), soup(48.0, 1)), (60.0, "history", "aurora"), 400),
    scene("spacefiller", ("Life", Size::square(320), Cells::Pattern("spacefiller")), (30.0, "history", "aurora"), 390),
    scene("nebula", ("Amoeba", wide(640), soup(16.0, 1)), (30.0, "history", "ice"), 500),
    scene("circuit", ("H-trees", Size::square(255), patch(1, Symmetry::Mirror8, 100.0, 1)), (15.0, "history", JADE), 124),
    scene("swarm", ("Morley", Size::square(320), patch(320, Symmetry::Rotate4, 35.0, 1)), (8.0, "age", "ember"), 60),
    scene("inkblot", ("Stains", Size::square(480), kaleidoscope(8.0, 1)), (15.0, "history", "silver"), 300),
    scene("gems", ("Gems", wide(480), soup(15.0, 2)), (30.0, "activity", "ice"), 500),
    scene("rivers", ("Holstein", wide(480), soup(50.0, 2)), (60.0, "history", "ember"), 500),
    scene("lichen", ("Life without Death", wide(640), soup(0.8, 1)), (30.0, "history", "aurora"), 330),
    scene("stars", ("Life", wide(3840), soup(25.0, 7)), (360.0, "activity", "ember"), 2500),
];

pub fn find(name: &str) -> Option<&'static Scene> {
    ALL.iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
}

/// The scene that a world of this name comes from: see [`Scene::world_name`].
pub fn of_world(name: Option<&str>) -> Option<&'static Scene> {
    find(name?.strip_prefix(WORLD_PREFIX)?)
}

const WORLD_PREFIX: &str = "Scene: ";

impl Scene {
    /// The name of its world. That is saved and linked with the world, which so keeps its look.
    pub fn world_name(&self) -> String {
        format!("{WORLD_PREFIX}{}", self.name)
    }

    pub fn title_id(&self) -> String {
        format!("scene-{}", self.name)
    }

    pub fn description_id(&self) -> String {
        format!("scene-{}-text", self.name)
    }

    pub fn setup(&self) -> Setup {
        self.setup_with_seed(None)
    }

    /// A soup is sown with this seed, if one is given.
    pub fn setup_with_seed(&self, other_seed: Option<u64>) -> Setup {
        const TESTED: &str = "the tests open every scene";
        let origin = match self.cells {
            Cells::Soup { percent, patch, symmetry, seed } => {
                let density = Density::new(percent / 100.0).expect(TESTED);
                let size = patch.map_or(self.size, Size::square);
                Origin::Soup(Soup {
                    symmetry,
                    ..Soup::new(other_seed.unwrap_or(seed), density, size)
                })
            }
            Cells::Pattern(name) => {
                let cells = super::find(name).and_then(|file| file.placed_as_drawn(self.size).ok());
                Origin::Pattern(cells.expect(TESTED))
            }
        };
        let rule = named_rules::find(self.rule).expect(TESTED);
        Setup { rule, ..Setup::life(origin, Topology::Torus(self.size)) }
    }
}
