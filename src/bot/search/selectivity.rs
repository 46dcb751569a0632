//! Which lines get less depth: late moves, and positions in which even a pass would do.

use super::tree::{Node, Tree};
use super::{Feature, margins};
use crate::board::Geometry;
use crate::game::Move;
use crate::rules::{ForcedCapture, group};

/// Four times the logarithm to base 2.
#[inline(always)]
fn quarter_octaves(number: i32) -> i32 {
    (number.clamp(1, 127) as u32).pow(4).ilog2() as i32
}

impl<G: Geometry> Tree<'_, G> {
    /// The plies by which a move is first searched less deeply, after `tried` others have been.
    #[inline(always)]
    pub fn reduction(&self, node: &Node<G>, mv: Move<G>, depth: i32, tried: i32, is_null_window: bool) -> i32 {
        if depth < 3 || tried < 2 || !self.uses(Feature::Reductions) {
            return 0;
        }
        let position = &node.position;
        if !mv.is_quiet() {
            return i32::from(self.loses(position, mv, margins::EVEN));
        }
        let history = self.ordering.history.of(position.turn(), position.mover(mv), mv, node.trail);
        let lateness = quarter_octaves(depth) * quarter_octaves(tried + 1) * margins::REDUCTION_GROWTH / 4;
        let usual = if is_null_window { margins::REDUCTION } else { 0 };
        // A move that lost its last ply would be judged without the reply to it, which draughts cannot bear.
        ((usual + lateness - history / margins::HISTORY_PER_REDUCTION) / 256).clamp(0, depth - 2)
    }

    /// Whether having to move is surely no burden, so that a pass shows the least that a side can get.
    /// It is often one where captures are forced, and for a side with few moves, or only royals and pawn-like pieces.
    #[inline(always)]
    pub fn may_pass(&self, node: &Node<G>, moves: usize) -> bool {
        let position = &node.position;
        self.uses(Feature::NullMove)
            && !node.trail.ends_in_pass()
            && self.referee.rules.settings.of(position.turn()).forced_capture == ForcedCapture::No
            && moves >= margins::MOVES_WITHOUT_ZUGZWANG
            && (position.side(position.turn()) & !position.group(group::PROMOTES) & !position.group(group::ROYAL)).any()
    }
}
