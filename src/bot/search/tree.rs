//! What the parts of a search share: its state, playing a move, and the scores of finished games.

use super::history::Trail;
use super::ordering::Ordering;
use super::oversight::Oversight;
use super::transposition::TranspositionTable;
use super::{DEEPEST, Feature, margins};
use crate::board::{Geometry, Side};
use crate::bot::eval::{Balance, Evaluator, USEFUL_DRAW, USEFUL_REPETITION, WIN};
use crate::game::{History, Move, Moves, Outcome, Position, Referee, Scope, TooManyMoves};

pub(super) const MOST_PLIES: i32 = DEEPEST as i32 + 20;
/// Nodes between two looks at the signal to halt.
const STRETCH: u64 = 512;

pub(super) enum Stop {
    Budget,
    TooManyMoves,
}

impl From<TooManyMoves> for Stop {
    fn from(_: TooManyMoves) -> Self {
        Self::TooManyMoves
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<G: Geometry> {
    pub position: Position<G>,
    pub balance: Balance,
    /// Plies from the root.
    pub height: i32,
    pub trail: Trail,
}

impl<G: Geometry> Node<G> {
    /// Searches a child, and gives its score for the side to move here.
    #[inline(always)]
    pub fn score_of(
        &self,
        child: &Self,
        (alpha, beta): (i32, i32),
        search: impl FnOnce(i32, i32) -> Result<i32, Stop>,
    ) -> Result<i32, Stop> {
        let moves_again = child.position.turn() == self.position.turn();
        let (alpha, beta) = if moves_again { (alpha, beta) } else { (-beta, -alpha) };
        let score = search(alpha, beta)?;
        Ok(if moves_again { score } else { -score })
    }
}

pub(super) struct Tree<'a, G: Geometry> {
    pub referee: Referee<'a, G>,
    pub evaluator: &'a Evaluator<G>,
    pub table: &'a mut TranspositionTable,
    pub ordering: &'a mut Ordering<G>,
    pub history: &'a mut History,
    /// The moves at each height.
    pub lists: &'a mut Vec<Moves<G>>,
    pub oversight: Oversight,
    pub salt: u64,
    pub noise: i32,
    pub without: Option<Feature>,
    /// Whether a move that loses material is seldom good. It often is under a mission's goal, or where pieces are a burden.
    pub is_about_material: bool,
    /// Whether a move can gain little besides material, since there is no goal that it could bring nearer or foil.
    pub is_calm: bool,
    pub halts: &'a dyn Fn() -> bool,
    /// Moves played.
    pub nodes: u64,
    pub budget: u64,
    /// When to look at the budget and the signal again.
    pub checkpoint: u64,
}

impl<G: Geometry> Tree<'_, G> {
    #[inline(always)]
    pub fn uses(&self, feature: Feature) -> bool {
        self.without != Some(feature)
    }

    /// Counts a move that is about to be played.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.checkpoint {
            self.pass_checkpoint()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn pass_checkpoint(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.budget || (self.nodes > 0 && (self.halts)()) {
            return Err(Stop::Budget);
        }
        self.checkpoint = self.budget.min(self.nodes + STRETCH);
        Ok(())
    }

    /// Turns a copy of `node` into the node after a move. It gives the move's score if that ends the game.
    #[inline(always)]
    pub fn play(&self, node: &Node<G>, mv: Move<G>, child: &mut Node<G>) -> Option<i32> {
        child.height = node.height + 1;
        let mover = self.evaluator.placement.play(self.referee.rules, &mut child.position, &mut child.balance, mv);
        child.trail = node.trail.then(node.position.turn(), mover, mv);
        let outcome = self.referee.sudden_end(mover, mv, &child.position)?;
        Some(self.value(outcome, node.position.turn(), child.height))
    }

    #[inline(always)]
    pub fn make_room(&mut self, node: &Node<G>) -> usize {
        let height = node.height as usize;
        if height >= self.lists.len() {
            self.lists.resize_with(height + 1, Moves::default);
        }
        height
    }

    #[inline(always)]
    pub fn generate(&mut self, node: &Node<G>, scope: Scope) -> Result<&Moves<G>, Stop> {
        let height = self.make_room(node);
        self.lists[height].generate(self.referee.rules, &node.position, scope)?;
        Ok(&self.lists[height])
    }

    /// A game that has ended this many plies from the root, for one side.
    fn value(&self, outcome: Outcome, side: Side, height: i32) -> i32 {
        match outcome.half_points(side) {
            0 => height - WIN,
            2 => WIN - height,
            _ => USEFUL_DRAW * self.referee.taste_for_draws(side),
        }
    }

    pub fn value_without_moves(&self, node: &Node<G>) -> Result<i32, Stop> {
        Ok(self.value(self.referee.without_moves(&node.position)?, node.position.turn(), node.height))
    }

    /// The score of a position that is drawn by a limit, or has been seen before.
    #[inline(always)]
    pub fn drawn(&mut self, node: &Node<G>, hash: u64) -> Result<Option<i32>, Stop> {
        if let Some(draw) = self.referee.by_limits(&node.position, hash, self.history) {
            let is_stuck = self.generate(node, Scope::All)?.is_empty();
            return Ok(Some(if is_stuck {
                self.value_without_moves(node)?
            } else {
                self.value(draw, node.position.turn(), node.height)
            }));
        }
        Ok(if self.history.has(hash, 1) { self.repeated(node, hash) } else { None })
    }

    /// Under a move limit a repetition ends nothing, so it is no refuge for the side that a draw serves.
    /// The other side wastes its moves by one, and would run out of them if it went on.
    fn repeated(&self, node: &Node<G>, hash: u64) -> Option<i32> {
        if self.referee.rules.settings.repeating_loses {
            return None;
        }
        let taste = self.referee.taste_for_draws(node.position.turn());
        match self.referee.has_move_limit() {
            true => (taste > 0).then(|| if self.history.has(hash, 2) { USEFUL_DRAW } else { USEFUL_REPETITION }),
            false => Some(USEFUL_REPETITION * taste),
        }
    }

    /// The position's name in the table. Near the last ply, the plies that are left belong to it.
    #[inline(always)]
    pub fn key(&self, node: &Node<G>, hash: u64) -> u64 {
        let left = self.referee.horizon.min(self.referee.draws.ply_limit).saturating_sub(node.position.ply());
        hash ^ u64::from(left.min(16)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// A position's score without a search. It is rough if it lies far outside the window.
    #[inline(always)]
    pub fn evaluate(&self, node: &Node<G>, hash: u64, (alpha, beta): (i32, i32)) -> i32 {
        let doubt = (alpha - margins::LAZY_EVALUATION, beta + margins::LAZY_EVALUATION);
        self.evaluator.score(self.referee.rules, &node.position, node.balance, doubt) + self.noise_in(hash)
    }

    #[inline(always)]
    pub fn noise_in(&self, hash: u64) -> i32 {
        let roll = (hash.wrapping_mul(self.salt) >> 48) as i32;
        ((roll * (2 * self.noise + 1)) >> 16) - self.noise
    }
}
