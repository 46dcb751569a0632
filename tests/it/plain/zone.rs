//! Zones, in each way that a rule file may spell them.

use super::{Square, name_of};

#[derive(Clone, Copy, Debug)]
pub enum Area {
    Square(Square),
    /// By its lower left and upper right corners.
    Rectangle(Square, Square),
    Rank(i8),
    File(i8),
    Board,
}

impl Area {
    fn contains(self, (file, rank): Square) -> bool {
        match self {
            Self::Square(square) => square == (file, rank),
            Self::Rectangle(low, high) => (low.0..=high.0).contains(&file) && (low.1..=high.1).contains(&rank),
            Self::Rank(only) => rank == only,
            Self::File(only) => file == only,
            Self::Board => true,
        }
    }

    fn text(&self) -> String {
        match *self {
            Self::Square(square) => name_of(square),
            Self::Rectangle(low, high) => format!("{}-{}", name_of(low), name_of(high)),
            Self::Rank(rank) => format!("*{}", rank + 1),
            Self::File(file) => name_of((file, 0)).replace('1', "*"),
            Self::Board => "*".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    Words,
    List,
    Named,
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub white: Vec<Area>,
    /// Without areas of its own, Black has White's, mirrored.
    pub black: Option<Vec<Area>>,
    pub spelling: Spelling,
}

impl Zone {
    pub fn contains(&self, white: bool, (file, rank): Square, ranks: i8) -> bool {
        let (areas, rank) = match &self.black {
            _ if white => (&self.white, rank),
            Some(black) => (black, rank),
            None => (&self.white, ranks - 1 - rank),
        };
        areas.iter().any(|area| area.contains((file, rank)))
    }

    /// As a TOML value. A zone that has a name adds its line to `table`.
    pub fn value(&self, table: &mut Vec<String>) -> String {
        if self.spelling == Spelling::Named { self.name(table) } else { self.spelled() }
    }

    /// As a TOML key, which can be neither a list nor a table.
    pub fn key(&self, table: &mut Vec<String>) -> String {
        if self.spelling == Spelling::Words && self.black.is_none() { self.spelled() } else { self.name(table) }
    }

    fn name(&self, table: &mut Vec<String>) -> String {
        let name = format!("'zone_{}'", table.len());
        table.push(format!("{name} = {}\n", self.spelled()));
        name
    }

    fn spelled(&self) -> String {
        let spelled = |areas: &[Area]| {
            let words: Vec<_> = areas.iter().map(Area::text).collect();
            if self.spelling == Spelling::List { format!("{words:?}") } else { format!("'{}'", words.join(" ")) }
        };
        match &self.black {
            None => spelled(&self.white),
            Some(black) if black.is_empty() => format!("{{ white = {} }}", spelled(&self.white)),
            Some(black) => format!("{{ white = {}, black = {} }}", spelled(&self.white), spelled(black)),
        }
    }
}
