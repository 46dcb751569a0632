//! The move generator: forced captures, the check rule, and the moves that tables give.

use super::moves::{Moves, Scope, TooManyMoves};
use super::{Move, Position, special};
use crate::board::{Bitboard, Square, lines};
use crate::rules::tables::group;
use crate::rules::{ForcedCapture, Rules};

hot! {
    pub(super) fn legal(out: &mut Moves, rules: &Rules, position: &Position, scope: Scope) -> Result<(), TooManyMoves> {
        out.reset(position.side(!position.turn));
        if position.has_lost_royals(position.turn) | position.has_lost_royals(!position.turn) {
            return Ok(());
        }
        let forced = rules.settings.forced_capture;
        let mut pass = if forced == ForcedCapture::No { scope } else { Scope::Captures };
        loop {
            unforced(out, rules, position, pass)?;
            if pass == scope || !out.is_empty() {
                break;
            }
            pass = scope;
        }
        if forced == ForcedCapture::Longest && pass == Scope::Captures {
            let longest = out.singles.iter().map(|mv| mv.victims.len()).max().unwrap_or(0);
            if longest > 1 {
                out.retain(|mv| mv.victims.len() == longest);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn unforced(out: &mut Moves, rules: &Rules, position: &Position, scope: Scope) -> Result<(), TooManyMoves> {
    let (us, them) = (position.side(position.turn), position.side(!position.turn));
    let free = rules.tables.board & !position.blocked() & Bitboard::all_if(scope == Scope::All);
    let royal = position.royals(position.turn).first().filter(|_| rules.settings.check);
    let irregular = position.group(group::IRREGULAR) & us;
    let odd_enemies = (position.group(group::STRIKES) | position.group(group::SHORT_JUMPS)) & them;

    // Checks and pins are found once, unless an odd enemy makes every move need a test.
    let masked_royal = royal.filter(|_| odd_enemies.is_empty());
    let (mut movers, mut allowed) = (us & !irregular, free | them);
    if let Some(royal) = masked_royal {
        (movers, allowed) = guard_royal(out, rules, position, royal, movers, allowed);
    }
    regular(out, rules, position, movers, allowed);

    let trusted = out.singles.len();
    special::add(out, rules, position, free)?;
    if let Some(royal) = royal {
        if masked_royal.is_none() || (out.singles.len() > trusted) {
            drop_illegal(out, rules, position, masked_royal.map(|_| trusted))?;
        }
        if position.castling.any() {
            special::castle(out, rules, position, royal, free)?;
        }
    } else if position.castling.any() {
        for royal in position.royals(position.turn) {
            special::castle(out, rules, position, royal, free)?;
        }
    }
    Ok(())
}

/// Plays moves to see whether they expose the royal: all, or the singles from `trusted` on.
fn drop_illegal(
    out: &mut Moves,
    rules: &Rules,
    position: &Position,
    trusted: Option<usize>,
) -> Result<(), TooManyMoves> {
    let mut failure = Ok(());
    let mut visited = std::mem::take(&mut out.visited);
    let mut is_legal = |mv: Move| {
        let exposed =
            failure.and_then(|()| position.after(rules, mv).royal_is_exposed(rules, position.turn, &mut visited));
        !exposed.inspect_err(|&error| failure = Err(error)).unwrap_or(true)
    };
    match trusted {
        Some(trusted) => out.singles.extract_if(trusted.., |mv| !is_legal(*mv)).for_each(drop),
        None => out.retain(is_legal),
    }
    out.visited = visited;
    failure
}

/// Adds the moves of the royal and of pinned pieces. Returns the other movers, and where they may go.
#[inline(always)]
fn guard_royal(
    out: &mut Moves,
    rules: &Rules,
    position: &Position,
    royal: Square,
    mut movers: Bitboard,
    open: Bitboard,
) -> (Bitboard, Bitboard) {
    let enemy = !position.turn;
    let (them, blocked) = (position.side(enemy), position.blocked());
    let mut allowed = open;
    for checker in position.leapers_onto(rules, enemy, royal) {
        allowed &= checker.bit();
    }
    let mut pinners = Bitboard::EMPTY;
    for slider in position.sliders_facing(rules, enemy, royal) {
        let way = lines::between(royal, slider);
        let blockers = way & blocked;
        if blockers.is_empty() {
            allowed &= way | slider.bit();
        } else if blockers.without_first().is_empty() && (blockers & movers).any() {
            pinners |= slider.bit();
        }
    }
    for pinner in pinners {
        let way = lines::between(royal, pinner);
        movers &= !way;
        pinned(out, rules, position, way & blocked, allowed & (way | pinner.bit()));
    }
    if movers.contains(royal) {
        movers ^= royal.bit();
        let (quiet, capture) =
            rules.pattern(position.turn, position.kind_on(royal)).targets(royal, blocked, position.walls);
        let targets = ((quiet & !them) | (capture & them)) & open;
        if targets.any() {
            out.add_from(royal, targets & !position.plain_attacks(rules, enemy, blocked ^ royal.bit()));
        }
    }
    (movers, allowed)
}

#[inline(never)]
fn pinned(out: &mut Moves, rules: &Rules, position: &Position, piece: Bitboard, allowed: Bitboard) {
    regular(out, rules, position, piece, allowed);
}

/// Adds the steps, leaps and slides of `movers` that end on `allowed`, which holds free squares and enemies.
#[inline(always)]
fn regular(out: &mut Moves, rules: &Rules, position: &Position, movers: Bitboard, allowed: Bitboard) {
    let tables = &rules.tables.sides[position.turn.index()];
    let blocked = position.blocked();
    let (free, prey) = (allowed & !blocked, allowed & blocked);

    for (stepper, &members) in tables.steppers.iter().zip(&position.groups[group::STEPPERS..]) {
        let pieces = members & movers;
        if pieces.is_empty() {
            continue;
        }
        for step in &stepper.steps {
            let halfway = (pieces & step.lame_from).rotated(step.half_shift) & !blocked;
            let quiet = (pieces & step.quiet_from).rotated(step.shift) | halfway.rotated(step.half_shift);
            let targets = (quiet & free) | ((pieces & step.capture_from).rotated(step.shift) & prey);
            out.add_shifted(step.shift, targets & !stepper.promotion_zone);
            for to in targets & stepper.promotion_zone {
                let from = Square::from_index(to.index().wrapping_sub(step.shift.into()));
                special::push(&mut out.singles, rules, position, stepper.kind, Move::new(from, to, to.bit() & prey));
            }
        }
    }
    let reach = |from: Square| &tables.reach[position.kind_on(from).index()][from.index()];
    let slides = |from: Square| (reach(from).slide_quiet & free) | (reach(from).slide_capture & prey);
    for from in position.group(group::LEAPS) & movers {
        out.add_from(from, (reach(from).leap_quiet & free) | (reach(from).leap_capture & prey));
    }
    for from in position.group(group::DIAGONAL) & movers {
        out.add_from(from, lines::diagonal(from, blocked) & slides(from));
    }
    for from in position.group(group::STRAIGHT) & movers {
        out.add_from(from, lines::straight(from, blocked) & slides(from));
    }
}
