//! Takes the lines around the cells: names, comments, the rule, the position and the generation.

mod comments;

use super::detect::Start;
use super::error::{Cause, excerpt, syntax};
use super::limits::{self, MAX_COMMENT_BYTES};
use super::lines::{Line, Lines};
use super::{Format, PatternFile, Warning, detect, life106, picture, printable, rle};
use crate::life::rule_text::FileRule;
use crate::life::{Pattern, Rect};
use comments::{comment_text, other_rule_in};

/// What a line costs of the comments' limit besides its text.
const BYTES_PER_LINE: usize = 32;

pub struct Notes {
    file: PatternFile,
    /// Where the top-left corner of the file's box, or of its current block, lies.
    pub corner: Option<(i64, i64)>,
    pub has_history: bool,
    /// The size of the file's box.
    pub frame: Option<(u64, u64)>,
    /// The size of a plaintext picture.
    pub picture: Option<(u64, u64)>,
    /// Whether a header or a first line has named the format, so that it is not a guess.
    pub is_announced: bool,
    has_loose_text: bool,
    has_golly_position: bool,
    bytes: usize,
}

impl Notes {
    pub fn new(format: Format) -> Self {
        Self {
            file: PatternFile { format, ..PatternFile::default() },
            corner: None,
            has_history: false,
            frame: None,
            picture: None,
            is_announced: false,
            has_loose_text: false,
            has_golly_position: false,
            bytes: 0,
        }
    }

    /// Adds a warning, unless there is one of its kind already.
    pub fn warn(&mut self, warning: Warning) {
        let kind = std::mem::discriminant(&warning);
        if !self.file.warnings.iter().any(|old| std::mem::discriminant(old) == kind) {
            self.file.warnings.push(warning);
        }
    }

    pub fn set_rule(&mut self, rule: FileRule) {
        (self.file.rule, self.file.grid) = (Some(rule.rule), rule.grid);
        self.has_history = rule.has_history;
    }

    /// Takes the lines above the cells.
    pub fn read_until(&mut self, lines: &mut Lines, start: Start) -> Result<(), Cause> {
        while lines.number() + 1 < start.line
            && let Some(line) = lines.next()?
        {
            if detect::announced_by(line.text).is_some() {
                self.is_announced = true;
            } else if detect::is_comment(line.text) {
                self.take_comment(line.text)?;
            } else if line.number < start.header_line {
                if picture::is_mixed_row(line.text) {
                    self.warn(Warning::LooseText(start.format));
                }
                self.take_prose(line.text)?;
            } else {
                self.take_unless_damaged(line.text)?;
            }
        }
        Ok(())
    }

    /// Takes a line that is not cells, and says whether the cells end there.
    pub fn take_among_cells(&mut self, line: Line) -> Result<Option<End>, Cause> {
        let is_second_name = self.file.name.is_some() && detect::starts_with(line.text, "!Name:");
        if is_second_name || starts_pattern(line.text) {
            self.warn(Warning::SecondPattern(line.number));
            Ok(Some(End::AtAnother))
        } else if detect::is_comment(line.text) {
            self.take_comment(line.text).map(|()| None)
        } else if line.text.is_empty() {
            Ok(None)
        } else {
            self.take_unless_damaged(line.text).map(|()| Some(End::AtText(line.number)))
        }
    }

    /// Takes a line of text next to the cells, unless it looks like cells with a mistake in them.
    fn take_unless_damaged(&mut self, text: &str) -> Result<(), Cause> {
        if self.resembles_cells(text) {
            return Err(syntax!(
                "{} is not a valid line of {}: mend it, or start it with # to make it a comment",
                excerpt(text),
                self.file.format
            ));
        }
        self.take_prose(text)
    }

    /// Takes the rest of the text. More cells there would be lost, so they never pass in silence.
    pub fn read_after_cells(&mut self, lines: &mut Lines, end: End) -> Result<(), Cause> {
        let mut is_in_another = end == End::AtAnother;
        while let Some(line) = lines.next()? {
            if is_in_another {
                continue;
            }
            let is_comment = detect::is_comment(line.text);
            let has_cells = !is_comment && self.resembles_cells(line.text);
            if starts_pattern(line.text) || has_cells && end == End::Marked {
                self.warn(Warning::SecondPattern(line.number));
                is_in_another = true;
            } else if let (true, End::AtText(text_line)) = (has_cells, end) {
                return Err(syntax!(
                    "more cells follow the text in line {text_line}: mend or delete that line, \
                     or start it with # to make it a comment"
                ));
            } else if is_comment {
                self.charge(line.text.len())?;
                self.add_comment(comment_text(line.text));
            } else {
                self.take_prose(line.text)?;
            }
        }
        Ok(())
    }

    fn resembles_cells(&self, text: &str) -> bool {
        match self.file.format {
            Format::Rle => rle::resembles_cells(text),
            Format::Plaintext | Format::Life105 => picture::resembles_row(text),
            Format::Life106 | Format::Macrocell => life106::resembles_numbers(text),
            Format::Apgcode => detect::cells_in(text) == Some(Format::Apgcode),
        }
    }

    /// Takes a title or a note that is not marked as a comment.
    pub fn take_prose(&mut self, text: &str) -> Result<(), Cause> {
        if text.is_empty() {
            return Ok(());
        }
        self.charge(text.len())?;
        // A forum's button, which gets copied with the code below it.
        if text.eq_ignore_ascii_case("Code: Select all") {
            return Ok(());
        }
        if let Some(Ok(rule)) = rle::rule_field(text).map(str::parse)
            && self.file.rule.is_none()
        {
            self.set_rule(rule);
            return Ok(());
        }
        self.has_loose_text = true;
        self.add_comment(text);
        Ok(())
    }

    fn add_comment(&mut self, text: &str) {
        let comment = printable(text);
        if !comment.is_empty() || !self.file.comments.is_empty() {
            self.file.comments.push(comment);
        }
    }

    /// Counts a line that is not cells against the limit on comments.
    pub fn charge(&mut self, bytes: usize) -> Result<(), Cause> {
        self.bytes += bytes + BYTES_PER_LINE;
        if self.bytes > MAX_COMMENT_BYTES {
            return Err(Cause::TooMuchText("the comments take more than 16 MiB"));
        }
        Ok(())
    }

    /// `cells` have the file's box at the origin, unless their format holds true coordinates.
    pub fn finish(mut self, cells: Pattern) -> Result<PatternFile, Cause> {
        let format = self.file.format;
        let is_absolute = matches!(format, Format::Life105 | Format::Life106 | Format::Macrocell);
        let (left, top) = self.corner.filter(|_| !is_absolute).unwrap_or((0, 0));
        self.file.cells = cells.translated(left, top);
        if let Some(live) = self.file.cells.bounds() {
            limits::coordinate(live.right().max(live.bottom()) - 1)?;
        }
        let at_corner = |(width, height)| Rect { left, top, width, height };
        (self.file.frame, self.file.picture) =
            (self.frame.map(at_corner), self.picture.map(at_corner));
        let has_position = is_absolute || self.corner.is_some();
        self.file.has_position = has_position;
        self.file.place(self.file.grid.map(|(_, size)| size))?;

        if has_position && !self.file.has_position {
            self.warn(Warning::Recentred);
        }
        if self.has_loose_text && !self.is_announced {
            self.warn(Warning::LooseText(format));
        }
        match self.file.rule {
            Some(rule) if rule.has_b0() && rule.next(true, 8) => self.warn(Warning::B0WithS8(rule)),
            Some(_) => {}
            None => {
                if let Some(rule) = self.file.comments.iter().find_map(|line| other_rule_in(line)) {
                    self.warn(Warning::RuleInComment(rule));
                }
            }
        }
        while self.file.comments.pop_if(|comment| comment.is_empty()).is_some() {}
        Ok(self.file)
    }
}

fn starts_pattern(text: &str) -> bool {
    detect::announced_by(text).is_some()
        || !detect::is_comment(text) && rle::find_header(text).is_some()
}

/// How the cells came to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// At the format's own mark, or with the file.
    Marked,
    /// At this line of other text.
    AtText(u64),
    /// At the start of another pattern.
    AtAnother,
}
