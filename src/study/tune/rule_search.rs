//! The single change of rules that does most for a campaign.

use super::course::{Course, Holders, Rates, Trial};
use super::rewrite::{self, Rewrite};
use crate::bot::Values;
use crate::rules::{Capture, Kind, Patch};
use crate::stats::{Confidence, outside};
use crate::study::race::Race;
use crate::{Dice, Error, Rules};
use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, Normal};
use std::collections::{BTreeSet, HashSet};

/// A candidate is tried on at most this many missions that need mending, and as many that do not.
const PANEL: usize = 12;
/// A clear rate this near an end of its target is not safely inside, however many games show it.
const SAFE_MARGIN: f64 = 0.04;
/// A mission that needs no mending is taken to stay as it is, with the weight of this many games.
const PRIOR_GAMES: f64 = 12.0;
/// What it costs, in missions, to double or halve a piece in one mission. It only decides between near equals.
const PRICE_OF_SIZE: f64 = 0.03;

/// A gain counts this much less if it comes from a stronger piece, and again if from a royal. Either can offset
/// almost any cause, so among near equals the change that tames a piece is likelier to remove it.
const DISCOUNT: f64 = 0.1;

/// One change to one piece.
#[derive(Clone)]
pub(super) struct Step {
    pub kind: Kind,
    pub patch: Patch,
    pub text: String,
    rewrite: Rewrite,
}

struct Candidate {
    step: Step,
    rules: Rules,
    /// How far it changes the piece's estimated value, in doublings.
    size: f64,
    /// The share of its gain that counts.
    share: f64,
    trials: Vec<Trial>,
    /// How many missions each trial stands for.
    weights: Vec<f64>,
}

impl Candidate {
    /// An outside bot is not told of a change of rules, and may be unable to play by it.
    fn is_forfeited(&self) -> bool {
        self.trials.iter().any(|trial| trial.forfeit.is_some())
    }
}

/// The best change, with the rules that it makes and the missions that it can affect.
pub(super) struct Found {
    pub step: Step,
    pub rules: Rules,
    pub trials: Vec<Trial>,
}

pub(super) struct RuleSearch<'a> {
    course: &'a Course<'a>,
    rules: &'a Rules,
    /// Under these rules.
    rates: &'a Rates,
    /// The missions to mend.
    needy: HashSet<usize>,
    holders: Holders,
    pub candidates: usize,
    /// The missions whose lock ruled out a change.
    pub locks: BTreeSet<usize>,
}

impl<'a> RuleSearch<'a> {
    pub fn new(course: &'a Course<'a>, rules: &'a Rules, rates: &'a Rates, needy: HashSet<usize>) -> Self {
        let holders = Holders::new(rules, course.campaign);
        Self { course, rules, rates, needy, holders, candidates: 0, locks: BTreeSet::new() }
    }

    /// Tries the changes to every piece, or to `only` one, that do not rework an `earlier` change.
    pub fn best(&mut self, only: Option<Kind>, earlier: Option<&Step>) -> Result<Option<Found>, Error> {
        let kinds = self.rules.kinds().filter(|&kind| only.is_none_or(|only| only == kind));
        let mut steps: Vec<_> = kinds.flat_map(|kind| self.steps(kind)).collect();
        steps.retain(|step| {
            let locks = self.holders.locks(self.course.campaign, step.kind, &step.rewrite);
            self.locks.extend(&locks);
            locks.is_empty() && earlier.is_none_or(|one| one.kind != step.kind || !step.rewrite.reworks(&one.rewrite))
        });
        let mut candidates: Vec<_> = steps.into_par_iter().filter_map(|step| self.candidate(step)).collect();
        let mut seen = HashSet::new();
        candidates.retain(|candidate| seen.insert(candidate.rules.identity().to_owned()));
        self.candidates = candidates.len();

        let (games, needy) = (self.course.games, self.needy.len().max(1) as u64);
        let mut is_first_round = true;
        let play = |candidates: &mut [Candidate], games| {
            // Most changes mend nothing, so the first round does not ask what they harm.
            let plays = |trial: &&mut Trial| !is_first_round || self.needy.contains(&trial.index);
            let trials = candidates.iter_mut().flat_map(|Candidate { rules, trials, .. }| {
                let rules = &*rules;
                trials.iter_mut().filter(plays).map(move |trial| (rules, trial))
            });
            let trials = trials.collect();
            is_first_round = false;
            self.course.play(trials, games)
        };
        let race = Race::new((games / 16 / needy).max(4), games / 4);
        let merit = |one: &Candidate| (if one.is_forfeited() { f64::MAX } else { -self.gain(one) }, one.size);
        let mut finalists = race.run(candidates, play, merit)?;
        finalists.retain(|finalist| !finalist.is_forfeited());
        Ok(finalists.into_iter().find_map(|Candidate { step, rules, .. }| {
            Some(Found { trials: self.course.trials(&rules, &self.holders.missions_with(step.kind))?, step, rules })
        }))
    }

    /// The changes to a piece that push a needy mission the right way. In giveaway games either way may.
    fn steps(&self, kind: Kind) -> Vec<Step> {
        let (rules, missions) = (self.rules, &self.course.campaign.missions);
        let helps = |weaker: &bool| {
            self.holders.of(kind).iter().filter(|(mission, _)| self.needy.contains(mission)).any(|&(mission, side)| {
                let is_too_hard = self.rates[&mission].value < self.course.target(mission).0;
                let is_enemy = side != missions[mission].objective.player;
                *weaker == (is_too_hard == is_enemy) || rules.settings.is_giveaway()
            })
        };
        let rewrites = |weaker| [rewrite::possible(rules, kind, weaker), rewrite::of_abilities(rules, kind, weaker)];
        let step = |rewrite: Rewrite| Step {
            kind,
            patch: rewrite.patch(rules.piece(kind).name()),
            text: rewrite.text(rules, kind),
            rewrite,
        };
        [true, false].into_iter().filter(helps).flat_map(rewrites).flatten().map(step).collect()
    }

    /// Nothing, if the change is no change, is not valid, or leaves the piece no move.
    fn candidate(&self, step: Step) -> Option<Candidate> {
        let rules = self.rules.with(step.patch.clone()).ok()?;
        let [old, new] = [self.rules, &rules].map(|rules| rules.piece(step.kind));
        if rules.identity() == self.rules.identity() || !new.can(Capture::Displace) && old.can(Capture::Displace) {
            return None;
        }
        let [old, new] = [self.rules, &rules].map(|rules| f64::from(Values::estimated(rules).of(step.kind)));
        let (panel, weights): (Vec<_>, _) = self.panel(step.kind).into_iter().unzip();
        let trials = self.course.trials(&rules, &panel)?;
        let share = 1.0 - DISCOUNT * (f64::from(new > old) + f64::from(rules.piece(step.kind).is_royal()));
        Some(Candidate { step, rules, size: (new / old).log2().abs(), share, trials, weights })
    }

    /// A sample of the missions that have a piece, each with the number that it stands for.
    fn panel(&self, kind: Kind) -> Vec<(usize, f64)> {
        let (needy, others) =
            self.holders.missions_with(kind).into_iter().partition(|mission| self.needy.contains(mission));
        let sample = |mut missions: Vec<usize>| {
            Dice::new(self.course.runner.seed).shuffle(&mut missions);
            let weight = (missions.len() as f64 / PANEL as f64).max(1.0);
            missions.into_iter().take(PANEL).map(move |mission| (mission, weight))
        };
        sample(needy).chain(sample(others)).collect()
    }

    /// The missions that it is expected to bring into their targets, less those that it takes out,
    /// plus the distance by which it brings them nearer.
    fn gain(&self, candidate: &Candidate) -> f64 {
        let z = Confidence::USUAL.z();
        let of_trial = |(trial, weight): (&Trial, &f64)| {
            let (target, before, games) =
                (self.course.target(trial.index), self.rates[&trial.index].value, trial.games as f64);
            let trust = if self.needy.contains(&trial.index) { 1.0 } else { games / (games + PRIOR_GAMES) };
            let (after, error) = (before + trust * (trial.rate().value - before), trial.rate().margin() / z);
            let [was_inside, is_inside] =
                [before, after].map(|rate| chance_inside(rate, error.hypot(SAFE_MARGIN), target));
            // Of changes that suffice the smallest is best. Where every game ends alike, the largest is nearest.
            let price = PRICE_OF_SIZE * candidate.size * (2.0 * is_inside - 1.0);
            weight * (is_inside - was_inside + outside(before, target) - outside(after, target) - price)
        };
        let gain: f64 = candidate.trials.iter().zip(&candidate.weights).map(of_trial).sum();
        gain.min(gain * candidate.share)
    }
}

/// No rate lies below 0 or above 1, so a target is open at such an end.
fn chance_inside(rate: f64, error: f64, (low, high): (f64, f64)) -> f64 {
    let below = |end: f64| Normal::standard().cdf((end - rate) / error);
    (if high < 1.0 { below(high) } else { 1.0 }) - if low > 0.0 { below(low) } else { 0.0 }
}
