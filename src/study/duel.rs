//! Two bots on one layout, from both sides.

use super::Abandoned;
use super::amount::game_cost;
use super::id::{self, GameId, Origin};
use super::sides::with_broad_opening;
use crate::board::{Geometry, Side, on_geometry};
use crate::game::{Ending, Outcome, TooManyMoves};
use crate::runner::{Arena, Best, Job, Seeds, tally};
use crate::stats::{Dice, Distinct, paired::PairCounts};
use crate::{Error, Game, Player, Position, Rules};

/// The random plies that vary games from a rule set's own start.
pub(crate) const USUAL_OPENING: u16 = 6;
/// What the id of a game says in place of the opening's length, if the bots varied their own first moves.
pub(super) const BROAD: &str = "v";
const OPENING_TRIES: usize = 12;

tally! {
    /// The games in which one of the two bots was White.
    pub(super) struct Seating {
        /// By White's half points.
        pub results: [u64; 3],
        pub plies: u64,
        /// By the side that forfeited.
        pub forfeits: [u64; 2],
        pub forfeit: Best<String>,
        pub abandoned: Abandoned,
        pub distinct: Distinct,
    }
}

tally! {
    pub(super) struct DuelTally {
        pub seatings: [Seating; 2],
        pub pairs: PairCounts,
    }
}

impl Seating {
    pub fn distinct_games(&self) -> u64 {
        self.distinct.count(self.results.iter().sum())
    }
}

/// A sample is a colour-swapped pair of games, or one game if a bot plays itself.
pub(super) struct Duel<'a> {
    pub rules: &'a Rules,
    pub start: &'a Position,
    pub players: [&'a Player; 2],
    pub opening: u16,
    /// Whether the bots vary their own first moves.
    pub is_broad: bool,
    pub seed: u64,
}

/// Plays random plies. It prefers an opening that ends calmly, since one that hangs a piece tells little.
pub(super) fn play_opening<G: Geometry>(
    game: &mut Game<G>,
    start: Position<G>,
    plies: u16,
    mut dice: Dice,
) -> Result<(), TooManyMoves> {
    game.restart(start)?;
    for attempt in (1..=OPENING_TRIES).take_while(|_| plies > 0) {
        while game.position().ply() < plies && game.outcome().is_none() {
            game.play_unchecked(crate::bot::any_move(game, &mut dice)).unwrap_or_else(|_| game.end(Outcome::ABANDONED));
        }
        let mut is_calm = true;
        game.moves().each_capture(|_| is_calm = false);
        if game.outcome().is_none() && (is_calm || attempt == OPENING_TRIES) {
            break;
        }
        game.restart(start)?;
    }
    Ok(())
}

/// A duel's board and dice.
struct Seated<'a, G: Geometry> {
    arena: Arena<'a, G>,
    start: Position<G>,
    openings: Seeds,
    /// By the player that is White.
    seeds: [Seeds; 2],
}

impl<'a> Duel<'a> {
    pub fn seatings(&self) -> usize {
        if self.players[0].name() == self.players[1].name() { 1 } else { 2 }
    }

    fn seated_players(&self) -> [Player; 2] {
        self.players.map(if self.is_broad { with_broad_opening } else { Player::clone })
    }

    fn seat<G: Geometry>(&self, arena: Arena<'a, G>) -> Seated<'a, G> {
        let (layout, [first, second]) = (self.start.identity(self.rules), self.players.map(Player::identity));
        Seated {
            arena,
            start: self.start.on(),
            openings: Seeds::new(self.seed, &["opening", &layout]),
            seeds: [[&first, &second], [&second, &first]]
                .map(|[white, black]| Seeds::new(self.seed, &["battle", &layout, white, black])),
        }
    }

    fn game<G: Geometry>(&self, seated: &mut Seated<G>, white: usize, number: u64) -> Result<Outcome, TooManyMoves> {
        play_opening(&mut seated.arena.game, seated.start, self.opening, seated.openings.dice(number))?;
        Ok(seated.arena.play_out(Side::BOTH[white], seated.seeds[white].dice(number)))
    }

    /// The game with this number in which the first player is White.
    pub fn replay(&self, number: u64) -> Result<Game<'a>, TooManyMoves> {
        let mut seated = self.seat(Arena::new(self.rules, *self.start, None, self.seated_players().each_ref())?);
        self.game(&mut seated, 0, number).map(|_| seated.arena.game)
    }

    /// The id of the first game in which one of the players is White.
    pub fn first_game(&self, white: usize) -> Option<GameId> {
        let (setting, players) =
            (id::setting(self.rules, &self.start.identity(self.rules)), [self.players[white], self.players[1 - white]]);
        let detail =
            if self.is_broad { Some(BROAD.to_owned()) } else { (self.opening > 0).then(|| self.opening.to_string()) };
        GameId::new(Origin::Battle, setting, players, self.seed, 0).map(|id| GameId { detail, ..id })
    }
}

impl Job for Duel<'_> {
    type Tally = DuelTally;

    fn identity(&self) -> Option<String> {
        let (rules, players) = (self.rules, self.players.map(Player::identity));
        let name = if self.is_broad { "sides" } else { "battle" };
        let identity = (name, rules.identity(), self.start.identity(rules), players, self.opening, self.seatings());
        id::is_repeatable(self.players).then(|| format!("{identity:?}"))
    }

    fn size(&self) -> (u64, u64) {
        (self.seatings() as u64, game_cost(self.players).saturating_mul(self.seatings() as u64))
    }

    fn play(&self, samples: impl Iterator<Item = u64>) -> Result<DuelTally, Error> {
        let arena = Arena::fastest(self.rules, *self.start, None, self.seated_players().each_ref())?;
        on_geometry!(arena, |arena| self.play_in(self.seat(arena), samples))
    }
}

impl Duel<'_> {
    fn play_in<G: Geometry>(
        &self,
        mut seated: Seated<G>,
        samples: impl Iterator<Item = u64>,
    ) -> Result<DuelTally, Error> {
        let (mut tally, mut fingerprints) = (DuelTally::default(), [Vec::new(), Vec::new()]);
        let seatings = self.seatings();
        for number in samples {
            let mut points = [0; 2];
            for white in 0..seatings {
                let (outcome, seating) = (self.game(&mut seated, white, number)?, &mut tally.seatings[white]);
                points[white] = outcome.half_points(Side::BOTH[white]);
                seating.results[outcome.half_points(Side::White)] += 1;
                seating.plies += seated.arena.game.played().len() as u64;
                fingerprints[white].push(seated.arena.game.fingerprint());
                seating.abandoned.watch(&seated.arena.game);
                if outcome.ending == Ending::Forfeit {
                    seating.forfeits[seated.arena.game.position().turn().index()] += 1;
                    seating.forfeit.offer(seated.arena.forfeit.take().unwrap_or_default());
                }
            }
            tally.pairs[points[0]][points[1]] += u64::from(seatings == 2);
        }
        for (seating, fingerprints) in tally.seatings.iter_mut().zip(fingerprints) {
            seating.distinct = Distinct::of(fingerprints);
        }
        Ok(tally)
    }
}
