//! A designer's own bot: a child process that speaks UCI.

use super::process::Process;
use super::{Bot, BotError};
use crate::game::{Game, Move};
use crate::input::{Fault, Source};
use crate::stats::Dice;
use std::sync::{Arc, Mutex};
use std::time::Duration;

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
    patience: Duration,
    idle: Mutex<Vec<Session>>,
}

struct Session {
    process: Process,
    /// Whether the engine announced the `Layouts` option.
    takes_layouts: bool,
}

impl Stable {
    /// Fails if the program cannot be started at all.
    pub fn new(engine: &Engine, limits: String, options: String, patience: Duration) -> Result<Self, Fault> {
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
        // Loading may take longer than a move.
        process.ask("uci\n".to_owned(), "uciok", self.patience * 3, |line| {
            takes_layouts |= line.starts_with("option name Layouts ")
        })?;
        process.ask(format!("{}isready\n", self.options), "readyok", self.patience * 3, |_| {})?;
        Ok(Session { process, takes_layouts })
    }
}

pub(super) struct EngineBot {
    stable: Arc<Stable>,
    session: Option<Session>,
    is_new_game: bool,
}

impl EngineBot {
    pub fn new(stable: Arc<Stable>) -> Self {
        Self { stable, session: None, is_new_game: true }
    }

    /// A failure drops the process, so that the next game gets a new one.
    fn ask(&mut self, game: &Game) -> Result<Move, String> {
        let session = self.session.take().map_or_else(|| self.stable.session(), Ok)?;
        let (rules, Stable { limits, patience, .. }) = (game.rules(), &*self.stable);
        if std::mem::take(&mut self.is_new_game) {
            session.process.ask("ucinewgame\nisready\n".to_owned(), "readyok", *patience, |_| {})?;
        }
        let question = if session.takes_layouts {
            let legal: Vec<_> = game.moves().iter().map(|mv| game.move_text(mv)).collect();
            format!("position layout {}\ngo{limits} searchmoves {}\n", game.position().layout(rules), legal.join(" "))
        } else {
            let played: String = game.played().iter().map(|mv| format!(" {}", mv.coordinates(rules))).collect();
            format!(
                "position fen {}{}{played}\ngo{limits}\n",
                game.start().fen(rules),
                if played.is_empty() { "" } else { " moves" }
            )
        };
        let answer = session.process.ask(question, "bestmove", *patience, |_| {})?;
        let text: String = answer.split_whitespace().nth(1).unwrap_or_default().chars().take(400).collect();
        let mv = game
            .find_move(&text)
            .ok_or(format!("it played `{text}`, which is not legal in {}", game.position().text(rules)))?;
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
