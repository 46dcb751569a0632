//! How hard is each mission, and for whom?

mod curve;
mod rating;
mod row;
mod setups;
mod strength;

pub use curve::Level;
pub use rating::{RATINGS, rate};
pub use row::{Failure, Hardness, MissionRow};
pub use setups::{DrawnPiece, HOPELESS_AFTER, Setups, compare_setups};
pub use strength::WeakOpponent;

use super::Amount;
use super::attempts::Attempts;
use crate::stats::outside;
use crate::{Campaign, Error, Mission, Player, Rules, Runner};
use std::collections::HashMap;

/// A row's share of time at normal effort, and its most games.
const ROW_MILLISECONDS: u64 = 950;
const ROW_GAMES: u64 = 400;
/// The clear rates that are accepted in a mission without a target.
pub const USUAL_TARGET: (f64, f64) = (0.2, 0.95);

#[derive(Clone, Debug)]
pub struct Difficulty {
    pub bots: Vec<String>,
    /// The bot by which missions are judged: the campaign's reference if it played, or else the strongest.
    pub reference: usize,
    /// The bot that clears the most.
    pub strongest: usize,
    pub weak_opponents: Vec<WeakOpponent>,
    /// One for each mission, in order.
    pub levels: Vec<Level>,
}

impl Difficulty {
    /// For a game without missions.
    pub(crate) fn none(campaign: &Campaign) -> Self {
        Self {
            bots: vec![campaign.reference.clone()],
            reference: 0,
            strongest: 0,
            weak_opponents: Vec::new(),
            levels: Vec::new(),
        }
    }

    /// How far the reference player's clear rate lies outside a mission's target.
    pub(crate) fn miss(&self, campaign: &Campaign, mission: usize) -> f64 {
        let target = campaign.missions[mission].target.unwrap_or(USUAL_TARGET);
        self.levels[mission].row(self.reference).map_or(0.0, |row| outside(row.rate.value, target))
    }
}

/// The bots that a campaign's missions name as opponents, each read once.
pub(crate) fn opponents(campaign: &Campaign) -> Result<HashMap<&str, Player>, Error> {
    let mut players = HashMap::new();
    for mission in &campaign.missions {
        if !players.contains_key(mission.opponent.as_str()) {
            players.insert(mission.opponent.as_str(), mission.opponent_player(&campaign.rules)?);
        }
    }
    Ok(players)
}

impl Mission {
    pub(crate) fn attempts<'a>(&'a self, rules: &'a Rules, players: [&'a Player; 2], seed: u64) -> Attempts<'a> {
        let starts = std::slice::from_ref(self.layout()).into();
        Attempts { rules, starts, pools: &self.pools, objective: self.objective, players, seed }
    }
}

/// Lets each player attempt each mission.
///
/// ```
/// use evenmatch::{Campaign, Player, Runner, study};
/// let campaign = Campaign::built_in()?;
/// let players = [Player::parse("good", &campaign.rules)?];
/// let difficulty = study::difficulty(&campaign, &players, 20.into(), &Runner::default())?;
/// assert_eq!(difficulty.levels[0].rows[0].games(), 20);
/// # Ok::<(), evenmatch::Error>(())
/// ```
pub fn difficulty(
    campaign: &Campaign,
    players: &[Player],
    amount: Amount,
    runner: &Runner,
) -> Result<Difficulty, Error> {
    difficulty_against(campaign, players, None, amount, runner)
}

/// As [`difficulty`], with one opponent in place of each mission's own, such as your game's bot.
pub fn difficulty_against(
    campaign: &Campaign,
    players: &[Player],
    opponent: Option<&Player>,
    amount: Amount,
    runner: &Runner,
) -> Result<Difficulty, Error> {
    let (rules, opponents, reference) =
        (&campaign.rules, opponents(campaign)?, campaign.reference_player()?.identity());
    let own_reference = players.iter().position(|player| player.identity() == reference);
    let opponent_of = |mission: usize| opponent.unwrap_or(&opponents[campaign.missions[mission].opponent.as_str()]);

    let places = || (0..campaign.missions.len()).flat_map(|mission| (0..players.len()).map(move |bot| (mission, bot)));
    let job = |(mission, bot): (usize, usize)| {
        let (players, mission) = ([&players[bot], opponent_of(mission)], &campaign.missions[mission]);
        (mission.attempts(rules, players, runner.seed), amount.most(ROW_MILLISECONDS, players, ROW_GAMES))
    };
    let (jobs, mut places): (Vec<_>, _) = (places().map(job).collect(), places());
    let level = |mission| Level {
        mission,
        rows: Vec::with_capacity(players.len()),
        rating: None,
        setups: None,
        weakest: None,
        is_spike: false,
        is_luck: false,
    };
    let mut levels: Vec<_> = (0..campaign.missions.len()).map(level).collect();
    runner.in_batches("missions", &jobs, |bar, batch| {
        let tallies = amount.play(runner, bar, batch, |_, tally, confidence| tally.rate(confidence).margin())?;
        for (((job, _), (tally, confidence)), (mission, bot)) in batch.iter().zip(tallies).zip(&mut places) {
            let target = campaign.missions[mission].target;
            let mut row = row::row(job, bot, &tally, confidence, target.unwrap_or(USUAL_TARGET));
            row.losses = own_reference.is_none_or(|reference| bot == reference).then(|| Box::new(tally.losses));
            levels[mission].rows.extend((tally.games() > 0).then_some(row));
        }
        Ok(())
    })?;
    let by_strength = strength::order(&levels, players);
    let strongest = by_strength.last().copied().unwrap_or_default();
    let reference = own_reference.unwrap_or(strongest);
    if own_reference.is_none() {
        levels.iter_mut().for_each(|level| level.let_stand_in(strongest, &campaign.missions[level.mission]));
    }
    curve::judge(&mut levels, &by_strength, reference);
    Ok(Difficulty {
        bots: players.iter().map(|player| player.name().to_owned()).collect(),
        reference,
        strongest,
        weak_opponents: strength::weak_opponents(campaign, opponent_of, amount, runner)?,
        levels,
    })
}
