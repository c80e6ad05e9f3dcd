//! Replaces a file all at once, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const BUFFER_BYTES: usize = 1 << 16;
const DRAFT_PREFIX: &str = ".lifescope-";
const DRAFT_SUFFIX: &str = ".part";
/// Linux gives up on a path after as many.
const MAX_LINKS: usize = 40;

/// Writes a file beside `path` and then renames it, so that a failure leaves the old file whole.
///
/// A replaced file keeps its permissions. Symbolic links, pipes and devices are written through.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_to = |file: &File| {
        let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, file);
        write(&mut buffered)?;
        buffered.flush()
    };
    match stage(path)? {
        None => write_to(&File::options().write(true).open(path)?),
        Some((draft, target)) => write_to(draft.as_file()).and_then(|()| commit(draft, &target)),
    }
}

/// The same for a file that another program writes, at the path that it is given.
pub fn replace_atomically(
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    match stage(path)? {
        None => write(path),
        Some((draft, target)) => write(draft.path()).and_then(|()| commit(draft, &target)),
    }
}

fn commit(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Whether a file of this name is a draft, which a killed program may have left behind.
pub fn is_draft(name: &str) -> bool {
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}

/// Finds out whether [`write_atomically`] could start, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    stage(path).map(drop)
}

/// An empty draft and the file that it is to replace, or `None` for a pipe or a device.
fn stage(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let old_permissions = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Ok(None),
        Ok(old) => {
            // A rename would replace even a file that its owner has made read-only.
            File::options().write(true).open(path)?;
            Some(old.permissions())
        }
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opening it here gives the usual permissions; tempfile's own are for the owner alone.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    if let Some(permissions) = old_permissions {
        // Some file systems have no permissions to set, and the contents matter more.
        let _ = draft.as_file().set_permissions(permissions);
    }
    Ok(Some((draft, target)))
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let result = write_atomically(&path, |out| {
            out.write_all(&[0; 3 * BUFFER_BYTES])?;
            Err(ErrorKind::StorageFull.into())
        });
        assert_eq!(result.unwrap_err().kind(), ErrorKind::StorageFull);
        check_writable(&folder.path().join("other")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, real, usual] = ["link", "real", "usual"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("real", &link).unwrap();
        fs::write(&usual, "").unwrap();
        write_atomically(&link, |out| out.write_all(b"first")).unwrap();
        assert_eq!(mode(&real), mode(&usual));

        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, |out| out.write_all(b"second")).unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&real).unwrap(), mode(&real)), (b"second".to_vec(), 0o640));
    }

    #[cfg(unix)]
    #[test]
    fn a_pipe_is_written_through() {
        use std::os::unix::fs::FileTypeExt;
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        check_writable(&pipe).unwrap();
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read(&pipe).unwrap());
            write_atomically(&pipe, |out| out.write_all(b"cells")).unwrap();
            assert_eq!(reader.join().unwrap(), b"cells");
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }
}
