use super::source::too_large;
use super::{Fault, Foreign, Located, Place, Source};
use indexmap::IndexMap;
use serde_json::Value;
use std::sync::Arc;
use toml_edit::{Document, Item, TableLike};

/// Parsing takes about a hundred times the size of the text.
const LARGEST_TOML_MIB: u64 = 1;

/// A TOML value, and where it and the parts of its key were written.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub value: Value,
    pub place: Place,
    pub keys: Vec<Place>,
    /// If it is a list of tables, each with its place.
    pub tables: Vec<Located<Entries>>,
}

/// A TOML document as a flat map from lower-case key paths, in the order written.
pub(crate) type Entries = IndexMap<Vec<String>, Entry>;

pub(crate) fn parse_toml(source: &Arc<Source>) -> Result<Entries, Fault> {
    if source.text.len() as u64 > LARGEST_TOML_MIB << 20 {
        return Err(too_large(&source.name, LARGEST_TOML_MIB));
    }
    let document = Document::parse(source.text.as_str()).map_err(|error| {
        if let Some(foreign) = Foreign::of_source(source) {
            return foreign.fault(&source.name);
        }
        let span = error.span().unwrap_or(0..0);
        let line = source.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let remedy = match source.text.lines().nth(line).unwrap_or_default() {
            _ if source.text.contains('\r') && !source.text.contains('\n') => "save it with LF or CRLF line endings",
            line if line.starts_with("```") => "delete the lines of backticks, which came with the copied text",
            line if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
                "this line holds a no-break or other special space; type a plain one"
            }
            _ => "write one `key = value` a line, each key once, with text in straight double quotes",
        };
        source.at(span).fault(format!("this is not valid TOML: {}", error.message().trim()), remedy)
    })?;
    let mut entries = Entries::new();
    flatten(source, document.as_table(), &[], &[], &mut entries)?;
    Ok(entries)
}

fn flatten(
    source: &Arc<Source>,
    table: &dyn TableLike,
    outer_path: &[String],
    outer_keys: &[Place],
    entries: &mut Entries,
) -> Result<(), Fault> {
    for (name, item) in table.iter() {
        let key = source.at(table.key(name).and_then(|key| key.span()).unwrap_or(0..0));
        let path = [outer_path, &[name.trim().to_lowercase()]].concat();
        let keys = [outer_keys, std::slice::from_ref(&key)].concat();
        let value = match item.as_table_like() {
            Some(inner) if !inner.is_empty() => {
                flatten(source, inner, &path, &keys, entries)?;
                continue;
            }
            Some(_) => Value::Object(Default::default()),
            None => plain_item(item),
        };
        let place = item.span().map_or(key.clone(), |span| source.at(span));
        let tables = listed_tables(source, item, &place)?;
        if entries.insert(path, Entry { value, place, keys, tables }).is_some() {
            return Err(key.fault(format!("`{name}` is given twice"), "letter case does not tell keys apart; keep one"));
        }
    }
    Ok(())
}

/// The tables of `[[key]]`, or of `key = [{ … }]`.
fn listed_tables(source: &Arc<Source>, item: &Item, place: &Place) -> Result<Vec<Located<Entries>>, Fault> {
    let items = (0..).map_while(|index: usize| item.get(index));
    let tables = items.filter_map(|item| Some((item.as_table_like()?, item.span())));
    let read = |(table, span): (_, Option<_>)| {
        let mut value = Entries::new();
        flatten(source, table, &[], &[], &mut value)?;
        Ok(Located { value, place: span.map_or(place.clone(), |span| source.at(span)) })
    };
    tables.map(read).collect()
}

fn plain_item(item: &Item) -> Value {
    item.clone().into_value().map_or(Value::Null, |value| plain_value(&value))
}

/// Anything that no key accepts, such as a date or `nan`, becomes null.
fn plain_value(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(number) => (*number.value()).into(),
        Toml::Float(number) => (*number.value()).into(),
        Toml::Boolean(flag) => (*flag.value()).into(),
        Toml::Array(items) => items.iter().map(plain_value).collect(),
        Toml::InlineTable(table) => table.iter().map(|(key, value)| (key, plain_value(value))).collect(),
        Toml::Datetime(_) => Value::Null,
    }
}
