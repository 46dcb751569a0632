use super::wins::Win;
use super::{Outcome, Position};
use crate::board::{Bitboard, Side};
use crate::identity::Identity;
use crate::rules::{Condition, Kind, Kinds};

/// What the player must do, short of winning the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Defeat,
    Survive,
    /// The opponent has none of this kind left.
    Capture(Kind),
    /// A piece of the player, of this kind if one is given, arrives on one of these squares.
    Reach(Bitboard, Option<Kind>),
    /// Any other way to win. [`Goal::meeting`] picks the simplest form.
    Meet(Condition),
}

impl Goal {
    /// The goal of meeting a condition.
    pub fn meeting(condition: Condition) -> Self {
        match condition {
            Condition::Capture { kinds, left: 0 } => kinds.only().map_or(Self::Meet(condition), Self::Capture),
            Condition::Reach { zone, pieces, count: 1 } if pieces == Kinds::ALL || pieces.only().is_some() => {
                Self::Reach(zone, pieces.only())
            }
            _ => Self::Meet(condition),
        }
    }

    /// There is none if only the end of the game itself can meet the goal.
    pub(crate) fn condition(self) -> Option<Condition> {
        match self {
            Self::Defeat | Self::Survive => None,
            Self::Capture(kind) => Some(Condition::Capture { kinds: kind.into(), left: 0 }),
            Self::Reach(zone, piece) => {
                Some(Condition::Reach { zone, pieces: piece.map_or(Kinds::ALL, Kinds::from), count: 1 })
            }
            Self::Meet(condition) => Some(condition),
        }
    }
}

/// A goal, whose it is, and how many turns there are for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objective {
    pub player: Side,
    pub goal: Goal,
    pub move_limit: Option<u16>,
    /// The player loses if the opponent meets it.
    pub opponent_goal: Option<Condition>,
}

/// How an attempt went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Lost,
    Drawn,
    Cleared,
}

impl Objective {
    /// A goal with no limit, against an opponent that has none of its own.
    pub fn new(player: Side, goal: Goal) -> Self {
        Self { player, goal, move_limit: None, opponent_goal: None }
    }

    /// The ways to win that it adds to the rules.
    pub(crate) fn wins(&self) -> impl Iterator<Item = Win> + use<> {
        let conditions = [(self.player, self.goal.condition()), (!self.player, self.opponent_goal)];
        conditions.into_iter().filter_map(|(side, condition)| Some(Win { side, condition: condition? }))
    }

    pub fn verdict(&self, outcome: Outcome) -> Verdict {
        match outcome.winner {
            Some(winner) if winner == self.player => Verdict::Cleared,
            Some(_) => Verdict::Lost,
            None if self.goal == Goal::Survive && outcome != Outcome::ABANDONED => Verdict::Cleared,
            None => Verdict::Drawn,
        }
    }

    pub(crate) fn identity(&self) -> String {
        let Self { player, goal, move_limit, opponent_goal } = *self;
        let identity = Identity::of("objective").with("player", player).each("move_limit", move_limit);
        let identity = match goal {
            Goal::Defeat => identity,
            Goal::Survive => identity.flag("survive", true),
            Goal::Capture(kind) => identity.with("capture", kind.index()),
            Goal::Reach(zone, piece) => identity.each("reach", zone).each("piece", piece.map(Kind::index)),
            Goal::Meet(condition) => identity.with("meet", condition.identity()),
        };
        identity.each("opponent_goal", opponent_goal.map(Condition::identity)).text()
    }

    /// The plies that some turns of the player take from a layout. `survive` includes the last reply.
    pub(crate) fn plies_for(&self, moves: u16, first: Side) -> u16 {
        (2 * moves + u16::from(first != self.player)).saturating_sub(u16::from(self.goal != Goal::Survive))
    }

    /// The player's turns among the first plies of a game.
    pub(crate) fn moves_in(&self, plies: u16, first: Side) -> u16 {
        (plies + u16::from(first == self.player)) / 2
    }

    /// Whether either side has met its goal.
    pub(crate) fn is_met_in(&self, position: &Position) -> bool {
        self.wins().any(|win| win.is_met_in(position))
    }
}
