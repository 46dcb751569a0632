//! What rules a mission out before any game.

use super::terrain::Ground;
use crate::board::Bitboard;
use crate::game::Goal;
use crate::study::{Proof, faults, solve};
use crate::{Error, Game, Mission, Position, Rules};

/// A mission must not be decided within this many of the player's moves.
pub(super) const TOO_QUICK: u16 = 2;
const PROOF_NODES: u64 = 200_000;

/// Whether two layouts share over half of the pieces of either, each on its square, with or without the terrain.
pub(super) fn are_alike(one: &Position, other: &Position, counts_terrain: bool) -> bool {
    let shared = one.pieces().filter(|&(square, side, kind)| other.piece_on(square) == Some((side, kind))).count();
    let (shared, sizes) = (shared as u32, [one, other].map(|layout| layout.occupied().len()));
    let [first, second] = [one, other].map(Ground::of);
    let shared_ground: u32 =
        first.0.iter().zip(second.0).map(|(&own, other): (&Bitboard, _)| (own & other).len()).sum();
    let whole = (sizes[0] + first.squares().len()).min(sizes[1] + second.squares().len());
    2 * shared > sizes[0].min(sizes[1]) || (counts_terrain && 2 * (shared + shared_ground) > whole)
}

/// Whether neither side could take a piece at once.
pub(super) fn is_calm(rules: &Rules, start: &Position) -> bool {
    [*start, start.passed(rules)].into_iter().all(|position| {
        let mut is_calm = true;
        Game::new(rules, position, None).map(|game| game.moves().each_capture(|_| is_calm = false)).is_ok() && is_calm
    })
}

/// Whether it is a game without a flaw, which no quick win settles.
pub(super) fn is_sound(rules: &Rules, mission: &Mission) -> bool {
    let judge = || -> Result<bool, Error> {
        Ok(faults::of_mission(rules, mission)?.is_empty()
            && match solve(rules, mission, TOO_QUICK, PROOF_NODES)?.proof {
                Proof::Win { .. } => mission.objective.goal == Goal::Survive,
                Proof::NoWin { .. } => mission.objective.goal != Goal::Survive,
                Proof::Unknown { .. } => true,
            })
    };
    // A layout with more moves than can be listed is no loss.
    mission.objective.can_start_from(rules, &mission.start) && judge().unwrap_or(false)
}
