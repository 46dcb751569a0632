use super::{Draws, History, Move, Moves, Objective, Outcome, Position, Referee, Scope, TooManyMoves};
use crate::board::{Geometry, Side, Wide};
use crate::input::Fault;
use crate::rules::{Rules, Turn};

/// Why a move was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    /// It is not one of the game's moves, or the game is over.
    #[error("this move is not legal in the game's position")]
    Illegal,
    /// The game cannot go on after it.
    #[error(transparent)]
    TooManyMoves(#[from] TooManyMoves),
}

impl From<PlayError> for crate::Error {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Illegal => Fault::new(error.to_string(), "play one of the moves that the game lists").into(),
            PlayError::TooManyMoves(error) => error.into(),
        }
    }
}

/// A game in progress: its position, its legal moves, and its outcome once it has one.
///
/// ```
/// use evenmatch::{Game, Position, Rules};
/// let rules = Rules::load("zombies")?;
/// let mut game = Game::new(&rules, Position::parse(&rules, "b,Pwa2,Kwb2,Sbc3")?, None)?;
/// game.play(game.find_move("c3-a1=D").unwrap())?;
/// assert!(game.outcome().is_some());
/// # Ok::<(), evenmatch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<'r, G: Geometry = Wide> {
    pub(crate) referee: Referee<'r, G>,
    /// Includes the current position.
    pub(crate) history: History,
    start: Position<G>,
    position: Position<G>,
    played: Vec<Move<G>>,
    moves: Moves<G>,
    outcome: Option<Outcome>,
    fingerprint: u64,
}

impl<'r, G: Geometry> Game<'r, G> {
    /// Starts a game. A mission's objective adds its goal to the ways that it can end.
    /// If it has a move limit, that replaces the draw limits of the rules.
    pub fn new(rules: &'r Rules<G>, start: Position<G>, objective: Option<Objective>) -> Result<Self, TooManyMoves> {
        let mut game = Self {
            referee: Referee::new(rules, objective, start.turn()),
            history: History::default(),
            start,
            position: start,
            played: Vec::new(),
            moves: Moves::default(),
            outcome: None,
            fingerprint: 0,
        };
        game.restart(start)?;
        Ok(game)
    }

    /// A game that no draw limit ends, for a caller that claims draws itself.
    pub(crate) fn without_draws(rules: &'r Rules<G>, start: Position<G>) -> Result<Self, TooManyMoves> {
        let mut game = Self::new(rules, start, None)?;
        game.referee.draws = Draws::NONE;
        game.restart(start).map(|()| game)
    }

    /// Starts again from a position, in the memory of the last game.
    pub fn restart(&mut self, start: Position<G>) -> Result<(), TooManyMoves> {
        self.referee.begin(start.turn());
        self.start = self.referee.prepared(start);
        (self.position, self.fingerprint) = (self.start, 0);
        self.history.truncate(0);
        self.played.clear();
        self.judge(None)
    }

    /// The same game under the same rules on another geometry.
    pub(crate) fn on<'s, H: Geometry>(&self, rules: &'s Rules<H>) -> Result<Game<'s, H>, TooManyMoves> {
        let (position, &Self { outcome, fingerprint, .. }) = (self.position.on(), self);
        let moves = if outcome.is_none() { position.legal_moves(rules)? } else { Moves::default() };
        let (referee, played) = (self.referee.on(rules), self.played.iter().map(|mv| mv.on()).collect());
        let (history, start) = (self.history.clone(), self.start.on());
        Ok(Game { referee, history, start, position, played, moves, outcome, fingerprint })
    }

    /// Takes back the moves played since this game was a copy of `earlier`.
    pub(crate) fn rewind_to(&mut self, earlier: &Self) {
        (self.position, self.outcome, self.fingerprint) = (earlier.position, earlier.outcome, earlier.fingerprint);
        self.history.truncate(earlier.history.hashes().len());
        self.played.truncate(earlier.played.len());
        self.moves.copy_from(&earlier.moves);
    }

    /// Plays one of [`Self::moves`]. Any other move is refused, and the game stays as it was.
    ///
    /// ```
    /// use evenmatch::{Game, Position, Rules, game::PlayError};
    /// let rules = Rules::load("chess")?;
    /// let mut game = Game::new(&rules, Position::start(&rules)?, None)?;
    /// let opening = game.find_move("e2-e4").unwrap();
    /// assert_eq!(game.play(opening), Ok(()));
    /// assert_eq!(game.play(opening), Err(PlayError::Illegal));
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn play(&mut self, mv: Move<G>) -> Result<(), PlayError> {
        if self.moves.contains(mv) { Ok(self.play_unchecked(mv)?) } else { Err(PlayError::Illegal) }
    }

    /// As [`Self::play`], for a move that is known to be one of [`Self::moves`]. Any other spoils the game.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move<G>) -> Result<(), TooManyMoves> {
        let mover = self.position.play(self.referee.rules, mv);
        let sudden = self.referee.sudden_end(mover, mv, &self.position);
        self.played.push(mv);
        self.judge(sudden)
    }

    #[inline(always)]
    fn judge(&mut self, sudden: Option<Outcome>) -> Result<(), TooManyMoves> {
        let hash = self.position.hash();
        self.outcome = sudden;
        if sudden.is_none() {
            self.moves.generate(self.referee.rules, &self.position, Scope::All)?;
            self.outcome = match self.moves.is_empty() {
                true => Some(self.referee.without_moves(&self.position)?),
                false => self.referee.by_limits(&self.position, hash, &self.history),
            };
        }
        if let Some(outcome) = self.outcome {
            self.end(outcome);
        }
        self.history.push(hash);
        self.fingerprint = self.fingerprint.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ hash;
        Ok(())
    }

    /// Ends the game for a reason that is not in the rules.
    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.outcome = Some(outcome);
        self.moves.reset(Default::default());
    }

    pub fn rules(&self) -> &'r Rules<G> {
        self.referee.rules
    }

    pub fn objective(&self) -> Option<Objective> {
        self.referee.objective
    }

    pub fn start(&self) -> &Position<G> {
        &self.start
    }

    pub fn position(&self) -> &Position<G> {
        &self.position
    }

    /// The legal moves; none once the game is over.
    pub fn moves(&self) -> &Moves<G> {
        &self.moves
    }

    pub fn played(&self) -> &[Move<G>] {
        &self.played
    }

    pub(crate) fn played_by(&self, side: Side) -> impl Iterator<Item = &Move<G>> {
        let alternates = self.rules().settings.sides.iter().all(|side| side.turn == Turn::Moves(1));
        let (mut turns, mut mover) = (self.turns(), !self.start.turn());
        self.played.iter().filter(move |_| {
            mover = if alternates { !mover } else { turns.next().map_or(mover, |(before, _)| before.turn()) };
            mover == side
        })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Each move so far, with the position in which it was played.
    pub fn turns(&self) -> impl Iterator<Item = (Position<G>, Move<G>)> {
        self.played.iter().scan(self.start, |position, &mv| {
            let before = *position;
            *position = before.after(self.rules(), mv);
            Some((before, mv))
        })
    }

    /// Differs between games that differ in their start or in any move.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}
