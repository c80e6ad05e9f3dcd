//! A film's captions as a SubRip (SRT) file.

use super::{Film, FrameRate};
use crate::formats::printable;
use crate::locale::Language;

impl Film {
    /// For a recording of so many `frames`, which may be in reverse.
    pub fn subtitles(
        &self,
        language: Language,
        rate: FrameRate,
        frames: u32,
        is_reversed: bool,
    ) -> String {
        let end = rate.duration(frames, 1000.0);
        let millis_a_tick = rate.duration(1, 1000.0) / self.time_of(1, rate);
        let mut cues = Vec::new();
        for (index, scene) in self.scenes.iter().enumerate() {
            for caption in &scene.captions {
                let [from, to] = [caption.during.start, caption.during.end]
                    .map(|time| ((self.beginning(index) + time) * millis_a_tick).min(end));
                let text = as_plain_text(&caption.words.in_languages(&[language]));
                if from < to && !text.is_empty() {
                    cues.push(if is_reversed {
                        (end - to, end - from, text)
                    } else {
                        (from, to, text)
                    });
                }
            }
        }
        cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cue = |(number, (from, to, text))| {
            format!("{number}\n{} --> {}\n{text}\n\n", timestamp(from), timestamp(to))
        };
        (1..).zip(cues).map(cue).collect()
    }
}

fn timestamp(millis: f64) -> String {
    let millis = millis.round() as u64;
    let (hours, minutes, seconds) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    format!("{hours:02}:{minutes:02}:{seconds:02},{:03}", millis % 1000)
}

/// The format has no escapes. A blank line would end the cue, and an invisible joiner keeps players from
/// taking a text for a tag or for another cue's times.
fn as_plain_text(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(printable).filter(|line| !line.trim().is_empty()));
    let signs =
        [("<", "<\u{2060}"), ("{", "{\u{2060}"), ("\\", "\\\u{2060}"), ("-->", "--\u{2060}>")];
    signs.iter().fold(lines.join("\n"), |text, (sign, harmless)| text.replace(sign, harmless))
}
