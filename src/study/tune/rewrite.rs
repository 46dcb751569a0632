//! Small changes to a piece's range, directions and capture limit.

use crate::rules::{BETZA_KEYS, Kind, Patch, Rules, Term, UNLIMITED, betza_terms};
use serde_json::Value;

const DIRECTIONS: [char; 7] = ['f', 'b', 'l', 'r', 'v', 's', 'h'];

#[derive(Clone, Copy)]
enum Change {
    MostVictims(Option<u16>),
    /// Of each term of its Betza strings, or only where they capture.
    Terms {
        way: Way,
        captures_only: bool,
    },
    /// One more term under `moves`.
    Step(&'static str),
}

#[derive(Clone, Copy)]
enum Way {
    RangeAtMost(u8),
    RangeMore(u8),
    NotBackward,
    Forward,
    /// A piece that goes along all eight lines keeps these four.
    Only(char),
    AllDirections,
}

/// New values for some keys of a piece.
#[derive(Clone)]
pub(super) struct Rewrite {
    keys: Vec<(&'static str, Value)>,
    /// Each with its sort: range, directions or capture limit.
    changes: Vec<(usize, Change)>,
}

impl Rewrite {
    pub fn size(&self) -> usize {
        self.changes.len()
    }

    /// Both, if they are of different sorts.
    pub fn and(&self, other: &Self, rules: &Rules, kind: Kind) -> Option<Self> {
        let is_new = |(sort, _): &(usize, Change)| self.changes.iter().all(|own| own.0 < *sort);
        other.changes.iter().all(is_new).then(|| rewrite(rules, kind, [&self.changes[..], &other.changes].concat()))
    }

    pub fn patch(&self, name: &str) -> Patch {
        Patch::of_piece(name, self.keys.iter().map(|(key, value)| (*key, value)))
    }
}

/// Single changes. Some change nothing, or are not valid for this piece.
pub(super) fn possible(rules: &Rules, kind: Kind, weaker: bool) -> Vec<Rewrite> {
    let most = rules.piece(kind).max_captures;
    let in_both_scopes = |ways: &[Way]| -> Vec<_> {
        ways.iter().flat_map(|&way| [false, true].map(|captures_only| Change::Terms { way, captures_only })).collect()
    };
    let mut sorts = match weaker {
        true => vec![
            in_both_scopes(&[1, 2, 3, 4, 5].map(Way::RangeAtMost)),
            in_both_scopes(&[Way::NotBackward, Way::Forward, Way::Only('R'), Way::Only('B')]),
            (1..most.unwrap_or(4).min(4)).map(|most| Change::MostVictims(Some(most))).collect(),
        ],
        false => vec![
            in_both_scopes(&[1, 2, UNLIMITED].map(Way::RangeMore)),
            [in_both_scopes(&[Way::AllDirections]), ["mW", "mF", "mK", "W", "F", "K"].map(Change::Step).to_vec()]
                .concat(),
            most.iter().flat_map(|most| [Some(most + 1), None]).map(Change::MostVictims).collect(),
        ],
    };
    if rules.piece(kind).jumps.is_empty() && rules.piece(kind).sweeps.is_empty() {
        sorts.pop();
    }
    let changes = sorts.into_iter().enumerate().flat_map(|(sort, all)| all.into_iter().map(move |one| (sort, one)));
    changes.map(|change| rewrite(rules, kind, vec![change])).collect()
}

fn rewrite(rules: &Rules, kind: Kind, changes: Vec<(usize, Change)>) -> Rewrite {
    let mut keys = Vec::new();
    for key in BETZA_KEYS {
        let old = rules.betza(kind, key).unwrap_or_default();
        let new = changes.iter().fold(old.to_owned(), |text, &(_, change)| match change {
            Change::Terms { way, captures_only } => betza(&text, key, way, captures_only),
            Change::Step(term) if key == "moves" => text + term,
            _ => text,
        });
        keys.extend((new != old).then(|| (key, new.into())));
    }
    for (_, change) in &changes {
        if let Change::MostVictims(most) = change {
            keys.push(("max_captures", most.map_or(false.into(), Into::into)));
        }
    }
    Rewrite { keys, changes }
}

fn betza(text: &str, key: &str, way: Way, captures_only: bool) -> String {
    let (terms, mut rewritten) = (betza_terms(text).unwrap_or_default(), String::new());
    for term in &terms {
        let (old, [has_m, has_c]) = (&text[term.span.clone()], ['m', 'c'].map(|mode| term.modifiers.contains(mode)));
        rewritten += &match changed(term, key, way) {
            Some(new) if !captures_only || key != "moves" || (has_c && !has_m) => new,
            Some(new) if !has_m && !has_c => format!("m{old}c{new}"),
            _ => old.to_owned(),
        };
    }
    if terms.iter().map(|term| &text[term.span.clone()]).collect::<String>() == rewritten {
        text.to_owned()
    } else {
        rewritten
    }
}

/// Nothing, if this way does not apply to the term.
fn changed(term: &Term, key: &str, way: Way) -> Option<String> {
    let (mut modifiers, mut atom, mut range) = (term.modifiers.to_owned(), term.atom, term.range);
    let is_directed = modifiers.contains(DIRECTIONS);
    match way {
        Way::RangeAtMost(most) if most < range => range = most,
        Way::RangeMore(more) if range < UNLIMITED => range = UNLIMITED.min(range + more),
        Way::NotBackward if !is_directed => modifiers.insert_str(0, if "NCLZJ".contains(atom) { "fh" } else { "fs" }),
        Way::Forward if !is_directed => modifiers.insert(0, 'f'),
        Way::Only(lines) if "KQ".contains(atom) => atom = lines,
        Way::AllDirections if is_directed && !modifiers.contains('i') => modifiers.retain(|c| !DIRECTIONS.contains(&c)),
        _ => return None,
    }
    let is_fixed = modifiers.contains(['n', 'p', 'g']) || (key == "jumps" && ![1, UNLIMITED].contains(&range));
    if range != term.range && is_fixed {
        return None;
    }
    let spelled = match (["WR", "FB", "KQ"].into_iter().find(|pair| pair.contains(atom)), range) {
        (Some(pair), 1) => pair[..1].to_owned(),
        (Some(pair), UNLIMITED) => pair[1..].to_owned(),
        (Some(pair), _) => format!("{}{range}", &pair[1..]),
        (None, 1) => atom.to_string(),
        (None, UNLIMITED) => format!("{atom}{atom}"),
        (None, _) => format!("{atom}{range}"),
    };
    Some(modifiers + &spelled)
}
