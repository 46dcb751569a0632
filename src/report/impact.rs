//! The pieces as shipped, as a table and as text.

use super::findings::pieces::value_decimals;
use super::terminal::paragraph;
use super::{Cell, Table, cells, counted, row};
use crate::Campaign;
use crate::stats::Interval;
use crate::study::{Diagnosis, Holder, Impact, PieceValue, Power, Shipped};

/// The terminal shows this many pieces at most.
const MOST_SHOWN: usize = 24;
/// The two studies take their units from different pieces, so worths differ only if one is this many times the other.
const GAP: f64 = 1.5;

/// How a piece's worth as shipped differs from its worth with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contrast {
    Wasted,
    Stronger,
}

impl Contrast {
    pub fn of(piece: &Shipped, power: &Power) -> Option<Self> {
        let (shipped, best) = (piece.ratio?, power.at_best(piece.kind)?.ratio?);
        let exceeds = |more: Interval, less: Interval| more.value > GAP * less.value && more.minus(less).low > 0.0;
        match () {
            _ if best.value > 0.0 && exceeds(best, shipped) => Some(Self::Wasted),
            _ if shipped.value > 0.0 && exceeds(shipped, best) => Some(Self::Stronger),
            _ => None,
        }
    }

    fn remark(self, holder: Holder) -> &'static str {
        match (self, holder) {
            (Self::Wasted, Holder::Opponent) => "your bot wastes it",
            (Self::Wasted, Holder::Player) => "players waste it",
            (Self::Stronger, _) => "stronger as shipped",
        }
    }
}

fn verdict(piece: &Shipped) -> &'static str {
    match () {
        _ if piece.elo.is_none() => "not measured",
        _ if piece.is_harmful() => "harms its owner",
        _ => piece.verdict.name(),
    }
}

fn table_of<'a>(
    campaign: &Campaign,
    diagnosis: &Diagnosis,
    power: &Power,
    pieces: impl Iterator<Item = (&'a Shipped, Option<Interval>)>,
) -> Table {
    let line = |(shipped, ratio): (&Shipped, Option<Interval>)| {
        let piece = campaign.rules.piece(shipped.kind);
        // One number of decimals serves the whole row, so that an end near nothing is not given to many.
        let decimals = value_decimals(piece.value());
        let worth = |ratio: Option<Interval>| cells(ratio, |ratio| Cell::Number(ratio * piece.value(), decimals));
        [
            row![piece.name(), shipped.holder.name(), shipped.bots.join(" "), shipped.missions.len()],
            row![Cell::exact(piece.value())],
            worth(ratio),
            row![ratio.map(|ratio| Cell::Number(ratio.value, 3)), verdict(shipped)],
            cells(diagnosis.effect(campaign, shipped), Cell::Rate),
            worth(power.at_best(shipped.kind).and_then(PieceValue::usable_ratio)),
            row![power.headline().map(|hand| &hand.bot)],
            row![Contrast::of(shipped, power).map(|contrast| contrast.remark(shipped.holder))],
            cells(shipped.elo, Cell::elo),
            row![shipped.games],
        ]
        .concat()
    };
    let columns = "piece,owner,bot,missions,listed,worth,low,high,ratio,verdict,effect,effect_low,effect_high,best_play,\
                   best_play_low,best_play_high,best_bot,remark,elo,elo_low,elo_high,games";
    Table::new("impact", columns, pieces.map(line))
}

pub fn table(campaign: &Campaign, diagnosis: &Diagnosis, power: &Power) -> Table {
    table_of(campaign, diagnosis, power, diagnosis.impact.pieces.iter().map(|piece| (piece, piece.ratio)))
}

/// Every piece as people see it.
pub fn view(campaign: &Campaign, diagnosis: &Diagnosis, power: &Power) -> Table {
    let pieces = diagnosis.impact.pieces.iter().map(|piece| (piece, piece.usable_ratio()));
    let best = if power.hands.is_empty() { "" } else { ",with best play=best_play,remark" };
    table_of(campaign, diagnosis, power, pieces)
        .view(&format!("piece,held by=owner,listed,worth,low..high,verdict,clear rate moves by=effect{best}"))
}

/// Under which conditions the worths were measured.
pub fn conditions(impact: &Impact) -> String {
    let is_unsure = impact.pieces.iter().any(|piece| piece.usable_ratio().is_none());
    format!(
        "Each piece as shipped, from {} in which `{}` met your own opponents with a few pieces missing.{}{}{}",
        counted(impact.games, "game"),
        impact.player,
        if is_unsure { " A worth that is too unsure to act on is left out." } else { "" },
        if impact.has_random_setups {
            " A random set-up was drawn afresh for each game, and then lost its pieces."
        } else {
            ""
        },
        if impact.has_waves { " Pieces that come in waves were never missing, and are not measured." } else { "" },
    )
}

/// The verdicts alone, which are known before anything else.
pub fn verdicts(campaign: &Campaign, impact: &Impact) -> String {
    if impact.games == 0 {
        return String::new();
    }
    let shown = impact.pieces.iter().take(MOST_SHOWN).map(|piece| (piece, piece.usable_ratio()));
    let table = table_of(campaign, &Diagnosis::default(), &Power::default(), shown);
    let rest = (impact.pieces.len() > MOST_SHOWN).then(|| format!("impact.csv lists all {}.\n", impact.pieces.len()));
    let view = table.view("piece,held by=owner,bot,listed,worth,low..high,verdict");
    paragraph("", &conditions(impact)) + &view.text() + &rest.unwrap_or_default()
}
