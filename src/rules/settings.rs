use super::{Condition, Kind, Zone};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square, lines};
use crate::identity::Identity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub files: i8,
    pub ranks: i8,
}

impl Size {
    pub fn contains<G: Geometry>(self, square: Square<G>) -> bool {
        square.file() < self.files && square.rank() < self.ranks
    }

    pub fn squares<G: Geometry>(self) -> Bitboard<G> {
        lines::spanned(Square::default(), self.turned(Square::default()))
    }

    /// A table with a value for each square of the board, and the default elsewhere.
    pub fn map<G: Geometry, T: Copy + Default>(self, value: impl Fn(Square<G>) -> T) -> BySquare<G, T> {
        let mut table = BySquare::default();
        self.squares().iter().for_each(|square| table[square.index()] = value(square));
        table
    }

    /// Converts between a rank of the board and one counted from a side's own edge.
    pub fn rank_for(self, side: Side, rank: i8) -> i8 {
        if side == Side::White { rank } else { self.ranks - 1 - rank }
    }

    /// The square that is to Black what this one is to White.
    pub fn turned<G: Geometry>(self, square: Square<G>) -> Square<G> {
        Square::at(self.files - 1 - square.file(), self.ranks - 1 - square.rank()).unwrap_or(square)
    }

    /// The most steps that a line has on the board.
    pub fn longest_line(self) -> u8 {
        self.files.max(self.ranks) as u8 - 1
    }

    pub fn fits<G: Geometry>(self) -> bool {
        self.longest_line() < G::SIDE
    }

    /// The last square, for messages.
    pub fn corner(self) -> Square {
        self.turned(Square::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoMoves {
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ForcedCapture {
    No,
    Any,
    Longest,
}

/// How many moves a side makes before the other has its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Moves(u8),
    /// Every piece moves once.
    Each,
}

/// The keys of `[game]` that may differ between the sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SideSettings {
    pub no_moves: NoMoves,
    pub forced_capture: ForcedCapture,
    pub may_pass: bool,
    pub turn: Turn,
    pub wins: Vec<Condition>,
}

/// The kinds of two armies, each in order, that draw whichever side has which.
pub(crate) type DrawnMaterial = [Vec<Kind>; 2];

/// The `[game]` table.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub check: bool,
    pub sides: [SideSettings; 2],
    pub quiet_limit: u16,
    pub repetitions: u16,
    /// The side whose move completes a repetition loses.
    pub repeating_loses: bool,
    pub ply_limit: u16,
    pub draws: Vec<DrawnMaterial>,
    pub castling: bool,
    /// Two squares of one rank for each side.
    pub castles_to: Option<Zone>,
    pub en_passant: bool,
    pub drops: bool,
}

impl SideSettings {
    fn identity(&self, identity: Identity) -> Identity {
        let Self { no_moves, forced_capture, may_pass, turn, ref wins } = *self;
        identity
            .flag("no_moves_draws", no_moves == NoMoves::Draw)
            .flag("no_moves_wins", no_moves == NoMoves::Win)
            .flag("must_capture", forced_capture != ForcedCapture::No)
            .flag("must_capture_most", forced_capture == ForcedCapture::Longest)
            .flag("may_pass", may_pass)
            .unless("turn", if let Turn::Moves(moves) = turn { moves } else { 0 }, 1)
            .each("win", wins.iter().map(|win| win.identity()))
    }
}

impl Settings {
    #[inline(always)]
    pub fn of(&self, side: Side) -> &SideSettings {
        &self.sides[side.index()]
    }

    /// Whether some side wins by having no move, so that pieces are a burden.
    #[inline(always)]
    pub fn is_giveaway(&self) -> bool {
        self.sides.iter().any(|side| side.no_moves == NoMoves::Win)
    }

    #[inline(always)]
    pub fn gives_away(&self, side: Side) -> bool {
        self.of(side).no_moves == NoMoves::Win
    }

    /// Whether some side makes several moves a turn.
    pub fn has_long_turns(&self) -> bool {
        self.sides.iter().any(|side| side.turn != Turn::Moves(1))
    }

    /// Roughly the moves in a turn, as the mean of the sides. An army in which each piece moves counts as six.
    pub fn usual_turn(&self) -> u64 {
        let moves = |side: &SideSettings| if let Turn::Moves(moves) = side.turn { moves.into() } else { 6 };
        self.sides.iter().map(moves).sum::<u64>().div_ceil(2)
    }

    pub(super) fn identity(&self) -> String {
        let Self {
            check,
            sides: [ref white, ref black],
            quiet_limit,
            repetitions,
            repeating_loses,
            ply_limit,
            ref draws,
            castling,
            castles_to,
            en_passant,
            drops,
        } = *self;
        let army = |kinds: &Vec<Kind>| kinds.iter().map(|kind| format!("{} ", kind.index())).collect::<String>();
        white
            .identity(Identity::of("game").flag("check", check))
            .each("black", (white != black).then(|| black.identity(Identity::of("side")).text()))
            .with("quiet_limit", quiet_limit)
            .with("repetitions", repetitions)
            .with("ply_limit", ply_limit)
            .flag("castling", castling)
            .flag("en_passant", en_passant)
            .flag("repeating_loses", repeating_loses)
            .each("draws", draws.iter().flatten().map(army))
            .each("castles_to", castles_to.map(Zone::identity))
            .flag("drops", drops)
            .text()
    }
}
