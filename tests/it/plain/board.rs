//! A position and a move.

use super::description::{Description, Piece};
use super::ends::End;
use super::zone::Zone;
use std::collections::{BTreeMap, BTreeSet};

/// File and rank, from 0.
pub type Square = (i8, i8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Man {
    pub white: bool,
    pub letter: char,
    pub wounds: u8,
}

impl Man {
    pub fn whole(white: bool, letter: char) -> Self {
        Self { white, letter, wounds: 0 }
    }
}

/// A move onto an enemy that is no victim is a push. A drop starts where it ends, and a pass has no squares.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub victims: BTreeSet<Square>,
    pub promotion: Option<char>,
    /// The start and the end of the other piece in castling.
    pub partner: Option<(Square, Square)>,
    pub dropped: Option<char>,
    pub is_pass: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// The player's turns that are still to end before it comes.
    pub after: u16,
    pub men: Vec<(Square, Man)>,
}

#[derive(Clone, Debug)]
pub struct Board<'a> {
    pub rules: &'a Description,
    pub men: BTreeMap<Square, Man>,
    pub walls: BTreeSet<Square>,
    pub water: BTreeSet<Square>,
    pub mud: BTreeSet<Square>,
    /// Both hands, sorted.
    pub hands: Vec<Man>,
    pub white_to_move: bool,
    /// The colours that started with a royal.
    pub crowned: Vec<bool>,
    /// The squares whose pieces may still castle.
    pub castling: BTreeSet<Square>,
    /// The square that a double step passed, and the one where it ended.
    pub double_step: Option<(Square, Square)>,
    /// Black's and White's, if they can win by them.
    pub checks: [u8; 2],
    /// The moves made in a turn of a fixed number.
    pub moves_made: u8,
    /// In a turn of every piece, those that have moved, were skipped, or came after it began.
    pub done: BTreeSet<Square>,
    /// Those still to come.
    pub waves: Vec<Wave>,
    pub player_is_white: bool,
    pub quiet_plies: u32,
    pub ply: u32,
    /// By the royals or a condition.
    pub won: Option<End>,
}

impl<'a> Board<'a> {
    pub fn empty(rules: &'a Description, white_to_move: bool) -> Self {
        Self {
            rules,
            men: BTreeMap::new(),
            walls: BTreeSet::new(),
            water: BTreeSet::new(),
            mud: BTreeSet::new(),
            hands: Vec::new(),
            white_to_move,
            crowned: Vec::new(),
            castling: BTreeSet::new(),
            double_step: None,
            checks: [0; 2],
            moves_made: 0,
            done: BTreeSet::new(),
            waves: Vec::new(),
            player_is_white: true,
            quiet_plies: 0,
            ply: 0,
            won: None,
        }
    }

    pub fn contains(&self, (file, rank): Square) -> bool {
        (0..self.rules.files).contains(&file) && (0..self.rules.ranks).contains(&rank)
    }

    pub fn is_free(&self, at: Square) -> bool {
        self.contains(at) && !self.men.contains_key(&at) && !self.walls.contains(&at) && !self.water.contains(&at)
    }

    pub fn has_enemy(&self, square: Square) -> bool {
        self.men.get(&square).is_some_and(|man| man.white != self.white_to_move)
    }

    pub fn piece_on(&self, square: Square) -> &'a Piece {
        self.rules.piece(self.men[&square].letter)
    }

    pub fn health_on(&self, square: Square) -> u8 {
        self.piece_on(square).health() - self.men[&square].wounds
    }

    /// Whether a square is in a zone of the side to move. Without a zone, that means on this rank of its own.
    pub fn is_in(&self, zone: Option<&Zone>, rank: i8, at: Square) -> bool {
        let on_rank = self.rules.rank_for(self.white_to_move, at.1) == rank;
        zone.map_or(on_rank, |zone| zone.contains(self.white_to_move, at, self.rules.ranks))
    }

    /// Whether a limit, if there is one, lets the side to move use a square.
    pub fn allows(&self, zone: &Option<Zone>, at: Square) -> bool {
        zone.as_ref().is_none_or(|zone| zone.contains(self.white_to_move, at, self.rules.ranks))
    }

    pub fn squares_of(&self, white: bool) -> impl Iterator<Item = Square> {
        self.men.iter().filter(move |(_, man)| man.white == white).map(|(&square, _)| square)
    }

    pub fn royals(&self, white: bool) -> Vec<Square> {
        self.squares_of(white).filter(|&square| self.piece_on(square).royal).collect()
    }

    /// On the board or in hand.
    pub fn has_pieces(&self, white: bool) -> bool {
        self.men.values().chain(&self.hands).any(|man| man.white == white)
    }

    pub fn men_to_come(&self) -> impl Iterator<Item = &Man> {
        self.waves.iter().flat_map(|wave| &wave.men).map(|(_, man)| man)
    }
}

/// Some leaps away, for a side. Black sees the board turned round.
pub fn leap(white: bool, from: Square, (right, forward): (i8, i8), times: i8) -> Square {
    let times = if white { times } else { -times };
    (from.0 + right * times, from.1 + forward * times)
}
