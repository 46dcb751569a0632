//! Armies against each other, in pairs of games with the colours swapped.

use super::shop::Army;
use crate::board::{Geometry, on_geometry};
use crate::game::Moves;
use crate::runner::{Arena, Job, Need, Seeds};
use crate::stats::paired::{self, PairCounts};
use crate::stats::{Confidence, Interval};
use crate::study::forfeit::Forfeit;
use crate::study::pieces::{Trial, TrialTally};
use crate::{Error, Runner};
use std::ops::Range;

/// The games between two armies, counted for the first.
#[derive(Clone, Debug)]
pub(super) struct Meeting {
    pub armies: [Army; 2],
    pub pairs: PairCounts,
}

impl Meeting {
    pub fn games(&self) -> u64 {
        2 * self.pairs.as_flattened().iter().sum::<u64>()
    }

    pub fn score(&self, confidence: Confidence) -> Interval {
        Interval::score(&paired::by_total(&self.pairs), confidence)
    }
}

/// A sample is a pair of games, against each rival in turn.
struct Bout<'a> {
    trial: &'a Trial<'a>,
    army: &'a Army,
    rivals: &'a [Army],
    stage: u32,
}

impl Bout<'_> {
    fn content(&self) -> String {
        let rules = self.trial.builder.rules;
        let letters = |army: &Army| String::from_iter(army.iter().map(|&kind| rules.piece(kind).letter()));
        let armies = Vec::from_iter(std::iter::once(self.army).chain(self.rivals).map(letters));
        format!("{} {}", self.stage, armies.join(" "))
    }

    fn play_in<G: Geometry>(
        &self,
        mut arena: Arena<G>,
        samples: impl Iterator<Item = u64>,
    ) -> Result<TrialTally, Error> {
        let seeds = Seeds::new(self.trial.seed, &["draft", &self.content()]);
        let (mut tally, mut moves) = (TrialTally::default(), Moves::default());
        for number in samples {
            let rival = (number % self.rivals.len() as u64) as u16;
            let armies = [&self.army[..], &self.rivals[usize::from(rival)]];
            self.trial.play_pair(&mut arena, &mut moves, (rival, armies), seeds.dice(number), &mut tally)?;
        }
        Ok(tally)
    }
}

impl Job for Bout<'_> {
    type Tally = TrialTally;

    fn identity(&self) -> Option<String> {
        Some(format!("draft {} {}", self.trial.identity()?, self.content()))
    }

    fn size(&self) -> (u64, u64) {
        self.trial.size()
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<TrialTally, Error> {
        on_geometry!(self.trial.arena()?, |arena| self.play_in(arena, samples))
    }
}

/// Where the games of one search are played.
pub(super) struct Venue<'a> {
    pub trial: Trial<'a>,
    pub runner: &'a Runner,
    /// What the progress bar calls the search.
    pub label: &'a str,
    /// Each call of [`Self::play`] has dice of its own, so armies that meet again play new games.
    pub stage: u32,
}

impl Venue<'_> {
    /// Each army plays these pairs of games, shared among its rivals.
    pub fn play<'b>(
        &mut self,
        purpose: &str,
        entries: impl IntoIterator<Item = (&'b Army, &'b [Army])>,
        pairs: Range<u64>,
    ) -> Result<Vec<Meeting>, Error> {
        self.stage += 1;
        let bout = |(army, rivals)| Bout { trial: &self.trial, army, rivals, stage: self.stage };
        let bouts = Vec::from_iter(entries.into_iter().filter(|entry| !entry.1.is_empty()).map(bout));
        let tallies = self.runner.play(&format!("{}: {purpose}", self.label), Need::Staged, &bouts, pairs)?;
        if tallies.iter().any(|tally| tally.forfeits > 0) {
            return Err(Forfeit::by(&self.trial.players[0]).refusal());
        }
        let meetings = bouts.iter().zip(tallies).flat_map(|(bout, tally)| {
            let armies = |rival: u16| [bout.army.clone(), bout.rivals[usize::from(rival)].clone()];
            tally.matchups.into_iter().map(move |(rival, pairs)| Meeting { armies: armies(rival), pairs })
        });
        Ok(meetings.collect())
    }

    /// Whether a game can start with this army. Some ways to win ask for certain pieces.
    pub fn admits(&self, army: &[crate::rules::Kind]) -> bool {
        let (builder, mut dice) = (self.trial.builder, crate::Dice::new(self.runner.seed));
        builder.set_up(builder.rules, [army; 2], &mut Moves::default(), &mut dice).is_some()
    }
}
