//! The moves that masks give, in batches.

use super::{Move, Moves, Position, singles};
use crate::board::{Bitboard, Geometry, Quad, Square, lines};
use crate::rules::{Rules, Steps, group};

/// Adds the steps, leaps and slides of `movers` that end on a `free` square or take `prey`.
#[inline(always)]
pub(super) fn regular<G: Geometry>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    movers: Bitboard<G>,
    blocked: Bitboard<G>,
    (free, prey): (Bitboard<G>, Bitboard<G>),
) {
    let tables = &rules.tables.sides[position.turn().index()];
    // Counted here and not in `out`, so that the counts stay in registers.
    let mut filled = out.filled;
    for steps in &tables.steps {
        let pieces = position.group(steps.group) & movers;
        if pieces.is_empty() {
            continue;
        }
        let mut quiet = (steps.quiet_from & pieces).shifted(&steps.shifts);
        if steps.are_lame {
            let halfway = (steps.lame_from & pieces).shifted(&steps.half_shifts) & !blocked;
            quiet = quiet | halfway.shifted(&steps.half_shifts);
        }
        let targets = (quiet & free) | ((steps.capture_from & pieces).shifted(&steps.shifts) & prey);
        // Without a store to aim at, the compiler uses no vectors here, and takes twice the instructions.
        let batched = targets & !steps.promotion_zone;
        for (&targets, back) in std::hint::black_box(&batched).0.iter().zip(steps.shifts.down) {
            out.add_shifted(&mut filled, back, targets);
        }
        if (targets.union() & steps.promotion_zone).any() {
            promote(&mut out.singles, rules, position, steps, &targets);
        }
    }
    let masks = |from: Square<G>| &tables.masks[position.kind_on(from).index()][from.index()];
    let slides = |from: Square<G>| (masks(from).slide_quiet & free) | (masks(from).slide_capture & prey);
    for from in position.group(group::LEAPS) & movers {
        out.add_at(&mut filled, from, (masks(from).leap_quiet & free) | (masks(from).leap_capture & prey));
    }
    for from in position.group(group::DIAGONAL) & movers {
        out.add_at(&mut filled, from, lines::bishop_attacks(from, blocked) & slides(from));
    }
    for from in position.group(group::STRAIGHT) & movers {
        out.add_at(&mut filled, from, lines::rook_attacks(from, blocked) & slides(from));
    }
    out.filled = filled;
}

#[inline(never)]
fn promote<G: Geometry>(
    list: &mut Vec<Move<G>>,
    rules: &Rules<G>,
    position: &Position<G>,
    steps: &Steps<G>,
    targets: &Quad<G>,
) {
    for (&targets, back) in targets.0.iter().zip(steps.shifts.down) {
        for to in targets & steps.promotion_zone {
            let from = Square::from_index(to.index() + back as usize);
            singles::push(list, rules, position, steps.kind, Move::new(from, to, to.bit() & position.occupied()));
        }
    }
}
