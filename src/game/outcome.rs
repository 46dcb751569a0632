use crate::board::Side;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    RoyalTaken,
    Checkmate,
    NoPieces,
    NoMoves,
    QuietLimit,
    Repetition,
    PlyLimit,
    GoalMet,
    OutOfMoves,
    /// A bot crashed, hung or played an illegal move.
    Forfeit,
    /// An experiment stopped a game that was decided.
    Decided,
    /// A position had more jump chains than can be listed.
    ChainLimit,
    /// The pieces that are left are among the rules' `draws`.
    Material,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::RoyalTaken => "royal taken",
            Self::Checkmate => "checkmate",
            Self::NoPieces => "no pieces left",
            Self::NoMoves => "no move left",
            Self::QuietLimit => "quiet limit",
            Self::Repetition => "repetition",
            Self::PlyLimit => "ply limit",
            Self::GoalMet => "goal met",
            Self::OutOfMoves => "out of moves",
            Self::Forfeit => "forfeit",
            Self::Decided => "decided early",
            Self::ChainLimit => "chain limit",
            Self::Material => "too little material",
        }
    }
}

/// The end of a game. A draw has no winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ending: Ending,
}

impl Outcome {
    pub(crate) const ABANDONED: Self = Self { winner: None, ending: Ending::ChainLimit };

    pub(crate) fn won(winner: Side, ending: Ending) -> Self {
        Self { winner: Some(winner), ending }
    }

    /// 0 for a loss, 1 for a draw and 2 for a win.
    pub fn half_points(self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }
}
