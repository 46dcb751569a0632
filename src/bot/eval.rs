//! An evaluation made from the rules alone. No table is written for a named piece.

use super::worth::{Values, mean_over_board, reach};
use crate::board::{Bitboard, Side, Square, lines};
use crate::game::{Game, Goal, Move, Objective, Position};
use crate::route::{Distances, Travel};
use crate::rules::tables::group;
use crate::rules::{Kind, Rules};

/// With this much force on the board, a game is all middle game.
const FULL_FORCE: i32 = 6400;
/// A side with no more pieces than this is hunted down.
const HUNTED: u32 = 4;
/// What a piece is worth beyond its value when the goal is to take it, or to bring it home.
const GOAL_PIECE: i32 = 500;

/// What one piece on one square adds for White, or all pieces together. It is updated move by move.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Balance {
    middle: i32,
    end: i32,
    force: i32,
    material: i32,
}

impl Balance {
    #[inline(always)]
    fn plus(self, sign: i32, other: Self) -> Self {
        Self {
            middle: self.middle + sign * other.middle,
            end: self.end + sign * other.end,
            force: self.force + sign * other.force,
            material: self.material + sign * other.material,
        }
    }
}

pub(super) struct Evaluator {
    pub values: [i32; Kind::SLOTS],
    squares: Box<[[[Balance; 64]; Kind::SLOTS]; 2]>,
    /// The end-game bonus of a piece that nothing of its like can stop from promoting.
    passed: Box<[[[i16; 64]; Kind::SLOTS]; 2]>,
    /// From 0 in a corner to 12 in the centre.
    centrality: [i32; 64],
    objective: Option<Objective>,
    distances: Option<Distances>,
}

impl Evaluator {
    pub fn new(game: &Game, values: &Values) -> Self {
        let (rules, objective) = (game.rules(), game.objective());
        let size = rules.size;
        let inwards =
            |at: i8, length: i8| (f64::from(at.min(length - 1 - at)) / f64::from(((length - 1) / 2).max(1))).max(0.0);
        let centrality =
            |square: Square| (inwards(square.file(), size.files) + inwards(square.rank(), size.ranks)) / 2.0;
        let importance = |square: Square| 0.4 + centrality(square) + 0.04 * f64::from(square.rank());
        let to_promotion = Distances::new(rules, Side::White, Bitboard::EMPTY, Travel::Quiet, |kind| {
            rules.tables.kind(Side::White, kind).promotion_zone & rules.squares()
        });
        let mut evaluator = Self {
            values: std::array::from_fn(|index| values.of(Kind::new(index))),
            squares: Box::new([[[Balance::default(); 64]; Kind::SLOTS]; 2]),
            passed: Box::new([[[0; 64]; Kind::SLOTS]; 2]),
            centrality: std::array::from_fn(|index| (12.0 * centrality(Square::from_index(index))) as i32),
            objective,
            distances: objective.and_then(|objective| objective.distances(rules, game.start().walls())),
        };
        for kind in rules.kinds() {
            let (piece, value) = (rules.piece(kind), f64::from(values.of(kind)));
            let activity: [f64; 64] =
                std::array::from_fn(|index| reach(rules, kind, Square::from_index(index), importance));
            let mean = mean_over_board(rules, |square| activity[square.index()]).max(0.01);
            let gain =
                piece.promotes.iter().map(|&into| f64::from(values.of(into)) - value).fold(0.0, f64::max).min(800.0);
            for square in rules.squares() {
                let active = 65.0 * (activity[square.index()] / mean - 1.0).clamp(-1.0, 1.0);
                // Dear pieces get chased from good squares, and cheap ones have little to gain.
                let boldness = (340.0 / value).min(value / 200.0).min(1.0);
                let nearness =
                    to_promotion.from(square, kind).map_or(0.0, |steps| gain * 0.55f64.powi(steps.max(1).into()));
                let (middle, end) = if piece.is_royal() {
                    let exposure = 30.0 * f64::from(square.rank().min(3))
                        + 45.0 * (inwards(square.file(), size.files) - 0.33).abs();
                    (-exposure, 70.0 * (centrality(square) - 0.5))
                } else if piece.promotes.is_empty() {
                    (active * boldness * boldness, active * boldness * 0.7)
                } else {
                    // A jumper at home keeps enemy jumpers from promoting.
                    let guard = if square.rank() == 0 && !piece.jumps.is_empty() { 0.2 * value } else { 0.0 };
                    (active * boldness * 0.8 + 0.05 * nearness + guard, 0.1 * nearness + guard / 2.0 + 0.1 * value)
                };
                for (side, square) in [(Side::White, square), (Side::Black, size.turned(square))] {
                    let material = if piece.is_royal() { 0 } else { values.of(kind) };
                    let worth = values.of(kind)
                        + GOAL_PIECE * i32::from(objective.is_some_and(|objective| objective.is_about(side, kind)));
                    let sign = i32::from(side.sign());
                    evaluator.squares[side.index()][kind.index()][square.index()] = Balance {
                        middle: sign * (worth + middle as i32),
                        end: sign * (worth + end as i32),
                        force: if piece.promotes.is_empty() {
                            material
                        } else if piece.jumps.is_empty() {
                            0
                        } else {
                            2 * material
                        },
                        material: sign * material,
                    };
                    evaluator.passed[side.index()][kind.index()][square.index()] = (0.3 * nearness) as i16;
                }
            }
        }
        evaluator
    }

    #[inline(always)]
    fn of(&self, side: Side, kind: Kind, square: Square) -> Balance {
        self.squares[side.index()][kind.index()][square.index()]
    }

    /// A side's first royal is no advantage over a side that needs none.
    pub fn balance(&self, position: &Position) -> Balance {
        let mut balance = position
            .pieces()
            .fold(Balance::default(), |sum, (square, side, kind)| sum.plus(1, self.of(side, kind, square)));
        for side in Side::BOTH {
            let royal = position.royals(side).first().map_or(0, |royal| self.values[position.kind_on(royal).index()]);
            balance =
                balance.plus(-i32::from(side.sign()), Balance { middle: royal, end: royal, force: 0, material: 0 });
        }
        balance
    }

    #[inline(always)]
    pub fn after(&self, rules: &Rules, mut balance: Balance, position: &Position, mv: Move) -> Balance {
        let (us, kind) = (position.turn(), position.kind_on(mv.from()));
        balance = balance
            .plus(-1, self.of(us, kind, mv.from()))
            .plus(1, self.of(us, mv.promotion().unwrap_or(kind), mv.to()));
        for victim in mv.victims() {
            balance = balance.plus(-1, self.of(!us, position.kind_on(victim), victim));
        }
        if let Some(convert) = rules.tables.traits[kind.index()].infects {
            balance = mv.converts().iter().fold(balance, |sum, square| sum.plus(1, self.of(us, convert, square)));
        }
        if let Some((from, to)) = mv.partner(rules) {
            balance = balance
                .plus(-1, self.of(us, position.kind_on(from), from))
                .plus(1, self.of(us, position.kind_on(from), to));
        }
        balance
    }

    /// The material that a move wins at once.
    #[inline(always)]
    pub fn gain(&self, rules: &Rules, position: &Position, mv: Move) -> i32 {
        let kind = position.kind_on(mv.from());
        let converted = rules.tables.traits[kind.index()].infects.map_or(0, |convert| self.values[convert.index()]);
        let taken: i32 =
            mv.victims().iter().map(|victim| self.values[position.kind_on(victim).index()] + converted).sum();
        taken + self.values[mv.promotion().unwrap_or(kind).index()] - self.values[kind.index()]
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn score(&self, rules: &Rules, position: &Position, balance: Balance) -> i32 {
        let (white, black) = (self.structure(position, Side::White), self.structure(position, Side::Black));
        let (middle, end) = (balance.middle + white.0 - black.0, balance.end + white.1 - black.1);
        let phase = balance.force.min(FULL_FORCE) / 25;
        let mut score = (middle * phase + end * (256 - phase)) / 256;

        let leader = if balance.material >= 0 { Side::White } else { Side::Black };
        if position.side(!leader).len() <= HUNTED && balance.material != 0 {
            let prey = if position.royals(!leader).any() { position.royals(!leader) } else { position.side(!leader) };
            // Trades bring the end nearer.
            let thinning = balance.material / (2 + 2 * position.side(!leader).len() as i32);
            score += i32::from(leader.sign()) * self.pursuit(position, leader, prey) + thinning;
        }
        // A small lead with nothing to promote seldom traps a royal.
        let can_promote = (position.group(group::PROMOTES) & position.side(leader)).any();
        if !can_promote
            && balance.material.abs() < 400
            && balance.force < FULL_FORCE / 4
            && position.royals(!leader).any()
        {
            score /= 4;
        }
        if let Some(objective) = &self.objective {
            score += i32::from(objective.player.sign()) * self.progress(objective, position);
        }
        // A lead fades as the quiet limit nears, which makes the leader get on with it.
        let limit = i32::from(rules.settings.quiet_limit);
        if limit > 0 && position.quiet_plies() > 8 {
            score -= score * i32::from(position.quiet_plies()) / (4 * limit);
        }
        score * i32::from(position.turn().sign()) + 10
    }

    /// Royal safety for the middle game, and free runners for the end.
    #[inline(always)]
    fn structure(&self, position: &Position, side: Side) -> (i32, i32) {
        let promoters = position.group(group::PROMOTES);
        let (own, enemy) = (position.side(side), position.side(!side));
        let (mut middle, mut end) = (0, 0);
        if let Some(royal) = position.royals(side).first() {
            let near = lines::ring(royal).widened();
            let around = near | near.ahead_by_one(side) | near.ahead_by_one(!side);
            let shelter = (lines::ring(royal) | lines::ring(royal).ahead_by_one(side)) & own & promoters;
            let attackers = (around & enemy & !promoters).len() as i32;
            middle += 14 * shelter.len().min(3) as i32 - 12 * attackers * (attackers + 1);
        }
        for runner in own & promoters & !(enemy & promoters).ahead(!side).widened() {
            end += i32::from(self.passed[side.index()][position.kind_on(runner).index()][runner.index()]);
        }
        // A piece that only steps straight on is stuck behind its like, and weak with none beside it.
        let steppers = own & promoters & !position.group(group::SHORT_JUMPS);
        let files = steppers.ahead(side) | steppers.ahead(!side) | steppers;
        let weak = ((steppers & steppers.ahead(side)).len() + (steppers & !files.beside()).len()) as i32;
        (middle + end / 3 - 10 * weak, end - 12 * weak)
    }

    /// Rewards closing in on the prey, and driving it to the edge.
    #[inline(always)]
    fn pursuit(&self, position: &Position, hunter: Side, prey: Bitboard) -> i32 {
        let hunters = position.side(hunter) & !position.group(group::PROMOTES);
        let mut score = 0;
        for square in hunters {
            let gap = |target: Square| square.file().abs_diff(target.file()) + square.rank().abs_diff(target.rank());
            let weight = if position.royals(hunter).contains(square) { 10 } else { 3 };
            score += weight * (14 - i32::from(prey.iter().map(gap).min().unwrap_or(0)));
        }
        score / (1 + hunters.len() as i32 / 4)
            + prey.first().map_or(0, |target| 6 * (12 - self.centrality[target.index()]))
    }

    /// How near the player is to the goal.
    #[inline(always)]
    fn progress(&self, objective: &Objective, position: &Position) -> i32 {
        let own = position.side(objective.player);
        match (objective.goal, &self.distances) {
            (Goal::Capture(kind), _) => {
                self.pursuit(position, objective.player, position.squares_of(!objective.player, kind))
            }
            (_, Some(distances)) => {
                let nearest = own.iter().filter_map(|square| distances.from(square, position.kind_on(square))).min();
                nearest.map_or(-2000, |steps| 600 - 70 * i32::from(steps.min(30)))
            }
            _ => 0,
        }
    }
}

impl Objective {
    /// Whether the goal stands or falls with pieces of this side and kind.
    fn is_about(&self, side: Side, kind: Kind) -> bool {
        match self.goal {
            Goal::Capture(prey) => side != self.player && kind == prey,
            Goal::Reach(_, runner) => side == self.player && runner == Some(kind),
            Goal::Defeat | Goal::Survive => false,
        }
    }

    /// The player's distances from the squares of a `reach` goal.
    pub(crate) fn distances(&self, rules: &Rules, walls: Bitboard) -> Option<Distances> {
        let Goal::Reach(squares, runner) = self.goal else { return None };
        let goals = |kind| squares & Bitboard::all_if(runner.is_none_or(|runner| runner == kind));
        Some(Distances::new(rules, self.player, walls, Travel::Quiet, goals))
    }
}
