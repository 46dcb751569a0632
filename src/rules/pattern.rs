use super::action::{Action, Capture, Manner, Start};
use super::way::Way;
use super::{Piece, Size, Zone};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square, lines};

/// Where a piece on one square may go, for the moves that need no walking.
/// Slides are masks that cut the shared line attacks; they never overlap the leaps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Masks<G: Geometry> {
    pub leap_quiet: Bitboard<G>,
    pub leap_capture: Bitboard<G>,
    pub slide_quiet: Bitboard<G>,
    pub slide_capture: Bitboard<G>,
}

impl<G: Geometry> Masks<G> {
    /// The squares that it can step onto whenever they are empty.
    #[inline(always)]
    pub fn sure_steps(&self, from: Square<G>) -> Bitboard<G> {
        self.leap_quiet | (self.slide_quiet & lines::ring(from))
    }
}

/// Some actions compiled for one side.
#[derive(Debug)]
pub(crate) struct Pattern<G: Geometry> {
    pub masks: BySquare<G, Masks<G>>,
    /// Hoppers, bent lame leaps and riders of long leaps, which `masks` cannot hold.
    pub walked: Vec<Action>,
    /// The walked lines from each square, if there are any.
    ways: Vec<Vec<Way<G>>>,
    /// Where its `i` actions start.
    home: Bitboard<G>,
    /// Where its lines may end.
    ends: Bitboard<G>,
    side: Side,
    size: Size,
}

impl<G: Geometry> Pattern<G> {
    pub(super) fn new(
        piece: &Piece,
        capture: Capture,
        wanted: impl Fn(&Action) -> bool,
        side: Side,
        size: Size,
    ) -> Self {
        let home = piece.home.unwrap_or(Zone::rank(size, 1)).of(side);
        // The other ways of taking do not end on their victims.
        let ends = piece.confined.filter(|_| capture == Capture::Displace).map_or(Bitboard::FULL, |zone| zone.of(side));
        let mut pattern =
            Self { masks: BySquare::default(), walked: Vec::new(), ways: Vec::new(), home, ends, side, size };
        let actions = piece.actions_that(capture).filter(|action| wanted(action));
        for action @ Action { line, .. } in actions {
            let (x, y) = (line.right.abs(), line.forward.abs());
            let slides = match line.manner {
                Manner::Free if line.range == 1 => false,
                Manner::Free if x.max(y) == 1 => true,
                Manner::Lame if x == 0 || y == 0 || x == y => true,
                _ => {
                    pattern.walked.push(*action);
                    pattern.ways.resize_with(pattern.masks.len(), Vec::new);
                    for from in size.squares() {
                        let ways = Way::along(line, from, pattern.stops(action, from).collect());
                        pattern.ways[from.index()].extend(ways);
                    }
                    continue;
                }
            };
            for from in size.squares() {
                let squares = ends & pattern.stops(action, from).collect();
                let masks = &mut pattern.masks[from.index()];
                let (quiet, capture) = match slides {
                    true => (&mut masks.slide_quiet, &mut masks.slide_capture),
                    false => (&mut masks.leap_quiet, &mut masks.leap_capture),
                };
                *quiet |= squares & Bitboard::all_if(line.quiet);
                *capture |= squares & Bitboard::all_if(line.captures);
            }
        }
        for from in size.squares::<G>() {
            let masks = &mut pattern.masks[from.index()];
            masks.slide_quiet &= !masks.leap_quiet;
            masks.slide_capture &= !masks.leap_capture;
        }
        pattern
    }

    /// The squares of a line on an empty board, nearest first.
    fn stops(&self, Action { line, start, .. }: &Action, from: Square<G>) -> impl Iterator<Item = Square<G>> + use<G> {
        let (x, y, size) = (line.right * self.side.sign(), line.forward * self.side.sign(), self.size);
        let allowed = match start {
            Start::Anywhere => true,
            Start::Home => self.home.contains(from),
            Start::Within(zone) => zone.0[self.side.index()].contains(from.on()),
        };
        let next = move |at: &Square<G>| at.offset(x, y).filter(|&to| size.contains(to));
        std::iter::successors(next(&from), next).take(if allowed { line.range.into() } else { 0 })
    }

    /// The squares that a piece could step onto if they were empty, and take on if they held an enemy.
    /// `occupied` includes the walls.
    #[inline(always)]
    pub fn targets(&self, from: Square<G>, occupied: Bitboard<G>, walls: Bitboard<G>) -> (Bitboard<G>, Bitboard<G>) {
        let (masks, (quiet, capture)) = (&self.masks[from.index()], self.walked_targets(from, occupied, walls));
        let open = lines::queen_attacks_among(from, occupied, masks.slide_quiet | masks.slide_capture);
        (
            quiet | masks.leap_quiet | (masks.slide_quiet & open),
            capture | masks.leap_capture | (masks.slide_capture & open),
        )
    }

    /// The part of [`Self::targets`] that `masks` cannot hold.
    #[inline(always)]
    pub fn walked_targets(
        &self,
        from: Square<G>,
        occupied: Bitboard<G>,
        walls: Bitboard<G>,
    ) -> (Bitboard<G>, Bitboard<G>) {
        let (mut quiet, mut capture) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for way in self.ways.get(from.index()).map_or(&[][..], Vec::as_slice) {
            let squares = way.reached(occupied, walls) & self.ends;
            quiet |= squares & Bitboard::all_if(way.quiet);
            capture |= squares & Bitboard::all_if(way.captures);
        }
        (quiet, capture)
    }

    /// Every square that some position would let the piece step onto, and take on.
    pub fn horizon(&self, from: Square<G>) -> (Bitboard<G>, Bitboard<G>) {
        self.within_walls(from, Bitboard::EMPTY)
    }

    /// At least the squares of [`Self::horizon`] that these walls leave open.
    pub fn within_walls(&self, from: Square<G>, walls: Bitboard<G>) -> (Bitboard<G>, Bitboard<G>) {
        let (mut quiet, mut capture) = self.targets(from, walls, walls);
        let hops = |action: &&Action| matches!(action.line.manner, Manner::Cannon | Manner::Grasshopper);
        for action @ Action { line, .. } in self.walked.iter().filter(hops) {
            let squares = self.ends & self.stops(action, from).skip(1).collect();
            quiet |= squares & Bitboard::all_if(line.quiet);
            capture |= squares & Bitboard::all_if(line.captures);
        }
        (quiet, capture)
    }
}
