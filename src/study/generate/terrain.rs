//! Walls, water and mud, in the even patterns that a person would draw.

use crate::board::{Bitboard, Side, Square};
use crate::rules::{Kind, Size};
use crate::{Dice, Position, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Terrain {
    #[cfg_attr(feature = "cli", value(alias = "wall"))]
    Walls,
    Water,
    Mud,
    None,
}

/// The squares of each [`Terrain`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ground(pub [Bitboard; 3]);

impl Ground {
    pub fn of(position: &Position) -> Self {
        Self([position.walls() & !position.water(), position.water(), position.mud()])
    }

    pub fn sorts(self) -> Vec<Terrain> {
        let sorts = [Terrain::Walls, Terrain::Water, Terrain::Mud].into_iter();
        let sorts = Vec::from_iter(sorts.filter(|&sort| self.0[sort as usize].any()));
        if sorts.is_empty() { vec![Terrain::None] } else { sorts }
    }

    pub fn squares(self) -> Bitboard {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// A barrier with gates, pillars or a block between the camps. Its left and right halves mirror each other.
    pub fn drawn(terrain: Terrain, size: Size, dice: &mut Dice) -> Self {
        let margin = if size.ranks > 4 { 2 } else { 1 };
        let (half, depth) = ((size.files as usize).div_ceil(2), (size.ranks - 2 * margin).max(0) as usize);
        let mut ground = Self::default();
        let Some(squares) = ground.0.get_mut(terrain as usize).filter(|_| depth > 0) else { return ground };
        let (odd_one, rank) = (dice.below(half), margin + dice.below(depth) as i8);
        let is_barrier = half > 2 && dice.below(3) == 0;
        let width = 1 + dice.below(half.saturating_sub(2).clamp(1, 2));
        let is_covered =
            |file: usize| if is_barrier { file != odd_one } else { (odd_one..odd_one + width).contains(&file) };
        let second_rank = match dice.below(3) {
            _ if is_barrier => rank,
            0 => size.rank_for(Side::Black, rank),
            1 => (rank + 1).min(size.ranks - 1 - margin),
            _ => rank,
        };
        let is_in = |square: &Square| {
            let file = square.file().min(size.files - 1 - square.file());
            [rank, second_rank].contains(&square.rank()) && is_covered(file as usize)
        };
        *squares = size.squares().iter().filter(is_in).collect();
        ground
    }

    pub fn with(self, rules: &Rules, first: Side, pieces: Vec<(Square, Side, Kind)>) -> Position {
        let [walls, water, mud] = self.0;
        let position = Position::new(rules, first, walls, pieces);
        if (water | mud).any() { position.with_terrain(rules, walls, water, mud) } else { position }
    }
}
