//! The move generator: forced captures, and the moves that tables give.

use super::check::Guard;
use super::moves::{Moves, TooManyMoves};
use super::{Move, Position, special};
use crate::board::{Bitboard, Quad, Square, lines};
use crate::rules::tables::group;
use crate::rules::{ForcedCapture, Rules, Steps};

hot!(
    /// Lists the captures, and the other moves too if `QUIET`.
    pub(super) fn legal<const QUIET: bool>(
        out: &mut Moves,
        rules: &Rules,
        position: &Position,
    ) -> Result<(), TooManyMoves> {
        out.reset(position.side(!position.turn));
        if position.side_without_royals().is_some() {
            return Ok(());
        }
        let mut takers = position.odd_takers(rules, position.turn);
        if !QUIET {
            return captures(out, rules, position, takers);
        }
        if rules.settings.forced_capture != ForcedCapture::No {
            if rules.tables.displaces || takers.any() {
                forced_captures(out, rules, position, takers)?;
            }
            if !out.is_empty() {
                return Ok(());
            }
            takers = Bitboard::EMPTY;
        }
        unforced(out, rules, position, rules.tables.board & !position.blocked(), takers)
    }
);

hot!(
    /// It stands apart, since two generators in one function crowd each other out of the registers.
    fn forced_captures(
        out: &mut Moves,
        rules: &Rules,
        position: &Position,
        takers: Bitboard,
    ) -> Result<(), TooManyMoves> {
        captures(out, rules, position, takers)
    }
);

#[inline(always)]
fn captures(out: &mut Moves, rules: &Rules, position: &Position, takers: Bitboard) -> Result<(), TooManyMoves> {
    unforced(out, rules, position, Bitboard::EMPTY, takers)?;
    if rules.settings.forced_capture == ForcedCapture::Longest {
        out.keep_longest();
    }
    Ok(())
}

/// Adds the captures, and the moves onto `free`. Of the pieces with odd captures, only `takers` are asked.
#[inline(always)]
fn unforced(
    out: &mut Moves,
    rules: &Rules,
    position: &Position,
    free: Bitboard,
    takers: Bitboard,
) -> Result<(), TooManyMoves> {
    let (us, them) = (position.side(position.turn), position.side(!position.turn));
    let royal = position.royals(position.turn).first().filter(|_| rules.settings.check);
    let irregular = position.group(group::IRREGULAR) & us;
    let mut guard = Guard::none(us, free | them);
    if let Some(royal) = royal {
        guard.protect(out, rules, position, royal);
    }
    if rules.tables.displaces || free.any() {
        regular(out, rules, position, guard.unpinned & !irregular, (guard.allowed & free, guard.allowed & them));
    }
    special::add(out, rules, position, irregular | takers, free, (guard.unpinned, guard.allowed))?;
    if let Some(royal) = royal {
        guard.drop_illegal(out, rules, position, royal)?;
    }
    if (position.castling & us).any() && free.any() {
        for royal in position.royals(position.turn) {
            special::castle(out, rules, position, royal, free, guard.danger)?;
        }
    }
    Ok(())
}

/// Adds the steps, leaps and slides of `movers` that end on a `free` square or take `prey`.
#[inline(always)]
pub(super) fn regular(
    out: &mut Moves,
    rules: &Rules,
    position: &Position,
    movers: Bitboard,
    (free, prey): (Bitboard, Bitboard),
) {
    let (tables, blocked) = (&rules.tables.sides[position.turn.index()], position.blocked());
    // Counted here and not in `out`, so that the counts stay in registers.
    let mut filled = out.filled;
    for steps in &tables.steps {
        let pieces = position.group(steps.group) & movers;
        if pieces.is_empty() {
            continue;
        }
        let mut quiet = (steps.quiet_from & pieces).rotated(&steps.shifts);
        if steps.are_lame {
            let halfway = (steps.lame_from & pieces).rotated(&steps.half_shifts) & !blocked;
            quiet = quiet | halfway.rotated(&steps.half_shifts);
        }
        let targets = (quiet & free) | ((steps.capture_from & pieces).rotated(&steps.shifts) & prey);
        // Without a store to aim at, the compiler uses no vectors here, and takes twice the instructions.
        let plain = targets & !steps.promotion_zone;
        for (&targets, back) in std::hint::black_box(&plain).0.iter().zip(steps.shifts.down) {
            out.add_shifted(&mut filled, back, targets);
        }
        if (targets.union() & steps.promotion_zone).any() {
            promote(&mut out.singles, rules, position, steps, &targets);
        }
    }
    let reach = |from: Square| &tables.reach[position.kind_on(from).index()][from.index()];
    let slides = |from: Square| (reach(from).slide_quiet & free) | (reach(from).slide_capture & prey);
    for from in position.group(group::LEAPS) & movers {
        out.add_at(&mut filled, from, (reach(from).leap_quiet & free) | (reach(from).leap_capture & prey));
    }
    for from in position.group(group::DIAGONAL) & movers {
        out.add_at(&mut filled, from, lines::diagonal(from, blocked) & slides(from));
    }
    for from in position.group(group::STRAIGHT) & movers {
        out.add_at(&mut filled, from, lines::straight(from, blocked) & slides(from));
    }
    out.filled = filled;
}

#[inline(never)]
fn promote(singles: &mut Vec<Move>, rules: &Rules, position: &Position, steps: &Steps, targets: &Quad) {
    for (&targets, back) in targets.0.iter().zip(steps.shifts.down) {
        for to in targets & steps.promotion_zone {
            let from = Square::from_index(to.index() + back as usize);
            special::push(singles, rules, position, steps.kind, Move::new(from, to, to.bit() & position.occupied()));
        }
    }
}
