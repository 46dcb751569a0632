//! What a mission keeps `tune` from changing.

use crate::board::{Bitboard, Side, Square};
use crate::input::{Fault, one_of};
use crate::rules::{Kind, Rules};

/// Those before `Health` change a mission, and the others its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EditKind {
    Shift,
    Replace,
    Add,
    Remove,
    MoveLimit,
    Waves,
    Random,
    Wounds,
    Health,
    Damage,
    Turn,
    Wins,
    Range,
    Directions,
    MaxCaptures,
    Promotion,
    Infection,
}

const EDITS: [(&str, &[EditKind]); 18] = {
    use EditKind::*;
    [
        ("shift", &[Shift]),
        ("replace", &[Replace]),
        ("add", &[Add]),
        ("remove", &[Remove]),
        ("layout", &[Shift, Replace, Add, Remove, Wounds]),
        ("waves", &[Waves]),
        ("random", &[Random]),
        ("health", &[Wounds, Health]),
        ("damage", &[Damage]),
        ("turn", &[Turn]),
        ("wins", &[Wins]),
        ("move_limit", &[MoveLimit]),
        ("range", &[Range]),
        ("directions", &[Directions]),
        ("max_captures", &[MaxCaptures]),
        ("promotion", &[Promotion]),
        ("infection", &[Infection]),
        ("rules", &[Health, Damage, Turn, Wins, Range, Directions, MaxCaptures, Promotion, Infection]),
    ]
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Lock {
    pieces: Vec<Kind>,
    armies: Vec<Side>,
    squares: Bitboard,
    edits: Vec<EditKind>,
}

impl Lock {
    /// Adds entries between commas or semicolons. Each is a piece, a colour, a square or a kind of edit.
    pub fn with(mut self, rules: &Rules, text: &str) -> Result<Self, Fault> {
        // The name of a piece may hold a comma.
        let entries = if rules.kind_named(text).is_ok() { vec![text] } else { text.split([',', ';', '\n']).collect() };
        let mut entries = entries.into_iter().map(str::trim).filter(|entry| !entry.is_empty());
        entries.try_for_each(|entry| self.add(rules, entry)).map(|()| self)
    }

    fn add(&mut self, rules: &Rules, entry: &str) -> Result<(), Fault> {
        let word = entry.to_lowercase().replace([' ', '-'], "_");
        if let Ok(kind) = rules.kind_named(entry) {
            self.pieces.push(kind);
        } else if let Some((_, edits)) = EDITS.iter().find(|(name, _)| *name == word) {
            self.edits.extend(*edits);
        } else if let Some(side) = Side::BOTH.into_iter().find(|side| side.to_string() == word) {
            self.armies.push(side);
        } else if let Some(square) = Square::parse(&word).filter(|&square| rules.size.contains(square)) {
            self.squares |= square.bit();
        } else {
            let words = EDITS.map(|(name, _)| name).into_iter().chain(["white", "black"]);
            let known = one_of(&word, rules.kinds().map(|kind| rules.piece(kind).name()).chain(words));
            let problem =
                format!("`{entry}` is no piece, colour, square of the board or kind of edit, so it cannot be locked");
            return Err(Fault::new(problem, known));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.armies.is_empty() && self.squares.is_empty() && self.edits.is_empty()
    }

    pub fn forbids(&self, edit: EditKind) -> bool {
        self.edits.contains(&edit)
    }

    /// Whether a side's pieces of this kind keep their places, their number and their rules.
    pub fn holds_kind(&self, side: Side, kind: Kind) -> bool {
        self.pieces.contains(&kind) || self.armies.contains(&side)
    }

    /// Whether this piece may neither leave the layout nor enter it.
    pub fn holds(&self, (square, side, kind): (Square, Side, Kind)) -> bool {
        self.holds_kind(side, kind) || self.squares.contains(square)
    }
}
