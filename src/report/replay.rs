//! A game as boards, a table, or steps for a client to animate.

use super::terminal::{paragraph, sections};
use super::{Table, board, counted, listed, row};
use crate::game::{Ending, Outcome, Placed, Step, Verdict};
use crate::study::Replay;
use crate::{Game, Move, Position, Rules};
use serde_json::{Value, json};

/// Such as "white wins: royal taken".
pub fn outcome(outcome: Outcome) -> String {
    let winner = outcome.winner.map_or("draw".to_owned(), |winner| format!("{winner} wins"));
    format!("{winner}: {}", outcome.ending.name())
}

/// The enemies that a move takes.
pub fn taken(rules: &Rules, position: &Position, mv: Move) -> Vec<Placed> {
    mv.toll(rules, position).taken.into_iter().filter(|piece| piece.1 != position.turn()).collect()
}

/// The kind that moves. A pass has none.
pub fn mover<'r>(rules: &'r Rules, position: &Position, mv: Move) -> Option<&'r str> {
    (!mv.is_pass()).then(|| rules.piece(position.mover(mv)).name())
}

/// Such as "d8-d1 takes pawn and king", or "c3*d4 wounds ogre (2 left); enter zombie a8".
pub fn deed(rules: &Rules, before: &Position, mv: Move) -> String {
    let (toll, name) = (mv.toll(rules, before), |piece: &Placed| rules.piece(piece.2).name().to_owned());
    let clause =
        |verb: &str, objects: Vec<String>| (!objects.is_empty()).then(|| format!("{verb} {}", listed(objects)));
    let fallen = |side| toll.taken.iter().filter(|piece| piece.1 == side).map(name).collect();
    let wounded = toll.wounded.iter().map(|(piece, left)| {
        format!("{}{} ({left} left)", if piece.1 == before.turn() { "its own " } else { "" }, name(piece))
    });
    let clauses = [
        toll.pushed.map(|piece| format!("pushes {} to {}", name(&piece), piece.0)),
        clause("takes", fallen(!before.turn())),
        clause("wounds", wounded.collect()),
        clause("loses", fallen(before.turn())),
    ];
    let effects = clauses.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let arrivals = clause("; enter", toll.arrived.iter().map(|piece| format!("{} {}", name(piece), piece.0)).collect());
    format!("{} {effects}", mv.text(rules, before)).trim_end().to_owned() + &arrivals.unwrap_or_default()
}

pub fn table(replay: &Replay) -> Table {
    let rules = replay.game.rules();
    let line = |(before, mv): (Position, Move)| {
        let (piece, layout) = (mover(rules, &before, mv), before.after(rules, mv).text(rules));
        row![
            u64::from(before.ply()) + 1,
            before.turn().to_string(),
            piece,
            mv.text(rules, &before),
            taken(rules, &before, mv).iter().map(|piece| rules.piece(piece.2).name()).collect::<Vec<_>>().join(", "),
            layout
        ]
    };
    Table::new("replay", "ply,side,piece,move,takes,layout", replay.game.turns().map(line))
}

fn step(rules: &Rules, step: Step) -> Value {
    match step {
        Step::Move { from, to } => json!({ "type": "move", "from": from.to_string(), "to": to.to_string() }),
        Step::Take { at } => json!({ "type": "take", "at": at.to_string() }),
        Step::Convert { at, into } => {
            json!({ "type": "convert", "at": at.to_string(), "into": rules.piece(into).name() })
        }
        Step::Promote { at, into } => {
            json!({ "type": "promote", "at": at.to_string(), "into": rules.piece(into).name() })
        }
        Step::Wound { at, health } => json!({ "type": "wound", "at": at.to_string(), "health": health }),
        Step::Stow { side, kind } => {
            json!({ "type": "stow", "side": side.to_string(), "piece": rules.piece(kind).name() })
        }
        Step::Drop { at, kind } => json!({ "type": "drop", "at": at.to_string(), "piece": rules.piece(kind).name() }),
        Step::Appear { at, side, kind } => {
            json!({ "type": "appear", "at": at.to_string(), "side": side.to_string(), "piece": rules.piece(kind).name() })
        }
    }
}

/// The whole game, with each move's steps and the layout after it.
pub fn json(replay: &Replay) -> Value {
    let (game, rules) = (&replay.game, replay.game.rules());
    let turn = |(before, mv): (Position, Move)| {
        let steps: Vec<_> = mv.steps(rules, &before).into_iter().map(|each| step(rules, each)).collect();
        let (side, layout) = (before.turn().to_string(), before.after(rules, mv).text(rules));
        json!({ "side": side, "move": mv.text(rules, &before), "steps": steps, "layout": layout })
    };
    json!({
        "id": replay.id.to_string(),
        "mission": replay.mission.map(|mission| &mission.id),
        "white": replay.players[0],
        "black": replay.players[1],
        "layout": game.start().text(rules),
        "moves": game.turns().map(turn).collect::<Vec<_>>(),
        "winner": game.outcome().and_then(|outcome| outcome.winner).map(|winner| winner.to_string()),
        "ending": game.outcome().map(|outcome| outcome.ending.name()),
    })
}

/// Who played what, and for which goal.
pub fn setting(replay: &Replay) -> String {
    let (game, [white, black]) = (&replay.game, &replay.players);
    let place = replay.mission.map_or("Random equal armies", |mission| &mission.title);
    let goal = match replay.mission.zip(game.objective()) {
        Some((mission, objective)) => {
            format!("The goal for {} is to {}", objective.player, mission.goal_text(game.rules()))
        }
        None => "Each side plays to win".to_owned(),
    };
    format!("{place}: `{white}` as white against `{black}` as black. {goal}.")
}

/// How a game ended. An attempt at a mission says first what that means for the mission.
pub fn ending(game: &Game) -> String {
    let Some(end) = game.outcome() else { return String::new() };
    let Some(objective) = game.objective() else { return outcome(end) };
    let (is_cleared, cause) = (objective.verdict(end) == Verdict::Cleared, end.ending.name());
    let how = match (end.winner, end.ending) {
        (None, Ending::OutOfMoves) if is_cleared => format!("{} survived", objective.player),
        (None, _) if is_cleared => format!("{} survived until the game ended by {cause}", objective.player),
        (_, Ending::GoalMet) if !is_cleared => "the opponent met its goal".to_owned(),
        (_, Ending::GoalMet | Ending::OutOfMoves) => cause.to_owned(),
        (None, _) => format!("draw by {cause}"),
        (Some(winner), _) => format!("{winner} wins ({cause})"),
    };
    format!("mission {}: {how}", if is_cleared { "cleared" } else { "failed" })
}

/// The setting and the ending. A mission counts its player's moves, as its move limit does.
fn caption(replay: &Replay) -> String {
    let (game, plies) = (&replay.game, replay.game.position().ply() + u16::from(replay.game.position().is_mid_turn()));
    let moves = game.objective().map_or(plies.div_ceil(2), |objective| objective.moves_in(plies, game.start().turn()));
    format!("{} After {}, {}.", setting(replay), counted(moves.into(), "move"), ending(game))
}

/// What the letters on a board stand for.
pub fn key(rules: &Rules) -> String {
    let letters: Vec<_> =
        rules.kinds().map(|kind| format!("{} {}", rules.piece(kind).letter(), rules.piece(kind).name())).collect();
    format!("White's pieces are capitals: {}.", letters.join(", "))
}

pub fn text(replay: &Replay) -> String {
    let (game, rules) = (&replay.game, replay.game.rules());
    let frame = |(before, mv): (Position, Move)| {
        (format!("{}. {}", before.ply() + 1, deed(rules, &before, mv)), before.after(rules, mv))
    };
    let frames: Vec<_> = std::iter::once(("start".to_owned(), *game.start())).chain(game.turns().map(frame)).collect();
    let strip = |frames: &[(String, Position)]| {
        let titles =
            frames.iter().map(|(title, _)| textwrap::fill(&crate::input::printable(title), board::column(rules) - 2));
        board::side_by_side(rules, titles)
            + &board::side_by_side(rules, frames.iter().map(|(_, position)| board::position(rules, position)))
    };
    let key = paragraph(
        "",
        &format!("Each board follows the ply above it. {}{}", key(rules), board::terrain_key(game.start())),
    );
    paragraph("", &caption(replay)) + &key + &sections(frames.chunks(board::across(rules)).map(strip))
}
