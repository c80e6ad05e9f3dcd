//! The options that say how a world is drawn.

use super::values::{decimal, one_of};
use crate::view::{Look, Mode, Palette};

#[derive(clap::Args)]
#[command(next_help_heading = "Colours")]
pub struct LookArgs {
    /// What the colours show [default: activity]
    #[arg(long, alias = "colours", value_name = "MODE", value_parser = one_of(&Mode::ALL))]
    pub colors: Option<Mode>,
    #[arg(long, help = format!(
        "{}, or your own colours such as 001020,80ff80 [default: ember]", Palette::names()))]
    pub palette: Option<Palette>,
    /// Strength of the bloom and the trails, from 0 for none to 4 [default: 1]
    #[arg(long, value_name = "X", value_parser = glow)]
    glow: Option<f32>,
    /// Draw no grid lines when zoomed in
    #[arg(long)]
    no_grid_lines: bool,
    /// Under a rule with B0, show odd generations too. The flashes can cause seizures
    #[arg(long)]
    flash: bool,
}

impl LookArgs {
    pub fn look(&self) -> Look {
        self.over(Look::default())
    }

    /// What was not given is as in `usual`.
    pub fn over(&self, usual: Look) -> Look {
        Look {
            mode: self.colors.unwrap_or(usual.mode),
            palette: self.palette.unwrap_or(usual.palette),
            grid_lines: usual.grid_lines && !self.no_grid_lines,
            glow: self.glow.unwrap_or(usual.glow),
            flash: self.flash,
            is_bare: false,
        }
    }
}

fn glow(text: &str) -> Result<f32, String> {
    let (least, most) = Look::GLOWS.into_inner();
    let glow = decimal(text).map(|glow| glow as f32).filter(|glow| Look::GLOWS.contains(glow));
    glow.ok_or_else(|| format!("expected a number from {least} (no glow) to {most}, such as 0.5"))
}
