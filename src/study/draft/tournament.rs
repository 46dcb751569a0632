//! The best armies against each other, on games that had no part in choosing them.

use super::bout::{Meeting, Venue};
use super::shop::Army;
use crate::Error;
use crate::rules::Kind;
use crate::runner::Tally;
use crate::stats::paired::{self, PairCounts, Pairing};
use crate::stats::{Confidence, Interval};
use crate::study::race::{self, fresh_games};

/// An army is good if it is rated at most this far below the best, and so would score over a third against it.
pub const GOOD_WITHIN_ELO: f64 = 100.0;
/// The leaders that meet again in the play-off, besides the armies that may beat them.
const LEADERS: usize = 3;

#[derive(Clone, Debug)]
pub struct Standing {
    pub army: Army,
    /// Elo above the mean of the armies in the tournament.
    pub rating: Interval,
    pub games: u64,
    pub is_good: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tournament {
    /// The best first.
    pub standings: Vec<Standing>,
    /// By place: one army's score against another, and their games.
    pub scores: Vec<Vec<Option<(Interval, u64)>>>,
}

impl Tournament {
    /// All meet all. Then the leaders meet again, with the army that did best against the first, and its own
    /// worst rival: if there is a cycle, it most likely runs through those.
    pub(super) fn play(field: &[Army], venue: &mut Venue, games: u64) -> Result<(Self, Vec<Meeting>), Error> {
        let mut meetings = round_robin("tournament", field, venue, games * 3 / 5)?;
        let so_far = Self::of(field, &meetings);
        let counter = so_far.worst_rival(0);
        let mut places = Vec::from_iter(0..field.len().min(LEADERS));
        places.extend(counter.into_iter().chain(counter.and_then(|counter| so_far.worst_rival(counter))));
        let is_in = |army: &&Army| places.iter().any(|&place| so_far.standings[place].army == **army);
        let few = Vec::from_iter(field.iter().filter(is_in).cloned());
        meetings.extend(round_robin("play-off", &few, venue, games * 2 / 5)?);
        Ok((Self::of(field, &meetings), meetings))
    }

    /// In each meeting, the first army comes first in the field.
    fn of(field: &[Army], meetings: &[Meeting]) -> Self {
        let pairing = |Meeting { armies: [first, second], pairs }: &Meeting| Pairing {
            features: field.iter().map(|army| f64::from(army == first) - f64::from(army == second)).collect(),
            pairs: *pairs,
        };
        let fit = paired::fit(field.len(), &Vec::from_iter(meetings.iter().map(pairing)));
        let standing = |(index, army): (usize, &Army)| Standing {
            army: army.clone(),
            rating: fit.elo(|other| f64::from(other == index) - 1.0 / field.len() as f64, Confidence::USUAL),
            games: meetings.iter().filter(|meeting| meeting.armies.contains(army)).map(Meeting::games).sum(),
            is_good: false,
        };
        let mut standings = Vec::from_iter(field.iter().enumerate().map(standing));
        race::sort_by_merit(&mut standings, |standing| (-standing.rating.value, 0.0));
        let best = standings.first().map_or(0.0, |best| best.rating.value);
        standings.iter_mut().for_each(|standing| standing.is_good = best - standing.rating.value <= GOOD_WITHIN_ELO);
        let row = |one: &Standing| standings.iter().map(|other| score(meetings, &one.army, &other.army)).collect();
        Self { scores: standings.iter().map(row).collect(), standings }
    }

    /// The place of the army against which this one scored least.
    pub fn worst_rival(&self, place: usize) -> Option<usize> {
        let scores = self.scores.get(place)?.iter().enumerate().filter_map(|(rival, it)| Some((rival, (*it)?.0.value)));
        scores.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(rival, _)| rival)
    }

    /// Whether one army beats another beyond doubt.
    pub fn beats(&self, one: usize, other: usize) -> bool {
        self.scores[one][other].is_some_and(|(score, _)| score.low > 0.5)
    }

    /// Three places, each of which beats the next. A cycle among poor armies is nobody's concern, so the first is good.
    pub fn cycle(&self) -> Option<[usize; 3]> {
        let beaten = |one: usize| (0..self.standings.len()).filter(move |&other| self.beats(one, other));
        let paths = |a: usize| beaten(a).flat_map(move |b| beaten(b).map(move |c| [a, b, c]));
        (0..self.good().count()).flat_map(paths).find(|&[a, _, c]| self.beats(c, a))
    }

    pub fn good(&self) -> impl Iterator<Item = &Army> {
        self.standings.iter().filter(|standing| standing.is_good).map(|standing| &standing.army)
    }

    /// How many of the good armies have this kind.
    pub fn takers(&self, kind: Kind) -> usize {
        self.good().filter(|army| army.contains(&kind)).count()
    }
}

fn round_robin(purpose: &str, field: &[Army], venue: &mut Venue, games: u64) -> Result<Vec<Meeting>, Error> {
    let later = |index: usize| field[index + 1..].chunks(1).map(move |rival| (&field[index], rival));
    let entries = Vec::from_iter((0..field.len()).flat_map(later));
    let pairs = (games / 2 / entries.len().max(1) as u64).max(1);
    venue.play(purpose, entries, fresh_games(pairs))
}

fn score(meetings: &[Meeting], one: &Army, other: &Army) -> Option<(Interval, u64)> {
    let totals = |first: &Army, second: &Army| {
        let mut pairs = PairCounts::default();
        meetings.iter().filter(|it| it.armies.each_ref() == [first, second]).for_each(|it| pairs.add(it.pairs));
        paired::by_total(&pairs)
    };
    let mut counts = totals(other, one);
    counts.reverse();
    counts.add(totals(one, other));
    let games = 2 * counts.iter().sum::<u64>();
    (games > 0).then(|| (Interval::score(&counts, Confidence::USUAL), games))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three armies, with the first one's wins in 40 pairs of 0 v 1, 0 v 2 and 1 v 2.
    fn tournament(wins: [u64; 3]) -> Tournament {
        let field = [0, 1, 2].map(|index| vec![Kind::new(index)]);
        let meeting = |(armies, wins): ([usize; 2], u64)| Meeting {
            armies: armies.map(|index| field[index].clone()),
            pairs: [[40 - wins, 0, 0], [0; 3], [0, 0, wins]],
        };
        Tournament::of(&field, &Vec::from_iter([[0, 1], [0, 2], [1, 2]].into_iter().zip(wins).map(meeting)))
    }

    #[test]
    fn a_cycle_is_told_from_a_ladder_and_from_noise() {
        let cycle = tournament([32, 8, 32]);
        assert!(cycle.cycle().is_some() && cycle.good().count() == 3);
        assert_eq!(tournament([22, 18, 22]).cycle(), None);
        let ladder = tournament([10, 4, 10]);
        assert_eq!((ladder.cycle(), Vec::from_iter(ladder.good())), (None, vec![&vec![Kind::new(2)]]));
        assert_eq!(ladder.scores[0][2].map(|(score, games)| (score.value, games)), Some((0.9, 80)));
        assert!(ladder.beats(0, 1) && ladder.beats(0, 2) && !ladder.beats(1, 0));
    }
}
