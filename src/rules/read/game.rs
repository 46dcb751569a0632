//! The `[game]` table, and those of its two sides.

use crate::board::Side;
use crate::input::{Fault, Fields};
use crate::rules::settings::{DrawnMaterial, SideSettings};
use crate::rules::{CONDITION_EXAMPLES, ForcedCapture, Kind, NoMoves, Piece, Settings, Turn, Vocabulary, Zone};
use serde_json::Value;

const LONGEST_GAME: u16 = 10_000;
const LONGEST_TURN: u8 = 9;
const MOST_LISTED: usize = 64;

pub(super) fn read(game: &mut Fields, vocabulary: Vocabulary, pieces: &[Piece]) -> Settings {
    let repetitions = |value: &Value| value.as_u64().filter(|&n| n != 1 && n <= 100).map(|n| n as u16);
    let default = SideSettings {
        no_moves: NoMoves::Loss,
        forced_capture: ForcedCapture::No,
        may_pass: false,
        turn: Turn::Moves(1),
        wins: Vec::new(),
    };
    let shared = of_sides(game, vocabulary, &[default.clone(), default]);
    let sides = Side::BOTH.map(|side| {
        game.table(&side.to_string());
        game.within(&side.to_string(), |own| of_sides(own, vocabulary, &shared)[side.index()].clone())
    });
    let listed = game.names("draws").into_iter().filter(|text| !text.value.is_empty());
    let draws: Vec<_> = listed.filter_map(|text| game.parsed(&text, |text| material(text, pieces))).collect();
    refuse_too_many(game, "draws", draws.len());
    Settings {
        check: game.flag("check").is_some(),
        sides,
        quiet_limit: game.whole("quiet_limit", 0..=LONGEST_GAME).unwrap_or(100),
        repetitions: game
            .typed("repetitions", "0 for off, or a whole number from 2 to 100", repetitions)
            .map_or(3, |n| n.value),
        repeating_loses: game.choice("repeating", &[("draw", false), ("loss", true)]).unwrap_or(false),
        ply_limit: game.whole("ply_limit", 1..=LONGEST_GAME).unwrap_or(400),
        draws,
        castling: game.flag("castling").is_some(),
        castles_to: castles_to(game, vocabulary),
        en_passant: game.flag("en_passant").is_some(),
        drops: game.flag("drops").is_some(),
    }
}

/// What a table makes of each side's `inherited` settings.
fn of_sides(table: &mut Fields, vocabulary: Vocabulary, inherited: &[SideSettings; 2]) -> [SideSettings; 2] {
    let stuck = [("loss", NoMoves::Loss), ("draw", NoMoves::Draw), ("win", NoMoves::Win)];
    let forced = [("no", ForcedCapture::No), ("any", ForcedCapture::Any), ("longest", ForcedCapture::Longest)];
    let (no_moves, forced_capture) = (table.choice("no_moves", &stuck), table.choice("forced_capture", &forced));
    let may_pass = table.typed("may_pass", "true or false, without quotes", Value::as_bool).map(|flag| flag.value);
    let turn = |value: &Value| match value.as_str() {
        Some(text) => text.trim().eq_ignore_ascii_case("each").then_some(Turn::Each),
        None => value.as_u64().filter(|n| (1..=LONGEST_TURN.into()).contains(n)).map(|n| Turn::Moves(n as u8)),
    };
    let turn = table.typed("turn", &format!("a number of moves from 1 to {LONGEST_TURN}, or \"each\""), turn);
    let has_wins = table.given("wins").is_some();
    let example = format!("[{}]", CONDITION_EXAMPLES.replace(" or ", ", "));
    let wins = table.each_table("wins", &example, |condition, place| vocabulary.condition(condition, place));
    refuse_too_many(table, "wins", wins.len());
    Side::BOTH.map(|side| {
        let inherited = &inherited[side.index()];
        SideSettings {
            no_moves: no_moves.unwrap_or(inherited.no_moves),
            forced_capture: forced_capture.unwrap_or(inherited.forced_capture),
            may_pass: may_pass.unwrap_or(inherited.may_pass),
            turn: turn.as_ref().map_or(inherited.turn, |turn| turn.value),
            wins: if has_wins { wins.iter().map(|win| win[side.index()]).collect() } else { inherited.wins.clone() },
        }
    })
}

fn refuse_too_many(table: &mut Fields, key: &str, count: usize) {
    if let Some(place) = table.given(key).filter(|_| count > MOST_LISTED) {
        table.faults.push(place.fault(format!("`{key}` lists more than the limit of {MOST_LISTED}"), "remove some"));
    }
}

/// Reads `KN v K`. Where `V` is a piece's letter, the `v` between the armies needs its spaces or its lower case.
fn material(text: &str, pieces: &[Piece]) -> Result<DrawnMaterial, Fault> {
    let remedy = "write the letters of two armies with `v` between them, as in \"KN v K\"";
    let armies = [" v ", " vs ", " V ", "vs", "v"].into_iter().find_map(|mark| text.split_once(mark));
    let (one, other) = armies.ok_or_else(|| Fault::new(format!("`{text}` does not name two armies"), remedy))?;
    let army = |letters: &str| {
        let kind = |letter: char| {
            let index = pieces.iter().position(|piece| piece.letter().eq_ignore_ascii_case(&letter));
            index.map(Kind::new).ok_or_else(|| Fault::new(format!("no piece has the letter `{letter}`"), remedy))
        };
        let letters = letters.chars().filter(|&c| !c.is_whitespace() && c != '+');
        let mut kinds = letters.map(kind).collect::<Result<Vec<_>, _>>()?;
        kinds.sort_unstable();
        Some(kinds).filter(|kinds| !kinds.is_empty()).ok_or_else(|| Fault::new("an army here is empty", remedy))
    };
    Ok([army(one)?, army(other)?])
}

fn castles_to(game: &mut Fields, vocabulary: Vocabulary) -> Option<Zone> {
    let zone = vocabulary.zones.under(game, "castles_to", vocabulary.reading)?;
    let is_pair = |squares: &crate::board::Bitboard| {
        squares.len() == 2 && squares.first().map(|low| low.rank()) == squares.last().map(|high| high.rank())
    };
    if let Some(place) = game.given("castles_to").filter(|_| !zone.0.iter().all(is_pair)) {
        let remedy = "name the royal's square after castling to each side, as in \"c1 g1\"";
        game.faults.push(place.fault("`castles_to` needs two squares of one rank", remedy));
    }
    Some(zone)
}
