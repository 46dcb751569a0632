//! What a piece could do from a square, whatever stands around it.
//!
//! Routes, the evaluation, the diagrams and the flaws of missions know pieces through this file alone.

use super::action::Capture;
use super::kind_tables::Thrust;
use super::{Kind, Rules};
use crate::board::{Bitboard, Geometry, Side, Square, Wide, lines};

/// What the actions that take in one way could do in some position. It errs only towards too much.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach<G: Geometry = Wide> {
    /// Where it could end without taking.
    pub quiet: Bitboard<G>,
    pub victims: Bitboard<G>,
    /// Where it could end after its first capture.
    pub landings: Bitboard<G>,
    /// Those of `quiet` and of `victims` that no piece can shield.
    pub quiet_leaps: Bitboard<G>,
    pub capture_leaps: Bitboard<G>,
    /// It could take en passant around these squares.
    pub passing: Bitboard<G>,
    /// Enemies in the way do not stop it.
    pub pierces: bool,
    /// It takes without moving, and so without risk.
    pub stays: bool,
}

/// Roughly where a piece could take, in a form that is quick to apply to a position.
/// Sweeps, shots and flying jumps count as slides, and hops and short jumps not at all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Aim<G: Geometry> {
    pub leaps: Bitboard<G>,
    pub slides: Bitboard<G>,
}

impl<G: Geometry> Aim<G> {
    /// `lines` holds what a queen in its place would attack.
    #[inline(always)]
    pub fn within(self, lines: Bitboard<G>) -> Bitboard<G> {
        self.leaps | (self.slides & lines)
    }
}

impl<G: Geometry> Rules<G> {
    /// One reach for each way in which the piece takes, with only the walls in its way.
    pub(crate) fn reaches(
        &self,
        side: Side,
        kind: Kind,
        from: Square<G>,
        walls: Bitboard<G>,
    ) -> impl Iterator<Item = Reach<G>> {
        self.piece(kind).captures().map(move |capture| self.reach(side, kind, capture, from, walls))
    }

    pub(crate) fn reach(
        &self,
        side: Side,
        kind: Kind,
        capture: Capture,
        from: Square<G>,
        walls: Bitboard<G>,
    ) -> Reach<G> {
        let (tables, open, none) = (self.tables.kind(side, kind), self.squares() & !walls, Reach::default());
        let in_line = || lines::queen_attacks(from, walls) & open;
        match capture {
            Capture::Displace => {
                let ((quiet, victims), masks) =
                    (tables.moves.within_walls(from, walls), tables.moves.masks[from.index()]);
                let (quiet, victims) = (quiet & open, victims & open);
                let passing = victims & Bitboard::all_if(self.tables.traits[kind.index()].en_passant);
                let (quiet_leaps, capture_leaps) = (masks.leap_quiet, masks.leap_capture);
                Reach { quiet, victims, landings: victims, quiet_leaps, capture_leaps, passing, ..none }
            }
            Capture::Jump => {
                let (jumps, in_line, mut reach) = (tables.jumps[from.index()], in_line(), none);
                for over in jumps.short | jumps.flying {
                    let behind = lines::beyond(from, over) & in_line;
                    reach.victims |= over.bit() & Bitboard::all_if(behind.any());
                    reach.landings |= behind & (lines::ring(over) | Bitboard::all_if(jumps.flying.contains(over)));
                }
                reach
            }
            Capture::Sweep => {
                let victims = tables.sweeps[from.index()] & in_line();
                Reach { victims, landings: victims, pierces: tables.max_captures > 1, ..none }
            }
            Capture::Shoot => tables.shots.as_ref().map_or(none, |shots| Reach {
                victims: shots.within_walls(from, walls).1 & open,
                capture_leaps: shots.masks[from.index()].leap_capture,
                stays: true,
                ..none
            }),
        }
    }

    /// Where one way of taking lets a piece step, and take first, among some other pieces and walls.
    pub(crate) fn targets(
        &self,
        (from, side, kind): (Square<G>, Side, Kind),
        capture: Capture,
        pieces: Bitboard<G>,
        walls: Bitboard<G>,
    ) -> (Bitboard<G>, Bitboard<G>) {
        let tables = self.tables.kind(side, kind);
        match (capture, &tables.shots) {
            (Capture::Displace, _) => tables.moves.targets(from, pieces | walls, walls),
            (Capture::Shoot, Some(shots)) => (Bitboard::EMPTY, shots.targets(from, pieces | walls, walls).1),
            _ => (Bitboard::EMPTY, self.reach(side, kind, capture, from, walls).victims),
        }
    }

    pub(crate) fn aim(&self, side: Side, kind: Kind, from: Square<G>) -> Aim<G> {
        let (tables, at) = (self.tables.kind(side, kind), from.index());
        let shots = tables.shots.as_ref().map(|shots| shots.masks[at]).unwrap_or_default();
        let moves = self.tables.sides[side.index()].masks[kind.index()][at];
        Aim {
            leaps: moves.leap_capture | shots.leap_capture,
            slides: moves.slide_capture | shots.slide_capture | tables.sweeps[at] | tables.jumps[at].flying,
        }
    }

    /// The squares that a piece can step onto whenever they are empty.
    pub(crate) fn sure_steps(&self, side: Side, kind: Kind, from: Square<G>) -> Bitboard<G> {
        self.tables.kind(side, kind).moves.masks[from.index()].sure_steps(from)
    }

    /// Where a move promotes a piece.
    pub(crate) fn promotion_zone(&self, side: Side, kind: Kind) -> Bitboard<G> {
        self.tables.kind(side, kind).promotion_zone
    }

    /// Where a layout would put a piece: where it is confined, and has not yet promoted.
    pub(crate) fn starting_zone(&self, side: Side, kind: Kind) -> Bitboard<G> {
        self.confines(side, kind) & !self.promotion_zone(side, kind)
    }

    /// Where a piece may stay what it is, though it could promote.
    pub(crate) fn declining_zone(&self, side: Side, kind: Kind) -> Bitboard<G> {
        self.tables.kind(side, kind).declines
    }

    /// Where a piece's moves may end.
    pub(crate) fn confines(&self, side: Side, kind: Kind) -> Bitboard<G> {
        self.tables.kind(side, kind).confines
    }

    /// Where a piece may come from a hand.
    pub(crate) fn drop_zone(&self, side: Side, kind: Kind) -> Bitboard<G> {
        self.tables.kind(side, kind).drop_zone
    }

    /// The neighbours that a piece could push, in some position.
    pub(crate) fn pushable(&self, side: Side, kind: Kind, from: Square<G>) -> Bitboard<G> {
        let tables = self.tables.kind(side, kind);
        neighbours(&tables.pushes, from) & tables.confines
    }

    /// The neighbours that a piece could flank by arriving on a square, in some position.
    pub(crate) fn flankable(&self, side: Side, kind: Kind, at: Square<G>) -> Bitboard<G> {
        neighbours(&self.tables.kind(side, kind).flanks, at)
    }

    pub(crate) fn has_pushes(&self) -> bool {
        self.tables.pushes
    }

    /// Whether any piece takes what it lands on.
    pub(crate) fn displaces(&self) -> bool {
        self.tables.displaces
    }
}

fn neighbours<G: Geometry>(thrusts: &[Thrust<G>], from: Square<G>) -> Bitboard<G> {
    thrusts.iter().filter(|thrust| thrust.sources.contains(from)).map(|thrust| thrust.after(from)).collect()
}
