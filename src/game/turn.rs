//! The course of a turn: who acts next, when it ends, and what comes then.

use super::effect::Observer;
use super::{Move, Moves, Position};
use crate::board::{Bitboard, Geometry, Side};
use crate::rules::{Rules, Turn};

impl<G: Geometry> Position<G> {
    /// The pieces that may make the next move.
    #[inline(always)]
    pub(crate) fn movers(&self, rules: &Rules<G>) -> Bitboard<G> {
        if rules.settings.of(self.turn()).turn == Turn::Each { self.next_in_line() } else { self.side(self.turn()) }
    }

    /// Of the waiting pieces, the most advanced, and then the one furthest to its side's left.
    #[inline(always)]
    pub(super) fn next_in_line(&self) -> Bitboard<G> {
        let waiting = self.extras.waiting;
        let next = match self.turn() {
            _ if waiting.is_empty() => None,
            Side::White => waiting.last().and_then(|front| (waiting & Bitboard::rank(front.rank())).first()),
            Side::Black => waiting.first().and_then(|front| (waiting & Bitboard::rank(front.rank())).last()),
        };
        next.map_or(Bitboard::EMPTY, |square| square.bit())
    }

    /// In a turn of every piece, those that are still to move.
    #[inline(always)]
    pub(crate) fn waiting(&self) -> Bitboard<G> {
        self.extras.waiting
    }

    /// Lets the waiting pieces give up their moves, as the rules do not, until one of these is next.
    #[inline(always)]
    pub(crate) fn skip_to(&mut self, pieces: Bitboard<G>) {
        self.hash ^= self.extras.clock_key();
        while (self.next_in_line() & !pieces).any() {
            self.extras.waiting ^= self.next_in_line();
        }
        self.hash ^= self.extras.clock_key();
    }

    /// Counts a move that was just resolved, and says whether its side has another.
    #[inline(always)]
    pub(super) fn goes_on(&mut self, rules: &Rules<G>, mv: Move<G>) -> bool {
        match rules.settings.of(self.turn()).turn {
            Turn::Moves(moves) => {
                self.extras.moves_made += 1;
                self.extras.moves_made < moves && !mv.is_pass() && can_act(self, rules, self.side(self.turn()))
            }
            Turn::Each => self.skip_the_stuck(rules),
        }
    }

    /// Lets a wave that is due arrive, and gives the move to the other side.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, rules: &Rules<G>, observer: &mut impl Observer<G>) {
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        if let Some(wave) = self.due_wave() {
            self.receive(rules, wave, observer);
            self.extras.waves = &self.extras.waves[1..];
            self.extras.countdown = self.extras.waves.first().map_or(0, |next| next.delay);
            self.quiet_plies = 0;
        } else if self.extras.waves.first().is_some_and(|next| next.player == self.turn()) {
            self.extras.countdown -= 1;
        }
        (self.ply, self.extras.moves_made) = (self.ply.wrapping_add(1), 0);
        self.state.end_move();
    }

    /// Makes every piece wait for its move, if the side's turn is of that sort.
    #[inline(always)]
    pub(super) fn line_up(&mut self, rules: &Rules<G>) {
        self.extras.waiting = Bitboard::EMPTY;
        if rules.settings.of(self.turn()).turn == Turn::Each {
            self.extras.waiting = self.side(self.turn());
            self.skip_the_stuck(rules);
        }
    }

    /// Begins the turn of the side to move afresh, after the position was set up or edited.
    #[inline(never)]
    pub(super) fn restart_turn(&mut self, rules: &Rules<G>) {
        self.hash ^= self.extras.clock_key();
        (self.extras.moves_made, self.extras.is_mid_turn) = (0, false);
        self.line_up(rules);
        self.hash ^= self.extras.clock_key();
    }

    /// Returns whether a waiting piece can move.
    #[inline(always)]
    fn skip_the_stuck(&mut self, rules: &Rules<G>) -> bool {
        while self.extras.waiting.any() && !can_act(self, rules, self.next_in_line()) {
            self.extras.waiting ^= self.next_in_line();
        }
        self.extras.waiting.any()
    }
}

hot!(
    /// Whether some pieces, or a hand, have a move. There is no check rule where this is asked.
    fn can_act<G: Geometry>(position: &Position<G>, rules: &Rules<G>, movers: Bitboard<G>) -> bool {
        let (us, free) = (position.turn(), !position.blocked());
        let (them, mut doubtful) = (position.side(!us), position.extras.crafty);
        for from in movers {
            let (quiet, capture) = position.targets_of(rules, us, from);
            if ((quiet & free) | (capture & them & !position.extras.guarded)).any() {
                return true;
            }
            doubtful |= from.bit() & Bitboard::all_if((capture & them).any());
        }
        doubtful |= position.ready_strikers(rules, us)
            | (position.royals(us) & Bitboard::all_if(position.has_castling_rights()))
            | Bitboard::all_if(position.state.en_passant.is_some());
        ((doubtful & movers).any() || position.has_hand(us)) && has_listed_move(position, rules, movers)
    }
);

#[inline(never)]
fn has_listed_move<G: Geometry>(position: &Position<G>, rules: &Rules<G>, movers: Bitboard<G>) -> bool {
    let mut moves = Moves::default();
    // A position with too many moves is refused when its moves are listed.
    moves.list_unchecked(rules, position, movers, super::Scope::All).is_err() || !moves.is_empty()
}
