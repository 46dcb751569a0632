//! The games that say whether a mission deserves its place on the curve.

use super::clock::{Clock, Timed};
use super::palette::Role;
use super::sieve::TOO_QUICK;
use crate::runner::{Need, Tally};
use crate::stats::Interval;
use crate::study::forfeit::Forfeit;
use crate::study::race::{fresh_games, trial_games};
use crate::{Error, Mission, Player, Rules, Runner};
use std::ops::Range;

/// How far a clear rate may lie from its place on the curve.
pub const TOLERANCE: f64 = 0.07;
/// A mission rewards skill if the strong bot clears it this much more often than each weak one.
pub const SKILL_GAIN: f64 = 0.2;
/// The strong bot's games: at each look while choosing, and for the report.
const STRONG_LOOKS: [u64; 3] = [12, 24, 48];
const STRONG_GAMES: u64 = 30;
const WEAK_GAMES: u64 = 100;
/// A choice leaves this much room, so that fresh games seldom overturn it.
const HEADROOM: f64 = 0.08;
/// A few games in which the player blunders at once do not make a mission too quick.
const MOST_QUICK_GAMES: f64 = 0.03;

/// What a mission fails in, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortfall {
    OffCurve,
    BeyondStrongBot,
    TooQuick,
    LuckDecides,
}

/// A new mission, with figures from games that had no part in choosing it.
#[derive(Clone, Debug)]
pub struct Made {
    pub mission: Mission,
    /// What the player meets here for the first time.
    pub newcomers: Vec<Role>,
    pub wanted: f64,
    pub rate: Interval,
    pub games: u64,
    pub strong: Interval,
    /// The weak bot that does best.
    pub weak: (String, Interval),
    pub shortfall: Option<Shortfall>,
}

pub(super) struct Judge<'a> {
    pub rules: &'a Rules,
    pub runner: &'a Runner,
    pub reference: &'a Player,
    pub opponent: &'a Player,
    pub strong: Player,
    pub weak: Vec<Player>,
    /// For a reported clear rate of the reference player.
    pub games: u64,
    /// What the progress bar says.
    pub label: String,
}

impl Judge<'_> {
    pub fn play(&self, player: &Player, missions: &[&Mission], games: Range<u64>) -> Result<Vec<Clock>, Error> {
        let jobs = missions.iter().map(|it| Timed(it.attempts(self.rules, [player, self.opponent], self.runner.seed)));
        let clocks = self.runner.play(&self.label, Need::Staged, &Vec::from_iter(jobs), games)?;
        match clocks.iter().any(|clock| !clock.forfeit.items().is_empty()) {
            true => Err(Forfeit::by(self.opponent).refusal()),
            false => Ok(clocks),
        }
    }

    pub fn clock(&self, player: &Player, mission: &Mission, games: Range<u64>) -> Result<Clock, Error> {
        Ok(self.play(player, &[mission], games)?.pop().unwrap_or_default())
    }

    fn rate(&self, player: &Player, mission: &Mission, games: Range<u64>) -> Result<Interval, Error> {
        Ok(self.clock(player, mission, games)?.rate(mission.objective.goal, u16::MAX))
    }

    fn best_weak(&self, mission: &Mission, games: Range<u64>) -> Result<(String, Interval), Error> {
        let rate = |bot: &Player| Ok((bot.name().to_owned(), self.rate(bot, mission, games.clone())?));
        let rates = self.weak.iter().map(rate).collect::<Result<Vec<_>, Error>>()?;
        Ok(rates.into_iter().max_by(|a, b| a.1.value.total_cmp(&b.1.value)).unwrap_or_default())
    }

    /// By how much weak and strong bots fail to fare as they should. The strong one is slow, so it stops early.
    pub fn screen(&self, mission: &Mission, clock: &Clock, wanted: f64) -> Result<f64, Error> {
        if clock.share_within(TOO_QUICK) > MOST_QUICK_GAMES / 2.0 {
            return Ok(0.5);
        }
        let weak = self.best_weak(mission, trial_games(0..WEAK_GAMES))?.1.value;
        let least = (weak + SKILL_GAIN + HEADROOM).max(wanted);
        let (mut games, mut deficit) = (Clock::default(), 0.0);
        for look in STRONG_LOOKS {
            games.add(self.clock(&self.strong, mission, trial_games(games.games()..look))?);
            let rate = games.rate(mission.objective.goal, u16::MAX);
            deficit = (0.5 + HEADROOM - rate.low).max(least - rate.value).max(0.0);
            if deficit == 0.0 || rate.value < 0.5 + 2.0 * HEADROOM || rate.high < least + HEADROOM / 2.0 {
                break;
            }
        }
        Ok(deficit)
    }

    pub fn confirm(&self, mission: Mission, newcomers: Vec<Role>, wanted: f64) -> Result<Made, Error> {
        let clock = self.clock(self.reference, &mission, fresh_games(self.games))?;
        let rate = clock.rate(mission.objective.goal, u16::MAX);
        let strong = self.rate(&self.strong, &mission, fresh_games(STRONG_GAMES))?;
        let weak = self.best_weak(&mission, fresh_games(WEAK_GAMES))?;
        let shortfall = match () {
            _ if (rate.value - wanted).abs() > TOLERANCE => Some(Shortfall::OffCurve),
            _ if strong.value < 0.5 => Some(Shortfall::BeyondStrongBot),
            _ if clock.share_within(TOO_QUICK) > MOST_QUICK_GAMES => Some(Shortfall::TooQuick),
            _ => (strong.value - weak.1.value < SKILL_GAIN).then_some(Shortfall::LuckDecides),
        };
        Ok(Made { mission, newcomers, wanted, rate, games: clock.games(), strong, weak, shortfall })
    }
}
