use super::Move;
use super::extras::Extras;
use super::state::State;
use super::zobrist::key;
use crate::board::{Bitboard, BySquare, Geometry, Side, Square, Wide};
use crate::rules::group::{self, Groups};
use crate::rules::{Kind, Mechanics, Rules};

/// The pieces, the terrain, the side to move and its rights. Playing a move makes a new position.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Position<G: Geometry = Wide> {
    pub(super) groups: Groups<G>,
    /// Meaningful on occupied squares only.
    pub(super) cells: BySquare<G, Kind>,
    pub(super) sides: [Bitboard<G>; 2],
    /// With the water.
    pub(super) walls: Bitboard<G>,
    /// Where a slide ends on an empty board: the walls, the water and the mud.
    pub(super) barriers: Bitboard<G>,
    pub(super) state: State<G>,
    /// Of the pieces and the extras.
    pub(super) hash: u64,
    pub(super) quiet_plies: u16,
    pub(super) ply: u16,
    /// Whether each side started with a royal.
    pub(super) needs_royal: [bool; 2],
    pub(super) mechanics: Mechanics,
    /// They stay as they are unless there are mechanics.
    pub(super) extras: Extras<G>,
}

impl<G: Geometry> Position<G> {
    /// A position without rights. Later pieces on a used square are ignored.
    pub(crate) fn new(
        rules: &Rules<G>,
        turn: Side,
        walls: Bitboard<G>,
        pieces: impl IntoIterator<Item = (Square<G>, Side, Kind)>,
    ) -> Self {
        let mut position = Self {
            groups: Groups::default(),
            cells: BySquare::default(),
            sides: [Bitboard::EMPTY; 2],
            walls,
            barriers: walls,
            state: State::new(turn),
            hash: 0,
            quiet_plies: 0,
            ply: 0,
            needs_royal: [false; 2],
            mechanics: rules.tables.mechanics,
            extras: Extras::default(),
        };
        position.add(rules, pieces);
        position
    }

    fn add(&mut self, rules: &Rules<G>, pieces: impl IntoIterator<Item = (Square<G>, Side, Kind)>) {
        for (square, side, kind) in pieces {
            if !self.blocked().contains(square) {
                self.replace(rules, Bitboard::EMPTY, side, kind, square);
                self.extras.enrol(rules, kind, square);
            }
        }
        self.needs_royal = Side::BOTH.map(|side| self.royals(side).any());
        self.restart_turn(rules);
    }

    /// The same position on another geometry, which must hold its board.
    pub fn on<H: Geometry>(&self) -> Position<H> {
        let Self { groups, sides, hash, quiet_plies, ply, needs_royal, mechanics, .. } = *self;
        let (groups, sides, mut cells) = (groups.map(Bitboard::on), sides.map(Bitboard::on), BySquare::default());
        self.occupied().iter().for_each(|square| cells[square.on::<H>().index()] = self.kind_on(square));
        let (walls, barriers, state, extras) = (self.walls.on(), self.barriers.on(), self.state.on(), self.extras.on());
        Position {
            groups,
            cells,
            sides,
            walls,
            barriers,
            state,
            hash,
            quiet_plies,
            ply,
            needs_royal,
            mechanics,
            extras,
        }
    }

    /// A copy for hot code. Assigning so large a value would call `memcpy`.
    #[inline(always)]
    pub(crate) fn copied(&self) -> Self {
        let Self {
            groups, cells, sides, walls, barriers, state, hash, quiet_plies, ply, needs_royal, mechanics, ..
        } = *self;
        let extras = if mechanics == Mechanics::NONE { Extras::default() } else { self.extras };
        Self { groups, cells, sides, walls, barriers, state, hash, quiet_plies, ply, needs_royal, mechanics, extras }
    }

    /// Takes all that a simple move can change from a position of the same game.
    #[inline(always)]
    pub(super) fn return_to(&mut self, other: &Self) {
        // One by one, since a tuple would be copied twice.
        self.cells = other.cells;
        self.state = other.state;
        (self.hash, self.quiet_plies, self.ply) = (other.hash, other.quiet_plies, other.ply);
        self.sides = other.sides;
        self.groups = other.groups;
    }

    /// This layout with other pieces on the board. Castling rights and wounds stay where their pieces do.
    pub(crate) fn with_pieces(
        &self,
        rules: &Rules<G>,
        pieces: impl IntoIterator<Item = (Square<G>, Side, Kind)>,
    ) -> Self {
        let mut changed = Self::new(rules, self.turn(), self.walls, []);
        changed.inherit_extras(self);
        changed.add(rules, pieces);
        let is_unmoved = |&square: &Square<G>| changed.piece_on(square) == self.piece_on(square);
        let unmoved: Bitboard<G> = self.occupied().iter().filter(is_unmoved).collect();
        let moved_royals = self.groups[group::ROYAL] & !unmoved;
        let keeps = |partner: &Square<G>| (moved_royals & Bitboard::rank(partner.rank())).is_empty();
        changed.state.castling = (self.state.castling & unmoved).iter().filter(keeps).collect();
        (self.wounded() & unmoved).iter().for_each(|square| changed.set_wounds(square, self.wounds_on(square)));
        changed.restart_turn(rules);
        changed
    }

    /// Empties some squares, whose keys have left the hash already, and puts a piece down.
    /// The groups are written once, in wide stores that later loads can use.
    #[inline(always)]
    pub(super) fn replace(
        &mut self,
        rules: &Rules<G>,
        emptied: Bitboard<G>,
        side: Side,
        kind: Kind,
        square: Square<G>,
    ) {
        let (groups, membership) = (self.groups, rules.tables.traits[kind.index()].groups);
        for index in 0..group::COUNT {
            self.groups[index] = (groups[index] & !emptied) | (membership[index] & square.bit());
        }
        let white = square.bit() & Bitboard::all_if(side == Side::White);
        self.sides = [(self.sides[0] & !emptied) | white, (self.sides[1] & !emptied) | (square.bit() ^ white)];
        self.cells[square.index()] = kind;
        self.hash ^= key(side, kind, square);
    }

    /// The position if the side to move could give up its turn, and no wave came nearer.
    #[inline(always)]
    pub(crate) fn passed(&self, rules: &Rules<G>) -> Self {
        let mut passed = Self { ply: self.ply.wrapping_add(1), ..*self };
        passed.state.end_move();
        if passed.mechanics.has(Mechanics::EFFECTS) {
            passed.restart_turn(rules);
        }
        passed
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.state.turn
    }

    /// The turns that have ended since the layout, of both sides.
    #[inline(always)]
    pub fn ply(&self) -> u16 {
        self.ply
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard<G> {
        self.sides[side.index()]
    }

    /// The squares on which no piece can stand: the walls and the water.
    #[inline(always)]
    pub fn walls(&self) -> Bitboard<G> {
        self.walls
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<G> {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn royals(&self, side: Side) -> Bitboard<G> {
        self.groups[group::ROYAL] & self.side(side)
    }

    pub fn piece_on(&self, square: Square<G>) -> Option<(Side, Kind)> {
        let side = Side::BOTH.into_iter().find(|&side| self.side(side).contains(square))?;
        Some((side, self.kind_on(square)))
    }

    /// Every piece, from a1 upwards.
    pub fn pieces(&self) -> impl Iterator<Item = (Square<G>, Side, Kind)> + Clone {
        self.occupied().iter().filter_map(|square| self.piece_on(square).map(|(side, kind)| (square, side, kind)))
    }

    /// Where one side's pieces of one kind stand.
    pub fn squares_of(&self, side: Side, kind: Kind) -> Bitboard<G> {
        self.side(side).iter().filter(|&square| self.kind_on(square) == kind).collect()
    }

    /// The kind on an occupied square.
    #[inline(always)]
    pub(crate) fn kind_on(&self, square: Square<G>) -> Kind {
        self.cells[square.index()]
    }

    /// The kind that makes a move of this position. For a pass it means nothing.
    #[inline(always)]
    pub fn mover(&self, mv: Move<G>) -> Kind {
        mv.dropped().unwrap_or(self.kind_on(mv.from))
    }

    #[inline(always)]
    pub(crate) fn group(&self, group: usize) -> Bitboard<G> {
        self.groups[group]
    }

    pub(crate) fn has_castling_rights(&self) -> bool {
        self.state.castling.any()
    }

    /// The pawn-like pieces, which move set-wise.
    #[inline(always)]
    pub(crate) fn steppers(&self) -> Bitboard<G> {
        self.groups[group::STEPPERS..].iter().fold(Bitboard::EMPTY, |all, &members| all | members)
    }

    /// Pieces and walls.
    #[inline(always)]
    pub(crate) fn blocked(&self) -> Bitboard<G> {
        self.occupied() | self.walls
    }

    /// Where a slide ends.
    #[inline(always)]
    pub(crate) fn obstacles(&self) -> Bitboard<G> {
        self.occupied() | self.barriers
    }

    /// The terrain that ends a line. Shots and fliers are aloft.
    #[inline(always)]
    pub(crate) fn ground(&self, is_aloft: bool) -> Bitboard<G> {
        if is_aloft { self.walls ^ self.extras.water } else { self.barriers }
    }

    #[inline(always)]
    pub(crate) fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    #[inline(always)]
    pub(crate) fn has_lost_royals(&self, side: Side) -> bool {
        self.needs_royal[side.index()] & self.royals(side).is_empty()
    }

    /// A side that has lost its last royal. If both have, it is the one that was struck, unless it may have blown up its own.
    #[inline(always)]
    pub(crate) fn side_without_royals(&self) -> Option<Side> {
        let is_lost =
            self.needs_royal != [false; 2] && self.has_lost_royals(Side::White) | self.has_lost_royals(Side::Black);
        is_lost.then(|| {
            let first = if self.mechanics.has(Mechanics::BLASTS) { self.last_mover() } else { !self.last_mover() };
            if self.has_lost_royals(first) { first } else { !first }
        })
    }

    /// Equal for positions with the same pieces on the same squares, and the same extras.
    #[inline(always)]
    pub(crate) fn pieces_hash(&self) -> u64 {
        self.hash
    }

    /// Equal for positions that count as repetitions of each other.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash ^ self.state.hash()
    }

    /// The sum of the listed values of what a move takes, in millionths.
    #[inline(always)]
    pub(crate) fn price_of(&self, rules: &Rules<G>, victims: Bitboard<G>) -> i64 {
        victims.iter().map(|square| rules.tables.traits[self.kind_on(square).index()].price).sum()
    }
}

/// Positions are equal when they would count as a repetition.
impl<G: Geometry> PartialEq for Position<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.state, self.walls, self.barriers) == (other.state, other.walls, other.barriers)
            && self.extras.repeats(&other.extras)
            && self.pieces().eq(other.pieces())
    }
}
