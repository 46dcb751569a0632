//! Which of two bots is the stronger under some rules, from no more whole games than that takes.

use super::survey::Survey;
use super::trial::Trial;
use crate::army::ArmyBuilder;
use crate::bot::Values;
use crate::runner::{Need, Tally};
use crate::stats::{Confidence, Interval};
use crate::study::Amount;
use crate::{Error, Player, Position, Rules, Runner};
use std::collections::HashMap;

/// The first look comes after this many games, and each later one after twice as many.
const FIRST_LOOK: u64 = 8;
/// An open contest goes on this long, however few games the run has.
const FEWEST_GAMES: u64 = 16;
/// A contest with `random` has this share of time at normal effort, and at most these games.
const MILLISECONDS_WITH_RANDOM: u64 = 300;
const GAMES_WITH_RANDOM: u64 = 200;

/// The first player's losses, draws and wins.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contest([u64; 3]);

impl Contest {
    fn games(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn score(self) -> Interval {
        Interval::score(&self.0, Confidence::USUAL)
    }

    /// Plays on, up to some games in all.
    pub fn extended(mut self, survey: &Survey, games: u64, need: Need, runner: &Runner) -> Result<Self, Error> {
        if self.games() < games {
            let label = format!("{} against {}", survey.players[0].name(), survey.players[1].name());
            let tally = runner.play(&label, need, &[*survey], self.games()..games)?.pop().unwrap_or_default();
            self.0.add(tally.health.first_player);
        }
        Ok(self)
    }

    fn until(survey: &Survey, most: u64, is_settled: fn(Interval) -> bool, runner: &Runner) -> Result<Self, Error> {
        let (mut contest, mut games, most) = (Self::default(), FIRST_LOOK, most.max(FEWEST_GAMES));
        loop {
            contest = contest.extended(survey, games.min(most), Need::Staged, runner)?;
            if games >= most || is_settled(contest.score()) || runner.is_stopped() {
                return Ok(contest);
            }
            games *= 2;
        }
    }

    fn decide(survey: &Survey, amount: Amount, runner: &Runner) -> Result<Self, Error> {
        Self::until(survey, survey.games(amount), |score| !score.contains(0.5), runner)
    }

    fn is_lost(self) -> bool {
        self.0[0] > self.0[2]
    }

    fn reversed(self) -> Self {
        Self([self.0[2], self.0[1], self.0[0]])
    }
}

/// Games from the rules' own start, or else between random equal armies.
fn meeting<'a, 'r>(
    builder: &'a ArmyBuilder<'r>,
    players: [&'a Player; 2],
    values: &'a Values,
    seed: u64,
) -> Survey<'a, 'r> {
    Survey { builder, players, values, start: Position::start(builder.rules).ok(), seed }
}

/// The trials' places from the weakest bot up, each with its contest against the one before.
///
/// They come in the order that is expected. If it holds, the only games are the first of those that the health of
/// the game needs anyway.
pub(super) fn ladder(trials: &[&Trial], amount: Amount, runner: &Runner) -> Result<Vec<(usize, Contest)>, Error> {
    climb(trials.len(), |new, rival| {
        let (trial, players) = (trials[new], [&trials[new].players[0], &trials[rival].players[0]]);
        Contest::decide(&meeting(trial.builder, players, &trial.values, runner.seed), amount, runner)
    })
}

/// The players from the weakest up, each playing by its own piece values. Where the colour decides most games,
/// chance decides a contest, so only a sure loss overturns the order that is expected.
pub(crate) fn weakest_first<'p>(
    rules: &Rules,
    players: &'p [Player],
    amount: Amount,
    runner: &Runner,
) -> Result<Vec<&'p Player>, Error> {
    let (builder, values, mut players) = (ArmyBuilder::new(rules), Values::estimated(rules), Vec::from_iter(players));
    players.sort_by_key(|player| player.level());
    let ladder = climb(players.len(), |new, rival| {
        let survey = meeting(&builder, [players[new], players[rival]], &values, runner.seed);
        let contest = Contest::decide(&survey, amount, runner)?;
        Ok(if contest.score().high < 0.5 { contest } else { Contest::default() })
    })?;
    Ok(ladder.into_iter().map(|(bot, _)| players[bot]).collect())
}

/// An insertion sort in which each comparison is a contest.
fn climb(count: usize, meet: impl Fn(usize, usize) -> Result<Contest, Error>) -> Result<Vec<(usize, Contest)>, Error> {
    let (mut order, mut contests) = (Vec::<usize>::new(), HashMap::new());
    for new in 0..count {
        let mut place = order.len();
        while let Some(&rival) = order[..place].last() {
            let contest = meet(new, rival)?;
            contests.extend([([new, rival], contest), ([rival, new], contest.reversed())]);
            if !contest.is_lost() {
                break;
            }
            place -= 1;
        }
        order.insert(place, new);
    }
    let rung = |(place, &bot): (usize, &usize)| {
        (bot, order[..place].last().and_then(|&weaker| contests.get(&[bot, weaker]).copied()).unwrap_or_default())
    };
    Ok(order.iter().enumerate().map(rung).collect())
}

/// The player that wins whole games against the others.
pub(crate) fn strongest<'p>(
    rules: &Rules,
    players: impl IntoIterator<Item = &'p Player>,
    amount: Amount,
    runner: &Runner,
) -> Result<Option<&'p Player>, Error> {
    let (builder, values, mut players) = (ArmyBuilder::new(rules), Values::estimated(rules), Vec::from_iter(players));
    players.sort_by_key(|player| player.level());
    let Some(mut best) = players.pop() else { return Ok(None) };
    while let Some(rival) = players.pop() {
        let pair = [best, rival].map(|player| player.with_values(&values));
        if Contest::decide(&meeting(&builder, pair.each_ref(), &values, runner.seed), amount, runner)?.is_lost() {
            best = rival;
        }
    }
    Ok(Some(best))
}

/// A player's score against `random`. The games stop early once it is surely ahead.
pub(crate) fn score_against_random(
    rules: &Rules,
    player: &Player,
    amount: Amount,
    runner: &Runner,
) -> Result<Interval, Error> {
    let (builder, values, random) =
        (ArmyBuilder::new(rules), Values::estimated(rules), Player::parse("random", rules)?);
    let survey = meeting(&builder, [player, &random], &values, runner.seed);
    let most = amount.on_the_side(MILLISECONDS_WITH_RANDOM, survey.players, GAMES_WITH_RANDOM);
    Ok(Contest::until(&survey, most, |score| score.low > 0.5, runner)?.score())
}
