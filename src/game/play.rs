//! Playing a move: the position that follows, with its rights.

use super::advance::is_progress;
use super::change::Special;
use super::effect::Observer;
use super::state::EnPassant;
use super::{Move, Moves, Position, Scope, TooManyMoves};
use crate::board::{Geometry, lines};
use crate::rules::{ForcedCapture, Kind, Mechanics, Rules};

impl<G: Geometry> Position<G> {
    /// The position after a move of this position. The move is not checked, as [`super::Game::play`] would.
    #[inline(always)]
    pub fn after(&self, rules: &Rules<G>, mv: Move<G>) -> Self {
        let mut next = self.copied();
        next.play(rules, mv);
        next
    }

    /// Plays a move of this position, and returns the kind that made it. Hot code plays in a copy
    /// where it is needed, and not through [`Self::after`]: copying a position just after changing it stalls.
    #[inline(always)]
    pub(crate) fn play(&mut self, rules: &Rules<G>, mv: Move<G>) -> Kind {
        self.play_observed(rules, mv, &mut ())
    }

    /// Becomes the position after a move of `parent`. It must be a copy of that, or have come from it by this method.
    /// A loop over moves is quicker so than with a copy for each, since a simple move leaves the extras alone.
    #[inline(always)]
    pub(crate) fn follow(&mut self, parent: &Self, rules: &Rules<G>, mv: Move<G>) -> Kind {
        if parent.has(Mechanics::ANY) | (mv.special != Special::NONE) {
            *self = parent.copied();
            return play_fully(self, rules, mv.rebuilt(), &mut ());
        }
        self.return_to(parent);
        self.play_simple(rules, mv, &mut ())
    }

    #[inline(always)]
    pub(crate) fn play_observed(&mut self, rules: &Rules<G>, mv: Move<G>, observer: &mut impl Observer<G>) -> Kind {
        if !self.is_simple(mv) {
            return play_fully(self, rules, mv.rebuilt(), observer);
        }
        self.play_simple(rules, mv, observer)
    }

    #[inline(always)]
    fn play_simple(&mut self, rules: &Rules<G>, mv: Move<G>, observer: &mut impl Observer<G>) -> Kind {
        G::shared(
            #[inline(always)]
            move || {
                let mover = self.advance(rules, mv, observer);
                self.note_double_step(rules, mover, mv);
                mover
            },
        )
    }

    /// After a move that has ended its side's turn.
    #[inline(always)]
    fn note_double_step(&mut self, rules: &Rules<G>, mover: Kind, mv: Move<G>) {
        if rules.settings.en_passant
            && rules.tables.traits[mover.index()].en_passant & (mv.from.rank() - mv.to.rank() == 2 * self.turn().sign())
        {
            self.grant_en_passant(rules, mv);
        }
    }

    /// Records a double step that was just made, if a piece may take it.
    #[inline(always)]
    pub(super) fn grant_en_passant(&mut self, rules: &Rules<G>, mv: Move<G>) {
        let passed = (lines::between(mv.from, mv.to) & !self.blocked()).first();
        if let Some(passed) = passed.filter(|_| mv.is_quiet())
            && self.passant_takers(rules, passed).any()
            && rules.tables.kind(!self.turn(), self.kind_on(mv.to)).double_step_starts.contains(mv.from)
        {
            let right = EnPassant { passed, victim: mv.to };
            self.state.en_passant = Some(right);
            // A position with too many moves is refused when its moves are listed.
            if !can_use(rules, self, right).unwrap_or(true) {
                self.state.en_passant = None;
            }
        }
    }
}

hot!(
    /// Plays a move that is not simple.
    fn play_fully<G: Geometry>(
        position: &mut Position<G>,
        rules: &Rules<G>,
        mv: Move<G>,
        observer: &mut impl Observer<G>,
    ) -> Kind {
        let (us, mover, acting) = (position.turn(), position.mover(mv), position.next_in_line());
        let is_progress = match mv.is_pass() {
            true => position.awaits_wave(us),
            false => mv.dropped().is_some() | is_progress(rules, mover, mv),
        };
        position.hash ^= position.extras.clock_key();
        position.resolve(rules, mv, observer);
        position.state.en_passant = None;
        position.extras.waiting &= !acting;
        position.extras.is_mid_turn = position.goes_on(rules, mv);
        if !position.extras.is_mid_turn {
            position.end_turn(rules, observer);
            position.note_double_step(rules, mover, mv);
            position.line_up(rules);
        }
        position.hash ^= position.extras.clock_key();
        position.quiet_plies = if is_progress { 0 } else { position.quiet_plies };
        if position.has(Mechanics::checks_by(us)) && position.royal_is_attacked(rules, !us).unwrap_or(false) {
            position.set_checks(us, position.checks_given(us).saturating_add(1));
        }
        position.judge_wins(rules, Some((mover, mv)));
        mover
    }
);

/// Whether a capture en passant is legal. A right that is not would tell equal positions apart, and delay a repetition.
#[cold]
#[inline(never)]
fn can_use<G: Geometry>(rules: &Rules<G>, position: &Position<G>, right: EnPassant<G>) -> Result<bool, TooManyMoves> {
    let takers = position.passant_takers(rules, right.passed);
    let captures = takers.iter().map(|from| Move::new(from, right.passed, right.victim.bit()));
    if rules.settings.of(position.turn()).forced_capture == ForcedCapture::Longest
        || position.has(Mechanics::BOARD_MOVES)
    {
        let (mut legal, mut position) = (Moves::default(), *position);
        position.line_up(rules);
        legal.generate(rules, &position, Scope::Captures)?;
        return Ok(legal.iter().any(|mv| position.is_en_passant(rules, mv)));
    }
    for capture in captures {
        if !rules.settings.check || !position.exposes_royal(rules, capture)? {
            return Ok(true);
        }
    }
    Ok(false)
}
