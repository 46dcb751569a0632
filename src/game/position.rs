use super::Move;
use crate::board::{Bitboard, Side, Square, lines};
use crate::rules::tables::{Groups, group};
use crate::rules::{Kind, Rules};

/// A pawn-like piece that has just made a double step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EnPassant {
    pub passed: Square,
    pub victim: Square,
}

/// The pieces, the walls, the side to move and its rights. Playing a move makes a new position.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Position {
    pub(super) groups: Groups,
    /// Meaningful on occupied squares only.
    pub(super) cells: [Kind; 64],
    pub(super) sides: [Bitboard; 2],
    pub(super) walls: Bitboard,
    /// The partners that may still castle.
    pub(super) castling: Bitboard,
    /// Of the pieces alone.
    pub(super) hash: u64,
    pub(super) en_passant: Option<EnPassant>,
    pub(super) quiet_plies: u16,
    pub(super) ply: u16,
    pub(super) turn: Side,
    /// Whether each side started with a royal.
    pub(super) needs_royal: [bool; 2],
}

const fn mix(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 32
}

static KEYS: [[[u64; 64]; Kind::SLOTS]; 2] = {
    let mut keys = [[[0; 64]; Kind::SLOTS]; 2];
    let mut index = 0;
    while index < 2 * Kind::SLOTS * 64 {
        keys[index / 64 / Kind::SLOTS][index / 64 % Kind::SLOTS][index % 64] = mix(mix(index as u64 + 1));
        index += 1;
    }
    keys
};

#[inline(always)]
fn key(side: Side, kind: Kind, square: Square) -> u64 {
    KEYS[side.index()][kind.index()][square.index()]
}

impl Position {
    /// A position without rights. Later pieces on a used square are ignored.
    pub(crate) fn new(
        rules: &Rules,
        turn: Side,
        walls: Bitboard,
        pieces: impl IntoIterator<Item = (Square, Side, Kind)>,
    ) -> Self {
        let mut position = Self {
            groups: Groups::default(),
            cells: [Kind::default(); 64],
            sides: [Bitboard::EMPTY; 2],
            walls,
            castling: Bitboard::EMPTY,
            hash: 0,
            en_passant: None,
            quiet_plies: 0,
            ply: 0,
            turn,
            needs_royal: [false; 2],
        };
        for (square, side, kind) in pieces {
            if !position.blocked().contains(square) {
                position.put(rules, side, kind, square);
            }
        }
        position.needs_royal = Side::BOTH.map(|side| position.royals(side).any());
        position
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The plies played since the layout.
    #[inline(always)]
    pub fn ply(&self) -> u16 {
        self.ply
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard {
        self.sides[side.index()]
    }

    #[inline(always)]
    pub fn walls(&self) -> Bitboard {
        self.walls
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn royals(&self, side: Side) -> Bitboard {
        self.groups[group::ROYAL] & self.side(side)
    }

    pub fn piece_on(&self, square: Square) -> Option<(Side, Kind)> {
        let side = Side::BOTH.into_iter().find(|&side| self.side(side).contains(square))?;
        Some((side, self.kind_on(square)))
    }

    /// Every piece, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Side, Kind)> + Clone {
        self.occupied().iter().filter_map(|square| self.piece_on(square).map(|(side, kind)| (square, side, kind)))
    }

    /// Where one side's pieces of one kind stand.
    pub fn squares_of(&self, side: Side, kind: Kind) -> Bitboard {
        self.side(side).iter().filter(|&square| self.kind_on(square) == kind).collect()
    }

    /// The kind on an occupied square.
    #[inline(always)]
    pub(crate) fn kind_on(&self, square: Square) -> Kind {
        self.cells[square.index()]
    }

    #[inline(always)]
    pub(crate) fn group(&self, group: usize) -> Bitboard {
        self.groups[group]
    }

    pub(crate) fn has_castling_rights(&self) -> bool {
        self.castling.any()
    }

    /// The pawn-like pieces, which move set-wise.
    #[inline(always)]
    pub(crate) fn steppers(&self) -> Bitboard {
        self.groups[group::STEPPERS..].iter().fold(Bitboard::EMPTY, |all, &members| all | members)
    }

    /// Pieces and walls.
    #[inline(always)]
    pub(crate) fn blocked(&self) -> Bitboard {
        self.occupied() | self.walls
    }

    #[inline(always)]
    pub(crate) fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    #[inline(always)]
    pub(crate) fn has_lost_royals(&self, side: Side) -> bool {
        self.needs_royal[side.index()] & self.royals(side).is_empty()
    }

    /// A side that has lost its last royal. If both have, it is the side to move.
    #[inline(always)]
    pub(crate) fn side_without_royals(&self) -> Option<Side> {
        let is_lost =
            self.needs_royal != [false; 2] && self.has_lost_royals(Side::White) | self.has_lost_royals(Side::Black);
        is_lost.then(|| if self.has_lost_royals(self.turn) { self.turn } else { !self.turn })
    }

    /// Equal for positions with the same pieces on the same squares.
    #[inline(always)]
    pub(crate) fn pieces_hash(&self) -> u64 {
        self.hash
    }

    /// Equal for positions that count as repetitions of each other.
    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        if self.castling.is_empty() & self.en_passant.is_none() {
            return self.hash ^ const { [mix(0), mix(1 << 32)] }[self.turn.index()];
        }
        let passed = self.en_passant.map_or(0, |right| 1 + right.passed.index() + 64 * right.victim.index());
        let rights = self.castling.bits() ^ (passed as u64) << 16 ^ (self.turn as u64) << 32;
        self.hash ^ mix(rights)
    }

    /// The sum of the listed values of what a move takes, in millionths.
    #[inline(always)]
    pub(crate) fn price_of(&self, rules: &Rules, victims: Bitboard) -> i64 {
        victims.iter().map(|square| rules.tables.traits[self.kind_on(square).index()].price).sum()
    }

    #[inline(always)]
    fn put(&mut self, rules: &Rules, side: Side, kind: Kind, square: Square) {
        self.replace(rules, Bitboard::EMPTY, side, kind, square);
    }

    /// Empties some squares and puts a piece down. The groups are written once, in wide stores that later loads can use.
    #[inline(always)]
    fn replace(&mut self, rules: &Rules, emptied: Bitboard, side: Side, kind: Kind, square: Square) {
        let (groups, membership) = (self.groups, rules.tables.traits[kind.index()].groups);
        for index in 0..group::COUNT {
            self.groups[index] = (groups[index] & !emptied) | (membership[index] & square.bit());
        }
        let white = square.bit() & Bitboard::all_if(side == Side::White);
        self.sides = [(self.sides[0] & !emptied) | white, (self.sides[1] & !emptied) | (square.bit() ^ white)];
        self.cells[square.index()] = kind;
        self.hash ^= key(side, kind, square);
    }

    /// The position after a move of this position.
    #[inline(always)]
    pub fn after(&self, rules: &Rules, mv: Move) -> Self {
        let mut next = *self;
        next.play(rules, mv);
        next
    }

    /// Plays a move of this position, and returns the kind that made it. Hot code plays in a copy
    /// where it is needed, and not through [`Self::after`]: copying a position just after changing it stalls.
    #[inline(always)]
    pub(crate) fn play(&mut self, rules: &Rules, mv: Move) -> Kind {
        let (us, kind) = (self.turn, self.kind_on(mv.from));
        let traits = &rules.tables.traits[kind.index()];
        if self.castling.any() {
            self.withdraw_castling(mv);
        }
        (self.turn, self.en_passant, self.ply) = (!us, None, self.ply.wrapping_add(1));
        self.hash ^= key(us, kind, mv.from);
        for victim in mv.victims {
            self.hash ^= key(!us, self.kind_on(victim), victim);
        }
        self.replace(rules, mv.victims | mv.from.bit(), us, mv.promotion.unwrap_or(kind), mv.to);
        let progress = (mv.victims | traits.groups[group::PROMOTES]).any();
        self.quiet_plies = if progress { 0 } else { self.quiet_plies.saturating_add(1) };

        if let Some(convert) = traits.infects {
            mv.converts().iter().for_each(|square| self.put(rules, us, convert, square));
        }
        if let Some((from, to)) = mv.partner(rules) {
            self.hash ^= key(us, self.kind_on(from), from);
            self.replace(rules, from.bit(), us, self.kind_on(from), to);
        }
        if rules.settings.en_passant && traits.en_passant & (mv.to.rank() - mv.from.rank() == 2 * us.sign()) {
            self.grant_en_passant(rules, mv);
        }
        kind
    }

    /// A partner loses its right when it or the royal on its rank moves or is taken.
    #[inline(always)]
    fn withdraw_castling(&mut self, mv: Move) {
        let gone = mv.from.bit() | mv.victims;
        self.castling &= !gone;
        for royal in gone & self.groups[group::ROYAL] {
            let owner = if royal == mv.from { self.turn } else { !self.turn };
            self.castling &= !(Bitboard::rank(royal.rank()) & self.side(owner));
        }
    }

    /// The position if the side to move could pass.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self { turn: !self.turn, en_passant: None, ply: self.ply.wrapping_add(1), ..*self }
    }

    /// Records a double step that was just made, if a piece is in place to take it.
    #[inline(always)]
    pub(super) fn grant_en_passant(&mut self, rules: &Rules, mv: Move) {
        let from_second_rank = rules.size.rank_for(!self.turn, mv.from.rank()) == 1;
        let passed = (lines::between(mv.from, mv.to) & !self.blocked()).first();
        if let Some(passed) = passed.filter(|_| from_second_rank && mv.victims.is_empty() && mv.promotion.is_none())
            && self.passant_takers(rules, passed).any()
        {
            self.en_passant = Some(EnPassant { passed, victim: mv.to });
        }
    }

    /// The pieces of the side to move that could take en passant on a square.
    #[inline(always)]
    pub(super) fn passant_takers(&self, rules: &Rules, passed: Square) -> Bitboard {
        if !rules.tables.only_leapers_take_en_passant {
            return self.passant_takers_of_any_reach(rules, passed);
        }
        let leapers = self.leapers_onto(rules, self.turn, passed);
        leapers.iter().filter(|&from| rules.tables.traits[self.kind_on(from).index()].en_passant).collect()
    }

    #[cold]
    fn passant_takers_of_any_reach(&self, rules: &Rules, passed: Square) -> Bitboard {
        let takes = |&from: &Square| {
            let kind = self.kind_on(from);
            rules.piece(kind).en_passant
                && rules.pattern(self.turn, kind).targets(from, self.blocked(), self.walls).1.contains(passed)
        };
        self.side(self.turn).iter().filter(takes).collect()
    }
}

/// Positions are equal when they would count as a repetition.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let rights = |position: &Self| (position.turn, position.walls, position.castling, position.en_passant);
        rights(self) == rights(other) && self.pieces().eq(other.pieces())
    }
}
