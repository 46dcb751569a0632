//! A designer's own bot: a child process that speaks UCI.

use super::patience::Patience;
use super::process::Process;
use super::{Bot, BotError};
use crate::game::{Game, Move};
use crate::input::{Fault, Source};
use crate::stats::Dice;
use std::sync::{Arc, Mutex};
use std::time::Instant;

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
}

/// An engine with its settings, and those of its processes that wait for another block of games.
pub(super) struct Stable {
    engine: Engine,
    /// What follows `go`.
    limits: String,
    /// `setoption` lines.
    options: String,
    patience: Patience,
    idle: Mutex<Vec<Session>>,
}

struct Session {
    process: Process,
    /// Whether the engine announced the `Layouts` option.
    takes_layouts: bool,
}

impl Stable {
    /// Fails if the program cannot be started at all.
    pub fn new(engine: &Engine, limits: String, options: String, patience: Patience) -> Result<Self, Fault> {
        Process::start(&engine.program, &engine.arguments).map_err(|error| {
            Fault::new(
                format!("cannot start `{}` for the bot `{}`: {error}", engine.program, engine.name),
                "check the command given to --engine",
            )
        })?;
        Ok(Self { engine: engine.clone(), limits, options, patience, idle: Mutex::default() })
    }

    fn session(&self) -> Result<Session, &'static str> {
        if let Some(session) = self.idle.lock().ok().and_then(|mut idle| idle.pop()) {
            return Ok(session);
        }
        let process = Process::start(&self.engine.program, &self.engine.arguments).map_err(|_| "it did not start")?;
        let mut takes_layouts = false;
        self.ask(&process, "uci\n".to_owned(), "uciok", |line| {
            takes_layouts |= line.starts_with("option name Layouts ")
        })?;
        self.ask(&process, format!("{}isready\n", self.options), "readyok", |_| {})?;
        Ok(Session { process, takes_layouts })
    }

    fn ask(
        &self,
        process: &Process,
        lines: String,
        answer: &str,
        overhear: impl FnMut(&str),
    ) -> Result<String, &'static str> {
        // Loading may take longer than a move.
        let (began, allowed) = (Instant::now(), self.patience.allowed(answer != "bestmove"));
        let result = process.ask(lines, answer, allowed, overhear);
        self.patience.note(Some(began.elapsed()).filter(|&taken| taken < allowed));
        result
    }
}

pub(super) struct EngineBot {
    stable: Arc<Stable>,
    session: Option<Session>,
    is_new_game: bool,
    /// The moves so far, as the engine is told them.
    told: Vec<String>,
}

impl EngineBot {
    pub fn new(stable: Arc<Stable>) -> Self {
        Self { stable, session: None, is_new_game: true, told: Vec::new() }
    }

    /// A failure drops the process, so that the next game gets a new one.
    fn ask(&mut self, game: &Game) -> Result<Move, String> {
        let session = self.session.take().map_or_else(|| self.stable.session(), Ok)?;
        let (rules, stable) = (game.rules(), &*self.stable);
        if std::mem::take(&mut self.is_new_game) {
            self.told.clear();
            stable.ask(&session.process, "ucinewgame\nisready\n".to_owned(), "readyok", |_| {})?;
        }
        for (position, mv) in game.turns().skip(self.told.len()) {
            self.told.push(if session.takes_layouts { mv.text(rules, &position) } else { mv.coordinates(rules) });
        }
        let moves = if self.told.is_empty() { String::new() } else { format!(" moves {}", self.told.join(" ")) };
        let (history, limits) = (format!("fen {}{moves}", game.start().fen(rules)), &stable.limits);
        let question = if session.takes_layouts {
            let legal: Vec<_> = game.moves().iter().map(|mv| game.move_text(mv)).collect();
            let layout = game.position().layout(rules);
            format!("history {history}\nposition layout {layout}\ngo{limits} searchmoves {}\n", legal.join(" "))
        } else {
            format!("position {history}\ngo{limits}\n")
        };
        let answer = stable.ask(&session.process, question, "bestmove", |_| {})?;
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
        if let Ok(mut idle) = self.stable.idle.lock() {
            idle.extend(self.session.take());
        }
    }
}
