use super::read::{self, CheckBot};
use super::{CAMPAIGN_FILE, Files, Mission, RULES_FILE, USUAL_RULES};
use crate::game::Position;
use crate::input::{Entries, Fault, Faults, Fields, Located, Source, parse_toml};
use crate::rules::{Kind, Patch, Rules};
use std::collections::HashSet;
use std::path::Path;

const MOST_MISSIONS: usize = 100_000;

/// Changes to the rules that a campaign names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// Rules to use instead.
    pub rules: Option<Patch>,
    /// Applied last.
    pub change: Patch,
}

/// Missions in the order of play, and their rules.
#[derive(Debug)]
pub struct Campaign {
    pub name: String,
    pub rules: Rules,
    pub missions: Vec<Mission>,
    /// The bot that stands for the typical player.
    pub reference: String,
    /// Pieces known to be strong.
    pub accepted: Vec<Kind>,
    pub(crate) files: Files,
}

impl Campaign {
    /// Reads the rules and `campaign.toml`, and no mission. `faults` holds those found so far.
    pub(crate) fn header(
        files: Files,
        overrides: &Overrides,
        check_bot: CheckBot,
        faults: &mut Faults,
    ) -> Option<Self> {
        let entries =
            files.named(CAMPAIGN_FILE).map_or(Some(Entries::new()), |source| faults.keep(parse_toml(source)))?;
        let mut fields = Fields::new(&entries, &[]);
        let (name, named_rules) = (fields.text("name"), fields.text("rules"));
        let (reference, accepted) = (fields.text("reference"), fields.names("accepted"));
        let folder = files.folder.as_deref().unwrap_or(Path::new(""));
        let base = match (&overrides.rules, named_rules) {
            (Some(rules), _) => Some(rules.clone()),
            (None, Some(named)) => fields.parsed(&named, |named| Patch::load(named, folder)),
            (None, None) => fields
                .faults
                .keep(Patch::load(files.named(RULES_FILE).map_or(USUAL_RULES, |source| source.file_name()), folder)),
        };
        let rules = base.and_then(|base| fields.faults.keep(Rules::compile(base.then(overrides.change.clone()))));
        let campaign = rules.map(|rules| {
            // A list of accepted pieces belongs to the campaign's own rules, and other rules may lack them.
            let known = |name: &str| {
                rules.kind_named(name).map(Some).or_else(|fault| overrides.rules.as_ref().map(|_| None).ok_or(fault))
            };
            Self {
                name: name
                    .filter(|name| !name.value.trim().is_empty())
                    .map_or(rules.name().to_owned(), |name| name.value),
                reference: reference
                    .and_then(|name| fields.parsed(&name, |name| check_bot(name, &rules)))
                    .unwrap_or("casual".to_owned()),
                accepted: accepted.iter().filter_map(|name| fields.parsed(name, known).flatten()).collect(),
                missions: Vec::new(),
                rules,
                files,
            }
        });
        faults.push(fields.finish());
        // A built-in start need not fit a changed board, unless it is used.
        let is_users = |start: &Located<String>| !start.place.source.name.starts_with("built-in ");
        if let Some(Campaign { rules, .. }) =
            campaign.as_ref().filter(|one| one.rules.start.as_ref().is_some_and(is_users))
        {
            faults.keep(Position::start(rules));
        }
        campaign
    }

    /// Reads every mission of the files.
    pub(crate) fn read_missions(&mut self, check_bot: CheckBot, faults: &mut Faults) {
        let mut ids = HashSet::new();
        for source in self.files.sources.iter().filter(|source| !source.is_named(CAMPAIGN_FILE)) {
            let room = MOST_MISSIONS.saturating_sub(self.missions.len());
            if room == 0
                || (source.is_list() && source.text.lines().filter(|line| !line.trim().is_empty()).count() > room)
            {
                let problem = format!("{} takes the campaign past the limit of {MOST_MISSIONS} missions", source.name);
                return faults.push(Fault::new(problem, "split the campaign"));
            }
            if !ids.insert((source.stem(), source.is_list())) {
                faults.push(Fault::new(format!("two files are named `{}`", source.stem()), "rename one"));
            }
            match source.is_list() {
                true => self.missions.extend(read::list(source, &self.rules, faults)),
                false => self.missions.extend(faults.keep(read::single(source, &self.rules, check_bot)).flatten()),
            }
        }
    }

    /// Makes one layout the only mission, for the side that moves first.
    pub(crate) fn play_only(&mut self, id: &str, start: Position) {
        let text = format!("layout = \"{}\"\nplayer = \"{}\"\n", start.text(&self.rules), start.turn());
        let source = Source::new(format!("{id}.toml"), text);
        let mut mission = Mission::plain(id.to_owned(), start, source.whole());
        mission.objective.player = start.turn();
        self.missions = vec![mission];
        self.files.sources.retain(|source| source.is_named(CAMPAIGN_FILE));
        self.files.sources.push(source);
    }
}
