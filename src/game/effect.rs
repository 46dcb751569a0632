//! What a move does. This is its one definition: the next position, its hash, the running evaluation,
//! the check rule's doubts, the steps to animate and the record of a piece's life all follow from it.

use super::waves::Arrival;
use super::{Move, Position};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square, Wide};
use crate::rules::{Kind, Rules};

/// Follows the events of a move. A square is emptied before anything arrives on it.
/// In hot code its methods must be `#[inline(always)]`, and it then costs only what it looks at.
pub(crate) trait Observer<G: Geometry = Wide> {
    /// A piece leaves the board.
    fn remove(&mut self, side: Side, kind: Kind, at: Square<G>);

    /// A new piece appears.
    fn put(&mut self, side: Side, kind: Kind, at: Square<G>);

    /// A piece goes to a square, which after a shot is its own, and is there of the kind that it `becomes`.
    #[inline(always)]
    fn relocate(&mut self, side: Side, kind: Kind, from: Square<G>, to: Square<G>, becomes: Kind) {
        self.remove(side, kind, from);
        self.put(side, becomes, to);
    }

    /// A piece appears that is no convert: it is dropped, left behind, or comes in a wave.
    #[inline(always)]
    fn appear(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.put(side, kind, at);
    }

    /// A piece loses health, and stays with what is `left`.
    #[inline(always)]
    fn wound(&mut self, _side: Side, _kind: Kind, _at: Square<G>, _lost: u8, _left: u8) {}

    /// The wounds of a side's pieces of one kind, all together, change: by a blow, or since a wounded piece is gone.
    #[inline(always)]
    fn count_wounds(&mut self, _side: Side, _kind: Kind, _more: i8) {}

    /// A piece enters a side's hand.
    #[inline(always)]
    fn stow(&mut self, _side: Side, _kind: Kind) {}

    /// A piece leaves a side's hand, to appear next.
    #[inline(always)]
    fn unstow(&mut self, _side: Side, _kind: Kind) {}
}

impl<G: Geometry> Observer<G> for () {
    #[inline(always)]
    fn remove(&mut self, _: Side, _: Kind, _: Square<G>) {}

    #[inline(always)]
    fn put(&mut self, _: Side, _: Kind, _: Square<G>) {}
}

/// A position on which a move is performed, for real or only to see what it would do.
pub(super) trait Stage<G: Geometry> {
    /// For [`perform_fully`] it follows each event. Else it is good for the squares that no event has touched yet.
    fn position(&self) -> &Position<G>;

    fn events(&mut self) -> &mut impl Observer<G>;
}

/// A piece takes its victims and goes to its square. In most games every move is no more than that.
#[inline(always)]
pub(super) fn perform<G: Geometry>(stage: &mut impl Stage<G>, rules: &Rules<G>, mv: Move<G>) {
    let (us, kind) = (stage.position().turn(), stage.position().kind_on(mv.from));
    for victim in mv.victims {
        let taken = stage.position().kind_on(victim);
        stage.events().remove(!us, taken, victim);
    }
    stage.events().relocate(us, kind, mv.from, mv.to, mv.promotion.unwrap_or(kind));
    if let Some(convert) = rules.tables.traits[kind.index()].infects {
        for square in converts(mv) {
            stage.events().put(us, convert, square);
        }
    }
}

/// A victim rises where it stood, or at the mover's start if the mover has taken its place.
#[inline(always)]
fn converts<G: Geometry>(mv: Move<G>) -> Bitboard<G> {
    mv.victims ^ ((mv.to.bit() | mv.from.bit()) & Bitboard::all_if(mv.victims.contains(mv.to)))
}

/// Any move under any rules: wounds, a push, [`perform`], the mover's blast, explosions, and what the dead leave.
#[inline(always)]
pub(super) fn perform_fully<G: Geometry>(stage: &mut impl Stage<G>, rules: &Rules<G>, mv: Move<G>) {
    let (us, kind) = (stage.position().turn(), stage.position().mover(mv));
    if mv.dropped().is_some() {
        stage.events().unstow(us, kind);
        return stage.events().appear(us, kind, mv.to);
    }
    if let Some(partner) = mv.partner() {
        return castle(stage, rules, mv, partner);
    }
    if mv.is_pass() {
        return;
    }
    let (piece, mut felled, mut fallen) = (rules.piece(kind), mv.victims, Vec::new());
    let blast = rules.tables.kind(us, kind).blast.as_deref().filter(|_| mv.victims.any());
    let blast = blast.map(|area| (area, stage.position().blast_centres(rules, mv)));
    for at in mv.victims {
        // A victim under the mover has too little health, or was pushed into water.
        if at != mv.to && survives(stage, rules, !us, at, piece.damage()) {
            felled ^= at.bit();
            continue;
        }
        let grave = piece.infects.is_none().then_some(if at == mv.to { mv.from } else { at });
        fell(stage, rules, Fall { side: !us, kind: stage.position().kind_on(at), at, grave }, &mut fallen);
    }
    if mv.is_push() {
        let pushed = stage.position().kind_on(mv.to);
        stage.events().relocate(!us, pushed, mv.to, mv.pushed_to(), pushed);
    }
    let promotion = mv.promotion.or(piece.becomes.filter(|_| felled.any()));
    perform(stage, rules, Move { victims: felled, promotion, ..mv });
    if let Some((area, centres)) = blast {
        Blast { source: kind, area, centres, blaster: mv.to.bit() }.strike(stage, rules, &mut fallen);
    }
    if !fallen.is_empty() {
        aftermath(stage, rules, fallen);
    }
}

fn castle<G: Geometry>(stage: &mut impl Stage<G>, rules: &Rules<G>, mv: Move<G>, (from, to): (Square<G>, Square<G>)) {
    let (us, partner) = (stage.position().turn(), stage.position().kind_on(from));
    if mv.to != from {
        perform(stage, rules, mv);
        stage.events().relocate(us, partner, from, to, partner);
    } else if to != mv.from {
        stage.events().relocate(us, partner, from, to, partner);
        perform(stage, rules, mv);
    } else {
        // The two change places, so one must leave the board for a moment.
        let (lost, left) = (stage.position().wounds_on(from), stage.position().health_on(rules, from));
        stage.events().remove(us, partner, from);
        perform(stage, rules, mv);
        stage.events().appear(us, partner, to);
        if lost > 0 {
            stage.events().wound(us, partner, to, lost, left);
        }
    }
}

/// Wounds a piece, if it has the health to bear that.
#[inline(always)]
fn survives<G: Geometry>(stage: &mut impl Stage<G>, rules: &Rules<G>, side: Side, at: Square<G>, damage: u8) -> bool {
    let left = stage.position().extras.guarded.contains(at).then(|| stage.position().health_on(rules, at));
    let Some(left) = left.filter(|&health| health > damage).map(|health| health - damage) else { return false };
    let kind = stage.position().kind_on(at);
    stage.events().wound(side, kind, at, damage, left);
    true
}

#[derive(Clone, Copy)]
struct Fall<G: Geometry> {
    side: Side,
    kind: Kind,
    at: Square<G>,
    /// Where it leaves a piece. One that is infected leaves nothing, and goes to no hand.
    grave: Option<Square<G>>,
}

/// Sends a piece that is taken to the other side's hand, and notes it if it has more to do.
#[inline(always)]
fn fell<G: Geometry>(stage: &mut impl Stage<G>, rules: &Rules<G>, fall: Fall<G>, fallen: &mut Vec<Fall<G>>) {
    let piece = rules.piece(fall.kind);
    if rules.settings.drops && fall.grave.is_some() && !piece.is_royal() {
        stage.events().stow(!fall.side, piece.returns_as.unwrap_or(fall.kind));
    }
    if piece.leaves.is_some() || !piece.explodes.is_empty() {
        fallen.push(fall);
    }
}

struct Blast<'a, G: Geometry> {
    source: Kind,
    area: &'a BySquare<G, Bitboard<G>>,
    centres: Bitboard<G>,
    /// No piece is immune to its own blast.
    blaster: Bitboard<G>,
}

impl<G: Geometry> Blast<'_, G> {
    #[inline(always)]
    fn strike(self, stage: &mut impl Stage<G>, rules: &Rules<G>, fallen: &mut Vec<Fall<G>>) {
        let reached = self.centres.iter().fold(self.centres, |all, centre| all | self.area[centre.index()]);
        for at in reached & stage.position().occupied() {
            let side = if stage.position().side(Side::White).contains(at) { Side::White } else { Side::Black };
            let kind = stage.position().kind_on(at);
            let is_spared = (rules.piece(kind).blast_proof && !self.centres.contains(at))
                || (rules.piece(kind).immune.contains(self.source) && !self.blaster.contains(at));
            if !is_spared && !survives(stage, rules, side, at, rules.piece(self.source).damage()) {
                fell(stage, rules, Fall { side, kind, at, grave: Some(at) }, fallen);
                stage.events().remove(side, kind, at);
            }
        }
    }
}

/// The fallen explode in the order of their falling, and then leave their pieces.
#[inline(never)]
fn aftermath<G: Geometry>(stage: &mut impl Stage<G>, rules: &Rules<G>, mut fallen: Vec<Fall<G>>) {
    let mut next = 0;
    while let Some(&Fall { side, kind, at, .. }) = fallen.get(next) {
        if let Some(area) = &rules.tables.kind(side, kind).explosion {
            Blast { source: kind, area, centres: at.bit(), blaster: Bitboard::EMPTY }.strike(stage, rules, &mut fallen);
        }
        next += 1;
    }
    for Fall { side, kind, grave, .. } in fallen {
        if let Some((left, at)) = rules.piece(kind).leaves.zip(grave) {
            appear_if_free(stage, side, left, at);
        }
    }
}

pub(super) fn arrive<G: Geometry>(stage: &mut impl Stage<G>, wave: &Arrival) {
    wave.pieces.iter().for_each(|&(at, side, kind)| appear_if_free(stage, side, kind, at.on()));
}

fn appear_if_free<G: Geometry>(stage: &mut impl Stage<G>, side: Side, kind: Kind, at: Square<G>) {
    if !stage.position().blocked().contains(at) {
        stage.events().appear(side, kind, at);
    }
}
