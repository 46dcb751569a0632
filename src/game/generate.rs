//! The move generator: forced captures, and then each kind of move in turn.

use super::extended::extended;
use super::kernel::{Limits, kernel};
use super::singles::{self, Trusted};
use super::{Moves, Position, Scope, TooManyMoves};
use crate::board::{Bitboard, Geometry};
use crate::rules::{ForcedCapture, Mechanics, Rules};

impl<G: Geometry> Moves<G> {
    /// Replaces the contents with the legal moves of a position.
    #[inline(always)]
    pub(crate) fn generate(
        &mut self,
        rules: &Rules<G>,
        position: &Position<G>,
        scope: Scope,
    ) -> Result<(), TooManyMoves> {
        match scope {
            Scope::All => legal::<G, true>(self, rules, position),
            Scope::Captures => legal::<G, false>(self, rules, position),
        }
    }
}

impl<G: Geometry> Position<G> {
    /// The legal moves. The draw limits are not judged here.
    pub fn legal_moves(&self, rules: &Rules<G>) -> Result<Moves<G>, TooManyMoves> {
        let mut moves = Moves::default();
        moves.generate(rules, self, Scope::All)?;
        Ok(moves)
    }
}

hot!(
    /// Lists the captures, and the other moves too if `QUIET`.
    fn legal<G: Geometry, const QUIET: bool>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
    ) -> Result<(), TooManyMoves> {
        out.reset(position.side(!position.turn()));
        if position.side_without_royals().is_some() {
            return Ok(());
        }
        if position.has(Mechanics::GENERATION) {
            return extended(out, rules, position, if QUIET { Scope::All } else { Scope::Captures });
        }
        let mut takers = position.ready_strikers(rules, position.turn());
        if !QUIET {
            return captures(out, rules, position, takers);
        }
        if rules.settings.of(position.turn()).forced_capture != ForcedCapture::No {
            if rules.tables.displaces || (takers.any() && rules.settings.check) {
                forced_captures(out, rules, position, takers)?;
            } else if takers.any() {
                singles::add::<G, false>(out, rules, position, takers, Bitboard::EMPTY, Trusted::default())?;
                keep_most(out, rules, position);
            }
            if !out.is_empty() {
                return Ok(());
            }
            takers = Bitboard::EMPTY;
        }
        kernel::<G, false>(
            out,
            rules,
            position,
            Limits::none(rules, position, rules.tables.board & !position.blocked(), takers),
        )?;
        Ok(())
    }
);

hot!(
    /// It stands apart, since two generators in one function crowd each other out of the registers.
    fn forced_captures<G: Geometry>(
        out: &mut Moves<G>,
        rules: &Rules<G>,
        position: &Position<G>,
        takers: Bitboard<G>,
    ) -> Result<(), TooManyMoves> {
        captures(out, rules, position, takers)
    }
);

#[inline(always)]
fn captures<G: Geometry>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    takers: Bitboard<G>,
) -> Result<(), TooManyMoves> {
    kernel::<G, false>(out, rules, position, Limits::none(rules, position, Bitboard::EMPTY, takers))?;
    keep_most(out, rules, position);
    Ok(())
}

#[inline(always)]
fn keep_most<G: Geometry>(captures: &mut Moves<G>, rules: &Rules<G>, position: &Position<G>) {
    if rules.settings.of(position.turn()).forced_capture == ForcedCapture::Longest {
        captures.keep_longest();
    }
}
