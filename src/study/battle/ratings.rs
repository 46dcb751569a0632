//! Ratings and the cross table.

use super::Played;
use crate::runner::Tally;
use crate::stats::paired::{self, Pairing};
use crate::stats::{Confidence, Interval};

#[derive(Clone, Debug)]
pub struct Rating {
    pub bot: usize,
    /// Above the mean of all the bots.
    pub elo: Interval,
    /// Above the next bot down.
    pub lead: Option<Interval>,
    pub games: u64,
    pub forfeits: u64,
}

/// One Bradley–Terry fit, in which each layout has its own advantage for White.
pub(super) fn ratings(bots: usize, played: &[Played]) -> Vec<Rating> {
    let is = |one: usize, other: usize| f64::from(one == other);
    let pairing = |played: &Played| Pairing {
        features: (0..bots).map(|bot| is(bot, played.bots[0]) - is(bot, played.bots[1])).collect(),
        group: played.layout,
        pairs: played.pairs,
    };
    let fit = paired::fit(bots, &played.iter().map(pairing).collect::<Vec<_>>());
    let rating = |bot| {
        let elo = fit.elo(|other| is(other, bot) - 1.0 / bots as f64, Confidence::USUAL);
        Rating { bot, elo, lead: None, games: 0, forfeits: 0 }
    };
    let mut ratings: Vec<_> = (0..bots).map(rating).collect();
    for row in played.iter().flat_map(|played| &played.rows) {
        for (bot, forfeits) in [row.white, row.black].into_iter().zip(row.forfeits) {
            ratings[bot].games += row.games();
            ratings[bot].forfeits += forfeits;
        }
    }
    ratings.retain(|rating| bots > 1 && rating.games > 0);
    ratings.sort_by(|a, b| b.elo.value.total_cmp(&a.elo.value));
    for index in 1..ratings.len() {
        let (upper, lower) = (ratings[index - 1].bot, ratings[index].bot);
        ratings[index - 1].lead = Some(fit.elo(|bot| is(bot, upper) - is(bot, lower), Confidence::USUAL));
    }
    ratings
}

pub(super) fn scores(bots: usize, played: &[Played]) -> Vec<Vec<Option<Interval>>> {
    let mut totals = vec![vec![[0; 5]; bots]; bots];
    for Played { bots: [first, second], pairs, .. } in played {
        let mut by_total = paired::by_total(pairs);
        totals[*first][*second].add(by_total);
        by_total.reverse();
        totals[*second][*first].add(by_total);
    }
    let score =
        |counts: &[u64; 5]| counts.iter().any(|&count| count > 0).then(|| Interval::score(counts, Confidence::USUAL));
    totals.iter().map(|row| row.iter().map(score).collect()).collect()
}
