//! The options of `view` that open the window on a show: the tour, a film, or the wall.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;

use super::failure::bad_input;
use super::film_files::read_film;
use super::look_args::LookArgs;
use super::setup::{Plan, WorldArgs};
use crate::library::scenes::Scene;
use crate::life::Size;
use crate::locale::Language;
use crate::viewer::{Playlist, Programme, Show, Speed, Worlds};

/// The grid of a wall's soups, if none is given. On any screen, its cells are large enough to paint.
const WALL_SIZE: Size = Size::new(960, 540);

#[derive(clap::Args)]
#[group(id = "shows", multiple = true, args = ["tour", "film", "director", "kiosk"], conflicts_with_all = ["paused", "zoom", "experiments"])]
pub struct ShowArgs {
    /// Play a captioned tour of Life, in fullscreen, again and again until Esc is pressed
    #[arg(long, conflicts_with_all = ["WorldArgs", "speed", "looping", "colors", "film", "director"])]
    tour: bool,
    /// Play a film file, again and again until Esc is pressed
    #[arg(long, value_name = "FILE", conflicts_with_all = WorldArgs::OF_ONE_WORLD,
          conflicts_with_all = ["scene", "speed", "looping", "director"])]
    film: Option<PathBuf>,
    /// Loop with a camera that finds things to see [default: among the gallery's scenes]
    #[arg(long)]
    director: bool,
    /// The director in fullscreen, for the public to touch; or the tour or a film. Ctrl+Alt+K leaves it
    #[arg(long)]
    pub kiosk: bool,
    /// Show captions in English and French at once
    #[arg(long, requires = "shows")]
    bilingual: bool,
}

impl ShowArgs {
    pub fn is_any(&self) -> bool {
        self.fills_screen() || self.film.is_some() || self.director
    }

    pub fn fills_screen(&self) -> bool {
        self.tour || self.kiosk
    }

    pub fn show(
        &self,
        (world, names_a_world): (&WorldArgs, bool),
        plan: &Plan,
        (scene, speed): (Option<&'static Scene>, Option<Speed>),
        (look, language): (&LookArgs, Language),
    ) -> anyhow::Result<Option<Show>> {
        let programme = match &self.film {
            _ if !self.is_any() => return Ok(None),
            _ if self.tour => Programme::Tour(look.look()),
            Some(path) => {
                Programme::Film(Arc::new(read_film(path, look.look(), language, world.max_memory)?))
            }
            None if !plan.is_soup() || plan.is_on_open_plane() => {
                return Err(bad_input(anyhow!(
                    "the director shows random soups on a grid. Leave out the pattern or --edges open, or \
                     put it in a film file, and give that to --film"
                )));
            }
            None => {
                let soups = Worlds::Soups(plan.options, plan.symmetric_size(WALL_SIZE));
                let usual = if names_a_world { soups } else { Worlds::Gallery };
                Programme::Wall(Playlist {
                    worlds: scene.map_or(usual, Worlds::Scene),
                    look: look.look(),
                    mode: look.colors,
                    palette: look.palette,
                    speed: speed.map(|speed| speed.rate().min(7200.0)),
                })
            }
        };
        Ok(Some(Show {
            programme,
            repeats: true,
            is_locked: self.kiosk,
            is_bilingual: self.bilingual,
        }))
    }
}
