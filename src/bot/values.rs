//! The piece values that a search plays by, and what the rules alone suggest for them.

use super::abilities;
use crate::board::{Bitboard, Geometry, Side, Square, lines};
use crate::rules::{Kind, Piece, Rules};

/// The chance that a square is free in a typical position.
pub(super) const FREE: f64 = 0.72;

/// How many squares a piece controls from `from` on a typically crowded board, each with a weight.
/// The power to capture counts twice as much as the power to move.
pub(super) fn mobility<G: Geometry>(
    rules: &Rules<G>,
    (side, kind): (Side, Kind),
    from: Square<G>,
    weight: impl Fn(Square<G>) -> f64,
) -> f64 {
    let total = |squares: Bitboard<G>, leaps: Bitboard<G>, passable: f64| -> f64 {
        let obstacles = |to: Square<G>| {
            if leaps.contains(to) { 0 } else { lines::between(from, to).len().max(u32::from(from.distance(to) > 1)) }
        };
        squares.iter().map(|to| weight(to) * passable.powi(obstacles(to) as i32)).sum()
    };
    let (mut quiet, mut captures) = (0.0, 0.0);
    for reach in rules.reaches(side, kind, from, Bitboard::EMPTY) {
        let (passable, extra) = if reach.pierces { (FREE.sqrt(), 1.3) } else { (FREE, 1.0) };
        quiet += total(reach.quiet, reach.quiet_leaps, FREE);
        captures += total(reach.victims, reach.capture_leaps, passable) * extra * if reach.stays { 2.0 } else { 1.0 };
    }
    (quiet + 2.0 * captures * if rules.piece(kind).infects.is_some() { 1.5 } else { 1.0 }) / 3.0
}

pub(super) fn mean_over_board<G: Geometry>(rules: &Rules<G>, of: impl Fn(Square<G>) -> f64) -> f64 {
    rules.squares().iter().map(of).sum::<f64>() / f64::from(rules.squares().len())
}

/// What one wound takes from a piece's worth. The last point of health counts double, since the piece goes with it.
#[inline(always)]
pub(super) fn wound(worth: i64, piece: &Piece) -> i64 {
    worth / (i64::from(piece.health()) + 1)
}

/// A value for each kind, on a scale where a chess pawn is about 100.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Values(Vec<u16>);

impl Values {
    const LOWEST: f64 = 10.0;
    const HIGHEST: f64 = 5000.0;

    /// Estimates from reach and effects, which owe nothing to the listed values.
    pub fn estimated<G: Geometry>(rules: &Rules<G>) -> Self {
        let by_reach = |kind| {
            let reach = abilities::reach(rules, kind);
            // Moves support each other, so value grows a little faster than reach.
            55.0 * reach * (1.0 + 0.02 * reach) + 20.0 * abilities::prospects(rules, kind)
        };
        let by_reach = Vec::from_iter(rules.kinds().map(by_reach));
        Self::rounded(rules.kinds().map(|kind| abilities::with_effects(rules, kind, &by_reach)))
    }

    /// Values in any unit, brought to the scale of the estimates. Royals keep their estimates:
    /// that is their worth as fighters, and losing the last one is judged apart.
    pub fn scaled<G: Geometry>(rules: &Rules<G>, value: impl Fn(Kind) -> f64) -> Self {
        let estimates = Self::estimated(rules);
        let total = |of: &dyn Fn(Kind) -> f64| rules.commoners().map(of).sum::<f64>().max(1e-9);
        let unit = total(&|kind| estimates.of(kind).into()) / total(&value);
        Self::rounded(
            rules
                .kinds()
                .map(|kind| if rules.piece(kind).is_royal() { estimates.of(kind).into() } else { unit * value(kind) }),
        )
    }

    pub fn listed<G: Geometry>(rules: &Rules<G>) -> Self {
        Self::scaled(rules, |kind| rules.piece(kind).value())
    }

    /// Values are whole fives, so that two letters each can hold them in a game's id.
    fn rounded(values: impl Iterator<Item = f64>) -> Self {
        Self(values.map(|value| (value.clamp(Self::LOWEST, Self::HIGHEST) / 5.0).round() as u16 * 5).collect())
    }

    /// Hundredths of a pawn for one unit of listed value.
    pub fn unit<G: Geometry>(&self, rules: &Rules<G>) -> f64 {
        let add = |sum: (f64, f64), kind| (sum.0 + f64::from(self.of(kind)), sum.1 + rules.piece(kind).value());
        let (scaled, listed) = rules.commoners().fold((1e-7, 1e-9), add);
        scaled / listed
    }

    pub fn of(&self, kind: Kind) -> i32 {
        self.0.get(kind.index()).copied().unwrap_or_default().into()
    }

    pub fn code(&self) -> String {
        self.0
            .iter()
            .flat_map(|value| [value / 5 / 36, value / 5 % 36])
            .filter_map(|digit| char::from_digit(digit.into(), 36))
            .collect()
    }

    pub fn from_code(code: &str) -> Option<Self> {
        let value = |digits: &[u8]| u16::from_str_radix(str::from_utf8(digits).ok()?, 36).ok().map(|fives| fives * 5);
        code.as_bytes().chunks(2).map(value).collect::<Option<_>>().map(Self)
    }
}
