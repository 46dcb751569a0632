//! A piece in words.

use super::{EFFECT_KEYS, sentences, when};
use crate::Rules;
use crate::report::counted;
use crate::rules::{BETZA_KEYS, Kind, Kinds, Zone};

pub fn words(rules: &Rules, kind: Kind) -> String {
    let piece = rules.piece(kind);
    let key = |key: &&str| Some(format!("{key} = \"{}\"", rules.betza(kind, key)?));
    let keys: Vec<_> = BETZA_KEYS.iter().chain(&EFFECT_KEYS).filter_map(key).collect();
    let keys = match (keys.is_empty(), piece.actions.is_empty()) {
        (false, _) => keys.join(", "),
        (true, true) => "it never moves".to_owned(),
        (true, false) => "it moves only in its zones".to_owned(),
    };
    let title = format!("{} ({}), value {}: {keys}.", piece.name(), piece.letter(), piece.value());
    let royal = when(piece.is_royal(), "It is royal.");
    sentences(
        title,
        [royal].into_iter().chain(moving(rules, kind)).chain(taking(rules, kind)).chain(being_taken(rules, kind)),
    )
}

fn moving(rules: &Rules, kind: Kind) -> [Option<String>; 7] {
    let (piece, squares) = (rules.piece(kind), |zone: Zone| rules.zone_words(zone));
    let home = piece.home.map_or("its side's second rank".to_owned(), squares);
    let promotes = piece.promotes.iter().map(|&into| rules.piece(into).name()).collect::<Vec<_>>().join(" or ");
    let place = piece.promotes_in.map_or("the far rank".to_owned(), squares);
    let verb = if piece.may_decline { "may promote" } else { "promotes" };
    let when_in_chain = if piece.promotes_mid_chain { ", even in mid-chain" } else { "" };
    [
        (piece.initial_actions().next())
            .map(|_| format!("A move marked `i` starts only from {home}, whether or not the piece has moved.")),
        piece.confined.map(|zone| format!("Its moves end only on {}.", squares(zone))),
        when(piece.flies, "It flies over water and mud."),
        when(!piece.pushes.is_empty(), "It pushes an enemy on by one square, and takes one that it pushes into water."),
        (!promotes.is_empty()).then(|| format!("On {place} it {verb} to {promotes}{when_in_chain}.")),
        when(piece.castles && rules.settings.castling, "It castles."),
        piece.drops_in.map(|zone| format!("From a hand it comes only to {}.", squares(zone))),
    ]
}

fn taking(rules: &Rules, kind: Kind) -> [Option<String>; 8] {
    let (piece, name) = (rules.piece(kind), |kind: Kind| rules.piece(kind).name());
    let passing = piece
        .en_passant_from
        .map(|zone| format!(", and is taken so after a double step from {}", rules.zone_words(zone)));
    [
        (piece.damage() > 1).then(|| format!("It takes {} health from each victim.", piece.damage())),
        piece.max_captures.map(|most| format!("It takes at most {} in a move.", counted(most.into(), "piece"))),
        when(piece.must_capture, "If it can capture, its side must capture with such a piece."),
        when(!piece.flanks.is_empty(), "After it moves, it takes each enemy that it has caught against a friend."),
        when(
            !piece.blasts.is_empty(),
            "When it captures, a blast strikes the victim's square and both sides' pieces around it.",
        ),
        piece.infects.map(|into| format!("A victim joins its side as: {}.", name(into))),
        piece.becomes.map(|into| format!("When it captures it becomes: {}.", name(into))),
        (piece.en_passant && rules.settings.en_passant)
            .then(|| format!("It takes en passant{}.", passing.unwrap_or_default())),
    ]
}

fn being_taken(rules: &Rules, kind: Kind) -> [Option<String>; 6] {
    let (piece, name) = (rules.piece(kind), |kind: Kind| rules.piece(kind).name());
    [
        (piece.health() > 1).then(|| format!("It has {} health.", piece.health())),
        (piece.immune != Kinds::default()).then(|| format!("No {} can take it.", rules.kinds_words(piece.immune))),
        when(piece.blast_proof, "A blast spares it, except on the victim's square."),
        when(!piece.explodes.is_empty(), "When it is taken it explodes, and strikes both sides' pieces around it."),
        piece.leaves.map(|left| format!("When it is taken it leaves: {}.", name(left))),
        piece.returns_as.map(|held| format!("It goes to a hand as: {}.", name(held))),
    ]
}
