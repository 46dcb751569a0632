//! Boards as text.

use crate::board::Square;
use crate::{Position, Rules};

/// Boards stand side by side, this many in columns this wide.
pub const ACROSS: usize = 4;
pub const COLUMN: usize = 24;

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

/// White's pieces are capitals, and a wall is `*`.
pub fn position(rules: &Rules, position: &Position) -> String {
    grid(rules, |square| position.glyph(rules, square).to_string())
}

/// Blocks of lines, each in a column.
pub fn side_by_side(blocks: impl Iterator<Item = String>) -> String {
    let blocks: Vec<_> = blocks.collect();
    let line = |index| {
        let cells: String =
            blocks.iter().map(|block| format!("{:COLUMN$}", block.lines().nth(index).unwrap_or_default())).collect();
        cells.trim_end().to_owned() + "\n"
    };
    (0..blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0)).map(line).collect()
}
