use super::console::warn;
use super::input::Loaded;
use super::pieces::Band;
use super::play::{Play, Study, unfinished};
use super::report_folder::ReportFolder;
use super::{Command, Exit, battle, impact, missions, pieces, sides};
use crate::report::{Invocation, Report, Table, counted, grouped, html, invocation};
use crate::report::{missions::summary, terminal::sections};
use crate::study::{self, BattleSettings, Diagnosis, Difficulty, Impact, Options, RECORD_FILE, Record};
use crate::{Error, Runner};
use clap::Parser;
use std::path::Path;

#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "Examples:
  evenmatch report
  evenmatch report my-game --effort quick --set pieces.cube.max_captures=2
  evenmatch report --rules my-two-player-game.toml
  evenmatch report reports/previous/run.json --out again

Without --out, the files go to reports/latest, and the report that was there becomes reports/previous."
)]
pub struct Args {
    #[command(flatten)]
    band: Band,
    #[command(flatten)]
    study: Study,
}

/// Every file of a report.
fn file_names() -> Vec<String> {
    let tables = missions::TABLES.iter().chain(&battle::TABLES).chain(&pieces::TABLES).chain(&impact::TABLES);
    let tables = tables.chain(&sides::TABLES);
    tables.map(|table| Table::file_name(table)).chain([html::FILE, RECORD_FILE].map(String::from)).collect()
}

impl Args {
    /// If PATH is a `run.json`, this reads the command line again with that run's options in front, so that the user's win.
    pub fn with_recorded_options(self) -> Result<Self, Error> {
        let Some(record) = self.study.subject.record()? else { return Ok(self) };
        let mut words: Vec<_> = std::env::args_os().collect();
        words.splice(2..2, record.options.given().into_iter().map(|(name, value)| format!("{name}={value}").into()));
        let Command::Report(again) = Command::parse_from(words) else { return Ok(self) };
        Ok(Self { study: Study { subject: self.study.subject, ..again.study }, ..again })
    }

    fn options(&self) -> Options {
        let Play { seed, bots, opponent, games, .. } = self.study.play.clone();
        let effort = self.study.play.named_effort();
        Options { seed, effort, bots, opponent, games, precision: self.study.precision, band: self.band.band }
    }

    fn invocation(&self, out: &ReportFolder) -> Invocation {
        let mut invocation = self.study.invocation();
        // A record that this run replaces is no longer there for the next command, and the new one has its rules.
        if self.study.subject.path.as_deref().is_some_and(|path| Record::is_one(path) && out.holds(path)) {
            invocation.path = Some(out.folder.path.join(RECORD_FILE).display().to_string());
            invocation.rules.clear();
        }
        Invocation { band: self.band.band, keeps_previous: out.keeps_previous(), ..invocation }
    }

    /// The command, without the options that change no result.
    fn command(&self) -> String {
        let Invocation { path, rules, .. } = self.study.invocation();
        invocation::command("report", path, &[rules, self.options().given().into_iter().collect()].concat())
    }
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let Loaded { campaign, heading } = args.study.with_opponent(args.study.subject.load()?)?;
    let (rules, effort, amount) = (&campaign.rules, args.study.play.effort, args.study.amount());
    let (play, is_two_player) = (&args.study.play, campaign.is_two_player());
    let usual = |bots| if is_two_player { sides::SUPPORTING_BOTS } else { bots };
    let fighters = play.players(rules, usual(battle::default_bots(effort)))?;
    let holders = pieces::holders(play, rules, usual(pieces::default_bots(effort)))?;
    let players = match is_two_player {
        true => sides::players(play, rules)?,
        false => play.players(rules, &missions::default_bots(effort, &campaign))?,
    };
    let out = ReportFolder::new(args.study.output.out.as_deref(), file_names())?;
    let runner = args.study.begin(&[], &heading)?;

    let flaws = study::faults(&campaign)?;
    let show = |text| args.study.output.early(text);
    let sides = is_two_player.then(|| sides::measure(&campaign, &players, &args.study, &runner)).transpose()?;
    let (impact, mut difficulty) = match is_two_player {
        true => (Impact::default(), Difficulty::none(&campaign)),
        false => impact::measure(&campaign, &players, (&args.study, &args.band), &runner, show)?,
    };
    if !is_two_player {
        study::rate(&campaign, &players, &mut difficulty, amount, &runner)?;
        study::compare_setups(&campaign, &players, &mut difficulty, amount, &runner)?;
        runner.shard.is_none().then(|| show(sections([summary(&campaign, &difficulty)]))).transpose()?;
    }
    let battle = study::battle(&campaign, &fighters, BattleSettings { amount, ..BattleSettings::default() }, &runner)?;
    let mut power = study::pieces_of(&campaign, &holders, args.band.settings(amount), &runner)?;
    if let Some(amount) = if is_two_player { sides::for_evidence(amount) } else { Some(amount) } {
        study::explain(rules, &mut power, amount, &runner)?;
    }
    let studies = (impact, &difficulty, &power);
    let diagnosis = match is_two_player {
        true => Diagnosis::default(),
        false => Diagnosis::new(&campaign, &players[difficulty.reference], studies, amount, &runner)?,
    };
    let record = Record::new(&campaign, args.command(), args.options(), (&battle, &difficulty, &power), sides.as_ref());
    let diff = out.baseline(&record).filter(|_| !runner.is_stopped()).map(|old| study::diff(&old, &record));
    let invocation = args.invocation(&out);
    let report =
        Report { campaign: &campaign, invocation, battle, difficulty, flaws, power, diagnosis, sides, record, diff };
    let tables = report.tables();

    let page_path = out.folder.path.join(html::FILE);
    let page = runner.is_whole().then(|| page(&report, &runner, &page_path)).transpose()?;
    // The page's games, too, may have been interrupted.
    let is_whole = runner.is_whole();
    if let Some(page) = page.filter(|_| is_whole) {
        out.write(tables.iter().map(Table::file).chain([(html::FILE.to_owned(), page)]).collect(), &report.record)?;
    }
    if runner.shard.is_none() {
        args.study.output.show(&tables[0], || report.conclusion() + "\n")?;
    }
    if !is_whole {
        return Ok(unfinished(&runner).unwrap_or(Exit::Done));
    }
    let (played, reused) = runner.games();
    warn(&format!("Played {}, and took {} from the store.", counted(played, "game"), grouped(reused)));
    args.study.output.note(&format!("The report is in {}", page_path.display())).map(|()| Exit::Done)
}

/// The page, with the games that its viewer shows.
fn page(report: &Report, runner: &Runner, path: &Path) -> Result<Vec<u8>, Error> {
    let cues = html::cues(report);
    let replays = study::replays(report.campaign, &Vec::from_iter(cues.iter().map(|cue| &cue.game)), runner)?;
    let games: Vec<_> = cues.into_iter().zip(replays).filter_map(|(cue, replay)| Some((cue, replay?))).collect();
    html::page(report, &games).map_err(Error::writing(path))
}
