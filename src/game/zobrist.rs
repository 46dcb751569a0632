//! The keys that make up a position's hash.

use crate::board::{Geometry, Side, Square};
use crate::rules::Kind;

pub(super) const fn mix(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 32
}

/// For each 64 serial numbers of squares. The narrow grid needs only the first.
static KEYS: [[[[u64; 64]; Kind::SLOTS]; 2]; 4] = {
    let (mut keys, mut index) = ([[[[0; 64]; Kind::SLOTS]; 2]; 4], 0);
    while index < 4 * 2 * Kind::SLOTS * 64 {
        let (row, square) = (index / 64, index % 64);
        keys[row / Kind::SLOTS / 2][row / Kind::SLOTS % 2][row % Kind::SLOTS][square] = mix(mix(index as u64 + 1));
        index += 1;
    }
    keys
};

#[inline(always)]
pub(super) fn key<G: Geometry>(side: Side, kind: Kind, square: Square<G>) -> u64 {
    KEYS[square.serial() / 64][side.index()][kind.index()][square.serial() % 64]
}

/// What a position counts, besides its pieces.
#[derive(Clone, Copy)]
pub(super) enum Counter {
    Wounds,
    Hand,
    Checks,
    Clock,
    Waiting,
}

/// The key of a number, which is nothing for 0. `which` tells apart the counters of one sort.
#[inline(always)]
pub(super) fn count_key(counter: Counter, which: usize, count: u64) -> u64 {
    mix(mix(count).wrapping_mul(0xd6e8_feb8_6659_fd93 ^ (counter as u64) << 32 ^ (which as u64) << 8))
}
