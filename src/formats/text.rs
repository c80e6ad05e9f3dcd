//! Makes a stranger's text safe to print, and to write as one line.

/// Whether a terminal would obey the character, an editor break the line there, or either show
/// what follows in another order.
pub fn is_unprintable(character: char) -> bool {
    let sets_direction = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') || sets_direction
}

/// For a name or a comment: a space takes the place of each such character.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ").trim_end().to_owned()
}
