//! How the pieces that promote stand to each other, to royals and to sliders.

use super::Tapered;
use super::placement::Placement;
use super::weights::{Term, Weights};
use crate::board::{Bitboard, Geometry, Side, Square, lines};
use crate::game::Position;
use crate::rules::group;

/// One side's score. `guarded` holds what its pawn-like pieces attack.
#[inline(always)]
pub(super) fn score<G: Geometry>(
    weights: &Weights,
    placement: &Placement<G>,
    position: &Position<G>,
    side: Side,
    guarded: Bitboard<G>,
    board: Bitboard<G>,
) -> Tapered {
    let (own, promoters) = (position.side(side), position.group(group::PROMOTES));
    let (pawns, men) =
        (own & promoters & !position.group(group::SHORT_JUMPS), own & promoters & position.group(group::SHORT_JUMPS));
    let passed = !(promoters & !own).ahead(!side).widened();
    let open_files = !(own & promoters).files() & board;
    let mut score = weights[Term::OpenFile] * (own & position.group(group::STRAIGHT) & open_files).len();

    let bound =
        own & position.group(group::DIAGONAL) & !position.group(group::STRAIGHT) & !position.group(group::LEAPS);
    score += weights[Term::BothColours] * ((bound & Bitboard::DARK).any() & (bound & !Bitboard::DARK).any());
    if let Some(royal) = position.royals(side).first() {
        let shelter = (lines::ring(royal) | lines::ring(royal).ahead_by_one(side)) & own & promoters;
        score += weights[Term::RoyalShelter] * shelter.len().min(3)
            + weights[Term::RoyalOpenFile] * (royal.bit().widened() & open_files).len();
    }
    if pawns.any() {
        score += weights[Term::PawnDoubled] * (pawns & pawns.ahead(side)).len()
            + weights[Term::PawnAlone] * (pawns & !(own & promoters).files().beside()).len()
            + weights[Term::PawnGuarded] * (pawns & guarded).len()
            + weights[Term::PawnAbreast] * (pawns & pawns.beside()).len();
    }
    if men.any() {
        score += weights[Term::ManBacked] * (men & own.ahead_by_one(side).beside()).len()
            + weights[Term::ManFree] * (men.ahead_by_one(side).beside() & board & !position.blocked()).len();
    }
    let mut runners = Tapered::default();
    for runner in own & promoters & passed {
        let weight = if men.contains(runner) {
            weights[Term::ManPassed]
        } else {
            passed_pawn(weights, position, side, runner, board)
        };
        runners += weight * placement.nearness(side, position.kind_on(runner), runner);
    }
    score + Tapered::new(runners.middle() / 256, runners.end() / 256)
}

#[inline(always)]
fn passed_pawn<G: Geometry>(
    weights: &Weights,
    position: &Position<G>,
    side: Side,
    pawn: Square<G>,
    board: Bitboard<G>,
) -> Tapered {
    let next = (pawn.bit().ahead_by_one(side) & board).first().unwrap_or(pawn);
    let gap = |side| position.royals(side).first().map_or(3, |royal| i32::from(royal.distance(next).min(5)));
    weights[Term::PawnPassed]
        + weights[Term::PawnPassedAndFree] * !position.blocked().contains(next)
        + weights[Term::PawnPassedEscort] * (3 - gap(side))
        + weights[Term::PawnPassedLead] * (gap(!side) - 3)
}
