//! What a piece is worth on each square, whatever stands around it.

use super::Tapered;
use super::stakes::Parts;
use super::weights::{Term, Weights};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square};
use crate::bot::abilities::has_zones;
use crate::bot::values::{Values, mean_over_board, mobility};
use crate::game::{Move, Observer, Position, Win};
use crate::route::{Distances, Travel};
use crate::rules::{Capture, Kind, Rules, Size};

/// What one piece on one square adds for White, or all pieces together. It is updated move by move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub(in crate::bot) struct Balance {
    pub(super) worth: Tapered,
    /// The material of both sides that makes a middle game.
    pub(super) force: i32,
    pub(super) material: i32,
}

impl Balance {
    #[inline(always)]
    pub(super) fn leader(self) -> Side {
        if self.material >= 0 { Side::White } else { Side::Black }
    }

    #[inline(always)]
    fn plus(self, sign: i32, other: Self) -> Self {
        Self {
            worth: self.worth + other.worth * sign,
            force: self.force + sign * other.force,
            material: self.material + sign * other.material,
        }
    }
}

/// From 0 on the edge to 1 in the middle.
fn inwards(at: i8, length: i8) -> f64 {
    (f64::from(at.min(length - 1 - at)) / f64::from(((length - 1) / 2).max(1))).max(0.0)
}

pub(super) fn centrality<G: Geometry>(size: Size, square: Square<G>) -> f64 {
    (inwards(square.file(), size.files) + inwards(square.rank(), size.ranks)) / 2.0
}

/// From 0 for an officer with the reach of a knight to 1 for one with that of a rook or more.
pub(super) fn heaviness(estimates: &Values, kind: Kind) -> f64 {
    (f64::from(estimates.of(kind) - 350) / 150.0).clamp(0.0, 1.0)
}

type ByPiece<G, T> = Box<[[BySquare<G, T>; Kind::SLOTS]; 2]>;

pub(in crate::bot) struct Placement<G: Geometry> {
    squares: ByPiece<G, Balance>,
    /// What promotion would gain, halved for each step to it but the last. 400 gives 256.
    nearness: ByPiece<G, u16>,
    parts: Box<[[Parts; Kind::SLOTS]; 2]>,
}

impl<G: Geometry> Placement<G> {
    pub(super) fn new(
        rules: &Rules<G>,
        values: &Values,
        estimates: &Values,
        wins: &[Win<G>],
        weights: &Weights,
    ) -> Self {
        let mut placement = Self { squares: Box::default(), nearness: Box::default(), parts: Box::default() };
        for (side, kind) in rules.kinds().flat_map(|kind| Side::BOTH.map(|side| (side, kind))) {
            placement.parts[side.index()][kind.index()] = Parts::new(rules, values, wins, side, kind);
        }
        // Without zones, Black's view of the board is White's.
        for viewer in Side::BOTH.into_iter().take(if has_zones(rules) { 2 } else { 1 }) {
            placement.survey(rules, values, estimates, weights, viewer);
        }
        placement
    }

    /// Fills in what a side's pieces are worth on each square, and Black's too if that side is White.
    fn survey(&mut self, rules: &Rules<G>, values: &Values, estimates: &Values, weights: &Weights, viewer: Side) {
        let size = rules.size;
        let seen = |side, square| if side == Side::White { square } else { size.turned(square) };
        let importance = |at: Square<G>| 0.4 + centrality(size, at) + 0.04 * f64::from(seen(viewer, at).rank());
        let to_promotion =
            Distances::new(rules, viewer, Bitboard::EMPTY, Travel::Quiet, |kind| rules.promotion_zone(viewer, kind));
        for kind in rules.kinds() {
            let (piece, value) = (rules.piece(kind), values.of(kind));
            let activity = size.map(|square| mobility(rules, (viewer, kind), seen(viewer, square), importance));
            let mean = mean_over_board(rules, |square| activity[square.index()]).max(0.01);
            let gain = piece.promotes.iter().map(|&into| values.of(into) - value).fold(0, i32::max).min(800);
            for square in rules.squares() {
                let nearness = |steps: u8| f64::from(gain) / 400.0 * 0.5f64.powi(steps.max(1).into());
                let nearness = to_promotion.from(seen(viewer, square), kind).map_or(0.0, nearness);
                let activity = (activity[square.index()] / mean - 1.0).clamp(-1.0, 1.0);
                let bonus =
                    bonus(rules, weights, kind, square, [value.into(), heaviness(estimates, kind), activity, nearness]);
                for &side in &Side::BOTH[viewer.index()..] {
                    let (whole, at) = (self.parts[side.index()][kind.index()].on_board, seen(side, square).index());
                    self.squares[side.index()][kind.index()][at] =
                        Balance { worth: whole.worth + bonus * side.sign(), ..whole };
                    self.nearness[side.index()][kind.index()][at] = (256.0 * nearness) as u16;
                }
            }
        }
    }

    /// Adds to what a piece on a square is worth to White.
    pub(super) fn correct(&mut self, side: Side, kind: Kind, square: Square<G>, by: Tapered) {
        self.squares[side.index()][kind.index()][square.index()].worth += by;
    }

    #[inline(always)]
    fn of(&self, side: Side, kind: Kind, square: Square<G>) -> Balance {
        self.squares[side.index()][kind.index()][square.index()]
    }

    #[inline(always)]
    pub(super) fn nearness(&self, side: Side, kind: Kind, square: Square<G>) -> i32 {
        self.nearness[side.index()][kind.index()][square.index()].into()
    }

    /// What a piece on a square is worth to its side, in the middle game or the end game.
    #[inline(always)]
    pub(super) fn at_best(&self, side: Side, kind: Kind, square: Square<G>) -> i32 {
        let worth = self.of(side, kind, square).worth * side.sign();
        worth.middle().max(worth.end())
    }

    /// How much better a square is for the mover than the one that it leaves.
    #[inline(always)]
    pub fn improvement(&self, side: Side, kind: Kind, mv: Move<G>) -> i32 {
        let change = self.of(side, kind, mv.to()).worth - self.of(side, kind, mv.from()).worth;
        change.middle() * i32::from(side.sign())
    }

    pub fn total(&self, position: &Position<G>) -> Balance {
        let mut total = Running { placement: self, balance: Balance::default() };
        position.pieces().for_each(|(square, side, kind)| total.put(side, kind, square));
        for side in Side::BOTH.into_iter().filter(|&side| position.has_hand(side) || position.wounded().any()) {
            position.hand(side).for_each(|(kind, count)| (0..count).for_each(|_| total.stow(side, kind)));
            for at in position.wounded() & position.side(side) {
                total.count_wounds(side, position.kind_on(at), position.wounds_on(at) as i8);
            }
        }
        total.balance
    }

    /// A side's first royal is no advantage over a side that needs none.
    pub(super) fn balance(&self, position: &Position<G>, values: &[i32]) -> Balance {
        let mut balance = self.total(position);
        for side in Side::BOTH {
            let royal = position.royals(side).first().map_or(0, |royal| values[position.kind_on(royal).index()]);
            balance.worth += Tapered::new(royal, royal) * -side.sign();
        }
        balance
    }

    /// Plays a move, keeps the position's balance up to date, and returns the kind that moved.
    #[inline(always)]
    pub fn play(&self, rules: &Rules<G>, position: &mut Position<G>, balance: &mut Balance, mv: Move<G>) -> Kind {
        let mut running = Running { placement: self, balance: *balance };
        let mover = position.play_observed(rules, mv, &mut running);
        *balance = running.balance;
        mover
    }
}

struct Running<'a, G: Geometry> {
    placement: &'a Placement<G>,
    balance: Balance,
}

impl<G: Geometry> Observer<G> for Running<'_, G> {
    #[inline(always)]
    fn remove(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.balance = self.balance.plus(-1, self.placement.of(side, kind, at));
    }

    #[inline(always)]
    fn put(&mut self, side: Side, kind: Kind, at: Square<G>) {
        self.balance = self.balance.plus(1, self.placement.of(side, kind, at));
    }

    #[inline(always)]
    fn count_wounds(&mut self, side: Side, kind: Kind, more: i8) {
        self.balance = self.balance.plus((-more).into(), self.placement.parts[side.index()][kind.index()].wound);
    }

    #[inline(always)]
    fn stow(&mut self, side: Side, kind: Kind) {
        self.balance = self.balance.plus(1, self.placement.parts[side.index()][kind.index()].in_hand);
    }

    #[inline(always)]
    fn unstow(&mut self, side: Side, kind: Kind) {
        self.balance = self.balance.plus(-1, self.placement.parts[side.index()][kind.index()].in_hand);
    }
}

/// What a White piece is worth on a square beyond its value.
fn bonus<G: Geometry>(
    rules: &Rules<G>,
    weights: &Weights,
    kind: Kind,
    square: Square<G>,
    [value, heavy, activity, nearness]: [f64; 4],
) -> Tapered {
    let (piece, size) = (rules.piece(kind), rules.size);
    let (file, at_home) = (inwards(square.file(), size.files), f64::from(square.rank() == 0));
    let advance = f64::from(square.rank()) / f64::from(size.ranks - 1);
    let central_advance = file * file * f64::from(square.rank().clamp(1, 4) - 1) / 2.0;
    if piece.is_royal() {
        Tapered::sum(&[
            (weights[Term::RoyalAdvance], square.rank().min(3).into()),
            (weights[Term::RoyalOffFlank], (file - 0.33).abs()),
            (weights[Term::RoyalCentrality], centrality(size, square) - 0.5),
        ])
    } else if piece.promotes.is_empty() {
        // A piece of little value has little to gain from its square.
        let light = (1.0 - heavy) * (value / 250.0).min(1.0);
        Tapered::sum(&[
            (weights[Term::LightActivity], light * activity),
            (weights[Term::LightAdvance], light * (advance - 0.3)),
            (weights[Term::LightAtHome], light * at_home),
            (weights[Term::HeavyActivity], heavy * activity),
            (weights[Term::HeavyAdvance], heavy * (advance - 0.3)),
            (weights[Term::HeavyAtHome], heavy * at_home),
            (weights[Term::HeavyValue], heavy * value / 1000.0),
        ])
    } else if !piece.can(Capture::Jump) {
        Tapered::sum(&[
            (weights[Term::PawnValue], value / 100.0),
            (weights[Term::PawnCentralFile], file),
            (weights[Term::PawnCentralAdvance], central_advance),
            (weights[Term::PawnNearness], nearness),
        ])
    } else {
        Tapered::sum(&[
            (weights[Term::ManValue], value / 100.0),
            (weights[Term::ManCentralFile], file),
            (weights[Term::ManCentralAdvance], central_advance),
            (weights[Term::ManNearness], nearness),
            (weights[Term::ManAtHome], at_home * value / 100.0),
        ])
    }
}
