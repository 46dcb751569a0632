//! What each trait of a position is worth, in hundredths of a pawn. One set serves all rules.
//!
//! The pairs are fitted to the results of games that the search played against itself.
//! Pieces are told apart by how they move: a *pawn* promotes and does not jump, a *man* promotes and jumps,
//! and an *officer* neither promotes nor is royal. Officers run from *light* to *heavy* by their reach.

use super::Phased;

pub const TO_MOVE: i32 = 9;

pub const LIGHT_ACTIVITY: Phased = Phased::new(40, 16);
pub const LIGHT_ADVANCE: Phased = Phased::new(15, 16);
pub const LIGHT_AT_HOME: Phased = Phased::new(11, -24);
pub const HEAVY_ACTIVITY: Phased = Phased::new(13, 25);
pub const HEAVY_ADVANCE: Phased = Phased::new(21, 30);
pub const HEAVY_AT_HOME: Phased = Phased::new(14, -4);
/// For each thousand of a heavy piece's value.
pub const HEAVY_VALUE: Phased = Phased::new(32, 104);

/// For each hundred of its value.
pub const PAWN_VALUE: Phased = Phased::new(-24, -4);
pub const PAWN_CENTRAL_FILE: Phased = Phased::new(7, -7);
pub const PAWN_CENTRAL_ADVANCE: Phased = Phased::new(18, -8);
/// For each 400 that a promotion gains, halved for each further step to it.
pub const PAWN_NEARNESS: Phased = Phased::new(25, 71);
pub const PAWN_PASSED: Phased = Phased::new(50, 138);
pub const PAWN_PASSED_AND_FREE: Phased = Phased::new(29, 99);
/// For each step by which the own royal is near, and the enemy's far.
pub const PAWN_PASSED_ESCORT: Phased = Phased::new(-5, 36);
pub const PAWN_PASSED_LEAD: Phased = Phased::new(-23, 74);
pub const PAWN_DOUBLED: Phased = Phased::new(-10, -13);
pub const PAWN_ALONE: Phased = Phased::new(-6, -9);
pub const PAWN_GUARDED: Phased = Phased::new(8, 8);
pub const PAWN_ABREAST: Phased = Phased::new(6, 4);

pub const MAN_VALUE: Phased = Phased::new(-8, 34);
pub const MAN_CENTRAL_FILE: Phased = Phased::new(0, 32);
pub const MAN_CENTRAL_ADVANCE: Phased = Phased::new(-6, -8);
pub const MAN_NEARNESS: Phased = Phased::new(194, 246);
pub const MAN_AT_HOME: Phased = Phased::new(64, 32);
pub const MAN_PASSED: Phased = Phased::new(113, 275);
pub const MAN_BACKED: Phased = Phased::new(9, 6);
pub const MAN_FREE: Phased = Phased::new(-9, 15);

pub const ROYAL_ADVANCE: Phased = Phased::new(-9, 13);
pub const ROYAL_OFF_FLANK: Phased = Phased::new(-48, 6);
pub const ROYAL_CENTRALITY: Phased = Phased::new(6, 57);
pub const ROYAL_SHELTER: Phased = Phased::new(13, 3);
pub const ROYAL_OPEN_FILE: Phased = Phased::new(-12, 5);

/// For the square root of the number of squares that an officer can use.
pub const LIGHT_MOBILITY: Phased = Phased::new(24, -14);
pub const HEAVY_MOBILITY: Phased = Phased::new(16, 33);
pub const OPEN_FILE: Phased = Phased::new(17, 1);
pub const BOTH_COLOURS: Phased = Phased::new(25, 63);
/// For the number of attacks on the squares around a royal, times the number of attackers.
pub const SIEGE: Phased = Phased::new(6, 3);
pub const SAFE_CHECK: Phased = Phased::new(32, 21);
pub const CHEAP_THREAT: Phased = Phased::new(45, 14);
pub const LIGHT_THREAT: Phased = Phased::new(43, 17);
pub const UNGUARDED_THREAT: Phased = Phased::new(20, 42);

/// In a hunt, for each square by which a hunter is nearer to the prey.
pub const CLOSENESS: i32 = 8;
pub const ROYAL_CLOSENESS: i32 = 10;
pub const PREY_OFF_CORNER: i32 = 40;
pub const PREY_OFF_EDGE: i32 = 8;
/// A lead in material grows by this many 256ths as the board empties.
pub const THINNING: i32 = 36;
