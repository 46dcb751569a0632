//! The legal moves of a side, by trying every move.

use super::description::Turn;
use super::moves::travel;
use super::{Board, Move, Square};
use std::collections::BTreeSet;

impl Board<'_> {
    pub fn legal_moves(&self) -> BTreeSet<Move> {
        if self.won.is_some() {
            return BTreeSet::new();
        }
        let (mut moves, is_forced) = self.acts();
        let pass = Move { is_pass: true, ..Move::default() };
        let may_pass = self.rules.term(self.white_to_move, |terms| terms.may_pass) == Some(true);
        if self.awaits_wave() || (may_pass && self.has_pieces(self.white_to_move) && !is_forced && self.is_safe(&pass))
        {
            moves.insert(pass);
        }
        moves
    }

    pub(super) fn awaits_wave(&self) -> bool {
        !self.has_pieces(self.white_to_move) && self.men_to_come().any(|man| man.white == self.white_to_move)
    }

    /// The legal moves but for a pass, and whether a capture is forced.
    pub(super) fn acts(&self) -> (BTreeSet<Move>, bool) {
        let mut moves: BTreeSet<_> = match self.rules.turn(self.white_to_move) {
            Turn::Each => self.queue().first().map(|&from| self.all_from(from)).unwrap_or_default(),
            Turn::Moves(_) => {
                self.squares_of(self.white_to_move).flat_map(|from| self.all_from(from)).chain(self.drops()).collect()
            }
        };
        moves.retain(|mv| self.is_safe(mv));
        let is_duty = |mv: &Move| !mv.victims.is_empty() && self.piece_on(mv.from).must_capture;
        let has_duty = moves.iter().any(is_duty);
        moves.retain(|mv| !has_duty || is_duty(mv));
        let most = moves.iter().map(|mv| mv.victims.len()).max().unwrap_or(0);
        let forced = self.rules.term(self.white_to_move, |terms| terms.forced_capture);
        let forced = forced.unwrap_or(self.rules.forced_capture);
        moves.retain(|mv| match forced {
            "any" => most == 0 || !mv.victims.is_empty(),
            "longest" => mv.victims.len() == most,
            _ => true,
        });
        (moves, has_duty || (most > 0 && forced != "no"))
    }

    /// In a turn of every piece: the piece that is to move, and those that wait behind it.
    pub(super) fn queue(&self) -> Vec<Square> {
        let mut waiting: Vec<_> = self.squares_of(self.white_to_move).filter(|at| !self.done.contains(at)).collect();
        waiting.sort_by_key(|&(file, rank)| if self.white_to_move { (-rank, file) } else { (rank, -file) });
        waiting.into_iter().skip_while(|&from| self.all_from(from).is_empty()).collect()
    }

    fn all_from(&self, from: Square) -> BTreeSet<Move> {
        [self.moves_from(from), self.en_passant_from(from), self.castlings(from)].into_iter().flatten().collect()
    }

    fn is_safe(&self, mv: &Move) -> bool {
        let white = self.white_to_move;
        if !self.rules.check || !self.crowned.contains(&white) {
            return true;
        }
        let (mut next, _) = self.resolved(mv);
        next.end_turn();
        !next.royals(white).is_empty() && !next.can_take_royal()
    }

    pub fn is_attacked(&self, white: bool) -> bool {
        Self { white_to_move: !white, double_step: None, ..self.clone() }.can_take_royal()
    }

    /// Whether the side to move has a capture, legal or not, in which a royal of the other side falls.
    pub fn can_take_royal(&self) -> bool {
        let royals = self.royals(!self.white_to_move);
        let may_fell = |mv: &Move| mv.victims.iter().any(|at| royals.contains(at) || self.rules.has_blasts());
        let mut captures = self.squares_of(self.white_to_move).flat_map(|from| self.moves_from(from)).filter(may_fell);
        captures.any(|mv| {
            let fallen = self.resolved(&mv).1.fallen;
            fallen.iter().any(|fall| fall.man.white != self.white_to_move && self.rules.piece(fall.man.letter).royal)
        })
    }

    /// A double step counts only while it may be taken.
    pub fn usable_double_step(&self) -> Option<(Square, Square)> {
        self.double_step.filter(|_| {
            let mut captures = self.squares_of(self.white_to_move).flat_map(|from| self.en_passant_from(from));
            captures.any(|capture| self.acts().0.contains(&capture))
        })
    }

    fn drops(&self) -> Vec<Move> {
        let mut drops = Vec::new();
        for man in self.hands.iter().filter(|man| man.white == self.white_to_move) {
            let piece = self.rules.piece(man.letter);
            let is_open =
                |&at: &Square| self.is_free(at) && self.allows(&piece.drops_in, at) && self.allows(&piece.confined, at);
            let drop = |at| Move { dropped: Some(man.letter), ..travel(at, at, []) };
            drops.extend(self.rules.squares().filter(is_open).map(drop));
        }
        drops
    }

    fn castlings(&self, from: Square) -> Vec<Move> {
        let (mut castlings, rank) = (Vec::new(), from.1);
        let partners = self.castling.iter().filter(|&&at| at.1 == rank && at != from && !self.has_enemy(at));
        for &partner in partners.filter(|_| self.piece_on(from).royal) {
            let outwards = (partner.0 - from.0).signum();
            let file = match self.rules.castles_to {
                Some(squares) => squares[usize::from(outwards > 0)].0,
                None if (partner.0 - from.0).abs() >= 3 => from.0 + 2 * outwards,
                None => continue,
            };
            let (to, beside) = ((file, rank), (file - outwards, rank));
            let span = |one: Square, other: Square| (one.0.min(other.0)..=one.0.max(other.0)).map(|file| (file, rank));
            let is_safe_on = |at| {
                let mut crossing = self.clone();
                crossing.men.remove(&from);
                crossing.men.insert(at, self.men[&from]);
                !crossing.is_attacked(self.white_to_move)
            };
            if span(from, to).chain(span(partner, beside)).all(|at| self.is_free(at) || at == from || at == partner)
                && self.allows(&self.piece_on(from).confined, to)
                && self.allows(&self.piece_on(partner).confined, beside)
                && (!self.rules.check || span(from, to).filter(|&at| at == from || at != to).all(is_safe_on))
            {
                castlings.push(Move { partner: Some((partner, beside)), ..travel(from, to, []) });
            }
        }
        castlings
    }
}
