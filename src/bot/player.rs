use super::good_settings::GoodSettings;
use super::greedy::Greedy;
use super::human::{Human, HumanSettings};
use super::learn::Course;
use super::mcts::Mcts;
use super::narrowed::Narrowed;
use super::original::{Easy, Good, Random};
use super::search::Feature;
use super::{Bot, BotError, SearchSettings, Searcher, Values};
use crate::board::Geometry;
use crate::game::{Game, Move, PlayError};
use crate::identity::Identity;
use crate::rules::Rules;
use crate::stats::Dice;
use std::{borrow::Cow, fmt, sync::Arc};

#[derive(Clone, Debug)]
pub(super) enum Brain {
    Random,
    Easy,
    Good(GoodSettings),
    Human(HumanSettings),
    Search(SearchSettings),
    Mcts { playouts: u32 },
    Outside(Factory),
}

#[derive(Clone)]
pub(super) struct Factory(pub Arc<dyn Fn() -> Box<dyn Bot> + Send + Sync>);

impl fmt::Debug for Factory {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}

/// A named way of playing, from which each thread makes its own [`Bot`].
#[derive(Clone, Debug)]
pub struct Player {
    pub(super) name: String,
    pub(super) brain: Brain,
    /// Roughly, under the rules for which it was named. Long turns make games dear.
    pub(crate) moves_in_a_turn: u64,
}

impl Player {
    pub(crate) const CASUAL_SKILL: u16 = 1200;

    pub(super) fn new(name: String, brain: Brain) -> Self {
        Self { name, brain, moves_in_a_turn: 1 }
    }

    /// A player of your own. An illegal move forfeits the game.
    ///
    /// ```
    /// use evenmatch::{Bot, BotError, Dice, Game, Move, Player};
    /// struct First;
    /// impl Bot for First {
    ///     fn choose(&mut self, game: &Game, _: &mut Dice) -> Result<Move, BotError> {
    ///         game.moves().get(0).ok_or(BotError::Forfeit("no move".into()))
    ///     }
    /// }
    /// assert_eq!(Player::custom("first", || First).name(), "first");
    /// ```
    pub fn custom<B: Bot + 'static>(name: &str, make: impl Fn() -> B + Send + Sync + 'static) -> Self {
        Self::new(name.to_owned(), Brain::Outside(Factory(Arc::new(move || Box::new(Checked(make()))))))
    }

    /// `human:skill=N`. Names allow 400 to 2,400. Here a skill may lie beyond, down to 0, which plays at random.
    ///
    /// ```
    /// use evenmatch::{Player, Rules};
    /// assert_eq!(Player::human(900).skill(), Some(900));
    /// assert_eq!(Player::parse("hard", &Rules::load("chess")?)?.skill(), None);
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn human(skill: u16) -> Self {
        Self::new(format!("human:skill={skill}"), Brain::Human(HumanSettings { skill, values: None }))
    }

    /// The skill of a `human`, and so of `novice`, `casual` and `skilled`.
    pub fn skill(&self) -> Option<u16> {
        if let Brain::Human(settings) = &self.brain { Some(settings.skill) } else { None }
    }

    /// A `human` of another skill, with this player's piece values if it has its own.
    pub fn with_skill(&self, skill: u16) -> Self {
        let values = self.values().and_then(Clone::clone);
        Self { brain: Brain::Human(HumanSettings { skill, values }), ..Self::human(skill) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A bot for games with the rules, goal and walls of this one.
    pub fn bot(&self, game: &Game) -> Box<dyn Bot> {
        // For a bot that thinks little, changing grids on each move would cost more than it saves.
        let thinks = matches!(self.brain, Brain::Human(_) | Brain::Search(_) | Brain::Mcts { .. });
        match (&self.brain, game.rules().narrow().filter(|_| thinks).map(|rules| game.on(rules))) {
            (Brain::Outside(factory), _) => factory.0(),
            (_, Some(Ok(narrow))) => Box::new(Narrowed(self.prepared(game.rules()).built_in_bot(&narrow))),
            _ => self.prepared(game.rules()).built_in_bot(game),
        }
    }

    /// A learner with its lesson for some rules. Others need none.
    pub(crate) fn prepared(&self, rules: &Rules) -> Cow<'_, Self> {
        let Some((settings, course)) = self.search_settings().zip(self.course()) else { return Cow::Borrowed(self) };
        Cow::Owned(self.searching(SearchSettings { lesson: course.lesson(rules), ..settings.clone() }))
    }

    fn searching(&self, settings: SearchSettings) -> Self {
        Self { name: self.name.clone(), brain: Brain::Search(settings), ..*self }
    }

    pub(crate) fn course(&self) -> Option<&Course> {
        self.search_settings()?.course.as_ref()
    }

    /// As [`Self::bot`], on any geometry. It is not for an outside player, whose bots know only wide games.
    /// A learner must be [`Self::prepared`].
    pub(crate) fn built_in_bot<G: Geometry>(&self, game: &Game<G>) -> Box<dyn Bot<G>> {
        match &self.brain {
            Brain::Random => Box::new(Random),
            Brain::Easy if Greedy::is_needed_in(game) => Box::new(Greedy::new(game, None)),
            Brain::Easy => Box::new(Easy),
            Brain::Good(settings) if Greedy::is_needed_in(game) => Box::new(Greedy::new(game, Some(settings.clone()))),
            Brain::Good(settings) => Box::new(Good::new(game.rules(), settings.clone())),
            Brain::Human(settings) => Box::new(Human::new(game, settings)),
            Brain::Search(settings) => Box::new(Searcher::new(game, settings.clone())),
            Brain::Mcts { playouts } => Box::new(Mcts::new(*playouts)),
            Brain::Outside(_) => unreachable!("outside players are seated by `bot`"),
        }
    }

    pub(crate) fn search_settings(&self) -> Option<&SearchSettings> {
        if let Brain::Search(settings) = &self.brain { Some(settings) } else { None }
    }

    /// The piece values of a bot that judges positions by them. Inside is none if they are the listed ones.
    fn values(&self) -> Option<&Option<Values>> {
        match &self.brain {
            Brain::Search(SearchSettings { values, .. }) | Brain::Human(HumanSettings { values, .. }) => Some(values),
            _ => None,
        }
    }

    /// Whether it judges positions, and looks ahead.
    pub(crate) fn looks_ahead(&self) -> bool {
        self.values().is_some()
    }

    /// Whether it looks ahead, and was not given piece values of its own.
    pub(crate) fn takes_values(&self) -> bool {
        self.values().is_some_and(Option::is_none)
    }

    /// For games between random armies. A learner practises on those, and plays by these values if that gains nothing.
    pub(crate) fn with_values(&self, values: &Values) -> Self {
        let mut player = self.clone();
        if let Brain::Search(SearchSettings { values: own, .. }) | Brain::Human(HumanSettings { values: own, .. }) =
            &mut player.brain
        {
            own.get_or_insert_with(|| values.clone());
        }
        if let Brain::Search(SearchSettings { course: Some(course), .. }) = &mut player.brain {
            *course = course.between_armies();
        }
        player
    }

    /// A learner as it was before any practice.
    pub(crate) fn untaught(&self) -> Option<Self> {
        let (settings, course) = self.search_settings().zip(self.course())?;
        Some(self.searching(SearchSettings { course: None, values: course.values.clone(), ..settings.clone() }))
    }

    /// The same search with at least this noise, if it is a search.
    pub(crate) fn with_noise(&self, noise: u16) -> Option<Self> {
        let settings = self.search_settings()?;
        Some(self.searching(SearchSettings { noise: settings.noise.max(noise), ..settings.clone() }))
    }

    /// Whether it searches, and makes no errors on purpose.
    pub(crate) fn is_careful(&self) -> bool {
        self.search_settings().is_some_and(|settings| settings.blunder == 0.0 && settings.blind == 0.0)
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self.brain, Brain::Random)
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.brain, Brain::Outside(_))
    }

    /// What decides its play. A preset equals the settings that it stands for.
    pub(crate) fn identity(&self) -> String {
        let identity = match &self.brain {
            Brain::Random => Identity::of("random"),
            Brain::Easy => Identity::of("easy"),
            Brain::Good(GoodSettings { blunder, values }) => {
                let values = values.iter().map(|(kind, value)| format!("{} {value}", kind.index()));
                Identity::of("good").unless("blunder", *blunder, 0.0).each("value", values)
            }
            Brain::Human(HumanSettings { skill, values }) => {
                Identity::of("human").with("skill", skill).each("values", values.iter().map(Values::code))
            }
            Brain::Search(SearchSettings {
                nodes,
                depth,
                blunder,
                blind,
                noise,
                values,
                without,
                course,
                lesson: _,
            }) => Identity::of("search")
                .each("nodes", nodes)
                .each("depth", depth)
                .unless("blunder", *blunder, 0.0)
                .unless("blind", *blind, 0.0)
                .with("noise", noise)
                .each("course", course.iter().map(Course::identity))
                .each("values", values.iter().map(Values::code))
                .each("without", Feature::NAMES.iter().filter(|named| Some(named.1) == *without).map(|named| named.0)),
            Brain::Mcts { playouts } => Identity::of("mcts").with("playouts", playouts),
            Brain::Outside(_) => Identity::of("outside").with("name", &self.name),
        };
        identity.text()
    }

    /// A nominal time for one move, in nanoseconds, right to within a factor of three. It sizes blocks, and the
    /// game counts that the user does not give, so a change to it changes default results.
    pub(crate) fn cost(&self) -> u64 {
        match &self.brain {
            Brain::Random | Brain::Easy => 100,
            Brain::Good(_) => 1000,
            Brain::Human(settings) => settings.cost(),
            Brain::Search(settings) => effective_nodes(settings).saturating_mul(100),
            Brain::Mcts { playouts } => u64::from(*playouts) * 8000,
            Brain::Outside(_) => 1_000_000,
        }
    }

    /// The strength that its settings suggest. It only orders bots that games cannot tell apart.
    pub(crate) fn level(&self) -> u64 {
        match &self.brain {
            Brain::Random => 0,
            Brain::Easy => 1,
            Brain::Good(settings) if settings.blunder > 0.0 => 1,
            Brain::Good(_) => 2,
            Brain::Outside(_) => 3,
            Brain::Human(settings) => 4 + (u64::from(settings.skill) / 100).pow(3) / 20,
            Brain::Mcts { playouts } => 4 + u64::from(*playouts) / 10,
            Brain::Search(settings) => {
                let lapses = 1.0
                    + 50.0 * settings.blunder
                    + 10.0 * settings.blind
                    + f64::from(settings.noise.saturating_sub(10)) / 50.0;
                4 + u64::from(settings.course.is_some()) + (effective_nodes(settings) as f64 / (lapses * lapses)) as u64
            }
        }
    }
}

fn effective_nodes(settings: &SearchSettings) -> u64 {
    let by_depth = settings.depth.map_or(u64::MAX, |depth| 3u64.saturating_pow(depth.into()).saturating_mul(25));
    by_depth.min(settings.nodes.unwrap_or(u64::MAX)).clamp(30, 1 << 40)
}

/// Holds a bot that we did not write to the legal moves.
struct Checked<B>(B);

impl<B: Bot> Bot for Checked<B> {
    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn choose(&mut self, game: &Game, dice: &mut Dice) -> Result<Move, BotError> {
        let chosen = self.0.choose(game, dice)?;
        if game.moves().contains(chosen) { Ok(chosen) } else { Err(PlayError::Illegal.into()) }
    }
}
