//! Zones and kinds, in words.

use super::{Kinds, Rules, Zone};
use crate::board::{Bitboard, Side, Square, lines};

impl Rules {
    /// Squares as a file would give them: each rectangle as `*8`, `a*`, `d1-f3` or `e4`.
    pub(crate) fn zone_text(&self, mut left: Bitboard) -> String {
        let (whole, corner, mut parts) = (left, self.size.corner(), Vec::new());
        while let Some(first) = left.first() {
            let fits =
                |&last: &Square| last.file() >= first.file() && (lines::spanned(first, last) & !whole).is_empty();
            let last = left
                .iter()
                .filter(fits)
                .max_by_key(|&last| (lines::spanned(first, last) & left).len())
                .unwrap_or(first);
            left &= !lines::spanned(first, last);
            parts.push(match (last.file() - first.file(), last.rank() - first.rank()) {
                (0, 0) => first.to_string(),
                (files, 0) if files == corner.file() => format!("*{}", first.rank() + 1),
                (0, ranks) if ranks == corner.rank() => format!("{}*", char::from(b'a' + first.file() as u8)),
                _ => format!("{first}-{last}"),
            });
        }
        if parts.is_empty() { "no square".to_owned() } else { parts.join(" ") }
    }

    /// White's squares, and Black's too where they are not the mirror image.
    pub(crate) fn zone_words(&self, zone: Zone) -> String {
        let [white, black] = zone.0.map(|squares| self.zone_text(squares));
        match zone == Zone::mirrored(self.size, zone.of(Side::White)) {
            true => white,
            false => format!("{white} (for Black, {black})"),
        }
    }

    /// Such as "rook or queen", or "piece" for every kind.
    pub(crate) fn kinds_words(&self, kinds: Kinds) -> String {
        let names: Vec<_> =
            self.kinds().filter(|&kind| kinds.contains(kind)).map(|kind| self.piece(kind).name()).collect();
        if kinds == Kinds::ALL { "piece".to_owned() } else { names.join(" or ") }
    }
}
