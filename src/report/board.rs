//! Boards as text.

use super::counted;
use crate::board::{Side, Square};
use crate::{Position, Rules};

/// Boards stand side by side within this width.
const PAGE: usize = 96;

/// The width of a board with its margins.
pub fn column(rules: &Rules) -> usize {
    8 + 2 * rules.size.files.max(8) as usize
}

pub fn across(rules: &Rules) -> usize {
    PAGE / column(rules)
}

/// A board with its ranks and files, seen from White's side. Every cell is as wide as the widest.
pub fn grid(rules: &Rules, cell: impl Fn(Square) -> String) -> String {
    let width = rules.squares().iter().map(|square| cell(square).chars().count()).max().unwrap_or(1);
    let line = |label: String, cells: Vec<String>| {
        let text = cells.iter().fold(format!("{label:>2} "), |line, cell| format!("{line} {cell:<width$}"));
        text.trim_end().to_owned() + "\n"
    };
    let rank = |rank| (0..rules.size.files).filter_map(|file| Square::new(file, rank)).map(&cell).collect();
    let files = ('a'..).take(rules.size.files as usize).map(String::from).collect();
    let ranks: String = (0..rules.size.ranks).rev().map(|index| line((index + 1).to_string(), rank(index))).collect();
    ranks + &line(String::new(), files)
}

/// White's pieces are capitals.
pub fn position(rules: &Rules, position: &Position) -> String {
    grid(rules, |square| position.glyph(rules, square).to_string()) + &footnotes(rules, position)
}

/// The lines that go under a board.
pub fn footnotes(rules: &Rules, position: &Position) -> String {
    let wounded: Vec<_> =
        position.wounded().iter().map(|at| format!("{at}:{}", position.health_on(rules, at))).collect();
    let health = (!wounded.is_empty()).then(|| format!("health {}", wounded.join(" ")));
    let options = textwrap::Options::new(column(rules) - 2).initial_indent("    ").subsequent_indent("    ");
    health.into_iter().chain(unseen(rules, position)).map(|note| textwrap::fill(&note, &options) + "\n").collect()
}

/// What decides a position but stands on no square: hands, checks given, and the next wave.
pub fn unseen(rules: &Rules, position: &Position) -> Vec<String> {
    let mut notes = Vec::new();
    for side in Side::BOTH {
        let letters = |(kind, count): (_, u8)| rules.piece(kind).letter().to_string().repeat(count.into());
        let (held, checks) = (position.hand(side).map(letters).collect::<String>(), position.checks_given(side));
        notes.extend((!held.is_empty()).then(|| format!("{side} holds {held}")));
        notes.extend((checks > 0).then(|| format!("{side} gave {}", counted(checks.into(), "check"))));
    }
    notes.extend(position.waves().next().map(|wave| format!("next wave in {}", counted(wave.after.into(), "turn"))));
    notes
}

/// What the marks of the terrain stand for, each sentence after a space.
pub fn terrain_key(position: &Position) -> String {
    let marks = [
        (position.ground(true), " A * is a wall."),
        (position.water(), " A ~ is water."),
        (position.mud(), " A % is mud."),
    ];
    marks.iter().filter(|(squares, _)| squares.any()).map(|(_, meaning)| *meaning).collect()
}

/// Blocks of lines, each in a column.
pub fn side_by_side(rules: &Rules, blocks: impl Iterator<Item = String>) -> String {
    let (blocks, column) = (Vec::from_iter(blocks), column(rules));
    let line = |index| {
        let cells: String =
            blocks.iter().map(|block| format!("{:column$}", block.lines().nth(index).unwrap_or_default())).collect();
        cells.trim_end().to_owned() + "\n"
    };
    (0..blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0)).map(line).collect()
}
