//! Getting on with it: hunting down the last pieces, and nearing a mission's goal.

use super::placement::centrality;
use super::weights;
use crate::board::{Bitboard, BySquare, Geometry, Side, Square};
use crate::game::{Game, Gap, Position, Win};
use crate::route::{Distances, Travel};
use crate::rules::group;

pub(super) struct Pursuit<G: Geometry> {
    /// How much it helps the hunter that the prey stands on a square.
    cornered: BySquare<G, i32>,
    /// No two squares are further apart, along a rank and a file.
    farthest: u8,
    /// Each way to win, with the distances to its zone if it has one.
    goals: Vec<(Win<G>, Option<Distances<G>>)>,
}

impl<G: Geometry> Pursuit<G> {
    pub fn new(game: &Game<G>) -> Self {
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
        let with_distances = |&win: &Win<G>| {
            let zones = |kind| win.condition.zone_for(kind);
            let distances = || Distances::new(rules, win.side, game.start().walls(), Travel::Quiet, zones);
            (win, win.condition.zone().any().then(distances))
        };
        let farthest = (rules.size.files + rules.size.ranks - 2).max(14) as u8;
        Self {
            farthest,
            cornered: rules.size.map(cornered),
            goals: game.referee.wins.iter().map(with_distances).collect(),
        }
    }

    #[inline(always)]
    pub fn has_goals(&self) -> bool {
        !self.goals.is_empty()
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
        for (win, distances) in &self.goals {
            progress += i32::from(win.side.sign())
                * match win.gap(position, |square, kind| distances.as_ref()?.from(square, kind)) {
                    Gap::Prey(prey) => self.hunt(position, win.side, prey),
                    Gap::Checks(checks) => 600 / i32::from(checks.max(1)),
                    Gap::Moves(moves) => moves.map_or(-2000, |moves| 600 - 70 * i32::from(moves.min(30))),
                };
        }
        progress
    }
}
