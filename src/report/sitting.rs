//! What a person who plays a mission is shown.

use super::replay::{deed, ending, key, mover};
use super::terminal::paragraph;
use super::{board, counted};
use crate::board::{Bitboard, Square};
use crate::game::Wave;
use crate::study::{ADVISER, Hint, Sitting};
use crate::{Game, Move};
use std::collections::BTreeMap;

pub const HELP: &str = "\
e2-e4         plays a move. e2e4, e2 e4 and Nf3 do too
moves         lists the legal moves, and `moves e2` those of one piece
hint          suggests a move
undo          takes back your last move and the reply
board         shows the goal and the board again
layout        prints this position as a mission's layout
restart       begins a new attempt
next          goes to the next mission, and `mission NAME` to any
quit          ends, as does the end of the input
";

/// The mission, its goal, and how to read the board.
pub fn briefing(sitting: &Sitting) -> String {
    let (mission, rules) = (sitting.mission, sitting.game.rules());
    let (side, opponent, goal) = (mission.objective.player, sitting.opponent.name(), mission.goal_text(rules));
    let goals = if goal_squares(&sitting.game).any() { " A + is a goal square." } else { "" };
    let marks = board::terrain_key(&mission.start) + goals;
    let task = format!("{}: you play {side} against `{opponent}`. Your goal is to {goal}.", mission.title);
    paragraph("", format!("{task} {}", mission.setup_text(rules)).trim_end()) + &paragraph("", &(key(rules) + &marks))
}

/// The empty squares that the player must reach.
fn goal_squares(game: &Game) -> Bitboard {
    let own =
        game.referee.wins.iter().filter(|win| game.objective().is_some_and(|objective| objective.player == win.side));
    own.fold(Bitboard::EMPTY, |squares, win| squares | win.condition.zone()) & !game.position().blocked()
}

/// The moves from this ply on, the board, and what the player faces.
pub fn scene(sitting: &Sitting, first_ply: usize) -> String {
    let (game, rules, goals) = (&sitting.game, sitting.game.rules(), goal_squares(&sitting.game));
    let told = game.turns().skip(first_ply).map(|(before, mv)| {
        let is_own = before.turn() == sitting.mission.objective.player;
        let mover = if is_own { "You play".to_owned() } else { format!("`{}` plays", sitting.opponent.name()) };
        paragraph("", &format!("{mover} {}.", deed(rules, &before, mv)))
    });
    let glyph = |square| if goals.contains(square) { '+' } else { game.position().glyph(rules, square) }.to_string();
    let shown = board::grid(rules, glyph) + &board::footnotes(rules, game.position());
    format!("{}\n{shown}\n{}", told.collect::<String>(), status(sitting))
}

pub fn status(sitting: &Sitting) -> String {
    let (game, made) = (&sitting.game, sitting.moves_made());
    if game.outcome().is_some() {
        let cause = sitting.forfeit.as_ref().map(|reason| format!(" The opponent gave no move: {reason}."));
        let end = format!("After {}, {}.{}", counted(made.into(), "move"), ending(game), cause.unwrap_or_default());
        return paragraph("", &format!("{end} Type undo, restart, next or quit."));
    }
    let limit = sitting.mission.objective.move_limit.map(|moves| format!(" of {moves}")).unwrap_or_default();
    let (rules, position) = (game.rules(), game.position());
    let royals = position.royals(position.turn());
    let is_attacked = position.royal_is_attacked(rules, position.turn()).unwrap_or_default();
    let warning = royals.iter().next().filter(|_| is_attacked).map(|square| match royals.len() {
        1 => format!(" Your {} is attacked.", rules.piece(position.kind_on(square)).name()),
        _ => " A royal piece of yours is attacked.".to_owned(),
    });
    paragraph("", &format!("Move {}{limit}.{}", made + 1, warning.unwrap_or_default())) + &moves(game, None)
}

/// The position as a mission's layout, and the waves still to come as that mission's file would give them.
pub fn layout(game: &Game) -> String {
    let (rules, position) = (game.rules(), game.position());
    let table =
        |Wave { after, pieces }| format!("[[waves]]\nafter = {after}\npieces = \"{}\"\n", Wave::spell(rules, &pieces));
    position.text(rules) + "\n" + &position.waves().map(table).collect::<String>()
}

/// The legal moves by piece, or those of the piece on one square.
pub fn moves(game: &Game, only: Option<Square>) -> String {
    let mut by_piece: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let start = |mv: Move| (!mv.is_pass() && mv.dropped().is_none()).then_some(mv.from());
    for mv in game.moves().iter().filter(|&mv| only.is_none() || start(mv) == only) {
        let piece = mover(game.rules(), game.position(), mv);
        by_piece.entry((start(mv).is_none(), start(mv), piece)).or_default().push(mv);
    }
    if let Some(square) = only.filter(|_| by_piece.is_empty()) {
        return paragraph("", &format!("No piece of yours can move from {square}."));
    }
    let line = |((_, square, piece), moves): ((_, Option<Square>, Option<&str>), _)| {
        let place = square.map_or("in hand".to_owned(), |square| square.to_string());
        let owner = piece.map_or("or".to_owned(), |name| format!("{name} {place}:"));
        paragraph("  ", &format!("{owner} {}", texts(game, moves, only.is_some())))
    };
    by_piece.into_iter().map(line).collect()
}

/// A piece that jumps in chains may have thousands of moves, and then they are shown only when asked for.
fn texts(game: &Game, mut moves: Vec<Move>, shows_all: bool) -> String {
    const MOST_SHOWN: usize = 40;
    moves.sort();
    let hidden = if shows_all { 0 } else { moves.len().saturating_sub(MOST_SHOWN) };
    let shown = moves[..moves.len() - hidden].iter().map(|&mv| game.move_text(mv));
    shown.chain((hidden > 0).then(|| format!("and {hidden} more"))).collect::<Vec<_>>().join(" ")
}

/// Why some text, which fits these moves, is not one move.
pub fn refusal(game: &Game, text: &str, fitting: Vec<Move>) -> String {
    let text: String = text.chars().take(40).collect();
    if !fitting.is_empty() {
        return paragraph("", &format!("`{text}` could be any of these: {}", texts(game, fitting, false)));
    }
    let own = text
        .get(..2)
        .and_then(Square::parse)
        .filter(|&square| game.position().side(game.position().turn()).contains(square));
    match own {
        Some(square) if text.len() == 2 => moves(game, Some(square)),
        Some(square) => paragraph("", &format!("`{text}` is not a legal move.")) + &moves(game, Some(square)),
        None => paragraph("", &format!("`{text}` is not a legal move or a command. Type moves or help.")),
    }
}

pub fn hint(game: &Game, Hint { mv, clears_in }: Hint) -> String {
    let reason = match clears_in {
        Some(1) => "It clears the mission.".to_owned(),
        Some(moves) => format!("It clears the mission in {moves} moves, against any defence."),
        None => format!("It is what `{ADVISER}` would play."),
    };
    paragraph("", &format!("Hint: {}. {reason}", deed(game.rules(), game.position(), mv)))
}
