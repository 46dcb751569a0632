//! Monte Carlo tree search with random playouts. It knows no piece values.

use super::finish::{decisive_squares, winning_move};
use super::{Bot, BotError, any_move, interrupt};
use crate::board::{Geometry, Side};
use crate::game::{Game, Move, Outcome, TooManyMoves, Verdict};
use crate::stats::Dice;
use std::ops::Range;

const EXPLORATION: f32 = 0.8;
/// Past this many nodes the tree stops growing, and the playouts go on.
const MOST_NODES: usize = 1 << 21;

#[derive(Clone, Default)]
struct Node<G: Geometry> {
    mv: Move<G>,
    children: Range<u32>,
    visits: f32,
    /// The side that made `mv`, once it has been played.
    mover: Option<Side>,
    /// For that side.
    points: f32,
    /// Whether that side is proven to win, or to lose.
    proof: Option<bool>,
}

impl<G: Geometry> Node<G> {
    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

pub(super) struct Mcts<G: Geometry> {
    playouts: u32,
    nodes: Vec<Node<G>>,
    line: Vec<usize>,
}

impl<G: Geometry> Mcts<G> {
    pub fn new(playouts: u32) -> Self {
        Self { playouts, nodes: Vec::new(), line: Vec::new() }
    }

    /// The root's moves, each with its share of the visits. Proofs outrank any share.
    fn ranked(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<impl Iterator<Item = (Move<G>, f32)>, BotError> {
        self.nodes.clear();
        self.nodes.push(Node { mover: Some(game.position().turn()), ..Node::default() });
        let mut trial = game.clone();
        for _ in 0..if game.moves().len() > 1 { self.playouts } else { 1 } {
            interrupt::check()?;
            trial.rewind_to(game);
            playout(self, &mut trial, dice)?;
            if self.nodes[0].proof.is_some() {
                break;
            }
        }
        let share = |node: &Node<G>| (node.visits + node.points / (node.visits + 1.0)) / (self.nodes[0].visits + 1.0);
        let rank = move |node: &Node<G>| share(node) + node.proof.map_or(0.0, |wins| if wins { 1.0 } else { -1.0 });
        Ok(self.nodes[self.nodes[0].children()].iter().map(move |node| (node.mv, rank(node))))
    }

    #[inline(always)]
    fn most_promising(&self, parent: &Node<G>) -> Option<usize> {
        let curiosity = EXPLORATION * (parent.visits + 1.0).ln().sqrt();
        let promise = |node: &Node<G>| match node.proof {
            Some(false) => -1.0,
            _ if node.visits == 0.0 => f32::MAX,
            _ => node.points / node.visits + curiosity / node.visits.sqrt(),
        };
        parent.children().max_by(|&a, &b| promise(&self.nodes[a]).total_cmp(&promise(&self.nodes[b])))
    }
}

fn points<G: Geometry>(game: &Game<G>, outcome: Outcome, side: Side) -> f32 {
    match game.objective() {
        Some(objective) => f32::from((objective.verdict(outcome) == Verdict::Cleared) == (side == objective.player)),
        None => outcome.half_points(side) as f32 / 2.0,
    }
}

hot!(
    fn playout<G: Geometry>(tree: &mut Mcts<G>, game: &mut Game<G>, dice: &mut Dice) -> Result<(), TooManyMoves> {
        let mut at = 0;
        tree.line.clear();
        tree.line.push(at);
        while game.outcome().is_none() && (at == 0 || tree.nodes[at].visits > 0.0) {
            let start = tree.nodes.len();
            if tree.nodes[at].children.is_empty() && start < MOST_NODES {
                // Where a win is at hand, no other move is worth a visit.
                let (referee, position) = (&game.referee, game.position());
                let squares = decisive_squares(referee, position);
                match squares.any().then(|| winning_move(referee, position, game.moves(), squares)).flatten() {
                    Some(mv) => tree.nodes.push(Node { mv, ..Node::default() }),
                    None => tree.nodes.extend(game.moves().iter().map(|mv| Node { mv, ..Node::default() })),
                }
                dice.shuffle(&mut tree.nodes[start..]);
                tree.nodes[at].children = start as u32..tree.nodes.len() as u32;
            }
            let Some(child) = tree.most_promising(&tree.nodes[at]) else { break };
            at = child;
            tree.line.push(at);
            tree.nodes[at].mover = Some(game.position().turn());
            game.play_unchecked(tree.nodes[at].mv)?;
        }
        let (mover, is_final) = (tree.nodes[at].mover.unwrap_or(game.position().turn()), game.outcome().is_some());
        let score = loop {
            match game.outcome() {
                Some(outcome) => break points(game, outcome, mover),
                None => game.play_unchecked(any_move(game, dice))?,
            }
        };
        if is_final && score != 0.5 {
            tree.nodes[at].proof = Some(score == 1.0);
        }
        let mut is_proven = tree.nodes[at].proof.is_some();
        for &index in tree.line.iter().rev() {
            let replies = &tree.nodes[tree.nodes[index].children()];
            if is_proven && !replies.is_empty() {
                let replier_wins = replies.iter().any(|reply| reply.proof == Some(true));
                is_proven = replier_wins || replies.iter().all(|reply| reply.proof == Some(false));
                let moves_again = replies.iter().find_map(|reply| reply.mover) == tree.nodes[index].mover;
                tree.nodes[index].proof = is_proven.then_some(replier_wins == moves_again);
            }
            tree.nodes[index].visits += 1.0;
            tree.nodes[index].points += if tree.nodes[index].mover == Some(mover) { score } else { 1.0 - score };
        }
        Ok(())
    }
);

impl<G: Geometry> Bot<G> for Mcts<G> {
    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError> {
        Ok(self.ranked(game, dice)?.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0)
    }

    fn scores(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Vec<f64>, BotError> {
        let ranks: rustc_hash::FxHashMap<_, _> = self.ranked(game, dice)?.collect();
        Ok(game.moves().iter().map(|mv| ranks.get(&mv).copied().unwrap_or_default().into()).collect())
    }
}
