//! What new missions are made of. Unless the user says otherwise, it is what the campaign's own missions have.

use super::GenerateSettings;
use super::terrain::{Ground, Terrain};
use crate::army::ArmyBuilder;
use crate::army::colours::squares_in_play;
use crate::board::{Bitboard, Side};
use crate::bot::Values;
use crate::game::{Goal, Objective};
use crate::rules::{Condition, Kind};
use crate::{Campaign, Error, Mission, Position, Rules};
use std::ops::RangeInclusive;

/// A shorter mission is over before a plan can matter.
const SHORTEST_LIMIT: u16 = 6;
/// The longest limit is half as long again as the campaign's usual one, within these bounds.
const LONGEST_LIMITS: (u16, u16) = (30, 60);

/// The fewest pieces for the opponent in the first mission and the last.
const FEWEST_FOES: (f64, f64) = (3.0, 7.0);

/// A sort of goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Task {
    Defeat,
    Capture,
    Reach,
    Survive,
    #[cfg_attr(feature = "cli", value(skip))]
    Checks,
}

impl Task {
    pub(super) fn of(goal: Goal) -> Self {
        match goal.condition() {
            None if goal == Goal::Survive => Self::Survive,
            None => Self::Defeat,
            Some(Condition::Capture { .. }) => Self::Capture,
            Some(Condition::Reach { .. }) => Self::Reach,
            Some(Condition::Checks { .. }) => Self::Checks,
        }
    }
}

/// A kind of piece on one side.
pub type Role = (Side, Kind);

/// A mission from which new ones take their royals, their goals and the size of their armies.
pub(super) struct Model {
    pub start: Position,
    pub objective: Objective,
    /// Those on the board, in hand and in each wave, and one of each further kind that it may draw.
    pub pieces: Vec<Role>,
}

impl Model {
    fn of(mission: &Mission) -> Self {
        let mut model = Self::new(mission.start, mission.objective);
        model.pieces.extend(mission.waves.iter().flat_map(|wave| &wave.pieces).map(|&(_, side, kind)| (side, kind)));
        for role in mission.pools.iter().flat_map(|pool| pool.kinds.iter().map(|&kind| (pool.side, kind))) {
            model.pieces.extend((!model.pieces.contains(&role)).then_some(role));
        }
        model
    }

    fn new(start: Position, objective: Objective) -> Self {
        let held =
            |side| start.hand(side).flat_map(move |(kind, count)| std::iter::repeat_n((side, kind), count.into()));
        let pieces = start.pieces().map(|(_, side, kind)| (side, kind)).chain(Side::BOTH.into_iter().flat_map(held));
        Self { pieces: pieces.collect(), start, objective }
    }

    /// For rules with no mission: their start, or else two armies with every kind.
    fn of_rules(rules: &Rules, player: Side) -> Self {
        let objective = Objective::new(player, Goal::Defeat);
        Position::start(rules).map(|start| Self::new(start, objective)).unwrap_or_else(|_| {
            let royal = rules.kinds().find(|&kind| rules.piece(kind).is_royal());
            let kinds = royal.into_iter().chain(ArmyBuilder::new(rules).kinds);
            let pieces = kinds.flat_map(|kind| Side::BOTH.map(|side| (side, kind))).collect();
            Self { start: Position::new(rules, player, Bitboard::EMPTY, []), objective, pieces }
        })
    }

    pub fn count(&self, role: Role) -> usize {
        self.pieces.iter().filter(|&&piece| piece == role).count()
    }
}

pub(super) struct Palette<'r> {
    pub rules: &'r Rules,
    pub player: Side,
    pub models: Vec<Model>,
    /// What the sides may have besides royals, in the order in which it comes in.
    pub roles: Vec<Role>,
    /// In these two, each entry stands for an equal share of the missions.
    pub tasks: Vec<Task>,
    pub terrains: Vec<Terrain>,
    /// Terrain that all the models share, and so is a part of the board.
    pub fixed_ground: Option<Ground>,
    pub squares: Bitboard,
    pub limits: RangeInclusive<u16>,
    /// They owe nothing to the listed prices, which may be wrong.
    pub values: Values,
}

/// The first of the commonest.
pub(super) fn commonest<T: PartialEq + Copy>(items: &[T]) -> Option<T> {
    most_due(items, &[])
}

/// The item whose uses so far fall shortest of its share of the list.
pub(super) fn most_due<T: PartialEq + Copy>(wanted: &[T], used: &[T]) -> Option<T> {
    let count = |items: &[T], item: T| items.iter().filter(|&&other| other == item).count() as i64;
    let mut different = Vec::new();
    wanted.iter().for_each(|item| different.extend((!different.contains(item)).then_some(*item)));
    let surplus = |&item: &T| count(used, item) * wanted.len() as i64 - count(wanted, item) * (used.len() as i64 + 1);
    different.into_iter().min_by_key(surplus)
}

impl<'r> Palette<'r> {
    pub fn new(campaign: &'r Campaign, settings: &GenerateSettings) -> Result<Self, Error> {
        let (rules, missions) = (&campaign.rules, &campaign.missions);
        let players = Vec::from_iter(missions.iter().map(|mission| mission.objective.player));
        let player = commonest(&players).or(campaign.defaults.player).unwrap_or(Side::White);
        let own = missions.iter().filter(|mission| mission.objective.player == player);
        let mut models = Vec::from_iter(own.map(Model::of));
        let is_start = models.is_empty() || campaign.is_two_player();
        models.extend(models.is_empty().then(|| Model::of_rules(rules, player)));

        let named = |side: Side| &settings.pieces[usize::from(side != player)];
        for side in Side::BOTH {
            let is_royal = |kind: &Kind| rules.piece(*kind).is_royal();
            let royal = named(side).iter().copied().find(is_royal).map(|kind| (side, kind));
            let lacks_one = |model: &&mut Model| !model.pieces.iter().any(|it| it.0 == side && is_royal(&it.1));
            models.iter_mut().filter(lacks_one).for_each(|model| model.pieces.extend(royal));
        }
        let mut roles = Vec::new();
        let all_named = Side::BOTH.into_iter().flat_map(|side| named(side).iter().map(move |&kind| (side, kind)));
        for mut pieces in models.iter().map(|model| model.pieces.clone()).chain([all_named.collect()]) {
            pieces.sort_by_key(|&(side, kind)| (rules.piece(kind).price(), side != player, kind));
            for (side, kind) in pieces {
                let is_allowed = named(side).is_empty() || named(side).contains(&kind);
                if is_allowed && !rules.piece(kind).is_royal() && !roles.contains(&(side, kind)) {
                    roles.push((side, kind));
                }
            }
        }

        let mut tasks = settings.tasks.clone();
        if tasks.is_empty() {
            tasks.extend(models.iter().map(|model| Task::of(model.objective.goal)));
        }
        if settings.puzzle_moves.is_some() {
            tasks.retain(|&task| task != Task::Survive);
        }
        if tasks.is_empty() {
            return Err(Error::input("a puzzle is won by a move, and `survive` is not", "give other --goals"));
        }

        let ground = Ground::of(&models[0].start);
        let is_shared = (is_start || models.len() > 1) && models.iter().all(|model| Ground::of(&model.start) == ground);
        let mut terrains = settings.terrains.clone();
        let fixed_ground = (is_shared && terrains.is_empty()).then_some(ground);
        if terrains.is_empty() {
            terrains.extend(models.iter().flat_map(|model| Ground::of(&model.start).sorts()));
        }

        let mut limits = Vec::from_iter(models.iter().filter_map(|model| model.objective.move_limit));
        limits.sort_unstable();
        let (least, most) = LONGEST_LIMITS;
        let longest = limits.get(limits.len() / 2).map_or(most, |usual| (usual + usual / 2).clamp(least, most));
        Ok(Self {
            squares: squares_in_play(rules, &models[0].start),
            limits: SHORTEST_LIMIT..=longest,
            values: Values::estimated(rules),
            rules,
            player,
            models,
            roles,
            tasks,
            terrains,
            fixed_ground,
        })
    }

    pub fn is_royal(&self, kind: Kind) -> bool {
        self.rules.piece(kind).is_royal()
    }

    /// A royal fights too, but must keep out of harm's way.
    pub fn strength(&self, pieces: &[Role], side: Side) -> f64 {
        let value = |&(_, kind): &Role| f64::from(self.values.of(kind)) / if self.is_royal(kind) { 2.0 } else { 1.0 };
        pieces.iter().filter(|piece| piece.0 == side).map(value).sum()
    }

    /// The fewest pieces for the opponent, as the campaign goes from 0 to 1: at most those of a middling model.
    pub fn fewest_foes(&self, progress: f64) -> usize {
        let foes = |model: &Model| model.pieces.iter().filter(|piece| piece.0 != self.player).count();
        let mut counts = Vec::from_iter(self.models.iter().map(foes));
        counts.sort_unstable();
        let (first, last) = FEWEST_FOES;
        counts[counts.len() / 2].min((first + (last - first) * progress).round() as usize)
    }

    /// How many of a kind look natural: a rank of the weakest, fewer of a stronger one, or as many as a model has.
    pub fn most(&self, role: Role) -> usize {
        let weakest = self.roles.iter().map(|role| self.values.of(role.1)).min().unwrap_or(1);
        let in_a_rank = (i32::from(self.rules.size.files) * weakest / self.values.of(role.1).max(1)) as usize;
        let least = if role.0 == self.player { 1 } else { 2 };
        self.models.iter().map(|model| model.count(role)).fold(in_a_rank.max(least), usize::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_due_by_their_shares() {
        let mut used = Vec::new();
        (0..8).for_each(|_| used.extend(most_due(&['a', 'b', 'a', 'c'], &used)));
        assert_eq!(String::from_iter(used), "abcaabca");
    }
}
