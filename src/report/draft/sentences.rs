//! What a draft means.

use super::Report;
use crate::report::findings::{Finding, Severity};
use crate::report::{Cell, counted, listed, span};
use crate::rules::Kind;
use crate::study::{Draft, GOOD_WITHIN_ELO, Market, Synergy};

impl Report<'_> {
    fn names(&self, kinds: impl IntoIterator<Item = Kind>) -> String {
        listed(kinds.into_iter().map(|kind| format!("the {}", self.rules.piece(kind).name())))
    }

    fn army(&self, market: &Market, place: usize) -> String {
        self.letters(&market.tournament.standings[place].army)
    }

    fn bought(&self, market: &Market) -> usize {
        self.draft.kinds.iter().filter(|&&kind| market.tournament.takers(kind) > 0).count()
    }

    /// Where the budget is too small or too large.
    pub(super) fn limits(&self) -> Vec<Finding> {
        let Draft { budget, too_dear, ceiling, room, .. } = self.draft;
        let raised = (*budget > self.asked + 1e-6).then(|| {
            format!("A budget of {} buys nothing, so these armies cost {budget}, the lowest price.", self.asked)
        });
        let left_out =
            (!too_dear.is_empty()).then(|| format!("The budget cannot buy {}.", self.names(too_dear.clone())));
        let unspent = ceiling.map(|cost| {
            let room = counted(*room as u64, "piece");
            format!("The budget cannot be spent: the dearest army costs {cost}, and a side has squares for {room}.")
        });
        [raised, left_out, unspent].into_iter().flatten().map(|text| Finding::new(Severity::Warning, text)).collect()
    }

    /// What the good armies have in common, and how they fare against each other.
    pub(super) fn choices(&self, market: &Market) -> Vec<Finding> {
        let (tournament, good) = (&market.tournament, market.tournament.good().count());
        if tournament.standings.len() < 2 {
            return vec![Finding::new(Severity::Note, "There is no choice of army, so there is nothing to rate.")];
        }
        let taken_by = |count| {
            let kinds = Vec::from_iter(self.draft.kinds.iter().copied().filter(|&it| tournament.takers(it) == count));
            (!kinds.is_empty()).then(|| self.names(kinds))
        };
        let how_many = match good {
            1 => format!("Only {} is good: no other army is within {GOOD_WITHIN_ELO} Elo of it.", self.army(market, 0)),
            _ => format!("{good} of these armies are good, that is, within {GOOD_WITHIN_ELO} Elo of the best."),
        };
        let all = taken_by(good)
            .map_or("No piece is in every good army.".to_owned(), |names| format!("Every good army takes {names}."));
        let none = taken_by(0).map_or("Each piece is in some good army.".to_owned(), |names| {
            format!("No good army takes {}.", names.replace(" and the ", " or the "))
        });
        let filled = market.filling.filter(|_| market.is_dominated && self.draft.kinds.len() > 1).map(|kind| {
            let who = if good == 1 { "The best army spends" } else { "Most good armies spend" };
            let text = format!("{who} over half on {}.", self.names([kind]));
            Finding::new(Severity::Warning, text)
        });
        let mut findings = vec![Finding::new(Severity::Note, format!("{how_many} {all} {none}"))];
        findings.extend(self.rivalry(market).into_iter().chain(filled));
        findings
    }

    fn rivalry(&self, market: &Market) -> Option<Finding> {
        let (tournament, army) = (&market.tournament, |place| self.army(market, place));
        let score = |one: usize, other: usize| Some(span(tournament.scores[one][other]?.0, Cell::Rate, ""));
        let (best, rival) = (army(0), tournament.worst_rival(0)?);
        if (1..tournament.standings.len()).all(|other| tournament.beats(0, other)) {
            let text = format!("{best} beats all. Its lowest score is {}, against {}.", score(0, rival)?, army(rival));
            return Some(Finding::new(Severity::Problem, text));
        }
        if let Some([a, b, c]) = tournament.cycle() {
            let link =
                |(one, other)| Some(format!("{} scores {} against {}", army(one), score(one, other)?, army(other)));
            let links = [(a, b), (b, c), (c, a)].into_iter().map(link).collect::<Option<Vec<_>>>()?;
            return Some(Finding::new(Severity::Note, format!("There is a cycle: {}.", listed(links))));
        }
        let doubtful = (1..tournament.standings.len()).find(|&other| !tournament.beats(0, other))?;
        let rival = if tournament.beats(0, rival) { doubtful } else { rival };
        let text = format!(
            "No army surely beats all, and no cycle was found. The best, {best}, scores {} against {}.",
            score(0, rival)?,
            army(rival)
        );
        Some(Finding::new(Severity::Note, text))
    }

    pub(super) fn synergies(&self) -> Vec<Finding> {
        let sentence = |Synergy { kinds, mixed, apart: [first, second], gain, .. }: &Synergy| {
            format!(
                "Worth more together than apart: {}. {} is {} above the mean of {} and {}.",
                self.names(*kinds),
                self.letters(mixed),
                span(*gain, Cell::elo, " Elo"),
                self.letters(first),
                self.letters(second)
            )
        };
        let mut texts = Vec::from_iter(self.draft.synergies.iter().filter(|pair| pair.is_sure).map(sentence));
        if texts.is_empty() && !self.draft.synergies.is_empty() {
            texts.push("No pair of pieces was found to be surely worth more together than apart.".to_owned());
        }
        texts.into_iter().map(|text| Finding::new(Severity::Note, text)).collect()
    }

    pub(super) fn proposal(&self) -> Finding {
        let Draft { kinds, listed: before, worths, ceiling, .. } = self.draft;
        let Some((after, command)) = self.draft.repriced.as_ref().zip(self.command.clone()) else {
            let reason = match () {
                _ if kinds.len() < 2 => "only one kind of piece is for sale",
                _ if ceiling.is_some() => "at this budget no price matters. Lower `--budget`",
                _ if worths.iter().all(Option::is_none) => {
                    "these games do not show that more pieces win more. More `--effort` may"
                }
                _ => "no listed one is surely wrong",
            };
            return Finding::new(Severity::Note, format!("No prices are proposed, since {reason}."));
        };
        let (old, new) = (self.bought(before), self.bought(after));
        let counts = format!(
            "At the proposed prices, good armies buy {new} of the {} kinds, and at the listed ones {old}.",
            kinds.len()
        );
        let freed = before.filling.filter(|&kind| before.is_dominated && after.filling != Some(kind));
        let relief = freed.map(|kind| format!(" The best army no longer spends over half on {}.", self.names([kind])));
        let text = counts + &relief.unwrap_or_default();
        match new > old || (new == old && freed.is_some()) {
            true => Finding::new(Severity::Note, text).suggest("This drafts at those prices:", command),
            false => Finding::new(Severity::Warning, text)
                .suggest("So they did not widen the choice. This starts from them, and looks for better:", command),
        }
    }
}
