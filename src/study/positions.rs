//! Positions from random games, against which a game's own code can be tested.

use crate::bot::any_move;
use crate::game::Moves;
use crate::game::{Outcome, Referee, Scope, TooManyMoves};
use crate::runner::Seeds;
use crate::{Campaign, Dice, Game, Mission, Move, Position, Rules};

/// Neighbouring positions test much the same moves, so a game gives only this many.
const PER_GAME: usize = 16;

/// A position in which the game goes on.
pub(crate) struct Sample<'c> {
    /// The mission whose layout the game began from.
    pub mission: &'c Mission,
    pub position: Position,
    pub moves: Vec<Successor>,
}

/// A legal move, and where it leads.
pub(crate) struct Successor {
    pub text: String,
    pub mv: Move,
    pub position: Position,
    /// Limits and repetition are left out, since they depend on the moves that came before.
    pub outcome: Option<Outcome>,
}

/// An endless row of positions. The games take the missions' layouts in turn, without their goals.
pub(crate) fn positions(campaign: &Campaign, seed: u64) -> impl Iterator<Item = Result<Sample<'_>, TooManyMoves>> {
    let (rules, seeds) = (&campaign.rules, Seeds::new(seed, &["positions"]));
    campaign.missions.iter().cycle().enumerate().flat_map(move |(number, mission)| {
        let mut dice = seeds.dice(number as u64);
        let start = mission.draw(rules, &mut dice);
        let first = (number < campaign.missions.len()).then_some(start);
        let later = drawn(rules, start, dice).into_iter().filter(move |&at| Some(at) != first);
        first
            .into_iter()
            .chain(later)
            .map(move |position| Ok(Sample { mission, position, moves: successors(rules, &position)? }))
    })
}

/// Some positions of one random game, in order. The last is always among them, since the endings are there.
fn drawn(rules: &Rules, start: Position, mut dice: Dice) -> Vec<Position> {
    let Ok(mut game) = Game::new(rules, start, None) else { return vec![start] };
    while game.outcome().is_none() && game.play(any_move(&game, &mut dice)).is_ok() {}
    // No text says how far a turn has come.
    let begins_turn = |position: &Position| position.last_mover() != position.turn();
    let mut positions: Vec<_> = game.turns().map(|(position, _)| position).filter(begins_turn).collect();
    let last = positions.pop().unwrap_or(start);
    dice.shuffle(&mut positions);
    positions.truncate(PER_GAME - 1);
    positions.sort_by_key(Position::ply);
    positions.push(last);
    positions
}

fn successors(rules: &Rules, position: &Position) -> Result<Vec<Successor>, TooManyMoves> {
    let (legal, referee) = (position.legal_moves(rules)?, Referee::new(rules, None, position.turn()));
    let mut replies = Moves::default();
    let successor = |mv: Move| {
        let mut after = *position;
        let mover = after.play(rules, mv);
        let mut outcome = referee.sudden_end(mover, mv, &after);
        // A side with too many moves to list has at least one.
        if outcome.is_none() && replies.generate(rules, &after, Scope::All).is_ok() && replies.is_empty() {
            outcome = Some(referee.without_moves(&after)?);
        }
        let outcome = outcome.or_else(|| referee.by_material(&after));
        Ok(Successor { text: mv.text_among(rules, position, &legal), mv, position: after, outcome })
    };
    legal.iter().map(successor).collect()
}
