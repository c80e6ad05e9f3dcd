//! Describes a world so that it can be made again: in a manifest, or as a command line.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::formats::{OutputFormat, PatternFile, is_unprintable};
use crate::life::{Origin, Pattern, Rule, Setup, Soup, Symmetry, Topology};
use crate::view::{Look, View};
use crate::world::ensemble::Variation;

/// A manifest holds the cells of a pattern up to this population, and a checksum of any.
const MAX_EMBEDDED_CELLS: u64 = 100_000;

#[derive(Clone)]
pub struct Recipe {
    /// The pattern's file or name, as the user gave it.
    pub source: Option<PathBuf>,
    pub soup: Option<Soup>,
    pattern: Value,
    rule: Rule,
    topology: Topology,
    /// For a world on the open plane.
    max_memory: Option<u64>,
    generation: u64,
    /// Whether a full open grid goes on with dead edges.
    pub close_when_full: bool,
    /// Whether each cell of this world was made a metapixel.
    pub has_metapixels: bool,
    /// Its twin, or the rules that are shown beside it.
    pub variations: Vec<Variation>,
    /// For a recording of the window: its first generation, and whether the world had been edited.
    pub filmed_from: Option<(u64, bool)>,
}

impl Recipe {
    pub fn new(setup: &Setup, source: Option<PathBuf>, close_when_full: bool) -> Self {
        let pattern = match &setup.origin {
            Origin::Soup(_) => Value::Null,
            Origin::Pattern(cells) => describe(cells, setup),
        };
        let Setup { rule, topology, generation, .. } = *setup;
        Self {
            source,
            soup: setup.origin.soup(),
            pattern,
            rule,
            topology,
            max_memory: topology.is_open().then_some(setup.max_memory.0),
            generation,
            close_when_full,
            has_metapixels: false,
            variations: Vec::new(),
            filmed_from: None,
        }
    }

    pub(super) fn json(&self) -> Value {
        let soup = self.soup.map(|soup| {
            json!({
                "version": 1,
                "seed": soup.seed,
                "density": soup.density_text(),
                "size": soup.size.to_string(),
                "symmetry": soup.symmetry.name(),
            })
        });
        let mut world = json!({
            "soup": soup,
            "pattern": self.pattern,
            "rule": self.rule.to_string(),
            "edges": self.topology.edges().to_string(),
            "size": self.topology.size().map(|size| size.to_string()),
            "max_memory": self.max_memory,
            "when_full": if self.close_when_full { "dead" } else { "stop" },
            "generation": self.generation,
        });
        if self.has_metapixels {
            world["metapixel"] = true.into();
        }
        let mut rules = Vec::new();
        for variation in &self.variations {
            match variation {
                Variation::Twin((x, y)) => world["twin"] = json!([x, y]),
                Variation::Rule(rule) => rules.push(rule.to_string()),
            }
        }
        if !rules.is_empty() {
            world["compare"] = rules.into();
        }
        if let Some((generation, is_edited)) = self.filmed_from {
            world["recorded_from"] = generation.into();
            world["edited"] = is_edited.into();
        }
        world
    }

    /// The `record` command whose first frame is this view of this generation.
    pub fn command(&self, generation: u64, view: &View, step: f64) -> String {
        let mut line = "lifescope record".to_owned();
        if let Some(source) = &self.source {
            let is_like_option = source.as_os_str().as_encoded_bytes().starts_with(b"-");
            let folder = Path::new(if is_like_option { "." } else { "" });
            line += &format!(" {}", quoted(&folder.join(source)));
        }
        let size = self.topology.size().or(self.soup.map(|soup| soup.size));
        line.extend(size.map(|size| format!(" --size {size}")));
        line += &format!(" --edges {} --rule {}", self.topology.edges(), self.rule);
        if let Some(max_memory) = self.max_memory {
            line += &format!(" --max-memory {max_memory}");
            line.extend(self.close_when_full.then_some(" --when-full dead"));
        }
        if let Some(soup) = self.soup {
            line += &format!(" --seed {} --density {}", soup.seed, soup.density_text());
            line.extend((size != Some(soup.size)).then(|| format!(" --patch {}", soup.size)));
            if soup.symmetry != Symmetry::None {
                line += &format!(" --symmetry {}", soup.symmetry.name());
            }
        }
        line.extend(self.variations.iter().map(|variation| match variation {
            Variation::Twin((x, y)) => format!(" --twin {x},{y}"),
            Variation::Rule(rule) => format!(" --compare {rule}"),
        }));
        let Look { mode, palette, grid_lines, glow, flash, .. } = view.look;
        line += &format!(" --colors {} --palette {palette}", mode.name());
        line.extend((!grid_lines).then_some(" --no-grid-lines"));
        line.extend((glow != Look::default().glow).then(|| format!(" --glow {glow}")));
        line.extend(flash.then_some(" --flash"));
        // Enough digits for a hundredth of a pixel.
        let (center, zoom) = (view.camera.center, view.camera.zoom as f32);
        let digits = (f64::from(zoom).log10().ceil() + 2.0).max(0.0) as usize;
        format!(
            "{line} --start {} --zoom {zoom} --center {center:.digits$} --resolution {} --step {} --frames 300 --output frames",
            generation - self.generation,
            view.size,
            step as f32,
        )
    }
}

/// One word for a shell. The line is pasted into a terminal as text, so control characters and
/// bytes that are not UTF-8 are spelled as escapes.
fn quoted(path: &Path) -> String {
    match path.to_str().filter(|text| !text.contains(is_unprintable)) {
        Some(text) => shlex::try_quote(text).unwrap_or_default().into_owned(),
        None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

fn describe(cells: &Pattern, setup: &Setup) -> Value {
    let mut checksum = flate2::Crc::new();
    let file = PatternFile::positioned(cells.clone(), setup.rule, setup.topology, setup.generation);
    if OutputFormat::able_to_hold(cells) == OutputFormat::RLE {
        for run in cells.runs() {
            let fields = [run.x.to_le_bytes(), run.y.to_le_bytes(), run.length.to_le_bytes()];
            checksum.update(fields.as_flattened());
        }
    } else {
        // The first line has the program's version.
        file.to_text().lines().skip(1).for_each(|line| checksum.update(line.as_bytes()));
    }
    let rle = (cells.population() <= MAX_EMBEDDED_CELLS).then(|| file.to_rle());
    json!({ "population": cells.population(), "crc32": checksum.sum(), "rle": rle })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_quoted_with_no_control_characters() {
        assert_eq!(quoted("my gun.rle".as_ref()), "'my gun.rle'");
        assert_eq!(quoted("it's\n\x1b\u{202e}".as_ref()), r"$'it\'s\n\x1b\xe2\x80\xae'");
    }

    #[cfg(unix)]
    #[test]
    fn a_shell_gets_back_a_name_that_is_not_utf_8() {
        use std::os::unix::ffi::OsStrExt;
        let name = b"caf\xe9's 1.rle";
        let script = format!("printf %s {}", quoted(std::ffi::OsStr::from_bytes(name).as_ref()));
        let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
        assert_eq!(output.stdout, name);
    }
}
