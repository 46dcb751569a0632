//! The strongest armies for a budget, and prices that make more pieces worth buying.

mod sentences;

use super::findings::pieces::value_cell;
use super::findings::{self, Finding};
use super::terminal::{paragraph, sections};
use super::{Cell, Table, cells, row};
use crate::Rules;
use crate::rules::Kind;
use crate::study::{Draft, Market, Synergy};

pub const TABLES: [&str; 5] = ["draft", "repriced", "prices", "matchups", "pairs"];

pub struct Report<'a> {
    rules: &'a Rules,
    draft: &'a Draft,
    /// The budget that was asked for.
    asked: f64,
    /// Drafts again at the proposed prices.
    command: Option<String>,
}

impl<'a> Report<'a> {
    /// `again` gives the same command with further `--set` arguments.
    pub fn new(rules: &'a Rules, draft: &'a Draft, asked: f64, again: impl FnOnce(&[String]) -> String) -> Self {
        Self { rules, draft, asked, command: draft.repriced.as_ref().map(|market| again(&market.change.settings())) }
    }

    /// The dearest pieces first, by their listed prices.
    fn letters(&self, army: &[Kind]) -> String {
        let mut pieces = Vec::from_iter(army.iter().map(|&kind| self.rules.piece(kind)));
        pieces.sort_by_key(|piece| (-piece.price(), piece.letter()));
        pieces.iter().map(|piece| piece.letter()).collect()
    }

    fn armies(&self, name: &'static str, market: Option<&Market>) -> Table {
        let lines = market.into_iter().flat_map(|market| {
            let price = |kind: &Kind| self.draft.kinds.iter().position(|it| it == kind).map(|it| market.prices[it]);
            market.tournament.standings.iter().map(move |standing| {
                let cost = (standing.army.iter().filter_map(price).sum::<f64>() * 1e6).round() / 1e6;
                let names = row![self.letters(&standing.army), Cell::exact(cost)];
                [names, cells(standing.rating, Cell::elo), row![standing.games, standing.is_good]].concat()
            })
        });
        Table::new(name, "army,cost,rating,low,high,games,good", lines)
    }

    fn prices(&self) -> Table {
        let Draft { kinds, worths, listed, repriced, .. } = self.draft;
        let line = |(index, &kind): (usize, &Kind)| {
            let piece = self.rules.piece(kind);
            let is_taken = |market: &Market| market.tournament.takers(kind) > 0;
            let proposed = repriced.as_ref().map(|market| Cell::exact(market.prices[index]));
            [
                row![piece.name(), piece.letter().to_string(), Cell::exact(piece.value()), is_taken(listed)],
                cells(worths[index], value_cell),
                row![proposed, repriced.as_ref().map(is_taken)],
            ]
            .concat()
        };
        let columns = "piece,letter,listed,bought,worth,low,high,proposed,bought_then";
        Table::new("prices", columns, kinds.iter().enumerate().map(line))
    }

    fn matchups(&self) -> Table {
        let markets = [("listed", Some(&self.draft.listed)), ("proposed", self.draft.repriced.as_ref())];
        let mut lines = Vec::new();
        for (prices, tournament) in markets.into_iter().filter_map(|(name, it)| Some((name, &it?.tournament))) {
            let army = |place: usize| self.letters(&tournament.standings[place].army);
            for (one, scores) in tournament.scores.iter().enumerate() {
                for (other, &(score, games)) in scores.iter().enumerate().filter_map(|it| Some((it.0, it.1.as_ref()?)))
                {
                    lines.push([row![prices, army(one), army(other)], cells(score, Cell::Rate), row![games]].concat());
                }
            }
        }
        Table::new("matchups", "prices,army,rival,score,low,high,games", lines)
    }

    fn pairs(&self) -> Table {
        let line = |Synergy { kinds, mixed, gain, games, is_sure, .. }: &Synergy| {
            let [first, second] = kinds.map(|kind| self.rules.piece(kind).name());
            [row![first, second, self.letters(mixed)], cells(*gain, Cell::elo), row![*games, *is_sure]].concat()
        };
        Table::new("pairs", "piece,partner,army,gain,low,high,games,sure", self.draft.synergies.iter().map(line))
    }

    /// In the order of [`TABLES`].
    pub fn tables(&self) -> [Table; 5] {
        let listed = self.armies("draft", Some(&self.draft.listed));
        [listed, self.armies("repriced", self.draft.repriced.as_ref()), self.prices(), self.matchups(), self.pairs()]
    }

    fn listed_findings(&self) -> Vec<Finding> {
        [self.limits(), self.choices(&self.draft.listed), self.synergies()].concat()
    }

    /// The sentences of the text, for formats that have no place for them.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.listed_findings().into_iter().chain([self.proposal()]).map(|finding| finding.text)
    }

    pub fn text(&self) -> String {
        let [listed, repriced, prices, ..] = self.tables();
        let armies = |table: Table| table.view("army,cost,rating,low..high,games,good").text();
        let key = "A rating is in Elo above the mean of its table. It comes from games that had no part in choosing \
                   the armies.";
        let mut parts = vec![armies(listed) + &paragraph("", key), findings::text(&self.listed_findings())];
        let columns = "piece,letter,listed,a_good_army_buys_it=bought,worth,low..high";
        match &self.draft.repriced {
            None => parts.push(prices.view(columns).text()),
            Some(market) => parts.extend([
                prices.view(&format!("{columns},proposed,and_then=bought_then")).text(),
                paragraph("", "At the proposed prices, a new search finds:") + &armies(repriced),
                findings::text(&self.choices(market)),
            ]),
        }
        sections(parts.into_iter().chain([findings::text(&[self.proposal()])]))
    }
}
