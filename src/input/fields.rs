use super::{Entries, Entry, Fault, Faults, Place, choose_from, one_of};
use indexmap::IndexMap;
use serde_json::Value;
use std::ops::RangeInclusive;

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub value: T,
    pub place: Place,
}

/// Reads the keys of one table by type. It collects faults, so that all are reported at once,
/// and a key that nobody asked for is one of them.
pub(crate) struct Fields<'a> {
    entries: &'a Entries,
    table: Vec<String>,
    known: Vec<String>,
    pub faults: Faults,
}

impl<'a> Fields<'a> {
    pub fn new(entries: &'a Entries, table: &[&str]) -> Self {
        let table = table.iter().map(|&name| name.to_owned()).collect();
        Self { entries, table, known: Vec::new(), faults: Faults::default() }
    }

    /// The keys directly inside this table, each with its first place.
    pub fn keys(&self) -> IndexMap<&'a str, &'a Place> {
        let depth = self.table.len();
        let mut keys = IndexMap::new();
        for (path, entry) in self.entries.iter().filter(|(path, _)| path.starts_with(&self.table)) {
            if let (Some(key), Some(place)) = (path.get(depth), entry.keys.get(depth)) {
                keys.entry(key.as_str()).or_insert(place);
            }
        }
        keys
    }

    /// The value of a key that may be a table instead.
    pub fn entry(&mut self, key: &str) -> Option<&'a Entry> {
        self.known.push(key.to_owned());
        self.entries.get(&[&self.table[..], &[key.to_owned()]].concat())
    }

    /// Accepts a table that another `Fields` reads.
    pub fn table(&mut self, key: &str) {
        if let Some(entry) = self.entry(key).filter(|entry| !entry.value.is_object()) {
            self.faults
                .push(entry.place.fault(format!("`{key}` must be a table"), format!("put its keys under [{key}]")));
        }
    }

    /// Reads the table under a key, whose faults join these.
    pub fn within<T>(&mut self, key: &str, read: impl FnOnce(&mut Fields<'a>) -> T) -> T {
        let table = [&self.table[..], &[key.to_owned()]].concat();
        let mut inner = Self { table, ..Self::new(self.entries, &[]) };
        let value = read(&mut inner);
        self.faults.push(inner.finish());
        value
    }

    /// Reads each table of a list, or one table alone. `read` gets the table's place too.
    pub fn each_table<T>(
        &mut self,
        key: &str,
        example: &str,
        mut read: impl FnMut(&mut Fields<'a>, &Place) -> Option<T>,
    ) -> Vec<T> {
        let Some(entry) = self.entry(key) else {
            let place = self.keys().get(key).copied();
            return Vec::from_iter(place.and_then(|place| self.within(key, |table| read(table, place))));
        };
        if entry.value.as_array().map(Vec::len) != Some(entry.tables.len()) && !clears(&entry.value) {
            let remedy = format!("`{key}` takes a list of tables, such as {example}");
            self.faults.push(entry.place.fault(format!("`{key}` cannot have this value"), remedy));
        }
        let one = |table: &'a Located<Entries>| {
            let mut fields = Self::new(&table.value, &[]);
            let value = read(&mut fields, &table.place);
            self.faults.push(fields.finish());
            value
        };
        entry.tables.iter().filter_map(one).collect()
    }

    /// The place of a key that is given and not cleared, as a value or as a table.
    pub fn given(&mut self, key: &str) -> Option<&'a Place> {
        let is_cleared = self.entry(key).is_some_and(|entry| clears(&entry.value));
        self.keys().get(key).copied().filter(|_| !is_cleared)
    }

    /// `false` or `""` clears a key that an extended file has set.
    pub fn typed<T>(&mut self, key: &str, wanted: &str, read: impl Fn(&Value) -> Option<T>) -> Option<Located<T>> {
        let remedy = format!("`{key}` takes {wanted}");
        let Some(entry) = self.entry(key) else {
            let place = self.keys().get(key).copied()?;
            self.faults.push(place.fault(format!("`{key}` is not a table"), remedy));
            return None;
        };
        let value = read(&entry.value);
        if value.is_none() && !clears(&entry.value) {
            self.faults.push(entry.place.fault(format!("`{key}` cannot have this value"), remedy));
        }
        Some(Located { value: value?, place: entry.place.clone() })
    }

    pub fn text(&mut self, key: &str) -> Option<Located<String>> {
        self.typed(key, "text in double quotes", |value| value.as_str().map(str::to_owned))
    }

    /// The place of a flag that is on.
    pub fn flag(&mut self, key: &str) -> Option<Place> {
        let flag = self.typed(key, "true or false, without quotes", Value::as_bool)?;
        flag.value.then_some(flag.place)
    }

    pub fn whole(&mut self, key: &str, range: RangeInclusive<u16>) -> Option<u16> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let read = |value: &Value| u16::try_from(value.as_u64()?).ok().filter(|n| range.contains(n));
        self.typed(key, &wanted, read).map(|number| number.value)
    }

    /// A list of names, or one name alone.
    pub fn names(&mut self, key: &str) -> Vec<Located<String>> {
        let read = |value: &Value| {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            items.iter().map(|item| item.as_str().map(str::to_owned)).collect::<Option<Vec<_>>>()
        };
        let Some(list) = self.typed(key, "a list of names in double quotes, such as [\"a\", \"b\"]", read) else {
            return Vec::new();
        };
        list.value.into_iter().map(|value| Located { value, place: list.place.clone() }).collect()
    }

    pub fn choice<T: Clone>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text(key).filter(|text| !text.value.is_empty())?;
        self.parsed(&text, |text| choose_from(key, text, choices))
    }

    /// Parses a text, and puts any fault at its place.
    pub fn parsed<T>(&mut self, text: &Located<String>, parse: impl Fn(&str) -> Result<T, Fault>) -> Option<T> {
        self.faults.keep(parse(&text.value).map_err(|fault| fault.at(text.place.clone())))
    }

    /// Reports a key that is absent or cleared.
    pub fn require(&mut self, key: &str, place: &Place, example: &str) {
        if !self.keys().contains_key(key) || self.entry(key).is_some_and(|entry| clears(&entry.value)) {
            self.faults
                .push(place.fault(format!("`{key}` is missing"), format!("add a line such as {key} = {example}")));
        }
    }

    pub fn finish(mut self) -> Faults {
        self.known.sort_unstable();
        self.known.dedup();
        for (key, place) in self.keys() {
            if self.known.binary_search_by(|known| known.as_str().cmp(key)).is_err() {
                self.faults.push(
                    place.fault(format!("unknown key `{key}`"), one_of(key, self.known.iter().map(String::as_str))),
                );
            }
        }
        self.faults
    }
}

fn clears(value: &Value) -> bool {
    *value == false || *value == ""
}
