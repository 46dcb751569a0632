//! Where pieces could ever stand and take, with only walls and water in their way. It errs only towards too much.

use super::Travel;
use crate::board::{Bitboard, Side, Square, lines};
use crate::game::{Placed, Position};
use crate::rules::{Kind, Reach, Rules};

/// The future of some pieces of one side.
#[derive(Clone)]
pub(crate) struct Territory {
    side: Side,
    /// With the water.
    walls: Bitboard,
    water: Bitboard,
    /// By kind, since pieces promote and infect.
    stands: [Bitboard; Kind::SLOTS],
    takes: [Bitboard; Kind::SLOTS],
}

impl Territory {
    pub fn empty(side: Side, position: &Position) -> Self {
        let (walls, water) = (position.walls(), position.water());
        Self { side, walls, water, stands: Default::default(), takes: Default::default() }
    }

    /// Of one piece of a position. Under rules with pushes it may be brought anywhere.
    pub fn of_piece(rules: &Rules, position: &Position, (square, side, kind): Placed) -> Self {
        let mut territory = Self::empty(side, position);
        territory.spread(rules, kind, square.bit() | Bitboard::all_if(rules.has_pushes()));
        territory
    }

    /// Of each whole army, with all the pieces that could join it. Castling is left out.
    pub fn of_armies(rules: &Rules, position: &Position) -> [Self; 2] {
        let mut armies = Side::BOTH.map(|side| Self::empty(side, position));
        for (square, side, kind) in position.pieces().chain(position.waves().flat_map(|wave| wave.pieces)) {
            armies[side.index()].spread(rules, kind, square.bit());
        }
        for side in Side::BOTH {
            position.hand(side).for_each(|(kind, _)| armies[side.index()].drop(rules, kind));
        }
        loop {
            let before = armies.clone();
            Side::BOTH.iter().for_each(|&side| armies[side.index()].meet(rules, &before[(!side).index()]));
            if Side::BOTH.iter().all(|side| armies[side.index()].stands == before[side.index()].stands) {
                return armies;
            }
        }
    }

    /// Adds what fighting the other army could bring about.
    fn meet(&mut self, rules: &Rules, enemy: &Self) {
        let (is_pushed, prey) = (enemy.kinds(rules).any(|kind| !rules.piece(kind).pushes.is_empty()), enemy.stands());
        for kind in Vec::from_iter(self.kinds(rules)) {
            let (piece, bitten) = (rules.piece(kind), self.takes[kind.index()] & prey);
            self.spread(rules, kind, Bitboard::all_if(is_pushed));
            if let Some(into) = piece.infects.filter(|_| bitten.any()) {
                self.spread(rules, into, bitten | self.stands_as(kind));
            }
            if let Some(left) = piece.leaves {
                self.spread(rules, left, self.stands_as(kind) | prey);
            }
        }
        for kind in enemy.kinds(rules).filter(|&kind| rules.settings.drops && !rules.piece(kind).is_royal()) {
            self.drop(rules, rules.piece(kind).returns_as.unwrap_or(kind));
        }
    }

    fn drop(&mut self, rules: &Rules, kind: Kind) {
        self.spread(rules, kind, rules.drop_zone(self.side, kind));
    }

    /// Where a piece could go in one step, and where it could take without or before doing so.
    pub fn acts(&self, rules: &Rules, kind: Kind, from: Square) -> (Bitboard, Bitboard) {
        let (side, solid) = (self.side, self.walls ^ self.water);
        let walls = if rules.piece(kind).flies { solid } else { self.walls };
        let victims = |reach: Reach| reach.passing.iter().map(lines::ring).fold(reach.victims, |all, ring| all | ring);
        let shots = rules.reaches(side, kind, from, solid).filter(|reach| reach.stays);
        let struck = rules
            .reaches(side, kind, from, walls)
            .chain(shots)
            .fold(Bitboard::EMPTY, |all, reach| all | victims(reach));
        let pushed = rules.pushable(side, kind, from);
        let steps = (Travel::Any.steps(rules, side, kind, from, walls) | pushed) & !self.walls;
        (steps, (struck | (pushed & Bitboard::all_if(self.water.any()))) & !self.walls)
    }

    fn spread(&mut self, rules: &Rules, kind: Kind, squares: Bitboard) {
        let (side, piece) = (self.side, rules.piece(kind));
        let mut fresh = squares & rules.squares() & !self.walls & !self.stands_as(kind);
        let (mut arrivals, mut takers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        while let Some(from) = fresh.first() {
            let (steps, victims) = self.acts(rules, kind, from);
            self.stands[kind.index()] |= from.bit();
            self.takes[kind.index()] |= victims | rules.flankable(side, kind, from);
            (arrivals, takers) = (arrivals | steps, takers | from.bit() | steps);
            fresh = (fresh | arrivals) & !self.stands_as(kind);
        }
        let promoted = arrivals & rules.promotion_zone(side, kind);
        for into in piece.successors() {
            let squares = if piece.becomes == Some(into) { takers } else { promoted };
            if squares.any() {
                self.spread(rules, into, squares);
            }
        }
    }

    pub fn stands_as(&self, kind: Kind) -> Bitboard {
        self.stands[kind.index()]
    }

    pub fn stands(&self) -> Bitboard {
        self.stands.iter().fold(Bitboard::EMPTY, |all, &squares| all | squares)
    }

    pub fn takes(&self) -> Bitboard {
        self.takes.iter().fold(Bitboard::EMPTY, |all, &squares| all | squares)
    }

    /// Where these pieces could strike one of a kind, which may be immune to some of them.
    pub fn takes_of(&self, rules: &Rules, victim: Kind) -> Bitboard {
        // A chain goes on as the piece that it promotes to, against the enemies that its starter can take.
        let is_able = |&kind: &Kind| !rules.piece(victim).immune.contains(kind);
        let relays = self.kinds(rules).filter(is_able).any(|kind| rules.piece(kind).promotes_mid_chain);
        rules
            .kinds()
            .filter(|kind| relays || is_able(kind))
            .fold(Bitboard::EMPTY, |all, kind| all | self.takes[kind.index()])
    }

    /// Whether a blast or an explosion of these pieces could take a piece that no move is aimed at.
    pub fn is_explosive(&self, rules: &Rules) -> bool {
        self.kinds(rules).any(|kind| !rules.piece(kind).blasts.is_empty() || !rules.piece(kind).explodes.is_empty())
    }

    /// The kinds that these pieces are, or could become.
    pub fn kinds(&self, rules: &Rules) -> impl Iterator<Item = Kind> {
        rules.kinds().filter(|&kind| self.stands_as(kind).any())
    }
}
