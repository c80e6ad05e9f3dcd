//! The place in which the window remembers its settings, its worlds, the lesson and a film.
//!
//! No world's file is ever written twice. Each save makes a new one, and then removes the one
//! that it supersedes. So two windows need no lock, and neither can spoil the other's world.
//! Apart from that, a drawing is removed only when the user asks.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use web_time::{SystemTime, UNIX_EPOCH};

use super::storage::Storage;
use super::{SavedLesson, SavedWorld, Settings, Unreadable};

const SETTINGS: &str = "settings.json";
const LESSON: &str = "lesson.json";
const FILM: &str = "film.toml";
const WORLD_SUFFIX: &str = ".json.gz";

#[derive(Clone)]
pub struct StateStore {
    storage: Storage,
}

/// How much a world matters to its user, from most to least. This decides how many of its kind are
/// kept, and which world the next start opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WorldKind {
    /// The user's own work: cells that were drawn, or a pattern that was changed in any way.
    Drawn,
    /// A pattern that was brought in from within the window, and is as it came.
    Imported,
    /// An empty grid or a soup that was chosen in the window.
    Plain,
    /// What a window opened with, untouched. It never comes before a drawing.
    Watched,
}

/// A world's file, by the parts of its name. Later ones compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldFile {
    unix_millis: u64,
    tag: u32,
    pub kind: WorldKind,
}

/// The latest drawings and imports, the latest first.
#[derive(Default)]
pub struct Drawings {
    pub listed: Vec<(WorldFile, SavedWorld)>,
    /// How many more there are.
    pub older: usize,
}

/// A file that could not be read, and where it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetAside {
    pub reason: Unreadable,
    pub path: PathBuf,
}

impl WorldKind {
    /// Whether the user would miss it.
    pub fn is_own_work(self) -> bool {
        self <= Self::Imported
    }

    /// Each kind with its name in a file's name, and how many of that kind are kept.
    const ALL: [(Self, &str, usize); 4] = [
        (Self::Drawn, "drawn", usize::MAX),
        (Self::Imported, "imported", 4),
        (Self::Plain, "plain", 1),
        (Self::Watched, "watched", 1),
    ];
}

impl WorldFile {
    pub(super) fn file_name(self) -> String {
        let kind = WorldKind::ALL[self.kind as usize].1;
        format!("{}-{:08x}-{kind}{WORLD_SUFFIX}", self.unix_millis, self.tag)
    }

    pub(super) fn parse(name: &str) -> Option<Self> {
        let mut parts = name.strip_suffix(WORLD_SUFFIX)?.splitn(3, '-');
        let (time, tag, kind) = (parts.next()?, parts.next()?, parts.next()?);
        let kind = WorldKind::ALL.iter().find(|known| known.1 == kind)?.0;
        let file =
            Self { unix_millis: time.parse().ok()?, tag: u32::from_str_radix(tag, 16).ok()?, kind };
        (file.file_name() == name).then_some(file)
    }

    pub fn age(self) -> Duration {
        since_1970().saturating_sub(Duration::from_millis(self.unix_millis))
    }
}

impl StateStore {
    pub fn usual() -> Option<Self> {
        Storage::usual().map(|storage| Self { storage })
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self { storage: Storage(folder.to_owned()) }
    }

    #[cfg(test)]
    pub fn all_drawings(&self) -> Vec<SavedWorld> {
        let listed = self.drawings(usize::MAX, None, &mut Vec::new()).listed;
        listed.into_iter().map(|(_, world)| world).collect()
    }

    pub fn folder(&self) -> PathBuf {
        self.storage.path("")
    }

    pub fn settings(&self, set_aside: &mut Vec<SetAside>) -> Settings {
        self.load(SETTINGS, Settings::read, set_aside).unwrap_or_default()
    }

    /// Saves only what has changed from `old` to `new`, so that another window's changes stay.
    pub fn save_settings(&self, old: Settings, new: Settings) -> io::Result<Vec<SetAside>> {
        self.replace(SETTINGS, Settings::read, |stored, out| {
            stored.unwrap_or_default().with_changes(old, new).write(out)
        })
    }

    pub fn lesson(&self, set_aside: &mut Vec<SetAside>) -> Option<SavedLesson> {
        self.load(LESSON, SavedLesson::read, set_aside)
    }

    /// Keeps what has changed from `old` to `new`. A grid that this pushes out becomes a drawing.
    pub fn save_lesson(&self, old: &SavedLesson, new: &SavedLesson) -> io::Result<Vec<SetAside>> {
        self.replace(LESSON, SavedLesson::read, |stored, out| {
            let (lesson, pushed_out) = stored.unwrap_or_default().with_changes(old, new);
            for (board, rule) in pushed_out {
                self.keep(&SavedWorld::of_board(&board, rule))?;
            }
            lesson.write(out)
        })
    }

    /// The film that is being composed. `read` is given its file.
    pub fn film<T>(
        &self,
        read: impl Fn(&[u8]) -> Result<T, Unreadable>,
        set_aside: &mut Vec<SetAside>,
    ) -> Option<T> {
        self.load(FILM, read, set_aside)
    }

    pub fn save_film(&self, text: &str) -> io::Result<()> {
        self.storage.write(FILM, |out| out.write_all(text.as_bytes()))
    }

    /// Rewrites a file. `write` is given what it held. One that cannot be read is set aside, and
    /// never overwritten.
    fn replace<T>(
        &self,
        name: &str,
        read: impl Fn(&[u8]) -> Result<T, Unreadable>,
        write: impl FnOnce(Option<T>, &mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<Vec<SetAside>> {
        let mut set_aside = Vec::new();
        let stored = self.load(name, read, &mut set_aside);
        // An unreadable file that could not be renamed is still in place, and must not be
        // overwritten.
        if set_aside.iter().any(|file| file.path == self.storage.path(name)) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        self.storage.write(name, |out| write(stored, out)).map(|()| set_aside)
    }

    /// The world to open at the next start: the latest, except that worlds that were only watched
    /// give way to the user's own work just before them.
    pub fn last_world(&self, set_aside: &mut Vec<SetAside>) -> Option<(WorldFile, SavedWorld)> {
        let mut files = self.files();
        loop {
            let chosen = files.iter().position(|file| file.kind != WorldKind::Watched);
            let index = chosen.filter(|&index| files[index].kind.is_own_work()).unwrap_or(0);
            let file = *files.get(index)?;
            if let Some(world) = self.world(file, set_aside) {
                return Some((file, world));
            }
            files.remove(index);
        }
    }

    pub fn world(&self, file: WorldFile, set_aside: &mut Vec<SetAside>) -> Option<SavedWorld> {
        self.load(&file.file_name(), SavedWorld::read, set_aside)
    }

    /// Reads the latest `most`, leaving out the one that is open.
    pub fn drawings(
        &self,
        most: usize,
        open: Option<WorldFile>,
        set_aside: &mut Vec<SetAside>,
    ) -> Drawings {
        let is_listed = |file: &WorldFile| file.kind.is_own_work() && Some(*file) != open;
        let mut files = self.files().into_iter().filter(is_listed);
        let read = files.by_ref().filter_map(|file| Some((file, self.world(file, set_aside)?)));
        Drawings { listed: read.take(most).collect(), older: files.count() }
    }

    /// Saves a world as the latest, in place of an earlier save of it.
    pub fn save(
        &self,
        world: &SavedWorld,
        kind: WorldKind,
        earlier: Option<WorldFile>,
    ) -> io::Result<WorldFile> {
        let mut files = self.files();
        // The clock may have been put back.
        let after_all = files.first().map_or(0, |latest| latest.unix_millis.saturating_add(1));
        let file = self.add(world, kind, after_all.max(now_millis()), files.first().copied())?;

        earlier.filter(|&earlier| earlier != file).inspect(|&earlier| self.remove(earlier));
        files.retain(|&old| Some(old) != earlier && old != file && old.kind == kind);
        for old in files.into_iter().skip(WorldKind::ALL[kind as usize].2 - 1) {
            // What cannot be read is set aside, and never removed.
            self.world(old, &mut Vec::new()).inspect(|_| self.remove(old));
        }
        Ok(file)
    }

    /// Adds a drawing that was never the window's world, so that it is listed and does not become
    /// the one that the next start opens.
    pub fn keep(&self, world: &SavedWorld) -> io::Result<()> {
        let files = self.files();
        let before_latest = files.first().map(|latest| latest.unix_millis.saturating_sub(1));
        let duplicate = files.iter().skip(1).find(|file| file.kind == WorldKind::Drawn).copied();
        self.add(world, WorldKind::Drawn, before_latest.unwrap_or_else(now_millis), duplicate)
            .map(drop)
    }

    pub fn remove(&self, file: WorldFile) {
        self.storage.remove(&file.file_name());
    }

    /// Writes a new file, unless `duplicate` holds the very same. Two windows that show one drawing
    /// would otherwise leave two copies of it.
    fn add(
        &self,
        world: &SavedWorld,
        kind: WorldKind,
        unix_millis: u64,
        duplicate: Option<WorldFile>,
    ) -> io::Result<WorldFile> {
        let mut bytes = Vec::new();
        world.write(&mut bytes)?;
        let is_same = |duplicate: &WorldFile| {
            duplicate.kind == kind
                && self.storage.read(&duplicate.file_name()).is_ok_and(|it| it == bytes)
        };
        if let Some(duplicate) = duplicate.filter(is_same) {
            return Ok(duplicate);
        }
        let file = WorldFile { unix_millis, tag: fastrand::u32(..), kind };
        self.storage.write(&file.file_name(), |out| out.write_all(&bytes)).map(|()| file)
    }

    /// The files of all saved worlds, the latest first.
    fn files(&self) -> Vec<WorldFile> {
        let mut files: Vec<_> =
            self.storage.names().iter().filter_map(|name| WorldFile::parse(name)).collect();
        files.sort_unstable_by(|a, b| b.cmp(a));
        files
    }

    fn load<T>(
        &self,
        name: &str,
        read: impl Fn(&[u8]) -> Result<T, Unreadable>,
        set_aside: &mut Vec<SetAside>,
    ) -> Option<T> {
        let is_missing = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
        let reason = match self.storage.read(name).map(|bytes| read(&bytes)) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(reason)) => reason,
            Err(error) if is_missing(error.kind()) => return None,
            Err(_) => Unreadable::Damaged,
        };
        let taken = self.storage.names();
        let mut places = (1..u32::MAX).map(|n| format!("{name}.set-aside-{n}"));
        let free = places.find(|to| !taken.contains(to));
        let moved = free.filter(|to| self.storage.rename(name, to).is_ok());
        let path = self.storage.path(moved.as_deref().unwrap_or(name));
        set_aside.push(SetAside { reason, path });
        None
    }
}

fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

fn now_millis() -> u64 {
    since_1970().as_millis() as u64
}
