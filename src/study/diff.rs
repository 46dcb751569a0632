//! What changed between two reports, beyond noise?

use super::record::{Figure, Record};
use crate::rules::Patch;
use crate::stats::{Confidence, Interval};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// One figure in two reports, or in only one of them.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub table: String,
    pub subject: String,
    pub old: Option<f64>,
    pub new: Option<f64>,
    /// The intervals of all changes hold at once.
    pub change: Option<Interval>,
}

impl Change {
    pub fn is_significant(&self) -> bool {
        self.change.is_some_and(|change| !change.contains(0.0))
    }

    /// The change as a share of what noise could explain.
    fn surprise(&self) -> f64 {
        let noise =
            |change: Interval| if change.value > 0.0 { change.value - change.low } else { change.high - change.value };
        self.change.map_or(1.0, |change| change.value.abs() / noise(change).max(1e-12))
    }
}

/// An input that differs.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// A key of the rules, an option, or the program's version.
    Setting {
        name: String,
        old: Option<String>,
        new: Option<String>,
    },
    Added(String),
    Removed(String),
    Edited(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Diff {
    pub edits: Vec<Edit>,
    /// Real changes first, then what only one report has, then noise.
    pub changes: Vec<Change>,
}

pub(crate) fn diff(old: &Record, new: &Record) -> Diff {
    // A rating is measured from the mean of its run's bots, so it compares only among the same bots.
    let rated = |record: &'_ Record| {
        record
            .figures
            .iter()
            .filter(|figure| figure.table == "ratings")
            .map(|figure| figure.subject.clone())
            .collect::<BTreeSet<_>>()
    };
    let same_bots = rated(old) == rated(new);
    let mut pairs: IndexMap<_, [Option<&Figure>; 2]> = IndexMap::new();
    for (index, record) in [(1, new), (0, old)] {
        for figure in record.figures.iter().filter(|figure| same_bots || figure.table != "ratings") {
            pairs.entry((&figure.table, &figure.subject)).or_default()[index] = Some(figure);
        }
    }
    let confidence =
        Confidence::USUAL.shared_by(pairs.values().filter(|pair| pair.iter().all(Option::is_some)).count());
    let widened = |figure: &Figure| {
        figure.interval.stretched(confidence.z() / Confidence { risk: figure.risk.clamp(1e-12, 0.5) }.z())
    };
    let change = |((table, subject), [old, new]): ((&String, &String), [Option<&Figure>; 2])| Change {
        table: table.clone(),
        subject: subject.clone(),
        old: old.map(|old| old.interval.value),
        new: new.map(|new| new.interval.value),
        change: old.zip(new).map(|(old, new)| widened(new).minus(widened(old))),
    };
    let mut changes: Vec<_> = pairs.into_iter().map(change).collect();
    changes.sort_by(|a, b| b.surprise().total_cmp(&a.surprise()));
    Diff { edits: edits(old, new), changes }
}

fn settings(record: &Record) -> IndexMap<String, String> {
    let rules = Patch::parse(&record.rules).unwrap_or_default().settings();
    let rules = rules
        .iter()
        .filter_map(|setting| setting.split_once('='))
        .map(|(key, value)| (key.to_owned(), value.to_owned()));
    let options = record.options.given().into_iter().map(|(name, value)| (name.to_owned(), value));
    rules.chain(options).chain([("the program's version".to_owned(), record.version.clone())]).collect()
}

fn edits(old: &Record, new: &Record) -> Vec<Edit> {
    let (before, after) = (settings(old), settings(new));
    let names = after.keys().chain(before.keys().filter(|name| !after.contains_key(*name)));
    let setting = |name: &String| Edit::Setting {
        name: name.clone(),
        old: before.get(name).cloned(),
        new: after.get(name).cloned(),
    };
    let mut edits: Vec<_> = names.filter(|name| before.get(*name) != after.get(*name)).map(setting).collect();
    for (name, text) in &new.missions {
        match old.missions.get(name) {
            None => edits.push(Edit::Added(name.clone())),
            Some(earlier) if !earlier.lines().eq(text.lines()) => edits.push(Edit::Edited(name.clone())),
            Some(_) => {}
        }
    }
    edits.extend(old.missions.keys().filter(|name| !new.missions.contains_key(*name)).cloned().map(Edit::Removed));
    edits
}
