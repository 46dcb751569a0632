//! From merged keys to checked rules.

mod conflicts;
mod game;
mod piece;

use super::{Kind, MOST_KINDS, Patch, Piece, Reading, Rules, Size, Vocabulary, Zones};
use crate::board::{LONGEST_SIDE, MOST_SQUARES};
use crate::input::{Faults, Fields, Place, numbers};
use indexmap::IndexMap;

pub(super) fn rules(patch: Patch) -> Result<Rules, Faults> {
    let entries = &patch.0;
    let mut top = Fields::new(entries, &[]);
    let name = top.text("name").map(|name| name.value).filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| "Unnamed game".to_owned());
    for table in ["board", "game", "pieces", "zones"] {
        top.table(table);
    }
    // A file's `extends` is resolved by now, and is named here so that a misspelling finds it.
    if let Some(entry) = top.entry("extends") {
        top.faults.push(entry.place.fault("`extends` belongs in a rule file", "use --rules to choose the rule set"));
    }
    let mut faults = top.finish();

    let mut board = Fields::new(entries, &["board"]);
    let size = size(&mut board);
    let start = board.text("start").filter(|start| !start.value.trim().is_empty());
    faults.push(board.finish());

    let mut named = Fields::new(entries, &["zones"]);
    let zones = Zones::read(size, &mut named);
    faults.push(named.faults);

    let names = piece_names(&patch, &mut faults);
    let kinds: Vec<_> = names.keys().enumerate().map(|(index, &name)| (name, Kind::new(index))).collect();
    let mut vocabulary = Vocabulary { zones: &zones, reading: Reading::Mirrored, kinds: &kinds, has_royals: true };
    let mut pieces = Vec::new();
    for (name, place) in names {
        let mut fields = Fields::new(entries, &["pieces", name]);
        pieces.push(piece::read(&mut fields, name, place, vocabulary, &pieces, size));
        faults.push(fields.finish());
    }
    vocabulary.has_royals = pieces.iter().any(Piece::is_royal);

    let mut game = Fields::new(entries, &["game"]);
    let settings = game::read(&mut game, vocabulary, &pieces);
    let wanted = "White's lowest and highest score, such as [0.2, 0.35] or [\"20%\", \"35%\"]";
    let white_score = game.typed("white_score", wanted, numbers::rates_in).map(|range| range.value);
    faults.push(game.finish());
    faults.push(conflicts::find(entries, &settings, &pieces));

    faults.or(Some(()))?;
    Ok(Rules { start, white_score, ..Rules::new(name, pieces, patch.into(), size, settings, zones.into()) })
}

fn size(board: &mut Fields) -> Size {
    let [files, ranks] = ["files", "ranks"].map(|key| board.whole(key, 2..=LONGEST_SIDE as u16).unwrap_or(8));
    let squares = usize::from(files * ranks);
    if let Some(entry) = board.entry("ranks").filter(|_| squares > MOST_SQUARES) {
        board.faults.push(entry.place.fault(
            format!("a board of {files} × {ranks} has {squares} squares, and the limit is {MOST_SQUARES}"),
            "take away a file or a rank: 12 × 10, 11 × 11 and 10 × 12 fit",
        ));
    }
    Size { files: files as i8, ranks: ranks as i8 }
}

/// The pieces that are not removed, each with its place.
fn piece_names<'a>(patch: &'a Patch, faults: &mut Faults) -> IndexMap<&'a str, &'a Place> {
    let entries = &patch.0;
    let mut names = Fields::new(entries, &["pieces"]).keys();
    for (path, entry) in entries.iter().filter(|(_, entry)| !entry.value.is_object()) {
        if matches!(&path[..], [table, _] if table == "pieces") {
            let remedy = "put its keys under [pieces.NAME]; `remove = true` there deletes it";
            faults.push(entry.place.fault("a piece must be a table", remedy));
        }
    }
    names.retain(|name, _| patch.value(&["pieces", name, "remove"]) != Some(&true.into()));
    if let Some((_, place)) = names.get_index(MOST_KINDS) {
        faults.push(place.fault(
            format!("there are more than {MOST_KINDS} kinds of piece"),
            "each needs a letter from A to Z; remove some",
        ));
        return IndexMap::new();
    }
    if names.is_empty() {
        faults.push(
            patch
                .beginning()
                .fault("these rules have no pieces", "add a [pieces.NAME] table, or extends = \"zombies\""),
        );
    }
    names
}
