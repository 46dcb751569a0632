//! Which move to try first.

use super::DEEPEST;
use crate::game::{Move, Position};
use crate::rules::Kind;

/// Ranks, from the first to be tried. Quiet moves rank by their history, around zero.
pub(super) const REMEMBERED: i32 = 32_000;
pub(super) const CAPTURE: i32 = 12_000;
pub(super) const KILLER: i32 = 10_000;
const HISTORY_RANGE: i32 = 8192;
const INDEX_BITS: u32 = 16;

/// A short name for a move, never zero. A rare clash only spoils the order.
#[inline(always)]
pub(super) fn tag(mv: Move) -> u16 {
    let rest = mv.victims().len() as usize + mv.promotion().map_or(0, Kind::index);
    (0x8000 | (rest & 7) << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

/// The moves still to try on every level of the current line, and what has worked before.
pub(super) struct Ordering {
    moves: Vec<Move>,
    /// A move's rank and its index in its level, so that finding the next is one vectorised maximum.
    keys: Vec<i32>,
    pub killers: [u16; 2 * DEEPEST as usize + 8],
    history: Box<[[[i16; 64]; Kind::SLOTS]; 2]>,
}

impl Default for Ordering {
    fn default() -> Self {
        Self { moves: Vec::new(), keys: Vec::new(), killers: [0; _], history: Box::new([[[0; 64]; Kind::SLOTS]; 2]) }
    }
}

impl Ordering {
    pub fn forget(&mut self) {
        self.killers.fill(0);
        self.history.as_flattened_mut().as_flattened_mut().fill(0);
    }

    pub fn reset_stack(&mut self) {
        self.close(0);
    }

    /// Where the next level begins.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    pub fn push(&mut self, level: usize, mv: Move, rank: i32) {
        self.keys.push(rank << INDEX_BITS | (self.moves.len() - level) as i32);
        self.moves.push(mv);
    }

    /// Takes the best move left in the top level, with its rank.
    #[inline(always)]
    pub fn next(&mut self, level: usize) -> Option<(Move, i32)> {
        let key = self.keys[level..].iter().fold(i32::MIN, |best, &key| best.max(key));
        if key == i32::MIN {
            return None;
        }
        let index = level + (key & ((1 << INDEX_BITS) - 1)) as usize;
        self.keys[index] = i32::MIN;
        Some((self.moves[index], key >> INDEX_BITS))
    }

    #[inline(always)]
    pub fn close(&mut self, level: usize) {
        self.moves.truncate(level);
        self.keys.truncate(level);
    }

    #[inline(always)]
    pub fn history(&self, position: &Position, mv: Move) -> i32 {
        self.history[position.turn().index()][position.kind_on(mv.from()).index()][mv.to().index()].into()
    }

    /// Moves a quiet move's history towards the end of its range.
    #[inline(always)]
    pub fn credit(&mut self, position: &Position, mv: Move, bonus: i32) {
        let history = &mut self.history[position.turn().index()][position.kind_on(mv.from()).index()][mv.to().index()];
        *history += (bonus - i32::from(*history) * bonus.abs() / HISTORY_RANGE) as i16;
    }
}
