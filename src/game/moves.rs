//! The list of a position's moves.

use super::Move;
use super::change::Special;
use super::limit::Visited;
use crate::board::{Bitboard, Geometry, Slots, Square, Wide};
use crate::rules::Kind;

/// A piece adds at most three batches, so these leave room for steppers and drops, and for four that stay empty.
type Batches<G> = Slots<G, Batch<G>, 256, 512>;

/// Moves that share a start square, or a displacement.
#[derive(Clone, Copy, Debug, Default)]
struct Batch<G: Geometry> {
    targets: Bitboard<G>,
    starts: Starts,
    /// The number of moves in earlier batches.
    before: u32,
}

/// The start of a move is `(target & follows) + origin`, as indices wrap. One word holds both, so one store writes them.
#[derive(Clone, Copy, Debug, Default)]
struct Starts(u32);

impl Starts {
    #[inline(always)]
    fn at<G: Geometry>(from: Square<G>) -> Self {
        Self(from.index() as u32)
    }

    /// This many indices on from each target.
    #[inline(always)]
    fn shifted(back: u64) -> Self {
        Self(back as u32 | 0xff00)
    }

    /// A drop starts where it ends.
    #[inline(always)]
    fn in_hand(kind: Kind) -> Self {
        Self(Self::shifted(0).0 | u32::from(Special::drop(kind).0) << 16)
    }

    #[inline(always)]
    fn special(self) -> Special {
        Special((self.0 >> 16) as u8)
    }

    #[inline(always)]
    fn follows(self) -> usize {
        self.0 as usize >> 8
    }

    #[inline(always)]
    fn origin<G: Geometry>(self) -> usize {
        self.0 as usize % G::WRAP
    }
}

impl<G: Geometry> Batch<G> {
    #[inline(always)]
    fn move_to(&self, to: Square<G>, enemies: Bitboard<G>) -> Move<G> {
        let from = (to.index() & self.starts.follows()) + self.starts.origin::<G>();
        Move { special: self.starts.special(), ..Move::new(Square::from_index(from), to, to.bit() & enemies) }
    }

    /// The targets that would belong to a start on one of these squares.
    #[inline(always)]
    fn ends_from(&self, starts: Bitboard<G>) -> Bitboard<G> {
        match self.starts.follows() {
            0 => Bitboard::all_if(starts.contains(Square::from_index(self.starts.origin::<G>()))),
            _ => starts.shifted_back(self.starts.origin::<G>()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Filled {
    batches: u32,
    moves: u32,
}

/// The legal moves of a position. Most are held as sets of destinations,
/// so counting them is a popcount and picking one needs no list.
///
/// ```
/// use evenmatch::{Position, Rules};
/// let rules = Rules::load("zombies")?;
/// let position = Position::parse(&rules, "b,Pwa2,Kwb2,Sbc3")?;
/// assert_eq!(position.legal_moves(&rules)?.len(), 2);
/// # Ok::<(), evenmatch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moves<G: Geometry = Wide> {
    batches: Batches<G>,
    pub(super) filled: Filled,
    enemies: Bitboard<G>,
    /// Chains, promotions and other moves that a destination does not describe.
    pub(super) singles: Vec<Move<G>>,
    pub(super) visited: Visited<G>,
}

impl<G: Geometry> Default for Moves<G> {
    fn default() -> Self {
        Self {
            batches: Slots::default(),
            filled: Filled::default(),
            enemies: Bitboard::EMPTY,
            singles: Vec::new(),
            visited: Visited::default(),
        }
    }
}

impl<G: Geometry> Moves<G> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.filled.moves as usize + self.singles.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The move at an index, in the order of [`Self::iter`].
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Move<G>> {
        if let Some(single) = index.checked_sub(self.filled.moves as usize) {
            return self.singles.get(single).copied();
        }
        let wrapped = |at: usize| at % self.batches.len();
        let mut last = wrapped((self.filled.batches as usize).wrapping_sub(1));
        // From the end and four at a time, since the end of a loop of varying length is mispredicted.
        // It may look before the first batch, at the last of the array, which nothing ever fills.
        let mut at = last;
        while at < self.batches.len() - 4 {
            for _ in 0..4 {
                last -= usize::from(self.batches[at].before > index as u32);
                at = wrapped(at.wrapping_sub(1));
            }
        }
        let batch = &self.batches[wrapped(last)];
        Some(batch.move_to(batch.targets.nth(index as u32 - batch.before), self.enemies))
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Move<G>> + '_ {
        let batched =
            self.batches().iter().flat_map(|batch| batch.targets.iter().map(|to| batch.move_to(to, self.enemies)));
        batched.chain(self.singles.iter().copied())
    }

    pub fn contains(&self, mv: Move<G>) -> bool {
        let mut is_listed = false;
        self.each_onto(mv.to.bit(), |listed| is_listed |= listed == mv);
        is_listed
    }

    /// Visits the moves as [`Self::iter`] does, in loops that always inline into a hot function.
    #[inline(always)]
    pub(crate) fn each(&self, visit: impl FnMut(Move<G>)) {
        self.each_onto(Bitboard::FULL, visit);
    }

    /// Visits the batched moves that end on `squares`, and every single one.
    #[inline(always)]
    pub(crate) fn each_onto(&self, squares: Bitboard<G>, mut visit: impl FnMut(Move<G>)) {
        for batch in self.batches() {
            for to in batch.targets & squares {
                visit(batch.move_to(to, self.enemies));
            }
        }
        for &mv in &self.singles {
            visit(mv);
        }
    }

    #[inline(always)]
    pub(crate) fn each_capture(&self, mut visit: impl FnMut(Move<G>)) {
        self.each_onto(
            self.enemies,
            #[inline(always)]
            |mv| {
                if mv.victims.any() {
                    visit(mv)
                }
            },
        );
    }

    /// Takes the contents of another list, without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.batches[..other.batches().len()].copy_from_slice(other.batches());
        (self.filled, self.enemies) = (other.filled, other.enemies);
        self.singles.clone_from(&other.singles);
    }

    /// The highest price of what one of these moves takes.
    #[inline(always)]
    pub(crate) fn richest_capture(&self, price: impl Fn(Bitboard<G>) -> i64) -> i64 {
        let displaced = self.batches().iter().fold(Bitboard::EMPTY, |all, batch| all | batch.targets) & self.enemies;
        let victims = displaced.iter().map(Square::bit).chain(self.singles.iter().map(|mv| mv.victims));
        victims.fold(0, |best, victims| best.max(price(victims)))
    }

    #[inline(always)]
    fn batches(&self) -> &[Batch<G>] {
        &self.batches[..self.filled.batches as usize % self.batches.len()]
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, enemies: Bitboard<G>) {
        (self.filled, self.enemies) = (Filled::default(), enemies);
        self.singles.clear();
        self.visited.count = 0;
    }

    #[inline(always)]
    pub(super) fn add_from(&mut self, from: Square<G>, targets: Bitboard<G>) {
        let mut filled = self.filled;
        self.add_at(&mut filled, from, targets);
        self.filled = filled;
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, filled: &mut Filled, from: Square<G>, targets: Bitboard<G>) {
        self.add(filled, targets, Starts::at(from));
    }

    #[inline(always)]
    pub(super) fn add_shifted(&mut self, filled: &mut Filled, back: u64, targets: Bitboard<G>) {
        self.add(filled, targets, Starts::shifted(back));
    }

    #[inline(always)]
    pub(super) fn add_drops(&mut self, kind: Kind, targets: Bitboard<G>) {
        let mut filled = self.filled;
        self.add(&mut filled, targets, Starts::in_hand(kind));
        self.filled = filled;
    }

    /// An empty batch is written and then overwritten, which is cheaper than a branch.
    #[inline(always)]
    fn add(&mut self, filled: &mut Filled, targets: Bitboard<G>, starts: Starts) {
        let at = filled.batches as usize % self.batches.len();
        self.batches[at] = Batch { targets, starts, before: filled.moves };
        filled.batches += u32::from(targets.any());
        filled.moves += targets.len();
    }

    /// Of some captures, keeps those that take the most pieces. A batched move takes one.
    #[inline(always)]
    pub(super) fn keep_longest(&mut self) {
        let longest = self.singles.iter().fold(0, |longest, mv| mv.victims.len().max(longest));
        if longest > 1 {
            self.filled = Filled::default();
            self.singles.retain(|mv| mv.victims.len() == longest);
        }
    }

    /// Drops the batched moves from or to some squares that fail a test.
    #[inline(always)]
    pub(super) fn retain_batched(&mut self, squares: Bitboard<G>, mut keep: impl FnMut(Move<G>) -> bool) {
        let mut filled = Filled::default();
        for index in 0..self.batches().len() {
            let mut batch = self.batches[index];
            for to in batch.targets & (squares | batch.ends_from(squares)) {
                batch.targets ^= to.bit() & Bitboard::all_if(!keep(batch.move_to(to, self.enemies)));
            }
            self.add(&mut filled, batch.targets, batch.starts);
        }
        self.filled = filled;
    }
}
