//! The transposition table.

use crate::bot::eval::is_proven;

/// The fields of a slot, from its lowest bit. The rest holds the upper bits of the key.
const BOUND_BITS: u32 = 2;
const DEPTH_BITS: u32 = 6;
const BEST_BITS: u32 = 16;
const SCORE_BITS: u32 = 21;
const SCORE_AT: u32 = BOUND_BITS + DEPTH_BITS + BEST_BITS;
const KEY_AT: u32 = SCORE_AT + SCORE_BITS;

/// An empty slot has neither bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound(u8);

impl Bound {
    pub const LOWER: Self = Self(1);
    pub const UPPER: Self = Self(2);
    pub const EXACT: Self = Self(3);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub score: i32,
    pub best: u16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// Whether it tells on which side of `beta` the score lies.
    #[inline(always)]
    pub fn settles(&self, beta: i32) -> bool {
        self.bound != if self.score >= beta { Bound::UPPER } else { Bound::LOWER }
    }
}

/// A proven end is stored by its distance from the position, and used by its distance from the root.
#[inline(always)]
fn nearer(score: i32, plies: i32) -> i32 {
    score + if is_proven(score) { score.signum() * plies } else { 0 }
}

/// A word for each entry, and about an entry for each node of one move, so that it stays in cache
/// and clearing it costs far less than a move.
#[derive(Default)]
pub(super) struct TranspositionTable(Vec<u64>);

impl TranspositionTable {
    /// Keeps its entries if it has the right size already.
    pub fn fit(&mut self, nodes_per_move: u64) {
        let slots = ((nodes_per_move / 2).clamp(2048, 1 << 20) as usize).next_power_of_two();
        if slots != self.0.len() {
            self.0 = vec![0; slots];
        }
    }

    pub fn forget(&mut self) {
        self.0.fill(0);
    }

    /// Starts to fetch a slot, so that the wait overlaps other work.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        std::hint::black_box(self.0[key as usize & (self.0.len() - 1)]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64, height: i32) -> Option<Entry> {
        let slot = self.0[key as usize & (self.0.len() - 1)];
        let bound = Bound(slot as u8 % (1 << BOUND_BITS));
        (((slot ^ key) >> KEY_AT == 0) & (bound.0 != 0)).then(
            #[inline(always)]
            || Entry {
                score: nearer(((slot << (64 - KEY_AT)) as i64 >> (64 - SCORE_BITS)) as i32, -height),
                best: (slot >> (BOUND_BITS + DEPTH_BITS)) as u16,
                depth: slot as u8 >> BOUND_BITS,
                bound,
            },
        )
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, height: i32, Entry { score, best, depth, bound }: Entry) {
        let index = key as usize & (self.0.len() - 1);
        self.0[index] = key >> KEY_AT << KEY_AT
            | (nearer(score, height) as u64 % (1 << SCORE_BITS)) << SCORE_AT
            | u64::from(best) << (BOUND_BITS + DEPTH_BITS)
            | u64::from(depth << BOUND_BITS | bound.0);
    }
}
