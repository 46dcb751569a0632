//! The transposition table.

use super::tree::is_proven;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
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
        self.bound != if self.score >= beta { Bound::AtMost } else { Bound::AtLeast }
    }

    /// A proven end is stored by its distance from the position, and used by its distance from the root.
    #[inline(always)]
    fn nearer_by(self, plies: i32) -> Self {
        Self { score: self.score + if is_proven(self.score) { self.score.signum() * plies } else { 0 }, ..self }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    era: u32,
    entry: Entry,
}

/// Entries of an earlier era count as empty, so forgetting costs nothing and no game affects the next.
pub(super) struct Table {
    slots: Vec<Slot>,
    era: u32,
}

impl Table {
    pub fn new(nodes_per_move: u64) -> Self {
        Self {
            slots: vec![Slot::default(); ((nodes_per_move / 2).clamp(1024, 1 << 17) as usize).next_power_of_two()],
            era: 1,
        }
    }

    pub fn forget(&mut self) {
        self.era = self.era.wrapping_add(1);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64, height: i32) -> Option<Entry> {
        let slot = &self.slots[hash as usize & (self.slots.len() - 1)];
        (slot.check == (hash >> 32) as u32 && slot.era == self.era).then(|| slot.entry.nearer_by(-height))
    }

    #[inline(always)]
    pub fn put(&mut self, hash: u64, height: i32, entry: Entry) {
        let index = hash as usize & (self.slots.len() - 1);
        self.slots[index] = Slot { check: (hash >> 32) as u32, era: self.era, entry: entry.nearer_by(height) };
    }
}
