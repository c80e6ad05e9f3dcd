//! `lifescope scenes`, and the value of `--scene`.

use std::io::Write;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::terminal::{Stdout, print_json};
use crate::library::scenes::{self, Cells, Scene};
use crate::life::Symmetry;
use crate::locale::{Language, tr};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON list, with the options that give each scene in `record`
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Row {
    name: &'static str,
    title: String,
    description: String,
    rule: &'static str,
    speed: f64,
    options: String,
    pictured_at: u64,
}

pub fn parser() -> impl TypedValueParser<Value = &'static Scene> {
    PossibleValuesParser::new(scenes::ALL.iter().map(|scene| scene.name))
        .try_map(|name| scenes::find(&name).ok_or("unknown name"))
}

/// The options of `record` and `view` that give a scene's world and its look.
fn options(scene: &Scene) -> String {
    let Scene { size, colors, palette, .. } = scene;
    let world = format!("--rule {} --size {size}", scene.setup().rule);
    let world = match scene.cells {
        Cells::Pattern(name) => format!("{name} {world}"),
        Cells::Soup { percent, patch, symmetry, seed } => {
            let mut words = format!("{world} --density {percent}% --seed {seed}");
            words.extend(patch.map(|side| format!(" --patch {side}")));
            if symmetry != Symmetry::None {
                words += &format!(" --symmetry {}", symmetry.name());
            }
            words
        }
    };
    format!("{world} --zoom fill --colors {colors} --palette {palette}")
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let rows = Vec::from_iter(scenes::ALL.iter().map(|scene| Row {
        name: scene.name,
        title: tr!(Language::English, scene.title_id()),
        description: tr!(Language::English, scene.description_id()),
        rule: scene.rule,
        speed: scene.speed,
        options: options(scene),
        pictured_at: scene.pictured_at,
    }));
    if args.json {
        return print_json(&rows);
    }
    let (mut out, width) = (Stdout, rows.iter().map(|row| row.name.len()).max().unwrap_or(0));
    for Row { name, rule, description, .. } in rows {
        writeln!(out, "{name:width$}  [{rule}] {description}")?;
    }
    Ok(writeln!(out, "\nWatch one with `lifescope --scene NAME`.")?)
}
