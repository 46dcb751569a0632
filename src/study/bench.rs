//! A fixed piece of work, to time a machine and to tell whether a change of code changed play.

use super::attempts::Attempts;
use super::duel::{Duel, USUAL_OPENING};
use super::id::{GameId, Origin};
use super::pieces::replay_survey;
use crate::board::{Bitboard, Geometry, Side, on_geometry};
use crate::bot::Searcher;
use crate::game::{Goal, Objective, perft};
use crate::identity::Identity;
use crate::runner::{Arena, digest};
use crate::{Dice, Error, Game, Player, Position, Rules, Runner};
use std::time::{Duration, Instant};

/// A chess army against four full ranks, for the rules that have no start of their own.
const FORTY_EIGHT_PIECES: &str = "dzacdazd/zzzzzzzz/ssssssss/ssssssss/8/8/PPPPPPPP/RNBQKBNR w";
/// Each rule set, and a depth at which its perft is long enough to time.
const RULE_SETS: [(&str, u8); 5] = [("zombies", 5), ("chess", 5), ("checkers", 8), ("russian", 8), ("brazilian", 8)];
const GAMES: [(&str, u64); 4] = [("random", 1000), ("easy", 1000), ("good", 200), ("casual", 4)];
const SKIRMISH: &str = "w,Rwa1,Kwe1,Nwg1,Pwc2,Pwe2,Pwf2,*d4,Sbb6,Sbf6,Zbe7,Dbb8,Cbh8";
const MATCHES: [[&str; 2]; 3] =
    [["hard", "novice"], ["skilled", "good:blunder=0.3"], ["mcts:playouts=20", "search:nodes=200:blind=0.2"]];
const SEARCH: &str = "search:nodes=5000";
const SEARCHED_PLIES: u16 = 80;

/// One timed part of the work.
#[derive(Clone, Debug)]
pub struct Lap {
    pub rules: &'static str,
    pub work: &'static str,
    pub count: u64,
    /// What `count` counts.
    pub unit: &'static str,
    pub time: Duration,
    /// Of the games that were played.
    fingerprint: u64,
}

#[derive(Clone, Debug)]
pub struct Bench {
    pub laps: Vec<Lap>,
    /// Depends on every move played and every node searched, and on no time.
    pub signature: String,
}

/// Counts moves, plays games and searches under every built-in rule set, on this thread and without a store.
pub fn bench() -> Result<Bench, Error> {
    let mut laps = Vec::new();
    for (name, depth) in RULE_SETS {
        let rules = &Rules::load(name)?;
        let start = Position::start(rules).or_else(|_| Position::parse(rules, FORTY_EIGHT_PIECES))?;
        let mut lap = |work, unit, run: &dyn Fn() -> Result<(u64, u64), Error>| {
            let began = Instant::now();
            let (count, fingerprint) = run()?;
            laps.push(Lap { rules: name, work, count, unit, time: began.elapsed(), fingerprint });
            Ok::<_, Error>(())
        };
        lap("perft", "leaves", &|| Ok((perft(rules, &start, depth)?, 0)))?;
        for (bot, games) in GAMES {
            lap(bot, "plies", &|| play(rules, start, bot, games))?;
        }
        let searcher = Player::parse(SEARCH, rules)?;
        lap("search", "nodes", &|| on_geometry!(rules.fastest(), |rules| search(rules, start.on(), &searcher)))?;
    }
    let results = laps.iter().flat_map(|lap| [lap.count, lap.fingerprint]).chain(named_games()?);
    let results = Identity::of("bench").each("result", results).text();
    Ok(Bench { signature: digest(&[&results]).to_hex()[..16].to_owned(), laps })
}

/// Games as their ids replay them. They bring in what the laps leave out: seeds, goals, openings, random armies,
/// the other bots and a large board.
fn named_games() -> Result<Vec<u64>, Error> {
    let (mut fingerprints, seed) = (Vec::new(), Runner::DEFAULT_SEED);
    for changes in ["board.files = 8", "board = { files = 9, ranks = 10 }", "game.no_moves = 'win'"] {
        let rules = &Rules::parse(&format!("extends = 'zombies'\n{changes}"))?;
        let start = Position::parse(rules, SKIRMISH)?;
        let (dame, far_side) = (rules.kind_named("dame")?, Bitboard::rank(7) & rules.squares());
        for [first, second] in MATCHES {
            let players = [&Player::parse(first, rules)?, &Player::parse(second, rules)?];
            for goal in [Goal::Survive, Goal::Capture(dame), Goal::Reach(far_side, Some(rules.kind_named("king")?))] {
                let objective = Objective { move_limit: Some(8), ..Objective::new(Side::White, goal) };
                let attempts = Attempts { rules, starts: vec![start].into(), pools: &[], objective, players, seed };
                fingerprints.push(attempts.replay(0)?.fingerprint());
            }
        }
        let players = [&Player::parse("good", rules)?, &Player::parse("easy", rules)?];
        let searcher = &Player::parse("search:nodes=100", rules)?;
        for (players, opening) in [(players, USUAL_OPENING), ([searcher; 2], 0)] {
            let duel = Duel { rules, start: &start, players, opening, is_broad: opening == 0, seed };
            fingerprints.push(duel.replay(0)?.fingerprint());
        }
        if let Some(id) = GameId::new(Origin::Survey, String::new(), players, seed, 0) {
            fingerprints.extend(replay_survey(rules, players, &id)?.map(|(game, _)| game.fingerprint()));
        }
    }
    Ok(fingerprints)
}

fn play(rules: &Rules, start: Position, bot: &str, games: u64) -> Result<(u64, u64), Error> {
    let player = Player::parse(bot, rules)?;
    on_geometry!(Arena::fastest(rules, start, None, [&player; 2])?, |mut arena| {
        let start = start.on();
        (0..games).try_fold((0, 0), |(plies, fingerprint), number| {
            arena.play(start, Side::White, Dice::new(number))?;
            Ok((plies + arena.game.played().len() as u64, fingerprint ^ arena.game.fingerprint()))
        })
    })
}

fn search<G: Geometry>(rules: &Rules<G>, start: Position<G>, player: &Player) -> Result<(u64, u64), Error> {
    let (mut game, mut dice, mut nodes) = (Game::new(rules, start, None)?, Dice::new(0), 0);
    if let Some(settings) = player.search_settings() {
        let mut search = Searcher::new(&game, settings.clone());
        while game.outcome().is_none() && game.position().ply() < SEARCHED_PLIES {
            let finding = search.find(&game, &mut dice)?;
            nodes += finding.nodes;
            game.play_unchecked(finding.best)?;
        }
    }
    Ok((nodes, game.fingerprint()))
}
