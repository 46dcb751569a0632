//! A rule set in words.

use super::terminal::{paragraph, sections};
use super::{Cell, Table, counted, diagram, listed, row};
use crate::Rules;
use crate::board::Side;
use crate::rules::{BETZA_KEYS, ForcedCapture, Kind, NoMoves};

const KEY: &str = "Diagrams show a White piece. o is an empty square that it can move to, x an enemy that it can take, \
                   and + any piece that it hops over. In an example, numbers are the squares that it lands on.";

pub fn table(rules: &Rules, kinds: &[Kind]) -> Table {
    let line = |&kind: &Kind| {
        let (piece, name) = (rules.piece(kind), |kind: &Kind| rules.piece(*kind).name());
        let promotes = piece.promotes.iter().map(name).collect::<Vec<_>>().join(" ");
        [
            row![piece.name(), piece.letter().to_string(), Cell::exact(piece.value()), piece.is_royal()],
            BETZA_KEYS.map(|key| rules.betza(kind, key).into()).to_vec(),
            row![piece.max_captures.map(u64::from), piece.infects.as_ref().map(name), promotes],
        ]
        .concat()
    };
    let columns = format!("piece,letter,value,royal,{},max_captures,infects,promotes", BETZA_KEYS.join(","));
    Table::new("rules", &columns, kinds.iter().map(line))
}

pub fn text(rules: &Rules, kinds: &[Kind]) -> String {
    let pieces = kinds.iter().map(|&kind| paragraph("", &piece(rules, kind)) + &diagram::of_piece(rules, kind));
    sections([paragraph("", &game(rules)), paragraph("", KEY)].into_iter().chain(pieces))
}

fn sentences<const N: usize>(first: String, others: [(bool, String); N]) -> String {
    others.into_iter().filter(|other| other.0).fold(first, |text, (_, sentence)| format!("{text} {sentence}"))
}

pub fn game(rules: &Rules) -> String {
    let (settings, has_royals) = (&rules.settings, rules.commoners().count() < rules.kinds().count());
    let stuck = match settings.of(Side::White).no_moves {
        NoMoves::Loss => "loses",
        NoMoves::Draw => "draws",
        NoMoves::Win => "wins",
    };
    let draws = [
        (settings.repetitions != 0).then(|| format!("when a position occurs {} times", settings.repetitions)),
        (settings.quiet_limit != 0).then(|| format!("at quiet ply {}", settings.quiet_limit)),
        Some(format!("at ply {}", settings.ply_limit)),
    ];
    sentences(
        format!("{}, on a board of {} × {}.", rules.name(), rules.size.files, rules.size.ranks),
        [
            (has_royals && settings.check, "A royal may not be left in check, and checkmate loses.".into()),
            (has_royals && !settings.check, "A side loses when its last royal is taken.".into()),
            (settings.of(Side::White).forced_capture == ForcedCapture::Any, "Captures are forced.".into()),
            (
                settings.of(Side::White).forced_capture == ForcedCapture::Longest,
                "The longest capture is forced.".into(),
            ),
            (true, format!("A side with no move {stuck}.")),
            (true, format!("The game is drawn {}.", listed(draws.into_iter().flatten()))),
        ],
    )
}

fn piece(rules: &Rules, kind: Kind) -> String {
    let (piece, name) = (rules.piece(kind), |kind: &Kind| rules.piece(*kind).name());
    let keys: Vec<_> =
        BETZA_KEYS.iter().filter_map(|key| Some(format!("{key} = \"{}\"", rules.betza(kind, key)?))).collect();
    let keys = if keys.is_empty() { "it never moves".to_owned() } else { keys.join(", ") };
    let promotes = piece.promotes.iter().map(name).collect::<Vec<_>>().join(" or ");
    let when = if piece.promotes_mid_chain { ", even in mid-chain" } else { "" };
    let most = counted(piece.max_captures.unwrap_or_default().into(), "piece");
    sentences(
        format!("{} ({}), value {}: {keys}.", piece.name(), piece.letter(), piece.value()),
        [
            (piece.is_royal(), "It is royal.".into()),
            (
                piece.initial_actions().next().is_some(),
                "A move marked `i` starts only from its side's second rank, whether or not the piece has moved.".into(),
            ),
            (piece.max_captures.is_some(), format!("It takes at most {most} in a move.")),
            (
                piece.infects.is_some(),
                format!("A victim joins its side as: {}.", piece.infects.as_ref().map_or("", name)),
            ),
            (!promotes.is_empty(), format!("On the far rank it promotes to {promotes}{when}.")),
            (piece.castles && rules.settings.castling, "It castles.".into()),
            (piece.en_passant && rules.settings.en_passant, "It takes en passant.".into()),
        ],
    )
}
