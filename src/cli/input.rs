//! Options that say which rules and missions a command is about.

use crate::input::{Faults, Source};
use crate::mission::{CAMPAIGN_FILE, Files, Overrides};
use crate::report::Invocation;
use crate::rules::{Kind, Patch, is_built_in};
use crate::study::Record;
use crate::{Campaign, Error, Position, Rules};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

/// The campaign that a missing PATH stands for, if the user has one here.
fn local_campaign() -> Option<&'static Path> {
    let (missions, here) = (Path::new("missions"), Path::new("."));
    if missions.is_dir() { Some(missions) } else { here.join(CAMPAIGN_FILE).is_file().then_some(here) }
}

/// When `--rules` without a PATH is played from its own start, although the user has a campaign here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Always,
    /// The missions do not fit the rules, and these are a built-in game, so they were not meant.
    ForAnotherGame,
    OnlyWithoutMissions,
}

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// A rule file, or zombies, chess, checkers, russian, brazilian, international, capablanca, breakthrough, horde,
    /// antichess, loop, atomic, kingofthehill, threecheck or tablut [default: the campaign's]
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<String>,
    /// Change one key of the rules, such as pieces.cube.max_captures=1
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl RuleOptions {
    pub fn overrides(&self) -> Result<Overrides, Error> {
        let mut faults = Faults::default();
        let rules = self.rules.as_ref().and_then(|name| faults.keep(Patch::load(name, Path::new(""))));
        let settings = self.set.iter().filter_map(|setting| faults.keep(Patch::setting(setting)));
        let change = settings.fold(Patch::default(), Patch::then);
        Ok(faults.or(Some(Overrides { rules, change }))?)
    }

    /// The rules for a command without a PATH: those of `./missions`, unless others are named.
    pub fn load(&self) -> Result<Rules, Error> {
        Ok(self.header()?.rules)
    }

    /// The campaign that a missing PATH stands for, without its missions.
    fn header(&self) -> Result<Campaign, Error> {
        let mut faults = Faults::default();
        let files = match (&self.rules, local_campaign()) {
            (Some(_), _) => Files::default(),
            (None, Some(local)) => Files::read_header(local, &mut faults)?,
            (None, None) => Files::built_in(),
        };
        Campaign::without_missions(files, &self.overrides()?, faults)
    }
}

/// The pieces that an option names.
pub fn kinds(rules: &Rules, option: &str, names: &[String]) -> Result<Vec<Kind>, Error> {
    let named = |name: &String| rules.kind_named(name).map_err(|fault| fault.at(Source::new(option, name).whole()));
    Ok(names.iter().map(named).collect::<Result<_, _>>()?)
}

/// A layout from the command line, or the start of the rules.
pub fn position(rules: &Rules, layout: Option<&str>) -> Result<Position, Error> {
    let given = |text| Position::parse_at(rules, text, &Source::new("LAYOUT", text).whole());
    Ok(layout.map_or_else(|| Position::start(rules), given)?)
}

#[derive(Clone, Default, clap::Args)]
pub struct Subject {
    /// A campaign folder, a .toml, .txt, .epd or .csv of missions, or a report's run.json
    /// [default: ./missions, this folder if it has a campaign.toml, or else the built-in campaign]
    #[arg(help_heading = None)]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleOptions,
    #[arg(skip)]
    record: OnceCell<Record>,
}

/// A campaign, and a sentence that says which it is.
pub struct Loaded {
    pub campaign: Campaign,
    pub heading: String,
}

impl Subject {
    pub fn new(path: Option<PathBuf>, rules: Option<&str>) -> Self {
        Self { path, rules: RuleOptions { rules: rules.map(str::to_owned), set: Vec::new() }, ..Self::default() }
    }

    /// The `run.json` that PATH names, if it names one. It is read once.
    pub fn record(&self) -> Result<Option<&Record>, Error> {
        if let Some(path) = self.path.as_deref().filter(|path| self.record.get().is_none() && Record::is_one(path)) {
            let record = Record::read(path)?;
            return Ok(Some(self.record.get_or_init(|| record)));
        }
        Ok(self.record.get())
    }

    pub fn load(&self) -> Result<Loaded, Error> {
        self.load_as(Start::ForAnotherGame)
    }

    pub fn may_mean_start(&self) -> bool {
        self.path.is_none() && self.rules.rules.is_some()
    }

    pub fn load_as(&self, start: Start) -> Result<Loaded, Error> {
        let Some(name) = self.rules.rules.as_ref().filter(|_| self.may_mean_start()) else {
            return self.load_missions();
        };
        let mut campaign = self.rules.header()?;
        if campaign.rules.start.is_none() {
            return self.load_missions();
        }
        let mut heading = format!("{}, from its start position.", campaign.name);
        if let Some(local) = local_campaign() {
            let missions = (start != Start::Always).then(|| self.load_missions());
            let may_fail = start == Start::ForAnotherGame && is_built_in(name);
            if let Some(missions) = missions.filter(|missions| missions.is_ok() || !may_fail) {
                return missions;
            }
            heading += &format!(" The campaign in {} is not used.", local.display());
        }
        campaign.play_start()?;
        Ok(Loaded { heading, campaign })
    }

    /// For a command that can do without missions. Other rules than a campaign's own need not fit them.
    pub fn load_for_pieces(&self) -> Result<Loaded, Error> {
        if !self.may_mean_start() {
            return self.load();
        }
        local_campaign().and_then(|_| self.load_missions().ok()).map_or_else(
            || self.rules.header().map(|campaign| Loaded { heading: format!("{}.", campaign.rules.name()), campaign }),
            Ok,
        )
    }

    /// As [`Self::load_for_pieces`], and PATH too may hold rules alone.
    pub fn load_even_without_missions(&self) -> Result<Loaded, Error> {
        let mut faults = Faults::default();
        let path = self.path.as_deref().or(local_campaign()).filter(|_| !self.may_mean_start());
        match path.and_then(|path| Files::read(path, &mut faults).ok()).filter(Files::is_header_alone) {
            Some(files) => {
                let campaign = Campaign::without_missions(files, &self.rules.overrides()?, faults)?;
                Ok(Loaded { heading: format!("{}.", campaign.name), campaign })
            }
            None => self.load_for_pieces(),
        }
    }

    fn load_missions(&self) -> Result<Loaded, Error> {
        let (overrides, path) = (self.rules.overrides()?, self.path.as_deref().or(local_campaign()));
        let campaign = match (self.record()?, path) {
            (Some(record), _) => record.campaign(&overrides)?,
            (None, Some(path)) => Campaign::load_with(path, &overrides)?,
            (None, None) => Campaign::of_files(Files::built_in(), &overrides, Faults::default())?,
        };
        let origin = path.map_or("the built-in campaign".to_owned(), |path| match path == Path::new(".") {
            true => "this folder".to_owned(),
            false => path.display().to_string(),
        });
        let count = crate::report::counted(campaign.missions.len() as u64, "mission");
        let unused = campaign.unused_text().map(|text| format!(" {text}")).unwrap_or_default();
        if campaign.is_two_player() {
            return Ok(Loaded { heading: format!("{}, from its start position.{unused}", campaign.name), campaign });
        }
        Ok(Loaded { heading: format!("{}: {count} from {origin}.{unused}", campaign.name), campaign })
    }

    /// What a suggested command needs, to act on the same campaign.
    pub fn invocation(&self) -> Invocation {
        let rules = self.rules.rules.iter().map(|name| ("--rules", name.clone()));
        let names = Path::new(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        Invocation {
            path: self.path.as_ref().map(|path| path.display().to_string()),
            rules: rules.chain(self.rules.set.iter().map(|setting| ("--set", setting.clone()))).collect(),
            taken: names.filter_map(|name| name.into_string().ok()).collect(),
            ..Invocation::default()
        }
    }

    /// The rules, with one layout in place of the missions.
    pub fn load_layout(&self, layout: &str) -> Result<Loaded, Error> {
        let mut campaign = self.load_rules()?;
        campaign.play_only("layout", position(&campaign.rules, Some(layout))?);
        Ok(Loaded { heading: format!("{}, from the given layout.", campaign.rules.name()), campaign })
    }

    /// For a command that needs the rules and no mission.
    pub fn load_rules(&self) -> Result<Campaign, Error> {
        if self.path.is_some() { Ok(self.load()?.campaign) } else { self.rules.header() }
    }
}
