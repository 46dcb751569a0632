//! The search of the position on the board, to one depth.

use super::tree::{Node, Stop, Tree, WIN, is_proven};
use super::{Feature, Finding, margins};
use crate::game::Move;

/// Searches every move, and keeps the best in front. `finding` is valid even after a stop.
pub(super) fn deepen(
    tree: &mut Tree,
    root: &Node,
    moves: &mut [Move],
    depth: i32,
    finding: &mut Finding,
) -> Result<(), Stop> {
    let expects = depth >= 3 && !is_proven(finding.score) && tree.uses(Feature::Expectation);
    let mut width = if expects { margins::EXPECTED } else { 2 * WIN };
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
    fn within(
        tree: &mut Tree,
        root: &Node,
        moves: &mut [Move],
        depth: i32,
        window: (i32, i32),
        finding: &mut Finding,
    ) -> Result<bool, Stop> {
        let (mut alpha, beta) = window;
        for index in 0..moves.len() {
            let mv = moves[index];
            let score = tree.explore(root, mv, depth, index > 0, (alpha, beta))?;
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
