//! A rule set as a table, in words and in diagrams.

mod diagram;
mod game;
mod piece;

use super::terminal::{paragraph, sections};
use super::{Cell, Table, row};
use crate::Rules;
use crate::board::Side;
use crate::rules::{BETZA_KEYS, Kind, Zone};
pub use game::game;

const KEY: &str = "Diagrams show a White piece. o is an empty square that it can move to, x an enemy that it can take, \
                   and + any piece that it hops over. In an example, numbers are the squares that it lands on.";
const ZONE_KEY: &str = " A # is a square of a zone. Black's zones are the mirror image, unless they are named.";
/// The keys besides [`BETZA_KEYS`] that hold Betza strings.
const EFFECT_KEYS: [&str; 4] = ["flanks", "pushes", "blasts", "explodes"];

pub fn table(rules: &Rules, kinds: &[Kind]) -> Table {
    let line = |&kind: &Kind| {
        let (piece, name) = (rules.piece(kind), |kind: Kind| rules.piece(kind).name());
        let promotes = piece.promotes.iter().copied().map(name).collect::<Vec<_>>().join(" ");
        let immune = rules.kinds().filter(|&kind| piece.immune.contains(kind)).map(name).collect::<Vec<_>>().join(" ");
        let zone = |zone: Option<Zone>| zone.map(|zone| rules.zone_text(zone.of(Side::White))).into();
        [
            row![piece.name(), piece.letter().to_string(), Cell::exact(piece.value()), piece.is_royal()],
            BETZA_KEYS.map(|key| rules.betza(kind, key).into()).to_vec(),
            row![piece.max_captures.map(u64::from), piece.infects.map(name), promotes],
            row![u64::from(piece.health()), u64::from(piece.damage()), immune],
            EFFECT_KEYS.map(|key| rules.betza(kind, key).into()).to_vec(),
            [piece.becomes, piece.leaves, piece.returns_as].map(|kind| kind.map(name).into()).to_vec(),
            row![piece.flies, piece.must_capture, piece.may_decline, piece.blast_proof],
            [piece.home, piece.confined, piece.promotes_in, piece.drops_in].map(zone).to_vec(),
        ]
        .concat()
    };
    let columns = format!(
        "piece,letter,value,royal,{},max_captures,infects,promotes,health,damage,immune,{},becomes,leaves,returns_as,\
         flies,must_capture,may_decline,blast_proof,home,confined,promotes_in,drops_in",
        BETZA_KEYS.join(","),
        EFFECT_KEYS.join(",")
    );
    Table::new("rules", &columns, kinds.iter().map(line))
}

pub fn text(rules: &Rules, kinds: &[Kind]) -> String {
    let goals = diagram::of_wins(rules);
    let diagrams: Vec<_> = kinds.iter().map(|&kind| diagram::of_piece(rules, kind)).collect();
    let has_zones = diagrams.iter().chain([&goals]).any(|diagram| diagram.contains(diagram::ZONE));
    let key = paragraph("", &(KEY.to_owned() + if has_zones { ZONE_KEY } else { "" }));
    let pieces =
        kinds.iter().zip(diagrams).map(|(&kind, diagram)| paragraph("", &piece::words(rules, kind)) + &diagram);
    sections([paragraph("", &game(rules)) + &goals, key].into_iter().chain(pieces))
}

/// The first sentence, and those others that there are.
fn sentences(first: String, others: impl IntoIterator<Item = Option<String>>) -> String {
    others.into_iter().flatten().fold(first, |text, sentence| format!("{text} {sentence}"))
}

fn when(is_so: bool, sentence: &str) -> Option<String> {
    is_so.then(|| sentence.to_owned())
}
