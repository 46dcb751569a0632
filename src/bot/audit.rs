//! What the tests of invariants need to see of the bots' insides.

use super::eval::Evaluator;
use super::{Player, Values};
use crate::board::Geometry;
use crate::game::{Game, Move, Moves, Position, Scope};
use crate::rules::{Kind, Rules};
use crate::stats::Dice;

/// The first ply of a game after which the running evaluation differs from one that is worked out afresh.
pub fn first_wrong_evaluation(game: &Game) -> Option<usize> {
    let (evaluator, mut position) = (Evaluator::new(game, &Values::listed(game.rules())), *game.start());
    let mut running = evaluator.placement.total(&position);
    game.played().iter().position(|&mv| {
        evaluator.placement.play(game.rules(), &mut position, &mut running, mv);
        running != evaluator.placement.total(&position)
    })
}

/// What the rules alone suggest for a kind, in hundredths of a pawn.
pub fn estimated_value(rules: &Rules, kind: Kind) -> i32 {
    Values::estimated(rules).of(kind)
}

/// The moves that a quiescence search is given.
pub fn captures(rules: &Rules, position: &Position) -> Vec<Move> {
    let mut moves = Moves::default();
    moves.generate(rules, position, Scope::Captures).map_or(Vec::new(), |()| moves.iter().collect())
}

/// Whether a search takes it on trust that the side to move has a move. It never asks once a last royal is gone.
pub fn surely_moves(rules: &Rules, position: &Position) -> bool {
    let is_checked = rules.settings.check && position.royal_is_attacked(rules, position.turn()) != Ok(false);
    position.side_without_royals().is_none() && position.surely_moves(rules, is_checked)
}

/// The moves of a built-in player against itself, thought out on the wide grid, and on the narrow one.
pub fn self_play(player: &Player, wide: &Game) -> [Option<Vec<Move>>; 2] {
    let narrow = wide.rules().narrow().and_then(|rules| wide.on(rules).ok());
    [Some(play_out(player, wide.clone())), narrow.map(|game| play_out(player, game))]
}

fn play_out<G: Geometry>(player: &Player, mut game: Game<G>) -> Vec<Move> {
    let (mut bot, mut dice) = (player.built_in_bot(&game), Dice::new(1));
    while game.outcome().is_none() && bot.choose(&game, &mut dice).is_ok_and(|mv| game.play(mv).is_ok()) {}
    game.played().iter().map(|mv| mv.on()).collect()
}
