//! Attacks on a royal where a blast, a flank, a push, health or immunity may decide them: captures are tried out.

use super::effect::Observer;
use super::{Moves, Position, Scope, TooManyMoves};
use crate::board::{Bitboard, Geometry, Side, Square, lines};
use crate::rules::{Kind, Mechanics, Rules};

impl<G: Geometry> Position<G> {
    /// The pieces of both sides that explode when they are taken.
    #[inline(always)]
    pub(super) fn exploders(&self, rules: &Rules<G>) -> Bitboard<G> {
        let candidates = self.extras.guarded & Bitboard::all_if(rules.tables.explosion_sources.is_some());
        candidates.iter().filter(|&at| rules.tables.traits[self.kind_on(at).index()].explodes).collect()
    }

    /// Some royals with the exploders that lead to them, and the squares on which one more would join that trail.
    #[inline(always)]
    pub(super) fn powder_trail(
        &self,
        rules: &Rules<G>,
        royals: Bitboard<G>,
        exploders: Bitboard<G>,
    ) -> (Bitboard<G>, Bitboard<G>) {
        let (mut trail, mut around, mut fresh) = (royals, Bitboard::EMPTY, royals);
        while let Some(sources) = rules.tables.explosion_sources.as_ref().filter(|_| fresh.any()) {
            around = fresh.iter().fold(around, |all, at| all | sources[at.index()]);
            fresh = around & exploders & !trail;
            trail |= fresh;
        }
        (trail, around)
    }

    /// Whether the other side has a capture, legal or not, in which a royal of this one falls.
    #[inline(always)]
    pub(super) fn royal_could_fall(&self, rules: &Rules<G>, side: Side) -> Result<bool, TooManyMoves> {
        let fuses = fuses_at_risk(self, rules, side)?;
        if fuses.is_empty() { Ok(false) } else { try_captures(self, rules, side, fuses) }
    }
}

hot!(
    /// At least those pieces of a side that could be struck, and might take a royal with them.
    fn fuses_at_risk<G: Geometry>(
        position: &Position<G>,
        rules: &Rules<G>,
        side: Side,
    ) -> Result<Bitboard<G>, TooManyMoves> {
        let (tables, own, royals) = (&rules.tables.sides[(!side).index()], position.side(side), position.royals(side));
        let fuses = match (&tables.blast_sources, rules.tables.explosion_sources.is_some()) {
            _ if royals.is_empty() => royals,
            (Some(_), true) => own,
            (Some(sources), false) => royals.iter().fold(royals, |all, royal| all | sources[royal.index()]) & own,
            (None, true) if position.has(Mechanics::FAR_ATTACKS) => royals | (own & position.exploders(rules)),
            (None, true) => own & position.powder_trail(rules, royals, position.exploders(rules)).0,
            (None, false) => royals,
        };
        // A pusher, or the friend against which a piece is flanked, stands beside it.
        let thrusts = rules.tables.pushes || !tables.flanks.is_empty();
        let mut at_risk = Bitboard::EMPTY;
        for fuse in fuses {
            if (thrusts && (lines::ring(fuse) & position.side(!side)).any())
                || position.is_attacked(rules, !side, fuse)?
            {
                at_risk |= fuse.bit();
            }
        }
        Ok(at_risk)
    }
);

#[inline(never)]
fn try_captures<G: Geometry>(
    position: &Position<G>,
    rules: &Rules<G>,
    side: Side,
    fuses: Bitboard<G>,
) -> Result<bool, TooManyMoves> {
    let (mut theirs, mut captures) = (*position, Moves::default());
    (theirs.state.turn, theirs.state.en_passant) = (!side, None);
    captures.list_unchecked(rules, &theirs, theirs.side(!side), Scope::Captures)?;
    let mut aimed = captures.iter().filter(|mv| (mv.victims & fuses).any());
    Ok(aimed.any(|mv| theirs.preview(rules, mv, Mourner { rules, side, mourns: false }).mourns))
}

/// Watches for the fall of a side's royal.
struct Mourner<'a, G: Geometry> {
    rules: &'a Rules<G>,
    side: Side,
    mourns: bool,
}

impl<G: Geometry> Observer<G> for Mourner<'_, G> {
    fn remove(&mut self, side: Side, kind: Kind, _: Square<G>) {
        self.mourns |= side == self.side && self.rules.piece(kind).is_royal();
    }

    fn put(&mut self, _: Side, _: Kind, _: Square<G>) {}

    fn relocate(&mut self, _: Side, _: Kind, _: Square<G>, _: Square<G>, _: Kind) {}
}
