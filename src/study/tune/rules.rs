//! The one or two changes of rules that bring the most missions into their targets, and harm the fewest.

use super::course::{Course, Holders, Rates};
use super::mend::{Fate, Mend, RuleChange, Shift};
use super::rule_search::{Found, RuleSearch, Step};
use crate::rules::{Kind, Patch};
use crate::stats::Interval;
use crate::study::difficulty::opponents;
use crate::study::forfeit::Forfeit;
use crate::study::race::fresh_games;
use crate::study::{Amount, Hardness, USUAL_TARGET};
use crate::{Campaign, Error, Player, Runner};
use std::collections::{BTreeSet, HashSet};
use std::sync::OnceLock;

/// One clear rate's share of time at normal effort, and its most games.
const MILLISECONDS: u64 = 1200;
const USUAL_GAMES: u64 = 1000;
/// Fewer games than this confirm only a change of tens of points, whatever the effort.
const FEWEST_GAMES: u64 = 100;

/// Who plays, and what may be changed.
#[derive(Clone, Copy, Debug)]
pub struct MendSettings<'a> {
    pub player: &'a Player,
    /// The only piece to change.
    pub only: Option<Kind>,
    /// The missions to mend, or none for all. Harm to the others counts all the same.
    pub missions: &'a [usize],
    pub allows_second_change: bool,
    pub amount: Amount,
}

impl<'a> MendSettings<'a> {
    /// Up to two changes, to any piece, for all missions.
    pub fn new(player: &'a Player, amount: Amount) -> Self {
        Self { player, only: None, missions: &[], allows_second_change: true, amount }
    }

    pub(crate) fn wants(&self, mission: usize) -> bool {
        self.missions.is_empty() || self.missions.contains(&mission)
    }

    /// Those of these missions that are to be mended, if one of them is off target beyond doubt.
    fn needy<'r>(
        &self,
        course: &Course,
        rates: impl Iterator<Item = (&'r usize, &'r Interval)>,
    ) -> Option<HashSet<usize>> {
        let needy: Vec<_> =
            rates.filter(|&(&mission, &rate)| course.misses(mission, rate) && self.wants(mission)).collect();
        let is_sure =
            needy.iter().any(|&(&mission, &rate)| Hardness::of(rate, course.target(mission)) != Hardness::Unclear);
        (is_sure && course.is_sound()).then(|| needy.iter().map(|(mission, _)| **mission).collect())
    }
}

#[derive(Clone, Debug, Default)]
pub struct RuleTuning {
    /// The missions as they are: all, or those in which the only piece can appear.
    pub rates: Rates,
    pub games: u64,
    /// Whether a mission to mend is off target beyond doubt.
    pub is_needed: bool,
    pub candidates: usize,
    /// The missions whose lock ruled out a change.
    pub locks: BTreeSet<usize>,
    /// The best that was found, if it brings any mission nearer to its target.
    pub best: Option<Mend>,
    /// With one, nothing is proposed.
    pub forfeit: Option<Forfeit>,
}

impl RuleTuning {
    pub fn chosen(&self) -> Option<&Mend> {
        self.best.as_ref().filter(|mend| mend.helps())
    }
}

/// The change of rules that mends the most missions, if fresh games confirm one. It never changes a price.
///
/// ```
/// use evenmatch::study::{self, Amount, Effort, MendSettings};
/// use evenmatch::{Campaign, Runner};
/// let campaign = Campaign::built_in()?;
/// let player = campaign.reference_player()?;
/// let quick = MendSettings::new(&player, Amount { effort: Effort::Quick, ..Amount::default() });
/// let only = Some(campaign.rules.kind_named("cube")?);
/// if let Some(mend) = study::mend(&campaign, &MendSettings { only, ..quick }, &Runner::default())? {
///     println!("{}: {:?}", mend.text(), mend.settings());
/// }
/// # Ok::<(), evenmatch::Error>(())
/// ```
pub fn mend(campaign: &Campaign, settings: &MendSettings, runner: &Runner) -> Result<Option<Mend>, Error> {
    Ok(tune_rules(campaign, settings, runner)?.chosen().cloned())
}

/// Finds the best single change, then the best one to add to it, and confirms them on fresh games.
pub fn tune_rules(campaign: &Campaign, settings: &MendSettings, runner: &Runner) -> Result<RuleTuning, Error> {
    let (rules, player, own) = (&campaign.rules, settings.player, opponents(campaign)?);
    let opponents: Vec<_> = campaign.missions.iter().map(|mission| &own[mission.opponent.as_str()]).collect();
    let slowest = opponents.iter().copied().max_by_key(|opponent| opponent.cost()).unwrap_or(player);
    let usual = || settings.amount.on_the_side(MILLISECONDS, [player, slowest], USUAL_GAMES).max(FEWEST_GAMES);
    let games = settings.amount.games.unwrap_or_else(usual);
    let course = Course { campaign, player, opponents, runner, games, forfeit: OnceLock::new() };

    let all = || Vec::from_iter(0..campaign.missions.len());
    let in_reach = settings.only.map_or_else(all, |kind| Holders::new(rules, campaign).missions_with(kind));
    let rates = course.rates(rules, course.as_they_are(&in_reach), 0..games)?;
    let mut tuning =
        RuleTuning { rates: rates.clone(), games, forfeit: course.forfeit.get().cloned(), ..RuleTuning::default() };
    let Some(needy) = settings.needy(&course, rates.iter()) else { return Ok(tuning) };

    let mut search = RuleSearch::new(&course, rules, &rates, needy);
    let first = search.best(settings.only, None)?;
    (tuning.is_needed, tuning.candidates, tuning.locks) = (true, search.candidates, search.locks);
    let Some(Found { step, rules: changed, trials }) = first else { return Ok(tuning) };
    let mut steps = vec![(step, Vec::from_iter(trials.iter().map(|trial| trial.index)))];
    if settings.allows_second_change {
        let mut rates = rates.clone();
        rates.extend(course.rates(&changed, trials, 0..games)?);
        // An easy mission that has no target may be meant so, and is not worth a second change.
        let matters = |&(&mission, rate): &(&usize, &Interval)| {
            campaign.missions[mission].target.is_some() || rate.value <= USUAL_TARGET.1
        };
        if let Some(needy) = settings.needy(&course, rates.iter().filter(matters)) {
            let mut search = RuleSearch::new(&course, &changed, &rates, needy);
            let second = search.best(settings.only, Some(&steps[0].0))?;
            steps.extend(second.map(|found| (found.step, found.trials.iter().map(|trial| trial.index).collect())));
            tuning.candidates += search.candidates;
            tuning.locks.extend(search.locks);
        }
    }
    let does_good = |mend: &Mend| mend.shifts.iter().any(|shift| matches!(shift.fate(), Fate::Mended | Fate::Nearer));
    tuning.best = confirm(&course, &steps)?.filter(|mend| does_good(mend) && course.is_sound());
    tuning.forfeit = course.forfeit.into_inner();
    Ok(tuning)
}

/// Measures each step, with the missions that it can affect. Both are kept only if they beat each one alone.
fn confirm(course: &Course, steps: &[(Step, Vec<usize>)]) -> Result<Option<Mend>, Error> {
    let (rules, games) = (&course.campaign.rules, fresh_games(course.games));
    let mut affected: Vec<_> = steps.iter().flat_map(|(_, missions)| missions).copied().collect();
    affected.sort_unstable();
    affected.dedup();
    let before = course.rates(rules, course.as_they_are(&affected), games.clone())?;
    // `known` holds the missions that need no new games.
    let measure = |steps: &[(Step, Vec<usize>)], missions: &[usize], known: Rates| -> Result<_, Error> {
        let patch = steps.iter().fold(Patch::default(), |patch, (step, _)| patch.then(step.patch.clone()));
        let changed = rules.with(patch.clone())?;
        let Some(trials) = course.trials(&changed, missions) else { return Ok(None) };
        let mut after = known;
        after.extend(course.rates(&changed, trials, games.clone())?);
        let shift =
            |(mission, after)| Shift { mission, target: course.target(mission), before: before[&mission], after };
        let changes =
            steps.iter().map(|(step, _)| RuleChange { piece: step.piece(), text: step.text.clone() }).collect();
        Ok(Some(Mend { changes, patch, games: course.games, shifts: after.into_iter().map(shift).collect() }))
    };
    let Some(first) = measure(&steps[..1], &steps[0].1, Rates::new())? else { return Ok(None) };
    let [(earlier, _), (later, missions)] = steps else { return Ok(Some(first)) };
    let known = first.shifts.iter().map(|shift| (shift.mission, shift.after)).collect();
    let Some(both) = measure(steps, missions, known)?.filter(|both| both.beats(&first)) else { return Ok(Some(first)) };
    // A second change to the same piece is written on top of the first, and cannot stand alone.
    let second = if earlier.piece().is_some() && earlier.piece() == later.piece() {
        None
    } else {
        measure(&steps[1..], missions, Rates::new())?
    };
    Ok(Some(second.filter(|second| !both.beats(second)).unwrap_or(both)))
}
