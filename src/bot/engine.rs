//! A designer's own bot: a child process that speaks UCI.

use super::engine_option::EngineOption;
use super::process::Process;
use super::timeouts::Timeouts;
use super::{Bot, BotError, interrupt};
use crate::game::{Game, Move, Position};
use crate::input::{Fault, Source};
use crate::rules::Rules;
use crate::stats::Dice;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const CHESS960: &str = "UCI_Chess960";

/// A program, and the name by which `--bots` calls it. Only the person who runs evenmatch can make one.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(super) name: String,
    program: String,
    arguments: Vec<String>,
}

impl Engine {
    /// Reads `NAME=COMMAND`. The command is split at spaces and quotes, and no shell sees it.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let fault = |problem| {
            Source::new("--engine", text).whole().fault(problem, "write NAME=COMMAND, such as mine='python3 bot.py'")
        };
        let (name, command) = text.split_once('=').ok_or_else(|| fault("an engine needs a name and a command"))?;
        let name = name.trim().to_lowercase();
        if name.is_empty()
            || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            || super::BOT_NAMES.contains(&name.as_str())
        {
            return Err(fault("an engine's name is made of letters, digits, `-` and `_`, and is no built-in bot's"));
        }
        // On Windows a backslash separates folders, and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let mut words = shlex::split(&command)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| fault("this command is empty or has an open quote"))?;
        Ok(Self { name, program: words.remove(0), arguments: words })
    }

    fn cannot_start(&self, failure: &str) -> Fault {
        Fault::new(
            format!("cannot start `{}` for the bot `{}`: {failure}", self.program, self.name),
            "check the command given to --engine. The program must answer `uci` with `uciok` and `isready` with \
             `readyok`, and flush its output; if it is only slow, raise the bot's `timeout`",
        )
    }
}

/// An engine with its settings, and those of its processes that wait for another block of games.
pub(super) struct EnginePool {
    engine: Engine,
    /// What follows `go`.
    limits: String,
    /// `setoption` lines.
    options: String,
    /// What the user gave as `UCI_Chess960`. Otherwise the rules decide.
    chess960: Option<bool>,
    timeouts: Timeouts,
    idle: Mutex<Vec<Session>>,
}

struct Session {
    process: Process,
    /// Whether the engine announced the `Layouts` option.
    takes_layouts: bool,
    /// Whether it announced `UCI_Variant`, as Fairy-Stockfish does.
    has_variants: bool,
    /// The value of its `UCI_Chess960`, if it has that option.
    chess960: Option<bool>,
}

impl Session {
    fn text(&self, rules: &Rules, position: &Position, mv: Move) -> String {
        let own = [position.royals(position.turn()), position.side(position.turn())];
        match own.iter().find_map(|squares| squares.first()) {
            _ if self.takes_layouts => mv.text(rules, position),
            // Such an engine knows a pass only as a move of its king, or else of its first piece, that goes nowhere.
            Some(square) if mv.is_pass() && self.has_variants => format!("{square}{square}"),
            _ => mv.coordinates(rules, self.chess960 == Some(true)),
        }
    }

    /// The line that sets `UCI_Chess960`, if that is to change.
    fn choose_dialect(&mut self, is_chess960: bool) -> String {
        let changed = self.chess960.as_mut().filter(|current| **current != is_chess960);
        changed.map_or(String::new(), |current| {
            *current = is_chess960;
            format!("setoption name {CHESS960} value {is_chess960}\n")
        })
    }
}

impl EnginePool {
    /// Starts the program once, so that one which cannot start, or lacks an option, fails before any game.
    pub fn new(engine: &Engine, limits: String, settings: &[(&str, &str)], timeouts: Timeouts) -> Result<Self, Fault> {
        let fault = |failure: String| engine.cannot_start(&failure);
        let given = settings.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(CHESS960));
        let chess960 = given.map(|(_, value)| value.eq_ignore_ascii_case("true"));
        let mut pool =
            Self { engine: engine.clone(), limits, options: String::new(), chess960, timeouts, idle: Mutex::default() };
        let (process, listed) = pool.greet().map_err(fault)?;
        for (key, value) in settings {
            pool.options += &EngineOption::setting(&listed, &engine.name, key, value)?;
        }
        let session = pool.set_up(process, &listed).map_err(fault)?;
        Ok(Self { idle: Mutex::new(vec![session]), ..pool })
    }

    fn session(&self) -> Result<Session, String> {
        if let Some(session) = self.idle.lock().ok().and_then(|mut idle| idle.pop()) {
            return Ok(session);
        }
        interrupt::check().map_err(|stopped| stopped.to_string())?;
        let session = self.greet().and_then(|(process, listed)| self.set_up(process, &listed));
        session.inspect_err(|failure| {
            let failure = format!("one copy started, but each thread and each forfeit needs another, and {failure}");
            interrupt::abort(self.engine.cannot_start(&failure));
        })
    }

    /// A new process, and the options that it lists.
    fn greet(&self) -> Result<(Process, Vec<EngineOption>), String> {
        let mut process = Process::start(&self.engine.program, &self.engine.arguments)
            .map_err(|error| format!("it did not run: {error}"))?;
        let mut listed = Vec::new();
        let overhear = |line: &str| listed.extend(EngineOption::parse(line));
        process.ask("uci\n".to_owned(), "uciok", self.timeouts.for_start(), overhear)?;
        Ok((process, listed))
    }

    fn set_up(&self, mut process: Process, listed: &[EngineOption]) -> Result<Session, String> {
        process.ask(format!("{}isready\n", self.options), "readyok", self.timeouts.for_start(), |_| {})?;
        let lists = |name| listed.iter().any(|option| option.name == name);
        let chess960 = (lists(CHESS960) && !lists("Layouts")).then_some(self.chess960 == Some(true));
        Ok(Session { process, takes_layouts: lists("Layouts"), has_variants: lists("UCI_Variant"), chess960 })
    }

    /// Asks during a game, and learns from the time that it takes.
    fn ask(&self, session: &mut Session, lines: String, answer: &str, allowed: Duration) -> Result<String, String> {
        let began = Instant::now();
        let result = session.process.ask(lines, answer, allowed, |_| {});
        self.timeouts.note(Some(began.elapsed()).filter(|&taken| result.is_ok() || taken < allowed));
        result
    }
}

pub(super) struct EngineBot {
    pool: Arc<EnginePool>,
    session: Option<Session>,
    is_new_game: bool,
    /// The FEN of the start, or of the position after the last wave, of which the engine knows nothing.
    base: String,
    /// The moves since then, as the engine is told them.
    told: Vec<String>,
    /// How many of the game's moves those two cover.
    covered: usize,
}

impl EngineBot {
    pub fn new(pool: Arc<EnginePool>) -> Self {
        Self { pool, session: None, is_new_game: true, base: String::new(), told: Vec::new(), covered: 0 }
    }

    /// A failure drops the process, so that the next game gets a new one.
    fn ask(&mut self, game: &Game) -> Result<Move, String> {
        let mut session = self.session.take().map_or_else(|| self.pool.session(), Ok)?;
        let (rules, pool) = (game.rules(), &*self.pool);
        if std::mem::take(&mut self.is_new_game) {
            (self.base, self.told, self.covered) = (game.start().fen(rules), Vec::new(), 0);
            let dialect = session.choose_dialect(pool.chess960.unwrap_or(rules.settings.castles_to.is_some()));
            pool.ask(&mut session, dialect + "ucinewgame\nisready\n", "readyok", pool.timeouts.for_new_game())?;
        }
        for (position, mv) in game.turns().skip(std::mem::replace(&mut self.covered, game.played().len())) {
            let next = position.after(rules, mv);
            if next.waves().count() < position.waves().count() {
                (self.base, self.told) = (next.fen(rules), Vec::new());
            } else {
                self.told.push(session.text(rules, &position, mv));
            }
        }
        let moves = if self.told.is_empty() { String::new() } else { format!(" moves {}", self.told.join(" ")) };
        let (history, limits) = (format!("fen {}{moves}", self.base), &pool.limits);
        let question = if session.takes_layouts {
            let legal: Vec<_> = game.moves().iter().map(|mv| game.move_text(mv)).collect();
            let layout = game.position().layout(rules);
            format!("history {history}\nposition layout {layout}\ngo{limits} searchmoves {}\n", legal.join(" "))
        } else {
            format!("position {history}\ngo{limits}\n")
        };
        let answer = pool.ask(&mut session, question, "bestmove", pool.timeouts.for_move())?;
        let text: String = answer.split_whitespace().nth(1).unwrap_or_default().chars().take(400).collect();
        let mv = game
            .find_move(&text)
            .ok_or_else(|| format!("it played `{text}`, which is not legal in {}", game.position().text(rules)))?;
        self.session = Some(session);
        Ok(mv)
    }
}

impl Bot for EngineBot {
    fn new_game(&mut self) {
        self.is_new_game = true;
    }

    fn choose(&mut self, game: &Game, _: &mut Dice) -> Result<Move, BotError> {
        self.ask(game).map_err(BotError::Forfeit)
    }
}

impl Drop for EngineBot {
    fn drop(&mut self) {
        if let Ok(mut idle) = self.pool.idle.lock() {
            idle.extend(self.session.take());
        }
    }
}
