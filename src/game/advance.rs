//! Applying a move's events to a position and its hash.

use super::change::Special;
use super::effect::{Observer, Stage, arrive, perform, perform_fully};
use super::waves::Arrival;
use super::zobrist::key;
use super::{Move, Position};
use crate::board::{Bitboard, Geometry, Side, Square};
use crate::rules::{Kind, Mechanics, Rules, group};

/// A position that is being changed, and someone who watches. A `FULL` one keeps rights and extras up to date too.
struct Editor<'a, G: Geometry, O: ?Sized, const FULL: bool> {
    position: &'a mut Position<G>,
    rules: &'a Rules<G>,
    /// Squares that are still to be emptied. They wait for the next arrival, so that the groups are written once.
    emptied: Bitboard<G>,
    observer: &'a mut O,
}

impl<'a, G: Geometry, O: ?Sized, const FULL: bool> Editor<'a, G, O, FULL> {
    #[inline(always)]
    fn new(position: &'a mut Position<G>, rules: &'a Rules<G>, observer: &'a mut O) -> Self {
        Self { position, rules, emptied: Bitboard::EMPTY, observer }
    }

    /// Returns the piece's wounds.
    #[inline(always)]
    fn lift(&mut self, side: Side, kind: Kind, at: Square<G>) -> u8 {
        let position = &mut *self.position;
        position.hash ^= key(side, kind, at);
        self.emptied |= at.bit();
        if !FULL {
            return 0;
        }
        if position.state.castling.any() {
            position.withdraw_castling(side, at);
        }
        let extras = &mut position.extras;
        for set in [&mut extras.guarded, &mut extras.crafty, &mut extras.waiting] {
            *set &= !at.bit();
        }
        if !position.wounded().contains(at) {
            return 0;
        }
        let wounds = position.wounds_on(at);
        position.set_wounds(at, 0);
        wounds
    }

    #[inline(always)]
    fn set_down(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.position.replace(self.rules, std::mem::take(&mut self.emptied), side, kind, at);
        if FULL {
            self.position.extras.enrol(self.rules, kind, at);
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        let emptied = std::mem::take(&mut self.emptied);
        if emptied.any() {
            let Position { groups, sides, .. } = self.position;
            groups.iter_mut().chain(sides).for_each(|squares| *squares &= !emptied);
        }
    }
}

impl<G: Geometry, O: Observer<G> + ?Sized, const FULL: bool> Observer<G> for Editor<'_, G, O, FULL> {
    #[inline(always)]
    fn remove(&mut self, side: Side, kind: Kind, at: Square<G>) {
        let wounds = self.lift(side, kind, at);
        if FULL {
            self.flush();
            self.observer.count_wounds(side, kind, -(wounds as i8));
        }
        self.observer.remove(side, kind, at);
    }

    #[inline(always)]
    fn put(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.set_down(side, kind, at);
        self.observer.put(side, kind, at);
    }

    #[inline(always)]
    fn relocate(&mut self, side: Side, kind: Kind, from: Square<G>, to: Square<G>, becomes: Kind) {
        let wounds = self.lift(side, kind, from);
        self.set_down(side, becomes, to);
        if wounds > 0 {
            let kept = wounds.min(self.rules.piece(becomes).health() - 1);
            self.position.set_wounds(to, kept);
            self.observer.count_wounds(side, kind, -(wounds as i8));
            self.observer.count_wounds(side, becomes, kept as i8);
        }
        self.observer.relocate(side, kind, from, to, becomes);
    }

    #[inline(always)]
    fn appear(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.set_down(side, kind, at);
        self.observer.appear(side, kind, at);
    }

    #[inline(always)]
    fn wound(&mut self, side: Side, kind: Kind, at: Square<G>, lost: u8, left: u8) {
        self.position.set_wounds(at, self.rules.piece(kind).health() - left);
        self.observer.wound(side, kind, at, lost, left);
        self.observer.count_wounds(side, kind, lost as i8);
    }

    #[inline(always)]
    fn stow(&mut self, side: Side, kind: Kind) {
        self.position.set_hand(side, kind, self.position.in_hand(side, kind).saturating_add(1));
        self.observer.stow(side, kind);
    }

    #[inline(always)]
    fn unstow(&mut self, side: Side, kind: Kind) {
        self.position.set_hand(side, kind, self.position.in_hand(side, kind).saturating_sub(1));
        self.observer.unstow(side, kind);
    }
}

impl<G: Geometry, O: Observer<G> + ?Sized, const FULL: bool> Stage<G> for Editor<'_, G, O, FULL> {
    #[inline(always)]
    fn position(&self) -> &Position<G> {
        self.position
    }

    #[inline(always)]
    fn events(&mut self) -> &mut impl Observer<G> {
        self
    }
}

impl<G: Geometry> Position<G> {
    /// Whether a move only takes its victims, moves its piece and ends the turn.
    #[inline(always)]
    pub(super) fn is_simple(&self, mv: Move<G>) -> bool {
        !self.has(Mechanics::EFFECTS) & (mv.special == Special::NONE)
    }

    /// Plays a simple move, but grants no right to take en passant, and returns the kind that made it.
    #[inline(always)]
    pub(super) fn advance(&mut self, rules: &Rules<G>, mv: Move<G>, observer: &mut impl Observer<G>) -> Kind {
        let mover = self.kind_on(mv.from);
        if self.state.castling.any() {
            self.withdraw_castling(self.turn(), mv.from);
            mv.victims.iter().for_each(|victim| self.withdraw_castling(!self.turn(), victim));
        }
        self.quiet_plies = if is_progress(rules, mover, mv) { 0 } else { self.quiet_plies.saturating_add(1) };
        self.ply = self.ply.wrapping_add(1);
        let mut editor = Editor::<_, _, false>::new(self, rules, observer);
        perform(&mut editor, rules, mv);
        editor.flush();
        self.state.end_move();
        mover
    }

    /// Does all that any move does to the pieces. The same side is still to move.
    #[inline(always)]
    pub(super) fn resolve(&mut self, rules: &Rules<G>, mv: Move<G>, observer: &mut impl Observer<G>) {
        perform_fully(&mut Editor::<_, _, true>::new(self, rules, observer), rules, mv);
    }

    #[inline(never)]
    pub(super) fn receive(&mut self, rules: &Rules<G>, wave: &Arrival, observer: &mut dyn Observer<G>) {
        arrive(&mut Editor::<_, _, true>::new(self, rules, observer), wave);
    }

    /// The position with a piece of the side to move on another square, in place of any friend there.
    pub(super) fn with_piece_moved(mut self, rules: &Rules<G>, from: Square<G>, to: Square<G>) -> Self {
        let (us, kind, friend) = (self.turn(), self.kind_on(from), self.piece_on(to).filter(|_| from != to));
        let mut nobody = ();
        let mut editor = Editor::<_, _, true>::new(&mut self, rules, &mut nobody);
        if let Some((side, friend)) = friend {
            editor.remove(side, friend, to);
        }
        editor.relocate(us, kind, from, to, kind);
        self
    }

    /// A partner loses its right when it or the royal on its rank moves or is taken.
    #[inline(always)]
    fn withdraw_castling(&mut self, side: Side, gone: Square<G>) {
        self.state.castling &= !gone.bit();
        if self.groups[group::ROYAL].contains(gone) {
            self.state.castling &= !(Bitboard::rank(gone.rank()) & self.side(side));
        }
    }
}

/// Whether a move on the board starts the count of quiet plies again.
#[inline(always)]
pub(super) fn is_progress<G: Geometry>(rules: &Rules<G>, mover: Kind, mv: Move<G>) -> bool {
    (mv.victims | rules.tables.traits[mover.index()].groups[group::PROMOTES]).any()
}
