use crate::input::{Entries, Entry, Fault, Fields, Place, Source, one_of, parse_toml};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde_json::Value;
use std::{fmt, path::Path, path::PathBuf, sync::Arc};
use toml_edit::Key;

pub(crate) const BUILT_IN: [(&str, &str); 15] = [
    ("zombies", include_str!("../../rules/zombies.toml")),
    ("chess", include_str!("../../rules/chess.toml")),
    ("checkers", include_str!("../../rules/checkers.toml")),
    ("russian", include_str!("../../rules/russian.toml")),
    ("brazilian", include_str!("../../rules/brazilian.toml")),
    ("international", include_str!("../../rules/international.toml")),
    ("capablanca", include_str!("../../rules/capablanca.toml")),
    ("breakthrough", include_str!("../../rules/breakthrough.toml")),
    ("horde", include_str!("../../rules/horde.toml")),
    ("antichess", include_str!("../../rules/antichess.toml")),
    ("loop", include_str!("../../rules/loop.toml")),
    ("atomic", include_str!("../../rules/atomic.toml")),
    ("kingofthehill", include_str!("../../rules/kingofthehill.toml")),
    ("threecheck", include_str!("../../rules/threecheck.toml")),
    ("tablut", include_str!("../../rules/tablut.toml")),
];
const BUILT_IN_PREFIX: &str = "built-in ";
const LARGEST_FILE_MIB: u64 = 1;
const DEEPEST_EXTENDS: usize = 16;
const DRAWS: [&str; 2] = ["game", "draws"];
const LEAVE_PLAY_ALONE: [&str; 7] =
    ["name", "start", "value", "white_score", "quiet_limit", "repetitions", "ply_limit"];

fn built_in(name: &str) -> Option<&'static (&'static str, &'static str)> {
    BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))
}

pub(crate) fn is_built_in(name: &str) -> bool {
    built_in(name).is_some()
}

/// A change to rules: some keys and their new values. A whole rule file is a change to no rules.
///
/// Patches combine associatively, and the default one changes nothing.
///
/// ```
/// use evenmatch::rules::{Patch, Rules};
/// let tamer = Rules::load("zombies")?.with(Patch::setting("pieces.cube.max_captures=1")?)?;
/// assert!(tamer.patch().to_string().contains("max_captures = 1"));
/// # Ok::<(), evenmatch::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Patch(pub(super) Entries, Vec<String>);

impl Patch {
    fn new(entries: Entries) -> Self {
        Self(entries, Vec::new())
    }

    /// Reads a built-in rule set or a file in `folder`, with all that it extends.
    pub fn load(name_or_path: &str, folder: &Path) -> Result<Self, Fault> {
        Self::load_below(name_or_path, folder, &mut Vec::new())
    }

    /// Reads the text of a rule file, with all that it extends.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        Self::resolve(&Source::new("rules", text), Path::new(""), &mut Vec::new())
    }

    /// Reads `KEY=VALUE`. Text needs no quotes.
    pub fn setting(setting: &str) -> Result<Self, Fault> {
        let Some((key, value)) = setting.split_once('=') else {
            let place = Source::new("--set", setting).whole();
            return Err(place.fault("a setting needs a value", "write KEY=VALUE, such as pieces.cube.max_captures=1"));
        };
        let key = if Key::parse(key).is_ok() { key.to_owned() } else { dotted(key.split('.')) };
        let value = value.trim();
        let is_toml = value.parse::<toml_edit::Value>().is_ok() || value.starts_with(['[', '{', '"']);
        let value = if is_toml { value.to_owned() } else { toml_edit::Value::from(value).to_string() };
        parse_toml(&Source::new("--set", format!("{key}={value}"))).map(Self::new)
    }

    /// Sets some keys of one piece.
    pub(crate) fn of_piece<'a>(name: &str, keys: impl IntoIterator<Item = (&'a str, &'a Value)>) -> Self {
        let place = Source::new("tuned rules", "").whole();
        let entry = |value: &Value| Entry {
            value: value.clone(),
            place: place.clone(),
            keys: vec![place.clone(); 3],
            tables: Vec::new(),
        };
        Self::new(
            keys.into_iter()
                .map(|(key, value)| (["pieces", name, key].map(String::from).to_vec(), entry(value)))
                .collect(),
        )
    }

    /// The names of the files that it was read from, even those that set no key.
    pub(crate) fn origins(&self) -> impl Iterator<Item = &str> {
        self.1.iter().map(String::as_str)
    }

    fn load_below(name: &str, folder: &Path, open: &mut Vec<PathBuf>) -> Result<Self, Fault> {
        if let Some((name, text)) = built_in(name) {
            return Self::resolve(&Source::new(format!("{BUILT_IN_PREFIX}{name}"), *text), folder, open);
        }
        let path = folder.join(name.trim());
        let Ok(identity) = path.canonicalize() else {
            let remedy = one_of(&name.to_lowercase(), BUILT_IN.map(|(name, _)| name));
            return Err(Fault::new(format!("there is no rule file or built-in rule set `{}`", path.display()), remedy));
        };
        if open.contains(&identity) {
            return Err(Fault::new(format!("{} extends itself", path.display()), "break the cycle of `extends`"));
        }
        if open.len() > DEEPEST_EXTENDS {
            return Err(Fault::new(
                format!("`extends` goes deeper than the limit of {DEEPEST_EXTENDS} files"),
                "merge some of them",
            ));
        }
        open.push(identity);
        let source = Source::read(&path, LARGEST_FILE_MIB)?;
        let mut patch = Self::resolve(&source, path.parent().unwrap_or(folder), open)?;
        patch.1.push(source.name.clone());
        Ok(patch)
    }

    fn resolve(source: &Arc<Source>, folder: &Path, open: &mut Vec<PathBuf>) -> Result<Self, Fault> {
        let mut entries = parse_toml(source)?;
        let Some(Entry { value, place, .. }) = entries.shift_remove(&["extends".to_owned()][..]) else {
            return match Fields::new(&entries, &[]).keys().is_empty() {
                true => Err(source.at(0..0).fault("this rule file is empty", "start it with extends = \"zombies\"")),
                false => Ok(Self::new(entries)),
            };
        };
        let name = value
            .as_str()
            .ok_or_else(|| place.fault("`extends` cannot have this value", "give one name or path in double quotes"))?;
        let base = Self::load_below(name, folder, open).map_err(|fault| fault.at(place.clone()))?;
        Ok(base.then(Self::new(entries)))
    }

    /// This change, and then another.
    pub fn then(mut self, later: Self) -> Self {
        if self.loses_draws_to(&later) {
            self.0.shift_remove(&DRAWS.map(String::from)[..]);
        }
        // A zone or a way to win may be a value in one file, and a table in the next.
        let tables: FxHashSet<_> =
            later.0.keys().flat_map(|path| (2..path.len()).map(|depth| &path[..depth])).collect();
        let is_value = |path: &[String]| later.0.get(path).is_some_and(|entry| !entry.value.is_object());
        let is_condition =
            |path: &[String]| path[0] == "game" && path[path.len() - 1] == "wins" && tables.contains(path);
        self.0.retain(|path, _| {
            let mut above = (2..path.len()).map(|depth| &path[..depth]);
            !tables.contains(&path[..]) && !above.any(|table| is_value(table) || is_condition(table))
        });
        self.0.extend(later.0);
        self.1.extend(later.1);
        self
    }

    /// The `draws` of a built-in rule set are true of its own pieces and ways to win, and not of changed ones.
    fn loses_draws_to(&self, later: &Self) -> bool {
        let draws = self.0.get(&DRAWS.map(String::from)[..]);
        let changes_play = |(path, value): (&[String], &Value)| {
            let is_harmless = path.last().is_some_and(|key| LEAVE_PLAY_ALONE.contains(&key.as_str()));
            !is_harmless && path != DRAWS && self.value(path) != Some(value)
        };
        draws.is_some_and(|entry| entry.place.source.name.starts_with(BUILT_IN_PREFIX))
            && later.values().any(changes_play)
    }

    /// The change that turns these rules into `other`. It clears the keys that `other` lacks.
    pub fn difference(&self, other: &Self) -> Self {
        let differs = |path: &[String], entry: &Entry| self.value(path) != Some(&entry.value);
        let mut change: Entries = other
            .0
            .iter()
            .filter(|(path, entry)| differs(path, entry))
            .map(|(path, entry)| (path.clone(), entry.clone()))
            .collect();
        // An empty table sets nothing, so there is nothing of it to clear.
        let is_lacking = |path: &[String], entry: &Entry| {
            let replaces = |(kept, _): (&[String], _)| path.starts_with(kept) || kept.starts_with(path);
            !entry.value.is_object() && !other.0.contains_key(path) && !other.values().any(replaces)
        };
        let kept_pieces = Fields::new(&other.0, &["pieces"]).keys();
        for (path, entry) in self.0.iter().filter(|(path, entry)| is_lacking(path, entry)) {
            let mut path = path.clone();
            let piece_is_gone =
                matches!(&path[..], [table, name, _] if table == "pieces" && !kept_pieces.contains_key(name.as_str()));
            if piece_is_gone {
                path[2] = "remove".to_owned();
            }
            if differs(&path, &Entry { value: piece_is_gone.into(), ..entry.clone() }) {
                change.insert(path, Entry { value: piece_is_gone.into(), ..entry.clone() });
            }
        }
        let mut change = Self::new(change);
        if self.loses_draws_to(&change) {
            change.0.extend(
                other.0.get_key_value(&DRAWS.map(String::from)[..]).map(|(path, entry)| (path.clone(), entry.clone())),
            );
        }
        change
    }

    pub(crate) fn value(&self, path: &[impl AsRef<str>]) -> Option<&Value> {
        let path: Vec<_> = path.iter().map(|key| key.as_ref().to_owned()).collect();
        self.0.get(&path).map(|entry| &entry.value)
    }

    /// Each key path with its value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&[String], &Value)> {
        self.0.iter().filter(|(_, entry)| !entry.value.is_object()).map(|(path, entry)| (&path[..], &entry.value))
    }

    /// The patch as arguments for `--set`.
    pub fn settings(&self) -> Vec<String> {
        self.values().map(|(path, value)| format!("{}={}", dotted(path), toml_value(value))).collect()
    }

    /// A place for faults of the rules as a whole.
    pub(super) fn beginning(&self) -> Place {
        self.0.last().map_or(Source::new("rules", ""), |(_, entry)| entry.place.source.clone()).at(0..0)
    }
}

fn dotted(path: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    path.into_iter().map(|key| Key::new(key.as_ref().trim()).to_string()).collect::<Vec<_>>().join(".")
}

pub(crate) fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::Array(items) => items.iter().map(toml_value).collect(),
        Value::Object(table) => table.iter().map(|(key, value)| (key, toml_value(value))).collect(),
        other => other.as_bool().unwrap_or_default().into(),
    }
}

impl PartialEq for Patch {
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

/// Writes a rule file.
impl fmt::Display for Patch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tables = IndexMap::from([(&[][..], String::new())]);
        for (path, value) in self.values() {
            let (table, key) = path.split_at(path.len().saturating_sub(1));
            *tables.entry(table).or_default() += &format!("{} = {}\n", dotted(key), toml_value(value));
        }
        tables.iter().try_for_each(|(table, lines)| match table {
            [] => out.write_str(lines),
            _ => write!(out, "\n[{}]\n{lines}", dotted(*table)),
        })
    }
}
