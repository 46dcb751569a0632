//! The command `play`.

use super::Exit;
use super::console::deliver;
use super::input::{Loaded, Subject};
use crate::board::Square;
use crate::bot::Engine;
use crate::input::{Source, printable};
use crate::mission::Lookup;
use crate::report::sitting as shown;
use crate::report::terminal::paragraph;
use crate::study::Sitting;
use crate::{Campaign, Error, Player, Runner};
use std::io::{BufRead, IsTerminal, Read};

/// The rest of a longer line is passed over.
const LONGEST_LINE: u64 = 4096;

#[derive(clap::Args)]
#[command(after_help = format!("At the prompt:
{}
Examples:
  evenmatch play my-game --mission 2-the-ford
  evenmatch play --rules chess --opponent casual", textwrap::indent(shown::HELP, "  ")))]
pub struct Args {
    /// The mission to begin with, by its id, name or number [default: the first]
    #[arg(long, value_name = "NAME")]
    mission: Option<String>,
    /// The bot to play against, in place of each mission's own
    #[arg(long, value_name = "BOT")]
    opponent: Option<String>,
    /// Name a UCI program of your own, for use in --opponent
    #[arg(long, value_name = "NAME=COMMAND", requires = "opponent")]
    engine: Option<String>,
    /// The same seed and moves get the same replies
    #[arg(long, value_name = "N", default_value_t = Runner::DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    subject: Subject,
}

/// A campaign, and the mission of it that is on the board.
struct Tour<'c> {
    campaign: &'c Campaign,
    opponent: Option<Player>,
    seed: u64,
    index: usize,
    sitting: Sitting<'c>,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let Loaded { campaign, heading } = args.subject.load()?;
    let engine = args.engine.as_deref().map(Engine::parse).transpose()?;
    let opponent = args.opponent.as_deref().map(|name| {
        let player = Player::parse_among(name, &campaign.rules, engine.as_slice());
        player.map_err(|fault| fault.at(Source::new("--opponent", name).whole()))
    });
    let index = args.mission.as_deref().map_or(Ok(0), |name| {
        Lookup::new(&campaign.missions).find(name).map_err(|fault| fault.at(Source::new("--mission", name).whole()))
    })?;
    let mut tour = Tour::at(&campaign, index, opponent.transpose()?, args.seed)?;
    let usage = "Type a move, or hint, undo, next, help or quit.";
    let mut text = paragraph("", &format!("{heading} {usage}")) + "\n" + &tour.overview(0);
    // A terminal shows what is typed. Piped input is shown too, so that the output reads the same.
    let echoes = !std::io::stdin().is_terminal();
    while deliver(text + "> ")? {
        let Some(line) = next_line()? else { return deliver("\n").map(|_| Exit::Done) };
        text = if echoes { printable(&line) + "\n" } else { String::new() };
        match tour.answer(&line)? {
            Some(answer) => text += &answer,
            None => return deliver(text).map(|_| Exit::Done),
        }
    }
    Ok(Exit::Done)
}

fn next_line() -> Result<Option<String>, Error> {
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    let failed = |error| Error::input(format!("cannot read the input: {error}"), "type moves, or pipe them in");
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(failed)? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n').map_err(failed)?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
}

impl<'c> Tour<'c> {
    fn at(campaign: &'c Campaign, index: usize, opponent: Option<Player>, seed: u64) -> Result<Self, Error> {
        let (rules, mission) = (&campaign.rules, &campaign.missions[index]);
        let player = opponent.clone().map_or_else(|| Player::parse(&mission.opponent, rules), Ok)?;
        Ok(Self { sitting: Sitting::new(rules, mission, player, seed)?, campaign, opponent, seed, index })
    }

    fn overview(&self, first_ply: usize) -> String {
        shown::briefing(&self.sitting) + &shown::scene(&self.sitting, first_ply)
    }

    fn go_to(&mut self, index: usize) -> Result<String, Error> {
        *self = Self::at(self.campaign, index, self.opponent.clone(), self.seed)?;
        Ok(self.overview(0))
    }

    /// Does what a line asks, and says what came of it. There is no answer to `quit`.
    fn answer(&mut self, line: &str) -> Result<Option<String>, Error> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (sitting, missions) = (&mut self.sitting, &self.campaign.missions);
        let (plies, is_over) = (sitting.game.played().len(), sitting.game.outcome().is_some());
        Ok(Some(match word.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(None),
            word if word.is_empty() || word.starts_with('#') => String::new(),
            "help" | "?" => shown::HELP.to_owned(),
            "board" | "goal" => self.overview(plies),
            "layout" => shown::layout(&sitting.game),
            "undo" | "u" | "back" => match sitting.undo()? {
                true => "Your last move is taken back.\n".to_owned() + &shown::scene(sitting, plies),
                false => "There is no move to take back.\n".to_owned(),
            },
            "restart" => sitting.restart().map(|()| shown::scene(sitting, 0))?,
            "next" if self.index + 1 == missions.len() => "This is the last mission.\n".to_owned(),
            "next" => self.go_to(self.index + 1)?,
            "mission" => match Lookup::new(missions).find(rest.trim()) {
                Ok(index) => self.go_to(index)?,
                Err(fault) => format!("{fault}\n"),
            },
            "hint" | "h" => {
                sitting.hint()?.map_or_else(|| shown::status(sitting), |hint| shown::hint(&sitting.game, hint))
            }
            _ if is_over => shown::status(sitting),
            "moves" | "m" => shown::moves(&sitting.game, Square::parse(rest)),
            _ => match sitting.game.moves_like(line).as_slice() {
                &[mv] => {
                    sitting.play(mv);
                    shown::scene(sitting, plies)
                }
                fitting => shown::refusal(&sitting.game, line, fitting.to_vec()),
            },
        }))
    }
}
