//! The move generator for positions with mechanics: it narrows what the kernel lists, amends it, and adds to it.

use super::amend::{add_guarded_captures, add_pushes, flank};
use super::doubts::drop_exposing;
use super::kernel::{Limits, kernel};
use super::singles::drop_repeats;
use super::{Move, Moves, Position, Scope, TooManyMoves};
use crate::board::{Bitboard, Geometry, Square};
use crate::rules::{ForcedCapture, Mechanics, Rules};

hot!(
    /// Lists the legal moves into an empty list.
    pub(super) fn extended<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        scope: Scope,
    ) -> Result<(), TooManyMoves> {
        if position.has(Mechanics::WON) {
            return Ok(());
        }
        let (us, movers, check) = (position.turn(), position.movers(rules), rules.settings.check);
        let settings = rules.settings.of(us);
        if rules.tables.must_capture {
            let is_bound = |&from: &Square<G>| rules.piece(position.kind_on(from)).must_capture;
            let bound = (movers & position.extras.crafty).iter().filter(is_bound).collect();
            list(out, rules, position, bound, Scope::Captures, check)?;
        }
        if out.is_empty() && (scope == Scope::Captures || settings.forced_capture != ForcedCapture::No) {
            list(out, rules, position, movers, Scope::Captures, check)?;
        }
        if !out.is_empty() || scope == Scope::Captures {
            if settings.forced_capture == ForcedCapture::Longest {
                out.keep_longest();
            }
            return Ok(());
        }
        list(out, rules, position, movers, Scope::All, check)?;
        let may_pass = settings.may_pass && position.has_pieces(us);
        if position.awaits_wave(us) || (may_pass && !(check && position.exposes_royal(rules, Move::pass())?)) {
            out.singles.push(Move::pass());
        }
        Ok(())
    }
);

impl<G: Geometry> Moves<G> {
    /// Replaces the contents with what some pieces could do if there were no check rule and no forced capture.
    pub(crate) fn list_unchecked(
        &mut self,
        rules: &Rules<G>,
        position: &Position<G>,
        movers: Bitboard<G>,
        scope: Scope,
    ) -> Result<(), TooManyMoves> {
        self.reset(position.side(!position.turn()));
        list(self, rules, position, movers, scope, false)
    }
}

hot!(
    fn list<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        movers: Bitboard<G>,
        scope: Scope,
        check: bool,
    ) -> Result<(), TooManyMoves> {
        let (us, is_all) = (position.turn(), scope == Scope::All);
        let (them, open) = (position.side(!us), rules.tables.board & !position.blocked());
        let check = check && position.royals(us).any();
        let tests_each = check && (position.has(Mechanics::FAR_ATTACKS) || position.due_wave().is_some());
        let mut flanking = Bitboard::EMPTY;
        for step in &rules.tables.sides[us.index()].flanks {
            flanking |= step.between(them, position.side(us));
        }
        let limits = Limits {
            idle: !movers,
            takers: position.ready_strikers(rules, us) & movers,
            free: open & (flanking | Bitboard::all_if(is_all)),
            prey: them & !position.extras.guarded,
            castles: is_all,
            drops: is_all,
            check: check && !tests_each,
        };
        let delicate = kernel::<G, true>(out, rules, position, limits)?;
        if position.has(Mechanics::BOARD_MOVES) {
            amend(out, rules, position, movers, flanking, scope);
            if check {
                drop_exposing(out, rules, position, (!tests_each).then_some(delicate))?;
            }
        }
        Ok(())
    }
);

#[inline(always)]
fn amend<G: Geometry>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    movers: Bitboard<G>,
    flanking: Bitboard<G>,
    scope: Scope,
) {
    let listed = out.singles.len();
    add_guarded_captures(&mut out.singles, rules, position, movers);
    if rules.tables.pushes {
        add_pushes(&mut out.singles, rules, position, movers & position.extras.crafty);
    }
    if flanking.any() {
        flank(out, rules, position, flanking, scope);
    }
    if scope == Scope::Captures {
        out.singles.retain(|mv| mv.victims.any());
    }
    // A blow that does not kill is the same move as a shot, and a capture the same as a sweep or a drowning.
    if out.singles.len() > 1 && (out.singles.len() != listed || flanking.any() || scope == Scope::Captures) {
        drop_repeats(&mut out.singles, 0);
    }
}
