//! The games in the page's viewer: which they are, and their moves as data for its script.

use super::board::{Board, cell, corner, glyph, unseen};
use super::need::{Case, Need};
use crate::input::printable;
use crate::report::{Report, replay};
use crate::study::{Fairness, GameId, Replay};
use crate::{Move, Position};
use serde_json::{Value, json};

/// These bound the time that replaying takes, and the size of the page.
const MOST_GAMES: usize = 150;
const MOST_PLIES: usize = 12_000;
/// Games that show nothing wrong only fill the viewer up to this many.
const ENOUGH_GAMES: usize = 60;

/// A game that is worth watching, and the ply at which to open it.
#[derive(Clone, Debug)]
pub struct Cue {
    pub game: GameId,
    ply: u16,
    pub(super) title: String,
    claim: Claim,
}

/// Why a game is wanted, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// With the finding's place in the list.
    Finding(usize),
    Piece,
    /// The game that tells most about a mission.
    Mission(Need),
    SecondGame(Need),
}

/// The games of the findings, and then those of the pieces and of the missions in most need.
pub fn cues(report: &Report) -> Vec<Cue> {
    let (campaign, findings, mut cues) = (report.campaign, report.findings(), Vec::new());
    let mut add = |game: Option<&GameId>, ply, title: String, claim| {
        let shown = findings.iter().position(|finding| finding.game.as_ref() == game && finding.ply == ply);
        let claim = shown.map_or(claim, Claim::Finding);
        cues.extend(game.map(|game| Cue { game: game.clone(), ply, title: printable(&title), claim }));
    };
    for level in report.sides.iter().filter_map(|sides| sides.strongest()) {
        add(level.first_game.as_ref(), 0, format!("{} against itself", level.bot), Claim::Piece);
    }
    for hand in report.power.headline().into_iter() {
        for life in &hand.evidence {
            let name = campaign.rules.piece(life.kind).name();
            if let Some(biggest) = &life.biggest_move {
                add(biggest.game.as_ref(), biggest.ply, format!("The {name}’s biggest move"), Claim::Piece);
            }
            if hand.pieces.iter().any(|value| value.kind == life.kind && value.verdict == Fairness::Underpowered) {
                add(life.worst_games.first(), 0, format!("The {name}, lost for little"), Claim::Piece);
            }
        }
    }
    for case in Case::all(report) {
        let id = &campaign.missions[case.level.mission].id;
        let games =
            [(case.row.typical_failure.as_ref(), "a typical failure"), (case.shortest_clear(), "the shortest clear")];
        for (game, what) in games {
            let claim = if game == case.telling_game() { Claim::Mission } else { Claim::SecondGame };
            add(game, 0, format!("{id}: {what}"), claim(case.need));
        }
    }
    cues.sort_by_key(|cue| cue.claim);
    let needed = cues.partition_point(|cue| cue.claim < Claim::Mission(Need::Unclear));
    cues.truncate(needed.clamp(ENOUGH_GAMES, MOST_GAMES));
    cues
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
        self.0.iter().position(|(cue, _)| game == Some(&cue.game) && ply == cue.ply)
    }

    pub fn data(&self) -> String {
        let clip = |(cue, replay): &&(Cue, Replay)| {
            let (game, rules) = (&replay.game, replay.game.rules());
            json!({
                "board": Board::new(rules, game.start(), game.objective()),
                "plies": game.turns().map(|(before, mv)| ply(replay, &before, mv)).collect::<Vec<_>>(),
                "opensAt": cue.ply,
                "first": game.start().turn().to_string(),
                "outcome": replay::ending(&replay.game),
            })
        };
        // No name can then end the script element that holds this.
        Value::from_iter(self.0.iter().map(clip)).to_string().replace('<', "\\u003c")
    }
}

/// The move in words, the squares that it visits, those that it strikes with any piece that falls there,
/// each square that changes, who is next, and what is then off the board.
fn ply(replay: &Replay, before: &Position, mv: Move) -> Value {
    let rules = replay.game.rules();
    let (after, toll, place) = (before.after(rules, mv), mv.toll(rules, before), |square| corner(rules, square));
    let cells = rules.squares().iter().map(|square| (cell(rules, before, square), cell(rules, &after, square)));
    let fallen = toll.taken.iter().map(|&(square, side, kind)| (square, Some(glyph(rules, (side, kind)))));
    let mut struck: Vec<_> = fallen.chain(toll.wounded.iter().map(|(piece, _)| (piece.0, None))).collect();
    struck.sort_by_key(|&(square, _)| square);
    struck.dedup_by_key(|&mut (square, _)| square);
    let mover = replay::mover(rules, before, mv).map_or(String::new(), |name| format!("{name} "));
    json!([
        printable(&format!("{} {mover}{}", before.turn(), replay::deed(rules, before, mv))),
        Value::from_iter(mv.path(rules, before).into_iter().chain(mv.dropped().map(|_| mv.to())).map(place)),
        Vec::from_iter(struck.into_iter().map(|(square, glyph)| (place(square), glyph))),
        Vec::from_iter(cells.filter(|(old, new)| old != new).map(|(_, new)| new)),
        after.turn().to_string(),
        unseen(rules, &after),
    ])
}
