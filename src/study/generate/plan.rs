//! The recipe of a mission: who has what, the goal and the terrain. It is cheap to draw and to vary.

use super::formation::Formation;
use super::palette::{Model, Palette, Role, Task};
use super::terrain::{Ground, Terrain};
use crate::board::{Bitboard, Side, Square};
use crate::game::{Goal, Objective};
use crate::rules::{Condition, Kind, Kinds};
use crate::{Dice, Position};

/// The most kinds that a side is given, besides its royal and those that the goals ask for.
const MOST_KINDS: usize = 4;
/// Larger armies are slow to play and hard to read, so only a goal or a later edit makes one.
const MOST_PIECES: usize = 14;
/// The opponent of a player who need only survive is about this many times as strong as otherwise.
const SIEGE_ODDS: f64 = 3.0;

/// What is asked of a plan.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub task: Task,
    pub terrain: Terrain,
    /// What the player has met so far, and what must come in now.
    pub known: &'a [Role],
    pub newcomers: &'a [Role],
    /// The strength of the armies, and the odds against the player, as multiples of the model's.
    pub scale: f64,
    pub odds: f64,
    /// The opponent has at least this many pieces, if its kinds allow. With fewer, a mission is a mere chase.
    pub fewest_foes: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub pieces: Vec<Role>,
    pub objective: Objective,
    pub terrain: Terrain,
    first: Side,
    ground: Ground,
    formations: [Formation; 2],
    fewest_foes: usize,
}

/// The pieces without which a side's way to win is met at once, or never.
fn needed(palette: &Palette, model: &Model, side: Side, condition: Condition) -> Option<(Role, Kinds, usize)> {
    let (side, kinds, count) = match condition {
        Condition::Reach { pieces, count, .. } => (side, pieces, usize::from(count)),
        Condition::Capture { kinds, left } => (!side, kinds, usize::from(left) + 1),
        Condition::Checks { .. } => return None,
    };
    // A side can do without a runner that the user forbids, but would have lost already without its prey.
    let spares = model.pieces.iter().filter(|_| matches!(condition, Condition::Capture { .. }));
    let role = palette.roles.iter().chain(spares).find(|role| role.0 == side && kinds.contains(role.1))?;
    Some((*role, kinds, count))
}

impl Plan {
    pub fn drawn(palette: &Palette, brief: Brief, dice: &mut Dice) -> Self {
        let (rules, player) = (palette.rules, palette.player);
        let alike = Vec::from_iter(palette.models.iter().filter(|it| Task::of(it.objective.goal) == brief.task));
        let model = dice.pick(&alike).unwrap_or_else(|| &palette.models[dice.below(palette.models.len())]);
        let is_kept = !alike.is_empty() && matches!(model.objective.goal, Goal::Meet(_));
        let goal = if is_kept { model.objective.goal } else { Goal::Defeat };
        let royals = model.pieces.iter().copied().filter(|role| palette.is_royal(role.1));
        let mut plan = Self {
            pieces: royals.chain(brief.newcomers.iter().copied()).collect(),
            objective: Objective { goal, move_limit: Some(*palette.limits.end()), ..model.objective },
            terrain: brief.terrain,
            fewest_foes: brief.fewest_foes,
            first: model.start.turn(),
            ground: palette.fixed_ground.unwrap_or_else(|| Ground::drawn(brief.terrain, rules.size, dice)),
            formations: Side::BOTH.map(|side| Formation::drawn(palette, model, side, dice)),
        };
        let of_rules = |side| rules.settings.of(side).wins.iter().map(move |&condition| (side, condition));
        let of_goals = plan.objective.wins().map(|win| (win.side, win.condition));
        let wins = Side::BOTH.into_iter().flat_map(of_rules).chain(of_goals);
        for (role, kinds, count) in wins.filter_map(|(side, condition)| needed(palette, model, side, condition)) {
            let present = plan.pieces.iter().filter(|piece| piece.0 == role.0 && kinds.contains(piece.1)).count();
            plan.pieces.extend(std::iter::repeat_n(role, count.saturating_sub(present)));
        }

        let [own, other] = [player, !player].map(|side| palette.strength(&model.pieces, side).max(1.0));
        let siege = |task| if task == Task::Survive { SIEGE_ODDS } else { 1.0 };
        let odds = other / own * brief.odds * siege(brief.task) / siege(Task::of(model.objective.goal));
        let mut about = |value: f64| value * (0.7 + 0.6 * dice.fraction());
        let (strength, odds) = (about(own * brief.scale / brief.odds.sqrt()), about(odds));
        plan.recruit(palette, brief, (player, strength), dice);
        plan.recruit(palette, brief, (!player, palette.strength(&plan.pieces, player) * odds), dice);
        if !is_kept {
            plan.objective.goal = plan.goal(palette, brief, model.objective.goal, dice);
        }
        plan
    }

    fn count(&self, role: Role) -> usize {
        self.pieces.iter().filter(|&&piece| piece == role).count()
    }

    fn size(&self, side: Side) -> usize {
        self.pieces.iter().filter(|piece| piece.0 == side).count()
    }

    /// The side's kinds besides its royals.
    fn kinds(&self, palette: &Palette, side: Side) -> Vec<Role> {
        palette.roles.iter().copied().filter(|&role| role.0 == side && self.pieces.contains(&role)).collect()
    }

    /// Adds a few known kinds, each as often as the models use it, and then more of those up to a strength.
    fn recruit(&mut self, palette: &Palette, brief: Brief, (side, strength): (Side, f64), dice: &mut Dice) {
        let fits = |plan: &Self, role: Role| {
            let is_short = side != palette.player && plan.size(side) < plan.fewest_foes;
            (is_short || palette.strength(&plan.pieces, side) + palette.strength(&[role], side) / 2.0 <= strength)
                && plan.size(side) < MOST_PIECES
                && plan.count(role) < palette.most(role)
        };
        let uses = |&role: &Role| 1 + palette.models.iter().filter(|model| model.pieces.contains(&role)).count();
        let wanted = 2 + dice.below(MOST_KINDS - 1);
        while let kinds = self.kinds(palette, side)
            && kinds.len() < wanted
        {
            let is_open = |role: &&Role| role.0 == side && brief.known.contains(role) && !kinds.contains(role);
            let open = palette.roles.iter().filter(is_open).filter(|&&role| kinds.is_empty() || fits(self, role));
            let lots = Vec::from_iter(open.flat_map(|role| std::iter::repeat_n(*role, uses(role))));
            let Some(role) = dice.pick(&lots) else { break };
            self.pieces.push(role);
        }
        loop {
            let open = self.kinds(palette, side).into_iter().filter(|&role| fits(self, role));
            let lots = Vec::from_iter(open.flat_map(|role| std::iter::repeat_n(role, palette.most(role))));
            let Some(role) = dice.pick(&lots) else { break };
            self.pieces.push(role);
        }
    }

    fn goal(&self, palette: &Palette, brief: Brief, model: Goal, dice: &mut Dice) -> Goal {
        let (size, player) = (palette.rules.size, palette.player);
        let of = |side| Vec::from_iter(self.pieces.iter().filter(|piece| piece.0 == side).map(|piece| piece.1));
        match brief.task {
            Task::Survive => Goal::Survive,
            Task::Defeat | Task::Checks => Goal::Defeat,
            Task::Capture => {
                let prize = |&(_, kind): &Role| (brief.newcomers.contains(&(!player, kind)), palette.values.of(kind));
                let prey = self.kinds(palette, !player).into_iter().max_by_key(prize).map(|role| role.1);
                prey.or(of(!player).pop()).map_or(Goal::Defeat, Goal::Capture)
            }
            Task::Reach => {
                let far_rank = Bitboard::rank(size.rank_for(!player, 0)) & size.squares();
                let (width, army) = (2 + dice.below(2) as i8, of(player));
                let left = dice.below((size.files - width + 1).max(1) as usize) as i8;
                let is_gate = |square: &Square| (left..left + width).contains(&square.file());
                let gate = far_rank.iter().filter(is_gate).collect();
                let (zone, runner) = match model {
                    // Squares elsewhere, or the whole rank, mean something in the game.
                    Goal::Reach(zone, runner) if zone == far_rank || (zone & !far_rank).any() => (zone, runner),
                    Goal::Reach(_, runner) => (gate, runner),
                    _ => (gate, army.first().copied()),
                };
                let slowest = army.iter().copied().min_by_key(|&kind| palette.values.of(kind));
                Goal::Reach(zone, runner.and_then(|kind: Kind| if army.contains(&kind) { Some(kind) } else { slowest }))
            }
        }
    }

    /// The plan with one piece more for a side, or one fewer for the other. It keeps its kinds.
    pub fn favouring(&self, palette: &Palette, side: Side, dice: &mut Dice) -> Option<Self> {
        let can_change = |role: &Role| match role.0 == side {
            true => self.count(*role) <= palette.most(*role) + usize::from(side != palette.player),
            false => self.count(*role) > 1 && (role.0 == palette.player || self.size(role.0) > self.fewest_foes),
        };
        let kinds = Side::BOTH.into_iter().flat_map(|side| self.kinds(palette, side));
        let role = dice.pick(&Vec::from_iter(kinds.filter(can_change)))?;
        let mut plan = self.clone();
        if role.0 == side {
            plan.pieces.push(role);
        } else {
            plan.pieces.remove(self.pieces.iter().position(|&piece| piece == role)?);
        }
        Some(plan)
    }

    /// There is none if a piece finds no square.
    pub fn layout(&self, palette: &Palette) -> Option<Position> {
        let mut free = palette.squares & !self.ground.squares();
        let place =
            |side: Side| self.formations[side.index()].place(palette, (side, &self.pieces), self.objective, &mut free);
        let [white, black] = Side::BOTH.map(place);
        Some(self.ground.with(palette.rules, self.first, [white?, black?].concat()))
    }
}
