//! How boldly the search prunes. Scores are in hundredths of a pawn, and a ply is one of remaining depth.

/// Details of a position seldom change its score by more than this.
pub const LAZY_EVALUATION: i32 = 200;
/// A side this far ahead for each ply is taken to stay ahead.
pub const REVERSE_FUTILITY: i32 = 75;
pub const REVERSE_FUTILITY_PLIES: i32 = 6;
/// A side that is this far behind, and more for each ply, tries no ordinary move.
pub const FUTILITY: i32 = 60;
pub const FUTILITY_PER_PLY: i32 = 80;
pub const FUTILITY_PLIES: i32 = 5;
/// Near the leaves only this many moves are tried, and more with the square of the depth.
pub const LATE_MOVES: i32 = 3;
pub const LATE_MOVES_GROWTH: i32 = 2;
/// For each ply, a move may hang this much and still be tried.
pub const LOSS_PER_PLY: i32 = 70;
/// In 256ths of a ply: what a late quiet move loses off the best line, and for each step in lateness and depth.
pub const REDUCTION: i32 = 200;
pub const REDUCTION_GROWTH: i32 = 13;
/// This much history wins a 256th back.
pub const HISTORY_PER_REDUCTION: i32 = 24;
/// A pass is searched this many plies less deeply, and one more for each such lead.
pub const NULL_REDUCTION: i32 = 3;
pub const NULL_LEAD: i32 = 200;
/// From this depth on, a pass that holds only shortens the search, so that a deeper one still finds a zugzwang.
pub const NULL_VERIFIED_PLIES: i32 = 8;
pub const MOVES_WITHOUT_ZUGZWANG: usize = 12;
/// A position that the table has no move for is seldom important, and loses a ply from this depth on.
pub const UNKNOWN_PLIES: i32 = 4;
/// What a capture may gain beyond its victims.
pub const DELTA: i32 = 130;
/// An exchange that loses less than this is even.
pub const EVEN: i32 = 50;
/// Captures tried in one position of an exchange.
pub const CAPTURES: i32 = 3;
/// A search first expects a score this near the last.
pub const ASPIRATION: i32 = 40;
/// A quiet move's rank for each point that its square is better, and for leaving or entering a cheap attack.
pub const ORDER_PLACE: i32 = 12;
pub const ORDER_FLEE: i32 = 2000;
/// For each ply, what a quiet move's history gains when it refutes, and loses when it does not.
pub const CREDIT: i32 = 280;
pub const BLAME: i32 = 90;
