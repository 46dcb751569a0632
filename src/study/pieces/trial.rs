//! The experiment: one random army for both sides, some changes on each, played from both sides.

use super::adjudication::Adjudicator;
use super::matchups::{Design, MATCHUPS, Matchups};
use crate::army::ArmyBuilder;
use crate::board::{Geometry, Narrow, OnGeometry, Side, on_geometry};
use crate::bot::Values;
use crate::game::{Ending, Moves, TooManyMoves};
use crate::rules::Kind;
use crate::runner::{Arena, Job, Seeds, tally};
use crate::stats::Dice;
use crate::stats::paired::{PairCounts, Pairing};
use crate::study::Abandoned;
use crate::study::amount::game_cost;
use crate::study::id::is_repeatable;
use crate::{Error, Player};
use std::collections::BTreeMap;

tally! {
    pub(in crate::study) struct TrialTally {
        pub matchups: BTreeMap<u16, PairCounts>,
        /// For games that looked drawn, and for those that looked won: how many went otherwise, and how many did not.
        pub calls: [[u64; 2]; 2],
        pub forfeits: u64,
        pub abandoned: Abandoned,
    }
}

impl TrialTally {
    pub fn pairs(&self) -> PairCounts {
        let mut all = PairCounts::default();
        self.matchups.values().for_each(|&pairs| crate::runner::Tally::add(&mut all, pairs));
        all
    }

    pub fn games(&self) -> u64 {
        2 * self.pairs().as_flattened().iter().sum::<u64>()
    }
}

/// A sample is a pair of games.
#[derive(Clone)]
pub(in crate::study) struct Trial<'a> {
    pub builder: &'a ArmyBuilder<'a>,
    /// They hold `values`, if they take any.
    pub players: [Player; 2],
    pub values: Values,
    pub design: Design,
    /// Whether a game ends when it looks drawn, and when it looks won.
    pub ends_early: [bool; 2],
    /// A pilot is round 1, and has its own dice. The games that count are round 0.
    pub round: u32,
    pub seed: u64,
}

impl Trial<'_> {
    fn players(&self) -> [&Player; 2] {
        self.players.each_ref()
    }

    /// The same bots with random changes, and every game played out.
    pub fn plain(self) -> Self {
        Self { design: Design::Plain, ends_early: [false; 2], ..self }
    }

    fn matchups(&self) -> Matchups<'_> {
        Matchups { builder: self.builder, values: &self.values, design: self.design }
    }

    /// The count of each kind in the first army less that in the second. With unequal players,
    /// the first's counts, the second's, and a constant for the gap in skill.
    fn features(&self, index: u16) -> Vec<f64> {
        let counts = |army: Vec<Kind>| {
            self.builder.kinds.iter().map(move |kind| army.iter().filter(|&other| other == kind).count() as f64)
        };
        let [first, second] = self.matchups().changes(index).map(counts);
        match self.design {
            Design::Unequal { .. } => first.chain(second).chain([1.0]).collect(),
            _ => first.zip(second).map(|(first, second)| first - second).collect(),
        }
    }

    pub fn feature_count(&self) -> usize {
        self.features(0).len()
    }

    pub fn pairings(&self, tally: &TrialTally) -> Vec<Pairing> {
        tally.matchups.iter().map(|(&index, &pairs)| Pairing { features: self.features(index), pairs }).collect()
    }
}

impl Job for Trial<'_> {
    type Tally = TrialTally;

    fn identity(&self) -> Option<String> {
        let players = self.players().map(Player::identity);
        let identity =
            ("pieces", self.builder.rules.identity(), players, &self.values, self.design, self.ends_early, self.round);
        is_repeatable(self.players()).then(|| format!("{identity:?}"))
    }

    fn size(&self) -> (u64, u64) {
        (2, game_cost(self.players()).saturating_mul(2))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<TrialTally, Error> {
        on_geometry!(self.arena()?, |arena| self.play_in(arena, samples))
    }
}

impl<'a> Trial<'a> {
    pub fn arena(&self) -> Result<OnGeometry<Arena<'a, Narrow>, Arena<'a>>, TooManyMoves> {
        Arena::fastest(self.builder.rules, self.builder.empty_board(), None, self.players())
    }

    fn play_in<G: Geometry>(
        &self,
        mut arena: Arena<G>,
        samples: impl Iterator<Item = u64>,
    ) -> Result<TrialTally, Error> {
        let [first, second] = self.players().map(Player::identity);
        let seeds = Seeds::new(self.seed, &["pieces", &first, &second, &self.round.to_string()]);
        let (mut tally, mut moves) = (TrialTally::default(), Moves::default());
        for number in samples {
            let mut dice = seeds.dice(number);
            let index = dice.below(MATCHUPS) as u16;
            let armies = self.matchups().armies(index, &mut dice);
            self.play_pair(&mut arena, &mut moves, (index, armies.each_ref().map(Vec::as_slice)), dice, &mut tally)?;
        }
        Ok(tally)
    }

    /// Two armies play from both sides, and the pair is counted under their index.
    pub fn play_pair<G: Geometry>(
        &self,
        arena: &mut Arena<G>,
        moves: &mut Moves<G>,
        (index, armies): (u16, [&[Kind]; 2]),
        mut dice: Dice,
        tally: &mut TrialTally,
    ) -> Result<(), Error> {
        let Some(starts) = self.builder.set_up(arena.game.rules(), armies, moves, &mut dice) else { return Ok(()) };
        let watches = self.ends_early.contains(&true) || self.round == 1;
        let mut points = [0; 2];
        for (side, start) in Side::BOTH.into_iter().zip(starts) {
            let mut adjudicator = Adjudicator::new(&self.values);
            arena.game.restart(start)?;
            let outcome = arena.play_on(side, Dice::new(dice.bits()), &mut |game| {
                watches.then(|| adjudicator.watch(game, self.ends_early)).flatten()
            });
            tally.abandoned.watch(&arena.game);
            points[side.index()] = outcome.half_points(side);
            tally.forfeits += u64::from(outcome.ending == Ending::Forfeit);
            for (counts, call) in tally.calls.iter_mut().zip(adjudicator.calls) {
                call.iter().for_each(|call| counts[usize::from(call.winner == outcome.winner)] += 1);
            }
        }
        tally.matchups.entry(index).or_default()[points[0]][points[1]] += 1;
        Ok(())
    }
}
