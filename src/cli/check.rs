use super::input::{Loaded, Start};
use super::pieces::Band;
use super::play::{Study, conclude};
use super::{Exit, impact, sides};
use crate::report::check::{self, Status};
use crate::report::findings;
use crate::study::{Difficulty, Impact};
use crate::{Error, output::SignedXml, study};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:
  evenmatch check my-game --junit check.xml

The exit status is 1 if no bot clears a mission, a clear rate is outside its target beyond doubt, \
a piece that is not `accepted` is to blame in the missions, a two-player game is uneven beyond doubt, \
or an outside bot forfeits a game.")]
pub struct Args {
    /// Write the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    band: Band,
    #[command(flatten)]
    study: Study,
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let Loaded { campaign, heading } =
        args.study.with_opponent(args.study.subject.load_as(Start::OnlyWithoutMissions)?)?;
    let (rules, amount) = (&campaign.rules, args.study.amount());
    let mut players = args.study.play.players(rules, &["hard"])?;
    // Targets are the reference player's, whichever bots are named.
    let reference = campaign.reference_player()?;
    players.retain(|player| player.identity() != reference.identity());
    players.push(reference);
    let rivals = campaign.is_two_player().then(|| sides::players(&args.study.play, rules)).transpose()?;
    let junit = args.junit.as_deref().map(SignedXml::new).transpose()?;
    let runner = args.study.begin(&["check"], &heading)?;

    let sides = rivals.map(|rivals| study::sides(&campaign, &rivals, (amount, sides::GAMES_FOR_A_VERDICT), &runner));
    let sides = sides.transpose()?.map(|sides| findings::sides::named(&sides, &args.study.invocation()));
    let (impact, difficulty) = match sides {
        Some(_) => (Impact::default(), Difficulty::none(&campaign)),
        None => impact::measure(&campaign, &players, (&args.study, &args.band), &runner, |_| Ok(()))?,
    };
    let holders = super::pieces::holders(&args.study.play, rules, &["hard"])?;
    let strongest = Vec::from_iter(study::strongest(rules, &holders, amount, &runner)?.cloned());
    let power = study::pieces_of(&campaign, &strongest, args.band.settings(amount), &runner)?;
    let checks = check::all(&campaign, &study::faults(&campaign)?, &difficulty, &impact, &power);
    let checks = check::with_sides(checks, sides.unwrap_or_default());
    let is_whole = runner.is_whole();
    if let Some(junit) = junit.filter(|_| is_whole) {
        junit.write(&check::junit(&campaign, &checks))?;
    }
    let text = || if is_whole { check::text(&checks) } else { check::table(&checks).text() };
    let exit = conclude(&runner, &args.study.output, &[check::table(&checks)], text)?;
    Ok(if is_whole && checks.iter().any(|check| check.status == Status::Fail) { Exit::CheckFailed } else { exit })
}
