//! What a move does, one stage after another.

use super::betza::Lines;
use super::board::leap;
use super::description::{Piece, Turn};
use super::{Board, Man, Move, Square};
use std::collections::BTreeSet;

pub(super) struct Fall {
    pub man: Man,
    at: Square,
    /// Where it rises, or leaves a piece.
    grave: Square,
    is_infected: bool,
}

#[derive(Default)]
pub(super) struct Toll {
    /// In the order of falling.
    pub fallen: Vec<Fall>,
    /// Where the mover promoted and still stands, with the letter that it had.
    pub promoted: Option<(Square, char)>,
}

impl Board<'_> {
    pub fn after(&self, mv: &Move) -> Self {
        let white = self.white_to_move;
        let (mut next, toll) = self.resolved(mv);
        let goes_on = match self.rules.turn(white) {
            Turn::Moves(moves) => {
                next.moves_made += 1;
                !mv.is_pass && next.moves_made < moves
            }
            Turn::Each => {
                let waiting: Vec<_> = self.queue().into_iter().skip(1).collect();
                let has_gone = |at: Square| {
                    mv.partner.is_some_and(|partner| partner.0 == at) || toll.fallen.iter().any(|fall| fall.at == at)
                };
                next.done = next.squares_of(white).filter(|&at| !waiting.contains(&at) || has_gone(at)).collect();
                true
            }
        };
        let is_progress = match mv.is_pass {
            true => self.awaits_wave(),
            false => mv.dropped.is_some() || !mv.victims.is_empty() || !self.piece_on(mv.from).promotes.is_empty(),
        };
        if !goes_on || next.acts().0.is_empty() {
            next.end_turn();
            next.double_step = self.as_double_step(mv);
        }
        if is_progress {
            next.quiet_plies = 0;
        }
        if self.rules.checks_to_win(white).is_some() && next.is_attacked(!white) {
            next.checks[usize::from(white)] += 1;
        }
        next.won = next.win_after(white, toll.promoted);
        next
    }

    pub(super) fn end_turn(&mut self) {
        self.quiet_plies += 1;
        if self.white_to_move == self.player_is_white {
            self.waves.iter_mut().for_each(|wave| wave.after -= 1);
        }
        for wave in self.waves.extract_if(.., |wave| wave.after == 0).collect::<Vec<_>>() {
            wave.men.into_iter().for_each(|(at, man)| self.appear(at, man));
            self.quiet_plies = 0;
        }
        (self.white_to_move, self.ply) = (!self.white_to_move, self.ply + 1);
        (self.moves_made, self.done) = (0, BTreeSet::new());
    }

    fn as_double_step(&self, mv: &Move) -> Option<(Square, Square)> {
        let is_double = [-2, 0, 2].iter().any(|&right| leap(self.white_to_move, mv.from, (right, 2), 1) == mv.to);
        let piece = is_double.then(|| self.piece_on(mv.from))?;
        let halfway = ((mv.from.0 + mv.to.0) / 2, (mv.from.1 + mv.to.1) / 2);
        let may_be_taken = self.is_in(piece.en_passant_from.as_ref().or(piece.home.as_ref()), 1, mv.from);
        (piece.en_passant && may_be_taken && self.is_free(halfway) && mv.victims.is_empty() && mv.promotion.is_none())
            .then_some((halfway, mv.to))
    }

    /// The board when the dust has settled, with the same side still to move.
    pub(super) fn resolved(&self, mv: &Move) -> (Self, Toll) {
        let (mut next, mut toll) = (Self { double_step: None, ..self.clone() }, Toll::default());
        if let Some(letter) = mv.dropped {
            let man = Man::whole(self.white_to_move, letter);
            next.hands.remove(self.hands.iter().position(|&held| held == man).unwrap());
            next.men.insert(mv.to, man);
        } else if let Some((start, end)) = mv.partner {
            let lifted = [(mv.to, next.lift(mv.from)), (end, next.lift(start))];
            next.men.extend(lifted);
        } else if !mv.is_pass {
            toll.fallen = next.strike_and_move(mv);
            let struck = toll.fallen.len();
            next.blow_up(&mut toll.fallen, self.piece_on(mv.from), self.centres(mv), mv.to);
            let stands = toll.fallen[struck..].iter().all(|fall| fall.at != mv.to);
            toll.promoted = (mv.promotion.is_some() && stands).then(|| (mv.to, self.men[&mv.from].letter));
            next.bury(&toll.fallen);
        }
        (next, toll)
    }

    /// Takes a piece off its square, with the castling rights that need it there.
    fn lift(&mut self, at: Square) -> Man {
        let (man, is_royal) = (self.men[&at], self.piece_on(at).royal);
        let needs =
            |right: &Square| *right == at || (is_royal && right.1 == at.1 && self.men[right].white == man.white);
        self.castling = self.castling.iter().copied().filter(|right| !needs(right)).collect();
        self.men.remove(&at).unwrap()
    }

    fn appear(&mut self, at: Square, man: Man) {
        if self.is_free(at) {
            self.men.insert(at, man);
        }
    }

    fn hurt(&mut self, at: Square, damage: u8) -> Option<Fall> {
        if self.health_on(at) > damage {
            self.men.get_mut(&at).unwrap().wounds += damage;
            return None;
        }
        Some(Fall { man: self.lift(at), at, grave: at, is_infected: false })
    }

    fn strike_and_move(&mut self, mv: &Move) -> Vec<Fall> {
        let piece = self.piece_on(mv.from);
        // A victim under the mover has either too little health, or was pushed into water.
        let damage = |at| if at == mv.to { u8::MAX } else { piece.damage() };
        let victims = self.rules.squares().filter(|at| mv.victims.contains(at));
        let mut fallen: Vec<_> = victims.filter_map(|at| self.hurt(at, damage(at))).collect();
        if self.has_enemy(mv.to) {
            let pushed = self.lift(mv.to);
            self.men.insert((2 * mv.to.0 - mv.from.0, 2 * mv.to.1 - mv.from.1), pushed);
        }
        let mover = self.lift(mv.from);
        let letter = mv.promotion.or(piece.becomes.filter(|_| !fallen.is_empty())).unwrap_or(mover.letter);
        let wounds = mover.wounds.min(self.rules.piece(letter).health() - 1);
        self.men.insert(mv.to, Man { letter, wounds, ..mover });
        for fall in &mut fallen {
            fall.grave = if fall.at == mv.to { mv.from } else { fall.at };
            if let Some(letter) = piece.infects {
                self.men.insert(fall.grave, Man::whole(mover.white, letter));
                fall.is_infected = true;
            }
        }
        fallen
    }

    /// The middles of the mover's blast.
    fn centres(&self, mv: &Move) -> Vec<Square> {
        if self.piece_on(mv.from).blasts.is_empty() {
            return Vec::new();
        }
        let en_passant = self.double_step.filter(|_| self.en_passant_from(mv.from).contains(mv));
        mv.victims.iter().map(|&at| if en_passant == Some((mv.to, at)) { mv.to } else { at }).collect()
    }

    /// The mover's blast, and then each explosion that is set off.
    fn blow_up(&mut self, fallen: &mut Vec<Fall>, mover: &Piece, centres: Vec<Square>, mover_at: Square) {
        fallen.extend(self.blast(
            Man::whole(self.white_to_move, mover.letter),
            &mover.blasts,
            &centres,
            Some(mover_at),
        ));
        let mut index = 0;
        while let Some(&Fall { man, at, .. }) = fallen.get(index) {
            let leaps = &self.rules.piece(man.letter).explodes;
            if !leaps.is_empty() {
                fallen.extend(self.blast(man, leaps, &[at], None));
            }
            index += 1;
        }
    }

    fn blast(&mut self, source: Man, all: &[Lines], centres: &[Square], blaster: Option<Square>) -> Vec<Fall> {
        let leaps = || all.iter().flat_map(|lines| &lines.leaps);
        let is_near = |at| centres.iter().any(|&centre| leaps().any(|&step| leap(source.white, centre, step, 1) == at));
        let is_hit = |&at: &Square| {
            let piece = self.piece_on(at);
            (centres.contains(&at) || (is_near(at) && !piece.blast_proof))
                && (blaster == Some(at) || !piece.immune.contains(&source.letter))
        };
        let mut hit: Vec<_> = self.men.keys().copied().filter(is_hit).collect();
        hit.sort_by_key(|&(file, rank)| (rank, file));
        let damage = self.rules.piece(source.letter).damage();
        hit.into_iter().filter_map(|at| self.hurt(at, damage)).collect()
    }

    fn bury(&mut self, fallen: &[Fall]) {
        for &Fall { man, grave, .. } in fallen.iter().filter(|fall| !fall.is_infected) {
            let piece = self.rules.piece(man.letter);
            if let Some(letter) = piece.leaves {
                self.appear(grave, Man::whole(man.white, letter));
            }
            if self.rules.drops && !piece.royal {
                self.hands.push(Man::whole(!man.white, piece.returns_as.unwrap_or(man.letter)));
            }
        }
        self.hands.sort();
    }
}
