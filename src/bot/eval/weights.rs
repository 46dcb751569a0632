//! What each trait of a position is worth, in hundredths of a pawn.
//!
//! The general weights serve all rules. They are in `general.csv`, which `examples/general_weights.rs` writes.
//! Pieces are told apart by how they move: a *pawn* promotes and does not jump, a *man* promotes and jumps,
//! and an *officer* neither promotes nor is royal. Officers run from *light* to *heavy* by their reach.

use super::Tapered;
use crate::rules::Kind;
use std::ops::Index;
use std::sync::LazyLock;

macro_rules! terms {
    ($($(#[$meta:meta])* $name:ident,)*) => {
        /// A trait with a fitted weight. The score must be linear in each, and nothing else is asked of a new one.
        #[derive(Clone, Copy)]
        pub(super) enum Term {
            $($(#[$meta])* $name,)*
        }

        pub(in crate::bot) const TERMS: &[&str] = &[$(stringify!($name)),*];
    };
}

terms! {
    LightActivity,
    LightAdvance,
    LightAtHome,
    HeavyActivity,
    HeavyAdvance,
    HeavyAtHome,
    /// For each thousand of a heavy piece's value.
    HeavyValue,

    /// For each hundred of its value.
    PawnValue,
    PawnCentralFile,
    PawnCentralAdvance,
    /// For each 400 that a promotion gains, halved for each further step to it.
    PawnNearness,
    PawnPassed,
    PawnPassedAndFree,
    /// For each step by which the own royal is near, and the enemy's far.
    PawnPassedEscort,
    PawnPassedLead,
    PawnDoubled,
    PawnAlone,
    PawnGuarded,
    PawnAbreast,

    ManValue,
    ManCentralFile,
    ManCentralAdvance,
    ManNearness,
    ManAtHome,
    ManPassed,
    ManBacked,
    ManFree,

    RoyalAdvance,
    RoyalOffFlank,
    RoyalCentrality,
    RoyalShelter,
    RoyalOpenFile,

    /// For the square root of the number of squares that an officer can use.
    LightMobility,
    HeavyMobility,
    OpenFile,
    BothColours,
    /// For the number of attacks on the squares around a royal, times the number of attackers.
    Siege,
    SafeCheck,
    CheapThreat,
    LightThreat,
    UnguardedThreat,
}

/// One for each term, and then one for the mobility of each kind, beyond what its reach suggests.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::bot) struct Weights([Tapered; TERMS.len() + Kind::SLOTS]);

impl Weights {
    /// From a weight for the middle game and one for the end game. Those that are missing are 0.
    pub fn new(pairs: &[[i16; 2]]) -> Self {
        Self(std::array::from_fn(|index| pairs.get(index).copied().unwrap_or_default().into()))
    }

    pub fn general() -> &'static [[i16; 2]] {
        static GENERAL: LazyLock<Vec<[i16; 2]>> = LazyLock::new(|| {
            let rows = csv::Reader::from_reader(include_str!("general.csv").as_bytes()).into_deserialize();
            let rows: Vec<(String, i16, i16)> = rows.flatten().collect();
            let pair = |name: &&str| rows.iter().find(|row| row.0 == *name).map_or([0; 2], |row| [row.1, row.2]);
            TERMS.iter().map(pair).collect()
        });
        &GENERAL
    }

    pub(super) fn mobility_of(&self, kind: Kind) -> Tapered {
        self.0[TERMS.len() + kind.index()]
    }
}

impl Index<Term> for Weights {
    type Output = Tapered;

    #[inline(always)]
    fn index(&self, term: Term) -> &Tapered {
        &self.0[term as usize]
    }
}

pub const TO_MOVE: i32 = 9;
/// In a hunt, for each square by which a hunter is nearer to the prey.
pub const CLOSENESS: i32 = 8;
pub const ROYAL_CLOSENESS: i32 = 10;
pub const PREY_OFF_CORNER: i32 = 40;
pub const PREY_OFF_EDGE: i32 = 8;
/// A lead in material grows by this many 256ths as the board empties.
pub const THINNING: i32 = 36;
