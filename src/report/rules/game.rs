//! How a game goes and ends, in words.

use super::{sentences, when};
use crate::Rules;
use crate::board::Side;
use crate::mission::condition_text;
use crate::report::listed;
use crate::rules::{ForcedCapture, Kind, NoMoves, Turn};

pub fn game(rules: &Rules) -> String {
    let (settings, has_royals) = (&rules.settings, rules.commoners().count() < rules.kinds().count());
    let first = [
        when(has_royals && settings.check, "A royal may not be left in check, and checkmate loses."),
        when(has_royals && !settings.check, "A side loses when its last royal is taken."),
        when(settings.drops, "What a side takes goes to its hand, and may be put on an empty square as a move."),
        settings
            .castles_to
            .filter(|_| settings.castling)
            .map(|zone| format!("A royal castles to {}.", rules.zone_words(zone))),
    ];
    let [white, black] = Side::BOTH.map(|side| of_side(rules, side));
    let sides = white.into_iter().zip(black).flat_map(|(white, black)| match white == black {
        true => [white.map(|deed| format!("A side {deed}.")), None],
        false => [white.map(|deed| format!("White {deed}.")), black.map(|deed| format!("Black {deed}."))],
    });
    let repetition = format!("a position occurs {} times", settings.repetitions);
    let army = |kinds: &Vec<Kind>| kinds.iter().map(|&kind| rules.piece(kind).letter()).collect::<String>();
    let material: Vec<_> =
        settings.draws.iter().map(|[one, other]| format!("{} v {}", army(one), army(other))).collect();
    let draws = [
        (settings.repetitions != 0 && !settings.repeating_loses).then(|| format!("when {repetition}")),
        (!material.is_empty()).then(|| format!("with only {}", material.join(" or "))),
        (settings.quiet_limit != 0).then(|| format!("at quiet ply {}", settings.quiet_limit)),
        Some(format!("at ply {}", settings.ply_limit)),
    ];
    let last = [
        settings.repeating_loses.then(|| format!("A side loses if {repetition} by its move.")),
        Some(format!("The game is drawn {}.", listed(draws.into_iter().flatten()))),
    ];
    let title = format!("{}, on a board of {} × {}.", rules.name(), rules.size.files, rules.size.ranks);
    sentences(title, first.into_iter().chain(sides).chain(last))
}

/// What may differ between the sides, each as the rest of a sentence.
fn of_side(rules: &Rules, side: Side) -> [Option<String>; 5] {
    let own = rules.settings.of(side);
    let turn = match own.turn {
        Turn::Moves(1) => None,
        Turn::Moves(moves) => Some(format!("makes {moves} moves in a turn")),
        Turn::Each => Some("moves each of its pieces once in a turn, the most advanced first".to_owned()),
    };
    let duty = match own.forced_capture {
        ForcedCapture::No => None,
        ForcedCapture::Any => Some("must capture if it can".to_owned()),
        ForcedCapture::Longest => Some("must make the longest capture that it can".to_owned()),
    };
    let stuck = match own.no_moves {
        NoMoves::Loss => "loses",
        NoMoves::Draw => "draws, or loses if it has no pieces",
        NoMoves::Win => "wins",
    };
    let wins: Vec<_> = own.wins.iter().map(|&win| condition_text(rules, win)).collect();
    let wins = (!wins.is_empty()).then(|| format!("wins if it manages to {}", wins.join(", or to ")));
    [turn, duty, when(own.may_pass, "may pass"), wins, Some(format!("with no move {stuck}"))]
}
