//! Ranked lists of moves.

use super::history::Histories;
use crate::board::{Bitboard, Geometry};
use crate::game::{Move, Moves};
use crate::rules::Kind;

/// The highest rank. Captures rank by their gain, and quiet moves by their history.
pub(super) const FIRST: i32 = i16::MAX as i32;
const INDEX_BITS: u32 = 16;
/// A level is padded to whole vectors of keys, so that the search for the highest seldom loops.
const LANES: usize = 8;

/// A short name for a move, never zero. A rare clash only spoils the order.
#[inline(always)]
pub(super) fn tag<G: Geometry>(mv: Move<G>) -> u16 {
    let (from, to) = (mv.from().serial(), mv.to().serial());
    let victims = (mv.victims().digest().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61) as usize;
    let rest = victims + mv.promotion().map_or(0, Kind::index) + usize::from(mv.variant()) + from / 64 + 3 * (to / 64);
    (0x8000 | (rest % 8) << 12 | (from % 64) << 6 | (to % 64)) as u16
}

/// The moves still to try on every level of the current line, and what has worked before.
pub(super) struct Ordering<G: Geometry> {
    /// Both lists are in use up to `top`.
    moves: Vec<Move<G>>,
    /// A move's rank and its index in its level, so that finding the next is one maximum.
    keys: Vec<i32>,
    top: usize,
    pub history: Box<Histories<G>>,
}

impl<G: Geometry> Default for Ordering<G> {
    fn default() -> Self {
        Self { moves: Vec::new(), keys: Vec::new(), top: 0, history: Box::default() }
    }
}

impl<G: Geometry> Ordering<G> {
    pub fn forget(&mut self) {
        *self.history = Histories::default();
    }

    /// Where the next level begins.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// Adds to the top level those moves onto some squares, and the single ones, that get a rank.
    #[inline(always)]
    pub fn add(
        &mut self,
        level: usize,
        list: &Moves<G>,
        squares: Bitboard<G>,
        rank: impl Fn(Move<G>, &Histories<G>) -> Option<i32>,
    ) {
        let (mut count, end) = (self.top - level, self.top + list.len() + LANES);
        if self.keys.len() < end {
            self.grow(end);
        }
        let (keys, moves, history) = (&mut self.keys[level..end], &mut self.moves[level..end], &*self.history);
        list.each_onto(
            squares,
            #[inline(always)]
            |mv| {
                if let Some(rank) = rank(mv, history) {
                    (keys[count], moves[count]) = (rank << INDEX_BITS | count as i32, mv);
                    count += 1;
                }
            },
        );
        keys[count..count + LANES].fill(i32::MIN);
        self.top = level + count.next_multiple_of(LANES);
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.keys.resize(2 * length, 0);
        self.moves.resize(2 * length, Move::default());
    }

    /// Takes the best move left in the top level.
    #[inline(always)]
    pub fn next(&mut self, level: usize) -> Option<Move<G>> {
        let mut best = [i32::MIN; LANES];
        for keys in self.keys[level..self.top].as_chunks::<LANES>().0 {
            // Unrolled any further, this loop would spend longer on choosing where to start.
            let keys = std::hint::black_box(keys);
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        let best = best.into_iter().fold(i32::MIN, i32::max);
        if best == i32::MIN {
            return None;
        }
        let index = level + (best & ((1 << INDEX_BITS) - 1)) as usize;
        self.keys[index] = i32::MIN;
        Some(self.moves[index])
    }

    #[inline(always)]
    pub fn close(&mut self, level: usize) {
        self.top = level;
    }
}
