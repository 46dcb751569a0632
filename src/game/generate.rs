//! The move generator: forced captures, and the moves that tables give.

use super::check::{self, Guard};
use super::moves::{Filled, Moves, TooManyMoves};
use super::{Move, Position, special};
use crate::board::{Bitboard, Square, lines};
use crate::rules::tables::group;
use crate::rules::{ForcedCapture, Rules};

hot! {
    /// Lists the captures, and the other moves too if `QUIET`.
    pub(super) fn legal<const QUIET: bool>(out: &mut Moves, rules: &Rules, position: &Position) -> Result<(), TooManyMoves> {
        out.reset(position.side(!position.turn));
        if position.has_lost_royals(position.turn) | position.has_lost_royals(!position.turn) {
            return Ok(());
        }
        let forced = rules.settings.forced_capture;
        let mut takers = position.odd_takers(rules, position.turn);
        if !QUIET || forced != ForcedCapture::No {
            if rules.tables.displaces || takers.any() {
                unforced(out, rules, position, Bitboard::EMPTY, takers)?;
            }
            if forced == ForcedCapture::Longest && !out.singles.is_empty() {
                let longest = out.singles.iter().map(|mv| mv.victims.len()).max().unwrap_or(0);
                if longest > 1 {
                    out.filled = Filled::default();
out.singles.retain(|mv| mv.victims.len() == longest);
                }
            }
            if !QUIET || !out.is_empty() {
                return Ok(());
            }
            takers = Bitboard::EMPTY;
        }
        unforced(out, rules, position, rules.tables.board & !position.blocked(), takers)
    }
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
    if let Some(royal) = royal.filter(|_| !out.singles.is_empty() || guard.sensitive.any()) {
        check::drop_illegal(out, rules, position, royal, guard.sensitive)?;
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
    for (stepper, &members) in tables.steppers.iter().zip(&position.groups[group::STEPPERS..]) {
        let pieces = members & movers;
        if pieces.is_empty() {
            continue;
        }
        for step in &stepper.steps {
            let halfway = (pieces & step.lame_from).rotated(step.half_shift) & !blocked;
            let quiet = (pieces & step.quiet_from).rotated(step.shift) | halfway.rotated(step.half_shift);
            let targets = (quiet & free) | ((pieces & step.capture_from).rotated(step.shift) & prey);
            out.add_shifted(&mut filled, step.shift, targets & !stepper.promotion_zone);
            for to in targets & stepper.promotion_zone {
                let from = Square::from_index(to.index().wrapping_sub(step.shift.into()));
                special::push(&mut out.singles, rules, position, stepper.kind, Move::new(from, to, to.bit() & prey));
            }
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
