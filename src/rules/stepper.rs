use super::Pattern;
use crate::board::{Bitboard, Square};
use std::collections::BTreeMap;

/// With more steps than this, looking pieces up one by one is faster.
const MOST_STEPS: usize = 6;

/// One displacement that all pawn-like pieces of a kind make together.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    pub quiet_from: Bitboard,
    pub capture_from: Bitboard,
    /// Squares from which the step is quiet, and needs the square halfway to be empty.
    pub lame_from: Bitboard,
    pub shift: u8,
    pub half_shift: u8,
}

/// The pattern as steps, if it is short and simple enough to be moved set-wise.
pub(super) fn steps(pattern: &Pattern) -> Option<Vec<Step>> {
    let mut steps = BTreeMap::<i8, Step>::new();
    for (from, reach) in Bitboard::FULL.iter().zip(&pattern.reach) {
        let within = |set: Bitboard, distance| set.iter().all(|to| from.distance(to) <= distance);
        if !within(reach.slide_capture, 1) || !within(reach.slide_quiet, 2) {
            return None;
        }
        let captures = reach.leap_capture | reach.slide_capture;
        for to in reach.leap_quiet | reach.slide_quiet | captures {
            let step = steps.entry(offset(from, to)).or_default();
            let lame = reach.slide_quiet.contains(to) && from.distance(to) == 2;
            let quiet = (reach.leap_quiet | reach.slide_quiet).contains(to) && !lame;
            step.lame_from |= from.bit() & Bitboard::all_if(lame);
            step.quiet_from |= from.bit() & Bitboard::all_if(quiet);
            step.capture_from |= from.bit() & Bitboard::all_if(captures.contains(to));
        }
    }
    let shifted =
        |(offset, step): (i8, Step)| Step { shift: offset as u8 % 64, half_shift: (offset / 2) as u8 % 64, ..step };
    (pattern.walked.is_empty() && steps.len() <= MOST_STEPS).then(|| steps.into_iter().map(shifted).collect())
}

fn offset(from: Square, to: Square) -> i8 {
    to.index() as i8 - from.index() as i8
}
