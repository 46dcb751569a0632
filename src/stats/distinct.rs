use serde::{Deserialize, Serialize};

const KEPT: usize = 4096;

/// Counts different hashes in bounded memory, by keeping the smallest.
/// The count is exact up to 4,096, and within about 3% beyond.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Distinct(Vec<u32>);

impl Distinct {
    pub fn of(hashes: impl IntoIterator<Item = u64>) -> Self {
        let mut distinct = Self::default();
        distinct.add(Self(hashes.into_iter().map(|hash| (hash >> 32) as u32).collect()));
        distinct
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
        // The stable sort merges two sorted runs in linear time.
        self.0.sort();
        self.0.dedup();
        self.0.truncate(KEPT);
    }

    /// The count, given how many hashes there were in all.
    pub fn count(&self, total: u64) -> u64 {
        match self.0.get(KEPT - 1) {
            Some(&largest) => {
                (((KEPT as u64 - 1) << 32) / u64::from(largest)).clamp(KEPT as u64, total.max(KEPT as u64))
            }
            None => self.0.len() as u64,
        }
    }
}
