//! A way to win among the pieces on the board: whether it is a move away, and how open the road to its zone is.

use super::danger::checking_moves;
use crate::board::{Bitboard, Geometry, Side};
use crate::game::{Game, Position, Win};
use crate::route::Distances;
use crate::rules::{Capture, Condition, Kind, Kinds, Rules, Turn};

// These are chosen, and not fitted.
/// For a road that nothing bars, by the turns that it takes. Each further end adds a half, up to `MOST_ENDS`.
const ROADS: [i32; 4] = [400, 160, 70, 30];
const MOST_ENDS: u32 = 3;
/// For each square on the way that a piece can get to, while it has no road.
const ROOM: i32 = 2;
/// For each square a move from the zone on which the other side could take.
const WATCHED: i32 = 12;

pub(super) struct Contest<G: Geometry> {
    win: Win<G>,
    /// Each kind that wins by arriving, with the squares from which it needs at most 1, 2, 3 or 4 moves.
    runners: Vec<(Kind, [Bitboard<G>; ROADS.len()])>,
    /// The squares outside the zone from which some kind needs one move.
    doorstep: Bitboard<G>,
}

impl<G: Geometry> Contest<G> {
    pub fn new(game: &Game<G>, win: Win<G>) -> Self {
        let (rules, mut runners) = (game.rules(), Vec::new());
        if let Some(distances) = Distances::to_win(rules, game.start(), &win) {
            for kind in rules.kinds().filter(|&kind| win.condition.zone_for(kind).any()) {
                let within = |more: usize| {
                    let is_near =
                        |&at: &_| distances.from(at, kind).is_some_and(|moves| usize::from(moves) <= more + 1);
                    rules.squares().iter().filter(is_near).collect::<Bitboard<G>>() & !win.condition.zone()
                };
                runners.push((kind, std::array::from_fn(within)));
            }
        }
        let doorstep = runners.iter().fold(Bitboard::EMPTY, |all, (_, within)| all | within[0]);
        Self { win, runners, doorstep }
    }

    /// The squares on which a move of a side seems to meet it.
    #[inline(always)]
    pub fn last_steps(&self, rules: &Rules<G>, position: &Position<G>, side: Side) -> Bitboard<G> {
        let (own, enemies, free) = (position.side(side), position.side(!side), !position.blocked());
        let mut squares = Bitboard::EMPTY;
        match self.win.condition {
            _ if side != self.win.side => {}
            Condition::Reach { zone, pieces, count } => {
                if position.of_kinds(pieces, own & zone).len() + 1 >= count.into() {
                    for from in position.of_kinds(pieces, own & self.doorstep) {
                        squares |= position.steps_of(rules, side, from) & zone;
                    }
                    squares |= zone & free & Bitboard::all_if(position.hand(side).any(|held| pieces.contains(held.0)));
                }
            }
            Condition::Capture { kinds, left } => {
                let prey = position.of_kinds(kinds, enemies);
                if prey.len() == u32::from(left) + 1 {
                    squares = prey.iter().filter(|&at| position.is_attacked(rules, side, at) == Ok(true)).collect();
                }
            }
            Condition::Checks { count } if position.checks_given(side) >= count.saturating_sub(1) => {
                squares = checking_moves(rules, position, side);
            }
            Condition::Checks { .. } => {}
        }
        squares
    }

    /// White's lead by the roads to the zone.
    #[inline(always)]
    pub fn score(&self, rules: &Rules<G>, position: &Position<G>) -> i32 {
        let (Condition::Reach { zone, pieces, count }, side) = (self.win.condition, self.win.side) else { return 0 };
        let watched = position.plain_attacks(rules, !side, position.obstacles())
            | position.jump_attacks(rules, !side, Bitboard::EMPTY, !position.blocked());
        let (mut best, own) = (0, position.side(side));
        for (kind, within) in &self.runners {
            let starts = position.of_kinds(Kinds::from(*kind), own & within[ROADS.len() - 1]);
            if starts.any() {
                best = best.max(self.road(rules, position, (*kind, starts), within, watched));
            }
        }
        let missing = u32::from(count).saturating_sub(position.of_kinds(pieces, own & zone).len()).max(1);
        i32::from(side.sign()) * (best / missing as i32 - WATCHED * (watched & self.doorstep).len().min(8) as i32)
    }

    /// Spreads from some pieces over the squares on which they would be safe, until it gets to the zone.
    #[inline(always)]
    fn road(
        &self,
        rules: &Rules<G>,
        position: &Position<G>,
        (kind, starts): (Kind, Bitboard<G>),
        within: &[Bitboard<G>; ROADS.len()],
        watched: Bitboard<G>,
    ) -> i32 {
        let (side, piece) = (self.win.side, rules.piece(kind));
        let (others, ground) = (position.occupied() & !starts, position.ground(piece.flies));
        let (free, enemies) = (!position.blocked(), position.side(!side));
        // The game ends before a piece that has arrived can be taken, but a royal may not step into check.
        let ends = self.win.condition.zone() & !(watched & Bitboard::all_if(piece.is_royal() && rules.settings.check));
        let pace = if let Turn::Moves(moves) = rules.settings.of(side).turn { usize::from(moves) } else { 1 };
        let (mut front, mut reached) = (starts, starts);
        for made in 0..ROADS.len() {
            let mut next = Bitboard::EMPTY;
            for from in front & within[ROADS.len() - 1 - made] {
                let (quiet, captures) = rules.targets((from, side, kind), Capture::Displace, others, ground);
                next |= (quiet & free) | (captures & enemies);
            }
            if (next & ends).any() {
                return ROADS[made / pace] * (1 + (next & ends).len().min(MOST_ENDS) as i32) / 2;
            }
            front = next & !watched & !reached;
            reached |= front;
        }
        (ROOM * (reached ^ starts).len() as i32).min(ROADS[ROADS.len() - 1])
    }
}
