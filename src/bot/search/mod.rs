//! Alpha-beta search with iterative deepening. It is limited by nodes or depth, and knows no clock.

mod alpha_beta;
mod history;
mod margins;
mod ordering;
mod oversight;
mod picker;
mod quiescence;
mod root;
mod see;
mod selectivity;
mod settings;
mod tactics;
mod transposition;
mod tree;

pub(crate) use root::Finding;
pub(crate) use settings::{DEEPEST, Feature, SearchSettings};

use super::eval::{Evaluator, WIN, in_listed_values};
use super::{Bot, BotError, Values, interrupt};
use crate::board::Geometry;
use crate::game::{Game, History, Move, Moves, TooManyMoves, Win};
use crate::rules::Condition;
use crate::stats::Dice;
use history::Trail;
use ordering::Ordering;
use oversight::Oversight;
use transposition::TranspositionTable;
use tree::{Node, Stop, Tree};

pub(crate) struct Searcher<G: Geometry> {
    pub settings: SearchSettings,
    evaluator: Evaluator<G>,
    table: TranspositionTable,
    ordering: Ordering<G>,
    history: History,
    lists: Vec<Moves<G>>,
    roots: Vec<Move<G>>,
    /// Hundredths of a pawn for one unit of listed value.
    unit: f64,
    /// Drawn once a game, so that a position keeps its noise.
    salt: Option<u64>,
}

impl<G: Geometry> Searcher<G> {
    pub fn new(game: &Game<G>, settings: SearchSettings) -> Self {
        let rules = game.rules();
        let values = settings.values.clone().unwrap_or_else(|| Values::listed(rules));
        Self {
            evaluator: Evaluator::taught(game, &values, settings.lesson.as_ref()),
            table: TranspositionTable::default(),
            ordering: Ordering::default(),
            history: History::default(),
            lists: Vec::new(),
            roots: Vec::new(),
            unit: values.unit(rules),
            salt: None,
            settings,
        }
    }

    /// Deepens until a limit is reached, or the run is stopped. An only move is not searched, and has no score.
    pub fn find(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Finding<G>, TooManyMoves> {
        let deepest = if game.moves().len() > 1 { DEEPEST } else { 0 };
        self.think(game, dice, &[], deepest, &interrupt::is_requested, &mut |_| {})
    }

    /// Chooses `among` some moves, or among all if none is given, and goes no further than `deepest`.
    /// It asks often whether it `halts` early.
    pub fn think(
        &mut self,
        game: &Game<G>,
        dice: &mut Dice,
        among: &[Move<G>],
        deepest: u8,
        halts: &dyn Fn() -> bool,
        after_each_depth: &mut dyn FnMut(&Finding<G>),
    ) -> Result<Finding<G>, TooManyMoves> {
        let oversight = Oversight::new(&self.settings, game.position().turn(), dice);
        self.table.fit(self.settings.nodes.unwrap_or_else(|| 32 << self.settings.depth.unwrap_or(DEEPEST).min(20)));
        if oversight.has_gaps() {
            self.table.forget();
        }
        let mut roots = std::mem::take(&mut self.roots);
        roots.clear();
        roots.extend(game.moves().iter().filter(|mv| among.is_empty() || among.contains(mv)));
        // A player who sees none of the moves must still make one.
        if roots.iter().any(|&mv| oversight.sees(game.position(), mv)) {
            roots.retain(|&mv| oversight.sees(game.position(), mv));
        }
        // Lots are drawn among equal moves: the first best one is played.
        dice.shuffle(&mut roots);
        roots.sort_by_key(|&mv| -self.evaluator.gain(game.rules(), game.position(), mv));
        let mut finding = Finding { best: roots.first().copied().unwrap_or_default(), ..Finding::default() };

        let deepest = deepest.min(if oversight.is_hasty() { 1 } else { self.settings.depth.unwrap_or(DEEPEST) });
        let budget = self.settings.nodes.unwrap_or(u64::MAX);
        let (mut tree, root) = self.tree(game, oversight, dice, halts);
        for depth in 1..=deepest {
            // Even the smallest budget looks at every move once, unless the captures are endless.
            tree.budget = if depth == 1 { budget.max(20_000) } else { budget };
            tree.checkpoint = 0;
            let result = root::deepen(&mut tree, &root, &mut roots, depth.into(), &mut finding);
            finding.nodes = tree.nodes;
            match result {
                Err(Stop::TooManyMoves) => return Err(TooManyMoves),
                Err(Stop::Budget) => break,
                Ok(()) => finding.depth = depth,
            }
            if depth == 1 {
                let (position, placement) = (game.position(), &tree.evaluator.placement);
                let improvement = |mv: Move<G>| placement.improvement(position.turn(), position.mover(mv), mv);
                roots[1..].sort_by_key(|&mv| if mv.is_quiet() { -improvement(mv) / 8 } else { i32::MIN });
            }
            after_each_depth(&finding);
            if finding.plies_to_win().is_some_and(|plies| plies.abs() <= depth.into()) {
                break;
            }
        }
        self.roots = roots;
        Ok(finding)
    }

    fn tree<'a>(
        &'a mut self,
        game: &'a Game<G>,
        oversight: Oversight,
        dice: &mut Dice,
        halts: &'a dyn Fn() -> bool,
    ) -> (Tree<'a, G>, Node<G>) {
        self.history.follow(&game.history);
        self.ordering.close(0);
        let balance = self.evaluator.balance(game.position());
        let root = Node { position: *game.position(), balance, height: 0, trail: Trail::default() };
        let (referee, is_giveaway) = (&game.referee, game.rules().settings.is_giveaway());
        // A mission's goal may be a move away from the start. A game's own ways to win are seldom so near.
        let is_remote =
            |win: &Win<G>| referee.objective.is_none() && !matches!(win.condition, Condition::Capture { .. });
        let is_about_material = referee.wins.iter().all(is_remote) && !is_giveaway;
        let tree = Tree {
            referee: game.referee.clone(),
            evaluator: &self.evaluator,
            table: &mut self.table,
            ordering: &mut self.ordering,
            history: &mut self.history,
            lists: &mut self.lists,
            oversight,
            salt: *self.salt.get_or_insert_with(|| dice.bits() | 1),
            noise: self.settings.noise.into(),
            without: self.settings.without,
            is_about_material,
            is_calm: is_about_material && referee.wins.is_empty(),
            halts,
            nodes: 0,
            checkpoint: 0,
            budget: u64::MAX,
        };
        (tree, root)
    }
}

impl<G: Geometry> Bot<G> for Searcher<G> {
    fn new_game(&mut self) {
        self.table.forget();
        self.ordering.forget();
        self.history.truncate(0);
        self.salt = None;
    }

    fn choose(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Move<G>, BotError> {
        let best = self.find(game, dice)?.best;
        interrupt::check().map(|()| best)
    }

    /// In listed values, at the depth that the limits allow. A proven win is about a million.
    fn scores(&mut self, game: &Game<G>, dice: &mut Dice) -> Result<Vec<f64>, BotError> {
        let (depth, unit) = (self.find(game, dice)?.depth.max(1), self.unit);
        let budget = self.settings.nodes.map_or(u64::MAX, |nodes| nodes.saturating_mul(1000).max(1_000_000));
        let (mut tree, root) = self.tree(game, Oversight::NONE, dice, &|| false);
        tree.budget = budget;
        let score = |mv| match tree.explore(&root, mv, depth.into(), None, (-WIN, WIN)) {
            Ok(score) => Ok(in_listed_values(score, unit)),
            Err(_) => Err(TooManyMoves.into()),
        };
        game.moves().iter().map(score).collect()
    }
}
