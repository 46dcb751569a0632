//! Rules as plain data. Pieces name each other by letter, and a key that is `None` or empty is left out of the file.

use super::Square;
use super::betza::Lines;
use super::zone::Zone;

#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub letter: char,
    pub royal: bool,
    pub moves: Vec<Lines>,
    pub jumps: Vec<Lines>,
    pub sweeps: Vec<Lines>,
    pub shoots: Vec<Lines>,
    pub max_captures: Option<usize>,
    pub infects: Option<char>,
    pub promotes: Vec<char>,
    pub promotes_mid_chain: bool,
    pub castles: bool,
    pub en_passant: bool,
    /// The value of `en_passant`, where that is a zone.
    pub en_passant_from: Option<Zone>,
    pub home: Option<Zone>,
    pub confined: Option<Zone>,
    pub moves_in: Vec<(Zone, Vec<Lines>)>,
    pub promotes_in: Option<Zone>,
    pub may_decline: bool,
    pub becomes: Option<char>,
    pub must_capture: bool,
    pub immune: Vec<char>,
    pub flanks: Vec<Lines>,
    pub blasts: Vec<Lines>,
    pub blast_proof: bool,
    pub drops_in: Option<Zone>,
    pub returns_as: Option<char>,
    pub health: Option<u8>,
    pub damage: Option<u8>,
    pub pushes: Vec<Lines>,
    pub explodes: Vec<Lines>,
    pub leaves: Option<char>,
    pub flies: bool,
}

impl Piece {
    pub fn health(&self) -> u8 {
        self.health.unwrap_or(1)
    }

    pub fn damage(&self) -> u8 {
        self.damage.unwrap_or(1)
    }
}

#[derive(Clone, Debug)]
pub enum Condition {
    Reach { zone: Zone, piece: Option<char>, count: usize },
    Capture { kinds: Vec<char>, left: usize },
    Checks(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Moves(u8),
    Each,
}

/// The keys of `[game]` that a side may have for itself.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub wins: Option<Vec<Condition>>,
    pub no_moves: Option<&'static str>,
    pub forced_capture: Option<&'static str>,
    pub may_pass: Option<bool>,
    pub turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub quiet_limit: u32,
    pub repetitions: usize,
    pub ply_limit: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Description {
    pub files: i8,
    pub ranks: i8,
    pub check: bool,
    pub forced_capture: &'static str,
    pub pieces: Vec<Piece>,
    pub both: Terms,
    pub white: Terms,
    pub black: Terms,
    /// The letters of one side's pieces, and of the other's.
    pub draws: Vec<[String; 2]>,
    pub repeating_loses: bool,
    /// White's two squares, from left to right.
    pub castles_to: Option<[Square; 2]>,
    pub drops: bool,
    pub limits: Option<Limits>,
}

impl Description {
    pub fn piece(&self, letter: char) -> &Piece {
        self.pieces.iter().find(|piece| piece.letter == letter).unwrap()
    }

    pub fn letters(&self, wanted: impl Fn(&Piece) -> bool) -> Vec<char> {
        self.pieces.iter().filter(|piece| wanted(piece)).map(|piece| piece.letter).collect()
    }

    pub fn has_castling(&self) -> bool {
        self.pieces.iter().any(|piece| piece.castles) && self.pieces.iter().any(|piece| piece.royal)
    }

    pub fn has_blasts(&self) -> bool {
        self.pieces.iter().any(|piece| !piece.blasts.is_empty() || !piece.explodes.is_empty())
    }

    /// A key as it holds for one side.
    pub fn term<'a, T>(&'a self, white: bool, key: impl Fn(&'a Terms) -> Option<T>) -> Option<T> {
        key(if white { &self.white } else { &self.black }).or_else(|| key(&self.both))
    }

    pub fn wins(&self, white: bool) -> &[Condition] {
        self.term(white, |terms| terms.wins.as_deref()).unwrap_or_default()
    }

    pub fn turn(&self, white: bool) -> Turn {
        self.term(white, |terms| terms.turn).unwrap_or(Turn::Moves(1))
    }

    /// The checks that win for a side, if any number does.
    pub fn checks_to_win(&self, white: bool) -> Option<u8> {
        self.wins(white).iter().filter_map(|win| if let Condition::Checks(n) = win { Some(*n) } else { None }).min()
    }

    /// A rank as a side counts it, from 0. Doing that twice gives the rank back.
    pub fn rank_for(&self, white: bool, rank: i8) -> i8 {
        if white { rank } else { self.ranks - 1 - rank }
    }

    /// The rank on which a side castles.
    pub fn castling_rank(&self, white: bool) -> i8 {
        self.rank_for(white, self.castles_to.map_or(0, |[left, _]| left.1))
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.ranks).flat_map(|rank| (0..self.files).map(move |file| (file, rank)))
    }
}
