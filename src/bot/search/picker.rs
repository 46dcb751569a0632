//! Which move to try first. Moves are listed in stages, since most positions need only the first few.

use super::margins;
use super::ordering::{FIRST, tag};
use super::tree::{Node, Tree};
use crate::board::{Bitboard, Geometry};
use crate::game::Move;
use crate::rules::group;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    ListCaptures,
    Captures,
    Quiet,
}

/// Hands out the moves of one position: the hash move, then captures and promotions, then the rest.
pub(super) struct Picker<G: Geometry> {
    pub level: usize,
    hash_move: u16,
    /// The hash move, once it is handed out.
    tried: Option<Move<G>>,
    stage: Stage,
}

impl<G: Geometry> Picker<G> {
    #[inline(always)]
    pub fn new(tree: &Tree<G>, hash_move: u16) -> Self {
        Self {
            level: tree.ordering.top(),
            hash_move,
            tried: None,
            stage: if hash_move == 0 { Stage::ListCaptures } else { Stage::HashMove },
        }
    }

    #[inline(always)]
    pub fn next(&mut self, tree: &mut Tree<G>, node: &Node<G>, wants_quiet: bool) -> Option<Move<G>> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::ListCaptures;
            let (to, mut found) = (Bitboard::with_serial(self.hash_move.into()), None);
            tree.lists[node.height as usize].each_onto(
                to,
                #[inline(always)]
                |mv| {
                    if tag(mv) == self.hash_move {
                        found = found.or(Some(mv));
                    }
                },
            );
            self.tried = found.filter(|&mv| tree.oversight.sees(&node.position, mv));
            if self.tried.is_some() {
                return self.tried;
            }
        }
        if self.stage == Stage::ListCaptures {
            self.stage = Stage::Captures;
            list_captures(tree, node, self.level, self.tried, i32::MIN);
        }
        if self.stage == Stage::Captures {
            if let Some(next) = tree.ordering.next(self.level) {
                return Some(next);
            }
            self.stage = Stage::Quiet;
            tree.ordering.close(self.level);
            if wants_quiet {
                list_quiet(tree, node, self.level, self.tried);
            }
        }
        if wants_quiet { tree.ordering.next(self.level) } else { None }
    }
}

/// Lists the captures and promotions that may gain `needed`, the richest by the cheapest piece first.
#[inline(always)]
pub(super) fn list_captures<G: Geometry>(
    tree: &mut Tree<G>,
    node: &Node<G>,
    level: usize,
    tried: Option<Move<G>>,
    needed: i32,
) {
    let (position, Tree { lists, ordering, evaluator, referee, oversight, .. }) = (&node.position, tree);
    let (rules, evaluator, oversight, royals) = (referee.rules, *evaluator, *oversight, position.group(group::ROYAL));
    ordering.add(
        level,
        &lists[node.height as usize],
        position.side(!position.turn()),
        #[inline(always)]
        |mv, _| {
            if mv.is_quiet() || Some(mv) == tried || !oversight.sees(position, mv) {
                return None;
            }
            let gain = evaluator.gain(rules, position, mv) + if (mv.victims() & royals).any() { 20_000 } else { 0 };
            let risked = evaluator.values[position.mover(mv).index()] / 16;
            let is_enough = gain >= needed || gain + evaluator.prospects(position, mv) >= needed;
            is_enough.then_some((4 * gain - risked).clamp(0, FIRST))
        },
    );
}

hot!(
    pub(super) fn list_quiet<G: Geometry>(tree: &mut Tree<G>, node: &Node<G>, level: usize, tried: Option<Move<G>>) {
        let (position, us, placement) = (&node.position, node.position.turn(), &tree.evaluator.placement);
        let (unsafe_squares, steppers) = (position.cheap_attacks(tree.referee.rules, !us), position.steppers());
        tree.ordering.add(
            level,
            &tree.lists[node.height as usize],
            !position.side(!us),
            #[inline(always)]
            |mv, history| {
                if !mv.is_quiet() || Some(mv) == tried {
                    return None;
                }
                let kind = position.mover(mv);
                let threatened = unsafe_squares & Bitboard::all_if(!steppers.contains(mv.from()));
                let flight = i32::from(threatened.contains(mv.from())) - i32::from(threatened.contains(mv.to()));
                let rank = history.of(us, kind, mv, node.trail)
                    + margins::ORDER_PLACE * placement.improvement(us, kind, mv)
                    + margins::ORDER_FLEE * flight;
                Some(rank.clamp(-FIRST, FIRST - 1))
            },
        );
    }
);
