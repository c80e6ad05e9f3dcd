//! Captions and figures: their words, and where they go in a frame.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::question::Question;
use super::{TICKS_A_SECOND, eased};
use crate::life::{MapPlan, PopulationMap, Rect};
use crate::locale::{Language, Phrase, tr};
use crate::render::{Overlay, Pen, Typeface};
use crate::view::{View, pixels};
use crate::world::{Count, World};

/// How long a caption takes to come, to go, or to change its place.
const FADE: f64 = 0.4 * TICKS_A_SECOND;
/// A caption that is free to move looks this often at what it covers.
const LOOK_INTERVAL: f64 = 1.5 * TICKS_A_SECOND;

/// A text in each language, in the order of [`Language::ALL`].
#[derive(Clone, Debug, PartialEq)]
pub struct Words(pub [String; 2]);

impl Words {
    pub fn same(text: &str) -> Self {
        Self([text; 2].map(str::to_owned))
    }

    pub fn of(phrase: &Phrase) -> Self {
        Self(Language::ALL.map(|(_, language)| language.say(phrase)))
    }

    /// A paragraph for each language in which it differs.
    pub fn in_languages(&self, languages: &[Language]) -> String {
        let mut texts = Vec::from_iter(languages.iter().map(|&it| &*self.0[it as usize]));
        texts.dedup();
        texts.join("\n")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// The bottom, unless the top hides far fewer cells.
    #[default]
    Auto,
    Top,
    Middle,
    Bottom,
}

#[derive(Clone, Debug)]
pub struct Caption {
    pub words: Words,
    /// In the time of its scene.
    pub during: Range<f64>,
    pub place: Place,
    /// 1 is the usual.
    pub size: f32,
    pub fades: bool,
}

impl Caption {
    pub fn new(words: Words, during: Range<f64>) -> Self {
        Self { words, during, place: Place::Auto, size: 1.0, fades: true }
    }
}

/// Each of some values, given with their times, holds until the next one or until `end`.
pub(super) fn spans<T>(
    values: impl Iterator<Item = (f64, T)>,
    end: f64,
) -> impl Iterator<Item = (Range<f64>, T)> {
    let mut values = values.peekable();
    std::iter::from_fn(move || {
        let (start, value) = values.next()?;
        Some((start..values.peek().map_or(end, |next| next.0), value))
    })
}

/// How far something that is shown `during` some time has faded in, or not yet out.
pub(super) fn presence(during: &Range<f64>, time: f64) -> f32 {
    let fade = FADE.min((during.end - during.start) / 3.0);
    eased((time - during.start).min(during.end - time) / fade) as f32
}

/// The measures of a frame that its texts go by.
#[derive(Clone, Copy)]
pub struct Page {
    size: Vec2,
    /// The height of a line of figures.
    pub unit: f32,
    /// Where the room for a caption begins, below any figures.
    top: f32,
}

impl Page {
    /// Unless it `is_scaled`, a small frame gets texts that are large for it, to keep them readable.
    pub fn new(view: &View, is_scaled: bool) -> Self {
        let size = pixels(view.size).as_vec2();
        let unit = match is_scaled {
            true => size.min_element() / 36.0,
            false => (size.y.min(size.x * 9.0 / 16.0) / 36.0).max(12.0),
        };
        Self { size, unit, top: unit }
    }

    /// Writes the generation and the population at the top left.
    pub(super) fn add_figures(&mut self, overlay: &mut Overlay, count: Count, language: Language) {
        let figures = [
            ("figure-generation", count.generation.into()),
            ("figure-population", count.population),
        ];
        let lines = figures
            .map(|(id, value)| format!("{} {:>7}", tr!(language, id), language.count(value)));
        let mut pen = Pen::new(Typeface::Monospace, self.unit);
        let room = self.size * Vec2::new(1.0, 0.5) - self.unit * Vec2::new(1.5, 1.0);
        let mut lines = pen.shrink_to(room, |_| lines.to_vec());
        // Lines are centred, so lines of one length line up.
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        lines.iter_mut().for_each(|line| *line = format!("{line:\u{a0}<longest$}"));
        let extent = pen.extent(&lines);
        overlay.add_panel(&pen, lines, self.unit + extent / 2.0, 1.0);
        self.top += extent.y + self.unit;
    }
}

/// A caption that has been broken into lines for a page.
struct Layout {
    pen: Pen,
    lines: Vec<String>,
    page: Page,
}

impl Layout {
    fn new(caption: &Caption, page: Page, languages: &[Language]) -> Self {
        let text = caption.words.in_languages(languages);
        let mut pen = Pen::new(Typeface::Proportional, 1.6 * page.unit * caption.size);
        let height = page.size.y - Self::margin(page) - page.top.min(page.size.y / 2.0);
        let room = Vec2::new(0.85 * page.size.x, height);
        Self { lines: pen.shrink_to(room, |pen| pen.wrap(&text, room.x)), pen, page }
    }

    fn margin(page: Page) -> f32 {
        (2.0 * page.unit).min(page.size.y / 6.0)
    }

    fn middle(&self, place: Place) -> Vec2 {
        let (page, half) = (self.page, self.pen.extent(&self.lines).y / 2.0);
        let lowest = page.size.y - Self::margin(page) - half;
        let y = match place {
            Place::Top => (page.top + page.unit + half).min(lowest),
            Place::Middle => page.size.y / 2.0,
            Place::Auto | Place::Bottom => lowest,
        };
        Vec2::new(page.size.x / 2.0, y)
    }

    /// The cells that it would hide or crowd.
    fn cells_under(&self, place: Place, view: &View) -> Rect {
        let reach = self.pen.extent(&self.lines) / 2.0 + 1.5 * self.pen.size;
        let corners = [-reach, reach].map(|reach| (self.middle(place) + reach).as_dvec2());
        view.camera.cells_between(corners, view.size)
    }
}

/// Shows one caption after another, and keeps those that are free to move off the live cells.
#[derive(Default)]
pub struct Captioner {
    /// By when the caption began, and the number of the look.
    map: Question<(f64, u32), PopulationMap>,
    choice: Option<Choice>,
}

#[derive(Clone, Copy)]
struct Choice {
    look: (f64, u32),
    place: Place,
    /// When it left the other place.
    moved_at: f64,
}

impl Captioner {
    /// Adds the caption of an instant, if there is one. Says whether it knew where to put it, and
    /// otherwise asks the world.
    pub fn add(
        &mut self,
        overlay: &mut Overlay,
        (captions, time): (&[Caption], f64),
        (world, view, page): (&mut World, &View, Page),
        languages: &[Language],
    ) -> bool {
        let caption = captions.iter().find(|caption| caption.during.contains(&time));
        let Some(caption) = caption.filter(|_| !languages.is_empty()) else { return true };
        let layout = Layout::new(caption, page, languages);
        let opacity = if caption.fades { presence(&caption.during, time) } else { 1.0 };
        let mut add = |place, share: f32| {
            overlay.add_panel(
                &layout.pen,
                layout.lines.clone(),
                layout.middle(place),
                opacity * share,
            )
        };
        if caption.place != Place::Auto {
            add(caption.place, 1.0);
            return true;
        }
        let is_informed = self.look(caption, time, &layout, (world, view));
        if let Some(choice) = self.choice.filter(|choice| choice.look.0 == caption.during.start) {
            let arrived = eased((time - choice.moved_at) / FADE) as f32;
            add(choice.place, arrived);
            if arrived < 1.0 {
                add(
                    if choice.place == Place::Top { Place::Bottom } else { Place::Top },
                    1.0 - arrived,
                );
            }
        }
        is_informed
    }

    fn look(
        &mut self,
        caption: &Caption,
        time: f64,
        layout: &Layout,
        (world, view): (&mut World, &View),
    ) -> bool {
        // It stays put towards its end, where a move would leave no time to read it.
        let latest = time.min(caption.during.end - LOOK_INTERVAL);
        let look = (caption.during.start, ((latest - caption.during.start) / LOOK_INTERVAL) as u32);
        if self.choice.is_some_and(|choice| choice.look == look) {
            return true;
        }
        let [top, bottom] = [Place::Top, Place::Bottom].map(|it| layout.cells_under(it, view));
        let plan = MapPlan::new(world.place(), top.union(bottom), 0);
        let is_known = self.map.refresh(look, world, |cells| cells.map(plan));
        let Some((_, map)) = self.map.latest.as_ref().filter(|_| is_known) else { return false };
        let [at_top, at_bottom] = [top, bottom].map(|rect| {
            let under = map.blocks.iter().filter(|block| block.bounds.intersection(rect).is_some());
            under.map(|block| block.population as f64).sum::<f64>()
        });
        let last = self.choice.filter(|choice| choice.look.0 == look.0);
        let place = match last.map_or(Place::Bottom, |choice| choice.place) {
            Place::Top if at_top > 4.0 * at_bottom => Place::Bottom,
            Place::Bottom if at_bottom > 4.0 * at_top => Place::Top,
            place => place,
        };
        let moved_at = match last {
            Some(last) if last.place == place => last.moved_at,
            Some(_) => time,
            None => f64::NEG_INFINITY,
        };
        self.choice = Some(Choice { look, place, moved_at });
        true
    }
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;

    use super::*;
    use crate::life::Size;
    use crate::view::{Camera, Look, Point};

    #[test]
    fn no_caption_is_cut_off() {
        let texts = ["W".repeat(150), "Line\n".repeat(40), "Many short words. ".repeat(90)];
        let frames = [(640, 360, Place::Bottom), (90, 240, Place::Top), (90, 240, Place::Middle)];
        for (text, (width, height, place)) in
            texts.iter().flat_map(|it| frames.map(|frame| (it, frame)))
        {
            let camera = Camera { center: Point::ORIGIN, zoom: 1.0 };
            let page =
                Page::new(&View::new(camera, Size::new(width, height), Look::default()), false);
            let layout =
                Layout::new(&Caption::new(Words::same(text), 0.0..1.0), page, &[Language::French]);
            let (mut overlay, mut image) =
                (Overlay::default(), RgbaImage::from_pixel(width, height, [0, 0, 0, 255].into()));
            overlay.add_panel(&layout.pen, layout.lines.clone(), layout.middle(place), 1.0);
            overlay.draw(&mut image);
            let mut letters =
                image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 30).peekable();
            assert!(letters.peek().is_some(), "{text}");
            let is_inside = |x, y| (3..width - 3).contains(&x) && (3..height - 3).contains(&y);
            assert!(letters.all(|(x, y, _)| is_inside(x, y)), "{width}x{height}: {text}");
        }
    }
}
