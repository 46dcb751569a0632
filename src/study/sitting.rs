//! A person's attempts at one mission, a move at a time.

use super::solve::{Proof, solve};
use crate::game::{Ending, Goal, Objective, Outcome};
use crate::runner::Seeds;
use crate::{Bot, BotError, Error, Game, Mission, Move, Player, Position, Rules};
use std::collections::HashMap;

/// A hint looks this far for a forced win, in moves and in positions, before it asks a bot.
const MOVES_TO_PROVE: u16 = 5;
const NODES_TO_PROVE: u64 = 1_000_000;
pub(crate) const ADVISER: &str = "expert";

pub(crate) struct Hint {
    pub mv: Move,
    /// The moves in which it clears the mission against every defence, if that was proved.
    pub clears_in: Option<u16>,
}

pub(crate) struct Sitting<'a> {
    pub mission: &'a Mission,
    pub game: Game<'a>,
    pub opponent: Player,
    /// Why the opponent gave up this game, if it did.
    pub forfeit: Option<String>,
    bot: Box<dyn Bot>,
    /// The replies of this attempt by the game so far, so that taking a move back cannot change its answer.
    replies: HashMap<u64, Move>,
    seed: u64,
    attempt: u64,
}

impl<'a> Sitting<'a> {
    /// Sets the board up. An opponent that moves first has then moved.
    pub fn new(rules: &'a Rules, mission: &'a Mission, opponent: Player, seed: u64) -> Result<Self, Error> {
        let game = Game::new(rules, mission.start, Some(mission.objective))?;
        let (bot, replies) = (opponent.bot(&game), HashMap::new());
        let mut sitting = Self { mission, game, opponent, forfeit: None, bot, replies, seed, attempt: 0 };
        sitting.restart().map(|()| sitting)
    }

    /// A new attempt, in which the opponent draws new lots, and so does a random set-up.
    pub fn restart(&mut self) -> Result<(), Error> {
        self.attempt += 1;
        self.replies.clear();
        self.begin_at(self.mission.draw(self.game.rules(), &mut self.seeds("draw").dice(0)))?;
        self.reply();
        Ok(())
    }

    /// Plays one of the game's moves, and the opponent's reply.
    pub fn play(&mut self, mv: Move) {
        self.advance(mv);
        self.reply();
    }

    /// Takes back the player's last move and its reply, if there is one.
    pub fn undo(&mut self) -> Result<bool, Error> {
        let own =
            self.game.turns().enumerate().filter(|(_, (before, _))| before.turn() == self.mission.objective.player);
        own.last().map(|(ply, _)| ply).map_or(Ok(false), |ply| self.go_back_to(ply).map(|()| true))
    }

    /// The player's moves so far.
    pub fn moves_made(&self) -> u16 {
        self.mission.objective.moves_in(self.game.position().ply(), self.game.start().turn())
    }

    /// A good move, unless the game is over.
    pub fn hint(&self) -> Result<Option<Hint>, Error> {
        if self.game.outcome().is_some() {
            return Ok(None);
        }
        if let Some(hint) = self.forced_win() {
            return Ok(Some(hint));
        }
        let mut adviser = Player::parse(ADVISER, self.game.rules())?.bot(&self.game);
        adviser.new_game();
        let chosen = adviser.choose(&self.game, &mut self.seeds("hint").dice(self.game.fingerprint()));
        Ok(chosen.ok().map(|mv| Hint { mv, clears_in: None }))
    }

    fn forced_win(&self) -> Option<Hint> {
        let objective = Some(self.mission.objective).filter(|objective| objective.goal != Goal::Survive)?;
        let move_limit = objective.move_limit.map(|moves| moves.saturating_sub(self.moves_made()));
        let (start, objective) = (*self.game.position(), Objective { move_limit, ..objective });
        let rest = Mission { start, objective, ..self.mission.clone() };
        let solution = solve(self.game.rules(), &rest, MOVES_TO_PROVE, NODES_TO_PROVE).ok()?;
        let Proof::Win { moves, line } = solution.proof else { return None };
        // The proof knows nothing of the moves so far, which may bring a draw by repetition nearer.
        let mut game = self.game.clone();
        let holds = line.iter().all(|&mv| game.outcome().is_none() && game.play(mv).is_ok())
            && game.outcome()?.winner == Some(objective.player);
        Some(Hint { mv: *line.first().filter(|_| holds)?, clears_in: Some(moves) })
    }

    fn seeds(&self, purpose: &str) -> Seeds {
        Seeds::new(self.seed, &[purpose, &self.attempt.to_string()])
    }

    fn go_back_to(&mut self, ply: usize) -> Result<(), Error> {
        let kept = self.game.played()[..ply].to_vec();
        self.begin_at(*self.game.start())?;
        Ok(kept.into_iter().try_for_each(|mv| self.game.play(mv))?)
    }

    fn begin_at(&mut self, start: Position) -> Result<(), Error> {
        self.game.restart(start)?;
        self.bot.new_game();
        self.forfeit = None;
        Ok(())
    }

    fn advance(&mut self, mv: Move) {
        self.game.play(mv).unwrap_or_else(|_| self.game.end(Outcome::ABANDONED));
    }

    /// Plays the opponent's whole turn.
    fn reply(&mut self) {
        while self.game.outcome().is_none() && self.game.position().turn() != self.mission.objective.player {
            self.move_for_opponent();
        }
    }

    fn move_for_opponent(&mut self) {
        let (player, so_far) = (self.mission.objective.player, self.game.fingerprint());
        let mut dice = self.seeds("reply").dice(so_far);
        match self.replies.get(&so_far).copied().map_or_else(|| self.bot.choose(&self.game, &mut dice), Ok) {
            Ok(mv) => {
                self.replies.insert(so_far, mv);
                self.advance(mv);
            }
            Err(BotError::TooManyMoves(_)) => self.game.end(Outcome::ABANDONED),
            Err(BotError::Forfeit(reason)) => {
                self.forfeit = Some(reason);
                self.game.end(Outcome::won(player, Ending::Forfeit));
            }
        }
    }
}
