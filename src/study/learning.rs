//! What does a bot gain by teaching itself the rules?

use crate::bot::learn::Learned;
use crate::stats::Interval;
use crate::{Error, Player, Rules, Runner};

/// What came of a learner's practice.
#[derive(Clone, Debug)]
pub struct Learning {
    pub bot: String,
    /// Whether it practised from the rules' start, and not between random armies.
    pub is_from_start: bool,
    pub games: u64,
    /// The fresh games in which it met the search without a lesson, and its score.
    pub match_games: u64,
    pub score: Interval,
    /// Whether it plays by its lesson.
    pub is_kept: bool,
}

impl Learning {
    pub(crate) fn of(player: &Player, learned: &Learned) -> Self {
        Self {
            bot: player.name().to_owned(),
            is_from_start: player.course().is_some_and(|course| course.start.is_some()),
            games: learned.games,
            match_games: learned.match_games(),
            score: learned.score(),
            is_kept: learned.is_kept(),
        }
    }
}

/// Lets a learner practise, unless it has done so. There is no result for another bot, or if the run is stopped.
pub fn learning(rules: &Rules, player: &Player, runner: &Runner) -> Result<Option<Learning>, Error> {
    let learned = player.course().map(|course| runner.learn(rules, course)).transpose()?;
    Ok(learned.flatten().map(|learned| Learning::of(player, &learned)))
}
