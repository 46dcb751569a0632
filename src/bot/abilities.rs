//! What zones and effects add to a piece's estimated value. The numbers are chosen and not fitted:
//! they only give `pieces` a place to start from, and `tune` a direction.

use super::values::{FREE, mean_over_board, mobility};
use crate::board::{Geometry, Side};
use crate::rules::{Kind, Piece, Rules, Start};

/// What one direction counts for, beside one in which a piece both steps and takes.
const PUSH: f64 = 0.25;
const FLANK: f64 = 0.3;
/// For a piece that no kind can take, for one that a blast spares, and for one that terrain does not stop.
const IMMUNE: f64 = 1.0;
const BLAST_PROOF: f64 = 0.1;
const FLIGHT: f64 = 0.1;
/// An opponent can use a piece's duty to capture against it.
const DUTY: f64 = -0.15;
/// The part of a later form's value that counts now.
const LATER_FORM: f64 = 0.4;
const REMAINS: f64 = 0.6;
/// The value of a piece that a blast takes, times the chance that a square holds an enemy and no friend is lost.
const BLAST_SQUARE: f64 = 12.0;
/// A piece that blows itself up takes once, and so its reach counts for less.
const ONE_USE: f64 = 0.6;
/// Any piece in hand can block, check or promote at once, however slow it is.
const IN_HAND: f64 = 60.0;

/// Whether a piece may play differently for Black than it would for White on a board that is turned round.
pub(super) fn has_zones<G: Geometry>(rules: &Rules<G>) -> bool {
    rules.kinds().map(|kind| rules.piece(kind)).any(|piece| {
        piece.home.or(piece.confined).or(piece.promotes_in).is_some()
            || piece.actions.iter().any(|action| matches!(action.start, Start::Within(_)))
    })
}

/// How many squares a piece controls, on average.
pub(super) fn reach<G: Geometry>(rules: &Rules<G>, kind: Kind) -> f64 {
    let piece = rules.piece(kind);
    let of = |side| mean_over_board(rules, |from| mobility(rules, (side, kind), from, |_| 1.0));
    let moves = if has_zones(rules) { (of(Side::White) + of(Side::Black)) / 2.0 } else { of(Side::White) };
    // A piece flanks from any square that it can go to.
    moves * (1.0 + FLANK * (1.0 - FREE) * piece.flanks.len() as f64) + PUSH * piece.pushes.len() as f64
}

/// 1 for a piece that promotes on the far rank, and more the more squares it promotes on.
pub(super) fn prospects<G: Geometry>(rules: &Rules<G>, kind: Kind) -> f64 {
    let squares: u32 = Side::BOTH.iter().map(|&side| rules.promotion_zone(side, kind).len()).sum();
    f64::from(squares) / f64::from(2 * rules.size.files)
}

/// A piece's value, given what each kind is worth for its moves alone.
pub(super) fn with_effects<G: Geometry>(rules: &Rules<G>, kind: Kind, by_reach: &[f64]) -> f64 {
    let (piece, mut value) = (rules.piece(kind), by_reach[kind.index()]);
    let pieces = || rules.kinds().map(|kind| rules.piece(kind));
    let mean = |of: &dyn Fn(Kind) -> f64| rules.kinds().map(of).sum::<f64>() / rules.kinds().count() as f64;
    if let Some(later) = piece.becomes {
        value += LATER_FORM * (by_reach[later.index()] - value);
    }
    if !piece.blasts.is_empty() {
        value *= ONE_USE;
    }
    value += BLAST_SQUARE * (piece.blasts.len() as f64 + piece.explodes.len() as f64 / 2.0);
    let has_blasts = pieces().any(|piece| !piece.blasts.is_empty() || !piece.explodes.is_empty());
    let traits = [(piece.blast_proof && has_blasts, BLAST_PROOF), (piece.flies, FLIGHT), (piece.must_capture, DUTY)];
    value *= 1.0 + traits.iter().filter(|(has_it, _)| *has_it).map(|(_, share)| share).sum::<f64>();
    value *= 1.0 + IMMUNE * mean(&|taker| piece.immune.contains(taker).into());
    // Health counts in the blows that it bears, and damage in the blows that it saves.
    value *= mean(&|taker| toughness(piece, rules.piece(taker).damage()));
    value *= mean(&|victim| toughness(rules.piece(victim), 1) / toughness(rules.piece(victim), piece.damage())).sqrt();
    value += piece.leaves.map_or(0.0, |left| REMAINS * by_reach[left.index()]);
    value + if rules.settings.drops && !piece.is_royal() { IN_HAND } else { 0.0 }
}

/// What a piece is worth beside one that falls to the first blow. Each further blow adds a half.
fn toughness(piece: &Piece, damage: u8) -> f64 {
    f64::from(piece.health().div_ceil(damage) + 1) / 2.0
}
