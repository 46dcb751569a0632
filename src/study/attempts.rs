//! One bot's attempts at one mission.

use super::Abandoned;
use super::amount::game_cost;
use super::id::{self, GameId, Origin};
use crate::board::{Bitboard, Geometry, LONGEST_SIDE, Narrow, OnGeometry, on_geometry};
use crate::game::{Ending, Objective, Outcome, TooManyMoves, Verdict};
use crate::identity::Identity;
use crate::mission::{Pool, Setup};
use crate::runner::{Arena, Best, Job, Seeds, tally};
use crate::stats::{Confidence, Distinct, Interval};
use crate::{Error, Game, Player, Position, Rules};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// How an attempt failed: the ending, whether it was a loss, and the kind that took or mated the royal.
pub(super) type Cause = (Ending, bool, Option<u8>);

tally! {
    pub(crate) struct AttemptTally {
        /// Lost, drawn and cleared.
        pub results: [u64; 3],
        /// The player's moves.
        pub moves: u64,
        /// The moves and number of the shortest game that cleared.
        pub shortest: Best<(u16, u64)>,
        /// For each cause, its count and first game.
        pub failures: BTreeMap<Cause, Failures>,
        /// The player's pieces taken on each rank and file.
        pub losses: [[u64; LONGEST_SIDE]; LONGEST_SIDE],
        /// The player's and the opponent's.
        pub forfeits: [u64; 2],
        pub forfeit: Best<String>,
        pub abandoned: Abandoned,
        pub distinct: Distinct,
    }
}

tally! {
    pub(crate) struct Failures {
        pub count: u64,
        pub first: Best<u64>,
    }
}

impl AttemptTally {
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    pub fn rate(&self, confidence: Confidence) -> Interval {
        Interval::rate(self.results[Verdict::Cleared as usize], self.games(), confidence)
    }
}

/// A sample is one game.
#[derive(Clone)]
pub(crate) struct Attempts<'a> {
    pub rules: &'a Rules,
    /// Games take these layouts in turn. There is at least one, and they share their walls.
    pub starts: Cow<'a, [Position]>,
    /// Their pieces are drawn onto the layout for each game.
    pub pools: &'a [Pool],
    pub objective: Objective,
    /// The player and the opponent.
    pub players: [&'a Player; 2],
    pub seed: u64,
}

/// All that decides a mission's games besides the rules and bots. Its name does not.
pub(super) fn scene(rules: &Rules, starts: &[Position], pools: &[Pool], objective: Objective) -> String {
    Identity::of("scene")
        .each("start", starts.iter().map(|start| start.identity(rules)))
        .each("pool", pools.iter().map(Pool::identity))
        .with("objective", objective.identity())
        .text()
}

/// The starts and dice of a job's games, ready for one block.
pub(super) struct Dealer<'a, G: Geometry> {
    attempts: &'a Attempts<'a>,
    starts: Vec<Position<G>>,
    seeds: Seeds,
    /// They are the same for any bots, so that bots are compared on the same draws.
    draws: Seeds,
}

impl<G: Geometry> Dealer<'_, G> {
    /// The start of the game with this number.
    pub fn start(&self, number: u64) -> Position<G> {
        let (Attempts { rules, starts, pools, objective, .. }, index) =
            (self.attempts, (number % self.starts.len() as u64) as usize);
        let setup = Setup { rules, layout: &starts[index], pools, objective: *objective };
        if pools.is_empty() { self.starts[index] } else { setup.draw(&mut self.draws.dice(number)).on() }
    }

    pub fn play(&self, arena: &mut Arena<G>, number: u64) -> Result<Outcome, TooManyMoves> {
        self.play_from(arena, self.start(number), number)
    }

    pub fn play_from(&self, arena: &mut Arena<G>, start: Position<G>, number: u64) -> Result<Outcome, TooManyMoves> {
        arena.play(start, self.attempts.objective.player, self.seeds.dice(number))
    }
}

impl<'a> Attempts<'a> {
    pub(super) fn scene(&self) -> String {
        scene(self.rules, &self.starts, self.pools, self.objective)
    }

    pub(super) fn arena(&self) -> Result<OnGeometry<Arena<'a, Narrow>, Arena<'a>>, TooManyMoves> {
        Arena::fastest(self.rules, self.starts[0], Some(self.objective), self.players)
    }

    pub(super) fn dealer<G: Geometry>(&self) -> Dealer<'_, G> {
        let ([player, opponent], scene) = (self.players.map(Player::identity), self.scene());
        Dealer {
            attempts: self,
            starts: self.starts.iter().map(Position::on).collect(),
            seeds: Seeds::new(self.seed, &["mission", &scene, &player, &opponent]),
            draws: Seeds::new(self.seed, &["draw", &scene]),
        }
    }

    pub fn replay(&self, number: u64) -> Result<Game<'a>, TooManyMoves> {
        let mut arena = Arena::new(self.rules, self.starts[0], Some(self.objective), self.players)?;
        self.dealer().play(&mut arena, number).map(|_| arena.game)
    }

    pub fn id(&self, number: u64) -> Option<GameId> {
        GameId::new(Origin::Mission, id::setting(self.rules, &self.scene()), self.players, self.seed, number)
    }

    fn play_in<G: Geometry>(
        &self,
        mut arena: Arena<G>,
        samples: impl Iterator<Item = u64>,
    ) -> Result<AttemptTally, Error> {
        let (dealer, mut tally, mut fingerprints) = (self.dealer(), AttemptTally::default(), Vec::new());
        for number in samples {
            let outcome = dealer.play(&mut arena, number)?;
            self.record(&mut tally, &arena.game, outcome, number);
            fingerprints.push(arena.game.fingerprint());
            if let Some(reason) = arena.forfeit.take() {
                tally.forfeits[usize::from(arena.game.position().turn() != self.objective.player)] += 1;
                tally.forfeit.offer(reason);
            }
        }
        Ok(AttemptTally { distinct: Distinct::of(fingerprints), ..tally })
    }

    fn record<G: Geometry>(&self, tally: &mut AttemptTally, game: &Game<G>, outcome: Outcome, number: u64) {
        let (verdict, first) = (self.objective.verdict(outcome), game.start().turn());
        let moves = self.objective.moves_in(game.position().ply(), first);
        tally.results[verdict as usize] += 1;
        tally.abandoned.watch(game);
        tally.moves += u64::from(moves);
        self.count_losses(tally, game);
        if verdict == Verdict::Cleared {
            return tally.shortest.offer((moves, number));
        }
        let last = game.played().last().filter(|_| matches!(outcome.ending, Ending::RoyalTaken | Ending::Checkmate));
        // A royal may fall to its own side's blast.
        let last = last.filter(|_| game.position().last_mover() != self.objective.player);
        let taker = last.map(|mv| game.position().kind_on(mv.to()).index() as u8);
        let failures = tally.failures.entry((outcome.ending, verdict == Verdict::Lost, taker)).or_default();
        failures.count += 1;
        failures.first.offer(number);
    }

    fn count_losses<G: Geometry>(&self, tally: &mut AttemptTally, game: &Game<G>) {
        let (rules, opponent) = (game.rules(), !self.objective.player);
        let mut count = |taken: Bitboard<G>| {
            taken.iter().for_each(|square| tally.losses[square.rank() as usize][square.file() as usize] += 1);
        };
        // Only the positions tell a wound from a loss, and they take time to find again.
        if !rules.has_health() {
            return game.played_by(opponent).for_each(|reply| count(reply.victims()));
        }
        for (before, reply) in game.turns().filter(|(before, _)| before.turn() == opponent) {
            count(reply.victims() & !before.survivors_of(rules, before.mover(reply), reply.victims()));
        }
    }
}

impl Job for Attempts<'_> {
    type Tally = AttemptTally;

    fn identity(&self) -> Option<String> {
        let identity = ("mission", self.rules.identity(), self.scene(), self.players.map(Player::identity));
        id::is_repeatable(self.players).then(|| format!("{identity:?}"))
    }

    fn size(&self) -> (u64, u64) {
        (1, game_cost(self.players))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<AttemptTally, Error> {
        on_geometry!(self.arena()?, |arena| self.play_in(arena, samples))
    }
}
