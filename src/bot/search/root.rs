//! The search of the position on the board, to one depth.

use super::tree::{Node, Stop, Tree};
use super::{Feature, margins};
use crate::board::{Geometry, Wide};
use crate::bot::eval::{WIN, is_proven};
use crate::game::Move;

/// What the last search found.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finding<G: Geometry = Wide> {
    pub best: Move<G>,
    pub score: i32,
    pub depth: u8,
    pub nodes: u64,
}

impl<G: Geometry> Finding<G> {
    /// The plies to a proven end, negative if it is a loss.
    pub fn plies_to_win(&self) -> Option<i32> {
        is_proven(self.score).then(|| self.score.signum() * (WIN - self.score.abs()))
    }
}

/// Searches every move, and keeps the best in front. `finding` is valid even after a stop.
pub(super) fn deepen<G: Geometry>(
    tree: &mut Tree<G>,
    root: &Node<G>,
    moves: &mut [Move<G>],
    depth: i32,
    finding: &mut Finding<G>,
) -> Result<(), Stop> {
    let aspires = depth >= 3 && !is_proven(finding.score) && tree.uses(Feature::Aspiration);
    let mut width = if aspires { margins::ASPIRATION } else { 2 * WIN };
    loop {
        let window = ((finding.score - width).max(-WIN), (finding.score + width).min(WIN));
        if within(tree, root, moves, depth, window, finding)? || width >= 2 * WIN {
            return Ok(());
        }
        width = if width < 500 { 4 * width } else { 2 * WIN };
    }
}

hot!(
    /// Whether the score lies inside the window.
    fn within<G: Geometry>(
        tree: &mut Tree<G>,
        root: &Node<G>,
        moves: &mut [Move<G>],
        depth: i32,
        window: (i32, i32),
        finding: &mut Finding<G>,
    ) -> Result<bool, Stop> {
        let (mut alpha, beta) = window;
        for index in 0..moves.len() {
            let mv = moves[index];
            let reduction = (index > 0).then(|| tree.reduction(root, mv, depth, index as i32, false));
            let score = tree.explore(root, mv, depth, reduction, (alpha, beta))?;
            if score > alpha {
                (alpha, finding.best, finding.score) = (score, mv, score);
                moves[..=index].rotate_right(1);
            }
            if score >= beta {
                return Ok(false);
            }
        }
        Ok(alpha > window.0)
    }
);
