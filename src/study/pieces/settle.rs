//! The games before those that count: they find the values that bots play by, and the odds.

use super::army::Armoury;
use super::trial::{Design, Trial, TrialTally};
use crate::bot::Values;
use crate::runner::{Need, Tally};
use crate::stats::paired::{self, Fit};
use crate::stats::{Confidence, Interval};
use crate::{Error, Player, Runner};

const MOST_ROUNDS: u32 = 6;
/// Values have settled when a round moves none by more than this share of itself, or of the mean if it is cheap.
const SETTLED_SHARE: f64 = 0.12;
/// How far the rules' own estimate of a value is trusted, as a share of it.
const ESTIMATE_ERROR: f64 = 0.4;
/// Games end early only if calls were right at least this often.
const TRUSTED_CALLS: f64 = 0.9;
const CAREFUL_WINDOW: i32 = 300;
const CARELESS_WINDOW: i32 = 800;
const MOST_ODDS: i32 = 15;

/// Whether a search bot's values stopped moving, and after how many rounds.
#[derive(Clone, Copy, Debug)]
pub struct Settling {
    pub rounds: u32,
    pub is_settled: bool,
}

pub(super) struct Preparation<'a> {
    pub armoury: &'a Armoury<'a>,
    pub runner: &'a Runner,
    /// The pairs of one round.
    pub pairs: u64,
    pub is_plain: bool,
}

impl<'a> Preparation<'a> {
    fn trial(&self, player: &Player, values: Values, ends_early: bool, round: u32) -> Trial<'a> {
        let design = match player.search_settings() {
            _ if self.is_plain => Design::Plain,
            Some(_) if player.is_careful() => Design::Balanced { window: CAREFUL_WINDOW },
            Some(_) => Design::Balanced { window: CARELESS_WINDOW },
            // These bots get little from material, so only a wide gap shows.
            None => Design::Balanced { window: 3 * CARELESS_WINDOW },
        };
        let player = player.with_values(&values);
        Trial {
            armoury: self.armoury,
            players: [player.clone(), player],
            values,
            design,
            ends_early,
            round,
            seed: self.runner.seed,
        }
    }

    fn play(&self, label: &str, trial: &Trial, pairs: u64) -> Result<TrialTally, Error> {
        Ok(self.runner.play(label, Need::Staged, std::slice::from_ref(trial), 0..pairs)?.pop().unwrap_or_default())
    }

    /// The trial that counts for a player against itself. The listed values play no part in it.
    pub fn settle(&self, player: &Player) -> Result<(Trial<'a>, Option<Settling>), Error> {
        let estimates = Values::estimated(self.armoury.rules);
        if !player.takes_values() || self.armoury.kinds.len() < 2 {
            return Ok((self.trial(player, estimates, false, 0), None));
        }
        let (mut values, mut pairings, mut calls) = (estimates.clone(), Vec::new(), [0; 2]);
        let (mut settling, mut ends_early) = (Settling { rounds: 0, is_settled: false }, false);
        while !settling.is_settled && settling.rounds < MOST_ROUNDS && !self.runner.is_stopped() {
            settling.rounds += 1;
            let trial = self.trial(player, values.clone(), ends_early, settling.rounds);
            let tally = self.play(&format!("values of {}", player.name()), &trial, self.pairs)?;
            pairings.extend(trial.pairings(&tally));
            calls.add(tally.calls);
            let right = Interval::rate(calls[1], calls[0] + calls[1], Confidence::USUAL);
            ends_early = !self.is_plain && player.is_careful() && right.value >= TRUSTED_CALLS && right.margin() < 0.1;
            let Some(next) = self.improved(&paired::fit(trial.feature_count(), &pairings), &estimates) else {
                continue;
            };
            settling.is_settled = settling.rounds > 1 && self.is_near(&values, &next);
            values = next;
        }
        Ok((self.trial(player, values, ends_early, 0), Some(settling)))
    }

    /// The fitted values, each drawn towards its estimate as far as it is uncertain.
    fn improved(&self, fit: &Fit, estimates: &Values) -> Option<Values> {
        let kinds = &self.armoury.kinds;
        let (total, fitted) =
            (kinds.iter().map(|&kind| f64::from(estimates.of(kind))).sum::<f64>(), fit.coefficients.sum());
        if fit.elo(|_| 1.0, Confidence::USUAL).low <= 0.0 {
            return None;
        }
        let value = |kind| {
            let estimate = f64::from(estimates.of(kind));
            let Some(index) = kinds.iter().position(|&other| other == kind) else { return estimate };
            let share = fit.coefficients[index] / fitted;
            let error = total / fitted * fit.error(|other| f64::from(other == index) - share);
            let trust = 1.0 / (1.0 + (error / (ESTIMATE_ERROR * estimate)).powi(2));
            // A bot that thought a piece worthless would give it away, and so prove itself right.
            (trust * share * total + (1.0 - trust) * estimate).max(estimate / 4.0)
        };
        Some(Values::scaled(self.armoury.rules, value))
    }

    fn is_near(&self, old: &Values, new: &Values) -> bool {
        let kinds = &self.armoury.kinds;
        let mean = kinds.iter().map(|&kind| old.of(kind)).sum::<i32>() / kinds.len() as i32;
        kinds.iter().all(|&kind| {
            f64::from((old.of(kind) - new.of(kind)).abs()) <= SETTLED_SHARE * f64::from(old.of(kind).max(mean))
        })
    }

    /// The trial that counts for an owner against another player, with the odds that come nearest to even.
    pub fn level(&self, players: [&Player; 2]) -> Result<(Trial<'a>, Option<Settling>), Error> {
        let judge = std::cmp::max_by_key(players[0], players[1], |player| (player.takes_values(), player.level()));
        let (settled, settling) = self.settle(judge)?;
        let players = players.map(|player| player.with_values(&settled.values));
        let with = |odds, round| Trial {
            players: players.clone(),
            design: Design::Unequal { odds },
            ends_early: false,
            round,
            ..settled.clone()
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
        Ok((with(nearest.1, 0), settling))
    }
}
