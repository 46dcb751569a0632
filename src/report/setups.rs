//! Missions with a random set-up: how much the draw decides, as tables, text and findings.

use super::findings::{Finding, Severity};
use super::missions::judged;
use super::terminal::paragraph;
use super::{Cell, Table, cells, counted, percent, row, span};
use crate::stats::Interval;
use crate::study::{Difficulty, DrawnPiece, HOPELESS_AFTER, MissionRow, Setups};
use crate::{Campaign, Rules};

/// The draw matters if more than this share of the draws is surely hopeless, or the spread is surely above that.
const MANY_HOPELESS: f64 = 0.05;
const WIDE_SPREAD: f64 = 0.25;
/// The terminal tells of this many missions at most.
const MOST_TOLD: usize = 10;

/// Each random mission's index, with the reference player's row.
fn measured(difficulty: &Difficulty) -> impl Iterator<Item = (usize, &MissionRow, &Setups)> {
    judged(difficulty).filter_map(|(level, row)| Some((level.mission, row, level.setups.as_ref()?)))
}

/// None, if no mission is random.
pub fn tables(campaign: &Campaign, difficulty: &Difficulty) -> Vec<Table> {
    let names = |mission: usize| row![&campaign.missions[mission].id, &difficulty.bots[difficulty.reference]];
    let line = |(mission, row, setups): (usize, &MissionRow, &Setups)| {
        let figures = [row.rate, setups.spread, setups.hopeless].map(|figure| cells(figure, Cell::Rate)).concat();
        let (layout, game) = setups.hopeless_example.clone().unzip();
        [names(mission), row![setups.draws], figures, row![layout, game.flatten().as_ref()]].concat()
    };
    let columns = "mission,bot,draws,clear_rate,low,high,spread,spread_low,spread_high,hopeless,hopeless_low,\
                   hopeless_high,hopeless_layout,hopeless_game";
    let of_piece = |mission: usize, piece: &DrawnPiece| {
        let half = |(draws, rate): (u64, Interval)| [row![draws], cells(rate, Cell::Rate)].concat();
        let what = row![piece.side.to_string(), campaign.rules.piece(piece.kind).name(), u64::from(piece.at_least)];
        let effect = [cells(piece.effect, Cell::Rate), row![piece.decides()]].concat();
        [names(mission), what, half(piece.more), half(piece.fewer), effect].concat()
    };
    let pieces = measured(difficulty)
        .flat_map(|(mission, _, setups)| setups.pieces.iter().map(move |piece| of_piece(mission, piece)));
    let piece_columns = "mission,bot,side,piece,at_least,draws_with,rate_with,with_low,with_high,draws_without,\
                         rate_without,without_low,without_high,effect,effect_low,effect_high,decides";
    let tables =
        [Table::new("setups", columns, measured(difficulty).map(line)), Table::new("drawn", piece_columns, pieces)];
    if tables[0].rows.is_empty() { Vec::new() } else { tables.into() }
}

/// Such as "with 2 or more black cube pieces it is cleared 20% (12% to 31%) of the time, and with fewer 61% (…)".
fn deciding_piece(rules: &Rules, setups: &Setups) -> Option<String> {
    let piece = setups.pieces.first().filter(|piece| piece.decides())?;
    let name = format!("{} {}", piece.side, rules.piece(piece.kind).name());
    let (more, fewer) = match piece.at_least {
        1 => (format!("a {name}"), "without one"),
        number => (format!("{} or more", counted(number.into(), &name)), "with fewer"),
    };
    let [above, below] = [piece.more.1, piece.fewer.1].map(|rate| span(rate, Cell::Rate, ""));
    Some(format!("Draws with {more} are cleared {above} of the time, and those {fewer} {below}."))
}

/// All that is known of one mission's draws, as sentences.
pub fn sentences(rules: &Rules, setups: &Setups) -> String {
    let points = |rate: f64| Cell::Number(100.0 * rate, 0);
    let spread = match setups.spread.low > 0.0 {
        true => format!("a typical draw lies {} from the mean", span(setups.spread, points, " points")),
        false => {
            format!("a typical draw lies at most {} points from the mean", points(setups.spread.high).shown())
        }
    };
    let hopeless = match setups.hopeless.value > 0.0 {
        true => format!("{} are hopeless", span(setups.hopeless, Cell::Rate, "")),
        false => format!("None was hopeless (at most {} are)", percent(setups.hopeless.high)),
    };
    let piece = deciding_piece(rules, setups).unwrap_or_else(|| "No one kind of piece surely decides it.".to_owned());
    format!("Over {}, {spread}. {hopeless}. {piece}", counted(setups.draws, "draw"))
}

pub fn text(campaign: &Campaign, difficulty: &Difficulty) -> String {
    let tell = |(mission, row, setups): (usize, &MissionRow, &Setups)| {
        let (id, rate) = (&campaign.missions[mission].id, span(row.rate, Cell::Rate, ""));
        paragraph("- ", &format!("{id} is cleared {rate} of the time. {}", sentences(&campaign.rules, setups)))
    };
    let (count, bot) = (measured(difficulty).count(), &difficulty.bots[difficulty.reference]);
    let rest = if count > MOST_TOLD { format!(" setups.csv lists all {count}.") } else { String::new() };
    let lead = format!("Random set-ups. A draw is hopeless if `{bot}` fails it {HOPELESS_AFTER} times running.{rest}");
    let told: String = measured(difficulty).take(MOST_TOLD).map(tell).collect();
    if count == 0 { told } else { paragraph("", &lead) + &told }
}

/// A mission whose draws are all alike is only too hard, and has that finding.
pub fn findings(campaign: &Campaign, difficulty: &Difficulty) -> Vec<Finding> {
    let finding = |(mission, _, setups): (usize, &MissionRow, &Setups)| {
        let id = &campaign.missions[mission].id;
        let game = setups.hopeless_example.as_ref().and_then(|example| example.1.as_ref());
        let problem = match () {
            _ if setups.spread.low > 0.0 && setups.hopeless.low > MANY_HOPELESS => {
                format!("In {id}, {} of the draws are hopeless.", span(setups.hopeless, Cell::Rate, ""))
            }
            _ if setups.spread.low > WIDE_SPREAD => format!("In {id}, the draw does much to decide the game."),
            _ => return None,
        };
        let (text, advice) = match deciding_piece(&campaign.rules, setups) {
            Some(piece) => {
                (format!("{problem} {piece}"), "Give that piece a `[[random]]` table of its own with a `count`")
            }
            None => (problem, "Narrow the `zone` of its random pieces"),
        };
        let finding = Finding::new(Severity::Warning, text).advise(format!("{advice}, so that draws differ less."));
        Some(finding.weighing(setups.hopeless.value).about([mission]).shown_by(game))
    };
    measured(difficulty).filter_map(finding).collect()
}
