//! Writing files so that a failure leaves the old ones whole.

use crate::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A temporary file that, unlike the library's default, others may read once it has its name.
pub(crate) fn temporary_file(folder: &Path, suffix: &str) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().suffix(suffix).make_in(folder, |path| std::fs::File::create_new(path))
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

/// Checks, before any work, that these files could be written. It leaves nothing behind.
pub(crate) fn check_writable(paths: impl IntoIterator<Item = PathBuf>) -> Result<(), Error> {
    for path in paths {
        let folder = folder_of(&path);
        let existing = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&folder);
        if path.is_dir() {
            return Err(Error::writing(&path)(std::io::ErrorKind::IsADirectory.into()));
        }
        tempfile::tempfile_in(existing).map_err(Error::writing(&path))?;
    }
    Ok(())
}

/// Writes every file under a temporary name, and only then gives each its own.
pub(crate) fn write_all<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> Result<(), Error> {
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let stage = || {
            std::fs::create_dir_all(folder_of(&path))?;
            let mut file = temporary_file(&folder_of(&path), ".part")?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            Ok(file.into_temp_path())
        };
        staged.push((stage().map_err(Error::writing(&path))?, path));
    }
    staged
        .into_iter()
        .try_for_each(|(file, path)| file.persist(&path).map_err(|failure| Error::writing(&path)(failure.error)))
}
