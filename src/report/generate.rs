//! New missions and puzzles.

use super::findings::{self, Finding, Severity};
use super::terminal::{paragraph, sections};
use super::{Cell, Table, board, cells, counted, listed, percent, row, span};
use crate::study::{GenerateSettings, Generated, Made, Puzzle, SKILL_GAIN, Shortfall, TOLERANCE};
use crate::{Error, Mission, Rules};

pub const TABLE: &str = "generate";
/// The boards that are drawn in the terminal.
const MOST_BOARDS: usize = 24;

pub struct Report<'a> {
    pub rules: &'a Rules,
    pub settings: &'a GenerateSettings,
    pub generated: &'a Generated,
}

fn status(shortfall: Option<Shortfall>) -> &'static str {
    shortfall.map_or("ok", |it| ["off the curve", "too hard for best play", "too quick", "luck decides"][it as usize])
}

fn points(rate: f64) -> String {
    format!("{:.0} points", 100.0 * rate)
}

impl Report<'_> {
    fn names(&self, mission: &Mission) -> Vec<Cell> {
        row![&mission.id, &mission.title, mission.goal_text(self.rules), self.settings.reference.name()]
    }

    pub fn table(&self) -> Table {
        let of_mission = |made: &Made| {
            let new = Vec::from_iter(made.newcomers.iter().map(|&(_, kind)| self.rules.piece(kind).name()));
            [
                self.names(&made.mission),
                row![Cell::Rate(made.wanted)],
                cells(made.rate, Cell::Rate),
                row![made.games],
                cells(made.strong, Cell::Rate),
                row![&made.weak.0],
                cells(made.weak.1, Cell::Rate),
                row![status(made.shortfall), new.join(", "), made.mission.start.text(self.rules)],
            ]
            .concat()
        };
        let of_puzzle = |Puzzle { mission, answer, rating, rate, games }: &Puzzle| {
            let rest = row![*games, answer, mission.start.text(self.rules)];
            [self.names(mission), cells(*rating, Cell::elo), cells(*rate, Cell::Rate), rest].concat()
        };
        match self.generated {
            Generated::Missions(all) => Table::new(
                TABLE,
                "mission,name,goal,bot,wanted,clear_rate,low,high,games,hard_rate,hard_low,hard_high,\
                 weak_bot,weak_rate,weak_low,weak_high,status,new_pieces,layout",
                all.iter().map(of_mission),
            ),
            Generated::Puzzles(all) => Table::new(
                TABLE,
                "mission,name,goal,bot,rating,rating_low,rating_high,clear_rate,low,high,games,answer,layout",
                all.iter().map(of_puzzle),
            ),
        }
    }

    fn shortfall(&self, made: &Made) -> Option<Finding> {
        let (rate, bot) = (|rate| span(rate, Cell::Rate, ""), self.settings.reference.name());
        let (reason, advice) = match made.shortfall? {
            Shortfall::OffCurve => (
                format!("`{bot}` clears it {}, and {} was wanted", rate(made.rate), percent(made.wanted)),
                match made.rate.value > made.wanted {
                    true => "Allow stronger `--opponent-pieces` or a stronger `--opponent`, or raise `--clears`.",
                    false => "Allow stronger `--player-pieces` or a weaker `--opponent`, or lower `--clears`.",
                },
            ),
            Shortfall::BeyondStrongBot => (
                format!("even `hard` clears it only {}", rate(made.strong)),
                "Raise `--clears`, or name a weaker bot in `--bots`.",
            ),
            Shortfall::TooQuick => {
                ("some games are over in two moves".to_owned(), "Allow other pieces, `--goals` or `--terrain`.")
            }
            Shortfall::LuckDecides => (
                format!(
                    "`{}` clears it {} and `hard` {}, so skill counts for little",
                    made.weak.0,
                    rate(made.weak.1),
                    rate(made.strong)
                ),
                "Allow other pieces or `--goals`, or a stronger `--opponent`.",
            ),
        };
        let text = format!("{} is the nearest that was found: {reason}.", made.mission.id);
        Some(Finding::new(Severity::Problem, text).advise(advice))
    }

    /// Why there are no more, and what to do.
    fn exhaustion(&self) -> (&'static str, &'static str) {
        match self.generated {
            Generated::Missions(_) => (
                "layout was found that has no flaw, is not won in two moves, and differs enough from the others",
                "allow more pieces, goals or terrain",
            ),
            Generated::Puzzles(_) => (
                "position was found with one winning first move that a short proof confirms and that the bot can find",
                "give --puzzles fewer moves, or allow other pieces or goals",
            ),
        }
    }

    /// For a run that made nothing.
    pub fn refusal(&self) -> Error {
        let (reason, remedy) = self.exhaustion();
        Error::input(format!("no {reason}"), remedy)
    }

    pub fn findings(&self) -> Vec<Finding> {
        let (count, asked) = (self.generated.missions().len(), self.settings.count);
        let (reason, remedy) = self.exhaustion();
        let short = format!("Only {count} of {asked} could be made: no further {reason}. For more, {remedy}.");
        let mut findings = Vec::from_iter((count < asked).then(|| Finding::new(Severity::Problem, short)));
        let summary = match self.generated {
            Generated::Puzzles(_) => {
                "In each puzzle, `solve` proves that exactly one first move wins in time. A rating \
                                      is the skill of the `human` that solves it half of the time."
                    .to_owned()
            }
            Generated::Missions(all) => {
                findings.extend(all.iter().filter_map(|made| self.shortfall(made)));
                let good = all.iter().filter(|made| made.shortfall.is_none()).count();
                let tests = [
                    format!(
                        "`{}` clears each within {} of its place on the curve",
                        self.settings.reference.name(),
                        points(TOLERANCE)
                    ),
                    "`hard` at least half of the time".to_owned(),
                    format!("weak bots at least {} less often than `hard`", points(SKILL_GAIN)),
                ];
                let share = format!("{good} of {} passed on fresh games", counted(count as u64, "mission"));
                if good > 0 { format!("{share}: {}.", listed(tests)) } else { share + "." }
            }
        };
        findings.push(Finding::new(Severity::Note, summary));
        findings
    }

    /// A run that was stopped has no findings.
    pub fn text(&self, is_whole: bool) -> String {
        let (rules, missions) = (self.rules, self.generated.missions());
        let caption = |mission: &Mission| String::from_iter(mission.id.chars().take(board::column(rules) - 2));
        let picture = |mission: &&Mission| format!("{}\n{}", caption(mission), board::position(rules, &mission.start));
        let rows = missions[..missions.len().min(MOST_BOARDS)].chunks(board::across(rules));
        let boards = rows.map(|row| board::side_by_side(rules, row.iter().map(picture)));
        let key = missions
            .first()
            .map(|mission| format!("White's pieces are capitals. The player is {}.", mission.objective.player));
        let view = self.table().view(match self.generated {
            Generated::Missions(_) => "mission,goal,wanted,clears=clear_rate,low..high",
            Generated::Puzzles(_) => "mission,goal,rating,rating_low..rating_high,answer",
        });
        let findings = if is_whole { findings::text(&self.findings()) } else { String::new() };
        sections(boards.chain(key.map(|key| paragraph("", &key))).chain([view.text(), findings]))
    }
}
