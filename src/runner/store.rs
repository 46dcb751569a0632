//! Finished blocks of games, one file each, named by everything that decides them.
//!
//! Files never change once written, so stores merge by copying, and processes can share one.

use crate::Error;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const EXTENSION: &str = "block";
const FOLDERS: usize = 256;
/// A file takes at least this much of a disk.
const SMALLEST_FILE: u64 = 4096;

/// A folder of finished games.
#[derive(Debug)]
pub struct Store {
    root: PathBuf,
    /// A hash of the running program, so that another build's results are never served.
    build: blake3::Hash,
    cap: Option<u64>,
    written: [AtomicBool; FOLDERS],
}

impl Store {
    /// The size of the default store, in bytes.
    pub const DEFAULT_CAP: u64 = 512 << 20;

    /// Opens or creates a store. With a cap, the oldest entries beyond it are removed when the store is dropped,
    /// and an entry that cannot be written is no error.
    pub fn open(root: &Path, cap: Option<u64>) -> Result<Self, Error> {
        fs::create_dir_all(root).and_then(|()| tempfile::tempfile_in(root)).map_err(Error::writing(root))?;
        let program = std::env::current_exe().and_then(File::open);
        let build = program.and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
        let build = build.map_err(|error| {
            Error::input(format!("cannot read this program to identify its build: {error}"), "use --store none")
        })?;
        Ok(Self { root: root.to_owned(), build, cap, written: std::array::from_fn(|_| false.into()) })
    }

    fn name(&self, key: &str) -> blake3::Hash {
        blake3::keyed_hash(self.build.as_bytes(), key.as_bytes())
    }

    fn folder(&self, index: u8) -> PathBuf {
        self.root.join(format!("{index:02x}"))
    }

    fn path(&self, name: blake3::Hash) -> PathBuf {
        self.folder(name.as_bytes()[0]).join(format!("{}.{EXTENSION}", &name.to_hex()[..32]))
    }

    /// An entry that is damaged, or under the wrong name, fails its checksum and counts as missing.
    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let name = self.name(key);
        let bytes = fs::read(self.path(name)).ok()?;
        let (checksum, content) = bytes.split_first_chunk::<32>()?;
        (blake3::keyed_hash(name.as_bytes(), content) == *checksum).then(|| postcard::from_bytes(content).ok())?
    }

    pub(super) fn put(&self, key: &str, tally: &impl Serialize) -> Result<(), Error> {
        let name = self.name(key);
        let (folder, path) = (self.folder(name.as_bytes()[0]), self.path(name));
        let write = || {
            let content = postcard::to_stdvec(tally).map_err(std::io::Error::other)?;
            fs::create_dir_all(&folder)?;
            let mut file = crate::output::temporary_file(&folder, &format!(".{EXTENSION}"))?;
            file.write_all(&[blake3::keyed_hash(name.as_bytes(), &content).as_bytes(), &content[..]].concat())?;
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        self.written[usize::from(name.as_bytes()[0])].store(true, Relaxed);
        // A cache is only a help, and a game that it cannot keep is played again next time.
        write().map_err(Error::writing(&path)).or_else(|error| self.cap.map(drop).ok_or(error))
    }

    /// Entries spread evenly, so each folder keeps its share of the cap, and only those that grew need a look.
    fn trim(folder: &Path, share: u64) -> std::io::Result<()> {
        let ours = folder
            .read_dir()?
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == EXTENSION));
        let mut entries: Vec<_> = ours
            .filter_map(|entry| entry.metadata().ok().map(|data| (data.modified().ok(), data.len(), entry.path())))
            .collect();
        entries.sort();
        let mut kept = 0;
        for (_, size, path) in entries.into_iter().rev() {
            kept += size.next_multiple_of(SMALLEST_FILE);
            if kept > share {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let Some(cap) = self.cap else { return };
        for index in (0..=u8::MAX).filter(|&index| self.written[usize::from(index)].load(Relaxed)) {
            // Another process may be trimming too, and the next run will try again.
            let _ = Self::trim(&self.folder(index), cap / FOLDERS as u64);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capped_store_drops_its_own_entries_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::open(root.path(), Some(FOLDERS as u64 * SMALLEST_FILE)).unwrap();
        (0..1000u64).for_each(|number| store.put(&number.to_string(), &number).unwrap());
        assert_eq!(store.get("7"), Some(7u64));
        let foreign = store.path(store.name("7")).with_file_name("notes.txt");
        fs::write(&foreign, "mine").unwrap();
        drop(store);

        let store = Store::open(root.path(), None).unwrap();
        let left = (0..1000u64).filter(|number| store.get::<u64>(&number.to_string()).is_some()).count();
        assert!((200..=FOLDERS).contains(&left), "{left} entries are left");
        assert!(foreign.exists());
    }
}
