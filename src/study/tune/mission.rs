//! The smallest change that brings a mission's clear rate into its target.

use super::aim::Aim;
use super::edit::Edit;
use super::tuner::{Candidate, Tuner, deviation};
use crate::board::Side;
use crate::rules::Kind;
use crate::stats::{Confidence, Interval, outside};
use crate::study::attempts::AttemptTally;
use crate::study::sides::with_variety;
use crate::study::{Amount, faults};
use crate::{Campaign, Error, Mission, Player, Rules, Runner};
use std::collections::HashSet;

/// One measurement's share of time at normal effort, and its most games.
const MILLISECONDS: u64 = 1200;
const USUAL_GAMES: u64 = 4000;
/// Missions with more pieces than this have longer games, and get fewer.
const USUAL_PIECES: u64 = 24;
const MOST_GAMES: u64 = 100_000;
/// How many of a round's nearest candidates get a further edit.
const PARENTS: usize = 2;

#[derive(Clone, Debug)]
pub struct TuneSettings {
    pub player: Player,
    pub amount: Amount,
    pub most_edits: usize,
    allies: [Vec<Kind>; 2],
}

impl TuneSettings {
    /// The campaign tells which kinds of piece belong to which colour.
    pub fn new(campaign: &Campaign, player: Player, amount: Amount, most_edits: usize) -> Self {
        let uses = |side, kind| campaign.missions.iter().filter(|one| one.may_field(side, kind)).count();
        let allies =
            |side: Side| campaign.rules.commoners().filter(|&kind| uses(side, kind) >= uses(!side, kind)).collect();
        Self { player, amount, most_edits, allies: Side::BOTH.map(allies) }
    }
}

/// A changed mission, measured on games that had no part in choosing it.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub edits: Vec<Edit>,
    pub mission: Mission,
    pub games: u64,
    pub rate: Interval,
    /// The share of the games.
    pub draws: f64,
    /// The whole interval lies inside the target.
    pub is_confirmed: bool,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    pub target: (f64, f64),
    /// The mission as it is.
    pub original: Proposal,
    /// The confirmed ones, smallest first, and then the others, nearest first. None if the original will do.
    pub proposals: Vec<Proposal>,
    pub candidates: usize,
}

impl Tuning {
    pub fn is_needed(&self) -> bool {
        outside(self.original.rate.value, self.target) > 0.0
    }

    pub fn chosen(&self) -> Option<&Proposal> {
        self.proposals.first().filter(|proposal| proposal.is_confirmed)
    }
}

/// Tries single edits, then pairs built on the nearest of those, and so on, until one is confirmed.
pub fn tune_mission(
    rules: &Rules,
    mission: &Mission,
    target: (f64, f64),
    settings: &TuneSettings,
    runner: &Runner,
) -> Result<Tuning, Error> {
    search(
        rules,
        mission,
        (Aim::ClearRate, target),
        [&settings.player, &mission.opponent_player(rules)?],
        settings,
        runner,
    )
}

/// As [`tune_mission`], for White's score when the bot plays itself from the start of a two-player game.
pub fn tune_start(
    campaign: &Campaign,
    target: (f64, f64),
    settings: &TuneSettings,
    runner: &Runner,
) -> Result<Tuning, Error> {
    let (rules, mut start) = (&campaign.rules, campaign.missions[0].clone());
    start.objective.player = Side::White;
    let varied = with_variety(rules, &start.start, &settings.player, runner)?;
    search(
        rules,
        &start,
        (Aim::WHITE_SCORE, target),
        [varied.as_ref().unwrap_or(&settings.player); 2],
        settings,
        runner,
    )
}

fn search(
    rules: &Rules,
    mission: &Mission,
    (aim, target): (Aim, (f64, f64)),
    players: [&Player; 2],
    settings: &TuneSettings,
    runner: &Runner,
) -> Result<Tuning, Error> {
    // Enough for an interval half as wide as the target.
    let needed =
        ((4.0 * Confidence::USUAL.z() * deviation(target) / (target.1 - target.0)).powi(2) as u64).min(MOST_GAMES);
    let share = |whole: u64| whole * USUAL_PIECES / USUAL_PIECES.max(mission.start.occupied().len().into());
    let games =
        settings.amount.most(share(MILLISECONDS), players, share(USUAL_GAMES)).max(needed.next_multiple_of(100));
    let flaws = faults::of_mission(rules, mission)?.len();
    let mut tuner = Tuner {
        rules,
        players,
        runner,
        aim,
        target,
        games,
        original: mission,
        allies: &settings.allies,
        flaws,
        seen: HashSet::new(),
    };

    let mut nearest = vec![Candidate { edits: Vec::new(), mission: mission.clone(), tally: AttemptTally::default() }];
    tuner.play(&mut nearest, 0..games)?;
    tuner.aim = aim.after(&nearest[0].tally);
    let mut tuning = Tuning { target, original: tuner.proposal(&nearest[0]), proposals: Vec::new(), candidates: 0 };
    for round in 1..=settings.most_edits {
        if !tuning.is_needed() || tuning.chosen().is_some() || runner.is_stopped() {
            break;
        }
        let children = tuner.children(&nearest[..nearest.len().min(PARENTS)])?;
        if children.is_empty() {
            break;
        }
        tuning.candidates += children.len();
        nearest = tuner.halve(children)?;
        // A round that misses by far is not worth confirming, unless it is the nearest that there will be.
        if round == settings.most_edits || tuner.is_promising(&nearest[0]) {
            tuning.proposals.extend(tuner.confirm(&nearest)?);
            tuner.rank(&mut tuning.proposals);
        }
    }
    if tuning.is_needed() && tuning.proposals.is_empty() && !nearest[0].edits.is_empty() {
        tuning.proposals = tuner.confirm(&nearest)?;
        tuner.rank(&mut tuning.proposals);
    }
    // A later edit may have made an earlier one needless.
    while let Some(edits) = tuning.chosen().map(|chosen| chosen.edits.clone()) {
        let mut shorter = tuner.halve(tuner.without_one(&edits)?)?;
        shorter.retain(|candidate| tuner.is_promising(candidate));
        tuning.proposals.extend(tuner.confirm(&shorter)?);
        tuner.rank(&mut tuning.proposals);
        if tuning.proposals[0].edits == edits {
            break;
        }
    }
    Ok(tuning)
}
