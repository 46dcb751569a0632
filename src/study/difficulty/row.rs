//! What one bot's attempts at one mission come to.

use crate::Rules;
use crate::board::LONGEST_SIDE;
use crate::game::Ending;
use crate::rules::Kind;
use crate::stats::{Confidence, Interval};
use crate::study::attempts::{AttemptTally, Attempts, Cause, Failures};
use crate::study::{Abandoned, GameId};

/// A clear rate against its target. The first two hold beyond doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardness {
    TooHard,
    TooEasy,
    /// The estimate is outside the target, and its interval is not.
    Unclear,
    Fine,
    /// The target is for the reference player, and another bot stands in.
    Unjudged,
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
        ["too hard", "too easy", "unclear", "ok", "not judged"][self as usize]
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
    /// An index into [`Difficulty::bots`](super::Difficulty::bots).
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
    pub abandoned: Abandoned,
    /// The shortest game that cleared it: the player's moves, and its id if it has one.
    pub shortest: Option<(u16, Option<GameId>)>,
    /// The commonest first.
    pub failures: Vec<Failure>,
    /// A game that failed in the commonest way.
    pub typical_failure: Option<GameId>,
    /// How many of the player's pieces were taken, by rank and file. Only the reference player has them.
    pub losses: Option<Box<[[u64; LONGEST_SIDE]; LONGEST_SIDE]>>,
}

impl MissionRow {
    pub fn games(&self) -> u64 {
        self.cleared + self.drawn + self.lost
    }
}

pub(super) fn row(
    job: &Attempts,
    bot: usize,
    tally: &AttemptTally,
    confidence: Confidence,
    target: (f64, f64),
) -> MissionRow {
    let ([lost, drawn, cleared], rate) = (tally.results, tally.rate(confidence));
    let failure = |(&cause, failures): (&Cause, &Failures)| Failure {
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
        abandoned: tally.abandoned.clone(),
        shortest: tally.shortest.items().first().map(|&(moves, number)| (moves, job.id(number))),
        typical_failure: failures.first().and_then(|failure| job.id(failure.first)),
        failures,
        losses: None,
    }
}

fn in_words(rules: &Rules, (ending, is_loss, taker): Cause) -> String {
    match taker {
        Some(kind) => format!("{} by {}", ending.name(), rules.piece(Kind::new(kind.into())).name()),
        None if ending == Ending::GoalMet => "the opponent's goal met".to_owned(),
        None if is_loss || matches!(ending, Ending::OutOfMoves | Ending::ChainLimit) => ending.name().to_owned(),
        None => format!("draw by {}", ending.name()),
    }
}
