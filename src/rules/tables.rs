//! Rules as flat tables. Pieces are sorted into groups by how they move, never by name;
//! a position keeps one bitboard for each group, so the generator's work does not grow with the kinds.

use super::betza::Manner;
use super::pattern::Reach;
use super::stepper::{Steps, steps};
use super::{Kind, Pattern, Piece, Settings, Size};
use crate::board::{Bitboard, Quad, Shifts, Side, Square, lines};
use std::ops::Range;

/// Indices into a position's bitboards.
pub(crate) mod group {
    pub const LEAPS: usize = 0;
    pub const STRAIGHT: usize = 1;
    pub const DIAGONAL: usize = 2;
    pub const ROYAL: usize = 3;
    pub const PROMOTES: usize = 4;
    /// Its `moves` are listed one piece at a time: they are walked, promote, infect or overlap a sweep.
    pub const IRREGULAR: usize = 5;
    /// It has captures that reach tables cannot hold, other than short jumps.
    pub const STRIKES: usize = 6;
    pub const SHORT_JUMPS: usize = 7;
    /// From here on, each group is one pawn-like kind.
    pub const STEPPERS: usize = 8;
    pub const COUNT: usize = 12;
}

pub(crate) type Groups = [Bitboard; group::COUNT];

/// The squares on which a jumper's next victim may stand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct JumpReach {
    pub short: Bitboard,
    pub flying: Bitboard,
}

#[derive(Debug)]
pub(crate) struct KindTables {
    pub moves: Pattern,
    pub shots: Option<Box<Pattern>>,
    pub jumps: [JumpReach; 64],
    pub sweeps: [Bitboard; 64],
    /// The squares that some position would let it take on, other than by a step, a leap or a slide.
    pub menace: [Bitboard; 64],
    pub max_captures: u32,
    /// The far rank, for a piece that promotes.
    pub promotion_zone: Bitboard,
}

/// Up to four directions in which some piece jumps short.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShortJumps {
    pub sources: Quad,
    /// From a source to its victim, and the other way.
    pub forward: Shifts,
    pub back: Shifts,
}

#[derive(Debug)]
pub(crate) struct SideTables {
    pub kinds: Vec<KindTables>,
    /// The `moves` patterns again, flat, for the generator's inner loops.
    pub reach: Box<[[Reach; 64]; Kind::SLOTS]>,
    pub steps: Vec<Steps>,
    short_jumps: Vec<ShortJumps>,
    /// For each square and group, where a piece may stand that takes on it by a leap or a step. A kind counts
    /// in one group: that of its steps, the royals or the leapers. So few pieces there fail to take.
    pub leap_sources: Box<[Groups; 64]>,
    /// For each square, where some kind may stand that has it in its `menace`.
    pub menace_sources: [Bitboard; 64],
}

/// What playing a move must know of the mover.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub groups: Groups,
    pub infects: Option<Kind>,
    pub en_passant: bool,
    pub price: i64,
}

#[derive(Debug)]
pub(crate) struct Tables {
    pub board: Bitboard,
    pub sides: [SideTables; 2],
    pub traits: Box<[Traits; Kind::SLOTS]>,
    pub only_leapers_take_en_passant: bool,
    /// Whether any piece takes by its `moves`.
    pub displaces: bool,
}

impl Tables {
    pub(super) fn new(size: Size, settings: &Settings, pieces: &[Piece]) -> Self {
        let mut sides = Side::BOTH.map(|side| SideTables::new(side, size, pieces));
        let mut traits = Box::new([Traits::default(); Kind::SLOTS]);
        // The cheapest pieces are the most numerous, so they get the stepper groups first.
        let mut by_value: Vec<_> = pieces.iter().enumerate().collect();
        by_value.sort_by_key(|(_, piece)| (piece.promotes.is_empty(), piece.price()));
        let mut free_groups = group::STEPPERS..group::COUNT;
        for (index, piece) in by_value {
            traits[index] = Traits {
                groups: enrol(Kind::new(index), piece, &mut sides, &mut free_groups).map(Bitboard::all_if),
                infects: piece.infects,
                en_passant: piece.en_passant && settings.en_passant,
                price: piece.price(),
            };
        }
        let mut passant_lines = pieces.iter().filter(|piece| piece.en_passant).flat_map(|piece| &piece.moves);
        let only_leapers_take_en_passant =
            passant_lines.all(|line| !line.captures || (line.range == 1 && line.manner == Manner::Free));
        let displaces = pieces.iter().flat_map(|piece| &piece.moves).any(|line| line.captures);
        Self { board: size.squares(), sides, traits, only_leapers_take_en_passant, displaces }
    }

    #[inline(always)]
    pub fn kind(&self, side: Side, kind: Kind) -> &KindTables {
        &self.sides[side.index()].kinds[kind.index()]
    }
}

/// Decides a kind's groups, and adds it to the steppers if it is one.
fn enrol(
    kind: Kind,
    piece: &Piece,
    sides: &mut [SideTables; 2],
    free_groups: &mut Range<usize>,
) -> [bool; group::COUNT] {
    let mut member = [false; group::COUNT];
    let moves = &sides[0].kinds[kind.index()].moves;
    let displaces = piece.moves.iter().any(|line| line.captures);
    let flies = piece.jumps.iter().any(|line| line.range > 1);
    let irregular = !moves.walked.is_empty() || (displaces && (piece.infects.is_some() || !piece.sweeps.is_empty()));
    member[group::ROYAL] = piece.royal;
    member[group::PROMOTES] = !piece.promotes.is_empty();
    member[group::STRIKES] =
        flies || !piece.sweeps.is_empty() || !piece.shoots.is_empty() || moves.walked.iter().any(|line| line.captures);
    member[group::SHORT_JUMPS] = !piece.jumps.is_empty() && !flies;

    let as_steps = sides.each_ref().map(|side| steps(&side.kinds[kind.index()].moves));
    if let [Some(white), Some(black)] = as_steps
        && !irregular
        && !piece.royal
        && let Some(group) = free_groups.next()
    {
        member[group] = true;
        for (side, steps) in sides.iter_mut().zip([white, black]) {
            let zone = side.kinds[kind.index()].promotion_zone;
            side.add_leap_sources(kind, group);
            side.steps.extend(steps.chunks(4).map(|some| Steps::new(kind, group, zone, some)));
        }
        return member;
    }
    sides
        .iter_mut()
        .for_each(|side| side.add_leap_sources(kind, if piece.royal { group::ROYAL } else { group::LEAPS }));
    member[group::IRREGULAR] = irregular || member[group::PROMOTES];
    for (from, reach) in Bitboard::FULL.iter().zip(&sides[0].reach[kind.index()]) {
        let slides = reach.slide_quiet | reach.slide_capture;
        member[group::LEAPS] |= (reach.leap_quiet | reach.leap_capture).any();
        member[group::STRAIGHT] |= (slides & lines::open_straights(from)).any();
        member[group::DIAGONAL] |= (slides & lines::open_diagonals(from)).any();
    }
    member
}

impl SideTables {
    /// The stated bound spares this loop the set-up of a long one.
    #[inline(always)]
    pub fn short_jumps(&self) -> &[ShortJumps] {
        &self.short_jumps[..self.short_jumps.len().min(lines::DIRECTIONS.len() / 4)]
    }

    fn add_leap_sources(&mut self, kind: Kind, group: usize) {
        for (from, reach) in Bitboard::FULL.iter().zip(&self.reach[kind.index()]) {
            reach.leap_capture.iter().for_each(|to| self.leap_sources[to.index()][group] |= from.bit());
        }
    }

    fn new(side: Side, size: Size, pieces: &[Piece]) -> Self {
        let kinds: Vec<_> = pieces.iter().map(|piece| KindTables::new(piece, side, size)).collect();
        let mut reach = Box::new([[Reach::default(); 64]; Kind::SLOTS]);
        for (kind, flat) in kinds.iter().zip(reach.iter_mut()) {
            *flat = kind.moves.reach;
            for (from, reach) in Bitboard::FULL.iter().zip(flat) {
                // A slide that never gets past its first square is a leap, and cannot pin.
                if (reach.slide_capture & !lines::ring(from)).is_empty() {
                    reach.leap_capture |= std::mem::take(&mut reach.slide_capture);
                }
            }
        }
        let jumps_from = |(x, y): (i8, i8)| {
            let jumps = |from: Square, over| kinds.iter().any(|kind| kind.jumps[from.index()].short.contains(over));
            let sources: Bitboard =
                size.squares().iter().filter(|&from| from.offset(x, y).is_some_and(|over| jumps(from, over))).collect();
            sources.any().then_some((8 * y + x, sources))
        };
        let directions: Vec<_> = lines::DIRECTIONS.into_iter().filter_map(jumps_from).collect();
        let short_jumps = directions.chunks(4).map(ShortJumps::new).collect();
        let menace_sources = std::array::from_fn(|target| {
            let menaces =
                |from: &Square| kinds.iter().any(|kind| kind.menace[from.index()].contains(Square::from_index(target)));
            Bitboard::FULL.iter().filter(menaces).collect()
        });
        Self {
            menace_sources,
            kinds,
            reach,
            steps: Vec::new(),
            short_jumps,
            leap_sources: Box::new([Groups::default(); 64]),
        }
    }
}

impl ShortJumps {
    fn new(directions: &[(i8, Bitboard)]) -> Self {
        let mut jumps = Self::default();
        for (lane, &(offset, sources)) in directions.iter().enumerate() {
            jumps.sources.0[lane] = sources;
            jumps.forward.set(lane, offset);
            jumps.back.set(lane, -offset);
        }
        jumps
    }
}

impl KindTables {
    /// Where it could take by a shot, or by a move that must be walked.
    #[inline(always)]
    pub fn hops_and_shots(&self, from: Square, blocked: Bitboard, walls: Bitboard) -> Bitboard {
        let mut squares = self.moves.walked_targets(from, blocked, walls).1;
        if let Some(shots) = &self.shots {
            squares |= shots.targets(from, blocked, walls).1;
        }
        squares
    }

    fn new(piece: &Piece, side: Side, size: Size) -> Self {
        let board = size.squares();
        let (jumps, sweeps) = (&piece.jumps, Pattern::new(&piece.sweeps, side, size));
        let [short, flying] = [false, true].map(|flies| {
            let lines: Vec<_> = jumps.iter().copied().filter(|line| (line.range > 1) == flies).collect();
            Pattern::new(&lines, side, size)
        });
        let jumpable = |pattern: &Pattern, from: Square| {
            pattern.horizon(from).1.iter().filter(|&over| (lines::beyond(from, over) & board).any()).collect()
        };
        let far_rank = Bitboard::rank(size.rank_for(side, size.ranks - 1));
        let moves = Pattern::new(&piece.moves, side, size);
        let shots = (!piece.shoots.is_empty()).then(|| Box::new(Pattern::new(&piece.shoots, side, size)));
        let menace = |from| {
            let odd = shots.as_deref().into_iter().chain([&sweeps]).chain((!moves.walked.is_empty()).then_some(&moves));
            // A chain may lead anywhere.
            odd.fold(Bitboard::all_if(!jumps.is_empty()), |all, pattern| all | pattern.horizon(from).1)
        };
        Self {
            menace: std::array::from_fn(|index| menace(Square::from_index(index))),
            moves,
            shots,
            jumps: std::array::from_fn(|index| {
                let from = Square::from_index(index);
                JumpReach { short: jumpable(&short, from), flying: jumpable(&flying, from) }
            }),
            sweeps: std::array::from_fn(|index| sweeps.horizon(Square::from_index(index)).1),
            max_captures: piece.max_captures.map_or(64, u32::from),
            promotion_zone: far_rank & Bitboard::all_if(!piece.promotes.is_empty()),
        }
    }
}
