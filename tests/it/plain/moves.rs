//! What one piece can do, by walking every line.

use super::betza::{Lines, Term};
use super::board::leap;
use super::description::Piece;
use super::{Board, Move, Square};
use std::collections::BTreeSet;

pub(super) fn travel(from: Square, to: Square, victims: impl IntoIterator<Item = Square>) -> Move {
    Move { from, to, victims: victims.into_iter().collect(), ..Move::default() }
}

impl Board<'_> {
    /// Its moves but for castling and en passant, whether or not they are legal.
    pub(super) fn moves_from(&self, from: Square) -> Vec<Move> {
        let piece = self.piece_on(from);
        let lines = self.lines_at(from, piece);
        let reached = |barred| self.reached(from, piece, &lines, barred, piece.flies);
        let steps = reached('c').into_iter().filter(|&to| self.is_free(to));
        let takes = reached('m').into_iter().filter(|&to| self.can_take(piece, to));
        let (blocked, takes): (Vec<_>, Vec<_>) = takes.partition(|&to| self.survives(piece, to));
        let mut travels: Vec<_> = steps.map(|to| travel(from, to, [])).collect();
        travels.extend(takes.into_iter().map(|to| travel(from, to, [to])));
        travels.extend(self.pushes(from, piece));
        let (mut moves, sweeps): (Vec<_>, Vec<_>) = self.sweeps(from, piece).into_iter().partition(|mv| mv.to == from);
        travels.extend(sweeps);
        travels.extend(self.chains(&travel(from, from, []), piece));
        moves.extend(travels.into_iter().flat_map(|mv| self.completed(mv, piece)));

        let shot = self.reached(from, piece, &piece.shoots, 'm', true).into_iter();
        let struck = blocked.into_iter().filter(|&at| self.allows(&piece.confined, at));
        moves.extend(shot.filter(|&at| self.can_take(piece, at)).chain(struck).map(|at| travel(from, from, [at])));
        moves
    }

    pub(super) fn en_passant_from(&self, from: Square) -> Vec<Move> {
        let piece = self.piece_on(from);
        let is_open = |&(passed, victim): &(Square, Square)| {
            piece.en_passant
                && self.is_free(passed)
                && self.can_take(piece, victim)
                && self.reached(from, piece, &self.lines_at(from, piece), 'm', piece.flies).contains(&passed)
        };
        let capture = self.double_step.filter(is_open).map(|(passed, victim)| travel(from, passed, [victim]));
        capture.map(|mv| self.completed(mv, piece)).unwrap_or_default()
    }

    fn can_take(&self, piece: &Piece, at: Square) -> bool {
        self.has_enemy(at) && !self.piece_on(at).immune.contains(&piece.letter)
    }

    fn survives(&self, piece: &Piece, at: Square) -> bool {
        self.health_on(at) > piece.damage()
    }

    fn lines_at(&self, at: Square, piece: &Piece) -> Vec<Lines> {
        let further = piece.moves_in.iter().filter(|(zone, _)| self.is_in(Some(zone), 0, at));
        piece.moves.iter().chain(further.flat_map(|(_, lines)| lines)).cloned().collect()
    }

    /// A move with its flanks and each choice of promotion, if the piece may end there.
    fn completed(&self, mut mv: Move, piece: &Piece) -> Vec<Move> {
        for (_, ray) in self.rays(mv.to, &piece.flanks) {
            if let [enemy, anvil, ..] = ray[..] {
                let has_anvil = anvil != mv.from && self.men.contains_key(&anvil) && !self.has_enemy(anvil);
                mv.victims.extend((mv.from != mv.to && has_anvil && self.can_take(piece, enemy)).then_some(enemy));
            }
        }
        if self.allows(&piece.confined, mv.to) { self.promoted(mv, piece) } else { Vec::new() }
    }

    /// The move once for each piece that its mover may become.
    fn promoted(&self, mv: Move, piece: &Piece) -> Vec<Move> {
        let in_zone = self.is_in(piece.promotes_in.as_ref(), self.rules.ranks - 1, mv.to);
        if mv.promotion.is_some() || piece.promotes.is_empty() || !in_zone {
            return vec![mv];
        }
        let declined = (piece.may_decline && self.could_go_on(mv.to, piece)).then_some(None);
        let choices = piece.promotes.iter().copied().map(Some).chain(declined);
        choices.map(|promotion| Move { promotion, ..mv.clone() }).collect()
    }

    /// Whether the board has room for any act of a piece from a square.
    fn could_go_on(&self, from: Square, piece: &Piece) -> bool {
        let has_room = |all: &[Lines], is_shot: bool, ends: &dyn Fn(Term, usize) -> std::ops::Range<usize>| {
            self.rays(from, all).into_iter().any(|(term, ray)| {
                let may_end = |index| ray.get(index).is_some_and(|&at| is_shot || self.allows(&piece.confined, at));
                (!term.has('i') || self.is_in(piece.home.as_ref(), 1, from)) && ends(term, ray.len()).any(may_end)
            })
        };
        let along = |term: Term, _| usize::from(term.has('p') || term.has('g'))..term.range as usize;
        has_room(&self.lines_at(from, piece), false, &along)
            || has_room(&piece.sweeps, false, &along)
            || has_room(&piece.shoots, true, &along)
            || has_room(&piece.jumps, false, &|term, _| 1..1 + term.range as usize)
            || has_room(&piece.pushes, false, &|_, length| 0..usize::from(length > 1))
    }

    /// Each line from a square to the edge of the board.
    fn rays(&self, from: Square, all: &[Lines]) -> Vec<(Term, Vec<Square>)> {
        let ray = |step| {
            (1..).map(|times| leap(self.white_to_move, from, step, times)).take_while(|&at| self.contains(at)).collect()
        };
        all.iter().flat_map(|lines| lines.leaps.iter().map(|&step| (lines.term, ray(step)))).collect()
    }

    /// Whether the ground lets a line go on. Shots and fliers are aloft.
    fn is_passable(&self, at: Square, is_aloft: bool) -> bool {
        !self.walls.contains(&at) && (is_aloft || !(self.water.contains(&at) || self.mud.contains(&at)))
    }

    /// Where the terms without the mode `barred` lead, whatever stands there.
    fn reached(&self, from: Square, piece: &Piece, all: &[Lines], barred: char, is_aloft: bool) -> Vec<Square> {
        let mut reached = Vec::new();
        for (term, ray) in self.rays(from, all) {
            if term.has(barred) || (term.has('i') && !self.is_in(piece.home.as_ref(), 1, from)) {
                continue;
            }
            for (index, &to) in ray.iter().enumerate().take(term.range as usize) {
                let way = if term.has('n') { lame_way(from, to) } else { ray[..index].to_vec() };
                let screens: Vec<_> = way.iter().filter(|at| self.men.contains_key(at)).collect();
                let arrives = match () {
                    () if term.has('p') => screens.len() == 1,
                    () if term.has('g') => screens.len() == 1 && Some(screens[0]) == way.last(),
                    () => screens.is_empty(),
                };
                reached.extend((arrives && way.iter().all(|&at| self.is_passable(at, is_aloft))).then_some(to));
            }
        }
        reached
    }

    fn pushes(&self, from: Square, piece: &Piece) -> Vec<Move> {
        let push = |(_, ray): (Term, Vec<Square>)| match ray[..] {
            [to, behind, ..] if self.has_enemy(to) && self.is_free(behind) => Some(travel(from, to, [])),
            [to, behind, ..] if self.can_take(piece, to) && self.water.contains(&behind) => {
                Some(travel(from, to, [to]))
            }
            _ => None,
        };
        self.rays(from, &piece.pushes).into_iter().filter_map(push).collect()
    }

    fn sweeps(&self, from: Square, piece: &Piece) -> Vec<Move> {
        let mut sweeps = Vec::new();
        for (term, ray) in self.rays(from, &piece.sweeps) {
            let (mut victims, mut stop) = (Vec::new(), from);
            for &at in ray.iter().take(term.range as usize) {
                if piece.flies && self.water.contains(&at) {
                    continue;
                }
                if !self.is_free(at) && !self.can_take(piece, at) {
                    break;
                }
                let is_held = self.has_enemy(at) && self.survives(piece, at);
                victims.extend(self.has_enemy(at).then_some(at));
                stop = if is_held { stop } else { at };
                if (1..=piece.max_captures.unwrap_or(usize::MAX)).contains(&victims.len()) {
                    sweeps.push(travel(from, stop, victims.clone()));
                }
                if is_held || !self.is_passable(at, piece.flies) {
                    break;
                }
            }
        }
        sweeps
    }

    /// Every finished chain that goes on from `begun`; none if it cannot go on.
    fn chains(&self, begun: &Move, starter: &Piece) -> BTreeSet<Move> {
        let piece = begun.promotion.map_or(starter, |letter| self.rules.piece(letter));
        let is_free = |at: &Square| self.is_free(*at) || *at == begun.from;
        let mut chains = BTreeSet::new();
        if piece.max_captures.is_some_and(|most| begun.victims.len() >= most) {
            return chains;
        }
        let rays = self.rays(begun.to, &piece.jumps);
        for (_, ray) in &rays {
            let is_long = rays.iter().any(|(term, same)| term.range > 1 && same == ray);
            let is_open = |at: &&Square| is_free(at) || (starter.flies && self.water.contains(at));
            let gap = if is_long { ray.iter().take_while(is_open).count() } else { 0 };
            let Some(&victim) = ray.get(gap).filter(|&at| self.can_take(starter, *at) && !begun.victims.contains(at))
            else {
                continue;
            };
            let behind = ray[gap + 1..].iter().take_while(is_open).take(if is_long { usize::MAX } else { 1 });
            let mut hops = Vec::new();
            for &to in behind.filter(|&at| is_free(at) && self.allows(&starter.confined, *at)) {
                let mut hop = Move { to, ..begun.clone() };
                hop.victims.insert(victim);
                hops.extend(if starter.promotes_mid_chain { self.promoted(hop, starter) } else { vec![hop] });
            }
            let longer: Vec<_> = hops.iter().flat_map(|hop| self.chains(hop, starter)).collect();
            chains.extend(if longer.is_empty() { hops } else { longer });
        }
        chains
    }
}

/// A lame piece goes straight until the rest of its way is a diagonal.
fn lame_way(from: Square, to: Square) -> Vec<Square> {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = x.abs().max(y.abs());
    let part = |whole: i8, step: i8| whole.signum() * (step - (length - whole.abs())).max(0);
    (1..length).map(|step| (from.0 + part(x, step), from.1 + part(y, step))).collect()
}
