//! The check rule for what the kernel cannot judge. A move that might expose the royal is played, and then tested.

use super::{Move, Moves, Position, TooManyMoves};
use crate::board::{Bitboard, Geometry, Square, lines};
use crate::rules::{Kind, Mechanics, Rules};

hot!(
    /// `delicate` is what the kernel found. Without it, the kernel has judged nothing.
    pub(super) fn drop_exposing<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        delicate: Option<Bitboard<G>>,
    ) -> Result<(), TooManyMoves> {
        let Some(royal) = position.royals(position.turn()).first() else { return Ok(()) };
        let [watched, around_trail, exploders] = [Bitboard::EMPTY; 3];
        let mut doubts = Doubts { rules, position, royal, watched, around_trail, exploders };
        let is_indirect = position.has(Mechanics::INDIRECT_ATTACKS);
        match delicate {
            None => doubts.watched = Bitboard::FULL,
            Some(_) if is_indirect => doubts.watch_fuses()?,
            Some(_) => {}
        }
        let mut failure = Ok(());
        let mut is_legal = |mv| {
            let exposed = failure.and_then(|()| position.exposes_royal(rules, mv));
            !exposed.inspect_err(|&error| failure = Err(error)).unwrap_or(true)
        };
        let has_hazards = is_indirect || delicate.is_none();
        if has_hazards {
            out.retain_batched(
                doubts.watched | doubts.around_trail | royal.bit(),
                #[inline(always)]
                |mv| !doubts.invites(mv) || is_legal(mv),
            );
        }
        let delicate = delicate.unwrap_or_default();
        out.singles.retain(
            #[inline(always)]
            |&mv| !((has_hazards && doubts.invites(mv)) || doubts.is_unsettled(mv, delicate)) || is_legal(mv),
        );
        failure
    }
);

struct Doubts<'a, G: Geometry> {
    rules: &'a Rules<G>,
    position: &'a Position<G>,
    royal: Square<G>,
    /// Emptying one of these squares may open the way to an explosion that reaches the royal.
    watched: Bitboard<G>,
    /// Where an exploder would be a danger to the royal.
    around_trail: Bitboard<G>,
    exploders: Bitboard<G>,
}

impl<G: Geometry> Doubts<'_, G> {
    #[inline(always)]
    fn watch_fuses(&mut self) -> Result<(), TooManyMoves> {
        let (rules, position, them) = (self.rules, self.position, !self.position.turn());
        self.exploders = position.exploders(rules);
        let trail;
        (trail, self.around_trail) = position.powder_trail(rules, self.royal.bit(), self.exploders);
        self.watched = Bitboard::all_if(self.may_drown(self.royal));
        for fuse in trail & position.side(!them) & !self.royal.bit() {
            let is_open = self.may_drown(fuse)
                || position.may_be_struck(rules, them, fuse)
                || position.is_attacked(rules, them, fuse)?;
            self.watched |= Bitboard::all_if(is_open);
            position.sliders_facing(rules, them, fuse).for_each(|slider| self.watched |= lines::between(fuse, slider));
        }
        Ok(())
    }

    #[inline(always)]
    fn may_drown(&self, at: Square<G>) -> bool {
        let pushers = self.position.side(!self.position.turn()) & self.position.extras.crafty;
        (lines::ring(at) & self.position.water()).any() && (lines::ring(at) & pushers).any()
    }

    /// Whether a move might let the royal fall to an explosion, or be pushed into water.
    #[inline(always)]
    fn invites(&self, mv: Move<G>) -> bool {
        let tables = &self.rules.tables;
        if ((mv.from.bit() | mv.victims) & self.watched).any() {
            true
        } else if mv.from == self.royal {
            let is_near_powder = |sources: &[Bitboard<G>]| (sources[mv.to.index()] & self.exploders).any();
            self.may_drown(mv.to) || tables.explosion_sources.as_ref().is_some_and(|sources| is_near_powder(sources))
        } else {
            self.around_trail.contains(mv.to)
                && (!mv.is_quiet() || tables.traits[self.position.mover(mv).index()].explodes)
        }
    }

    /// Whether a push, or a blow at a guarded piece, might leave or put the royal under attack.
    #[inline(always)]
    fn is_unsettled(&self, mv: Move<G>, delicate: Bitboard<G>) -> bool {
        let (position, guarded) = (self.position, mv.victims & self.position.extras.guarded);
        let may_push = mv.is_push() || (mv.victims.any() && position.extras.crafty.contains(mv.from));
        if !may_push && guarded.is_empty() {
            return false;
        }
        let has_aftermath = |at: Square<G>| {
            let left = self.rules.piece(position.kind_on(at)).leaves;
            self.exploders.contains(at)
                || left.is_some_and(|left| self.threatens(left, at) || self.threatens(left, mv.from))
        };
        ((mv.from.bit() | mv.to.bit() | mv.victims) & delicate).any()
            || (mv.is_push() && self.threatens(position.kind_on(mv.to), mv.pushed_to()))
            || guarded.iter().any(has_aftermath)
    }

    /// Whether a new enemy on a square might be a danger to the royal.
    #[inline(always)]
    fn threatens(&self, kind: Kind, at: Square<G>) -> bool {
        let tables = self.rules.tables.kind(!self.position.turn(), kind);
        let masks = &tables.moves.masks[at.index()];
        let is_hazard = self.rules.tables.traits[kind.index()].is_crafty && self.position.water().any();
        (masks.leap_capture | masks.slide_capture | tables.menace[at.index()]).contains(self.royal)
            || is_hazard
            || self.rules.tables.explosion_sources.is_some()
    }
}
