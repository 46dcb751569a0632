//! The folder that a changed campaign is written to. A user's own files are never replaced or removed.

use super::files::holds_missions;
use super::{Campaign, Texts};
use crate::{Error, output};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Holds a hash of each file written, by which a later run knows its own unedited output.
const RECORD: &str = ".evenmatch-tune";

pub(crate) struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Checks, before any work, that a copy of the campaign could be written here.
    pub fn new(folder: &'a Path, campaign: &Campaign) -> Result<Self, Error> {
        let is_here = |file: &str| {
            let parent = fs::canonicalize(file).ok().and_then(|file| Some(file.parent()?.to_owned()));
            parent.is_some() && parent == fs::canonicalize(folder).ok()
        };
        let missions = campaign.files.sources.iter().map(|source| source.name.as_str());
        if let Some(input) = missions.chain(campaign.rules.patch().origins()).find(|file| is_here(file)) {
            let problem = format!("{} holds the input {input}, and originals are never changed", folder.display());
            return Err(Error::input(problem, "give --out another folder"));
        }
        output::check_writable([folder.join(RECORD)])?;
        Self(folder).earlier_output().map(|_| Self(folder))
    }

    /// The campaign files that are here. It is an error if one is not as an earlier run wrote it.
    fn earlier_output(&self) -> Result<Vec<PathBuf>, Error> {
        let record = fs::read_to_string(self.0.join(RECORD)).unwrap_or_default();
        let ours: HashSet<_> = record.lines().collect();
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let files: Vec<_> = entries.map(|entry| entry.path()).filter(|path| holds_missions(path)).collect();
        let is_ours =
            |path: &Path| fs::read(path).is_ok_and(|bytes| ours.contains(blake3::hash(&bytes).to_hex().as_str()));
        match files.iter().filter(|path| !is_ours(path)).min() {
            Some(path) => Err(Error::input(
                format!("{} was not written by `tune`, or was edited since", path.display()),
                "give --out a new folder, or move that file away",
            )),
            None => Ok(files),
        }
    }

    /// Writes the campaign in place of an earlier one.
    pub fn write(&self, texts: &Texts) -> Result<(), Error> {
        let earlier = self.earlier_output()?;
        let record: String = texts.values().map(|text| format!("{}\n", blake3::hash(text.as_bytes()))).collect();
        let files = texts.iter().map(|(name, text)| (name.as_str(), text)).chain([(RECORD, &record)]);
        output::write_all(files.map(|(name, text)| (self.0.join(name), text.as_bytes())))?;
        // Where file names ignore case, a new file may have taken an old one's place under another spelling.
        let names: HashSet<_> = texts.keys().map(|name| name.to_lowercase()).collect();
        let is_stale =
            |path: &&PathBuf| !names.contains(&path.file_name().unwrap_or_default().to_string_lossy().to_lowercase());
        earlier.iter().filter(is_stale).try_for_each(|path| fs::remove_file(path).map_err(Error::writing(path)))
    }
}
