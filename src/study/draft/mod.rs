//! Which armies are the strongest for their price, and under which prices would more pieces be worth buying?

mod bout;
mod model;
mod pairs;
mod prices;
mod search;
mod shop;
mod tournament;

pub use pairs::Synergy;
pub use tournament::GOOD_WITHIN_ELO;

use super::Amount;
use super::pieces::{Trial, prepared};
use crate::army::ArmyBuilder;
use crate::rules::{Kind, Patch, Piece};
use crate::stats::Interval;
use crate::{Dice, Error, Player, Rules, Runner};
use bout::{Meeting, Venue};
use model::Model;
use search::Search;
use shop::Shop;
use tournament::Tournament;

/// One search's share of time at normal effort, and its most games.
const MILLISECONDS: u64 = 30_000;
const USUAL_GAMES: u64 = 20_000;
/// Of those, in hundredths: the survey at the listed prices and at others, the races, the tournament, and the pairs.
const SURVEYS: [u64; 2] = [40, 15];
const RACES: u64 = 25;
const TOURNAMENT: u64 = 35;
const PAIRS: u64 = 18;
/// Prices are proposed again only if one piece still fills the best army.
const MOST_PROPOSALS: u32 = 2;
/// Far more than the calls of [`Venue::play`] in one search.
const STAGES: u32 = 1000;

#[derive(Clone, Debug)]
pub struct DraftSettings {
    pub budget: f64,
    /// The kinds for sale. If none is named, all that are not royal.
    pub kinds: Vec<Kind>,
    /// The most of one kind in an army.
    pub copies: usize,
    pub player: Player,
    pub amount: Amount,
}

/// The armies at one list of prices.
#[derive(Clone, Debug)]
pub struct Market {
    /// One for each kind that is for sale.
    pub prices: Vec<f64>,
    /// What turns the listed prices into those.
    pub change: Patch,
    pub tournament: Tournament,
    /// The kind of which several copies take more than half of what the best army costs.
    pub filling: Option<Kind>,
    /// That kind fills most of the good armies.
    pub is_dominated: bool,
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// The one that was asked for, unless that buys nothing.
    pub budget: f64,
    pub kinds: Vec<Kind>,
    /// Kinds that cost more than the budget.
    pub too_dear: Vec<Kind>,
    /// The most pieces that a side's home squares hold.
    pub room: usize,
    /// What the dearest army costs, if the budget is more.
    pub ceiling: Option<f64>,
    pub listed: Market,
    /// For each kind, in listed points.
    pub worths: Vec<Option<Interval>>,
    /// None if no price is surely wrong.
    pub repriced: Option<Market>,
    pub synergies: Vec<Synergy>,
}

/// What all searches of one draft share.
struct Drafter<'a> {
    shop: Shop<'a>,
    trial: Trial<'a>,
    runner: &'a Runner,
    games: u64,
    meetings: Vec<Meeting>,
}

impl Drafter<'_> {
    fn share(&self, hundredths: u64) -> u64 {
        self.games * hundredths / 100
    }

    /// Searches at these prices. The first search is number 0.
    fn market(&mut self, number: u32, prices: Vec<f64>) -> Result<Market, Error> {
        let listed = self.shop.rules;
        let changed =
            self.shop.kinds.iter().zip(&prices).filter(|&(&kind, &price)| listed.piece(kind).value() != price);
        let patch = |(&kind, &price): (&Kind, &f64)| {
            let value = if price.fract() == 0.0 { (price as u64).into() } else { price.into() };
            Patch::of_piece(listed.piece(kind).name(), [("value", &value)])
        };
        let change = changed.map(patch).fold(Patch::default(), Patch::then);
        // Some bots choose their captures by price, so the games too are played under the new rules.
        let rules = listed.with(change.clone())?;
        let (builder, shop) = (ArmyBuilder::new(&rules), Shop { rules: &rules, ..self.shop.clone() });
        let (trial, label) = (Trial { builder: &builder, ..self.trial.clone() }, ["prices", "new prices"]);
        let is_repeat = usize::from(number > 0);
        let [survey, races, tournament] = [SURVEYS[is_repeat], RACES, TOURNAMENT].map(|share| self.share(share));
        let mut venue = Venue { trial, runner: self.runner, label: label[is_repeat], stage: number * STAGES };
        let dice = Dice::new(self.runner.seed.wrapping_add(u64::from(number) << 32));
        let mut search = Search { shop: &shop, venue: &mut venue, meetings: &mut self.meetings, dice };
        search.survey(survey)?;
        let field = search.field(races)?;
        let (tournament, meetings) = Tournament::play(&field, &mut venue, tournament)?;
        self.meetings.extend(meetings);
        let filling = tournament.standings.first().and_then(|best| shop.filling(&best.army));
        let filled = tournament.good().filter(|army| filling.is_some() && shop.filling(army) == filling).count();
        let is_dominated = 2 * filled > tournament.good().count();
        Ok(Market { prices, change, tournament, filling, is_dominated })
    }

    fn worths(&self) -> Vec<Option<Interval>> {
        prices::worths(&self.shop, &Model::new(self.shop.kinds, &self.meetings))
    }

    /// The worths on which the last proposal rests, and its test.
    fn reprice(&mut self, listed: &Market) -> Result<(Vec<Option<Interval>>, Option<Market>), Error> {
        let (mut worths, mut last) = (self.worths(), None::<Market>);
        let is_bargain = |kind: &Kind| {
            let worth = self.shop.kinds.iter().position(|it| it == kind).and_then(|index| worths[index]);
            worth.is_some_and(|worth| worth.low > self.shop.rules.piece(*kind).value())
        };
        let bargain = listed.filling.filter(is_bargain);
        let mut surcharges = Vec::from_iter(bargain);
        for number in 1..=MOST_PROPOSALS {
            let now = self.worths();
            let prices = prices::proposed(&self.shop, &now, &surcharges);
            if prices == listed.prices || self.shop.dearest() < self.shop.budget || self.runner.is_stopped() {
                break;
            }
            let market = self.market(number, prices)?;
            // Among fair pieces, one may fill the best army by chance.
            let filling = market.filling.filter(|&kind| market.is_dominated || bargain == Some(kind));
            (worths, last) = (now, Some(market));
            let Some(kind) = filling else { break };
            surcharges.push(kind);
        }
        Ok((worths, last))
    }

    /// Each kind's half of an army is counted at the fairest prices, so that the games are close.
    fn synergies(&self, fairest: &Market) -> Result<Vec<Synergy>, Error> {
        let rules = self.shop.rules.with(fairest.change.clone())?;
        let stage = (MOST_PROPOSALS + 1) * STAGES;
        let mut venue = Venue { trial: self.trial.clone(), runner: self.runner, label: "pieces", stage };
        pairs::synergies(&Shop { rules: &rules, ..self.shop.clone() }, &mut venue, &self.meetings, self.share(PAIRS))
    }
}

pub fn draft(rules: &Rules, settings: &DraftSettings, runner: &Runner) -> Result<Draft, Error> {
    let (builder, DraftSettings { player, amount, copies, .. }) = (ArmyBuilder::new(rules), settings);
    let offered = if settings.kinds.is_empty() { &builder.kinds } else { &settings.kinds };
    let offered = Vec::from_iter(rules.commoners().filter(|kind| offered.contains(kind)));
    let price = |kind: &Kind| rules.piece(*kind).price();
    let no_army =
        |problem: &str| Error::input(problem, "a draft needs pieces that are not royal, and squares for them");
    let cheapest = offered.iter().map(price).min().ok_or_else(|| no_army("these rules have no piece to buy"))?;
    let budget = ((settings.budget * Piece::POINT as f64).round() as i64).max(cheapest);
    let (kinds, too_dear): (Vec<_>, Vec<_>) = offered.iter().partition(|kind| price(kind) <= budget);
    let shop = Shop { rules, kinds: &kinds, fillers: kinds.clone(), budget, room: builder.room(), copies: *copies };
    if shop.room == 0 {
        return Err(no_army("this board has no room for an army"));
    }
    let in_points = |price: i64| price as f64 / Piece::POINT as f64;
    let ceiling = (shop.dearest() < budget).then(|| in_points(shop.dearest()));
    // The bots learn their own values for the pieces, since a wrong price would mislead them.
    let trial = prepared(&builder, player, *amount, runner)?;
    let games = amount.most(MILLISECONDS, [player; 2], USUAL_GAMES);
    let mut drafter = Drafter { shop, trial, runner, games, meetings: Vec::new() };
    let listed = drafter.market(0, kinds.iter().map(|&kind| rules.piece(kind).value()).collect())?;
    if listed.tournament.standings.is_empty() {
        let problem = "no game can start from any army that this budget buys";
        return Err(Error::input(problem, "raise --budget, or offer the pieces that the ways to win ask for"));
    }
    let (worths, repriced) = drafter.reprice(&listed)?;
    Ok(Draft {
        budget: in_points(budget),
        too_dear,
        room: builder.room(),
        ceiling,
        worths,
        synergies: drafter.synergies(repriced.as_ref().unwrap_or(&listed))?,
        listed,
        repriced,
        kinds: kinds.clone(),
    })
}
