//! The moves that the kernel does not know: blows at guarded pieces, pushes and flanking.

use super::change::Special;
use super::{Move, Moves, Position, Scope, singles};
use crate::board::{Bitboard, Geometry, Square, lines};
use crate::rules::{Kind, Rules, group};

impl<G: Geometry> Position<G> {
    /// Those `among` some pieces that a kind cannot take.
    #[inline(always)]
    pub(crate) fn immune_to(&self, rules: &Rules<G>, taker: Kind, among: Bitboard<G>) -> Bitboard<G> {
        if !rules.tables.immune {
            return Bitboard::EMPTY;
        }
        let is_immune = |&at: &Square<G>| rules.tables.traits[self.kind_on(at).index()].immune.contains(taker);
        (among & self.extras.guarded).iter().filter(is_immune).collect()
    }

    /// Those `among` some pieces that would outlive a blow by a kind.
    #[inline(always)]
    pub(crate) fn survivors_of(&self, rules: &Rules<G>, taker: Kind, among: Bitboard<G>) -> Bitboard<G> {
        let survives = |&at: &Square<G>| self.health_on(rules, at) > rules.tables.traits[taker.index()].damage;
        (among & self.extras.guarded).iter().filter(survives).collect()
    }

    /// The enemies that a piece catches against a friend by going from one square to another.
    #[inline(always)]
    pub(super) fn flanked(&self, rules: &Rules<G>, from: Square<G>, to: Square<G>) -> Bitboard<G> {
        let (us, kind, mut flanked) = (self.turn(), self.kind_on(from), Bitboard::EMPTY);
        for step in &rules.tables.kind(us, kind).flanks {
            if from != to && step.between(self.side(!us), self.side(us) & !from.bit()).contains(to) {
                flanked |= step.after(to).bit();
            }
        }
        flanked & !self.immune_to(rules, kind, flanked)
    }

    /// Whether a move of this position takes en passant.
    pub(super) fn is_en_passant(&self, rules: &Rules<G>, mv: Move<G>) -> bool {
        self.state.en_passant.is_some_and(|right| {
            mv.to == right.passed
                && mv.victims == right.victim.bit() | self.flanked(rules, mv.from, mv.to)
                && self.passant_takers(rules, right.passed).contains(mv.from)
        })
    }

    /// The squares of a move's victims, but for one that is taken en passant, whose place is the square that it passed.
    #[inline(always)]
    pub(super) fn blast_centres(&self, rules: &Rules<G>, mv: Move<G>) -> Bitboard<G> {
        match self.state.en_passant {
            Some(right) if self.is_en_passant(rules, mv) => (mv.victims ^ right.victim.bit()) | mv.to.bit(),
            _ => mv.victims,
        }
    }
}

/// Adds the steps, leaps and slides onto enemies that have health, immunity, or something to leave behind.
#[inline(always)]
pub(super) fn add_guarded_captures<G: Geometry>(
    list: &mut Vec<Move<G>>,
    rules: &Rules<G>,
    position: &Position<G>,
    movers: Bitboard<G>,
) {
    let (us, obstacles) = (position.turn(), position.obstacles());
    let guarded = position.side(!us) & position.extras.guarded;
    if guarded.is_empty() {
        return;
    }
    let irregular = movers & position.group(group::IRREGULAR);
    for from in irregular {
        for to in position.targets_of(rules, us, from).1 & guarded {
            add_blow(list, rules, position, from, to);
        }
    }
    // For a few targets it is quicker to look at each than to find all that is attacked.
    let targets = if guarded.len() > 2 { guarded & position.plain_attacks(rules, us, obstacles) } else { guarded };
    for to in targets {
        for from in
            position.plain_attackers(rules, us, to, position.sliders_in_sight(to, obstacles), movers & !irregular)
        {
            add_blow(list, rules, position, from, to);
        }
    }
}

#[inline(always)]
fn add_blow<G: Geometry>(
    list: &mut Vec<Move<G>>,
    rules: &Rules<G>,
    position: &Position<G>,
    from: Square<G>,
    to: Square<G>,
) {
    let kind = position.kind_on(from);
    if position.immune_to(rules, kind, to.bit()).any() {
        return;
    }
    match position.survivors_of(rules, kind, to.bit()).any() {
        true => list.push(Move::new(from, from, to.bit())),
        false => singles::push(list, rules, position, kind, Move::new(from, to, to.bit())),
    }
}

#[inline(always)]
pub(super) fn add_pushes<G: Geometry>(
    list: &mut Vec<Move<G>>,
    rules: &Rules<G>,
    position: &Position<G>,
    pushers: Bitboard<G>,
) {
    let (us, water) = (position.turn(), position.water());
    let (them, room) = (position.side(!us), !position.blocked() | water);
    for from in pushers {
        if (lines::ring(from) & them).is_empty() {
            continue;
        }
        let kind = position.kind_on(from);
        let tables = rules.tables.kind(us, kind);
        for step in tables.pushes.iter().filter(|step| step.between(them & tables.confines, room).contains(from)) {
            let to = step.after(from);
            if !water.contains(step.after(to)) {
                let push = Move { special: Special::PUSH, ..Move::new(from, to, Bitboard::EMPTY) };
                singles::push(list, rules, position, kind, push);
            } else if position.immune_to(rules, kind, to.bit()).is_empty() && !is_batched(rules, position, from, to) {
                singles::push(list, rules, position, kind, Move::new(from, to, to.bit()));
            }
        }
    }
}

/// Whether the kernel has this capture in a batch, where a repeat would not be noticed.
fn is_batched<G: Geometry>(rules: &Rules<G>, position: &Position<G>, from: Square<G>, to: Square<G>) -> bool {
    (position.targets_of(rules, position.turn(), from).1 & !position.extras.guarded).contains(to)
}

/// Gives their flanked victims to the moves that end on some squares.
#[inline(always)]
pub(super) fn flank<G: Geometry>(
    out: &mut Moves<G>,
    rules: &Rules<G>,
    position: &Position<G>,
    squares: Bitboard<G>,
    scope: Scope,
) {
    let flanked = |mv: Move<G>| match squares.contains(mv.to) && !mv.castles() && mv.dropped().is_none() {
        true => position.flanked(rules, mv.from, mv.to),
        false => Bitboard::EMPTY,
    };
    let mut singles = std::mem::take(&mut out.singles);
    singles.iter_mut().for_each(|mv| mv.victims |= flanked(*mv));
    out.retain_batched(
        squares,
        #[inline(always)]
        |mv| {
            let more = flanked(mv);
            singles.extend(more.any().then_some(Move { victims: mv.victims | more, ..mv }));
            more.is_empty() && (scope == Scope::All || mv.victims.any())
        },
    );
    out.singles = singles;
}
