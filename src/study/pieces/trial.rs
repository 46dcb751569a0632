//! The experiment: one random army for both sides, some changes on each, played from both sides.

use super::army::Armoury;
use super::call::Caller;
use crate::board::Side;
use crate::bot::Values;
use crate::game::{Ending, Moves};
use crate::rules::Kind;
use crate::runner::{Job, Seeds, Table, tally};
use crate::stats::Dice;
use crate::stats::paired::{PairCounts, Pairing};
use crate::study::amount::game_cost;
use crate::study::id::is_repeatable;
use crate::{Error, Player};
use std::collections::BTreeMap;

/// Pairs draw their changes from this many, which bounds a tally however many games there are.
const MATCHUPS: usize = 8192;
const BALANCE_TRIES: usize = 100;
const LOPSIDED_ONE_IN: usize = 4;
const UNEQUAL_WINDOW: i32 = 400;

/// How the armies differ, and when games stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Design {
    /// Three changes a side, whatever they are worth.
    Plain,
    /// Many changes, whose values differ by at most `window` hundredths of the mean piece.
    /// Close games with very different armies say most.
    Balanced { window: i32 },
    /// The first player has up to this many pieces more. Each player's changes are counted apart.
    Unequal { odds: i32 },
}

tally! {
    pub(super) struct TrialTally {
        pub matchups: BTreeMap<u16, PairCounts>,
        /// For games that looked drawn, and for those that looked won: how many went otherwise, and how many did not.
        pub calls: [[u64; 2]; 2],
        pub forfeits: u64,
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
pub(super) struct Trial<'a> {
    pub armoury: &'a Armoury<'a>,
    /// They hold `values`, if they take any.
    pub players: [Player; 2],
    pub values: Values,
    pub design: Design,
    /// Whether a game ends when it looks drawn, and when it looks won.
    pub ends_early: [bool; 2],
    /// Rounds of settling have their own dice. The games that count are round 0.
    pub round: u32,
    pub seed: u64,
}

impl Trial<'_> {
    fn players(&self) -> [&Player; 2] {
        self.players.each_ref()
    }

    /// The pieces that only the first army has, and those that only the second has.
    fn matchup(&self, index: u16) -> [Vec<Kind>; 2] {
        let (armoury, mut dice) = (self.armoury, Dice::new(index.into()));
        let most = armoury.room().div_ceil(2);
        let any = |count, dice: &mut Dice| Vec::from_iter((0..count).filter_map(|_| dice.pick(&armoury.kinds)));
        match self.design {
            Design::Plain => [(); 2].map(|()| any(dice.below(most.min(3) + 1), &mut dice)),
            Design::Balanced { window } => self.balanced(most, window, &mut dice),
            Design::Unequal { odds } => {
                let mut armies = self.balanced(most, UNEQUAL_WINDOW, &mut dice);
                let (favoured, other) = if odds > 0 { (0, 1) } else { (1, 0) };
                let odds = odds.unsigned_abs() as usize;
                armies[favoured].extend(any(odds.div_ceil(2), &mut dice));
                armies[favoured].truncate(armoury.room());
                // At the longest odds the other side has no shared pieces left to give up.
                armies[other].truncate(armoury.room().saturating_sub(odds));
                armies
            }
        }
    }

    fn mean_value(&self) -> i32 {
        let kinds = &self.armoury.kinds;
        kinds.iter().map(|&kind| self.values.of(kind)).sum::<i32>() / kinds.len().max(1) as i32
    }

    /// Changes whose values differ by at most the window, or as nearly so as a few tries come.
    fn balanced(&self, most: usize, window: i32, dice: &mut Dice) -> [Vec<Kind>; 2] {
        // Balanced armies show only the differences between pieces. Some lopsided ones give those a scale.
        let window = window * self.mean_value() / 100 * if dice.below(LOPSIDED_ONE_IN) == 0 { 3 } else { 1 };
        let gap = |armies: &[Vec<Kind>; 2]| {
            let [first, second] =
                armies.each_ref().map(|army| army.iter().map(|&kind| self.values.of(kind)).sum::<i32>());
            (first - second).abs().max(window)
        };
        let mut best = self.far_apart(most, dice);
        for _ in 0..BALANCE_TRIES {
            if gap(&best) == window {
                break;
            }
            best = std::cmp::min_by_key(best, self.far_apart(most, dice), gap);
        }
        best
    }

    /// Changes that share no kind. Cheap pieces come in threes or fours, since one alone is lost in the noise.
    fn far_apart(&self, most: usize, dice: &mut Dice) -> [Vec<Kind>; 2] {
        let (mut armies, mut kinds) = ([Vec::new(), Vec::new()], self.armoury.kinds.clone());
        let mean = self.mean_value();
        dice.shuffle(&mut kinds);
        let first = dice.below(2);
        for (index, &kind) in kinds.iter().enumerate().take(2 + dice.below(5)) {
            let army = &mut armies[if index < 2 { (first + index) % 2 } else { dice.below(2) }];
            let count = 1 + dice.below(
                (3 * mean / 2 / self.values.of(kind).max(1)).clamp(1, 4) as usize + usize::from(kinds.len() < 4),
            );
            army.extend(std::iter::repeat_n(kind, count.min(most - army.len())));
        }
        armies
    }

    /// The count of each kind in the first army less that in the second. With unequal players,
    /// the first's counts, the second's, and a constant for the gap in skill.
    fn features(&self, index: u16) -> Vec<f64> {
        let counts = |army: Vec<Kind>| {
            self.armoury.kinds.iter().map(move |kind| army.iter().filter(|&other| other == kind).count() as f64)
        };
        let [first, second] = self.matchup(index).map(counts);
        match self.design {
            Design::Unequal { .. } => first.chain(second).chain([1.0]).collect(),
            _ => first.zip(second).map(|(first, second)| first - second).collect(),
        }
    }

    pub fn feature_count(&self) -> usize {
        self.features(0).len()
    }

    pub fn pairings(&self, tally: &TrialTally) -> Vec<Pairing> {
        tally
            .matchups
            .iter()
            .map(|(&index, &pairs)| Pairing { features: self.features(index), group: 0, pairs })
            .collect()
    }

    fn armies(&self, index: u16, dice: &mut Dice) -> [Vec<Kind>; 2] {
        let (changes, room) = (self.matchup(index), self.armoury.room());
        let size = room / 2 - dice.below(room / 5 + 1).min(room / 2);
        let shared = self.armoury.army(size.max(1), 75, dice);
        let odds = if let Design::Unequal { odds } = self.design { odds } else { 0 };
        [0, 1].map(|army| {
            let handicap = ([-odds, odds][army].max(0) / 2) as usize;
            let kept = shared.len().saturating_sub(handicap).max(1).min(room - changes[army].len()).min(shared.len());
            [&shared[..kept], &changes[army]].concat()
        })
    }
}

impl Job for Trial<'_> {
    type Tally = TrialTally;

    fn identity(&self) -> Option<String> {
        let players = self.players().map(Player::substance);
        let identity =
            ("pieces", self.armoury.rules.substance(), players, &self.values, self.design, self.ends_early, self.round);
        is_repeatable(self.players()).then(|| format!("{identity:?}"))
    }

    fn size(&self) -> (u64, u64) {
        (2, game_cost(self.players()).saturating_mul(2))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<TrialTally, Error> {
        let (rules, [first, second]) = (self.armoury.rules, self.players().map(Player::substance));
        let seeds = Seeds::new(self.seed, &["pieces", &first, &second, &self.round.to_string()]);
        let (mut tally, mut moves, mut seated) = (TrialTally::default(), Moves::default(), None);
        let watches = self.ends_early.contains(&true) || self.round == 1;
        for number in samples {
            let mut dice = seeds.dice(number);
            let index = dice.below(MATCHUPS) as u16;
            let armies = self.armies(index, &mut dice);
            let Some(starts) = self.armoury.set_up(armies.each_ref().map(Vec::as_slice), &mut moves, &mut dice) else {
                continue;
            };
            let table = match &mut seated {
                Some(table) => table,
                None => seated.insert(Table::new(rules, starts[0], None, self.players())?),
            };
            let mut points = [0; 2];
            for (side, start) in Side::BOTH.into_iter().zip(starts) {
                let mut caller = Caller::new(&self.values);
                table.game.restart(start)?;
                let outcome = table.play_on(side, Dice::new(dice.bits()), &mut |game| {
                    watches.then(|| caller.watch(game, self.ends_early)).flatten()
                })?;
                points[side.index()] = outcome.half_points(side);
                tally.forfeits += u64::from(outcome.ending == Ending::Forfeit);
                for (counts, call) in tally.calls.iter_mut().zip(caller.calls) {
                    call.iter().for_each(|call| counts[usize::from(call.winner == outcome.winner)] += 1);
                }
            }
            tally.matchups.entry(index).or_default()[points[0]][points[1]] += 1;
        }
        Ok(tally)
    }
}
