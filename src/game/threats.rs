//! What could be taken, without listing moves.

use super::{Position, TooManyMoves, chain::Visited, special};
use crate::board::{Bitboard, Side, Square, lines};
use crate::rules::Rules;
use crate::rules::tables::group;

impl Position {
    /// Whether the other side could take one of `side`'s royals, if it were to move.
    #[inline(always)]
    pub(crate) fn royal_is_attacked(&self, rules: &Rules, side: Side) -> Result<bool, TooManyMoves> {
        for royal in self.royals(side) {
            if self.is_attacked(rules, !side, royal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As [`Self::royal_is_attacked`] under the check rule, for many positions whose chains share one limit.
    #[inline(always)]
    pub(super) fn royal_is_exposed(
        &self,
        rules: &Rules,
        side: Side,
        visited: &mut Visited,
    ) -> Result<bool, TooManyMoves> {
        let Some(royal) = self.royals(side).first() else { return Ok(false) };
        self.is_attacked_or(rules, !side, royal, || is_struck(self, rules, !side, royal, visited))
    }

    /// Whether `by` could take the enemy on `target`, forced captures and en passant aside.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, rules: &Rules, by: Side, target: Square) -> Result<bool, TooManyMoves> {
        self.is_attacked_or(rules, by, target, || is_struck(self, rules, by, target, &mut Visited::default()))
    }

    /// Looks at leaps and slides, and asks `by_odd_piece` only if they leave the answer open.
    #[inline(always)]
    fn is_attacked_or(
        &self,
        rules: &Rules,
        by: Side,
        target: Square,
        by_odd_piece: impl FnOnce() -> Result<bool, TooManyMoves>,
    ) -> Result<bool, TooManyMoves> {
        let attacked = self.plain_attackers(rules, by, target, self.blocked()).any();
        let odd = (self.group(group::STRIKES) | self.group(group::SHORT_JUMPS)) & self.side(by);
        if attacked || odd.is_empty() { Ok(attacked) } else { by_odd_piece() }
    }

    /// The pieces that could take on `target` by a step, a leap or a slide.
    #[inline(always)]
    pub(crate) fn plain_attackers(&self, rules: &Rules, by: Side, target: Square, blocked: Bitboard) -> Bitboard {
        let reach = &rules.tables.sides[by.index()].reach;
        let in_sight = (lines::straight(target, blocked) & self.group(group::STRAIGHT))
            | (lines::diagonal(target, blocked) & self.group(group::DIAGONAL));
        let mut attackers = Bitboard::EMPTY;
        for from in (in_sight | rules.tables.sides[by.index()].leap_sources[target.index()]) & self.side(by) {
            let reach = &reach[self.kind_on(from).index()][from.index()];
            let captures = reach.leap_capture | (reach.slide_capture & Bitboard::all_if(in_sight.contains(from)));
            attackers |= from.bit() & Bitboard::all_if(captures.contains(target));
        }
        attackers
    }

    /// The pieces that could take on `target` by a leap or a step.
    #[inline(always)]
    pub(super) fn leapers_onto(&self, rules: &Rules, by: Side, target: Square) -> Bitboard {
        let tables = &rules.tables.sides[by.index()];
        let mut leapers = Bitboard::EMPTY;
        for from in tables.leap_sources[target.index()] & self.side(by) {
            let reach = &tables.reach[self.kind_on(from).index()][from.index()];
            leapers |= from.bit() & Bitboard::all_if(reach.leap_capture.contains(target));
        }
        leapers
    }

    /// The pieces that could take on `target` by a slide, if nothing stood between.
    #[inline(always)]
    pub(super) fn sliders_facing(&self, rules: &Rules, by: Side, target: Square) -> impl Iterator<Item = Square> {
        let reach = &rules.tables.sides[by.index()].reach;
        let in_line = (lines::open_straights(target) & self.group(group::STRAIGHT))
            | (lines::open_diagonals(target) & self.group(group::DIAGONAL));
        let faces =
            move |from: &Square| reach[self.kind_on(*from).index()][from.index()].slide_capture.contains(target);
        (in_line & self.side(by)).iter().filter(faces)
    }

    /// The squares on which `by` could take by a step, a leap or a slide.
    #[inline(always)]
    pub(crate) fn plain_attacks(&self, rules: &Rules, by: Side, blocked: Bitboard) -> Bitboard {
        let (tables, own) = (&rules.tables.sides[by.index()], self.side(by));
        let reach = |from: Square| &tables.reach[self.kind_on(from).index()][from.index()];
        let mut attacks = self.stepper_attacks(rules, by);
        for from in self.group(group::LEAPS) & own {
            attacks |= reach(from).leap_capture;
        }
        for from in self.group(group::DIAGONAL) & own {
            attacks |= reach(from).slide_capture & lines::diagonal(from, blocked);
        }
        for from in self.group(group::STRAIGHT) & own {
            attacks |= reach(from).slide_capture & lines::straight(from, blocked);
        }
        attacks
    }

    /// The squares on which the pawn-like pieces of `by` could take by a step.
    #[inline(always)]
    pub(crate) fn stepper_attacks(&self, rules: &Rules, by: Side) -> Bitboard {
        let mut attacks = Bitboard::EMPTY;
        for (stepper, &members) in rules.tables.sides[by.index()].steppers.iter().zip(&self.groups[group::STEPPERS..]) {
            for step in &stepper.steps {
                attacks |= (members & self.side(by) & step.capture_from).rotated(step.shift);
            }
        }
        attacks
    }

    /// Roughly the squares that the short jumpers of `by`, but for those on `gone`, could jump over.
    #[inline(always)]
    pub(crate) fn jump_attacks(&self, rules: &Rules, by: Side, gone: Bitboard, free: Bitboard) -> Bitboard {
        let jumpers = self.group(group::SHORT_JUMPS) & self.side(by) & !gone;
        let mut attacks = Bitboard::EMPTY;
        if jumpers.any() {
            for &(back, sources) in &rules.tables.sides[by.index()].short_jumps {
                attacks |= (jumpers & sources).rotated(back.wrapping_neg()) & free.rotated(back);
            }
        }
        attacks
    }

    /// Roughly the squares on which a pawn-like piece or a short jumper could take.
    #[inline(always)]
    pub(crate) fn cheap_attacks(&self, rules: &Rules, by: Side) -> Bitboard {
        self.stepper_attacks(rules, by) | self.jump_attacks(rules, by, Bitboard::EMPTY, !self.blocked())
    }

    /// The pieces that may have a capture that tables do not give. Short jumpers are sifted set-wise.
    #[inline(always)]
    pub(super) fn odd_takers(&self, rules: &Rules, side: Side) -> Bitboard {
        let (own, free) = (self.side(side), !self.blocked());
        let jumpers = self.group(group::SHORT_JUMPS) & own;
        let mut takers = self.group(group::STRIKES) & own;
        if jumpers.any() {
            for &(back, sources) in &rules.tables.sides[side.index()].short_jumps {
                takers |= (free.rotated(back) & self.side(!side)).rotated(back) & sources & jumpers;
            }
        }
        takers
    }

    /// Whether `side` could step onto this many free squares. It may miss some, and never invents any.
    #[inline(always)]
    pub(crate) fn has_free_steps(&self, rules: &Rules, side: Side, squares: u32) -> bool {
        if rules.settings.check && self.royals(side).any() {
            return false;
        }
        let mut steps = Bitboard::EMPTY;
        for from in self.side(side) {
            let reach = &rules.tables.sides[side.index()].reach[self.kind_on(from).index()][from.index()];
            steps |= (reach.leap_quiet | (reach.slide_quiet & lines::ring(from))) & !self.blocked();
            if steps.len() >= squares {
                return true;
            }
        }
        false
    }
}

hot! {
    fn is_struck(position: &Position, rules: &Rules, by: Side, target: Square, visited: &mut Visited) -> Result<bool, TooManyMoves> {
        // A jump of any length crosses two opposite neighbours of its victim, and only the jumper may stand there.
        let open = lines::ring(target) & !position.side(!by) & !position.walls;
        let opposite = Bitboard::from_bits(open.bits().reverse_bits()).rotated((2 * target.index() as u8 + 1) % 64);
        let takers = if (open & opposite).any() { position.odd_takers(rules, by) } else { position.group(group::STRIKES) & position.side(by) };
        for from in takers {
            if !rules.tables.kind(by, position.kind_on(from)).menace[from.index()].contains(target) {
                continue;
            }
            let moves = rules.pattern(by, position.kind_on(from));
            let mut struck = !moves.walked.is_empty() && moves.targets(from, position.blocked(), position.walls).1.contains(target);
            special::visit_strikes(rules, position, by, from, visited, |mv, _, _| struck |= mv.victims.contains(target))?;
            if struck {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
