use crate::stats::Dice;

/// A hash of some texts that is the same on every machine.
pub(crate) fn digest(parts: &[&str]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part.as_bytes());
    }
    hasher.finalize()
}

pub(super) fn short(hash: blake3::Hash) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}

/// The dice of a job's games. A game is its seed: the run's seed, the job's content and the game's number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seeds(u64);

impl Seeds {
    pub fn new(run: u64, content: &[&str]) -> Self {
        let hash = digest(&[&run.to_string(), &digest(content).to_hex()]);
        Self(u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index])))
    }

    pub fn dice(self, game: u64) -> Dice {
        Dice::new(self.0.wrapping_add(game))
    }
}
