//! A small world in the fragment of an address. `docs/browser.md` describes version 1.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::lesson_link::{MAX_CHARACTERS, PUNCTUATION};
use super::versioned::ensure;
use super::{Notes, SavedWorld, Unreadable};

const VERSION: u64 = 1;
/// The most that a link may unpack to, so that a hostile one cannot exhaust the page's memory.
const MAX_JSON_BYTES: u64 = 1 << 20;

/// `None` if it would be too long. The notes are left out if it is too long only with them.
pub fn write(world: &SavedWorld) -> Option<String> {
    write_whole(world)
        .or_else(|| write_whole(&SavedWorld { notes: Notes::default(), ..world.clone() }))
}

fn write_whole(world: &SavedWorld) -> Option<String> {
    let mut bytes = Vec::new();
    world.write(&mut bytes).ok()?;
    let fragment = format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(bytes));
    read(&fragment).is_ok().then_some(fragment)
}

pub fn read(fragment: &str) -> Result<SavedWorld, Unreadable> {
    let parts = fragment.strip_prefix('v').and_then(|rest| rest.split_once('.'));
    let (version, payload) = parts.ok_or(Unreadable::Damaged)?;
    if version.parse::<u64>()? > VERSION {
        return Err(Unreadable::Newer);
    }
    ensure(fragment.len() <= MAX_CHARACTERS)?;
    let payload = payload.trim_end_matches(PUNCTUATION);
    SavedWorld::read_within(&URL_SAFE_NO_PAD.decode(payload)?, MAX_JSON_BYTES)
}
