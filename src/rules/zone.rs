//! Sets of squares as files name them: `d4 e4`, `d1-f3`, `*8`, `a*`, or a name from `[zones]`.

use super::Size;
use crate::board::{Bitboard, Geometry, Side, Square, lines};
use crate::input::{Fault, Fields, one_of};
use indexmap::IndexMap;

const FORMS: &str = "give squares (d4 e4), a rectangle (d1-f3), a rank (*8), a file (a*) or a name from [zones]";
const MOST_NAMES: usize = 200;

/// The squares of a zone for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zone(pub [Bitboard; 2]);

impl Zone {
    /// White's squares, and their mirror image from top to bottom for Black.
    pub fn mirrored(size: Size, white: Bitboard) -> Self {
        let mirror = |square: Square| Square::new(square.file(), size.rank_for(Side::Black, square.rank()));
        Self([white, white.iter().filter_map(mirror).collect()])
    }

    /// A rank, counted from each side's own edge.
    pub fn rank(size: Size, rank: i8) -> Self {
        Self::mirrored(size, Bitboard::rank(rank) & size.squares())
    }

    pub fn of<G: Geometry>(self, side: Side) -> Bitboard<G> {
        self.0[side.index()].on()
    }

    pub fn within(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    fn and(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    pub(super) fn identity(self) -> String {
        self.0.map(|squares| squares.iter().map(|square| square.to_string()).collect::<String>()).join("/")
    }
}

/// Whether Black's squares are the mirror image of those that a text names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// As in a rule file.
    Mirrored,
    /// As in a mission file.
    AsWritten,
}

/// A zone of `[zones]`, as each kind of file reads its name.
#[derive(Clone, Copy, Debug)]
struct Named {
    mirrored: Zone,
    as_written: Zone,
}

/// The board, and the zones that the rules name.
#[derive(Clone, Debug)]
pub(crate) struct Zones {
    size: Size,
    named: IndexMap<String, Named>,
}

impl Zones {
    /// Reads `[zones]`, in which a zone may name those before it.
    pub(super) fn read(size: Size, table: &mut Fields) -> Self {
        let mut zones = Self { size, named: IndexMap::new() };
        for (index, (name, place)) in table.keys().into_iter().enumerate() {
            if index == MOST_NAMES {
                table.faults.push(place.fault(format!("there are more than {MOST_NAMES} zones"), "remove some"));
                break;
            }
            if Square::parse(name).is_some() || name.contains('*') {
                table.faults.push(place.fault(format!("`{name}` reads as squares"), "give the zone another name"));
            }
            if let Some(mirrored) = zones.under(table, name, Reading::Mirrored) {
                let as_written = zones.under(table, name, Reading::AsWritten).unwrap_or(mirrored);
                zones.named.insert(name.to_owned(), Named { mirrored, as_written });
            }
        }
        zones
    }

    /// The zone under a key: a text, a list of texts, or `{ white = …, black = … }`.
    pub fn under(&self, fields: &mut Fields, key: &str, reading: Reading) -> Option<Zone> {
        fields.given(key)?;
        if fields.entry(key).is_none() {
            let of_side = |table: &mut Fields, side: Side| {
                self.listed(table, &side.to_string(), Reading::AsWritten).map_or(Bitboard::EMPTY, |zone| zone.of(side))
            };
            return Some(Zone(fields.within(key, |table| Side::BOTH.map(|side| of_side(table, side)))));
        }
        self.listed(fields, key, reading)
    }

    fn listed(&self, fields: &mut Fields, key: &str, reading: Reading) -> Option<Zone> {
        let read = |value: &serde_json::Value| {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            items.iter().map(|item| item.as_str().map(str::to_owned)).collect::<Option<Vec<_>>>()
        };
        let texts = fields.typed(key, "a zone in double quotes, such as \"d4 e4\", \"d1-f3\" or \"*8\"", read)?;
        let parts: Result<Vec<_>, _> = texts.value.iter().map(|text| self.parse(text, reading)).collect();
        let parts = fields.faults.keep(parts.map_err(|fault| fault.at(texts.place.clone())))?;
        Some(parts.into_iter().fold(Zone::default(), Zone::and))
    }

    pub fn parse(&self, text: &str, reading: Reading) -> Result<Zone, Fault> {
        let text = text.trim().to_lowercase();
        if let Some(zone) = self.name(&text, reading) {
            return Ok(zone);
        }
        let dashed = text.replace(['–', '—'], "-").split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let mut words = dashed.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty());
        words.try_fold(Zone::default(), |zone, word| {
            let part = match (self.name(word, reading), reading) {
                (Some(named), _) => named,
                (None, Reading::Mirrored) => Zone::mirrored(self.size, self.squares(word)?),
                (None, Reading::AsWritten) => Zone([self.squares(word)?; 2]),
            };
            Ok(zone.and(part))
        })
    }

    fn name(&self, name: &str, reading: Reading) -> Option<Zone> {
        self.named.get(name).map(|named| if reading == Reading::Mirrored { named.mirrored } else { named.as_written })
    }

    /// A square, a rank or a file, or the rectangle between two of them.
    fn squares(&self, word: &str) -> Result<Bitboard, Fault> {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let corner = self.size.corner().to_string();
        let (last_file, last_rank) = corner.split_at(1);
        let square = |text: &str, file: &str, rank: &str| match text {
            "*" | "**" => Square::parse(&format!("{file}{rank}")),
            _ if text.starts_with('*') => Square::parse(&text.replacen('*', file, 1)),
            _ => Square::parse(&text.strip_suffix('*').map_or(text.to_owned(), |file| format!("{file}{rank}"))),
        };
        match square(first, "a", "1").zip(square(last, last_file, last_rank)) {
            Some((one, other)) if self.size.contains(one) && self.size.contains(other) => {
                Ok(lines::spanned(one, other))
            }
            Some(_) => {
                Err(Fault::new(format!("`{word}` is off the board"), format!("use squares from a1 to {corner}")))
            }
            None if self.named.is_empty() => Err(Fault::new(format!("`{word}` is not a zone"), FORMS)),
            None => {
                let names = one_of(word, self.named.keys().map(String::as_str));
                Err(Fault::new(format!("`{word}` is not a zone"), format!("{FORMS}. For a name, {names}")))
            }
        }
    }
}
