//! `[[random]]`: pieces that are drawn afresh for each game.

use super::terms::SIDES;
use super::words::{so_many, zone_text};
use crate::board::{Bitboard, MOST_SQUARES, Side, Square};
use crate::identity::Identity;
use crate::input::{Fault, Fields, Place};
use crate::rules::{Kind, Piece, Reading, Rules};
use crate::{Dice, Position};
use std::ops::RangeInclusive;

const MOST_POOLS: usize = 32;
const MOST_ENTRIES: usize = 200;
const COUNTS: RangeInclusive<u16> = 1..=MOST_SQUARES as u16;
const BUDGETS: RangeInclusive<f64> = 0.001..=1e9;
const EXAMPLE: &str = "[{ side = \"black\", pieces = [\"peon\", \"cube\"], budget = 15, zone = \"a7-h8\" }]";

/// How much a pool gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quota {
    Count(u16),
    /// In millionths of a listed value.
    Budget(i64),
}

impl Quota {
    /// Its key in a file, and its number there.
    pub fn setting(self) -> (&'static str, f64) {
        match self {
            Self::Count(count) => ("count", count.into()),
            Self::Budget(price) => ("budget", price as f64 / Piece::POINT as f64),
        }
    }

    /// A multiple of it, as round as it is. There is none outside what a file may give.
    pub fn times(self, factor: f64) -> Option<Self> {
        let scaled = |number: i64, unit: i64| (number as f64 * factor / unit as f64).round() as i64 * unit;
        match self {
            Self::Count(count) => {
                Some(scaled(count.into(), 1) as u16).filter(|count| COUNTS.contains(count)).map(Self::Count)
            }
            Self::Budget(price) => {
                let unit =
                    std::iter::successors(Some(Piece::POINT), |unit| Some(unit / 10)).find(|unit| price % unit == 0);
                Some(Self::Budget(scaled(price, unit?))).filter(|budget| BUDGETS.contains(&budget.setting().1))
            }
        }
    }

    fn total(self) -> i64 {
        match self {
            Self::Count(count) => count.into(),
            Self::Budget(price) => price,
        }
    }

    fn cost(self, rules: &Rules, kind: Kind) -> i64 {
        if matches!(self, Self::Count(_)) { 1 } else { rules.piece(kind).price() }
    }
}

/// One table of `[[random]]`.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub side: Side,
    /// A kind that is listed twice is twice as likely.
    pub kinds: Vec<Kind>,
    pub quota: Quota,
    pub zone: Bitboard,
    pub place: Place,
}

impl Pool {
    /// Where a kind may be put. It is never put where it would have had to promote.
    fn room_for(&self, rules: &Rules, kind: Kind) -> Bitboard {
        let piece = rules.piece(kind);
        let promoted = rules.promotion_zone(self.side, kind) & Bitboard::all_if(!piece.may_decline);
        self.zone & piece.confined.map_or(Bitboard::FULL, |zone| zone.of(self.side)) & !promoted
    }

    /// Adds pieces on `free` squares until the quota pays for no more. It is false if there is no room for one.
    pub(super) fn draw(
        &self,
        rules: &Rules,
        free: &mut Bitboard,
        pieces: &mut Vec<(Square, Side, Kind)>,
        dice: &mut Dice,
    ) -> bool {
        let mut left = self.quota.total();
        loop {
            let mut affordable = self.kinds.iter().copied().filter(|&kind| self.quota.cost(rules, kind) <= left);
            let Some(kind) = affordable.nth(dice.below(affordable.clone().count())) else { return true };
            let room = *free & self.room_for(rules, kind);
            let Some(square) = room.iter().nth(dice.below(room.len() as usize)) else { return false };
            pieces.push((square, self.side, kind));
            (*free, left) = (*free ^ square.bit(), left - self.quota.cost(rules, kind));
        }
    }

    /// Whether each of its kinds could be drawn onto a layout.
    pub(super) fn check(&self, rules: &Rules, layout: &Position) -> Result<(), Fault> {
        self.kinds.iter().try_for_each(|&kind| {
            let (name, value) = (rules.piece(kind).name(), rules.piece(kind).value());
            if self.quota.cost(rules, kind) > self.quota.total() {
                let problem = format!("the {name} is never drawn: its value of {value} is more than the budget");
                return Err(self.place.fault(problem, "raise `budget`, or take it out of `pieces`"));
            }
            let reason = match self.room_for(rules, kind) & !layout.blocked() {
                room if room.any() => return Ok(()),
                _ if (self.zone & !layout.blocked()).is_empty() => "the zone has no free square",
                _ => "on each free square of the zone it would promote, or be outside its `confined` zone",
            };
            Err(self.place.fault(format!("the {name} is never drawn: {reason}"), "give `zone` other squares"))
        })
    }

    /// Such as "black pieces worth up to 15 (peon or cube) on a7-h8".
    pub fn text(&self, rules: &Rules) -> String {
        let amount = match self.quota {
            Quota::Count(count) => so_many(count, &format!("{} piece", self.side)),
            Quota::Budget(_) => format!("{} pieces worth up to {}", self.side, self.quota.setting().1),
        };
        let names = Vec::from_iter(self.kinds.iter().map(|&kind| rules.piece(kind).name()));
        format!("{amount} ({}) on {}", names.join(" or "), zone_text(rules, self.zone))
    }

    pub fn identity(&self) -> String {
        let Self { side, kinds, quota, zone, place: _ } = self;
        let identity = Identity::of("pool").with("side", side).with(quota.setting().0, quota.total());
        identity.each("kind", kinds.iter().map(|kind| kind.index())).each("square", *zone).text()
    }
}

/// Nothing, if a table is faulty.
pub(super) fn read(fields: &mut Fields, rules: &Rules) -> Option<Vec<Pool>> {
    let mut count = 0;
    let tables = fields.each_table("random", EXAMPLE, |table, place| {
        count += 1;
        if count == MOST_POOLS + 1 {
            table.faults.push(place.fault(format!("there are more than {MOST_POOLS} of these"), "join some"));
        }
        Some(pool(table, place, rules).filter(|_| count <= MOST_POOLS))
    });
    tables.into_iter().collect()
}

fn pool(table: &mut Fields, place: &Place, rules: &Rules) -> Option<Pool> {
    table.require("side", place, "\"black\"");
    table.require("pieces", place, "[\"peon\", \"cube\"]");
    table.require("zone", place, "\"a7-h8\"");
    let (side, quota, kinds) = (table.choice("side", &SIDES), quota(table, place), kinds(table, rules));
    let zone = rules.zones.under(table, "zone", Reading::AsWritten)?.of(side?);
    Some(Pool { side: side?, kinds: kinds?, quota: quota?, zone, place: place.clone() })
}

fn quota(table: &mut Fields, place: &Place) -> Option<Quota> {
    let in_range = |value: &serde_json::Value| value.as_f64().filter(|value| BUDGETS.contains(value));
    let budget =
        table.typed("budget", "a number from 0.001 to a billion, in the listed values of the pieces", in_range);
    let count = table.whole("count", COUNTS);
    if table.given("budget").is_some() == table.given("count").is_some() {
        let remedy = "give budget = 15 for pieces of that listed value in all, or count = 4 for that many";
        table.faults.push(place.fault("random pieces need either `budget` or `count`", remedy));
        return None;
    }
    count.map(Quota::Count).or(budget.map(|budget| Quota::Budget((budget.value * Piece::POINT as f64).round() as i64)))
}

fn kinds(table: &mut Fields, rules: &Rules) -> Option<Vec<Kind>> {
    let (key, names) = (table.given("pieces")?, table.names("pieces"));
    let is_list = table.entry("pieces").is_some_and(|entry| entry.value.as_array().is_some_and(Vec::is_empty));
    if is_list || names.len() > MOST_ENTRIES {
        table
            .faults
            .push(key.fault(format!("`pieces` takes from 1 to {MOST_ENTRIES} names"), "name the kinds to draw"));
        return None;
    }
    let named = |name: &str| match name.trim() {
        "*" => Ok(rules.commoners().collect()),
        _ => rules.kind_named(name).map(|kind| vec![kind]),
    };
    let kinds = Vec::from_iter(names.iter().map(|name| table.parsed(name, named)));
    Some(kinds.into_iter().collect::<Option<Vec<_>>>()?.concat()).filter(|_| !names.is_empty())
}
