//! The experiments that have a state of their own: the census of the world, and the atlas of rules.
//!
//! The [`Lab`] is a part of the workbench. It works a little in each frame, and the panels show it. The twin
//! and the comparison of rules are the player's, as they step with its world. This folder may use
//! `analysis`, `atlas` and `render`, and never changes the world.

mod atlas;
mod census;

pub use atlas::AtlasDesk;
pub use census::{CensusDesk, Counted, Lit};

use crate::atlas::Tile;
use crate::life::Rule;

/// What the panel of the experiments asks for, beyond the actions.
#[derive(Clone, Copy)]
pub enum Request {
    /// Shows a rule beside the world's own, or no longer.
    Compare(Rule, bool),
    /// Lights up a part of the census, or nothing.
    Light(Option<Lit>),
    /// Goes to the next object of a kind.
    FlyTo(usize),
    /// Runs a rule of the atlas as the world.
    Open(Tile),
    /// Takes the camera of the atlas to a close-up of a tile.
    Find(Tile),
    /// Gives the arrow keys back to the cell cursor.
    EndWalk,
}

#[derive(Default)]
pub struct Lab {
    pub census: CensusDesk,
    pub atlas: AtlasDesk,
}

impl Lab {
    pub fn has_work(&self) -> bool {
        self.census.progress().is_some() || self.atlas.has_work()
    }
}
