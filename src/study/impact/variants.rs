//! Attempts at one mission, each with some of its pieces missing at random.

use super::Holder;
use crate::board::{Bitboard, Side, Square, on_geometry};
use crate::game::{Objective, Verdict, Win};
use crate::rules::{Condition, Kind};
use crate::runner::{Job, Seeds};
use crate::study::attempts::Attempts;
use crate::{Dice, Error, Mission, Player, Position, Rules};
use std::collections::BTreeMap;

/// The chance that a piece is changed, if it is the only one of its kind and the sides are treated alike.
const CHANGE: f64 = 0.3;
/// The most by which one side's chances are raised, and the other's lowered.
const MOST_TILT: f64 = 0.8;
/// Draws of a layout that is a mission, before the mission's own is played.
const MOST_DRAWS: usize = 20;

/// One side's pieces of one kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub holder: Holder,
    pub kind: Kind,
    side: Side,
    /// A piece that the mission cannot do without gets a twin on one of these squares, and never goes missing.
    twins: Option<Bitboard>,
}

/// The groups of a mission that can be varied. A lone piece that the goal is about cannot: it is the task itself.
pub(super) fn groups(rules: &Rules, mission: &Mission) -> Vec<Group> {
    let start = &mission.start;
    let group = |holder: Holder, kind: Kind| {
        let side = holder.side(mission);
        if mission.may_draw(side, kind) {
            return Some(Group { holder, kind, side, twins: None });
        }
        let squares = start.squares_of(side, kind);
        let square = squares.iter().next()?;
        let is_lone = squares.len() == 1;
        let is_prey = |win: Win| matches!(win.condition, Condition::Capture { .. }) && win.hinges_on(side, kind);
        if is_lone && mission.objective.wins().any(is_prey) {
            return None;
        }
        let without = start.with_pieces(rules, start.pieces().filter(|piece| piece.0 != square));
        let is_needed = is_lone && !is_mission(rules, mission.objective, start, &without);
        let twins = is_needed.then(|| Bitboard::rank(square.rank()) & rules.squares() & !start.blocked());
        twins.is_none_or(Bitboard::any).then_some(Group { holder, kind, side, twins })
    };
    Holder::BOTH.into_iter().flat_map(|holder| rules.commoners().filter_map(move |kind| group(holder, kind))).collect()
}

/// A player who is left with no piece to play with, or none to bring home, fails whatever that piece was worth.
fn is_mission(rules: &Rules, objective: Objective, shipped: &Position, start: &Position) -> bool {
    let player = objective.player;
    let army = |start: &Position| start.side(player) & !start.royals(player);
    let has_runners = |start: &Position| match objective.goal.condition() {
        Some(Condition::Reach { pieces, count, .. }) => {
            start.of_kinds(pieces, start.side(player)).len() >= count.into()
        }
        _ => true,
    };
    (has_runners(start) || !has_runners(shipped))
        && army(start).any() == army(shipped).any()
        && objective.can_start_from(rules, start)
}

/// A sample is one game.
pub(super) struct Variants<'a> {
    pub mission: &'a Mission,
    pub attempts: Attempts<'a>,
    pub groups: Vec<Group>,
    /// Above 0 the changes favour the opponent. Games tell most when about half of them are cleared.
    pub tilt: f64,
}

/// Failures and clears, by how many more pieces each group had than in the mission, or in that game's draw of it.
pub(super) type VariantTally = BTreeMap<Vec<i8>, [u64; 2]>;

impl Variants<'_> {
    /// Leans against whichever side did better in these games.
    pub fn lean(&mut self, tally: &VariantTally) {
        let [failed, cleared] = [0, 1].map(|result| tally.values().map(|counts| counts[result]).sum::<u64>() as f64);
        let lead = (cleared - failed) / (cleared + failed).max(1.0);
        self.tilt = (self.tilt + MOST_TILT * lead).clamp(-MOST_TILT, MOST_TILT);
    }

    fn vary(&self, start: &Position, dice: &mut Dice) -> Option<Position> {
        let rules = self.attempts.rules;
        let (mut missing, mut added) = (Vec::new(), Vec::<(Square, Side, Kind)>::new());
        for &Group { holder, kind, side, twins } in &self.groups {
            let squares = start.squares_of(side, kind);
            let tilt = self.tilt * holder.sign() * if twins.is_some() { -1.0 } else { 1.0 };
            // By the root, a crowd's number varies about as much as a lone piece's, and it stays a crowd.
            let chance = CHANGE * (1.0 + tilt) / (squares.len() as f64).sqrt();
            let changed = Vec::from_iter(squares.iter().filter(|_| dice.fraction() < chance));
            match twins {
                None => missing.extend(changed),
                Some(_) if changed.is_empty() => {}
                Some(twins) => {
                    let free = twins.iter().filter(|&free| added.iter().all(|&(taken, ..)| taken != free));
                    added.extend(dice.pick(&Vec::from_iter(free)).map(|square| (square, side, kind)));
                }
            }
        }
        let varied = start.with_pieces(rules, start.pieces().filter(|piece| !missing.contains(&piece.0)).chain(added));
        is_mission(rules, self.mission.objective, start, &varied).then_some(varied)
    }
}

impl Job for Variants<'_> {
    type Tally = VariantTally;

    fn identity(&self) -> Option<String> {
        self.attempts.identity().map(|attempts| format!("variants {} {attempts}", self.tilt))
    }

    fn size(&self) -> (u64, u64) {
        self.attempts.size()
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<VariantTally, Error> {
        let Attempts { rules, objective, players, seed, .. } = &self.attempts;
        let [player, opponent] = players.map(Player::identity);
        let seeds = Seeds::new(*seed, &["variants", &self.attempts.scene(), &player, &opponent]);
        let (mut arena, mut tally) = (self.attempts.arena()?, VariantTally::new());
        for number in samples {
            let mut dice = seeds.dice(number);
            let shipped = self.mission.draw(rules, &mut dice);
            let start = (0..MOST_DRAWS).find_map(|_| self.vary(&shipped, &mut dice)).unwrap_or(shipped);
            // A missing piece may open a chain past the limit. Such a layout is no game.
            let (played, is_forfeit) = on_geometry!(&mut arena, |arena| (
                arena.play(start.on(), objective.player, dice),
                arena.forfeit.is_some()
            ));
            let Ok(outcome) = played else { continue };
            let count = |start: &Position, group: &Group| start.squares_of(group.side, group.kind).len() as i8;
            let changes = self.groups.iter().map(|group| count(&start, group) - count(&shipped, group)).collect();
            if !is_forfeit {
                tally.entry(changes).or_default()[usize::from(objective.verdict(outcome) == Verdict::Cleared)] += 1;
            }
        }
        Ok(tally)
    }
}
