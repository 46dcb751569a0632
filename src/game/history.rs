const BUCKETS: usize = 4096;

/// The hashes of a game's positions so far.
///
/// Infection and retreating pawns can undo any move, so no earlier position can be ruled out.
/// A count for each bucket of hashes rules out a repetition without a look at the list.
#[derive(Clone, Debug)]
pub(crate) struct History {
    hashes: Vec<u64>,
    counts: Box<[u16; BUCKETS]>,
}

impl Default for History {
    fn default() -> Self {
        Self { hashes: Vec::new(), counts: Box::new([0; BUCKETS]) }
    }
}

impl History {
    #[inline(always)]
    pub fn push(&mut self, hash: u64) {
        self.counts[hash as usize % BUCKETS] += 1;
        self.hashes.push(hash);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(hash) = self.hashes.pop() {
            self.counts[hash as usize % BUCKETS] -= 1;
        }
    }

    pub fn truncate(&mut self, len: usize) {
        for hash in self.hashes.drain(len.min(self.hashes.len())..) {
            self.counts[hash as usize % BUCKETS] -= 1;
        }
    }

    /// Becomes equal to another history, which usually only extends what the two share.
    pub fn follow(&mut self, other: &Self) {
        let shared = self.hashes.iter().zip(&other.hashes).take_while(|(own, other)| own == other).count();
        self.truncate(shared);
        other.hashes[shared..].iter().for_each(|&hash| self.push(hash));
    }

    /// Whether a position has occurred at least this often.
    #[inline(always)]
    pub fn has(&self, hash: u64, times: u16) -> bool {
        self.counts[hash as usize % BUCKETS] >= times
            && self.hashes.iter().filter(|&&seen| seen == hash).count() >= times.into()
    }

    pub fn hashes(&self) -> &[u64] {
        &self.hashes
    }
}
