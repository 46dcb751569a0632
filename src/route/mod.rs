//! A piece's cheapest way over a board on which nothing else moves.

mod distances;
mod territory;

pub(crate) use distances::{Distances, Travel};
pub(crate) use territory::Territory;

use crate::board::{Bitboard, Side, Square};
use crate::game::{Position, TooManyMoves};
use crate::rules::{Capture, Kind, Rules};
use rustc_hash::FxHashMap;

/// A square, and what the piece is there: it may promote on the way.
type Stop = (Square, Kind);

/// The answer for one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// Each square from the start on, with the cost of stepping onto it.
    Found(Vec<(Square, u32)>),
    Outside,
    /// A wall or another piece stands there.
    Blocked,
    Unreachable,
}

/// A route, and what the search looked at to find it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub route: Route,
    pub explored: Bitboard,
    /// Seen, and not explored.
    pub frontier: Bitboard,
}

impl Search {
    pub(crate) const OUTSIDE: Self =
        Self { route: Route::Outside, explored: Bitboard::EMPTY, frontier: Bitboard::EMPTY };
}

/// Finds routes by A*, along one piece's non-capturing moves.
///
/// The moves from each square and their costs are worked out once and shared between goals.
/// The order of search is not, so an answer never depends on earlier questions.
///
/// ```
/// use evenmatch::{Position, Rules, board::Square, route::{Route, Router}};
/// let rules = Rules::load("zombies")?;
/// let position = Position::parse(&rules, "w,Bwc1,Sbh8")?;
/// let mut router = Router::new(&rules, &position, Square::parse("c1").unwrap(), 0).unwrap();
/// assert_eq!(router.to(Square::parse("c2").unwrap())?.route, Route::Unreachable);
/// # Ok::<(), evenmatch::Error>(())
/// ```
#[cfg(feature = "cli")]
pub struct Router<'r> {
    rules: &'r Rules,
    /// The board without the piece.
    rest: Position,
    side: Side,
    start: Stop,
    danger: u32,
    steps: FxHashMap<Stop, Vec<(Stop, u32)>>,
}

#[cfg(feature = "cli")]
impl<'r> Router<'r> {
    /// A step costs 1, and `danger` more where the piece could be taken. There must be a piece on `from`.
    pub fn new(rules: &'r Rules, position: &Position, from: Square, danger: u16) -> Option<Self> {
        let (side, kind) = position.piece_on(from)?;
        let rest = position.with_pieces(rules, position.pieces().filter(|piece| piece.0 != from));
        Some(Self { rules, rest, side, start: (from, kind), danger: danger.into(), steps: FxHashMap::default() })
    }

    pub fn to(&mut self, goal: Square) -> Result<Search, TooManyMoves> {
        if !self.rules.squares().contains(goal) {
            return Ok(Search::OUTSIDE);
        }
        let (mut explored, mut seen) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let route = if self.rest.blocked().contains(goal) {
            Route::Blocked
        } else {
            // Distances with only the walls in the way never overestimate, however the piece moves.
            let walls = self.rest.ground(self.rules.kinds().any(|kind| self.rules.piece(kind).flies));
            let estimate = Distances::new(self.rules, self.side, walls, Travel::Quiet, |_| goal.bit());
            let (start, mut failure) = (self.start, Ok(()));
            let successors = |&stop: &Stop| {
                explored |= stop.0.bit();
                let mut steps = self.steps_from(stop).inspect_err(|&error| failure = Err(error)).unwrap_or_default();
                steps.retain(|&((square, kind), _)| estimate.from(square, kind).is_some());
                seen |= steps.iter().map(|((square, _), _)| *square).collect();
                steps
            };
            let remaining = |&(square, kind): &Stop| estimate.from(square, kind).map_or(0, u32::from);
            let found = pathfinding::directed::astar::astar(&start, successors, remaining, |stop| stop.0 == goal);
            failure?;
            explored |= goal.bit() & Bitboard::all_if(found.is_some());
            found.map_or(Route::Unreachable, |(stops, _)| Route::Found(self.priced(&stops)))
        };
        Ok(Search { route, explored, frontier: seen & !explored })
    }

    fn priced(&self, stops: &[Stop]) -> Vec<(Square, u32)> {
        let cost =
            |from, to| self.steps.get(from).into_iter().flatten().find(|step| step.0 == to).map_or(0, |step| step.1);
        let later = stops.iter().zip(&stops[1..]).map(|(from, &to)| (to.0, cost(from, to)));
        std::iter::once((self.start.0, 0)).chain(later).collect()
    }

    fn steps_from(&mut self, (from, kind): Stop) -> Result<Vec<(Stop, u32)>, TooManyMoves> {
        if let Some(steps) = self.steps.get(&(from, kind)) {
            return Ok(steps.clone());
        }
        let (rules, blocked) = (self.rules, self.rest.blocked());
        let mut steps = Vec::new();
        let ground = self.rest.ground(rules.piece(kind).flies);
        for to in rules.targets((from, self.side, kind), Capture::Displace, self.rest.occupied(), ground).0 & !blocked {
            let promotes = rules.promotion_zone(self.side, kind).contains(to);
            let stays = !promotes || rules.declining_zone(self.side, kind).contains(to);
            let promotions = rules.piece(kind).promotes.iter().copied().filter(|_| promotes);
            for becomes in stays.then_some(kind).into_iter().chain(promotions) {
                let there = || self.rest.with_pieces(rules, self.rest.pieces().chain([(to, self.side, becomes)]));
                let exposed = self.danger > 0 && there().is_attacked(rules, !self.side, to)?;
                steps.push(((to, becomes), 1 + self.danger * u32::from(exposed)));
            }
        }
        self.steps.insert((from, kind), steps.clone());
        Ok(steps)
    }
}
