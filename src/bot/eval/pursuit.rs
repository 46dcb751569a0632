//! Getting on with it: hunting down the last pieces, and nearing a mission's goal.

use super::placement::centrality;
use super::weights;
use crate::board::{Bitboard, Side, Square};
use crate::game::{Game, Goal, Objective, Position};
use crate::route::{Distances, Travel};
use crate::rules::Kind;
use crate::rules::tables::group;

pub(super) struct Pursuit {
    /// How much it helps the hunter that the prey stands on a square.
    cornered: [i32; 64],
    /// A goal that is more than the end of the game.
    pub objective: Option<Objective>,
    distances: Option<Distances>,
}

impl Pursuit {
    pub fn new(game: &Game) -> Self {
        let (rules, objective) = (game.rules(), game.objective().filter(|objective| !objective.goal.is_plain()));
        let cornered = |square: Square| {
            let turned = rules.size.turned(square);
            let (file, rank) = (square.file().min(turned.file()), square.rank().min(turned.rank()));
            match rules.tables.displaces {
                true => (72.0 * (1.0 - centrality(rules.size, square))) as i32,
                // Jumpers must run their prey out of moves along an edge, and a corner shelters it.
                false => {
                    weights::PREY_OFF_CORNER * i32::from((file + rank).min(3))
                        - weights::PREY_OFF_EDGE * i32::from(file.min(rank))
                }
            }
        };
        let distances = |Objective { player, goal, .. }| {
            Distances::new(rules, player, game.start().walls(), Travel::Quiet, |kind| goal.squares_for(kind))
        };
        Self {
            cornered: std::array::from_fn(|index| cornered(Square::from_index(index))),
            objective,
            distances: objective.filter(|objective| matches!(objective.goal, Goal::Reach(..))).map(distances),
        }
    }

    /// Rewards closing in on the prey, and driving it to the edge.
    #[inline(always)]
    pub fn hunt(&self, position: &Position, hunter: Side, prey: Bitboard) -> i32 {
        let hunters = position.side(hunter) & !position.group(group::PROMOTES);
        let mut score = 0;
        for square in hunters {
            let mut gap = 14;
            for target in prey {
                gap = gap.min(square.file().abs_diff(target.file()) + square.rank().abs_diff(target.rank()));
            }
            score +=
                if position.royals(hunter).contains(square) { weights::ROYAL_CLOSENESS } else { weights::CLOSENESS }
                    * (7 - i32::from(gap));
        }
        score / (1 + hunters.len() as i32 / 4) + prey.first().map_or(0, |target| self.cornered[target.index()])
    }

    /// How near the player is to the goal, for White.
    #[inline(always)]
    pub fn progress(&self, position: &Position) -> i32 {
        let Some(Objective { player, goal, .. }) = self.objective else { return 0 };
        let progress = match (goal, &self.distances) {
            (Goal::Capture(kind), _) => self.hunt(position, player, position.squares_of(!player, kind)),
            (_, Some(distances)) => {
                let steps = |square| distances.from(square, position.kind_on(square));
                let nearest = position.side(player).iter().filter_map(steps).min();
                nearest.map_or(-2000, |steps| 600 - 70 * i32::from(steps.min(30)))
            }
            _ => 0,
        };
        progress * i32::from(player.sign())
    }
}

impl Objective {
    /// Whether the goal stands or falls with pieces of this side and kind.
    pub(super) fn is_about(&self, side: Side, kind: Kind) -> bool {
        match self.goal {
            Goal::Capture(prey) => side != self.player && kind == prey,
            Goal::Reach(_, runner) => side == self.player && runner == Some(kind),
            Goal::Defeat | Goal::Survive => false,
        }
    }
}
