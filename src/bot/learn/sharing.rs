//! What is believed before any game: that like inputs have like weights, and that most weights are small.
//!
//! A weight is a sum of parameters that it shares with others: a piece on a square, for one, with that kind of piece
//! anywhere, on that rank and on that file. Each parameter has a normal prior, whose width is given here.

use crate::board::Side;
use crate::bot::Values;
use crate::bot::eval::{Counted, Input, PROGRESS_STEPS};
use crate::game::Position;
use crate::rules::{Kind, Rules, Size};

/// What the inputs that share a parameter have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    Term(usize),
    Kind(Piece),
    Rank(Piece, i8),
    File(Piece, i8),
    Square(Piece, i8, i8),
    /// These are for games whose sides differ.
    SideRank(Side, Piece, i8),
    SideFile(Side, Piece, i8),
    Side(Side),
    ToMove(bool),
    Lead,
    LeadOfMover(bool, i8),
    Distance(Piece, bool, i8),
    Bearing(Piece, bool, i8, i8),
    /// A square, and its twin across the middle file.
    Twins(Piece, i8, i8),
    Each(Counted, bool),
    Count(Counted, bool, u8),
    Pair(usize, Piece, i8, i8),
    Always,
}

/// The index of a kind, and whether it is of the side that looks.
type Piece = (usize, bool);

/// A parameter, and what one standard deviation of it adds to a weight.
pub(super) type Share = (Likeness, f32);

/// Pieces further from a royal than this are all alike to it.
const NEAR: i8 = 3;
/// A piece's value may be wrong by this share of itself, and by this many hundredths of a pawn in any case.
const VALUE_DOUBT: f32 = 0.4;
const LEAST_DOUBT: f32 = 100.0;
/// The width for a term of the evaluation, in hundredths of a pawn.
pub(super) const TERM_WIDTH: f32 = 25.0;

#[derive(Clone, Copy)]
pub(super) struct Sharing {
    size: Size,
    /// The width for each kind's value.
    doubts: [f32; Kind::SLOTS],
    /// Whether Black's side is White's turned around, and not its mirror image.
    is_turned: bool,
}

impl Sharing {
    pub fn new(rules: &Rules, start: Option<&Position>, values: &Values) -> Self {
        let size = rules.size;
        let doubts = std::array::from_fn(|kind| (VALUE_DOUBT * values.of(Kind::new(kind)) as f32).max(LEAST_DOUBT));
        let is_mirrored = |start: &Position| {
            let twins = |is_turned| {
                let pieces = Vec::from_iter(start.pieces().map(|(at, side, kind)| {
                    (Self { size, doubts, is_turned }.seen_by(side, at.file(), at.rank()), kind, side)
                }));
                pieces.iter().filter(|&&(at, kind, side)| pieces.contains(&(at, kind, !side))).count()
            };
            twins(false) >= twins(true)
        };
        Self { size, doubts, is_turned: !start.is_some_and(is_mirrored) }
    }

    fn seen_by(self, side: Side, file: i8, rank: i8) -> (i8, i8) {
        let is_turned = self.is_turned && side == Side::Black;
        (if is_turned { self.size.files - 1 - file } else { file }, self.size.rank_for(side, rank))
    }

    fn place(self, viewer: Side, piece: Piece, file: i8, rank: i8) -> [Likeness; 5] {
        let (file, rank) = self.seen_by(viewer, file, rank);
        [
            Likeness::Kind(piece),
            Likeness::Rank(piece, rank),
            Likeness::File(piece, file.min(self.size.files - 1 - file)),
            Likeness::Twins(piece, file.min(self.size.files - 1 - file), rank),
            Likeness::Square(piece, file, rank),
        ]
    }

    /// The parts of an input's own weight, in hundredths of a pawn for White.
    pub fn direct(self, input: Input) -> Vec<Share> {
        let (side, shares) = match input {
            Input::Piece { side, kind, file, rank } => {
                let piece = (kind.index(), true);
                let own = [Likeness::SideRank(side, piece, rank), Likeness::SideFile(side, piece, file)];
                let likenesses = self.place(side, piece, file, rank).into_iter().chain(own);
                (side, likenesses.zip([self.doubts[kind.index()], 20.0, 12.0, 9.0, 7.0, 6.0, 3.0]).collect())
            }
            Input::Turn { side, lead } => {
                let lead = lead * side.sign();
                let slope = 400.0 * f32::from(lead) / f32::from(PROGRESS_STEPS);
                let of_mover = Likeness::LeadOfMover(true, lead);
                (
                    side,
                    vec![
                        (Likeness::ToMove(true), 40.0),
                        (Likeness::Side(side), 20.0),
                        (Likeness::Lead, slope),
                        (of_mover, 20.0),
                    ],
                )
            }
            Input::Count { side, counted, count } => {
                let each = match counted {
                    Counted::InHand(kind) | Counted::Wounds(kind) => self.doubts[kind],
                    Counted::ChecksGiven | Counted::TurnBegun => LEAST_DOUBT,
                };
                (
                    side,
                    vec![
                        (Likeness::Each(counted, true), each * f32::from(count)),
                        (Likeness::Count(counted, true, count), each / 2.0),
                    ],
                )
            }
            Input::Pair { pieces: [first, second], files, ranks } => {
                let share = |(side, kind): (Side, Kind), other: (Side, Kind), ranks: i8| {
                    let likeness = Likeness::Pair(
                        kind.index(),
                        (other.1.index(), other.0 == side),
                        files.abs(),
                        ranks * side.sign(),
                    );
                    (likeness, 8.0 * f32::from(side.sign()))
                };
                return vec![share(first, second, ranks), share(second, first, -ranks)];
            }
            Input::Near { royal, side, kind, files, ranks } => {
                let (piece, is_own, distance) = ((kind.index(), true), royal == side, files.abs().max(ranks.abs()));
                let mut shares = vec![(Likeness::Distance(piece, is_own, distance), 12.0)];
                if distance <= NEAR {
                    shares.push((Likeness::Bearing(piece, is_own, files.abs(), ranks * side.sign()), 12.0));
                }
                (side, shares)
            }
        };
        shares.into_iter().map(|(likeness, width)| (likeness, width * f32::from(side.sign()))).collect()
    }

    /// The parts of what an input adds to the hidden units that look from one side. A unit saturates at 1.
    pub fn hidden(self, input: Input, viewer: Side) -> Vec<Share> {
        match input {
            Input::Piece { side, kind, file, rank } => {
                let likenesses = self.place(viewer, (kind.index(), side == viewer), file, rank);
                likenesses.into_iter().zip([0.06, 0.06, 0.04, 0.03, 0.08]).collect()
            }
            Input::Turn { side, lead } => {
                let (is_mover, lead) = (side == viewer, lead * viewer.sign());
                vec![
                    (Likeness::Always, 0.5),
                    (Likeness::ToMove(is_mover), 0.1),
                    (Likeness::Side(viewer), 0.1),
                    (Likeness::Lead, 0.5 * f32::from(lead) / f32::from(PROGRESS_STEPS)),
                    (Likeness::LeadOfMover(is_mover, lead), 0.05),
                ]
            }
            Input::Count { side, counted, count } => {
                let is_own = side == viewer;
                vec![
                    (Likeness::Each(counted, is_own), 0.1 * f32::from(count)),
                    (Likeness::Count(counted, is_own, count), 0.05),
                ]
            }
            Input::Pair { .. } | Input::Near { .. } => Vec::new(),
        }
    }
}
