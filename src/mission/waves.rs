//! `[[waves]]`: pieces that come later, perhaps again and again.

use super::words::so_many;
use super::{MOST_MOVES, Mission};
use crate::board::{Side, Square};
use crate::game::{Position, Wave};
use crate::input::{Fault, Fields, Place};
use crate::rules::{Kind, Rules};

/// Of one mission, with each repeat counted.
const MOST_WAVES: u16 = 1000;
const EXAMPLE: &str = "[{ after = 3, pieces = \"Zbc8,Zbf8\" }]";

/// One table of `[[waves]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WaveSeries {
    /// The player's turns before it first comes.
    pub after: u16,
    /// The turns between one coming and the next.
    pub every: Option<u16>,
    pub times: u16,
    pub pieces: Vec<(Square, Side, Kind)>,
}

impl WaveSeries {
    fn turns(&self) -> impl Iterator<Item = u32> {
        (0..self.times.into()).map(|earlier: u32| u32::from(self.after) + earlier * u32::from(self.every.unwrap_or(0)))
    }

    pub fn ends_within(&self, move_limit: Option<u16>) -> bool {
        self.turns().all(|turn| move_limit.is_none_or(|limit| turn <= limit.into()))
    }

    /// Whether it comes within a mission's move limit, and ends within the longest.
    fn check_timing(&self, move_limit: Option<u16>) -> Result<(), Fault> {
        if let Some(limit) = move_limit.filter(|&limit| self.after > limit) {
            let problem = format!("this wave never comes: the mission ends after {}", so_many(limit, "move"));
            return Err(Fault::new(problem, "lower `after`, or raise the move limit"));
        }
        match self.turns().last().filter(|&last| last > MOST_MOVES.into()) {
            Some(last) => Err(Fault::new(
                format!("this wave would last come after {last} moves, and the limit is {MOST_MOVES}"),
                "lower `times` or `every`",
            )),
            None => Ok(()),
        }
    }

    /// Such as "a black zombie on c8 and f8 after move 3, and again every 4 moves, 3 times in all".
    pub fn text(&self, rules: &Rules) -> String {
        let alike = |pieces: &[(Square, Side, Kind)]| {
            let (squares, (_, side, kind)) = (pieces.iter().map(|piece| piece.0.to_string()), pieces[0]);
            format!("a {side} {} on {}", rules.piece(kind).name(), squares.collect::<Vec<_>>().join(" and "))
        };
        let pieces = Vec::from_iter(self.pieces.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)).map(alike));
        let again = self.every.filter(|_| self.times > 1).map(|every| {
            let gap = if every == 1 { "move".to_owned() } else { so_many(every, "move") };
            format!(", and again every {gap}, {} times in all", self.times)
        });
        format!("{} after move {}{}", pieces.join(" and "), self.after, again.unwrap_or_default())
    }
}

/// A layout with these waves to come, in place of any others.
pub(super) fn scheduled(rules: &Rules, layout: Position, player: Side, waves: &[WaveSeries]) -> Position {
    let comings = waves.iter().flat_map(|series| {
        series.turns().filter_map(|turn| Some(Wave { after: turn.try_into().ok()?, pieces: series.pieces.clone() }))
    });
    layout.with_waves(rules, player, &Vec::from_iter(comings))
}

impl Mission {
    /// A layout with the mission's waves as they now are, if a file could give those.
    pub(crate) fn with_its_waves(&self, rules: &Rules, layout: Position) -> Option<Position> {
        let is_sound =
            |wave: &WaveSeries| !wave.pieces.is_empty() && wave.check_timing(self.objective.move_limit).is_ok();
        let count: u32 = self.waves.iter().map(|wave| u32::from(wave.times)).sum();
        let waved = || if count == 0 { layout } else { scheduled(rules, layout, self.objective.player, &self.waves) };
        (self.waves.iter().all(is_sound) && count <= MOST_WAVES.into()).then(waved)
    }
}

/// Nothing, if a table is faulty.
pub(super) fn read(
    fields: &mut Fields,
    rules: &Rules,
    layout: Option<&Position>,
    move_limit: Option<u16>,
) -> Option<Vec<WaveSeries>> {
    let mut count = 0u32;
    let tables = fields.each_table("waves", EXAMPLE, |table, place| {
        let series = series(table, place, rules, layout);
        let timing = series.iter().try_for_each(|series| series.check_timing(move_limit));
        let was_within = count <= MOST_WAVES.into();
        count += series.as_ref().map_or(0, |series| u32::from(series.times));
        if was_within && count > MOST_WAVES.into() {
            let problem = format!("with this one, more than {MOST_WAVES} waves come in the mission");
            table.faults.push(place.fault(problem, "lower `times`, or join waves that come together"));
        }
        let timing = table.faults.keep(timing.map_err(|fault| fault.at(place.clone())));
        Some(series.filter(|_| timing.is_some() && count <= MOST_WAVES.into()))
    });
    tables.into_iter().collect()
}

fn series(table: &mut Fields, place: &Place, rules: &Rules, layout: Option<&Position>) -> Option<WaveSeries> {
    table.require("after", place, "3");
    table.require("pieces", place, "\"Zbc8,Zbf8\"");
    let (after, every) = (table.whole("after", 1..=MOST_MOVES), table.whole("every", 1..=MOST_MOVES));
    let times = table.whole("times", 1..=MOST_WAVES);
    match (table.given("every"), table.given("times")) {
        (Some(key), None) => table.faults.push(
            key.fault("`every` needs `times`", "add a line such as times = 3, for how often the wave comes in all"),
        ),
        (None, Some(key)) if times > Some(1) => table.faults.push(key.fault(
            "`times` needs `every`",
            "add a line such as every = 4, for the player's moves from one wave to the next",
        )),
        _ => {}
    }
    let text = table.text("pieces").filter(|text| !text.value.is_empty())?;
    let walls = layout.map(Position::walls).unwrap_or_default();
    let pieces = table.faults.keep(Wave::parse_pieces(rules, &text.value, &text.place, walls))?;
    Some(WaveSeries { after: after?, every, times: times.unwrap_or(1), pieces })
}
