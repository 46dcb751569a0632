//! Adjudication: calling a game before its end.

use crate::board::{Geometry, Side};
use crate::bot::Values;
use crate::game::{Ending, Outcome};
use crate::{Game, Position};

/// A side is winning with this much material more than a quarter above the other's, for some plies on end.
const WINNING_LEAD: i32 = 500;
const PLIES_AHEAD: u32 = 4;
/// A game is going nowhere after this many plies with no capture and no move towards promotion.
const PLIES_IDLE: u16 = 30;

/// The values of a side's pieces besides its royals, on the board and in hand.
pub(super) fn material<G: Geometry>(position: &Position<G>, values: &Values, side: Side) -> i32 {
    let standing =
        (position.side(side) & !position.royals(side)).iter().map(|square| values.of(position.kind_on(square)));
    standing.chain(position.hand(side).map(|(kind, count)| values.of(kind) * i32::from(count))).sum()
}

pub(super) struct Adjudicator<'a> {
    values: &'a Values,
    leader: Option<Side>,
    plies_ahead: u32,
    /// The first call of a draw and the first of a win. Each stands, whatever happens next.
    pub calls: [Option<Outcome>; 2],
}

impl<'a> Adjudicator<'a> {
    pub fn new(values: &'a Values) -> Self {
        Self { values, leader: None, plies_ahead: 0, calls: [None; 2] }
    }

    /// Call this once a ply. It returns a call if its kind, draw or win, is trusted.
    pub fn watch<G: Geometry>(&mut self, game: &Game<G>, trusted: [bool; 2]) -> Option<Outcome> {
        let material = Side::BOTH.map(|side| material(game.position(), self.values, side));
        let leader = Side::BOTH
            .into_iter()
            .find(|&side| material[side.index()] >= material[(!side).index()] * 5 / 4 + WINNING_LEAD);
        self.plies_ahead = if leader.is_some() && leader == self.leader { self.plies_ahead + 1 } else { 0 };
        self.leader = leader;
        if self.plies_ahead >= PLIES_AHEAD || (leader.is_none() && game.position().quiet_plies() >= PLIES_IDLE) {
            let (kind, call) = (usize::from(leader.is_some()), Outcome { winner: leader, ending: Ending::Decided });
            self.calls[kind].get_or_insert(call);
            return trusted[kind].then_some(call);
        }
        None
    }
}
