//! Rules as flat tables, for the move generator. Only `rules` and `game` read them.

use super::action::{Capture, Manner};
use super::group::{self, Groups};
use super::kind_tables::{KindTables, Thrust};
use super::pattern::Masks;
use super::stepper::{Steps, steps};
use super::{Condition, Kind, Kinds, Mechanics, Piece, Settings, Size};
use crate::board::{Bitboard, BySquare, Geometry, Quad, Rows, Shifts, Side, Square, lines};
use std::ops::Range;

/// Up to four directions in which some piece jumps short.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShortJumps<G: Geometry> {
    pub sources: Quad<G>,
    /// From a source to its victim, and the other way.
    pub forward: Shifts,
    pub back: Shifts,
}

#[derive(Debug)]
pub(crate) struct SideTables<G: Geometry> {
    pub kinds: Vec<KindTables<G>>,
    /// The `moves` patterns again, flat, for the generator's inner loops.
    pub masks: Rows<G, BySquare<G, Masks<G>>>,
    pub steps: Vec<Steps<G>>,
    short_jumps: Vec<ShortJumps<G>>,
    /// For each square and group, where a piece may stand that takes on it by a leap or a step. A kind counts
    /// in one group: that of its steps, the royals or the leapers. So few pieces there fail to take.
    pub leap_sources: Box<BySquare<G, Groups<G>>>,
    /// For each square, where some kind may stand that has it in its `menace`.
    pub menace_sources: BySquare<G, Bitboard<G>>,
    /// For each square, the centres from which some kind's blast reaches it.
    pub blast_sources: Option<Box<BySquare<G, Bitboard<G>>>>,
    /// The flanking steps of all kinds, each once.
    pub flanks: Vec<Thrust<G>>,
}

/// What playing a move must know of the mover.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits<G: Geometry> {
    pub groups: Groups<G>,
    pub infects: Option<Kind>,
    pub en_passant: bool,
    pub price: i64,
    pub health: u8,
    pub damage: u8,
    pub immune: Kinds,
    /// See [`Piece::is_guarded`] and [`Piece::is_crafty`].
    pub is_guarded: bool,
    pub is_crafty: bool,
    pub flies: bool,
    pub explodes: bool,
}

#[derive(Debug)]
pub(crate) struct Tables<G: Geometry> {
    pub board: Bitboard<G>,
    pub sides: [SideTables<G>; 2],
    pub traits: Box<[Traits<G>; Kind::SLOTS]>,
    pub only_leapers_take_en_passant: bool,
    /// Whether any piece takes by its `moves`.
    pub displaces: bool,
    /// Whether any piece has each of these keys.
    pub pushes: bool,
    pub must_capture: bool,
    pub immune: bool,
    /// For each square, the centres from which some piece's explosion reaches it.
    pub explosion_sources: Option<Box<BySquare<G, Bitboard<G>>>>,
    pub mechanics: Mechanics,
    /// The `wins` of each side.
    pub wins: [Vec<Condition<G>>; 2],
}

impl<G: Geometry> Tables<G> {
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
                health: piece.health,
                damage: piece.damage,
                immune: piece.immune,
                is_guarded: piece.is_guarded(),
                is_crafty: piece.is_crafty(),
                flies: piece.flies,
                explodes: !piece.explodes.is_empty(),
            };
        }
        let takers = pieces.iter().filter(|piece| piece.en_passant);
        let mut passant_lines =
            takers.flat_map(|piece| piece.actions_that(Capture::Displace)).map(|action| action.line);
        let only_leapers_take_en_passant =
            passant_lines.all(|line| !line.captures || (line.range == 1 && line.manner == Manner::Free));
        let displaces = pieces.iter().any(displaces);
        let kinds = sides.iter().flat_map(|side| &side.kinds);
        Self {
            board: size.squares(),
            explosion_sources: sources(size, kinds.filter_map(|kind| kind.explosion.as_deref()).collect()),
            sides,
            traits,
            only_leapers_take_en_passant,
            displaces,
            pushes: pieces.iter().any(|piece| !piece.pushes.is_empty()),
            must_capture: pieces.iter().any(|piece| piece.must_capture),
            immune: pieces.iter().any(|piece| !piece.immune.is_empty()),
            mechanics: Mechanics::of(settings, pieces),
            wins: settings.sides.each_ref().map(|side| side.wins.iter().map(|win| win.on()).collect()),
        }
    }

    #[inline(always)]
    pub fn kind(&self, side: Side, kind: Kind) -> &KindTables<G> {
        &self.sides[side.index()].kinds[kind.index()]
    }
}

/// For each square, the centres of those areas that hold it. There are none without an area.
fn sources<G: Geometry>(size: Size, areas: Vec<&BySquare<G, Bitboard<G>>>) -> Option<Box<BySquare<G, Bitboard<G>>>> {
    let centres = |target| {
        let reaches = |centre: &Square<G>| areas.iter().any(|area| area[centre.index()].contains(target));
        size.squares().iter().filter(reaches).collect()
    };
    (!areas.is_empty()).then(|| Box::new(size.map(centres)))
}

fn displaces(piece: &Piece) -> bool {
    piece.actions_that(Capture::Displace).any(|action| action.line.captures)
}

/// Decides a kind's groups, and adds it to the steppers if it is one.
fn enrol<G: Geometry>(
    kind: Kind,
    piece: &Piece,
    sides: &mut [SideTables<G>; 2],
    free_groups: &mut Range<usize>,
) -> [bool; group::COUNT] {
    let mut member = [false; group::COUNT];
    let moves = &sides[0].kinds[kind.index()].moves;
    let flies = piece.actions_that(Capture::Jump).any(|action| action.line.range > 1);
    let irregular = !moves.walked.is_empty()
        || piece.flies
        || (displaces(piece) && (piece.infects.is_some() || piece.can(Capture::Sweep)));
    member[group::ROYAL] = piece.royal;
    member[group::PROMOTES] = !piece.promotes.is_empty();
    member[group::STRIKES] = flies
        || piece.flies
        || piece.captures().any(|capture| !matches!(capture, Capture::Displace | Capture::Jump))
        || moves.walked.iter().any(|action| action.line.captures);
    member[group::SHORT_JUMPS] = piece.can(Capture::Jump) && !flies;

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
    // Zones may give one side moves that the other lacks.
    for (side, from) in sides.iter().flat_map(|side| Bitboard::FULL.iter().map(move |from| (side, from))) {
        let masks = &side.masks[kind.index()][from.index()];
        let slides = masks.slide_quiet | masks.slide_capture;
        member[group::LEAPS] |= (masks.leap_quiet | masks.leap_capture).any();
        member[group::STRAIGHT] |= (slides & lines::open_straights(from)).any();
        member[group::DIAGONAL] |= (slides & lines::open_diagonals(from)).any();
    }
    member
}

impl<G: Geometry> SideTables<G> {
    /// The stated bound spares this loop the set-up of a long one.
    #[inline(always)]
    pub fn short_jumps(&self) -> &[ShortJumps<G>] {
        &self.short_jumps[..self.short_jumps.len().min(lines::DIRECTIONS.len() / 4)]
    }

    fn add_leap_sources(&mut self, kind: Kind, group: usize) {
        for from in Bitboard::<G>::FULL {
            let masks = &self.masks[kind.index()][from.index()];
            masks.leap_capture.iter().for_each(|to| self.leap_sources[to.index()][group] |= from.bit());
        }
    }

    fn new(side: Side, size: Size, pieces: &[Piece]) -> Self {
        let kinds: Vec<_> = pieces.iter().map(|piece| KindTables::new(piece, side, size)).collect();
        let flat = |kind: &KindTables<G>| {
            size.map(|from| {
                let mut masks = kind.moves.masks[from.index()];
                // A slide that never gets past its first square is a leap, and cannot pin.
                if (masks.slide_capture & !lines::ring(from)).is_empty() {
                    masks.leap_capture |= std::mem::take(&mut masks.slide_capture);
                }
                masks
            })
        };
        let masks = kinds.iter().map(flat).collect();
        let jumps_from = |(x, y): (i8, i8)| {
            let jumps = |from: Square<G>, over| kinds.iter().any(|kind| kind.jumps[from.index()].short.contains(over));
            let sources: Bitboard<G> =
                size.squares().iter().filter(|&from| from.offset(x, y).is_some_and(|over| jumps(from, over))).collect();
            sources.any().then_some((G::STRIDE as i8 * y + x, sources))
        };
        let directions: Vec<_> = lines::DIRECTIONS.into_iter().filter_map(jumps_from).collect();
        let short_jumps = directions.chunks(4).map(ShortJumps::new).collect();
        let menaces =
            size.map(|from: Square<G>| kinds.iter().fold(Bitboard::EMPTY, |all, kind| all | kind.menace[from.index()]));
        let menace_sources =
            size.map(|target| size.squares().iter().filter(|from| menaces[from.index()].contains(target)).collect());
        let blast_sources = sources(size, kinds.iter().filter_map(|kind| kind.blast.as_deref()).collect());
        let mut flanks: Vec<_> = kinds.iter().flat_map(|kind| kind.flanks.iter().copied()).collect();
        flanks.sort_by_key(|flank| flank.step);
        flanks.dedup_by_key(|flank| flank.step);
        Self {
            menace_sources,
            blast_sources,
            flanks,
            kinds,
            masks,
            steps: Vec::new(),
            short_jumps,
            leap_sources: Box::default(),
        }
    }
}

impl<G: Geometry> ShortJumps<G> {
    fn new(directions: &[(i8, Bitboard<G>)]) -> Self {
        let mut jumps = Self::default();
        for (lane, &(offset, sources)) in directions.iter().enumerate() {
            jumps.sources.0[lane] = sources;
            jumps.forward.set::<G>(lane, offset);
            jumps.back.set::<G>(lane, -offset);
        }
        jumps
    }
}
