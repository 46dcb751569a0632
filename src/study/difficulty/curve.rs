//! Missions beside each other.

use super::{Hardness, MissionRow, Setups};
use crate::Mission;
use crate::stats::Interval;
use crate::study::GameId;

/// A spike is surely this much harder than both of its neighbours.
const SPIKE: f64 = 0.2;
/// Luck decides if the strongest bot surely gains less than this over the weakest.
const LITTLE_GAIN: f64 = 0.2;

/// One mission's place on the difficulty curve.
#[derive(Clone, Debug)]
pub struct Level {
    /// An index into the campaign's missions.
    pub mission: usize,
    /// One for each bot, in their order, unless the run was stopped.
    pub rows: Vec<MissionRow>,
    /// The skill that clears it half of the time, once [`rate`](super::rate) has measured that.
    pub rating: Option<Interval>,
    /// How the draws of a random set-up differ, once [`compare_setups`](super::compare_setups) has measured that.
    pub setups: Option<Setups>,
    /// The weakest bot that clears it at least half of the time.
    pub weakest: Option<usize>,
    /// Far harder than the missions before and after it.
    pub is_spike: bool,
    /// Skill hardly helps, and yet the result is open.
    pub is_luck: bool,
}

impl Level {
    pub fn row(&self, bot: usize) -> Option<&MissionRow> {
        self.rows.iter().find(|row| row.bot == bot)
    }

    /// Makes a bot the reference player, which did not play. The mission's target is not for it.
    pub(super) fn let_stand_in(&mut self, bot: usize, mission: &Mission) {
        for row in &mut self.rows {
            if row.bot != bot {
                row.losses = None;
            } else if mission.target.is_some() {
                row.verdict = Hardness::Unjudged;
            }
        }
    }

    /// The shortest game of any bot that cleared it.
    pub fn shortest(&self) -> Option<&(u16, Option<GameId>)> {
        self.rows.iter().filter_map(|row| row.shortest.as_ref()).min_by_key(|(moves, id)| (*moves, id.is_none()))
    }
}

/// `by_strength` holds the bots from the weakest up.
pub(super) fn judge(levels: &mut [Level], by_strength: &[usize], reference: usize) {
    let rates: Vec<_> = levels.iter().map(|level| level.row(reference).map(|row| row.rate)).collect();
    for (index, level) in levels.iter_mut().enumerate() {
        let rate = |bot: &usize| level.row(*bot).map(|row| row.rate);
        let weakest = by_strength.iter().find(|bot| rate(bot).is_some_and(|rate| rate.value >= 0.5)).copied();
        let ends =
            by_strength.first().and_then(rate).zip(by_strength.last().and_then(rate)).filter(|_| by_strength.len() > 1);
        // A mission may suit another bot than the campaign's strongest, and then the way of playing does matter.
        let all = || level.rows.iter().map(|row| row.rate.value);
        let is_level = all().fold(0.0, f64::max) - all().fold(1.0, f64::min) < LITTLE_GAIN;
        level.is_luck = ends.is_some_and(|(weak, strong)| {
            is_level && strong.minus(weak).high < LITTLE_GAIN && strong.low > 0.1 && strong.high < 0.9
        });
        level.weakest = weakest;
        let is_far_below = |other: usize| {
            rates[index]
                .zip(rates.get(other).copied().flatten())
                .is_some_and(|(own, other)| own.minus(other).high < -SPIKE)
        };
        level.is_spike = is_far_below(index.wrapping_sub(1)) && is_far_below(index + 1);
    }
}
