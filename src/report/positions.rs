//! A position and its legal moves, as one line of JSON.

use crate::game::Wave;
use crate::study::{Sample, Successor};
use crate::{Position, Rules};
use serde::Serialize;

#[derive(Serialize)]
struct Line<'a> {
    mission: &'a str,
    ply: u16,
    layout: String,
    turn: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waves: Vec<Coming>,
    moves: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Coming {
    /// The side whose turns `after` counts.
    player: String,
    after: u16,
    pieces: String,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(rename = "move")]
    text: &'a str,
    from: String,
    to: String,
    layout: String,
    ending: Option<&'static str>,
    winner: Option<String>,
}

/// Adds the line to `out`. All lines under one set of rules spell positions alike, so a reader needs one parser.
pub fn write_line(out: &mut Vec<u8>, rules: &Rules, sample: &Sample, wants_fen: bool) {
    let needs_fen = wants_fen || rules.settings.castling || rules.settings.en_passant;
    let spell = |position: &Position| if needs_fen { position.fen(rules) } else { position.layout(rules) };
    let moves = sample.moves.iter().map(|Successor { text, mv, position, outcome }| Entry {
        text,
        from: mv.from().to_string(),
        to: mv.to().to_string(),
        layout: spell(position),
        ending: outcome.map(|outcome| outcome.ending.name()),
        winner: outcome.and_then(|outcome| outcome.winner).map(|side| side.to_string()),
    });
    let Sample { mission, position, .. } = sample;
    let (layout, turn) = (spell(position), position.turn().to_string());
    let player = mission.objective.player;
    let coming =
        |Wave { after, pieces }| Coming { player: player.to_string(), after, pieces: Wave::spell(rules, &pieces) };
    let waves = position.waves().map(coming).collect();
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(
        &mut *out,
        &Line { mission: &mission.id, ply: position.ply(), layout, turn, waves, moves: moves.collect() },
    );
    out.push(b'\n');
}
