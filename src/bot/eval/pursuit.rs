//! Getting on with it: hunting down the last pieces, and nearing a way to win.

use super::placement::{Placement, centrality};
use super::{Tapered, weights};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square};
use crate::game::{Game, Gap, Position, Win};
use crate::route::Distances;
use crate::rules::{Condition, Kinds, group};

// These are chosen, and not fitted. A mission is about its goal, while a game's own ways to win are some among others.
/// For a piece in the zone, and an nth of that n - 1 moves away. Several pieces that could go there share it.
const ARRIVAL: f64 = 240.0;
/// For each move of those that a game's win still needs, up to `FAR` for each piece.
const STEP: i32 = 15;
/// How far off a piece is taken to be that is not on the board yet.
const FAR: u8 = 10;
/// For a win that is one check or one blow away, and an nth of that for n.
const LAST_CHECK: i32 = 900;
const LAST_BLOW: i32 = 500;
/// For each check, however many are still needed.
const CHECK: i32 = 40;

struct Way<G: Geometry> {
    win: Win<G>,
    /// To its zone, if it has one.
    distances: Option<Distances<G>>,
    is_goal: bool,
    /// Whether its side has no other.
    is_alone: bool,
}

pub(super) struct Pursuit<G: Geometry> {
    /// How much it helps the hunter that the prey stands on a square.
    cornered: BySquare<G, i32>,
    /// No two squares are further apart, along a rank and a file.
    farthest: u8,
    ways: Vec<Way<G>>,
}

impl<G: Geometry> Pursuit<G> {
    /// It also makes the squares near a zone that wins the game worth more.
    pub fn new(game: &Game<G>, placement: &mut Placement<G>) -> Self {
        let rules = game.rules();
        let cornered = |square: Square<G>| {
            let turned = rules.size.turned(square);
            let (file, rank) = (square.file().min(turned.file()), square.rank().min(turned.rank()));
            match rules.displaces() {
                true => (72.0 * (1.0 - centrality(rules.size, square))) as i32,
                // Jumpers must run their prey out of moves along an edge, and a corner shelters it.
                false => {
                    weights::PREY_OFF_CORNER * i32::from((file + rank).min(3))
                        - weights::PREY_OFF_EDGE * i32::from(file.min(rank))
                }
            }
        };
        let wins = &game.referee.wins;
        let way = |(index, &win): (usize, &Win<G>)| Way {
            win,
            distances: Distances::to_win(rules, game.start(), &win),
            is_goal: index < game.referee.goals().len(),
            is_alone: wins.iter().filter(|other| other.side == win.side).count() == 1,
        };
        let ways = Vec::from_iter(wins.iter().enumerate().map(way));
        ways.iter().filter(|way| !way.is_goal).for_each(|way| way.attract(game, placement));
        let farthest = (rules.size.files + rules.size.ranks - 2).max(14) as u8;
        Self { farthest, cornered: rules.size.map(cornered), ways }
    }

    #[inline(always)]
    pub fn has_goals(&self) -> bool {
        !self.ways.is_empty()
    }

    /// Rewards closing in on the prey, and driving it to the edge.
    #[inline(always)]
    pub fn hunt(&self, position: &Position<G>, hunter: Side, prey: Bitboard<G>) -> i32 {
        let hunters = position.side(hunter) & !position.group(group::PROMOTES);
        let mut score = 0;
        for square in hunters {
            let mut gap = self.farthest;
            for target in prey {
                gap = gap.min(square.file().abs_diff(target.file()) + square.rank().abs_diff(target.rank()));
            }
            score +=
                if position.royals(hunter).contains(square) { weights::ROYAL_CLOSENESS } else { weights::CLOSENESS }
                    * (7 - i32::from(gap));
        }
        score / (1 + hunters.len() as i32 / 4) + prey.first().map_or(0, |target| self.cornered[target.index()])
    }

    /// How near the sides are to their goals, for White.
    #[inline(always)]
    pub fn progress(&self, position: &Position<G>) -> i32 {
        let mut progress = 0;
        for Way { win, distances, is_goal, is_alone } in &self.ways {
            let side = win.side;
            progress += i32::from(side.sign())
                * match win.gap(position, |square, kind| distances.as_ref()?.from(square, kind)) {
                    Gap::Prey(prey) if *is_goal => self.hunt(position, side, prey),
                    Gap::Prey(prey) => {
                        let is_hunted = *is_alone && prey.len() <= super::HUNTED.0;
                        LAST_BLOW / blows_left(position, win, prey)
                            + if is_hunted { self.hunt(position, side, prey) } else { 0 }
                    }
                    Gap::Checks(checks) => LAST_CHECK / i32::from(checks.max(1)) - CHECK * i32::from(checks),
                    Gap::Moves(moves) => {
                        let Condition::Reach { pieces, count, .. } = win.condition else { continue };
                        let (far, most) = (i32::from(FAR) * i32::from(count), 30 * i32::from(count));
                        let moves =
                            moves.map(i32::from).or_else(|| (position.in_reserve(side, pieces) > 0).then_some(far));
                        match is_goal {
                            true => moves.map_or(-70 * most + 100, |moves| 600 - 70 * moves.min(most)),
                            false => STEP * (far - moves.map_or(far, |moves| moves.min(far))),
                        }
                    }
                };
        }
        progress
    }
}

/// The pieces that must still be taken for a win by capture, and at least 1.
#[inline(always)]
fn blows_left<G: Geometry>(position: &Position<G>, win: &Win<G>, prey: Bitboard<G>) -> i32 {
    let Condition::Capture { kinds, left } = win.condition else { return 1 };
    (prey.len() + position.in_reserve(!win.side, kinds)).saturating_sub(left.into()).max(1) as i32
}

impl<G: Geometry> Way<G> {
    fn attract(&self, game: &Game<G>, placement: &mut Placement<G>) {
        let (Some(distances), Condition::Reach { count, .. }) = (&self.distances, self.win.condition) else { return };
        let (rules, side) = (game.rules(), self.win.side);
        let is_runner = |&kind: &_| rules.squares().iter().any(|at| distances.from(at, kind).is_some());
        let kinds: Kinds = rules.kinds().filter(is_runner).collect();
        let runners = match game.start().of_kinds(kinds, game.start().side(side)).len() {
            // The armies are still to be drawn.
            0 if kinds.iter().any(|kind| !rules.piece(kind).is_royal()) => rules.size.files as u32,
            runners => runners,
        };
        let arrival = ARRIVAL / (f64::from(runners) / f64::from(count)).max(1.0).sqrt();
        for (kind, at) in kinds.iter().flat_map(|kind| rules.squares().iter().map(move |at| (kind, at))) {
            let worth = distances.from(at, kind).map_or(0, |moves| (arrival / (f64::from(moves) + 1.0)) as i32);
            placement.correct(side, kind, at, Tapered::new(worth, worth) * side.sign());
        }
    }
}
