//! What `good` believes about the pieces, and how often it looks away.

use crate::board::{Bitboard, Geometry};
use crate::game::Position;
use crate::rules::{Kind, Piece, Rules};
use crate::stats::Dice;
use std::collections::BTreeMap;

/// The options of `good`. The default is the original game's bot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct GoodSettings {
    /// The chance, on each move, of not looking at the replies.
    pub blunder: f64,
    /// Values that stand in for the listed ones.
    pub values: BTreeMap<Kind, f64>,
}

impl GoodSettings {
    /// A bot that never blunders rolls no dice for it, and so plays the original's games.
    #[inline(always)]
    pub fn sees_replies(&self, dice: &mut Dice) -> bool {
        self.blunder == 0.0 || dice.fraction() >= self.blunder
    }

    pub fn prices<G: Geometry>(&self, rules: &Rules<G>) -> Prices {
        let mut prices = [0; Kind::SLOTS];
        for kind in rules.kinds() {
            let own = self.values.get(&kind).map(|value| (value * Piece::POINT as f64).round() as i64);
            prices[kind.index()] = own.unwrap_or(rules.piece(kind).price());
        }
        Prices(prices)
    }
}

/// Each kind's value, in millionths.
pub(super) struct Prices([i64; Kind::SLOTS]);

impl Prices {
    #[inline(always)]
    pub fn of<G: Geometry>(&self, position: &Position<G>, victims: Bitboard<G>) -> i64 {
        victims.iter().map(|square| self.0[position.kind_on(square).index()]).sum()
    }

    pub fn of_kind(&self, kind: Kind) -> i64 {
        self.0[kind.index()]
    }

    /// A round number above any other score.
    pub fn win(&self) -> i64 {
        10i64.pow((self.0.into_iter().fold(Piece::POINT, i64::max) * 100).ilog10() + 1)
    }
}
