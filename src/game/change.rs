use crate::board::{Bitboard, Geometry, Narrow, Square, Wide};
use crate::rules::Kind;

/// A change to a position. Two moves are one when start, end, victims and resulting piece agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move<G: Geometry = Wide> {
    pub(super) from: Square<G>,
    pub(super) to: Square<G>,
    pub(super) victims: Bitboard<G>,
    pub(super) promotion: Option<Kind>,
    pub(super) special: Special,
}

const _: () = assert!(size_of::<Move<Narrow>>() == 16, "lists of moves are copied and sorted all the time");

/// What a move does that its squares do not tell. It is one byte, so that one test finds the ordinary moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Special(pub u8);

impl Special {
    pub const NONE: Self = Self(0);
    pub const PASS: Self = Self(1);
    pub const PUSH: Self = Self(2);
    const CASTLING: u8 = 16;
    const DROP: u8 = 32;

    #[inline(always)]
    pub fn castling(partner_file: i8) -> Self {
        Self(Self::CASTLING + partner_file as u8)
    }

    #[inline(always)]
    pub fn drop(kind: Kind) -> Self {
        Self(Self::DROP + kind.index() as u8)
    }
}

impl<G: Geometry> Move<G> {
    #[inline(always)]
    pub(super) fn new(from: Square<G>, to: Square<G>, victims: Bitboard<G>) -> Self {
        Self { from, to, victims, promotion: None, special: Special::NONE }
    }

    pub(super) fn pass() -> Self {
        Self { special: Special::PASS, ..Self::default() }
    }

    /// A copy that is built where it is asked for. A move that is passed on by a rare branch
    /// would otherwise be put into memory before that branch, and slow the common one.
    #[inline(always)]
    pub(super) fn rebuilt(self) -> Self {
        std::hint::cold_path();
        Self { victims: std::hint::black_box(self.victims), ..self }
    }

    /// The same move on another geometry, which must hold its board.
    #[inline(always)]
    pub fn on<H: Geometry>(self) -> Move<H> {
        let Self { from, to, victims, promotion, special } = self;
        Move { from: from.on(), to: to.on(), victims: victims.on(), promotion, special }
    }

    /// Where the piece starts. For a drop that is where it ends, and for a pass it means nothing.
    pub fn from(self) -> Square<G> {
        self.from
    }

    /// Where the piece ends. After a shot, or a blow that its victim survives, that is where it stood.
    pub fn to(self) -> Square<G> {
        self.to
    }

    /// The enemies that it strikes. One with health to spare stays, and a blast may take more.
    pub fn victims(self) -> Bitboard<G> {
        self.victims
    }

    pub fn promotion(self) -> Option<Kind> {
        self.promotion
    }

    /// The kind that it puts on the board from a hand.
    #[inline(always)]
    pub fn dropped(self) -> Option<Kind> {
        self.special.0.checked_sub(Special::DROP).map(|index| Kind::new(index.into()))
    }

    #[inline(always)]
    pub fn is_pass(self) -> bool {
        self.special == Special::PASS
    }

    /// Whether it moves an enemy on by one square. A push into water is a capture instead.
    #[inline(always)]
    pub fn is_push(self) -> bool {
        self.special == Special::PUSH
    }

    /// Where a push sends its enemy.
    #[inline(always)]
    pub(super) fn pushed_to(self) -> Square<G> {
        Square::from_index((2 * self.to.index()).wrapping_sub(self.from.index()))
    }

    #[inline(always)]
    pub fn castles(self) -> bool {
        (Special::CASTLING..Special::DROP).contains(&self.special.0)
    }

    /// A number below 64 that tells apart the moves that share their squares, victims and promotion.
    #[inline(always)]
    pub(crate) fn variant(self) -> u8 {
        self.special.0
    }

    /// Whether it neither takes nor promotes.
    #[inline(always)]
    pub(crate) fn is_quiet(self) -> bool {
        self.victims.is_empty() & self.promotion.is_none()
    }

    /// The start and end of the other piece in castling.
    #[inline(always)]
    pub fn partner(self) -> Option<(Square<G>, Square<G>)> {
        let file = self.castles().then(|| (self.special.0 - Special::CASTLING) as i8)?;
        Some((Square::at(file, self.from.rank())?, self.to.offset((self.from.file() - file).signum(), 0)?))
    }
}
