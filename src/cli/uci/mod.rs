//! Our bots as an engine, for chess tools and for `--engine`.

mod claims;
mod inbox;
mod limits;
mod position;

use super::Exit;
use super::console::print;
use super::input::RuleOptions;
use crate::bot::{DEEPEST, Finding, Search, SearchSettings};
use crate::game::perft;
use crate::input::printable;
use crate::rules::Patch;
use crate::{Bot, Dice, Error, Game, Move, Player, Rules, Runner};
use inbox::Inbox;
use limits::Limits;
use std::cell::RefCell;
use std::time::{Duration, Instant};

/// What a bare `go` searches.
const USUAL_NODES: u64 = 30_000;
const DEEPEST_PERFT: u8 = 20;
/// Early lines of `info` are printed together, since each write wakes the reader.
const SILENCE: Duration = Duration::from_millis(20);
/// A game that the side to move has lost, drawn or won. The protocol has no word for the last.
const FINAL_SCORES: [&str; 3] = ["mate 0", "cp 0", "cp 30000"];

#[derive(clap::Args)]
#[command(after_help = "It reads UCI commands from standard input. The rules are chess unless --rules names others.

Example:
  printf 'position startpos moves e2e4\\ngo nodes 5000\\n' | evenmatch uci")]
pub struct Args {
    /// The bot that plays; `go` can lower its limits [default: a search limited by `go` alone]
    #[arg(long, value_name = "B")]
    bot: Option<String>,
    /// The same commands and seed give the same moves, unless time limits the search
    #[arg(long, value_name = "N", default_value_t = Runner::DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    rules: RuleOptions,
}

enum Brain {
    /// With the limits that it has before `go` adds any.
    Search(Box<Search>, SearchSettings),
    Other(Box<dyn Bot>),
}

struct Session<'r> {
    /// Without and with `UCI_Chess960`.
    rule_sets: [&'r Rules; 2],
    is_chess960: bool,
    inbox: &'r RefCell<Inbox>,
    player: Option<Player>,
    dice: Dice,
    game: Option<Game<'r>>,
    /// The game that a `history` line told, for the layout that follows it.
    history: Option<Game<'r>>,
    speaks_layouts: bool,
    brain: Option<Brain>,
}

pub fn run(mut args: Args) -> Result<Exit, Error> {
    args.rules.rules.get_or_insert_with(|| "chess".to_owned());
    let rules = &args.rules.load()?;
    let player = args.bot.as_ref().map(|name| Player::parse(name, rules)).transpose()?;
    let (inbox, game) = (&RefCell::new(Inbox::open()), position::read(rules, &["startpos"]).ok());
    let dice = Dice::new(args.seed);
    let shuffled = for_chess960(rules);
    let mut session = Session {
        rule_sets: [rules, shuffled.as_ref().unwrap_or(rules)],
        is_chess960: false,
        inbox,
        player,
        dice,
        game,
        history: None,
        speaks_layouts: false,
        brain: None,
    };
    loop {
        let line = inbox.borrow_mut().next().unwrap_or_else(|| "quit".to_owned());
        let words: Vec<_> = line.split_whitespace().collect();
        match words.first() {
            Some(&"quit") => return Ok(Exit::Done),
            _ => session.obey(&words).or_else(|error| complain(&error))?,
        }
    }
}

/// Rules that castle as chess does, with the royal and its partners free to start on any files.
fn for_chess960(rules: &Rules) -> Option<Rules> {
    let is_like_chess = rules.settings.castling && rules.settings.castles_to.is_none() && rules.size.files == 8;
    is_like_chess.then(|| rules.with(Patch::setting("game.castles_to=c1 g1").ok()?).ok())?
}

fn complain(error: &Error) -> Result<(), Error> {
    error.to_string().lines().try_for_each(|line| print(format!("info string {}\n", printable(line))))
}

impl<'r> Session<'r> {
    fn rules(&self) -> &'r Rules {
        self.rule_sets[usize::from(self.is_chess960)]
    }

    /// Unknown commands and options are ignored, as the protocol asks.
    fn obey(&mut self, words: &[&str]) -> Result<(), Error> {
        match words {
            ["uci"] => print(format!(
                "id name evenmatch {}\nid author the evenmatch authors\noption name Layouts type check default true\n\
                 option name UCI_Chess960 type check default false\n\
                 option name Bot type string default {}\nuciok\n",
                env!("CARGO_PKG_VERSION"),
                self.player.as_ref().map_or("<empty>", Player::name),
            ))?,
            ["isready"] => {
                // A learner studies now, and not on the clock.
                self.player.iter().for_each(|player| drop(player.prepared(self.rules())));
                print("readyok\n")?;
            }
            ["ucinewgame"] => self.brain = None,
            ["setoption", "name", option, "value", name @ ..] if option.eq_ignore_ascii_case("bot") => {
                let name = Some(name.concat()).filter(|name| !name.is_empty() && name != "<empty>");
                (self.player, self.brain) = (name.map(|name| Player::parse(&name, self.rules())).transpose()?, None);
            }
            ["setoption", "name", option, "value", value] if option.eq_ignore_ascii_case("uci_chess960") => {
                (self.is_chess960, self.brain) = (value.eq_ignore_ascii_case("true"), None);
            }
            ["history", told @ ..] => self.history = Some(position::read(self.rules(), told)?),
            ["position", told @ ..] => {
                let (earlier, history) = (self.game.take(), self.history.take());
                self.speaks_layouts = told.first() == Some(&"layout");
                let game = match (told, history) {
                    (["layout", layout], Some(game)) if game.position().layout(self.rules()) == *layout => game,
                    _ => position::read(self.rules(), told)?,
                };
                // A bot is made for the terrain of its game.
                let terrain = |game: &Game| (game.start().walls(), game.start().water(), game.start().mud());
                self.brain.take_if(|_| earlier.is_none_or(|earlier| terrain(&earlier) != terrain(&game)));
                self.game = Some(game);
            }
            ["go", "perft", depth] => print(self.count_moves(depth)?)?,
            ["go", limits @ ..] => {
                let mut unsaid = String::new();
                let answer = self.go(limits, &mut unsaid).or_else(|error| complain(&error).map(|()| None))?;
                if limits::is_endless(limits) {
                    print(std::mem::take(&mut unsaid))?;
                    self.inbox.borrow_mut().await_stop();
                }
                // The caller may know of waves, which keep a game going that looks finished from here.
                let offered = limits::searchmoves(limits).next().filter(|_| self.speaks_layouts);
                print(format!("{unsaid}bestmove {}\n", answer.as_deref().or(offered).unwrap_or("0000")))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether coordinates are those of Chess960, unless none are used.
    fn dialect(&self) -> Option<bool> {
        (!self.speaks_layouts).then_some(self.is_chess960)
    }

    /// Each legal move with the number of lines that start with it, and their sum.
    fn count_moves(&self, depth: &str) -> Result<String, Error> {
        let faulty = || Error::input(format!("`{depth}` is no depth"), format!("give one from 1 to {DEEPEST_PERFT}"));
        let depth: u8 = depth.parse().ok().filter(|depth| (1..=DEEPEST_PERFT).contains(depth)).ok_or_else(faulty)?;
        let (mut lines, mut total) = (String::new(), 0);
        for (game, mv) in self.game.iter().flat_map(|game| game.moves().iter().map(move |mv| (game, mv))) {
            let count = perft(game.rules(), &game.position().after(game.rules(), mv), depth - 1)?;
            lines += &format!("{}: {count}\n", move_text(game, mv, self.dialect()));
            total += count;
        }
        Ok(format!("{lines}\nNodes searched: {total}\n"))
    }

    /// Finds a move. `unsaid` gets the lines of `info` that are still to be printed.
    fn go(&mut self, words: &[&str], unsaid: &mut String) -> Result<Option<String>, Error> {
        let Some(game) = &self.game else { return Ok(None) };
        if let Some(outcome) = game.outcome() {
            *unsaid += &format!("info depth 0 score {}\n", FINAL_SCORES[outcome.half_points(game.position().turn())]);
            return Ok(None);
        }
        let (limits, began, inbox) = (Limits::read(words, game), Instant::now(), self.inbox);
        let dialect = self.dialect();
        let text = |mv| move_text(game, mv, dialect);
        let searching =
            |settings: &SearchSettings| Brain::Search(Box::new(Search::new(game, settings.clone())), settings.clone());
        let brain = self.brain.get_or_insert_with(|| match &self.player {
            Some(player) => player
                .prepared(game.rules())
                .search_settings()
                .map_or_else(|| Brain::Other(player.bot(game)), searching),
            None => searching(&SearchSettings::PLAIN),
        });
        let best = match brain {
            Brain::Search(search, own) => {
                let usual = (limits.is_empty() && self.player.is_none()).then_some(USUAL_NODES);
                let depth = limits.depth.map(|depth| depth.clamp(1, DEEPEST.into()) as u8);
                search.settings.nodes = [own.nodes, limits.nodes, usual].into_iter().flatten().min();
                search.settings.depth = own.depth.into_iter().chain(depth).min();
                let halts = || {
                    limits.time.is_some_and(|time| began.elapsed() >= time)
                        || inbox.borrow_mut().says_stop(limits.is_endless)
                };
                let mut tell = |finding: &Finding| {
                    *unsaid += &info(finding, began, &text(finding.best));
                    if began.elapsed() > SILENCE {
                        // A failure shows again when the move is printed.
                        let _ = print(std::mem::take(unsaid));
                    }
                };
                let finding = claims::search_with_quiet_limit(search, game, |search, game| {
                    search.think(game, &mut self.dice, &limits.moves, DEEPEST, &halts, &mut tell)
                })?;
                *unsaid += &info(&finding, began, &text(finding.best));
                finding.best
            }
            Brain::Other(bot) => choose_among(bot.as_mut(), game, &limits.moves, &mut self.dice)?,
        };
        Ok(Some(text(best)))
    }
}

/// The move's coordinates, if the caller speaks them and they fit no other move.
fn move_text(game: &Game, mv: Move, is_chess960: Option<bool>) -> String {
    let coordinates = is_chess960.map(|is_chess960| mv.coordinates(game.rules(), is_chess960));
    coordinates.filter(|text| game.find_move(text) == Some(mv)).unwrap_or_else(|| game.move_text(mv))
}

fn choose_among(bot: &mut dyn Bot, game: &Game, allowed: &[Move], dice: &mut Dice) -> Result<Move, Error> {
    let scores = bot.scores(game, dice).map_err(|error| Error::input(error.to_string(), "give another position"))?;
    let mut scored: Vec<_> =
        game.moves().iter().zip(scores).filter(|(mv, _)| allowed.is_empty() || allowed.contains(mv)).collect();
    dice.shuffle(&mut scored);
    Ok(scored.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0)
}

fn info(finding: &Finding, began: Instant, best: &str) -> String {
    let (Finding { depth, nodes, score, .. }, time) = (finding, began.elapsed());
    let score =
        finding.plies_to_win().map_or(format!("cp {score}"), |plies| format!("mate {}", (plies + plies.signum()) / 2));
    let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
    format!("info depth {depth} score {score} nodes {nodes} nps {speed} time {} pv {best}\n", time.as_millis())
}
