//! Takes the lines around the cells: names, comments, the rule, the position and the generation.

use super::detect::Start;
use super::error::{Cause, excerpt, syntax};
use super::limits::{self, MAX_COMMENT_BYTES};
use super::lines::{Line, Lines};
use super::{Format, PatternFile, Warning, detect, life106, picture, rle};
use crate::life::rule_text::FileRule;
use crate::life::{Pattern, Rect, Rule, named_rules};

/// What a line costs of the comments' limit besides its text.
const BYTES_PER_LINE: usize = 32;

pub struct Notes {
    file: PatternFile,
    /// Where the top-left corner of the file's box, or of its current block, lies.
    pub corner: Option<(i64, i64)>,
    pub has_history: bool,
    /// The size of the file's box.
    pub frame: Option<(u64, u64)>,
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

    pub fn has_name(&self) -> bool {
        self.file.name.is_some()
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
            } else if start.is_header {
                self.take_prose(line.text)?;
            } else {
                self.take_unless_damaged(line.text)?;
            }
        }
        Ok(())
    }

    /// Takes a line that is not cells, and says whether the cells end there.
    pub fn take_among_cells(&mut self, line: Line) -> Result<Option<End>, Cause> {
        if detect::announced_by(line.text).is_some() {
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
    pub fn take_unless_damaged(&mut self, text: &str) -> Result<(), Cause> {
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
            let is_comment = detect::is_comment(line.text);
            let has_cells = !is_comment && self.resembles_cells(line.text);
            let starts_another = detect::announced_by(line.text).is_some()
                || !is_comment && rle::find_header(line.text).is_some();
            if is_in_another {
                continue;
            } else if starts_another || has_cells && end == End::Marked {
                self.warn(Warning::SecondPattern(line.number));
                is_in_another = true;
            } else if let (true, End::AtText(text_line)) = (has_cells, end) {
                return Err(syntax!(
                    "more cells follow the text in line {text_line}: mend or delete that line, \
                     or start it with # to make it a comment"
                ));
            } else if is_comment {
                self.add_comment(comment_text(line.text))?;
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
        if text.is_empty() || detect::starts_with(text, "Code: Select all") {
            return Ok(());
        }
        self.has_loose_text = true;
        self.add_comment(text)
    }

    /// Takes a line that starts with `#` or `!`.
    pub fn take_comment(&mut self, text: &str) -> Result<(), Cause> {
        if detect::starts_with(text, "#CXRLE") {
            return self.take_golly_fields(&text[6..]);
        }
        let labelled =
            |label: &str| detect::starts_with(text, label).then(|| text[label.len()..].trim());
        let (letter, rest) = lettered(text).unwrap_or((' ', ""));
        let is_macrocell = self.file.format == Format::Macrocell;
        let corner = picture::block_corner(text)
            .or_else(|| (letter == 'R' && life106::is_cell(rest)).then(|| life106::cell(rest)));
        if let Some(corner) = corner.filter(|_| !is_macrocell) {
            self.corner = if self.has_golly_position { self.corner } else { Some(corner?) };
        } else if let Some(rule) = labelled("!Rule:").or((letter == 'R').then_some(rest)) {
            if !rule.is_empty() {
                self.set_rule(rule.parse()?);
            }
        } else if letter == 'G' && is_macrocell {
            self.file.generation = generation(rest)?;
        } else if text == "#N" && self.file.format != Format::Rle {
            self.set_rule(FileRule { rule: Rule::LIFE, grid: None, has_history: false });
        } else if let Some(name) =
            labelled("!Name:").or(labelled("#D Name:")).or((letter == 'N').then_some(rest))
            && self.file.name.is_none()
        {
            self.file.name = Some(self.printable(name)?).filter(|name| !name.is_empty());
        } else if let Some(author) =
            labelled("!Author:").or(labelled("#D Author:")).or((letter == 'O').then_some(rest))
            && self.file.author.is_none()
        {
            self.file.author = Some(self.printable(author)?).filter(|author| !author.is_empty());
        } else {
            self.is_announced |= text.starts_with('!');
            self.add_comment(comment_text(text))?;
        }
        Ok(())
    }

    /// Takes `Pos=x,y Gen=n`.
    fn take_golly_fields(&mut self, fields: &str) -> Result<(), Cause> {
        let fields = self.printable(fields)?.to_ascii_lowercase();
        let value = |key: &str| {
            let after = fields.split_once(key)?.1.trim_start_matches([' ', '=']);
            let end =
                [after.find("pos"), after.find("gen"), after.find('#')].into_iter().flatten().min();
            Some(after[..end.unwrap_or(after.len())].trim_end_matches([' ', ',', ';']))
        };
        if let Some(position) = value("pos") {
            self.corner = Some(life106::cell(position)?);
            self.has_golly_position = true;
        }
        if let Some(count) = value("gen") {
            self.file.generation = generation(count)?;
        }
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str) -> Result<(), Cause> {
        let comment = self.printable(text)?;
        if !comment.is_empty() || !self.file.comments.is_empty() {
            self.file.comments.push(comment);
        }
        Ok(())
    }

    /// A copy without the control characters that a terminal would obey.
    fn printable(&mut self, text: &str) -> Result<String, Cause> {
        self.bytes += text.len() + BYTES_PER_LINE;
        if self.bytes > MAX_COMMENT_BYTES {
            return Err(Cause::TooMuchText("the comments take more than 16 MiB"));
        }
        Ok(text.replace(char::is_control, " ").trim_end().to_owned())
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
        self.file.frame = self.frame.map(|(width, height)| Rect { left, top, width, height });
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

/// The capital letter and the text of a line such as `#N Glider`.
fn lettered(text: &str) -> Option<(char, &str)> {
    let mut characters = text.strip_prefix('#')?.chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic)?;
    let rest = characters.as_str();
    // `#Rule of thumb` is a comment, while `#R23/3` and `#RB3/S23` are rules.
    let is_word = rest.starts_with(char::is_alphabetic) && !rest.contains('/')
        || rest.starts_with(char::is_lowercase);
    (!is_word).then(|| (letter.to_ascii_uppercase(), rest.trim()))
}

/// A comment without its mark. Further spaces stay, since comments hold tables and drawings.
fn comment_text(line: &str) -> &str {
    let mark = if matches!(lettered(line), Some(('C' | 'D' | 'N' | 'O', _))) { 2 } else { 1 };
    line[mark..].strip_prefix(' ').unwrap_or(&line[mark..])
}

fn generation(text: &str) -> Result<u64, Cause> {
    text.replace(',', "").parse().map_err(|_| {
        syntax!("the generation count {} is not a whole number from 0 to 2^64 - 1: it is too large or mistyped", excerpt(text))
    })
}

/// A rule other than Life that a comment spells out, or names as in "the HighLife rule".
fn other_rule_in(comment: &str) -> Option<Rule> {
    let words = comment.split(|c: char| !c.is_alphanumeric() && c != '/');
    let mut pairs = words.clone().zip(words.skip(1).chain([""]));
    pairs.find_map(|(word, next)| {
        let is_spelled =
            word.starts_with(['B', 'b']) && (word.contains("/S") || word.contains("/s"));
        let rule = match next {
            _ if is_spelled => word.parse().ok(),
            "rule" => named_rules::find(word),
            _ => None,
        };
        rule.filter(|rule| *rule != Rule::LIFE)
    })
}
