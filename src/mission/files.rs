//! Finding the files of a campaign.

use super::format::Format;
use super::unused::{self, Unused};
use super::{list, rows};
use crate::input::{Fault, Faults, Foreign, Source};
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const CAMPAIGN_FILE: &str = "campaign.toml";
pub(crate) const RULES_FILE: &str = "rules.toml";
pub(super) const LARGEST_FILE_MIB: u64 = 32;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/missions");

/// The texts of a campaign, in natural order, and the folder in which its rule file is looked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub folder: Option<PathBuf>,
    pub sources: Vec<Arc<Source>>,
    /// What else is in the folder, if all of it was asked for.
    pub others: Option<Vec<Unused>>,
}

fn is_named(path: &Path, wanted: &str) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}

fn is_header(path: &Path) -> bool {
    is_named(path, CAMPAIGN_FILE) || is_named(path, RULES_FILE)
}

/// Whether a file of this name is read with its folder. A spreadsheet is not, since results are CSV files too.
pub(super) fn holds_missions(path: &Path) -> bool {
    Format::of(path).is_some_and(|format| format != Format::Sheet)
}

pub(super) fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>, Fault> {
    let unreadable = |error| Fault::new(format!("cannot list {}: {error}", folder.display()), "check its permissions");
    let mut paths = Vec::new();
    for entry in Path::new(".").join(folder).read_dir().map_err(unreadable)? {
        let name = entry.map_err(unreadable)?.file_name();
        // Editors and file managers leave hidden copies and lock files about.
        if !name.to_string_lossy().starts_with(['.', '~']) {
            paths.push(folder.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}

impl Files {
    pub fn new(folder: Option<PathBuf>, mut sources: Vec<Arc<Source>>) -> Self {
        sources.sort_by(|a, b| natord::compare_ignore_case(a.file_name(), b.file_name()).then(a.name.cmp(&b.name)));
        Self { folder, sources, others: None }
    }

    pub fn built_in() -> Self {
        let source = |file: &include_dir::File| {
            Source::new(format!("built-in/{}", file.path().display()), file.contents_utf8().unwrap_or_default())
        };
        Self::new(None, BUILT_IN.files().filter(|file| holds_missions(file.path())).map(source).collect())
    }

    /// A folder, or one file with the `campaign.toml` and `rules.toml` beside it. Unreadable files add to `faults`.
    pub fn read(path: &Path, faults: &mut Faults) -> Result<Self, Fault> {
        let remedy = "give a folder of missions, or one .toml, .txt, .epd or .csv file";
        if !path.exists() {
            return Err(Fault::new(format!("{} does not exist", path.display()), remedy));
        }
        if path.is_dir() {
            return Self::read_folder(path, faults);
        }
        if Format::of(path).is_none() {
            let name = path.display().to_string();
            let unknown = || Fault::new(format!("{name} is not a mission file"), remedy);
            return Err(Foreign::of_source(&Source::opening(path)).map_or_else(unknown, |format| format.fault(&name)));
        }
        let folder = path.parent().unwrap_or(path);
        if is_named(path, CAMPAIGN_FILE) {
            return Self::read_folder(folder, faults);
        }
        let mut files = Self::read_header(folder, faults)?;
        if !is_header(path) {
            files.sources.extend(faults.keep(Source::read(path, LARGEST_FILE_MIB)));
        }
        Ok(files)
    }

    /// Only the files that say which rules a folder uses.
    pub fn read_header(folder: &Path, faults: &mut Faults) -> Result<Self, Fault> {
        let paths = visible_entries(folder)?.into_iter().filter(|path| is_header(path) && !path.is_dir());
        let sources = paths.filter_map(|path| faults.keep(Source::read(&path, LARGEST_FILE_MIB))).collect();
        Ok(Self::new(Some(folder.to_owned()), sources))
    }

    fn read_folder(folder: &Path, faults: &mut Faults) -> Result<Self, Fault> {
        let (mut sources, mut others) = (Vec::new(), Vec::new());
        for path in visible_entries(folder)? {
            // A link that leads nowhere is read, and so is a fault.
            let is_read = holds_missions(&path)
                && (path.is_file() || !path.exists())
                && !(Format::of(&path) == Some(Format::List) && unused::is_notes(&path));
            match is_read {
                true => sources.extend(faults.keep(Source::read(&path, LARGEST_FILE_MIB))),
                false => others.extend(Unused::of(&path)),
            }
        }
        Ok(Self { others: Some(others), ..Self::new(Some(folder.to_owned()), sources) })
    }

    /// Whether they name rules, and there is no sign of a mission.
    pub fn is_header_alone(&self) -> bool {
        !self.sources.is_empty()
            && self.sources.iter().all(|source| is_header(Path::new(&source.name)))
            && !self.others.iter().flatten().any(|other| other.may_hold_missions)
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Source>> {
        self.sources.iter().find(|source| source.is_named(name))
    }

    /// The rules where `campaign.toml` names none.
    pub fn usual_rules(&self) -> &str {
        let mut missions = self.sources.iter().filter(|source| !source.is_named(CAMPAIGN_FILE)).peekable();
        let is_chess = |source: &Arc<Source>| match source.format() {
            Format::List => list::is_chess(source),
            Format::Sheet => rows::is_chess(source),
            Format::Toml => false,
        };
        let is_chess = missions.peek().is_some() && missions.all(is_chess);
        self.named(RULES_FILE).map_or(if is_chess { "chess" } else { "zombies" }, |source| source.file_name())
    }
}
