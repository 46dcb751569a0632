//! Trying candidates on a few games, dropping the worse, and confirming the rest on fresh games.
//!
//! Every search for a mission, an army or a change of rules goes through here, and supplies only
//! its candidates, the way they play, and their merit.

use crate::Error;
use std::ops::Range;

/// Games are numbered from here when they choose a candidate, and from twice this when they confirm it.
/// So the two share no game with each other, or with any run of `missions`.
const TRIAL_GAMES: u64 = 1 << 40;

/// Lower is better, and the second number decides between equals.
pub(super) type Merit = (f64, f64);

/// The numbers of games that may choose a candidate.
pub(super) fn trial_games(games: Range<u64>) -> Range<u64> {
    TRIAL_GAMES + games.start..TRIAL_GAMES + games.end
}

/// The numbers of games that have no part in any choice.
pub(super) fn fresh_games(count: u64) -> Range<u64> {
    2 * TRIAL_GAMES..2 * TRIAL_GAMES + count
}

pub(super) fn sort_by_merit<C>(candidates: &mut [C], merit: impl Fn(&C) -> Merit) {
    candidates.sort_by(|a, b| {
        let (a, b) = (merit(a), merit(b));
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
}

/// So many candidates, the best first.
pub(super) fn best<C>(candidates: impl IntoIterator<Item = C>, count: usize, merit: impl Fn(&C) -> Merit) -> Vec<C> {
    let mut candidates = Vec::from_iter(candidates);
    sort_by_merit(&mut candidates, merit);
    candidates.truncate(count);
    candidates
}

/// The candidates play once, and the best `keep` go on.
pub(super) fn heat<C>(
    mut candidates: Vec<C>,
    keep: usize,
    play: impl FnOnce(&mut [C]) -> Result<(), Error>,
    merit: impl Fn(&C) -> Merit,
) -> Result<Vec<C>, Error> {
    play(&mut candidates)?;
    Ok(best(candidates, keep, merit))
}

/// Successive halving: after each heat the worse half is dropped, and the rest play as many games again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Race {
    /// The games of the first heat.
    pub first: u64,
    /// The finalists have played at least this many.
    pub enough: u64,
    pub finalists: usize,
}

impl Race {
    pub const USUAL_FINALISTS: usize = 3;

    pub fn new(first: u64, enough: u64) -> Self {
        Self { first: first.max(1), enough: enough.max(1), finalists: Self::USUAL_FINALISTS }
    }

    /// The finalists, the best first.
    pub fn run<C>(
        self,
        mut candidates: Vec<C>,
        mut play: impl FnMut(&mut [C], Range<u64>) -> Result<(), Error>,
        merit: impl Fn(&C) -> Merit,
    ) -> Result<Vec<C>, Error> {
        let mut games = 0..self.first;
        while games.start < self.enough || candidates.len() > self.finalists {
            let keep = candidates.len().div_ceil(2).max(self.finalists);
            candidates = heat(candidates, keep, |all| play(all, trial_games(games.clone())), &merit)?;
            games = games.end..(2 * games.end).min(games.end + self.enough);
        }
        Ok(candidates)
    }
}

/// Measures finalists in turn: `at_least` that many, and the others only while none passes.
pub(super) fn confirm_in_turn<C, R>(
    finalists: impl IntoIterator<Item = C>,
    at_least: usize,
    mut measure: impl FnMut(C) -> Result<R, Error>,
    passes: impl Fn(&R) -> bool,
) -> Result<Vec<R>, Error> {
    let mut results = Vec::new();
    for finalist in finalists {
        if results.len() >= at_least && results.iter().any(&passes) {
            break;
        }
        results.push(measure(finalist)?);
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn the_best_of_many_coins_is_found_in_a_fraction_of_the_tosses() {
        // Each has its chance of heads, its heads and its tosses.
        let coins = Vec::from_iter((0..64).map(|coin| (if coin == 40 { 0.8 } else { f64::from(coin) / 128.0 }, 0, 0)));
        let (mut dice, mut tosses) = (Dice::new(1), 0);
        let play = |coins: &mut [(f64, u32, u32)], games: Range<u64>| {
            assert!(games.end < fresh_games(1).start);
            for (chance, heads, count) in coins {
                for _ in games.clone() {
                    (*heads, *count, tosses) = (*heads + u32::from(dice.fraction() < *chance), *count + 1, tosses + 1);
                }
            }
            Ok(())
        };
        let finalists = Race::new(8, 200).run(coins, play, |coin| (-f64::from(coin.1), 0.0)).unwrap();
        assert_eq!((finalists.len(), finalists[0].0), (3, 0.8));
        assert!(finalists[0].2 >= 200 && tosses < 64 * 200 / 4);
    }

    #[test]
    fn finalists_are_measured_only_until_one_passes() {
        let measured = |at_least| confirm_in_turn([1, 4, 6, 8], at_least, Ok, |number| number % 2 == 0).unwrap();
        assert_eq!((measured(1), measured(3)), (vec![1, 4], vec![1, 4, 6]));
    }
}
