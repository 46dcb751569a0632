//! Whom a move takes, wounds and brings, blasts and waves included.

use super::effect::Observer;
use super::{Move, Position};
use crate::board::{Side, Square};
use crate::rules::{Kind, Rules};

pub(crate) type Placed = (Square, Side, Kind);

#[derive(Default)]
pub(crate) struct Toll {
    /// Of both sides, in the order of falling.
    pub taken: Vec<Placed>,
    /// Those that still stand, with the health that is left.
    pub wounded: Vec<(Placed, u8)>,
    /// The enemy on the square to which it is pushed.
    pub pushed: Option<Placed>,
    /// What the fallen leave, and the pieces of a wave.
    pub arrived: Vec<Placed>,
}

/// Watches a move by one side.
struct Tally(Side, Toll);

impl Observer for Tally {
    fn remove(&mut self, side: Side, kind: Kind, at: Square) {
        self.1.wounded.retain(|(wounded, _)| wounded.0 != at);
        self.1.taken.push((at, side, kind));
    }

    fn put(&mut self, _: Side, _: Kind, _: Square) {}

    fn relocate(&mut self, side: Side, kind: Kind, _: Square, to: Square, _: Kind) {
        self.1.pushed = self.1.pushed.or((side != self.0).then_some((to, side, kind)));
    }

    fn appear(&mut self, side: Side, kind: Kind, at: Square) {
        self.1.arrived.push((at, side, kind));
    }

    fn wound(&mut self, side: Side, kind: Kind, at: Square, _: u8, left: u8) {
        self.1.wounded.retain(|(wounded, _)| wounded.0 != at);
        self.1.wounded.push(((at, side, kind), left));
    }
}

impl Move {
    pub(crate) fn toll(self, rules: &Rules, position: &Position) -> Toll {
        let mut tally = Tally(position.turn(), Toll::default());
        { *position }.play_observed(rules, self, &mut tally);
        let Tally(_, mut toll) = tally;
        // A dropped piece appears, and so does a partner that changes places with its royal.
        if self.dropped().is_some() || (self.castles() && toll.taken.pop().is_some()) {
            toll.wounded.clear();
            toll.arrived.remove(0);
        }
        toll
    }
}
