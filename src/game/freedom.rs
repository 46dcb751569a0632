//! Quick proofs that a side can move, without listing its moves. They may miss a move, and never invent one.

use super::Position;
use crate::board::{Bitboard, Geometry, Side, lines};
use crate::rules::{Mechanics, Rules};

impl<G: Geometry> Position<G> {
    /// Whether `side` could step onto this many free squares, the check rule aside.
    #[inline(always)]
    pub(crate) fn has_free_steps(&self, rules: &Rules<G>, side: Side, squares: u32) -> bool {
        self.has_steps_outside(rules, side, squares, Bitboard::EMPTY)
    }

    /// Whether the side to move surely has a move, given whether its royal is attacked.
    #[inline(always)]
    pub(crate) fn surely_moves(&self, rules: &Rules<G>, is_attacked: bool) -> bool {
        let mut avoided = Bitboard::EMPTY;
        if let Some(royal) = self.royals(self.turn()).first().filter(|_| rules.settings.check) {
            let lines = lines::open_diagonals(royal) | lines::open_straights(royal);
            avoided = lines | royal.bit() | self.menaces(rules, royal).sensitive | Bitboard::all_if(is_attacked);
        }
        !self.has(Mechanics::BOARD_MOVES | Mechanics::WON) && self.has_steps_outside(rules, self.turn(), 1, avoided)
    }

    #[inline(always)]
    fn has_steps_outside(&self, rules: &Rules<G>, side: Side, squares: u32, avoided: Bitboard<G>) -> bool {
        let (mut steps, open) = (Bitboard::EMPTY, !self.blocked() & !avoided);
        for from in self.side(side) & !avoided {
            let masks = &rules.tables.sides[side.index()].masks[self.kind_on(from).index()][from.index()];
            steps |= masks.sure_steps(from) & open;
            if steps.len() >= squares {
                return true;
            }
        }
        false
    }
}
