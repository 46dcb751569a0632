//! Which move to try first. Moves are listed in stages, since most positions need only the first few.

use super::margins;
use super::tree::{Node, Tree};
use crate::board::{Bitboard, Square};
use crate::game::{Move, Moves, Position};
use crate::rules::Kind;
use crate::rules::tables::group;

/// The highest rank. Captures rank by their gain, and quiet moves by their history.
const FIRST: i32 = i16::MAX as i32;
const HISTORY_RANGE: i32 = 8192;
const INDEX_BITS: u32 = 16;
/// A level is padded to whole vectors of keys, so that the search for the highest seldom loops.
const LANES: usize = 8;

/// A short name for a move, never zero. A rare clash only spoils the order.
#[inline(always)]
pub(super) fn tag(mv: Move) -> u16 {
    let rest = (mv.victims().bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61) as usize
        + mv.promotion().map_or(0, Kind::index);
    (0x8000 | (rest & 7) << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

/// The moves still to try on every level of the current line, and what has worked before.
pub(super) struct Ordering {
    /// Both lists are in use up to `top`.
    moves: Vec<Move>,
    /// A move's rank and its index in its level, so that finding the next is one maximum.
    keys: Vec<i32>,
    top: usize,
    history: Box<Credits>,
}

/// How well each quiet move has done, by side, kind and end square.
type Credits = [[[i16; 64]; Kind::SLOTS]; 2];

impl Default for Ordering {
    fn default() -> Self {
        Self { moves: Vec::new(), keys: Vec::new(), top: 0, history: Box::new([[[0; 64]; Kind::SLOTS]; 2]) }
    }
}

impl Ordering {
    pub fn forget(&mut self) {
        self.history.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// Where the next level begins.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// Adds to the top level those moves onto some squares, and those that are not plain, that get a rank.
    #[inline(always)]
    fn add(&mut self, level: usize, list: &Moves, squares: Bitboard, rank: impl Fn(Move, &Credits) -> Option<i32>) {
        let (mut count, end) = (self.top - level, self.top + list.len() + LANES);
        if self.keys.len() < end {
            self.grow(end);
        }
        let (keys, moves, history) = (&mut self.keys[level..end], &mut self.moves[level..end], &*self.history);
        list.each_onto(
            squares,
            #[inline(always)]
            |mv| {
                if let Some(rank) = rank(mv, history) {
                    (keys[count], moves[count]) = (rank << INDEX_BITS | count as i32, mv);
                    count += 1;
                }
            },
        );
        keys[count..count + LANES].fill(i32::MIN);
        self.top = level + count.next_multiple_of(LANES);
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.keys.resize(2 * length, 0);
        self.moves.resize(2 * length, Move::default());
    }

    /// Takes the best move left in the top level.
    #[inline(always)]
    pub fn next(&mut self, level: usize) -> Option<Move> {
        let mut best = [i32::MIN; LANES];
        for keys in self.keys[level..self.top].as_chunks::<LANES>().0 {
            // Unrolled any further, this loop would spend longer on choosing where to start.
            let keys = std::hint::black_box(keys);
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        let best = best.into_iter().fold(i32::MIN, i32::max);
        if best == i32::MIN {
            return None;
        }
        let index = level + (best & ((1 << INDEX_BITS) - 1)) as usize;
        self.keys[index] = i32::MIN;
        Some(self.moves[index])
    }

    #[inline(always)]
    pub fn close(&mut self, level: usize) {
        self.top = level;
    }

    /// Moves a quiet move's history towards the end of its range.
    #[inline(always)]
    pub fn credit(&mut self, position: &Position, mv: Move, bonus: i32) {
        let history = &mut self.history[position.turn().index()][position.kind_on(mv.from()).index()][mv.to().index()];
        *history += (bonus - i32::from(*history) * bonus.abs() / HISTORY_RANGE) as i16;
    }
}

/// Hands out the moves of one position: the remembered one, then captures and promotions, then the rest.
pub(super) struct Picker {
    pub level: usize,
    remembered: u16,
    /// The remembered move, once it is handed out.
    tried: Option<Move>,
    stage: u8,
}

impl Picker {
    #[inline(always)]
    pub fn new(tree: &Tree, remembered: u16) -> Self {
        Self { level: tree.ordering.top(), remembered, tried: None, stage: u8::from(remembered == 0) }
    }

    #[inline(always)]
    pub fn next(&mut self, tree: &mut Tree, node: &Node, wants_quiet: bool) -> Option<Move> {
        if self.stage == 0 {
            self.stage = 1;
            let (to, mut found) = (Square::from_index(self.remembered.into()), None);
            tree.lists[node.height as usize].each_onto(
                to.bit(),
                #[inline(always)]
                |mv| {
                    if tag(mv) == self.remembered {
                        found = found.or(Some(mv));
                    }
                },
            );
            self.tried = found.filter(|&mv| tree.sight.sees(&node.position, mv));
            if self.tried.is_some() {
                return self.tried;
            }
        }
        if self.stage == 1 {
            self.stage = 2;
            list_captures(tree, node, self.level, self.tried, i32::MIN);
        }
        if self.stage == 2 {
            if let Some(next) = tree.ordering.next(self.level) {
                return Some(next);
            }
            self.stage = 3;
            tree.ordering.close(self.level);
            if wants_quiet {
                list_quiet(tree, node, self.level, self.tried);
            }
        }
        if wants_quiet { tree.ordering.next(self.level) } else { None }
    }
}

/// Lists the captures and promotions that gain at least `needed`, the richest by the cheapest piece first.
#[inline(always)]
pub(super) fn list_captures(tree: &mut Tree, node: &Node, level: usize, tried: Option<Move>, needed: i32) {
    let (position, Tree { lists, ordering, evaluator, referee, sight, .. }) = (&node.position, tree);
    let (rules, evaluator, sight, royals) = (referee.rules, *evaluator, *sight, position.group(group::ROYAL));
    ordering.add(
        level,
        &lists[node.height as usize],
        position.side(!position.turn()),
        #[inline(always)]
        |mv, _| {
            if mv.is_quiet() || Some(mv) == tried || !sight.sees(position, mv) {
                return None;
            }
            let gain = evaluator.gain(rules, position, mv) + if (mv.victims() & royals).any() { 20_000 } else { 0 };
            let risked = evaluator.values[position.kind_on(mv.from()).index()] / 16;
            (gain >= needed).then_some((4 * gain - risked).clamp(0, FIRST))
        },
    );
}

hot!(
    pub(super) fn list_quiet(tree: &mut Tree, node: &Node, level: usize, tried: Option<Move>) {
        let (position, us, placement) = (&node.position, node.position.turn(), &tree.evaluator.placement);
        let (unsafe_squares, steppers) = (position.cheap_attacks(tree.referee.rules, !us), position.steppers());
        tree.ordering.add(
            level,
            &tree.lists[node.height as usize],
            !position.side(!us),
            #[inline(always)]
            |mv, history| {
                if !mv.is_quiet() || Some(mv) == tried {
                    return None;
                }
                let kind = position.kind_on(mv.from());
                let threatened = unsafe_squares & Bitboard::all_if(!steppers.contains(mv.from()));
                let flight = i32::from(threatened.contains(mv.from())) - i32::from(threatened.contains(mv.to()));
                let rank = i32::from(history[us.index()][kind.index()][mv.to().index()])
                    + margins::ORDER_PLACE * placement.improvement(us, kind, mv)
                    + margins::ORDER_FLEE * flight;
                Some(rank.clamp(-FIRST, FIRST - 1))
            },
        );
    }
);
