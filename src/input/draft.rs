use super::{Fault, Source};
use std::{fmt, sync::Arc};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// A TOML file being edited. It keeps its comments, its order and its line endings.
pub(crate) struct Draft {
    document: DocumentMut,
    uses_crlf: bool,
}

/// A key as this table spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(name, _)| name).find(|name| name.trim().to_lowercase() == key).unwrap_or(key).to_owned()
}

impl Draft {
    pub fn new(source: &Arc<Source>) -> Result<Self, Fault> {
        let invalid = |_| source.at(0..0).fault("this is not valid TOML", "mend it, and run the command again");
        Ok(Self { document: source.text.parse().map_err(invalid)?, uses_crlf: source.text.contains("\r\n") })
    }

    fn get(&self, key: &str) -> Option<&Item> {
        self.document.get(&spelling(self.document.as_table(), key))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn remove(&mut self, key: &str) {
        let key = spelling(self.document.as_table(), key);
        self.document.remove(&key);
    }

    /// Sets the value at a path of lower-case keys.
    pub fn set(&mut self, path: &[impl AsRef<str>], value: Value) {
        Self::set_below(self.document.as_item_mut(), path, value);
    }

    /// Sets a key of one table in a list of tables. One table alone is such a list too.
    pub fn set_in(&mut self, list: &str, index: usize, key: &str, value: Value) {
        let list = spelling(self.document.as_table(), list);
        let tables = &mut self.document[&list];
        if let Some(table) = if tables.is_table_like() { Some(tables) } else { tables.get_mut(index) } {
            Self::set_below(table, &[key], value);
        }
    }

    fn set_below(mut item: &mut Item, path: &[impl AsRef<str>], mut value: Value) {
        for key in path {
            if !item.is_table_like() {
                let mut table = Table::new();
                table.set_implicit(true);
                *item = Item::Table(table);
            }
            let key = item.as_table_like().map(|table| spelling(table, key.as_ref())).unwrap_or_default();
            item = &mut item[&key];
        }
        if let Some(old) = item.as_value() {
            if old.is_str() && old.as_str() == value.as_str() {
                return;
            }
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.document.to_string().replace("\r\n", "\n");
        out.write_str(&if self.uses_crlf { text.replace('\n', "\r\n") } else { text })
    }
}
