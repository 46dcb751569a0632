//! Attacks by steps, leaps, slides and short jumps, which masks give.

use super::Position;
use crate::board::{Bitboard, Geometry, Quad, Side, Square, lines};
use crate::rules::{Rules, group};

impl<G: Geometry> Position<G> {
    /// The squares that a piece's `moves` could step onto if they were free, and take on if they held an enemy.
    #[inline(always)]
    pub(crate) fn targets_of(&self, rules: &Rules<G>, side: Side, from: Square<G>) -> (Bitboard<G>, Bitboard<G>) {
        let kind = self.kind_on(from);
        let ground = self.ground(rules.tables.traits[kind.index()].flies);
        rules.tables.kind(side, kind).moves.targets(from, self.occupied() | ground, ground)
    }

    /// Those of [`Self::targets_of`] that are free, or hold an enemy.
    #[inline(always)]
    pub(crate) fn steps_of(&self, rules: &Rules<G>, side: Side, from: Square<G>) -> Bitboard<G> {
        let (quiet, captures) = self.targets_of(rules, side, from);
        (quiet & !self.blocked()) | (captures & self.side(!side))
    }

    /// Where a piece could take among some `pieces` by those of its `moves` that masks do not give: hops, rides and flight.
    #[inline(always)]
    pub(super) fn unmasked_attacks<const HINDERED: bool>(
        &self,
        rules: &Rules<G>,
        side: Side,
        from: Square<G>,
        pieces: Bitboard<G>,
    ) -> Bitboard<G> {
        let kind = self.kind_on(from);
        let (moves, flies) =
            (&rules.tables.kind(side, kind).moves, HINDERED && rules.tables.traits[kind.index()].flies);
        let ground = self.ground(flies);
        if flies {
            moves.targets(from, pieces | ground, ground).1
        } else {
            moves.walked_targets(from, pieces | ground, ground).1
        }
    }

    /// The pieces of both sides that slide along a line on which they see `target`.
    #[inline(always)]
    pub(crate) fn sliders_in_sight(&self, target: Square<G>, blocked: Bitboard<G>) -> Bitboard<G> {
        (lines::rook_attacks(target, blocked) & self.group(group::STRAIGHT))
            | (lines::bishop_attacks(target, blocked) & self.group(group::DIAGONAL))
    }

    /// Those pieces `among` some that could take on `target` by a step, a leap, or a slide if they are `in_sight`.
    #[inline(always)]
    pub(crate) fn plain_attackers(
        &self,
        rules: &Rules<G>,
        by: Side,
        target: Square<G>,
        in_sight: Bitboard<G>,
        among: Bitboard<G>,
    ) -> Bitboard<G> {
        G::shared(
            #[inline(always)]
            move || {
                let masks = &rules.tables.sides[by.index()].masks;
                let mut attackers = Bitboard::EMPTY;
                for from in (in_sight | self.leapers_near(rules, by, target)) & self.side(by) & among {
                    let masks = &masks[self.kind_on(from).index()][from.index()];
                    let captures =
                        masks.leap_capture | (masks.slide_capture & Bitboard::all_if(in_sight.contains(from)));
                    attackers |= from.bit() & Bitboard::all_if(captures.contains(target));
                }
                attackers
            },
        )
    }

    /// Pieces of both sides, among which are all of `by` that could take on `target` by a leap or a step.
    #[inline(always)]
    fn leapers_near(&self, rules: &Rules<G>, by: Side, target: Square<G>) -> Bitboard<G> {
        let (sources, mut near) = (&rules.tables.sides[by.index()].leap_sources[target.index()], Bitboard::EMPTY);
        for group in [group::LEAPS, group::ROYAL] {
            near |= sources[group] & self.group(group);
        }
        for (&sources, &members) in sources.iter().zip(&self.groups).skip(group::STEPPERS) {
            near |= sources & members;
        }
        near
    }

    /// The pieces that could take on `target` by a leap or a step.
    #[inline(always)]
    pub(super) fn leapers_onto(&self, rules: &Rules<G>, by: Side, target: Square<G>) -> Bitboard<G> {
        let tables = &rules.tables.sides[by.index()];
        let mut leapers = Bitboard::EMPTY;
        for from in self.leapers_near(rules, by, target) & self.side(by) {
            let masks = &tables.masks[self.kind_on(from).index()][from.index()];
            leapers |= from.bit() & Bitboard::all_if(masks.leap_capture.contains(target));
        }
        leapers
    }

    /// The pieces that could take on `target` by a slide, if nothing stood between.
    #[inline(always)]
    pub(super) fn sliders_facing(
        &self,
        rules: &Rules<G>,
        by: Side,
        target: Square<G>,
    ) -> impl Iterator<Item = Square<G>> {
        let masks = &rules.tables.sides[by.index()].masks;
        let in_line = (lines::open_straights(target) & self.group(group::STRAIGHT))
            | (lines::open_diagonals(target) & self.group(group::DIAGONAL));
        let faces =
            move |from: &Square<G>| masks[self.kind_on(*from).index()][from.index()].slide_capture.contains(target);
        (in_line & self.side(by)).iter().filter(faces)
    }

    /// The squares on which `by` could take by a step, a leap or a slide.
    #[inline(always)]
    pub(crate) fn plain_attacks(&self, rules: &Rules<G>, by: Side, blocked: Bitboard<G>) -> Bitboard<G> {
        let (tables, own) = (&rules.tables.sides[by.index()], self.side(by));
        let masks = |from: Square<G>| &tables.masks[self.kind_on(from).index()][from.index()];
        let mut attacks = self.stepper_attacks(rules, by);
        for from in self.group(group::LEAPS) & own {
            attacks |= masks(from).leap_capture;
        }
        for from in self.group(group::DIAGONAL) & own {
            attacks |= masks(from).slide_capture & lines::bishop_attacks(from, blocked);
        }
        for from in self.group(group::STRAIGHT) & own {
            attacks |= masks(from).slide_capture & lines::rook_attacks(from, blocked);
        }
        attacks
    }

    /// The squares on which the pawn-like pieces of `by` could take by a step.
    #[inline(always)]
    pub(crate) fn stepper_attacks(&self, rules: &Rules<G>, by: Side) -> Bitboard<G> {
        G::shared(
            #[inline(always)]
            move || {
                let mut attacks = Bitboard::EMPTY;
                for steps in &rules.tables.sides[by.index()].steps {
                    let pieces = self.group(steps.group) & self.side(by);
                    if pieces.any() {
                        attacks |= (steps.capture_from & pieces).shifted(&steps.shifts).union();
                    }
                }
                attacks
            },
        )
    }

    /// Roughly the squares that the short jumpers of `by`, but for those on `gone`, could jump over.
    #[inline(always)]
    pub(crate) fn jump_attacks(&self, rules: &Rules<G>, by: Side, gone: Bitboard<G>, free: Bitboard<G>) -> Bitboard<G> {
        G::shared(
            #[inline(always)]
            move || {
                let jumpers = self.group(group::SHORT_JUMPS) & self.side(by) & !gone;
                let mut attacks = Bitboard::EMPTY;
                if jumpers.any() {
                    for jumps in rules.tables.sides[by.index()].short_jumps() {
                        attacks |= ((jumps.sources & jumpers).shifted(&jumps.forward)
                            & Quad::of(free).shifted(&jumps.back))
                        .union();
                    }
                }
                attacks
            },
        )
    }

    /// Roughly the squares on which a pawn-like piece or a short jumper could take.
    #[inline(always)]
    pub(crate) fn cheap_attacks(&self, rules: &Rules<G>, by: Side) -> Bitboard<G> {
        self.stepper_attacks(rules, by) | self.jump_attacks(rules, by, Bitboard::EMPTY, !self.blocked())
    }

    /// The pieces of the side to move that could take en passant on a square.
    #[inline(always)]
    pub(super) fn passant_takers(&self, rules: &Rules<G>, passed: Square<G>) -> Bitboard<G> {
        if !rules.tables.only_leapers_take_en_passant {
            return self.passant_takers_of_any_reach(rules, passed);
        }
        let leapers = self.leapers_onto(rules, self.turn(), passed);
        leapers.iter().filter(|&from| rules.tables.traits[self.kind_on(from).index()].en_passant).collect()
    }

    #[cold]
    fn passant_takers_of_any_reach(&self, rules: &Rules<G>, passed: Square<G>) -> Bitboard<G> {
        let takes = |&from: &Square<G>| {
            rules.piece(self.kind_on(from)).en_passant && self.targets_of(rules, self.turn(), from).1.contains(passed)
        };
        self.side(self.turn()).iter().filter(takes).collect()
    }
}
