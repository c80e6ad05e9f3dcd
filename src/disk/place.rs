//! Finds out what a path leads to: a file that can be replaced, or a stream that cannot.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// The path, and each one that its symbolic links lead to.
fn hops(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(1 + MAX_LINKS)
}

/// Unlike `fs::canonicalize`, this also follows a link to what does not exist yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    hops(path).last().unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The number of the open file that a name such as `/dev/stdout` or `/dev/fd/3` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    hops(path).find_map(|hop| {
        let number = hop.file_name()?.to_str()?.parse().ok()?;
        (folder_of(&hop).canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?)
            .then_some(number)
    })
}

pub fn is_standard_output(path: &Path) -> bool {
    descriptor(path) == Some(1)
}

/// Whether it is a pipe, a device, or a file that the shell has opened for this program.
pub fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_dir() && (!found.is_file() || descriptor(path).is_some()))
}

/// Whether saving to one would replace the other, however the two are spelled.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    let resolved = |path| {
        let path = follow_links(path);
        Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
    };
    a == b || !is_stream(a) && resolved(a).is_some_and(|a| Some(a) == resolved(b))
}

pub(super) fn open_stream(path: &Path) -> io::Result<File> {
    // Reopening a redirected stream would give it a separate file position, and so overwrite other
    // output. Duplicate the descriptor instead.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        match descriptor(path) {
            Some(1) => return io::stdout().as_fd().try_clone_to_owned().map(File::from),
            Some(2) => return io::stderr().as_fd().try_clone_to_owned().map(File::from),
            _ => {}
        }
    }
    File::options().write(true).append(path.is_file()).open(path)
}

/// Reads back a saved file. A pipe or a device counts as not found, since reading it might block
/// for ever.
pub fn read_saved(path: &Path) -> io::Result<Vec<u8>> {
    if is_stream(path) { Err(ErrorKind::NotFound.into()) } else { fs::read(path) }
}

/// Makes a folder and those above it, also where a link leads to one that does not exist yet.
pub fn create_folder(path: &Path) -> io::Result<()> {
    // Drop any trailing slash, which would make the system resolve the link before it is read.
    fs::create_dir_all(follow_links(path.components().as_path()))
}
