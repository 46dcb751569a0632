//! The squares that pieces attack: their freedom, their threats, and the danger to royals.

use super::Tapered;
use super::placement::heaviness;
use super::weights::{Term, Weights};
use crate::board::{Bitboard, BySquare, Geometry, Side, Slots, Square, lines};
use crate::bot::values::{FREE, Values, mean_over_board};
use crate::game::Position;
use crate::rules::group;
use crate::rules::{Aim, Kind, Rules};

#[derive(Clone, Copy)]
struct Profile<G: Geometry> {
    aims: [BySquare<G, Aim<G>>; 2],
    /// By the number of squares that it can use.
    mobility: Slots<G, Tapered, 65, 145>,
    /// Everything for a light piece, and nothing for a heavy one.
    light: Bitboard<G>,
}

/// What the officers of one side attack.
#[derive(Default)]
struct Survey<G: Geometry> {
    all: Bitboard<G>,
    by_light: Bitboard<G>,
    heavy_pieces: Bitboard<G>,
    /// Squares from which an officer that can get there would attack the enemy royal.
    checks: Bitboard<G>,
    score: Tapered,
}

pub(super) struct Control<G: Geometry>(Box<[Profile<G>]>);

impl<G: Geometry> Control<G> {
    pub fn new(rules: &Rules<G>, estimates: &Values, weights: &Weights) -> Self {
        let profile = |kind| {
            let aims = Side::BOTH.map(|side| rules.size.map(|from| rules.aim(side, kind, from)));
            let usual = mean_over_board(rules, |from| {
                let (aim, chance) = (aims[0][from.index()], |to| FREE.powi(lines::between(from, to).len() as i32));
                FREE * (f64::from(aim.leaps.len()) + aim.slides.iter().map(chance).sum::<f64>())
            });
            let heavy = heaviness(estimates, kind);
            let mut mobility = Slots::default();
            for (count, score) in mobility.iter_mut().enumerate() {
                let more = (count.min(31) as f64 + 1.0).sqrt() - (usual + 1.0).sqrt();
                *score = Tapered::sum(&[
                    (weights[Term::LightMobility], more * (1.0 - heavy)),
                    (weights[Term::HeavyMobility], more * heavy),
                    (weights.mobility_of(kind), more),
                ]);
            }
            Profile { aims, mobility, light: Bitboard::all_if(heavy < 0.5) }
        };
        Self(rules.kinds().map(profile).collect())
    }

    #[inline(always)]
    pub fn aim(&self, side: Side, kind: Kind, from: Square<G>, lines: Bitboard<G>) -> Bitboard<G> {
        self.0[kind.index()].aims[side.index()][from.index()].within(lines)
    }

    /// White's lead. `cheap` holds what each side's pawn-like pieces attack.
    #[inline(always)]
    pub fn score(&self, weights: &Weights, position: &Position<G>, cheap: [Bitboard<G>; 2]) -> Tapered {
        let officers = !position.steppers() & !position.group(group::ROYAL);
        if (officers & position.occupied()).is_empty() {
            return Tapered::default();
        }
        let white = self.survey(weights, position, Side::White, officers, cheap);
        let black = self.survey(weights, position, Side::Black, officers, cheap);
        threats(weights, position, Side::White, &white, &black, cheap)
            - threats(weights, position, Side::Black, &black, &white, cheap)
    }

    #[inline(always)]
    fn survey(
        &self,
        weights: &Weights,
        position: &Position<G>,
        side: Side,
        officers: Bitboard<G>,
        cheap: [Bitboard<G>; 2],
    ) -> Survey<G> {
        let (own, blocked, royals) = (position.side(side), position.blocked(), position.royals(!side));
        let (royal, has_royal) = (royals.first().unwrap_or_default(), Bitboard::all_if(royals.any()));
        let (court, royal_lines) = (lines::ring(royal) & has_royal, lines::queen_attacks(royal, blocked));
        let room = !(own & !officers) & !position.walls() & !cheap[(!side).index()];
        let (mut survey, mut hits, mut besiegers) = (Survey::default(), 0, 0);
        each_with_lines(
            position,
            own & officers,
            #[inline(always)]
            |from, lines| {
                let profile = &self.0[position.kind_on(from).index()];
                let attacks = profile.aims[side.index()][from.index()].within(lines);
                survey.score += profile.mobility[(attacks & room).len() as usize];
                survey.all |= attacks;
                survey.by_light |= attacks & profile.light;
                survey.heavy_pieces |= from.bit() & !profile.light;
                // The other colour moves the opposite way, so its aim from the royal's square leads back to the checks.
                survey.checks |= attacks & profile.aims[(!side).index()][royal.index()].within(royal_lines);
                hits += (attacks & court).len();
                besiegers += u32::from((attacks & court).any());
            },
        );
        survey.score += weights[Term::Siege] * (hits * besiegers).min(40);
        survey.checks &= has_royal & !own & !position.walls();
        survey.all |= cheap[side.index()] | position.royals(side).first().map_or(Bitboard::EMPTY, lines::ring);
        survey
    }
}

/// Visits pieces with what they see along the lines that they may use. Looking along all eight takes twice as long.
#[inline(always)]
fn each_with_lines<G: Geometry>(
    position: &Position<G>,
    pieces: Bitboard<G>,
    mut visit: impl FnMut(Square<G>, Bitboard<G>),
) {
    let (blocked, strikers) = (position.blocked(), position.group(group::STRIKES));
    let (straight, diagonal) = (position.group(group::STRAIGHT) | strikers, position.group(group::DIAGONAL) | strikers);
    for from in pieces & !straight & !diagonal {
        visit(from, Bitboard::EMPTY);
    }
    for from in pieces & !straight & diagonal {
        visit(from, lines::bishop_attacks(from, blocked));
    }
    for from in pieces & straight & !diagonal {
        visit(from, lines::rook_attacks(from, blocked));
    }
    for from in pieces & straight & diagonal {
        visit(from, lines::queen_attacks(from, blocked));
    }
}

#[inline(always)]
fn threats<G: Geometry>(
    weights: &Weights,
    position: &Position<G>,
    side: Side,
    ours: &Survey<G>,
    theirs: &Survey<G>,
    cheap: [Bitboard<G>; 2],
) -> Tapered {
    let prey = position.side(!side) & !position.group(group::ROYAL);
    ours.score
        + weights[Term::SafeCheck] * (ours.checks & !theirs.all).len().min(2)
        + weights[Term::CheapThreat] * (cheap[side.index()] & prey & !position.steppers()).len()
        + weights[Term::LightThreat] * (ours.by_light & theirs.heavy_pieces).len()
        + weights[Term::UnguardedThreat] * (ours.all & prey & !theirs.all).len()
}
