use crate::board::{Geometry, Narrow, OnGeometry, Side, Wide};
use crate::bot::{Bot, BotError, Player, any_move};
use crate::game::{Ending, Game, Objective, Outcome, Position, TooManyMoves};
use crate::rules::Rules;
use crate::stats::Dice;

/// Two bots and a board, set up once for a block of games.
pub(crate) struct Arena<'r, G: Geometry = Wide> {
    pub game: Game<'r, G>,
    /// Why the last game was forfeited, if it was.
    pub forfeit: Option<String>,
    /// `random` needs none, and a call through the box would be a tenth of its time.
    bots: [Option<Box<dyn Bot<G>>>; 2],
}

impl<'r> Arena<'r> {
    /// For any board and any players.
    pub fn new(
        rules: &'r Rules,
        start: Position,
        objective: Option<Objective>,
        players: [&Player; 2],
    ) -> Result<Self, TooManyMoves> {
        Ok(Self::seat(Game::new(rules, start, objective)?, players, Player::bot))
    }

    /// Plays the same games as [`Self::new`], on the narrow grid if the board and the players allow.
    pub fn fastest(
        rules: &'r Rules,
        start: Position,
        objective: Option<Objective>,
        players: [&Player; 2],
    ) -> Result<OnGeometry<Arena<'r, Narrow>, Self>, TooManyMoves> {
        let wide = rules;
        match rules.narrow().filter(|_| !players.iter().any(|player| player.is_outside())) {
            Some(rules) => Ok(OnGeometry::Narrow(Arena::seat(
                Game::new(rules, start.on(), objective)?,
                players,
                |player, game| player.prepared(wide).built_in_bot(game),
            ))),
            None => Self::new(rules, start, objective, players).map(OnGeometry::Wide),
        }
    }
}

impl<'r, G: Geometry> Arena<'r, G> {
    fn seat(game: Game<'r, G>, players: [&Player; 2], bot: impl Fn(&Player, &Game<G>) -> Box<dyn Bot<G>>) -> Self {
        Self { bots: players.map(|player| (!player.is_random()).then(|| bot(player, &game))), forfeit: None, game }
    }

    /// Exchanges the first player's bot for another.
    pub fn swap_first(&mut self, bot: &mut Option<Box<dyn Bot<G>>>) {
        std::mem::swap(&mut self.bots[0], bot);
    }

    /// Plays a whole game, with the first player on `first_side`.
    pub fn play(&mut self, start: Position<G>, first_side: Side, dice: Dice) -> Result<Outcome, TooManyMoves> {
        self.game.restart(start)?;
        Ok(self.play_out(first_side, dice))
    }

    /// Plays the game on the board to its end.
    pub fn play_out(&mut self, first_side: Side, dice: Dice) -> Outcome {
        self.play_on(first_side, dice, &mut |_| None)
    }

    /// Finishes the game on the board. `decided` may name its outcome early.
    pub fn play_on(
        &mut self,
        first_side: Side,
        mut dice: Dice,
        decided: &mut impl FnMut(&Game<G>) -> Option<Outcome>,
    ) -> Outcome {
        self.forfeit = None;
        self.bots.iter_mut().flatten().for_each(|bot| bot.new_game());
        finish(self, first_side, &mut dice, decided).unwrap_or_else(|TooManyMoves| {
            self.game.end(Outcome::ABANDONED);
            Outcome::ABANDONED
        })
    }
}

hot!(
    fn finish<G: Geometry>(
        arena: &mut Arena<G>,
        first_side: Side,
        dice: &mut Dice,
        decided: &mut impl FnMut(&Game<G>) -> Option<Outcome>,
    ) -> Result<Outcome, TooManyMoves> {
        let Arena { game, bots, forfeit } = arena;
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(outcome);
            }
            if let Some(outcome) = decided(game) {
                game.end(outcome);
                continue;
            }
            let turn = game.position().turn();
            let Some(bot) = &mut bots[usize::from(turn != first_side)] else {
                game.play_unchecked(any_move(game, dice))?;
                continue;
            };
            match bot.choose(game, dice) {
                Ok(mv) => game.play_unchecked(mv)?,
                Err(BotError::TooManyMoves(error)) => return Err(error),
                Err(BotError::Forfeit(reason)) => {
                    *forfeit = Some(reason);
                    game.end(Outcome::won(!turn, Ending::Forfeit));
                }
            }
        }
    }
);
