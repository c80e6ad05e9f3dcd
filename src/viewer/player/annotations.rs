//! What the experiments draw over the player's picture, in the window and in what it saves.

use std::sync::Arc;

use crate::film::Legend;
use crate::locale::Language;
use crate::render::{Overlay, Spotlight};
use crate::view::{Panes, View};
use crate::world::World;
use crate::world::ensemble::Ensemble;

#[derive(Default)]
pub struct Annotations {
    pub language: Language,
    /// The height of a line of text, in pixels.
    pub unit: f32,
    pub spotlight: Option<Arc<Spotlight>>,
}

impl Annotations {
    /// `view` is that of each pane.
    pub fn overlay(
        &self,
        (ensemble, lead): (&Ensemble, &World),
        panes: Panes,
        view: &View,
    ) -> Overlay {
        let (language, unit, mut overlay) = (self.language, self.unit, Overlay::default());
        self.spotlight.iter().for_each(|spotlight| spotlight.add_to(&mut overlay, view, unit));
        // A twin's differences have the same colour as what a census has lit, and would drown it.
        if self.spotlight.is_none() || ensemble.twin().is_none() {
            overlay.0.extend(Legend { panes, unit, language }.overlay(ensemble, lead, view).0);
        }
        overlay
    }
}
