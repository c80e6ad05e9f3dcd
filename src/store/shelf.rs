//! The place in which the window remembers its settings, its worlds and the lesson.
//!
//! No world's file is ever written twice. Each save makes a new one, and then removes the one
//! that it supersedes. So two windows need no lock, and neither can spoil the other's world.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use web_time::{SystemTime, UNIX_EPOCH};

use super::drawer::Drawer;
use super::{SavedLesson, SavedWorld, Settings, Unreadable};

const SETTINGS: &str = "settings.json";
const LESSON: &str = "lesson.json";
const WORLD_SUFFIX: &str = ".json.gz";

#[derive(Clone)]
pub struct Shelf {
    drawer: Drawer,
}

/// What a world is to its user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Drawn,
    /// A pattern that was brought in from within the window. There may be no other copy, but
    /// browsing many must not push a drawing out.
    Imported,
    /// An empty grid or a soup that was chosen in the window.
    Plain,
    /// What a window opened with, untouched. It never comes before a drawing.
    Watched,
}

/// The name of a world's file. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    unix_millis: u64,
    tag: u32,
    pub kind: Kind,
}

/// A file that could not be read, and where it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetAside {
    pub reason: Unreadable,
    pub path: PathBuf,
}

impl Kind {
    /// Whether the user would miss it.
    pub fn is_own_work(self) -> bool {
        self <= Self::Imported
    }

    /// With their names, and how many of each are kept.
    const ALL: [(Self, &str, usize); 4] = [
        (Self::Drawn, "drawn", 12),
        (Self::Imported, "imported", 4),
        (Self::Plain, "plain", 1),
        (Self::Watched, "watched", 1),
    ];
}

impl Slot {
    fn file_name(self) -> String {
        let kind = Kind::ALL[self.kind as usize].1;
        format!("{}-{:08x}-{kind}{WORLD_SUFFIX}", self.unix_millis, self.tag)
    }

    fn parse(name: &str) -> Option<Self> {
        let mut parts = name.strip_suffix(WORLD_SUFFIX)?.splitn(3, '-');
        let (time, tag, kind) = (parts.next()?, parts.next()?, parts.next()?);
        let kind = Kind::ALL.iter().find(|known| known.1 == kind)?.0;
        let slot =
            Self { unix_millis: time.parse().ok()?, tag: u32::from_str_radix(tag, 16).ok()?, kind };
        (slot.file_name() == name).then_some(slot)
    }

    pub fn age(self) -> Duration {
        since_1970().saturating_sub(Duration::from_millis(self.unix_millis))
    }
}

impl Shelf {
    pub fn usual() -> Option<Self> {
        Drawer::usual().map(|drawer| Self { drawer })
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self { drawer: Drawer(folder.to_owned()) }
    }

    pub fn folder(&self) -> PathBuf {
        self.drawer.path("")
    }

    pub fn settings(&self, set_aside: &mut Vec<SetAside>) -> Settings {
        self.load(SETTINGS, Settings::read, set_aside).unwrap_or_default()
    }

    /// Keeps what has changed from `old` to `new`.
    pub fn save_settings(&self, old: Settings, new: Settings) -> io::Result<Vec<SetAside>> {
        self.replace(SETTINGS, Settings::read, |stored, out| {
            stored.unwrap_or_default().with_changes(old, new).write(out)
        })
    }

    pub fn lesson(&self, set_aside: &mut Vec<SetAside>) -> Option<SavedLesson> {
        self.load(LESSON, SavedLesson::read, set_aside)
    }

    pub fn save_lesson(&self, lesson: &SavedLesson) -> io::Result<Vec<SetAside>> {
        self.replace(LESSON, SavedLesson::read, |_, out| lesson.write(out))
    }

    /// `write` is given what the file held. One that cannot be read is never overwritten.
    fn replace<T>(
        &self,
        name: &str,
        read: impl Fn(&[u8]) -> Result<T, Unreadable>,
        write: impl FnOnce(Option<T>, &mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<Vec<SetAside>> {
        let mut set_aside = Vec::new();
        let stored = self.load(name, read, &mut set_aside);
        // It could not be set aside.
        if set_aside.iter().any(|file| file.path == self.drawer.path(name)) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        self.drawer.write(name, |out| write(stored, out)).map(|()| set_aside)
    }

    /// The world to open with.
    pub fn last_world(&self, set_aside: &mut Vec<SetAside>) -> Option<(Slot, SavedWorld)> {
        let mut slots = self.slots();
        loop {
            let chosen = slots.iter().position(|slot| slot.kind != Kind::Watched);
            let index = chosen.filter(|&index| slots[index].kind.is_own_work()).unwrap_or(0);
            let slot = *slots.get(index)?;
            if let Some(world) = self.load(&slot.file_name(), SavedWorld::read, set_aside) {
                return Some((slot, world));
            }
            slots.remove(index);
        }
    }

    /// The latest first.
    pub fn drawings(&self, set_aside: &mut Vec<SetAside>) -> Vec<(Slot, SavedWorld)> {
        let drawn = self.slots().into_iter().filter(|slot| slot.kind.is_own_work());
        drawn
            .filter_map(|slot| {
                Some((slot, self.load(&slot.file_name(), SavedWorld::read, set_aside)?))
            })
            .collect()
    }

    /// Saves a world as the latest, in place of an earlier save of it.
    pub fn save(&self, world: &SavedWorld, kind: Kind, earlier: Option<Slot>) -> io::Result<Slot> {
        let mut slots = self.slots();
        // The clock may have been put back.
        let after_all = slots.first().map_or(0, |latest| latest.unix_millis.saturating_add(1));
        let unix_millis = after_all.max(since_1970().as_millis() as u64);
        let slot = Slot { unix_millis, tag: fastrand::u32(..), kind };
        self.drawer.write(&slot.file_name(), |out| world.write(out))?;

        let remove = |slot: &Slot| self.drawer.remove(&slot.file_name());
        earlier.inspect(remove);
        slots.retain(|&old| Some(old) != earlier);
        let surplus = slots.iter().filter(|old| old.kind == kind);
        for old in surplus.skip(Kind::ALL[kind as usize].2 - 1) {
            // What cannot be read is set aside, and never removed.
            self.load(&old.file_name(), SavedWorld::read, &mut Vec::new()).inspect(|_| remove(old));
        }
        Ok(slot)
    }

    /// The latest first.
    fn slots(&self) -> Vec<Slot> {
        let mut slots: Vec<_> =
            self.drawer.names().iter().filter_map(|name| Slot::parse(name)).collect();
        slots.sort_unstable_by(|a, b| b.cmp(a));
        slots
    }

    fn load<T>(
        &self,
        name: &str,
        read: impl Fn(&[u8]) -> Result<T, Unreadable>,
        set_aside: &mut Vec<SetAside>,
    ) -> Option<T> {
        let reason = match self.drawer.read(name) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return None;
            }
            Err(_) => Unreadable::Damaged,
            Ok(bytes) => match read(&bytes) {
                Ok(value) => return Some(value),
                Err(reason) => reason,
            },
        };
        let taken = self.drawer.names();
        let mut places = (1..u32::MAX).map(|n| format!("{name}.set-aside-{n}"));
        let moved =
            places.find(|to| !taken.contains(to)).filter(|to| self.drawer.rename(name, to).is_ok());
        set_aside
            .push(SetAside { reason, path: self.drawer.path(moved.as_deref().unwrap_or(name)) });
        None
    }
}

fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
