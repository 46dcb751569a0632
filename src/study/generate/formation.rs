//! Armies drawn up as a person would: the royal in the middle, officers beside it, and troops in ranks before them.

use super::palette::{Model, Palette, Role};
use crate::Dice;
use crate::board::{Bitboard, Side, Square};
use crate::game::Objective;
use crate::rules::Kind;

/// This many of a kind stand in a rank of their own.
const TROOP: usize = 3;
/// A piece would rather stand this many files from its place than a rank from it.
const RANK_IN_FILES: i32 = 3;

/// The choices that give a side's army its shape. They stay when a piece is added or taken away.
#[derive(Clone, Copy, Debug)]
pub(super) struct Formation {
    /// The file that the army is centred on.
    axis: i8,
    /// Counted from the side's own edge.
    rear: i8,
    /// The files from one piece to the next, for officers and for troops.
    spacing: [i8; 2],
    /// 1 or -1: the hand on which the first officer stands.
    hand: i8,
}

/// 0, 1, -1, 2, -2 and so on.
fn outwards(place: usize) -> i8 {
    let distance = place.div_ceil(2) as i8;
    if place % 2 == 1 { distance } else { -distance }
}

impl Formation {
    pub fn drawn(palette: &Palette, model: &Model, side: Side, dice: &mut Dice) -> Self {
        let size = palette.rules.size;
        let royal = model.start.royals(side).first().map(|square| size.rank_for(side, square.rank()));
        let may_advance = size.ranks >= 8 && side != palette.player;
        let sway = (size.files / 4).max(1) as usize;
        Self {
            axis: (size.files - 1) / 2 - sway as i8 / 2 + dice.below(sway + 2) as i8,
            rear: royal.unwrap_or_else(|| i8::from(may_advance && dice.below(3) == 0)),
            spacing: [(); 2].map(|()| 1 + dice.below(2) as i8),
            hand: [1, -1][dice.below(2)],
        }
    }

    /// The file and rank that each piece would like, with the rank counted from its own edge.
    fn wishes(self, palette: &Palette, army: &[Kind]) -> Vec<(Kind, i8, i8)> {
        let count = |kind: Kind| army.iter().filter(|&&other| other == kind).count();
        let is_troop = |kind: Kind| {
            !palette.is_royal(kind) && (count(kind) >= TROOP || !palette.rules.piece(kind).promotes.is_empty())
        };
        let (mut troops, mut officers): (Vec<Kind>, Vec<Kind>) = army.iter().partition(|&&kind| is_troop(kind));
        // Single pieces stand nearest to the royal, and pairs on either hand of them.
        officers.sort_by_key(|&kind| (!palette.is_royal(kind), count(kind), -palette.values.of(kind), kind));
        troops.sort_by_key(|&kind| {
            (palette.rules.piece(kind).initial_actions().next().is_none(), -palette.values.of(kind), kind)
        });
        let mut wishes = self.rank(palette, &officers, (self.rear, self.spacing[0]), 0);
        let mut rank = self.rear - i8::from(officers.is_empty());
        for troop in troops.chunk_by(Kind::eq) {
            rank = (rank + 1).max(i8::from(!palette.rules.piece(troop[0]).promotes.is_empty()));
            // An open rank covers the gaps of the one behind it.
            let stagger = if self.spacing[1] > 1 { self.hand * (rank % 2) } else { 0 };
            wishes.extend(self.rank(palette, troop, (rank, self.spacing[1]), stagger));
        }
        wishes
    }

    /// Pieces from the axis outwards. They close up and move over as far as it takes to fit the board.
    fn rank(self, palette: &Palette, kinds: &[Kind], (rank, spacing): (i8, i8), stagger: i8) -> Vec<(Kind, i8, i8)> {
        let files = palette.rules.size.files;
        let step = self.hand * if 2 * kinds.len() > files as usize + 1 { 1 } else { spacing };
        let wanted = (0..kinds.len().min(files as usize)).map(|place| self.axis - stagger + step * outwards(place));
        let (left, right) =
            wanted.clone().fold((0, files - 1), |(left, right), file| (file.min(left), file.max(right)));
        let shift = files - 1 - right - left;
        // Those that a whole rank cannot hold look for squares near its middle first.
        kinds.iter().zip(wanted.cycle()).map(|(&kind, file)| (kind, file + shift, rank)).collect()
    }

    /// Each piece gets the free square nearest to its wish on which it may stand, if all find one.
    pub fn place(
        self,
        palette: &Palette,
        (side, pieces): (Side, &[Role]),
        objective: Objective,
        free: &mut Bitboard,
    ) -> Option<Vec<(Square, Side, Kind)>> {
        let (rules, size) = (palette.rules, palette.rules.size);
        let army = Vec::from_iter(pieces.iter().filter(|piece| piece.0 == side).map(|piece| piece.1));
        let goals = objective.wins().filter(|win| win.side == side).map(|win| win.condition);
        let wins = Vec::from_iter(goals.chain(rules.settings.of(side).wins.iter().copied()));
        let front = ((size.ranks - 1) / 2 - 1).max(self.rear + 1);
        let place = |(kind, file, rank): (Kind, i8, i8)| {
            let winning = wins.iter().fold(Bitboard::EMPTY, |all, win| all | win.zone_for(kind));
            let allowed = *free & rules.starting_zone(side, kind) & !winning;
            let distance = |square: &Square| {
                let own_rank = size.rank_for(side, square.rank());
                let ranks = i32::from((own_rank - rank.min(front)).abs());
                (own_rank > front, RANK_IN_FILES * ranks + i32::from((square.file() - file).abs()))
            };
            let square = allowed.iter().min_by_key(distance)?;
            *free &= !square.bit();
            Some((square, side, kind))
        };
        self.wishes(palette, &army).into_iter().map(place).collect()
    }
}
