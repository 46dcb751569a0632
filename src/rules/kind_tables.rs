//! The actions of one kind of piece, compiled for one side.

use super::action::{Action, Capture, Leap};
use super::pattern::Pattern;
use super::{Piece, Size, Zone};
use crate::board::{Bitboard, BySquare, Geometry, Side, Square, lines};

/// The squares on which a jumper's next victim may stand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct JumpReach<G: Geometry> {
    pub short: Bitboard<G>,
    pub flying: Bitboard<G>,
}

#[derive(Debug)]
pub(crate) struct KindTables<G: Geometry> {
    pub moves: Pattern<G>,
    pub shots: Option<Box<Pattern<G>>>,
    pub jumps: BySquare<G, JumpReach<G>>,
    pub sweeps: BySquare<G, Bitboard<G>>,
    /// The squares that some position would let it take on, other than by a step, a leap or a slide.
    pub menace: BySquare<G, Bitboard<G>>,
    pub max_captures: u32,
    /// None, for a piece that does not promote.
    pub promotion_zone: Bitboard<G>,
    /// Where it may stay what it is.
    pub declines: Bitboard<G>,
    /// Where its moves may end.
    pub confines: Bitboard<G>,
    pub drop_zone: Bitboard<G>,
    /// From where its double step can be taken en passant.
    pub double_step_starts: Bitboard<G>,
    pub flanks: Vec<Thrust<G>>,
    pub pushes: Vec<Thrust<G>>,
    /// The squares a leap from each centre.
    pub blast: Option<Box<BySquare<G, Bitboard<G>>>>,
    pub explosion: Option<Box<BySquare<G, Bitboard<G>>>>,
}

/// A step that acts on a neighbour and on the square behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thrust<G: Geometry> {
    /// The squares from which both are on the board.
    pub sources: Bitboard<G>,
    /// The indices of one step, modulo `WRAP`.
    pub step: usize,
}

impl<G: Geometry> Thrust<G> {
    fn new(leap: Leap, side: Side, size: Size) -> Self {
        let has_room =
            |&from: &Square<G>| leap.from(size, side, from).and_then(|at| leap.from(size, side, at)).is_some();
        let step = (G::STRIDE as i8 * leap.forward + leap.right) * side.sign();
        Self { sources: size.squares().iter().filter(has_room).collect(), step: step as usize % G::WRAP }
    }

    /// The squares from which the neighbour is one of `near`, and the square behind it one of `far`.
    #[inline(always)]
    pub fn between(self, near: Bitboard<G>, far: Bitboard<G>) -> Bitboard<G> {
        (far.shifted_back(self.step) & near).shifted_back(self.step) & self.sources
    }

    #[inline(always)]
    pub fn after(self, from: Square<G>) -> Square<G> {
        Square::from_index(from.index() + self.step)
    }
}

impl<G: Geometry> KindTables<G> {
    pub(super) fn new(piece: &Piece, side: Side, size: Size) -> Self {
        let board = size.squares();
        let pattern = |capture| Pattern::new(piece, capture, |_| true, side, size);
        let moves = pattern(Capture::Displace);
        let [sweeps, shots] =
            [Capture::Sweep, Capture::Shoot].map(|capture| piece.can(capture).then(|| Box::new(pattern(capture))));
        let [short, flying] = [false, true].map(|flies| {
            let is_wanted = |jump: &Action| (jump.line.range > 1) == flies;
            piece.can(Capture::Jump).then(|| Box::new(Pattern::new(piece, Capture::Jump, is_wanted, side, size)))
        });
        let horizon = |pattern: &Option<Box<Pattern<G>>>, from| {
            pattern.as_ref().map_or(Bitboard::EMPTY, |pattern| pattern.horizon(from).1)
        };
        let jumpable = |pattern, from| {
            horizon(pattern, from).iter().filter(|&over| (lines::beyond(from, over) & board).any()).collect()
        };
        // A menace of every square is always right: the check rule then plays each move, and tests it.
        let menace_by = |capture, from| match capture {
            Capture::Displace if moves.walked.is_empty() && !piece.flies => Bitboard::EMPTY,
            Capture::Displace => moves.horizon(from).1,
            // A chain may lead anywhere.
            Capture::Jump => Bitboard::FULL,
            // It may have to go on past its victim, to a square where it may end.
            Capture::Sweep if piece.confined.is_some() => Bitboard::FULL,
            Capture::Sweep => horizon(&sweeps, from),
            Capture::Shoot => horizon(&shots, from),
        };
        let menace = |from| piece.captures().fold(Bitboard::EMPTY, |all, capture| all | menace_by(capture, from));
        let zone = |zone: Option<Zone>, default| zone.unwrap_or(default).of(side);
        let (everywhere, thrusts) = (Zone([size.squares(); 2]), |leaps: &[Leap]| {
            leaps.iter().map(|&leap| Thrust::new(leap, side, size)).collect::<Vec<_>>()
        });
        let area = |leaps: &[Leap]| {
            let around = |centre| leaps.iter().filter_map(|leap| leap.from(size, side, centre)).collect();
            (!leaps.is_empty()).then(|| Box::new(size.map(around)))
        };
        let far_rank = Zone::rank(size, size.ranks - 1);
        let promotion_zone = zone(piece.promotes_in, far_rank) & Bitboard::all_if(!piece.promotes.is_empty());
        let (pushes, confines) = (thrusts(&piece.pushes), zone(piece.confined, everywhere));
        let could_go_on = |&from: &Square<G>| {
            let (quiet, captures) = moves.horizon(from);
            let can_land = |over: Square<G>, within| (lines::beyond(from, over) & within & confines).any();
            let can_push = |push: &Thrust<G>| push.sources.contains(from) && confines.contains(push.after(from));
            (quiet | captures | (horizon(&sweeps, from) & confines) | horizon(&shots, from)).any()
                || horizon(&short, from).iter().any(|over| can_land(over, lines::ring(over)))
                || horizon(&flying, from).iter().any(|over| can_land(over, board))
                || pushes.iter().any(can_push)
        };
        Self {
            menace: size.map(menace),
            jumps: size.map(|from| JumpReach { short: jumpable(&short, from), flying: jumpable(&flying, from) }),
            sweeps: size.map(|from| horizon(&sweeps, from)),
            max_captures: piece.max_captures.map_or(u32::MAX, u32::from),
            promotion_zone,
            declines: (promotion_zone & Bitboard::all_if(piece.may_decline)).iter().filter(could_go_on).collect(),
            confines,
            drop_zone: zone(piece.drops_in, everywhere) & confines,
            double_step_starts: zone(piece.en_passant_from.or(piece.home), Zone::rank(size, 1)),
            flanks: thrusts(&piece.flanks),
            blast: area(&piece.blasts),
            explosion: area(&piece.explodes),
            pushes,
            moves,
            shots,
        }
    }
}
