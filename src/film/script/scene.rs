//! Checks a scene's table, and makes the scene. An error says what is wrong, and how to mend it.

use std::ops::Range;

use super::{Context, ExplainTable, KeyframeTable, SceneTable, Text};
use crate::film::caption::{Caption, spans};
use crate::film::marks::{Explanation, LEGIBLE_ZOOM};
use crate::film::toml_file::Whole;
use crate::film::track::{Track, ZoomField};
use crate::film::{Motion, Scene, Schedule, TICKS_A_SECOND};
use crate::library::scenes;
use crate::life::Rect;
use crate::view::{Look, Mode, Point};

/// A day.
const MAX_SECONDS: f64 = 86_400.0;
/// Generations a second, in a scene that gives no other clue.
const USUAL_SPEED: f64 = 30.0;

impl SceneTable {
    pub(super) fn scene(
        &self,
        number: usize,
        context: Context,
        warnings: &mut Vec<String>,
    ) -> Result<Scene, String> {
        let last_time = self.keyframes.last().map(|key| key.time);
        let seconds = self.seconds.or(last_time).filter(|&it| it > 0.0 && it <= MAX_SECONDS);
        let seconds = seconds.ok_or("it needs a length of up to a day, such as `seconds = 10`")?;
        let fade = Some(self.fade.unwrap_or(0.0)).filter(|fade| (0.0..=seconds).contains(fade));
        let fade = fade
            .ok_or_else(|| format!("its fade must be from 0 to its length, which is {seconds}"))?;
        let length = seconds * TICKS_A_SECOND;

        let gallery = self.gallery.as_deref().map(|name| {
            let names = Vec::from_iter(scenes::ALL.iter().map(|scene| scene.name)).join(", ");
            scenes::find(name).ok_or(format!("the gallery has no {name:?}. It has {names}"))
        });
        let gallery = gallery.transpose()?;
        let (setup, focus) = self.world(number, gallery, context, warnings)?;
        let keys = self.all_keyframes(seconds, gallery.is_some())?;
        let start = self.start.map_or(0, |Whole(start)| start);
        // The first frame's cells are known here, so the camera need not depend on where playing began.
        let middle = Point::middle(setup.topology.grid().unwrap_or(setup.origin.extent()));
        let schedule = Schedule {
            start,
            motion: Motion::Track(self.track(&keys, gallery.map_or(USUAL_SPEED, |it| it.speed))?),
            follow: self.follow.unwrap_or(false),
            focus: focus.map(Point::of_cell).or((start == 0).then_some(middle)),
            is_scaled: true,
        };
        let timed = || keys.iter().map(|key| (key.time * TICKS_A_SECOND, key));
        let texts = timed().filter_map(|(time, key)| Some((time, key.caption.as_ref()?)));
        let tables = timed().filter_map(|(time, key)| Some((time, key.explain.as_ref()?)));
        let mut captions: Vec<_> = spans(texts, length).map(caption).collect::<Result<_, _>>()?;
        captions.retain(|caption| caption.words.0.iter().any(|text| !text.trim().is_empty()));
        let mut explanations: Vec<_> =
            spans(tables, length).map(explanation).collect::<Result<_, _>>()?;
        explanations.retain(|it| it.ring.is_some() || it.shows_counts || it.shows_marks);
        let mut cameras = keys.iter().filter(|key| key.zoom.is_some()).peekable();
        if !explanations.is_empty()
            && cameras.peek().is_some()
            && cameras.all(KeyframeTable::is_too_far_to_explain)
        {
            warnings.push(format!(
                "its cells are too small for `explain`. Give a zoom of {LEGIBLE_ZOOM} or more"
            ));
        }
        Ok(Scene {
            fade: fade * TICKS_A_SECOND,
            captions,
            explanations,
            shows_figures: self.figures.unwrap_or(false),
            has_motion_blur: self.motion_blur.unwrap_or(false),
            ..Scene::new(setup, self.look(gallery, context.look)?, schedule, length)
        })
    }

    /// The scene's own camera and caption are a keyframe at its start. A scene of the gallery fills the frame.
    fn all_keyframes(&self, seconds: f64, fills: bool) -> Result<Vec<KeyframeTable>, String> {
        let has_camera = self.keyframes.iter().any(|key| key.zoom.is_some());
        let fill = (fills && !has_camera).then(|| ZoomField::Word("fill".to_owned()));
        let (zoom, center) = (self.zoom.clone().or(fill), self.center.clone());
        let first =
            KeyframeTable { zoom, center, caption: self.caption.clone(), ..Default::default() };
        let mut earlier = -f64::MIN_POSITIVE;
        for &KeyframeTable { time, .. } in &self.keyframes {
            if !(0.0..=seconds).contains(&time) {
                return Err(format!(
                    "the keyframe at time {time} lies outside the scene, which ends at {seconds}. Count the \
                     time from the start of the scene, or raise its `seconds`"
                ));
            } else if time <= std::mem::replace(&mut earlier, time) {
                return Err(format!(
                    "the keyframe at time {time} must come later than the one above it"
                ));
            }
        }
        Ok([&[first][..], &self.keyframes].concat())
    }

    fn track(&self, keys: &[KeyframeTable], usual_speed: f64) -> Result<Track, String> {
        // The cells are in the manifest already.
        let mut track = Track::new(serde_json::json!(Self { cells: None, ..self.clone() }));
        for KeyframeTable { time, generation, zoom, center, .. } in keys {
            generation.inspect(|it| track.add_generation(time * TICKS_A_SECOND, it.0));
            let added = track.add_pose(time * TICKS_A_SECOND, zoom.as_ref(), center.as_ref());
            added.map_err(|problem| format!("the keyframe at time {time} {problem}"))?;
        }
        if self.speed.is_some_and(|speed| !(0.0..=1e18).contains(&speed)) {
            return Err("its speed must be from 0 to 1e18 generations a second".to_owned());
        }
        let given = self.speed.map(|speed| speed / TICKS_A_SECOND);
        track.final_rate = given.or(track.last_rate()).unwrap_or(usual_speed / TICKS_A_SECOND);
        Ok(track)
    }

    fn look(&self, gallery: Option<&scenes::Scene>, usual: Look) -> Result<Look, String> {
        let colors = self.colors.as_deref().or(gallery.map(|scene| scene.colors));
        let palette = self.palette.as_deref().or(gallery.map(|scene| scene.palette));
        let palette = palette.map(|text| text.parse().map_err(|error| format!("palette: {error}")));
        let glow = self.glow.map_or(usual.glow, |glow| glow as f32);
        if !Look::GLOWS.contains(&glow) {
            return Err(format!("its glow must be from 0 to {}", Look::GLOWS.end()));
        }
        Ok(Look {
            mode: one_of("colors", colors, &Mode::ALL)?.unwrap_or(usual.mode),
            palette: palette.transpose()?.unwrap_or(usual.palette),
            grid_lines: self.grid_lines.unwrap_or(usual.grid_lines),
            glow,
            ..usual
        })
    }

    /// Says all that a look has, so that it is the same wherever it is played.
    pub fn set_look(&mut self, look: Look) {
        (self.colors, self.palette) =
            (Some(look.mode.name().into()), Some(look.palette.to_string()));
        (self.glow, self.grid_lines) = (look.glow.to_string().parse().ok(), Some(look.grid_lines));
    }
}

/// The value of a field that is one of some names, in any letter case.
pub(super) fn one_of<T: Copy>(
    field: &str,
    text: Option<&str>,
    choices: &[(&str, T)],
) -> Result<Option<T>, String> {
    let Some(text) = text else { return Ok(None) };
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|(_, value)| Some(*value)).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|(name, _)| *name)).join(", ");
        format!("{field} = {text:?}: expected one of {names}")
    })
}

fn caption((during, text): (Range<f64>, &Text)) -> Result<Caption, String> {
    let usual = Caption::new(text.words(), during);
    let Text::Table(table) = text else { return Ok(usual) };
    let size = Some(table.size.unwrap_or(1.0)).filter(|size| (0.25..=8.0).contains(size));
    let size = size.ok_or("a caption's size must be from 0.25 to 8, where 1 is the usual")? as f32;
    Ok(Caption { size, place: table.place.unwrap_or_default(), ..usual })
}

fn explanation((during, table): (Range<f64>, &ExplainTable)) -> Result<Explanation, String> {
    let ring = table.ring.as_deref().map(|numbers| match *numbers {
        [x, y] if Rect::REACH.holds((x, y)) => Ok((x, y)),
        _ => Err("a ring needs a cell, such as `ring = [0, -1]`"),
    });
    let [shows_counts, shows_marks] = [table.counts, table.marks].map(|it| it.unwrap_or(false));
    Ok(Explanation { during, ring: ring.transpose()?, shows_counts, shows_marks })
}
