//! How hard is each mission, and for whom?

use super::attempts::{AttemptTally, Attempts, Cause};
use super::{Amount, GameId};
use crate::game::Ending;
use crate::rules::Kind;
use crate::stats::{Confidence, Interval};
use crate::{Campaign, Error, Mission, Player, Rules, Runner};
use std::collections::HashMap;

/// A row's share of time at normal effort, and its most games.
const ROW_MILLISECONDS: u64 = 1200;
const ROW_GAMES: u64 = 400;
/// The clear rates that are accepted in a mission without a target.
pub const USUAL_TARGET: (f64, f64) = (0.2, 0.95);
/// A spike is surely this much harder than both of its neighbours.
const SPIKE: f64 = 0.2;
/// Luck decides if the strongest bot surely gains less than this over the weakest.
const LITTLE_GAIN: f64 = 0.2;

/// A clear rate against its target. The first two hold beyond doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardness {
    TooHard,
    TooEasy,
    /// The estimate is outside the target, and its interval is not.
    Unclear,
    Fine,
}

impl Hardness {
    pub(crate) fn of(rate: Interval, (low, high): (f64, f64)) -> Self {
        match () {
            _ if rate.high < low => Self::TooHard,
            _ if rate.low > high => Self::TooEasy,
            _ if (low..=high).contains(&rate.value) => Self::Fine,
            _ => Self::Unclear,
        }
    }

    pub fn name(self) -> &'static str {
        ["too hard", "too easy", "unclear", "ok"][self as usize]
    }
}

/// One way in which attempts failed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// In words, such as "royal taken by cube".
    pub cause: String,
    pub games: u64,
    /// The number of the first such game.
    first: u64,
}

/// One bot's attempts at one mission.
#[derive(Clone, Debug)]
pub struct MissionRow {
    /// An index into [`Difficulty::bots`].
    pub bot: usize,
    pub opponent: String,
    pub cleared: u64,
    pub drawn: u64,
    pub lost: u64,
    pub rate: Interval,
    /// The player's moves in a game.
    pub mean_moves: f64,
    pub verdict: Hardness,
    pub distinct_games: u64,
    /// The player's and the opponent's.
    pub forfeits: [u64; 2],
    /// Why one of them happened.
    pub forfeit: Option<String>,
    /// The shortest game that cleared it: the player's moves, and its id if it has one.
    pub shortest: Option<(u16, Option<GameId>)>,
    /// The commonest first.
    pub failures: Vec<Failure>,
    /// A game that failed in the commonest way.
    pub typical_failure: Option<GameId>,
    /// How many of the player's pieces were taken, by rank and file. Only the reference player has them.
    pub losses: Option<Box<[[u64; 8]; 8]>>,
}

impl MissionRow {
    pub fn games(&self) -> u64 {
        self.cleared + self.drawn + self.lost
    }
}

/// One mission's place on the difficulty curve.
#[derive(Clone, Debug)]
pub struct Level {
    /// An index into the campaign's missions.
    pub mission: usize,
    /// One for each bot, in their order, unless the run was stopped.
    pub rows: Vec<MissionRow>,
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

    /// The shortest game of any bot that cleared it.
    pub fn shortest(&self) -> Option<&(u16, Option<GameId>)> {
        self.rows.iter().filter_map(|row| row.shortest.as_ref()).min_by_key(|(moves, id)| (*moves, id.is_none()))
    }
}

#[derive(Clone, Debug)]
pub struct Difficulty {
    pub bots: Vec<String>,
    /// The bot by which missions are judged: the campaign's reference if it played, or else the strongest.
    pub reference: usize,
    pub strongest: usize,
    /// One for each mission, in order.
    pub levels: Vec<Level>,
}

/// The bots that a campaign's missions name as opponents, each read once.
pub(crate) fn opponents(campaign: &Campaign) -> Result<HashMap<&str, Player>, Error> {
    let mut players = HashMap::new();
    for Mission { opponent, .. } in &campaign.missions {
        if !players.contains_key(opponent.as_str()) {
            players.insert(opponent.as_str(), Player::parse(opponent, &campaign.rules)?);
        }
    }
    Ok(players)
}

impl Mission {
    pub(crate) fn attempts<'a>(&'a self, rules: &'a Rules, players: [&'a Player; 2], seed: u64) -> Attempts<'a> {
        Attempts { rules, starts: std::slice::from_ref(&self.start).into(), objective: self.objective, players, seed }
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
        (&campaign.rules, opponents(campaign)?, campaign.reference_player()?.substance());
    let mut by_level: Vec<_> = (0..players.len()).collect();
    by_level.sort_by_key(|&bot| players[bot].level());
    let strongest = by_level.last().copied().unwrap_or_default();
    let reference = players.iter().position(|player| player.substance() == reference).unwrap_or(strongest);

    let places = || (0..campaign.missions.len()).flat_map(|mission| (0..players.len()).map(move |bot| (mission, bot)));
    let job = |(mission, bot): (usize, usize)| {
        let mission = &campaign.missions[mission];
        let players = [&players[bot], opponent.unwrap_or(&opponents[mission.opponent.as_str()])];
        (mission.attempts(rules, players, runner.seed), amount.most(ROW_MILLISECONDS, players, ROW_GAMES))
    };
    let (jobs, mut places): (Vec<_>, _) = (places().map(job).collect(), places());
    let level = |mission| Level {
        mission,
        rows: Vec::with_capacity(players.len()),
        weakest: None,
        is_spike: false,
        is_luck: false,
    };
    let mut levels: Vec<_> = (0..campaign.missions.len()).map(level).collect();
    runner.in_batches("missions", &jobs, |bar, batch| {
        let tallies = amount.play(runner, bar, batch, |_, tally, confidence| tally.rate(confidence).margin())?;
        for (((job, _), (tally, confidence)), (mission, bot)) in batch.iter().zip(tallies).zip(&mut places) {
            let target = campaign.missions[mission].target.unwrap_or(USUAL_TARGET);
            let losses = (bot == reference).then(|| Box::new(tally.losses));
            levels[mission].rows.extend(
                (tally.games() > 0).then(|| MissionRow { losses, ..row(job, bot, &tally, confidence, target) }),
            );
        }
        Ok(())
    })?;
    judge(&mut levels, &by_level, reference);
    Ok(Difficulty {
        bots: players.iter().map(|player| player.name().to_owned()).collect(),
        reference,
        strongest,
        levels,
    })
}

fn row(job: &Attempts, bot: usize, tally: &AttemptTally, confidence: Confidence, target: (f64, f64)) -> MissionRow {
    let ([lost, drawn, cleared], rate) = (tally.results, tally.rate(confidence));
    let failure = |(&cause, failures): (&Cause, &super::attempts::Failures)| Failure {
        cause: in_words(job.rules, cause),
        games: failures.count,
        first: failures.first.items().first().copied().unwrap_or_default(),
    };
    let mut failures: Vec<_> = tally.failures.iter().map(failure).collect();
    failures.sort_by_key(|failure| std::cmp::Reverse(failure.games));
    MissionRow {
        bot,
        opponent: job.players[1].name().to_owned(),
        cleared,
        drawn,
        lost,
        rate,
        mean_moves: tally.moves as f64 / tally.games() as f64,
        verdict: Hardness::of(rate, target),
        distinct_games: tally.distinct.count(tally.games()),
        forfeits: tally.forfeits,
        forfeit: tally.forfeit.items().first().cloned(),
        shortest: tally.shortest.items().first().map(|&(moves, number)| (moves, job.id(number))),
        typical_failure: failures.first().and_then(|failure| job.id(failure.first)),
        failures,
        losses: None,
    }
}

fn in_words(rules: &Rules, (ending, is_loss, taker): Cause) -> String {
    match taker {
        Some(kind) => format!("{} by {}", ending.name(), rules.piece(Kind::new(kind.into())).name()),
        None if is_loss || ending == Ending::OutOfMoves => ending.name().to_owned(),
        None => format!("draw by {}", ending.name()),
    }
}

fn judge(levels: &mut [Level], by_level: &[usize], reference: usize) {
    let rates: Vec<_> = levels.iter().map(|level| level.row(reference).map(|row| row.rate)).collect();
    for (index, level) in levels.iter_mut().enumerate() {
        let rate = |bot: &usize| level.row(*bot).map(|row| row.rate);
        let weakest = by_level.iter().find(|bot| rate(bot).is_some_and(|rate| rate.value >= 0.5)).copied();
        let ends = by_level.first().and_then(rate).zip(by_level.last().and_then(rate)).filter(|_| by_level.len() > 1);
        level.is_luck = ends.is_some_and(|(weak, strong)| {
            strong.minus(weak).high < LITTLE_GAIN && strong.low > 0.1 && strong.high < 0.9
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
