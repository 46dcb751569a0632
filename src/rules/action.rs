//! What a piece can do: a list of actions.

use super::{Size, Zone};
use crate::board::{Geometry, Side, Square};
use crate::identity::Identity;

/// No line on any board is longer.
pub(crate) const UNLIMITED: u8 = crate::board::LONGEST_SIDE as u8 - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Manner {
    /// Leaps, or rides by repeated leaps.
    Free,
    /// Leaps only if the squares on the way are empty.
    Lame,
    /// Rides on behind exactly one piece.
    Cannon,
    /// Lands just behind the first piece.
    Grasshopper,
}

/// One direction of one atom, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub right: i8,
    pub forward: i8,
    pub range: u8,
    pub quiet: bool,
    pub captures: bool,
    pub manner: Manner,
}

/// How an action chooses its victims. Each has a key in the rule file, which holds its Betza string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Capture {
    /// It takes what it lands on. Only these actions can also move without taking.
    Displace,
    /// It takes what it jumps over, and goes on in a chain.
    Jump,
    /// It takes all that it passes through.
    Sweep,
    /// It takes without moving.
    Shoot,
}

impl Capture {
    pub const ALL: [Self; 4] = [Self::Displace, Self::Jump, Self::Sweep, Self::Shoot];

    pub const fn key(self) -> &'static str {
        match self {
            Self::Displace => "moves",
            Self::Jump => "jumps",
            Self::Sweep => "sweeps",
            Self::Shoot => "shoots",
        }
    }
}

/// Where a piece must stand to use an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Start {
    Anywhere,
    /// The piece's `home`: Betza's `i`.
    Home,
    /// A zone of its `moves_in`.
    Within(Zone),
}

/// One step or leap, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leap {
    pub right: i8,
    pub forward: i8,
}

impl Leap {
    /// Where it leads for a side, if that is on the board.
    pub fn from<G: Geometry>(self, size: Size, side: Side, from: Square<G>) -> Option<Square<G>> {
        from.offset(self.right * side.sign(), self.forward * side.sign()).filter(|&to| size.contains(to))
    }

    pub(super) fn identity(&self) -> String {
        format!("{},{}", self.right, self.forward)
    }
}

/// A line to go along, with the way in which it takes and the zone from which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Action {
    pub capture: Capture,
    pub line: Line,
    pub start: Start,
}

impl Action {
    pub(super) fn identity(&self) -> String {
        let Self { capture, line: Line { right, forward, range, quiet, captures, manner }, start } = *self;
        let manner = match manner {
            Manner::Free => None,
            Manner::Lame => Some("lame"),
            Manner::Cannon => Some("cannon"),
            Manner::Grasshopper => Some("grasshopper"),
        };
        let zone = match start {
            Start::Anywhere => None,
            Start::Home => Some("home".to_owned()),
            Start::Within(zone) => Some(zone.identity()),
        };
        Identity::of(capture.key())
            .with("right", right)
            .with("forward", forward)
            .unless("range", range, UNLIMITED)
            .flag("quiet", quiet)
            .flag("captures", captures)
            .each("manner", manner)
            .each("zone", zone)
            .text()
    }
}
