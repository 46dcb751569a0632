//! The single change of rules that does most for a campaign.

use super::course::{Course, Holders, Rates, Trial};
use super::game_change::{self, GameChange};
use super::rewrite::{self, Rewrite};
use crate::bot::Values;
use crate::mission::EditKind;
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
/// A change to the whole game counts as doubling a piece.
const SIZE_OF_GAME_CHANGE: f64 = 1.0;

/// A gain counts this much less if it comes from the whole game or a stronger piece, and again if from a royal. Each can offset
/// almost any cause, so among near equals the change that tames a piece is likelier to remove it.
const DISCOUNT: f64 = 0.1;

/// One change, to a piece or to the game.
#[derive(Clone)]
pub(super) struct Step {
    pub patch: Patch,
    pub text: String,
    subject: Subject,
}

#[derive(Clone)]
enum Subject {
    Piece(Kind, Rewrite),
    /// With the key that it sets.
    Game(EditKind, String),
}

impl Step {
    fn of_game(GameChange { kind, key, patch, text }: GameChange) -> Self {
        Self { patch, text, subject: Subject::Game(kind, key) }
    }

    pub fn piece(&self) -> Option<Kind> {
        if let Subject::Piece(kind, _) = self.subject { Some(kind) } else { None }
    }

    fn reworks(&self, earlier: &Self) -> bool {
        match (&self.subject, &earlier.subject) {
            (Subject::Piece(kind, later), Subject::Piece(same, earlier)) => kind == same && later.reworks(earlier),
            (Subject::Game(_, key), Subject::Game(_, same)) => key == same,
            _ => false,
        }
    }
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

    /// Tries the changes to the game and to every piece, or to `only` one, that do not rework an `earlier` change.
    pub fn best(&mut self, only: Option<Kind>, earlier: Option<&Step>) -> Result<Option<Found>, Error> {
        let kinds = self.rules.kinds().filter(|&kind| only.is_none_or(|only| only == kind));
        let mut steps: Vec<_> = kinds.flat_map(|kind| self.steps(kind)).collect();
        steps.extend(game_change::possible(self.rules).into_iter().filter(|_| only.is_none()).map(Step::of_game));
        steps.retain(|step| {
            let locks = self.locks_against(step);
            self.locks.extend(&locks);
            locks.is_empty() && earlier.is_none_or(|earlier| !step.reworks(earlier))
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
            Some(Found { trials: self.course.trials(&rules, &self.affected_by(&step))?, step, rules })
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
            patch: rewrite.patch(rules.piece(kind).name()),
            text: rewrite.text(rules, kind),
            subject: Subject::Piece(kind, rewrite),
        };
        [true, false].into_iter().filter(helps).flat_map(rewrites).flatten().map(step).collect()
    }

    /// Nothing, if the change is no change, is not valid, or leaves the piece no move.
    fn candidate(&self, step: Step) -> Option<Candidate> {
        let rules = self.rules.with(step.patch.clone()).ok()?;
        let disarms = |kind| self.rules.piece(kind).can(Capture::Displace) && !rules.piece(kind).can(Capture::Displace);
        if rules.identity() == self.rules.identity() || step.piece().is_some_and(disarms) {
            return None;
        }
        let (panel, weights): (Vec<_>, _) = self.panel(&step).into_iter().unzip();
        let trials = self.course.trials(&rules, &panel)?;
        let (size, share) = step.piece().map_or((SIZE_OF_GAME_CHANGE, 1.0 - DISCOUNT), |kind| {
            let [old, new] = [self.rules, &rules].map(|rules| f64::from(Values::estimated(rules).of(kind)));
            (
                (new / old).log2().abs(),
                1.0 - DISCOUNT * (f64::from(new > old) + f64::from(rules.piece(kind).is_royal())),
            )
        });
        Some(Candidate { step, rules, size, share, trials, weights })
    }

    fn affected_by(&self, step: &Step) -> Vec<usize> {
        let all = || (0..self.course.campaign.missions.len()).collect();
        step.piece().map_or_else(all, |kind| self.holders.missions_with(kind))
    }

    /// The missions whose lock forbids a change.
    fn locks_against(&self, step: &Step) -> Vec<usize> {
        let campaign = self.course.campaign;
        match &step.subject {
            Subject::Piece(kind, rewrite) => self.holders.locks(campaign, *kind, rewrite),
            Subject::Game(edit, _) => {
                self.affected_by(step).into_iter().filter(|&one| campaign.missions[one].lock.forbids(*edit)).collect()
            }
        }
    }

    /// A sample of the missions that a change can affect, each with the number that it stands for.
    fn panel(&self, step: &Step) -> Vec<(usize, f64)> {
        let (needy, others) = self.affected_by(step).into_iter().partition(|mission| self.needy.contains(mission));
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
