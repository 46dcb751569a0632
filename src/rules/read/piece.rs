//! One `[pieces.NAME]` table.

use crate::board::MOST_SQUARES;
use crate::input::{Defect, Fault, Fields, Place, choose_from};
use crate::rules::action::{Leap, Start};
use crate::rules::{Action, Capture, Kind, Kinds, MOST_HEALTH, Piece, Reading, Size, Vocabulary, Zone, Zones, betza};

/// The longest leap that Betza's atoms have.
const ANY_LEAP: i8 = 3;
const MOST_ZONES_OF_MOVES: usize = 200;

pub(super) fn read(
    fields: &mut Fields,
    name: &str,
    place: &Place,
    Vocabulary { zones, kinds, .. }: Vocabulary,
    earlier: &[Piece],
    size: Size,
) -> Piece {
    fields.require("letter", place, "\"X\"");
    fields.require("value", place, "3");
    fields.flag("remove");
    let written = fields.text("letter").filter(|text| !text.value.is_empty());
    let letter = written.and_then(|text| fields.parsed(&text, |text| letter(text, earlier)));
    let in_range = |value: &serde_json::Value| value.as_f64().filter(|value| Piece::VALUES.contains(value));
    let [infects, becomes, returns_as, leaves] =
        ["infects", "becomes", "returns_as", "leaves"].map(|key| one_kind(fields, key, kinds));
    let [home, confined, promotes_in, drops_in] =
        ["home", "confined", "promotes_in", "drops_in"].map(|key| zones.under(fields, key, Reading::Mirrored));
    let [flanks, pushes, blasts, explodes] =
        [("flanks", 1), ("pushes", 1), ("blasts", ANY_LEAP), ("explodes", ANY_LEAP)]
            .map(|(key, longest)| leaps(fields, key, longest));
    let [health, damage] = ["health", "damage"].map(|key| fields.whole(key, 1..=MOST_HEALTH.into()).unwrap_or(1) as u8);
    let [takes_en_passant, is_immune] =
        ["en_passant", "immune"].map(|key| fields.entry(key).is_some_and(|entry| entry.value == true));
    let en_passant_from = if takes_en_passant { None } else { zones.under(fields, "en_passant", Reading::Mirrored) };
    let mut actions: Vec<_> =
        Capture::ALL.into_iter().flat_map(|capture| actions(fields, capture.key(), capture, size)).collect();
    actions.extend(moves_in(fields, zones, home.unwrap_or(Zone::rank(size, 1)), size));
    actions.sort_unstable();
    Piece {
        name: name.to_owned(),
        letter: letter.unwrap_or_default(),
        value: fields
            .typed("value", "a positive number, from 0.001 to a billion", in_range)
            .map_or(1.0, |value| value.value),
        royal: fields.flag("royal").is_some(),
        actions,
        max_captures: fields.whole("max_captures", 1..=MOST_SQUARES as u16),
        infects,
        promotes: named(fields, "promotes", kinds),
        promotes_mid_chain: fields.flag("promotes_mid_chain").is_some(),
        castles: fields.flag("castles").is_some(),
        en_passant: takes_en_passant || en_passant_from.is_some(),
        home,
        en_passant_from,
        confined,
        promotes_in,
        drops_in,
        may_decline: fields.flag("may_decline").is_some(),
        becomes,
        must_capture: fields.flag("must_capture").is_some(),
        immune: if is_immune { Kinds::ALL } else { Kinds::under(fields, "immune", kinds).unwrap_or_default() },
        flanks,
        pushes,
        blasts,
        explodes,
        blast_proof: fields.flag("blast_proof").is_some(),
        returns_as,
        leaves,
        flies: fields.flag("flies").is_some(),
        health,
        damage,
    }
}

fn letter(text: &str, earlier: &[Piece]) -> Result<char, Fault> {
    let Some(letter) = text.trim().to_ascii_uppercase().parse().ok().filter(char::is_ascii_alphabetic) else {
        return Err(Fault::new(format!("`{text}` is not one Latin letter"), "use a letter from A to Z"));
    };
    match earlier.iter().find(|piece| piece.letter == letter) {
        Some(owner) => Err(Fault::new(
            format!("the letter {letter} belongs to `{}`", owner.name),
            "give each piece its own letter",
        )),
        None => Ok(letter),
    }
}

/// The kinds under a key, in order and each once.
fn named(fields: &mut Fields, key: &str, kinds: &[(&str, Kind)]) -> Vec<Kind> {
    let names = fields.names(key).into_iter().filter(|name| !name.value.is_empty());
    let found = names.filter_map(|name| fields.parsed(&name, |name| choose_from("piece", name, kinds)));
    found.collect::<Kinds>().iter().collect()
}

fn one_kind(fields: &mut Fields, key: &str, kinds: &[(&str, Kind)]) -> Option<Kind> {
    let named = named(fields, key, kinds);
    if let Some(entry) = fields.entry(key).filter(|_| named.len() > 1) {
        fields.faults.push(entry.place.fault(format!("`{key}` takes only one piece"), "name one"));
    }
    named.first().copied()
}

fn in_betza<T>(fields: &mut Fields, key: &str, parse: impl Fn(&str) -> Result<Vec<T>, Defect>) -> Vec<T> {
    let Some(text) = fields.text(key) else { return Vec::new() };
    let parsed = parse(&text.value).map_err(|defect| text.place.fault_within(&text.value, defect));
    fields.faults.keep(parsed).unwrap_or_default()
}

fn actions(fields: &mut Fields, key: &str, capture: Capture, size: Size) -> Vec<Action> {
    in_betza(fields, key, |text| betza::parse(text, capture, size.longest_line()))
}

fn leaps(fields: &mut Fields, key: &str, longest: i8) -> Vec<Leap> {
    in_betza(fields, key, |text| betza::leaps(text, longest))
}

/// Reads `{ ZONE = "Betza" }`.
fn moves_in(fields: &mut Fields, zones: &Zones, home: Zone, size: Size) -> Vec<Action> {
    let Some(place) = fields.given("moves_in") else { return Vec::new() };
    if fields.entry("moves_in").is_some_and(|entry| !entry.value.is_object()) {
        let remedy = "give each zone its moves, as in moves_in = { \"a5-h8\" = \"sW\" }";
        fields.faults.push(place.fault("`moves_in` must be a table", remedy));
    }
    fields.within("moves_in", |table| {
        let mut all = Vec::new();
        if table.keys().len() > MOST_ZONES_OF_MOVES {
            table.faults.push(place.fault(format!("there are more than {MOST_ZONES_OF_MOVES} zones"), "join some"));
        }
        for (text, place) in table.keys().into_iter().take(MOST_ZONES_OF_MOVES) {
            let actions = actions(table, text, Capture::Displace, size);
            let zone = zones.parse(text, Reading::Mirrored).map_err(|fault| fault.at(place.clone()));
            let Some(zone) = table.faults.keep(zone) else { continue };
            let start =
                |action: &Action| Start::Within(if action.start == Start::Home { zone.within(home) } else { zone });
            all.extend(actions.iter().map(|action| Action { start: start(action), ..*action }));
        }
        all
    })
}
