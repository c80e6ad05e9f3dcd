//! What a pattern file says of itself, as the window shows and keeps it.

use serde::{Deserialize, Serialize};

use crate::formats::{PatternFile, printable};

/// The name is not among them, since every world may have one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    pub author: Option<String>,
    /// Lines of printable text.
    #[serde(default)]
    pub comments: String,
}

impl Notes {
    /// A longer text would make each frame slow. It is cut, and ends in an ellipsis.
    const MAX_COMMENT_BYTES: usize = 20_000;
    const MAX_AUTHOR_BYTES: usize = 200;

    pub fn of(file: &PatternFile) -> Self {
        Self::new(file.author.as_deref(), file.comments.iter().map(String::as_str))
    }

    /// The same notes within the limits, for those that come from a link.
    pub(super) fn checked(&self) -> Self {
        Self::new(self.author.as_deref(), self.comments.lines())
    }

    fn new<'a>(author: Option<&str>, comments: impl Iterator<Item = &'a str>) -> Self {
        let comments = Vec::from_iter(comments.map(printable)).join("\n");
        let author = author.map(|it| shortened(&printable(it), Self::MAX_AUTHOR_BYTES));
        Self {
            author: author.filter(|author| !author.is_empty()),
            comments: shortened(comments.trim_matches('\n'), Self::MAX_COMMENT_BYTES),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.author.is_none() && self.comments.is_empty()
    }
}

fn shortened(text: &str, most_bytes: usize) -> String {
    match text.len() <= most_bytes {
        true => text.to_owned(),
        false => format!("{}…", &text[..text.floor_char_boundary(most_bytes - '…'.len_utf8())]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_go_and_an_endless_comment_is_cut_once() {
        let notes =
            Notes::new(Some("A\u{202e}B"), ["", "a\u{1b}b", "", &"é".repeat(99_999)].into_iter());
        assert_eq!(notes.author.as_deref(), Some("A B"));
        assert!(notes.comments.starts_with("a b\n\néé") && notes.comments.ends_with("é…"));
        assert!(notes.comments.len() <= Notes::MAX_COMMENT_BYTES);
        assert_eq!(notes.checked(), notes);
    }
}
