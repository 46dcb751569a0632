//! Filling the places on a curve, one after another.

use super::candidate::{Aim, Candidate};
use super::clock::Clock;
use super::judge::{Judge, Made};
use super::palette::{Palette, Role, Task, most_due};
use super::plan::{Brief, Plan};
use super::sieve;
use super::terrain::Terrain;
use crate::runner::Tally;
use crate::study::race::{self, Race, confirm_in_turn, trial_games};
use crate::{Dice, Error, Mission, Position};
use std::collections::{BTreeMap, HashSet};

/// The rounds for one place. In the first few, its goal and terrain are the ones that are due.
const ROUNDS: usize = 12;
const STRICT_ROUNDS: usize = 4;
/// The new plans in a round, and the variations of each that came nearest in the one before.
const FRESH: usize = 6;
const VARIATIONS: usize = 2;
/// The draws that may go into one sound plan.
const DRAWS: usize = 60;
const FINALISTS: usize = 2;
/// The games of the first heat and of a finalist.
const HEATS: (u64, u64) = (8, 48);
/// A finalist's further games, in tenths of those for a reported figure, and how far off it may then still be.
const STAGES: [(u64, f64); 3] = [(0, 0.08), (4, 0.04), (16, 0.025)];
/// In the choice of the nearest mission, what counts against one that never met the other bots, as a clear rate.
const UNSCREENED: f64 = 0.05;
/// How strongly the odds follow a round whose plans were all too easy, or all too hard.
const ODDS_STEP: f64 = 0.6;

pub(super) struct Course<'a> {
    pub palette: &'a Palette<'a>,
    pub judge: Judge<'a>,
    /// The campaign's own layouts, and those made so far.
    pub layouts: Vec<Position>,
    pub dice: Dice,
    pub history: History,
}

#[derive(Default)]
pub(super) struct History {
    known: Vec<Role>,
    tasks: Vec<Task>,
    terrains: Vec<Terrain>,
    /// For each sort of goal, the logarithm of the odds that have done best, beside the models' own.
    odds: BTreeMap<Task, f64>,
    tried: HashSet<String>,
}

impl Course<'_> {
    /// The mission for one of `count` places. There is none if no layout is left that is sound and new.
    pub fn next(&mut self, count: usize, wanted: f64) -> Result<Option<Made>, Error> {
        let aim = Aim { wanted, limits: self.palette.limits.clone() };
        let (mut parents, mut nearest) = (Vec::new(), Vec::new());
        for round in (0..ROUNDS).take_while(|_| !self.judge.runner.is_stopped()) {
            let mut field = self.variations(&parents, &aim);
            let varied = field.len();
            for _ in 0..FRESH {
                field.extend([true, false].into_iter().find_map(|is_calm| self.fresh(count, round, is_calm)));
            }
            parents = self.race(field, varied, &aim)?;
            let try_out = |finalist| self.try_out(finalist, &aim);
            let is_met = |trial: &Trial| trial.made.as_ref().is_some_and(|made| made.shortfall.is_none());
            nearest.extend(confirm_in_turn(parents.clone(), 1, try_out, is_met)?);
            if nearest.iter().any(is_met) {
                break;
            }
        }
        let merit = |trial: &Trial| (trial.fault, 0.0);
        let Some(Trial { candidate, made, .. }) = race::best(nearest, 1, merit).pop() else { return Ok(None) };
        let confirm = || self.judge.confirm(aim.fitted(&candidate).0, candidate.newcomers.clone(), wanted);
        let made = made.map_or_else(confirm, Ok)?;
        self.layouts.push(made.mission.start);
        self.history.known.extend(&made.newcomers);
        self.history.tasks.push(Task::of(made.mission.objective.goal));
        self.history.terrains.push(candidate.plan.terrain);
        Ok(Some(made))
    }

    /// The kinds that come in now: one for each side at first, and then one at a time, all by two thirds of the way.
    fn newcomers(&mut self, count: usize, round: usize) -> Vec<Role> {
        let (Self { palette, history, dice, .. }, mut newcomers) = (self, Vec::new());
        let waiting = Vec::from_iter(palette.roles.iter().copied().filter(|role| !history.known.contains(role)));
        let mut among_first = |roles: &[Role]| dice.pick(&roles[..roles.len().min(1 + round)]);
        let pause = (2 * count / 3 / palette.roles.len().max(1)).max(1);
        // Where the first rounds fail, every other one tries the opposite.
        let is_due = history.tasks.len().is_multiple_of(pause);
        if history.tasks.is_empty() {
            for side in [palette.player, !palette.player] {
                newcomers.extend(among_first(&Vec::from_iter(waiting.iter().copied().filter(|role| role.0 == side))));
            }
        } else if is_due != (round >= STRICT_ROUNDS && round % 2 == 1) {
            newcomers.extend(among_first(&waiting));
        }
        newcomers
    }

    fn fresh(&mut self, count: usize, round: usize, is_calm: bool) -> Option<Candidate> {
        (0..DRAWS).find_map(|_| {
            let (newcomers, Palette { tasks, terrains, .. }) = (self.newcomers(count, round), self.palette);
            let (task, terrain) = match round < STRICT_ROUNDS {
                true => (most_due(tasks, &self.history.tasks)?, most_due(terrains, &self.history.terrains)?),
                false => (self.dice.pick(tasks)?, self.dice.pick(terrains)?),
            };
            // Armies grow along the campaign.
            let progress = self.history.tasks.len() as f64 / count as f64;
            let (scale, fewest_foes) =
                (0.7 + 0.6 * progress, self.palette.fewest_foes(progress).saturating_sub(round / STRICT_ROUNDS));
            let odds = libm::exp(self.history.odds.get(&task).copied().unwrap_or_default());
            let brief =
                Brief { task, terrain, known: &self.history.known, newcomers: &newcomers, scale, odds, fewest_foes };
            let plan = Plan::drawn(self.palette, brief, &mut self.dice);
            self.admitted(plan, is_calm)
        })
    }

    fn variations(&mut self, parents: &[Candidate], aim: &Aim) -> Vec<Candidate> {
        let (player, is_giveaway) = (self.palette.player, self.palette.rules.settings.is_giveaway());
        let mut children = Vec::new();
        for parent in parents.iter().flat_map(|parent| [parent; VARIATIONS]) {
            let side = if (aim.ease(parent) > 0.0) == is_giveaway { player } else { !player };
            let is_calm = sieve::is_calm(self.palette.rules, &parent.mission.start);
            children.extend((0..DRAWS / 10).find_map(|_| {
                let plan = parent.plan.favouring(self.palette, side, &mut self.dice)?;
                self.admitted(plan, is_calm)
            }));
        }
        children
    }

    fn admitted(&mut self, plan: Plan, is_calm: bool) -> Option<Candidate> {
        let (rules, start) = (self.palette.rules, plan.layout(self.palette)?);
        let mut newcomers = Vec::from_iter(plan.pieces.iter().copied().filter(|it| !self.history.known.contains(it)));
        newcomers.sort_by_key(|&(side, kind)| (side.index(), kind));
        newcomers.dedup();
        let mission = Mission::composed(start, plan.objective, self.judge.opponent);
        let is_admitted = (newcomers.len() <= 1 || self.history.tasks.is_empty())
            && !self.layouts.iter().any(|other| sieve::are_alike(&start, other, self.palette.fixed_ground.is_none()))
            && (!is_calm || sieve::is_calm(rules, &start))
            && sieve::is_sound(rules, &mission)
            && self.history.tried.insert(format!("{} {}", self.layouts.len(), mission.identity(rules)));
        is_admitted.then(|| Candidate { plan, mission, newcomers, clock: Clock::default() })
    }

    /// The finalists. The first heat of the fresh plans, which follow the `varied` ones, also corrects the odds.
    fn race(&mut self, field: Vec<Candidate>, varied: usize, aim: &Aim) -> Result<Vec<Candidate>, Error> {
        let (judge, odds, mut is_first) = (&self.judge, &mut self.history.odds, true);
        let step = if self.palette.rules.settings.is_giveaway() { -ODDS_STEP } else { ODDS_STEP } / FRESH as f64;
        let play = |field: &mut [Candidate], games| {
            let clocks = judge.play(judge.reference, &Vec::from_iter(field.iter().map(|it| &it.mission)), games)?;
            field.iter_mut().zip(clocks).for_each(|(candidate, clock)| candidate.clock.add(clock));
            for candidate in field.iter().skip(varied).filter(|_| is_first) {
                let odds = odds.entry(Task::of(candidate.mission.objective.goal)).or_default();
                *odds = (*odds + step * (2.0 * aim.ease(candidate)).clamp(-1.0, 1.0)).clamp(-2.0, 2.0);
            }
            is_first = false;
            Ok(())
        };
        Race { finalists: FINALISTS, ..Race::new(HEATS.0, HEATS.1) }.run(field, play, |candidate| aim.merit(candidate))
    }

    /// Gives a finalist more games for as long as it holds up.
    fn try_out(&self, mut candidate: Candidate, aim: &Aim) -> Result<Trial, Error> {
        let judge = &self.judge;
        for (stage, (tenths, tolerance)) in STAGES.into_iter().enumerate() {
            let played = candidate.clock.games();
            let games = trial_games(played..played.max(judge.games * tenths / 10));
            candidate.clock.add(judge.clock(judge.reference, &candidate.mission, games)?);
            let (mission, miss) = aim.fitted(&candidate);
            let is_screened = stage == 1 && miss <= tolerance;
            let deficit = if is_screened { judge.screen(&mission, &candidate.clock, aim.wanted)? } else { 0.0 };
            if miss > tolerance || deficit > 0.0 {
                // Few games may flatter it, and one that was never screened may fail there too.
                let fault = miss + tolerance + if stage == 2 || is_screened { deficit / 4.0 } else { UNSCREENED };
                return Ok(Trial { candidate, made: None, fault });
            }
        }
        let made = judge.confirm(aim.fitted(&candidate).0, candidate.newcomers.clone(), aim.wanted)?;
        let fault = made.shortfall.map_or(0.0, |_| (made.rate.value - aim.wanted).abs() + UNSCREENED);
        Ok(Trial { candidate, made: Some(made), fault })
    }
}

/// How far a finalist came.
struct Trial {
    candidate: Candidate,
    /// If it came as far as the fresh games.
    made: Option<Made>,
    /// Orders those that fell short, and is 0 for one that did not.
    fault: f64,
}
