//! What the search does for ways to win that are a move away, and for turns of several moves.

use super::tree::{Node, Stop, Tree};
use crate::board::{Geometry, Side};
use crate::bot::eval::{Tactics, WIN};
use crate::bot::long_turn::Exchange;
use crate::game::Scope;

impl<G: Geometry> Tree<'_, G> {
    /// Whether a side could meet a way to win with one move. It uses the node's list of moves.
    pub fn can_win(&mut self, tactics: &Tactics<G>, node: &Node<G>, side: Side) -> Result<bool, Stop> {
        let height = self.make_room(node);
        Ok(tactics.can_win(&self.referee, &node.position, side, &mut self.lists[height])?)
    }

    /// The score of a position past the last ply, if quiescence is not the way to find it.
    pub fn settled(&mut self, tactics: &Tactics<G>, node: &Node<G>, window: (i32, i32)) -> Result<Option<i32>, Stop> {
        let (position, height) = (&node.position, self.make_room(node));
        if self.can_win(tactics, node, position.turn())? {
            return Ok(Some(WIN - node.height - 1));
        }
        if !tactics.has_long_turns {
            return Ok(None);
        }
        if position.side(position.turn()).len() <= 2 && self.generate(node, Scope::All)?.is_empty() {
            return self.value_without_moves(node).map(Some);
        }
        // The noise moves the window too, or it could pass a bound off as a score.
        let noise = self.noise_in(position.hash());
        let (referee, evaluator, moves) = (&self.referee, self.evaluator, &mut self.lists[height]);
        let mut exchange = Exchange { referee, evaluator, moves, played: 0 };
        let score = exchange.score(position, node.balance, (window.0 - noise, window.1 - noise))?;
        self.nodes += exchange.played;
        Ok(Some(score + noise))
    }
}
