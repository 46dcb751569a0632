//! Finding the files of a campaign.

use crate::input::{Fault, Faults, Source};
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const CAMPAIGN_FILE: &str = "campaign.toml";
pub(crate) const RULES_FILE: &str = "rules.toml";
const LARGEST_FILE_MIB: u64 = 32;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/missions");

/// The texts of a campaign, in natural order, and the folder in which its rule file is looked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub folder: Option<PathBuf>,
    pub sources: Vec<Arc<Source>>,
}

impl Source {
    pub(crate) fn file_name(&self) -> &str {
        Path::new(&self.name).file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    pub(crate) fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or("", |(stem, _)| stem)
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.file_name().eq_ignore_ascii_case(name)
    }

    pub(crate) fn is_list(&self) -> bool {
        has_extension(Path::new(&self.name), "txt")
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_named(path: &Path, wanted: &str) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}

pub(super) fn holds_missions(path: &Path) -> bool {
    has_extension(path, "toml") || has_extension(path, "txt")
}

impl Files {
    pub fn new(folder: Option<PathBuf>, mut sources: Vec<Arc<Source>>) -> Self {
        sources.sort_by(|a, b| natord::compare_ignore_case(a.file_name(), b.file_name()).then(a.name.cmp(&b.name)));
        Self { folder, sources }
    }

    pub fn built_in() -> Self {
        let source = |file: &include_dir::File| {
            Source::new(format!("built-in/{}", file.path().display()), file.contents_utf8().unwrap_or_default())
        };
        Self::new(None, BUILT_IN.files().filter(|file| holds_missions(file.path())).map(source).collect())
    }

    /// A folder, or one file with the `campaign.toml` and `rules.toml` beside it. Unreadable files add to `faults`.
    pub fn read(path: &Path, faults: &mut Faults) -> Result<Self, Fault> {
        let remedy = "give a folder of missions, or one .toml or .txt file";
        if !path.exists() {
            return Err(Fault::new(format!("{} does not exist", path.display()), remedy));
        }
        if !path.is_dir() && !holds_missions(path) {
            return Err(Fault::new(format!("{} is not a mission file", path.display()), remedy));
        }
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let whole = path.is_dir() || is_named(path, CAMPAIGN_FILE);
        let mut files = Self::read_chosen(folder, faults, |file| {
            whole || is_named(file, CAMPAIGN_FILE) || is_named(file, RULES_FILE)
        })?;
        if !whole && !is_named(path, RULES_FILE) {
            files.sources.extend(faults.keep(Source::read(path, LARGEST_FILE_MIB)));
        }
        Ok(files)
    }

    /// Only the files that say which rules a folder uses.
    pub fn read_header(folder: &Path, faults: &mut Faults) -> Result<Self, Fault> {
        Self::read_chosen(folder, faults, |file| is_named(file, CAMPAIGN_FILE) || is_named(file, RULES_FILE))
    }

    fn read_chosen(folder: &Path, faults: &mut Faults, wanted: impl Fn(&Path) -> bool) -> Result<Self, Fault> {
        let unreadable =
            |error| Fault::new(format!("cannot list {}: {error}", folder.display()), "check its permissions");
        let mut paths = Vec::new();
        for entry in Path::new(".").join(folder).read_dir().map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name();
            // Editors and file managers leave hidden copies and lock files about.
            let hidden = name.to_string_lossy().starts_with(['.', '~']);
            paths.extend(
                Some(folder.join(name))
                    .filter(|path| !hidden && holds_missions(path) && wanted(path) && !path.is_dir()),
            );
        }
        paths.sort();
        let sources = paths.iter().filter_map(|path| faults.keep(Source::read(path, LARGEST_FILE_MIB))).collect();
        Ok(Self::new(Some(folder.to_owned()), sources))
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Source>> {
        self.sources.iter().find(|source| source.is_named(name))
    }
}
