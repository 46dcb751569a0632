//! The words after `go`.

use crate::board::Side;
use crate::{Game, Move};
use std::time::Duration;

/// Without `movestogo`, the clock is shared among this many more moves.
const MOVES_AHEAD: u64 = 25;
/// Milliseconds kept back for passing the move on.
const RESERVE: u64 = 15;
/// Milliseconds of the clock for an only move, which is searched just for its score.
const ONLY_MOVE: u64 = 10;

/// Whether the answer waits for `stop`.
pub fn is_endless(words: &[&str]) -> bool {
    words.contains(&"infinite") || words.contains(&"ponder")
}

/// The words that may be the moves to choose from.
pub fn searchmoves<'a>(words: &[&'a str]) -> impl Iterator<Item = &'a str> {
    words.iter().copied().skip_while(|&word| word != "searchmoves").skip(1)
}

pub struct Limits {
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub time: Option<Duration>,
    pub is_endless: bool,
    /// The moves to choose from, or none for all.
    pub moves: Vec<Move>,
}

impl Limits {
    pub fn read(words: &[&str], game: &Game) -> Self {
        let after = |key: &'static str| words.iter().skip_while(move |&&word| word != key).skip(1);
        // A clock may have run below zero.
        let number = |key| after(key).next()?.parse::<i128>().ok().map(|number| number.clamp(0, 1 << 50) as u64);
        let (clock, increment) =
            if game.position().turn() == Side::White { ("wtime", "winc") } else { ("btime", "binc") };
        let share = number(clock).map(|left| {
            let moves = number("movestogo").unwrap_or(MOVES_AHEAD).clamp(1, MOVES_AHEAD);
            let share = (left / moves + number(increment).unwrap_or(0) * 3 / 4).min(left.saturating_sub(RESERVE) / 2);
            if game.moves().len() > 1 { share } else { share.min(ONLY_MOVE) }
        });
        Self {
            nodes: number("nodes"),
            depth: number("depth").or(number("mate").map(|moves| 2 * moves + 2)),
            time: number("movetime").into_iter().chain(share).min().map(Duration::from_millis),
            is_endless: is_endless(words),
            moves: searchmoves(words).filter_map(|text| game.find_move(text)).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_none() && self.depth.is_none() && self.time.is_none() && !self.is_endless
    }
}
