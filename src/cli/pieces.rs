use super::input::Loaded;
use super::play::{Play, Study, conclude};
use super::{Exit, impact};
use crate::report::{self, Invocation, findings, findings::culprits::Grounds};
use crate::study::{self, Amount, Diagnosis, Effort, PieceSettings};
use crate::{Error, Player, Rules};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  evenmatch pieces
  evenmatch pieces --rules chess --bots search:nodes=3000 --precision 0.1
  evenmatch pieces --owner good --opponent skilled")]
pub struct Args {
    /// Value the pieces in this bot's hands, against --opponent, at odds that keep the games close
    #[arg(long, value_name = "BOT", requires = "opponent", conflicts_with = "bots")]
    owner: Option<String>,
    /// Change three pieces a side at random and play every game out, as a cross-check
    #[arg(long, conflicts_with = "owner")]
    plain: bool,
    #[command(flatten)]
    band: Band,
    #[command(flatten)]
    study: Study,
}

#[derive(Clone, clap::Args)]
pub struct Band {
    /// A piece is fair from 1/RATIO to RATIO times its listed value [default: 1.25]
    #[arg(long, value_name = "RATIO", value_parser = band)]
    pub band: Option<f64>,
}

fn band(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|band| (1.0..=100.0).contains(band)).ok_or("give a number from 1 to 100, such as 1.25")
}

impl Band {
    pub fn settings(&self, amount: Amount) -> PieceSettings {
        let usual = PieceSettings::from(amount);
        PieceSettings { band: self.band.unwrap_or(usual.band), ..usual }
    }
}

pub const TABLES: [&str; 4] = ["pieces", "evidence", "health", "worth"];

pub fn default_bots(effort: Effort) -> &'static [&'static str] {
    match effort {
        Effort::Quick => &["good", "hard"],
        Effort::Normal => &["easy", "good", "casual", "hard"],
        Effort::Deep => &["easy", "good", "novice", "casual", "skilled", "hard"],
    }
}

/// With fewer games than this, the practice would take longer than the games that it is for.
const GAMES_FOR_A_LEARNER: u64 = 500;

/// The bots that value the pieces. Unless the run is short, `learner` takes the place of `hard` among the usual ones.
pub fn holders(play: &Play, rules: &Rules, usual: &[&str]) -> Result<Vec<Player>, Error> {
    let learns = play.effort > Effort::Quick && play.games.is_none_or(|games| games >= GAMES_FOR_A_LEARNER);
    play.players(
        rules,
        &Vec::from_iter(usual.iter().map(|&name| if learns && name == "hard" { "learner" } else { name })),
    )
}

pub fn run(args: Args) -> Result<Exit, Error> {
    let loaded = args.study.subject.load_for_pieces()?;
    // With --owner, the opponent is that bot's, and not the player's.
    let Loaded { campaign, heading } = if args.owner.is_some() { loaded } else { args.study.with_opponent(loaded)? };
    let (rules, amount) = (&campaign.rules, args.study.amount());
    let named = |option, name: &Option<String>| {
        name.as_ref().map(|name| args.study.play.player(option, name, rules)).transpose()
    };
    let unequal = named("--owner", &args.owner)?.zip(named("--opponent", &args.study.play.opponent)?);
    let players = holders(&args.study.play, rules, default_bots(args.study.play.effort))?;
    let runner = args.study.begin(&[&TABLES[..], &["impact"]].concat(), &heading)?;
    let settings = PieceSettings { is_plain: args.plain, ..args.band.settings(amount) };
    let mut power = match &unequal {
        None => study::pieces(rules, &players, settings, &runner)?,
        Some((owner, opponent)) => study::pieces_against(rules, owner, opponent, settings, &runner)?,
    };
    // The main table alone needs no further games.
    if !args.study.output.shows_more() {
        return conclude(&runner, &args.study.output, &report::pieces::tables(&campaign, &power, &[]), String::new);
    }
    study::explain(rules, &mut power, amount, &runner)?;
    let reference = [campaign.reference_player()?];
    let (impact, difficulty) = impact::measure(&campaign, &reference, (&args.study, &args.band), &runner, |_| Ok(()))?;
    let diagnosis = Diagnosis::new(&campaign, &reference[0], (impact, &difficulty, &power), amount, &runner)?;
    let mut invocation = Invocation { band: args.band.band, ..args.study.invocation() };
    invocation.opponent.take_if(|_| args.owner.is_some());
    let grounds = Grounds {
        campaign: &campaign,
        diagnosis: &diagnosis,
        difficulty: &difficulty,
        power: &power,
        invocation: &invocation,
    };
    let mut tables = report::pieces::tables(&campaign, &power, &diagnosis.worth);
    tables.push(report::impact::table(&campaign, &diagnosis, &power));
    let text = || report::pieces::text(&campaign, &power, &diagnosis, &findings::pieces::all(grounds));
    conclude(&runner, &args.study.output, &tables, text)
}
