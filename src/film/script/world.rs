//! Finds the world that a scene's table describes, and describes a world in such a table.

use std::fs::File;
use std::io::BufReader;

use super::scene::one_of;
use super::{Context, SceneTable, Value};
use crate::formats::{self, PatternFile, apgcode};
use crate::library::metapixel::LifeInLife;
use crate::library::{self, scenes};
use crate::life::{Cell, Origin, Rule, Setup, Symmetry};
use crate::start::values::{self, EDGES};
use crate::start::{Conflict, DEFAULT_SIZE, METAPIXEL_SIZE, PICTURE_SIZE, Picture, WorldOptions};
use crate::units::parse_whole;

impl SceneTable {
    /// For metapixels, it also gives where a close-up should look. A soup with no seed takes the scene's
    /// `number`, so that a film is the same each time.
    pub(super) fn world(
        &self,
        number: usize,
        gallery: Option<&scenes::Scene>,
        context: Context,
        warnings: &mut Vec<String>,
    ) -> Result<(Setup, Option<Cell>), String> {
        let starts = [
            ("pattern", self.pattern.is_some()),
            ("cells", self.cells.is_some()),
            ("text", self.text.is_some()),
            ("image", self.image.is_some()),
            ("gallery", self.gallery.is_some()),
        ];
        let mut given = starts.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| name);
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            return Err(format!(
                "it has both `{first}` and `{second}`. Leave out one or the other"
            ));
        }
        let options = self.options()?;
        let setup = match (gallery, self.file(options, context)?) {
            (Some(scene), _) => {
                let WorldOptions { size, rule, edges, density, patch, symmetry, seed, .. } =
                    options;
                if size.or(patch).is_some()
                    || rule.is_some()
                    || edges.is_some()
                    || density.is_some()
                    || symmetry.is_some()
                {
                    return Err(
                        "a scene of the gallery has its own world, and takes only a `seed`"
                            .to_owned(),
                    );
                }
                Ok(scene.setup_with_seed(seed))
            }
            (None, Some(file)) => {
                warnings.extend(file.warnings.iter().map(ToString::to_string));
                options.with_pattern(file)
            }
            (None, None) => {
                let size = if options.metapixel { METAPIXEL_SIZE } else { DEFAULT_SIZE };
                options.with_soup(number as u64, size)
            }
        };
        let setup = Setup { max_memory: context.max_memory, ..setup.map_err(spelled)? };
        if !options.metapixel {
            return Ok((setup, None));
        }
        let large =
            LifeInLife::of(setup).map_err(|error| format!("{error}. Give a smaller `size`"))?;
        Ok((large.setup, Some(large.focus)))
    }

    fn options(&self) -> Result<WorldOptions, String> {
        let seed = |text: &str| parse_whole(text).ok_or("expected a whole number".to_owned());
        let rule = self.rule.as_deref().map(|text| text.parse::<Rule>());
        Ok(WorldOptions {
            size: read("size", &self.size, values::size)?,
            rule: rule.transpose().map_err(|error| error.to_string())?,
            edges: one_of("edges", self.edges.as_deref(), &EDGES)?,
            density: read("density", &self.density, values::density)?,
            seed: read("seed", &self.seed, seed)?,
            patch: read("patch", &self.patch, values::size)?,
            symmetry: one_of("symmetry", self.symmetry.as_deref(), &Symmetry::ALL)?,
            metapixel: self.metapixel.unwrap_or(false),
        })
    }

    /// The first cells, unless they are a soup.
    fn file(&self, options: WorldOptions, context: Context) -> Result<Option<PatternFile>, String> {
        let open = |name: &str| File::open(context.folder.join(name)).map(BufReader::new);
        let grid =
            options.size.unwrap_or(if options.metapixel { METAPIXEL_SIZE } else { PICTURE_SIZE });
        let (origin, file) = if let Some(text) = &self.cells {
            ("cells", formats::read(text.as_bytes()).map_err(|error| error.to_string()))
        } else if let Some(text) = &self.text {
            let picture = Picture::of_words(&text.words().in_languages(&[context.language]));
            ("text", picture.and_then(|it| it.on_grid(grid)).map_err(|error| error.to_string()))
        } else if let Some(name) = &self.image {
            let source =
                open(name).map_err(|error| format!("cannot open {name:?}: {error}. {BESIDE}"))?;
            let file = Picture::of_image(source).and_then(|it| it.on_grid(grid));
            (&**name, file.map_err(|error| error.to_string()))
        } else if let Some(name) = &self.pattern {
            let file = match open(name).ok().filter(|_| !context.folder.join(name).is_dir()) {
                Some(source) => formats::read(source),
                None if apgcode::is_code(name) => formats::read(name.as_bytes()),
                None => Ok(library::find(name).ok_or_else(|| match library::suggest(name) {
                    Some(near) => {
                        format!("{name:?} is no file or built-in pattern. Did you mean {near:?}?")
                    }
                    None => format!("{name:?} is no file or built-in pattern. {BESIDE}"),
                })?),
            };
            (&**name, file.map_err(|error| error.to_string()))
        } else {
            return Ok(None);
        };
        file.map(Some).map_err(|error| format!("{origin}: {error}"))
    }

    /// A table that has only this world.
    pub fn of_world(setup: &Setup) -> Self {
        let text = |value: &dyn ToString| Some(Value::Text(value.to_string()));
        let Setup { ref origin, rule, topology, generation, .. } = *setup;
        match origin {
            Origin::Pattern(cells) => {
                let file = PatternFile::positioned(cells.clone(), rule, topology, generation);
                Self { cells: Some(file.to_text()), ..Self::default() }
            }
            Origin::Soup(soup) => Self {
                size: text(&topology.size().unwrap_or(soup.size)),
                rule: Some(rule.to_string()),
                edges: Some(topology.edges().to_string()),
                density: text(&soup.density_text()),
                seed: text(&soup.seed),
                patch: text(&soup.size)
                    .filter(|_| topology.size().is_some_and(|it| it != soup.size)),
                symmetry: (soup.symmetry != Symmetry::None).then(|| soup.symmetry.name().into()),
                ..Self::default()
            },
        }
    }
}

const BESIDE: &str = "A path counts from the folder of the film file";

fn read<T>(
    field: &str,
    value: &Option<Value>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let text = value.as_ref().map(|value| match value {
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Text(text) => text.clone(),
    });
    text.map(|text| parse(&text).map_err(|error| format!("{field} = {text}: {error}"))).transpose()
}

fn spelled(conflict: Conflict) -> String {
    conflict.spelled(|name, value| match value {
        Some(value) => format!("`{name} = {value:?}`"),
        None => format!("`{name}`"),
    })
}
