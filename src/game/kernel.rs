//! Steps, leaps, slides, strikes, drops and castling, under the check rule. Most games have no other moves.

use super::castling::castle;
use super::check::KingSafety;
use super::regular::regular;
use super::singles::{self, Trusted};
use super::{Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Geometry};
use crate::rules::{Mechanics, Rules, group};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    Captures,
}

/// The moves that are wanted.
#[derive(Clone, Copy)]
pub(super) struct Limits<G: Geometry> {
    /// Friends that may not move.
    pub idle: Bitboard<G>,
    /// Of the pieces with strikes, only these are asked.
    pub takers: Bitboard<G>,
    /// Where a move may end without taking.
    pub free: Bitboard<G>,
    /// What a step, a leap or a slide may take.
    pub prey: Bitboard<G>,
    pub castles: bool,
    pub drops: bool,
    /// Whether moves that expose the royal are left out.
    pub check: bool,
}

impl<G: Geometry> Limits<G> {
    /// Every capture on the board, and every move onto `free`.
    #[inline(always)]
    pub fn none(rules: &Rules<G>, position: &Position<G>, free: Bitboard<G>, takers: Bitboard<G>) -> Self {
        let (prey, check) = (position.side(!position.turn()), rules.settings.check);
        Self { idle: Bitboard::EMPTY, takers, free, prey, castles: free.any(), drops: false, check }
    }
}

/// Returns [`KingSafety::delicate`]. Unless `HINDERED`, the position has no terrain but walls, and no guarded or confined piece.
#[inline(always)]
pub(super) fn kernel<G: Geometry, const HINDERED: bool>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    limits: Limits<G>,
) -> Result<Bitboard<G>, TooManyMoves> {
    let (us, Limits { idle, takers, free, prey, .. }) = (position.turn(), limits);
    let movers = position.side(us) & !idle;
    let royal = position.royals(us).first().filter(|_| limits.check);
    let irregular = position.group(group::IRREGULAR) & movers;
    let mut safety = KingSafety::none(movers, free | prey);
    if let Some(royal) = royal {
        safety.protect::<HINDERED>(out, rules, position, royal, idle);
    }
    if rules.tables.displaces || free.any() {
        let obstacles = if HINDERED { position.obstacles() } else { position.blocked() };
        regular(
            out,
            rules,
            position,
            safety.unpinned & !irregular,
            obstacles,
            (safety.allowed & free, safety.allowed & prey),
        );
    }
    let trusted = Trusted { pieces: safety.unpinned, squares: safety.allowed };
    singles::add::<G, HINDERED>(out, rules, position, irregular | takers, free, trusted)?;
    singles::add_en_passant(out, rules, position, idle);
    if limits.drops {
        for (kind, _) in position.hand(us) {
            out.add_drops(kind, rules.tables.kind(us, kind).drop_zone & free & safety.allowed);
        }
    }
    if let Some(royal) = royal {
        safety.drop_illegal(out, rules, position, royal)?;
    }
    if (position.state.castling & position.side(us)).any() && limits.castles {
        let danger = safety.danger.filter(|_| !(HINDERED && position.has(Mechanics::INDIRECT_ATTACKS)));
        for royal in position.royals(us) & !idle {
            castle::<G, HINDERED>(out, rules, position, royal, free, danger)?;
        }
    }
    Ok(safety.delicate())
}
