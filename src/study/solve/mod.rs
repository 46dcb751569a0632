//! Proofs that a mission can be cleared against every defence, or that it cannot.

mod prover;

use crate::board::{Geometry, on_geometry};
use crate::game::{Goal, TooManyMoves};
use crate::{Error, Game, Mission, Move, Rules};
use prover::{Halt, Prover};

/// The deepest proof that may be asked for.
pub(crate) const MOST_MOVES_TO_SOLVE: u16 = 200;

/// What was proved of a mission. Moves are the player's turns, counted as `move_limit` counts them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// No shorter forced win exists. The line shows it against the longest defence.
    /// For `survive`, `moves` is the number of moves survived.
    Win { moves: u16, line: Vec<Move> },
    /// There is no forced win within `moves`. For `survive`, the line shows the quickest forced loss.
    NoWin { moves: u16, line: Vec<Move> },
    /// The budget ran out. Neither a forced win nor, for `survive`, a forced loss comes within `settled` moves.
    Unknown { settled: u16 },
}

/// A proof, and the positions that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub proof: Proof,
    pub nodes: u64,
}

/// Looks for the shortest forced win, within `moves` and within the mission's own limit.
///
/// ```
/// use evenmatch::study::{Proof, solve};
/// let campaign = evenmatch::Campaign::built_in()?;
/// let solution = solve(&campaign.rules, &campaign.missions[0], 1, 100_000)?;
/// assert!(matches!(solution.proof, Proof::NoWin { .. }));
/// # Ok::<(), evenmatch::Error>(())
/// ```
pub fn solve(rules: &Rules, mission: &Mission, moves: u16, budget: u64) -> Result<Solution, Error> {
    on_geometry!(rules.fastest(), |rules| solve_on(rules, mission, moves, budget))
}

fn solve_on<G: Geometry>(rules: &Rules<G>, mission: &Mission, moves: u16, budget: u64) -> Result<Solution, Error> {
    let limit = moves.min(mission.objective.move_limit.unwrap_or(moves)).clamp(1, MOST_MOVES_TO_SOLVE);
    let objective = mission.objective;
    // The draw limits are those of the mission's real games, which only a limit of its own switches off.
    let mut game = Game::new(rules, mission.start.on(), Some(objective))?;
    game.referee.horizon = objective.plies_for(limit, mission.start.turn());
    // Draws go to the defender, so in `survive` it is the opponent who has something to prove.
    let survives = objective.goal == Goal::Survive;
    let mut prover = Prover::new(&game, if survives { !objective.player } else { objective.player }, budget);
    for moves in 1..=limit {
        let plies = objective.plies_for(moves, mission.start.turn()).min(game.referee.draws.ply_limit);
        let (is_forced, nodes) = match prover.is_forced(plies) {
            Ok(is_forced) => (is_forced, prover.nodes()),
            Err(Halt::Budget) => return Ok(Solution { proof: Proof::Unknown { settled: moves - 1 }, nodes: budget }),
            Err(Halt::TooManyMoves) => return Err(TooManyMoves.into()),
        };
        if is_forced || (survives && moves == limit) {
            let line = prover.line(game, plies, is_forced)?.into_iter().map(Move::on).collect();
            let proof = if is_forced == survives { Proof::NoWin { moves, line } } else { Proof::Win { moves, line } };
            return Ok(Solution { proof, nodes });
        }
    }
    Ok(Solution { proof: Proof::NoWin { moves: limit, line: Vec::new() }, nodes: prover.nodes() })
}

/// The player's first moves that force a win within some moves, as far as the second. There is no answer
/// if the budget runs out. The player moves first, and the goal is not `survive`.
pub(super) fn winning_moves(
    rules: &Rules,
    mission: &Mission,
    moves: u16,
    budget: u64,
) -> Result<Option<Vec<Move>>, Error> {
    let (game, objective) = (Game::new(rules, mission.start, Some(mission.objective))?, mission.objective);
    let (mut prover, mut found) = (Prover::new(&game, objective.player, budget), Vec::new());
    for mv in game.moves().iter() {
        match prover.is_forced_after(mv, objective.plies_for(moves, objective.player)) {
            Ok(wins) => found.extend(wins.then_some(mv)),
            Err(Halt::Budget) => return Ok(None),
            Err(Halt::TooManyMoves) => return Err(TooManyMoves.into()),
        }
        if found.len() > 1 {
            break;
        }
    }
    Ok(Some(found))
}
