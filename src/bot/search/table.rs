//! The transposition table.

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
            slots: vec![Slot::default(); (nodes_per_move.clamp(512, 1 << 19) as usize * 2).next_power_of_two()],
            era: 1,
        }
    }

    pub fn forget(&mut self) {
        self.era = self.era.wrapping_add(1);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let slot = &self.slots[hash as usize & (self.slots.len() - 1)];
        (slot.check == (hash >> 32) as u32 && slot.era == self.era).then_some(slot.entry)
    }

    #[inline(always)]
    pub fn put(&mut self, hash: u64, entry: Entry) {
        let index = hash as usize & (self.slots.len() - 1);
        self.slots[index] = Slot { check: (hash >> 32) as u32, era: self.era, entry };
    }
}
