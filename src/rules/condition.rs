//! Ways to win. `game/wins.rs` judges them in a position.

use super::zone::{Reading, Zones};
use super::{Kind, Kinds};
use crate::board::{Bitboard, Geometry, MOST_SQUARES, Side, Wide};
use crate::identity::Identity;
use crate::input::{Fault, Fields, Place};

pub(crate) const MOST_CHECKS: u8 = 99;
pub(crate) const CONDITION_EXAMPLES: &str =
    "{ reach = \"*8\", piece = \"king\" }, { capture = \"rook\" } or { checks = 3 }";

/// Something that wins the game at once for its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition<G: Geometry = Wide> {
    /// This many pieces of the side, of these kinds, stand in the zone.
    Reach { zone: Bitboard<G>, pieces: Kinds, count: u8 },
    /// The other side has at most `left` of these kinds, on the board, in hand and in waves to come.
    Capture { kinds: Kinds, left: u8 },
    /// The side has attacked a royal this often.
    Checks { count: u8 },
}

impl<G: Geometry> Condition<G> {
    pub(crate) fn on<H: Geometry>(self) -> Condition<H> {
        match self {
            Self::Reach { zone, pieces, count } => Condition::Reach { zone: zone.on(), pieces, count },
            Self::Capture { kinds, left } => Condition::Capture { kinds, left },
            Self::Checks { count } => Condition::Checks { count },
        }
    }

    /// The squares that it is about.
    pub fn zone(self) -> Bitboard<G> {
        match self {
            Self::Reach { zone, .. } => zone,
            _ => Bitboard::EMPTY,
        }
    }

    /// The squares on which a piece of this kind counts for it.
    pub(crate) fn zone_for(self, kind: Kind) -> Bitboard<G> {
        match self {
            Self::Reach { zone, pieces, .. } if pieces.contains(kind) => zone,
            _ => Bitboard::EMPTY,
        }
    }

    /// Whether it stands or falls with pieces of this kind more than with others: its side's own, or the other side's.
    pub(crate) fn hinges_on(self, kind: Kind, is_own: bool) -> bool {
        match self {
            Self::Reach { pieces, .. } => is_own && pieces != Kinds::ALL && pieces.contains(kind),
            Self::Capture { kinds, .. } => !is_own && kinds != Kinds::ALL && kinds.contains(kind),
            Self::Checks { .. } => false,
        }
    }

    /// The checks that it asks for.
    pub(crate) fn checks(self) -> Option<u8> {
        if let Self::Checks { count } = self { Some(count) } else { None }
    }

    /// Whether it could be met at all.
    pub(crate) fn check(self, has_royals: bool) -> Result<(), Fault> {
        match self {
            Self::Reach { zone, count, .. } if zone.len() < count.into() => Err(Fault::new(
                format!("this zone has no room for {count} {}", if count == 1 { "piece" } else { "pieces" }),
                "give `reach` more squares, or lower `count`",
            )),
            Self::Checks { .. } if !has_royals => {
                Err(Fault::new("no piece can be checked", "give the king `royal = true`"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn identity(self) -> String {
        let identity = match self {
            Self::Reach { zone, pieces, count } => {
                Identity::of("reach").each("square", zone).with("pieces", pieces.bits()).with("count", count)
            }
            Self::Capture { kinds, left } => Identity::of("capture").with("kinds", kinds.bits()).with("left", left),
            Self::Checks { count } => Identity::of("checks").with("count", count),
        };
        identity.text()
    }
}

/// The names that a condition may use.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub zones: &'a Zones,
    pub reading: Reading,
    pub kinds: &'a [(&'a str, Kind)],
    pub has_royals: bool,
}

impl Vocabulary<'_> {
    /// Reads the table of a condition, as it holds for White and for Black.
    pub fn condition(&self, table: &mut Fields, place: &Place) -> Option<[Condition; 2]> {
        let forms = [("reach", &["piece", "count"][..]), ("capture", &["left"]), ("checks", &[])];
        let given: Vec<_> = forms.into_iter().filter(|(key, _)| table.given(key).is_some()).collect();
        for (owner, key) in forms.iter().flat_map(|(owner, keys)| keys.iter().map(move |key| (owner, key))) {
            if let Some(stray) = table.given(key).filter(|_| given.len() == 1 && given[0].0 != *owner) {
                table.faults.push(stray.fault(format!("`{key}` belongs with `{owner}`"), "leave it out"));
            }
        }
        match given[..] {
            [("reach", _)] => self.reach(table, place),
            [("capture", _)] => {
                let left = table.whole("left", 0..=MOST_SQUARES as u16).unwrap_or(0) as u8;
                let kinds = Kinds::under(table, "capture", self.kinds)?;
                if kinds.is_empty() {
                    table.faults.push(place.fault("there is nothing to capture", "name a piece, or \"*\" for all"));
                }
                Some([Condition::Capture { kinds, left }; 2])
            }
            [("checks", _)] => {
                let count = table.whole("checks", 1..=MOST_CHECKS.into())? as u8;
                Some(self.checked(table, place, [Condition::Checks { count }; 2]))
            }
            _ => {
                let remedy = format!("write {CONDITION_EXAMPLES}");
                table.faults.push(place.fault("a way to win is one of `reach`, `capture` and `checks`", remedy));
                None
            }
        }
    }

    fn reach(&self, table: &mut Fields, place: &Place) -> Option<[Condition; 2]> {
        let count = table.whole("count", 1..=MOST_SQUARES as u16).unwrap_or(1) as u8;
        let pieces = Kinds::under(table, "piece", self.kinds).filter(|kinds| !kinds.is_empty()).unwrap_or(Kinds::ALL);
        let zone = self.zones.under(table, "reach", self.reading)?;
        Some(self.checked(table, place, Side::BOTH.map(|side| Condition::Reach { zone: zone.of(side), pieces, count })))
    }

    /// It is a fault if neither side could meet its own.
    fn checked(&self, table: &mut Fields, place: &Place, by_side: [Condition; 2]) -> [Condition; 2] {
        let [white, black] = by_side.map(|condition| condition.check(self.has_royals));
        table.faults.keep(white.or(black).map_err(|fault| fault.at(place.clone())));
        by_side
    }
}
