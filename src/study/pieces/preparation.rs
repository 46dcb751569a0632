//! The games before those that count: they find the values that bots play by, and the odds.

use super::PILOT_PAIRS;
use super::contest::strongest;
use super::matchups::{Design, WIDEST_WINDOW};
use super::trial::{Trial, TrialTally};
use crate::army::ArmyBuilder;
use crate::bot::Values;
use crate::bot::learn::{Course, Learned};
use crate::runner::Need;
use crate::stats::paired;
use crate::stats::{Confidence, ELO_PER_LOGIT, Interval};
use crate::study::{Amount, Effort};
use crate::{Error, Player, Runner};
use std::sync::Arc;

/// A search that is no learner gets its values from a course that takes about as long as this many pilots.
const PILOTS_FOR_A_COURSE: u64 = 2;
/// The time of a move in practice, as [`Player::cost`] counts it.
const PRACTICE_COST: u64 = 30_000;
/// The fewest and the most games of that course, for each pair of a pilot.
const PRACTICE_GAMES: [u64; 2] = [4, 12];
/// Games end early only if the pilot, which is played out, bore out such calls this often:
/// those of a draw, and those of a win. False wins favour the pieces that the bot already overrates.
/// With 0.75 for wins, the intervals of a zombies run all held in only 12 runs of 20.
const TRUSTED_CALLS: [f64; 2] = [0.75, 0.95];
const FEWEST_CALLS: u64 = 10;
/// The armies may differ by this much. Closer games tell more each, but last longer, and alone they put
/// the zombies queen 13% above its value in the plain design.
const WINDOW_ELO: f64 = 800.0;
const NARROWEST_WINDOW: i32 = 75;
const MOST_ODDS: i32 = 15;

pub(super) type Prepared<'a> = (Trial<'a>, Option<Arc<Learned>>);

pub(super) struct Preparation<'a> {
    pub builder: &'a ArmyBuilder<'a>,
    pub runner: &'a Runner,
    /// The pairs of a pilot.
    pub pairs: u64,
    /// The run's learner, if it has one. Its course then gives every bot its values.
    pub learner: Option<&'a Player>,
}

impl<'a> Preparation<'a> {
    fn pilot(&self, player: &Player, values: Values) -> Trial<'a> {
        let window = match player.looks_ahead() {
            true if player.is_careful() => 125,
            true => 250,
            // These bots get little from material, so only a wide gap shows.
            false => WIDEST_WINDOW,
        };
        Trial {
            builder: self.builder,
            players: [(); 2].map(|()| player.with_values(&values)),
            values,
            design: Design::Balanced { window },
            ends_early: [false; 2],
            round: 0,
            seed: self.runner.seed,
        }
    }

    fn play(&self, label: &str, trial: &Trial, pairs: u64) -> Result<TrialTally, Error> {
        Ok(self.runner.play(label, Need::Staged, std::slice::from_ref(trial), 0..pairs)?.pop().unwrap_or_default())
    }

    /// What a player has learned between random armies. The listed values play no part in it.
    fn practise(&self, player: &Player) -> Result<Option<Arc<Learned>>, Error> {
        let wants_values = player.takes_values() && self.builder.kinds.len() > 1;
        let shared = self.learner.filter(|learner| wants_values && learner.takes_values()).and_then(Player::course);
        let games =
            (2 * PILOTS_FOR_A_COURSE * player.cost() / PRACTICE_COST).clamp(PRACTICE_GAMES[0], PRACTICE_GAMES[1]);
        let course = match player.course().or(shared) {
            Some(course) => course.between_armies(),
            None if wants_values => {
                // More effort must measure the same bot more closely, and not teach it other values.
                let pairs = self.pairs.min(PILOT_PAIRS[Effort::Normal as usize]);
                Course { start: None, games: Some(games * pairs), is_brief: true, values: None, is_tested: false }
            }
            None => return Ok(None),
        };
        self.runner.learn(self.builder.rules, &course)
    }

    fn values(&self, learned: Option<&Learned>) -> Values {
        learned.map_or_else(|| Values::estimated(self.builder.rules), |learned| learned.values.clone())
    }

    /// The trial that counts for a player against itself, and what the player learned for it.
    pub fn prepare(&self, player: &Player) -> Result<Prepared<'a>, Error> {
        let learned = self.practise(player)?;
        let mut trial = self.pilot(player, self.values(learned.as_deref()));
        if learned.is_none() || self.builder.kinds.len() < 2 {
            return Ok((trial, learned));
        }
        let pilot = Trial { round: 1, ..trial.clone() };
        let tally = self.play(&format!("pilot of {}", player.name()), &pilot, self.pairs)?;
        if player.is_careful() {
            let is_trusted = |[wrong, right]: [u64; 2], share| {
                right >= FEWEST_CALLS && right as f64 >= share * (wrong + right) as f64
            };
            trial.ends_early = [0, 1].map(|kind| is_trusted(tally.calls[kind], TRUSTED_CALLS[kind]));
        }
        // Until material clearly wins games, nothing says how much of it makes the window.
        let fit = paired::fit(pilot.feature_count(), &pilot.pairings(&tally));
        if fit.elo(|_| 1.0, Confidence::USUAL).low > 0.0 {
            let window = (100.0 * WINDOW_ELO / (ELO_PER_LOGIT * fit.coefficients.mean())) as i32;
            trial.design = Design::Balanced { window: window.clamp(NARROWEST_WINDOW, WIDEST_WINDOW) };
        }
        Ok((trial, learned))
    }

    /// The trial that counts for an owner against another player, with the odds that come nearest to even.
    pub fn level(&self, players: [&Player; 2], amount: Amount) -> Result<Prepared<'a>, Error> {
        let searches = players.into_iter().filter(|player| player.takes_values());
        let judge = strongest(self.builder.rules, searches, amount, self.runner)?.unwrap_or(players[0]);
        let learned = self.practise(judge)?;
        let equal = self.pilot(judge, self.values(learned.as_deref()));
        let players = players.map(|player| player.with_values(&equal.values));
        let with = |odds, round| Trial {
            players: players.clone(),
            design: Design::Unequal { odds },
            ends_early: [false; 2],
            round,
            ..equal.clone()
        };
        let (mut low, mut high, mut nearest) = (-MOST_ODDS, MOST_ODDS, (f64::MAX, 0));
        while low <= high {
            let odds = (low + high) / 2;
            let tally = self.play("finding the odds", &with(odds, 1), self.pairs.div_ceil(2))?;
            let excess = Interval::score(&paired::by_total(&tally.pairs()), Confidence::USUAL).value - 0.5;
            // Of equal scores, the later odds lie nearer to even.
            nearest = if excess.abs() <= nearest.0 { (excess.abs(), odds) } else { nearest };
            (low, high) = if excess < 0.0 { (odds + 1, high) } else { (low, odds - 1) };
        }
        Ok((with(nearest.1, 0), learned))
    }
}
