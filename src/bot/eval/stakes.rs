//! What a piece is worth whatever its square: on the board, in a hand, and for each of its wounds.

use super::{Balance, Tapered};
use crate::board::{Bitboard, Geometry, Side, Square};
use crate::bot::values::{Values, wound};
use crate::game::{Move, Observer, Position, Win};
use crate::rules::{Capture, Kind, Kinds, Mechanics, Piece, Rules};

/// What a piece is worth beyond its value when a mission's goal is to take it, or to bring it home.
const GOAL_PIECE: i32 = 500;
/// What a royal's wounds are shares of.
const ROYAL_HEALTH: i32 = 2000;
/// A blast that takes a royal comes before any other capture.
const BLASTED_ROYAL: i32 = 20_000;
/// A piece in hand can go anywhere, which adds one part in this many.
const READINESS: i32 = 8;

/// With drops a piece that is taken changes sides, so having it counts half, and taking it the whole.
pub(super) fn held<G: Geometry>(rules: &Rules<G>, values: &Values, kind: Kind) -> i32 {
    values.of(kind) / if rules.settings.drops && !rules.piece(kind).is_royal() { 2 } else { 1 }
}

fn one_wound<G: Geometry>(rules: &Rules<G>, kind: Kind, worth: i32) -> i32 {
    let piece = rules.piece(kind);
    wound(if piece.is_royal() { ROYAL_HEALTH } else { worth }.into(), piece) as i32
}

/// What one side's piece of one kind adds for White.
#[derive(Clone, Copy, Default)]
pub(super) struct Parts {
    pub on_board: Balance,
    pub in_hand: Balance,
    /// It is taken away for each wound.
    pub wound: Balance,
}

impl Parts {
    pub fn new<G: Geometry>(rules: &Rules<G>, values: &Values, goals: &[Win<G>], side: Side, kind: Kind) -> Self {
        let (piece, value) = (rules.piece(kind), held(rules, values, kind));
        let worth = value + GOAL_PIECE * i32::from(goals.iter().any(|goal| goal.hinges_on(side, kind)));
        let (material, force) = if piece.is_royal() { (0, 0) } else { (value, values.of(kind)) };
        let force = force * if piece.promotes.is_empty() { 1 } else { 2 * i32::from(piece.can(Capture::Jump)) };
        // In a giveaway game material counts against its owner, but not if only the other side wins that way.
        let is_exception = rules.settings.is_giveaway() && !rules.settings.gives_away(side);
        let sign = i32::from(side.sign()) * if is_exception { -1 } else { 1 };
        let part = |worth: i32, force, material: i32| Balance {
            worth: Tapered::new(worth, worth) * sign,
            force,
            material: sign * material,
        };
        Self {
            on_board: part(worth, force, material),
            in_hand: part(worth + value / READINESS, force, material),
            wound: part(one_wound(rules, kind, worth), 0, wound(material.into(), piece) as i32),
        }
    }
}

/// What captures win and risk.
pub(in crate::bot) struct Stakes {
    pieces: [i32; Kind::SLOTS],
    wounds: [i32; Kind::SLOTS],
    /// What is lost with a whole piece of each kind.
    losses: [i32; Kind::SLOTS],
    /// The kinds for which being struck means something else than being lost.
    special: Kinds,
    explosive: Kinds,
}

impl Stakes {
    pub(super) fn new<G: Geometry>(rules: &Rules<G>, values: &Values) -> Self {
        let those = |has_it: &dyn Fn(&Piece) -> bool| -> Kinds {
            rules.kinds().filter(|&kind| has_it(rules.piece(kind))).collect()
        };
        let (explosive, has_blasts) =
            (those(&|piece| !piece.explodes.is_empty()), !those(&|piece| !piece.blasts.is_empty()).is_empty());
        let special = those(&|piece| has_blasts || piece.is_guarded() || !piece.explodes.is_empty());
        let mut stakes = Self { pieces: [0; _], wounds: [0; _], losses: [0; _], special, explosive };
        for kind in rules.kinds() {
            let (value, at) = (held(rules, values, kind), kind.index());
            let may_be_blasted = rules.piece(kind).is_royal() && (has_blasts || !explosive.is_empty());
            stakes.pieces[at] = if may_be_blasted { BLASTED_ROYAL } else { value };
            (stakes.wounds[at], stakes.losses[at]) = (one_wound(rules, kind, value), values.of(kind));
        }
        stakes
    }

    /// The material that a move wins at once.
    #[inline(always)]
    pub(super) fn gain<G: Geometry>(&self, rules: &Rules<G>, position: &Position<G>, mv: Move<G>) -> i32 {
        position.preview(rules, mv, Gain { stakes: self, us: position.turn(), total: 0 }).total
    }

    /// What the piece on a square loses by a light blow.
    #[inline(always)]
    pub fn blow<G: Geometry>(&self, rules: &Rules<G>, position: &Position<G>, at: Square<G>) -> i32 {
        let kind = position.kind_on(at);
        if !self.special.contains(kind) {
            return self.losses[kind.index()];
        }
        match position.health_on(rules, at) {
            _ if rules.piece(kind).immune == Kinds::ALL => 0,
            1 => (self.losses[kind.index()] - i32::from(position.wounds_on(at)) * self.wounds[kind.index()]).max(0),
            _ => self.wounds[kind.index()],
        }
    }

    /// Whether a move's piece stays on its square, and is simply lost if it is struck there.
    #[inline(always)]
    pub fn is_plain<G: Geometry>(&self, position: &Position<G>, mv: Move<G>) -> bool {
        !position.has(Mechanics::EFFECTS | Mechanics::OTHER_MOVES)
            || (!mv.is_pass()
                && !self.special.contains(position.mover(mv))
                && position.of_kinds(self.explosive, mv.victims()) == Bitboard::EMPTY)
    }
}

/// The material that one side wins.
struct Gain<'a> {
    stakes: &'a Stakes,
    us: Side,
    total: i32,
}

impl Gain<'_> {
    #[inline(always)]
    fn add(&mut self, side: Side, amount: i32) {
        self.total += if side == self.us { amount } else { -amount };
    }
}

impl<G: Geometry> Observer<G> for Gain<'_> {
    #[inline(always)]
    fn remove(&mut self, side: Side, kind: Kind, _: Square<G>) {
        self.add(side, -self.stakes.pieces[kind.index()]);
    }

    #[inline(always)]
    fn put(&mut self, side: Side, kind: Kind, _: Square<G>) {
        self.add(side, self.stakes.pieces[kind.index()]);
    }

    #[inline(always)]
    fn count_wounds(&mut self, side: Side, kind: Kind, more: i8) {
        self.add(side, -i32::from(more) * self.stakes.wounds[kind.index()]);
    }

    #[inline(always)]
    fn stow(&mut self, side: Side, kind: Kind) {
        self.add(side, self.stakes.pieces[kind.index()]);
    }

    #[inline(always)]
    fn unstow(&mut self, side: Side, kind: Kind) {
        self.add(side, -self.stakes.pieces[kind.index()]);
    }
}
