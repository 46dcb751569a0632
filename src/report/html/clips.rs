//! The games in the page's viewer: which they are, and their moves as data for its script.

use super::board::{Board, corner, glyph};
use crate::input::printable;
use crate::report::{Report, replay};
use crate::study::{Fairness, GameId, Replay};
use crate::{Move, Position};
use serde_json::{Value, json};

/// These bound the time that replaying takes, and the size of the page.
const MOST_GAMES: usize = 60;
const MOST_PLIES: usize = 8000;

/// A game that is worth watching, and the ply at which to open it.
#[derive(Clone, Debug)]
pub struct Cue {
    pub game: GameId,
    ply: u16,
    pub(super) title: String,
}

/// The games of the findings, and then those of the pieces and the missions.
pub fn cues(report: &Report) -> Vec<Cue> {
    let (campaign, mut cues) = (report.campaign, Vec::new());
    let mut add = |game: Option<&GameId>, ply, title: String| {
        cues.extend(game.map(|game| Cue { game: game.clone(), ply, title: printable(&title) }));
    };
    for hand in report.power.headline().into_iter() {
        for life in &hand.evidence {
            let name = campaign.rules.piece(life.kind).name();
            if let Some(biggest) = &life.biggest_move {
                add(biggest.game.as_ref(), biggest.ply, format!("The {name}’s biggest move"));
            }
            if hand.pieces.iter().any(|value| value.kind == life.kind && value.verdict == Fairness::Underpowered) {
                add(life.worst_games.first(), 0, format!("The {name}, lost for little"));
            }
        }
    }
    for (level, row) in crate::report::missions::judged(&report.difficulty) {
        let id = &campaign.missions[level.mission].id;
        add(row.typical_failure.as_ref(), 0, format!("{id}: a typical failure"));
        add(level.shortest().and_then(|shortest| shortest.1.as_ref()), 0, format!("{id}: the shortest clear"));
    }
    let findings = report.findings();
    let rank = |cue: &Cue| findings.iter().position(|finding| cue.is(finding.game.as_ref(), finding.ply));
    cues.sort_by_cached_key(|cue| rank(cue).unwrap_or(usize::MAX));
    cues.truncate(MOST_GAMES);
    cues
}

impl Cue {
    fn is(&self, game: Option<&GameId>, ply: u16) -> bool {
        game == Some(&self.game) && ply == self.ply
    }
}

pub struct Clips<'a>(pub Vec<&'a (Cue, Replay<'a>)>);

impl<'a> Clips<'a> {
    pub fn new(games: &'a [(Cue, Replay<'a>)]) -> Self {
        let mut room = MOST_PLIES;
        let mut fits = |plies| room.checked_sub(plies).map(|left| room = left).is_some();
        Self(games.iter().filter(|(_, replay)| fits(replay.game.played().len())).collect())
    }

    /// A game's number in the viewer, if it is there.
    pub fn find(&self, game: Option<&GameId>, ply: u16) -> Option<usize> {
        self.0.iter().position(|(cue, _)| cue.is(game, ply))
    }

    pub fn data(&self) -> String {
        let clip = |(cue, replay): &&(Cue, Replay)| {
            let (game, rules) = (&replay.game, replay.game.rules());
            json!({
                "board": Board::new(rules, game.start(), game.objective()),
                "plies": game.turns().map(|(before, mv)| ply(replay, &before, mv)).collect::<Vec<_>>(),
                "opensAt": cue.ply,
                "outcome": game.outcome().map(replay::outcome),
            })
        };
        // No name can then end the script element that holds this.
        Value::from_iter(self.0.iter().map(clip)).to_string().replace('<', "\\u003c")
    }
}

/// The move in words, the squares that it visits, those of its victims, and each square that changes.
fn ply(replay: &Replay, before: &Position, mv: Move) -> Value {
    let rules = replay.game.rules();
    let (after, place) = (before.after(rules, mv), |square| corner(rules, square));
    let changed = rules.squares().iter().filter(|&square| before.piece_on(square) != after.piece_on(square));
    let change = |square| json!([place(square), after.piece_on(square).map(|piece| glyph(rules, piece))]);
    let mover = rules.piece(before.kind_on(mv.from())).name();
    json!([
        printable(&format!("{} {mover} {}", before.turn(), replay::deed(rules, before, mv))),
        Value::from_iter(mv.path(rules, before).into_iter().map(place)),
        Value::from_iter(mv.victims().iter().map(place)),
        Value::from_iter(changed.map(change)),
    ])
}
