//! The commands that a run suggests. Each is built here, from the run's own inputs, so that it acts on the same game.

use crate::study::GameId;
use std::collections::HashSet;

/// An option's name and value.
pub type Argument = (&'static str, String);

/// The options that have a value.
pub fn given(options: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Vec<Argument> {
    options.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// What the user gave to a run.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub path: Option<String>,
    /// `--rules` and each `--set`.
    pub rules: Vec<Argument>,
    /// Each `NAME=COMMAND`.
    pub engines: Vec<String>,
    /// The bot that replaces each mission's own.
    pub opponent: Option<String>,
    /// The seed, effort and games, where they are not the defaults.
    pub amount: Vec<Argument>,
    pub band: Option<f64>,
    /// Whether the last report is kept where `diff` looks for it.
    pub keeps_previous: bool,
    /// Names in the user's folder, which a new folder must not have.
    pub taken: HashSet<String>,
}

/// A command as a shell reads it. No name can pass for an option.
pub fn command(verb: &str, operands: impl IntoIterator<Item = String>, options: &[Argument]) -> String {
    let operand = |text: String| if text.starts_with('-') { format!("./{text}") } else { text };
    let option = |(name, value): &Argument| match value.starts_with('-') {
        true => vec![format!("{name}={value}")],
        false => vec![(*name).to_owned(), value.clone()],
    };
    let is_bare =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=:,./@%".contains(c));
    let quoted = |word: String| match is_bare(&word) {
        true => word,
        false => shlex::try_quote(&word).unwrap_or_default().into_owned(),
    };
    let words = operands.into_iter().map(operand).chain(options.iter().flat_map(option));
    words.map(quoted).fold(format!("evenmatch {verb}"), |line, word| format!("{line} {word}"))
}

/// Whether a bot, with its options, is the engine of this `NAME=COMMAND`.
pub fn is_engine_of(engine: &str, bot: &str) -> bool {
    let name = |text: &str, end| text.split(end).next().unwrap_or_default().trim().to_lowercase();
    name(engine, '=') == name(bot, ':')
}

impl Invocation {
    fn on_campaign(&self, verb: &str, options: &[Argument]) -> String {
        command(verb, self.path.clone(), &[&self.rules, options].concat())
    }

    /// `--opponent`, and the engines that it and this bot need.
    fn bots(&self, bot: Option<&str>) -> Vec<Argument> {
        let plays =
            |engine: &&String| bot.into_iter().chain(self.opponent.as_deref()).any(|bot| is_engine_of(engine, bot));
        let engines = self.engines.iter().filter(plays).map(|engine| ("--engine", engine.clone()));
        engines.chain(given([("--opponent", self.opponent.clone())])).collect()
    }

    /// The options with which this bot plays as it did in the run. It goes unnamed if it is the `usual` one.
    fn play(&self, bot: &str, usual: &str) -> Vec<Argument> {
        [self.bots(Some(bot)), given([("--bots", (bot != usual).then(|| bot.to_owned()))]), self.amount.clone()]
            .concat()
    }

    /// `--out`, with a folder that does not exist yet.
    fn fresh_folder(&self, wanted: &str) -> Argument {
        let stem: String = wanted.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        ("--out", names.find(|name| !self.taken.contains(name)).unwrap_or_default())
    }

    pub fn replay(&self, game: &GameId) -> String {
        command("replay", std::iter::once(game.to_string()).chain(self.path.clone()), &self.rules)
    }

    pub fn solve(&self, moves: u16) -> String {
        self.on_campaign("solve", &[("--moves", moves.to_string())])
    }

    pub fn missions(&self) -> String {
        self.on_campaign("missions", &self.bots(None))
    }

    /// Tunes for a bot, into a new folder whose name is like the one wanted.
    pub fn tune(&self, options: Vec<Argument>, (bot, usual_bot): (&str, &str), folder: &str) -> String {
        let band = given([("--band", self.band.map(|band| band.to_string()))]);
        let band = if options.iter().any(|option| option.0 == "--piece") { band } else { Vec::new() };
        self.on_campaign("tune", &[options, self.play(bot, usual_bot), band, vec![self.fresh_folder(folder)]].concat())
    }

    /// Tunes these missions, or all if none is named.
    pub fn tune_missions(&self, missions: &[&str], bot: &str, reference: &str) -> String {
        self.tune(given([("--mission", (!missions.is_empty()).then(|| missions.join(",")))]), (bot, reference), "tuned")
    }

    /// Looks for the change of rules, to any piece or only to this one, that mends the most missions.
    pub fn tune_by_rules(&self, piece: Option<&str>, bot: &str, reference: &str) -> String {
        let options = given([("--by", Some("rules".to_owned())), ("--piece", piece.map(str::to_owned))]);
        Self { band: None, ..self.clone() }.tune(options, (bot, reference), "mended")
    }

    /// The same run with further `--set` arguments, and without those that they replace.
    pub fn with_settings(&self, settings: &[String]) -> Self {
        let key = |setting: &str| setting.split('=').next().map(str::to_owned);
        let stays = |(name, old): &&Argument| *name != "--set" || settings.iter().all(|new| key(new) != key(old));
        let added = settings.iter().map(|setting| ("--set", setting.clone()));
        Self { rules: self.rules.iter().filter(stays).cloned().chain(added).collect(), ..self.clone() }
    }

    /// Lets one bot play the missions under changed rules.
    pub fn missions_with(&self, settings: &[String], bot: &str) -> String {
        self.with_settings(settings).on_campaign("missions", &self.play(bot, ""))
    }

    /// Lets some bots, or the usual ones if none is named, play themselves.
    pub fn sides(&self, bots: &str) -> String {
        self.on_campaign("sides", &self.play(bots, ""))
    }

    pub fn tune_piece(&self, piece: &str, bot: &str) -> String {
        self.tune(vec![("--piece", piece.to_owned())], (bot, "hard"), &format!("tuned-{piece}"))
    }

    /// Drafts again under other prices.
    pub fn draft(&self, settings: &[String], options: Vec<Argument>, (bot, usual_bot): (&str, &str)) -> String {
        self.with_settings(settings).on_campaign("draft", &[options, self.play(bot, usual_bot)].concat())
    }

    pub fn diff(&self) -> Option<String> {
        self.keeps_previous.then(|| command("diff", None, &[]))
    }
}
