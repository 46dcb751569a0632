use super::wins::Win;
use super::{Ending, Goal, History, Move, Objective, Outcome, Position, TooManyMoves, Verdict};
use crate::board::{Geometry, Side, Wide};
use crate::rules::{Kind, Kinds, Mechanics, NoMoves, Rules, Settings};

/// The draw limits that end a game. A `quiet_limit` or `repetitions` of 0 is off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draws {
    pub quiet_limit: u16,
    pub repetitions: u16,
    pub ply_limit: u16,
    /// The most pieces in any of the rules' `draws`.
    pub material: u32,
}

impl Draws {
    pub const NONE: Self = Self { quiet_limit: 0, repetitions: 0, ply_limit: u16::MAX, material: 0 };
}

/// Judges the end of a game, in the order of its methods. Games, the search and the solver share it.
#[derive(Clone, Debug)]
pub(crate) struct Referee<'r, G: Geometry = Wide> {
    pub rules: &'r Rules<G>,
    pub objective: Option<Objective>,
    /// Each side's ways to win, besides taking the last royal and leaving no move.
    pub wins: Vec<Win<G>>,
    /// How many of them, at the front, are the mission's. A position judges those of the rules itself.
    goals: usize,
    /// The ply at which the player is out of moves.
    pub horizon: u16,
    pub draws: Draws,
}

impl<'r, G: Geometry> Referee<'r, G> {
    /// A mission's move limit takes the place of the rules' draw limits.
    pub fn new(rules: &'r Rules<G>, objective: Option<Objective>, first: Side) -> Self {
        let mut wins: Vec<_> = objective.iter().flat_map(Objective::wins).map(Win::on).collect();
        let goals = wins.len();
        for side in Side::BOTH {
            wins.extend(rules.tables.wins[side.index()].iter().map(|&condition| Win { side, condition }));
        }
        let Settings { quiet_limit, repetitions, ply_limit, repeating_loses, .. } = rules.settings;
        // What cannot win the game may still meet a goal.
        let is_plain = goals == 0 && objective.is_none_or(|objective| objective.goal == Goal::Defeat);
        let sizes =
            rules.settings.draws.iter().filter(|_| is_plain).map(|[one, other]| (one.len() + other.len()) as u32);
        let draws = Draws { quiet_limit, repetitions, ply_limit, material: sizes.max().unwrap_or(0) };
        let mut referee = Self { rules, objective, wins, goals, horizon: u16::MAX, draws };
        if referee.has_move_limit() {
            referee.draws = Draws { repetitions: if repeating_loses { repetitions } else { 0 }, ..Draws::NONE };
        }
        referee.begin(first);
        referee
    }

    /// Gets ready for a game in which this side moves first.
    pub fn begin(&mut self, first: Side) {
        let plies = |objective: Objective| Some(objective.plies_for(objective.move_limit?, first));
        self.horizon = self.objective.and_then(plies).unwrap_or(u16::MAX);
    }

    /// A layout as the start of a game.
    pub fn prepared(&self, mut start: Position<G>) -> Position<G> {
        for win in self.wins.iter().filter(|win| win.condition.checks().is_some()) {
            start.mechanics |= Mechanics::EFFECTS | Mechanics::checks_by(win.side);
        }
        start.judge_wins(self.rules, None);
        Position { ply: 0, ..start }
    }

    pub fn on<'s, H: Geometry>(&self, rules: &'s Rules<H>) -> Referee<'s, H> {
        let wins = self.wins.iter().map(|win| win.on()).collect();
        Referee { rules, objective: self.objective, wins, goals: self.goals, horizon: self.horizon, draws: self.draws }
    }

    /// Those of `wins` that are a mission's.
    pub fn goals(&self) -> &[Win<G>] {
        &self.wins[..self.goals]
    }

    pub fn has_move_limit(&self) -> bool {
        self.objective.is_some_and(|objective| objective.move_limit.is_some())
    }

    /// 1 if a draw serves a side, -1 if it serves the other, and 0 without a goal.
    pub fn taste_for_draws(&self, side: Side) -> i32 {
        let draw = Outcome { winner: None, ending: Ending::Repetition };
        self.objective.map_or(0, |objective| {
            let serves_player = objective.verdict(draw) == Verdict::Cleared;
            if serves_player == (objective.player == side) { 1 } else { -1 }
        })
    }

    /// The last royal is gone, or a condition is met, after a move by a piece of this kind.
    #[inline(always)]
    pub fn sudden_end(&self, mover: Kind, mv: Move<G>, after: &Position<G>) -> Option<Outcome> {
        if let Some(loser) = after.side_without_royals() {
            return Some(Outcome::won(!loser, Ending::RoyalTaken));
        }
        if self.wins.is_empty() {
            return None;
        }
        let mut winner = after.winner();
        for win in self.wins.iter().take(self.goals) {
            // If both sides meet a condition, the mover's counts.
            if win.is_met_by(mover, mv, after) && (winner.is_none() || win.side == after.last_mover()) {
                winner = Some(win.side);
            }
        }
        winner.map(|winner| Outcome::won(winner, Ending::GoalMet))
    }

    /// The end of a game whose side to move has no move.
    pub fn without_moves(&self, position: &Position<G>) -> Result<Outcome, TooManyMoves> {
        let (settings, stuck) = (&self.rules.settings, position.turn());
        if let Some(winner) = position.winner() {
            return Ok(Outcome::won(winner, Ending::GoalMet));
        }
        if settings.check && position.royal_is_attacked(self.rules, stuck)? {
            return Ok(Outcome::won(!stuck, Ending::Checkmate));
        }
        let ending = if position.has_pieces(stuck) { Ending::NoMoves } else { Ending::NoPieces };
        let winner = match settings.of(stuck).no_moves {
            NoMoves::Win => Some(stuck),
            NoMoves::Draw if ending == Ending::NoMoves => None,
            NoMoves::Draw | NoMoves::Loss => Some(!stuck),
        };
        Ok(Outcome { winner, ending })
    }

    /// An end by a limit, which is a draw unless repeating loses. `earlier` does not hold this position's hash yet.
    #[inline(always)]
    pub fn by_limits(&self, position: &Position<G>, hash: u64, earlier: &History) -> Option<Outcome> {
        let draws = &self.draws;
        let ending = if self.by_material(position).is_some() {
            Ending::Material
        } else if draws.quiet_limit != 0 && position.quiet_plies >= draws.quiet_limit {
            Ending::QuietLimit
        } else if draws.repetitions != 0 && earlier.has(hash, draws.repetitions - 1) {
            Ending::Repetition
        } else if position.ply >= self.horizon {
            Ending::OutOfMoves
        } else if position.ply >= draws.ply_limit {
            Ending::PlyLimit
        } else {
            return None;
        };
        let is_loss = ending == Ending::Repetition && self.rules.settings.repeating_loses;
        Some(Outcome { winner: is_loss.then(|| !position.last_mover()), ending })
    }

    /// A draw by the rules' `draws`.
    #[inline(always)]
    pub fn by_material(&self, position: &Position<G>) -> Option<Outcome> {
        let is_few = self.draws.material != 0 && position.occupied().len() <= self.draws.material;
        (is_few && self.has_drawn_material(position)).then_some(Outcome { winner: None, ending: Ending::Material })
    }

    /// A layout is played even so, since a designer has set it up.
    #[cold]
    fn has_drawn_material(&self, position: &Position<G>) -> bool {
        let is_army = |side, kinds: &[Kind]| {
            let count = |alike: &[Kind]| position.squares_of(side, alike[0]).len() as usize == alike.len();
            position.side(side).len() as usize == kinds.len() && kinds.chunk_by(PartialEq::eq).all(count)
        };
        let fits =
            |[one, other]: &[Vec<Kind>; 2]| Side::BOTH.iter().any(|&side| is_army(side, one) && is_army(!side, other));
        (position.ply > 0 || position.extras.is_mid_turn)
            && self.rules.settings.draws.iter().any(fits)
            && Side::BOTH.iter().all(|&side| position.in_reserve(side, Kinds::ALL) == 0)
    }
}
