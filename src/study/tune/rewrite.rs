//! Small changes to the rules of one piece. Its price is never among them.

use super::terms::{Way, rewritten, spelled};
use crate::bot::Values;
use crate::mission::EditKind;
use crate::rules::{BETZA_KEYS, Capture, Kind, MOST_HEALTH, Patch, Rules, UNLIMITED};
use serde_json::Value;

/// Terms that a piece may gain, each with its meaning.
const STEPS: [(&str, &str); 6] = [
    ("mW", "step one square straight, without capturing"),
    ("mF", "step one square diagonally, without capturing"),
    ("mK", "step one square in any direction, without capturing"),
    ("W", "move and capture one square straight"),
    ("F", "move and capture one square diagonally"),
    ("K", "move and capture one square in any direction"),
];
const LEAP: (&str, &str) = ("N", "leap like a knight");

#[derive(Clone, Copy, Debug)]
enum Change {
    MostVictims(Option<u16>),
    /// Of each term of its Betza strings, or only where they capture.
    Terms {
        way: Way,
        captures_only: bool,
    },
    /// One more term under `moves`.
    Step((&'static str, &'static str)),
    /// One term fewer under this key.
    Without(&'static str, usize),
    Promotes(Option<Kind>),
    NoInfection,
    Health(u8),
    Damage(u8),
}

impl Change {
    fn kind(self) -> EditKind {
        match self {
            Self::Terms { way: Way::RangeAtMost(_) | Way::RangeMore(_), .. } => EditKind::Range,
            Self::Terms { .. } | Self::Step(_) | Self::Without(..) => EditKind::Directions,
            Self::MostVictims(_) => EditKind::MaxCaptures,
            Self::Promotes(_) => EditKind::Promotion,
            Self::NoInfection => EditKind::Infection,
            Self::Health(_) => EditKind::Health,
            Self::Damage(_) => EditKind::Damage,
        }
    }

    /// The key other than a Betza string that it sets.
    fn setting(self, rules: &Rules) -> Option<(&'static str, Value)> {
        let (key, value) = match self {
            Self::MostVictims(most) => ("max_captures", most.map(Value::from)),
            Self::Promotes(into) => ("promotes", into.map(|into| vec![rules.piece(into).name()].into())),
            Self::NoInfection => ("infects", None),
            Self::Health(health) => ("health", Some(health.into())),
            Self::Damage(damage) => ("damage", Some(damage.into())),
            _ => return None,
        };
        Some((key, value.unwrap_or(false.into())))
    }
}

/// New values for some keys of a piece.
#[derive(Clone, Debug)]
pub(super) struct Rewrite {
    keys: Vec<(&'static str, Value)>,
    changes: Vec<Change>,
}

impl Rewrite {
    pub fn size(&self) -> usize {
        self.changes.len()
    }

    pub fn kinds(&self) -> impl Iterator<Item = EditKind> {
        self.changes.iter().map(|change| change.kind())
    }

    /// Both, if they are different kinds of edit.
    pub fn and(&self, other: &Self, rules: &Rules, kind: Kind) -> Option<Self> {
        let is_new = other.kinds().all(|later| self.kinds().all(|own| own < later));
        is_new.then(|| rewrite(rules, kind, [&self.changes[..], &other.changes].concat()))
    }

    /// Whether it does again, in another way, what an earlier one of the same piece did.
    pub fn reworks(&self, earlier: &Self) -> bool {
        let shares_a_key = self.keys.iter().any(|own| earlier.keys.iter().any(|other| own.0 == other.0));
        shares_a_key && self.kinds().eq(earlier.kinds())
    }

    pub fn patch(&self, name: &str) -> Patch {
        Patch::of_piece(name, self.keys.iter().map(|(key, value)| (*key, value)))
    }

    /// In words, given the rules that it changes.
    pub fn text(&self, rules: &Rules, kind: Kind) -> String {
        let name = rules.piece(kind).name();
        let text = |change: &Change| match *change {
            Change::MostVictims(Some(1)) => format!("let the {name} take only one piece in a move"),
            Change::MostVictims(Some(most)) => format!("let the {name} take up to {most} pieces in a move"),
            Change::MostVictims(None) => format!("let the {name} take any number of pieces in a move"),
            Change::Terms { way, captures_only } => {
                let nouns = self.keys.iter().filter(|(key, _)| BETZA_KEYS.contains(key));
                let nouns = nouns.map(|(key, _)| noun(key, captures_only));
                way.text(&format!("the {name}'s {}", nouns.collect::<Vec<_>>().join(" and ")))
            }
            Change::Step((_, meaning)) => format!("let the {name} also {meaning}"),
            Change::Without(key, index) => match spelled(rules.betza(kind, key).unwrap_or_default())[..] {
                [_] => format!("take away the {name}'s {}", noun(key, false)),
                ref terms => format!("take `{}` out of the {name}'s {}", terms[index], noun(key, false)),
            },
            Change::Promotes(Some(into)) => format!("let the {name} promote to {} instead", rules.piece(into).name()),
            Change::Promotes(None) => format!("stop the {name} from promoting"),
            Change::NoInfection => format!("stop the {name} from infecting its victims"),
            Change::Health(new) => format!("change the {name}'s health from {} to {new}", rules.piece(kind).health()),
            Change::Damage(new) => format!("change the {name}'s damage from {} to {new}", rules.piece(kind).damage()),
        };
        self.changes.iter().map(text).collect::<Vec<_>>().join(", and ")
    }
}

fn noun(key: &str, captures_only: bool) -> &str {
    match key {
        "moves" if captures_only => "captures",
        "shoots" => "shots",
        key => key,
    }
}

fn in_both_scopes(ways: &[Way]) -> impl Iterator<Item = Change> {
    ways.iter().flat_map(|&way| [false, true].map(|captures_only| Change::Terms { way, captures_only }))
}

/// Single changes of range, directions, capture limit, health and damage. Some change nothing, or are not valid for this piece.
pub(super) fn possible(rules: &Rules, kind: Kind, weaker: bool) -> Vec<Rewrite> {
    let (piece, most) = (rules.piece(kind), rules.piece(kind).max_captures);
    let mut changes: Vec<_> = match weaker {
        true => in_both_scopes(&[1, 2, 3, 4, 5].map(Way::RangeAtMost))
            .chain(in_both_scopes(&[Way::NotBackward, Way::Forward, Way::Only('R'), Way::Only('B')]))
            .chain((1..most.unwrap_or(4).min(4)).map(|most| Change::MostVictims(Some(most))))
            .collect(),
        false => in_both_scopes(&[1, 2, UNLIMITED].map(Way::RangeMore))
            .chain(in_both_scopes(&[Way::AllDirections]))
            .chain(STEPS.map(Change::Step))
            .chain(most.iter().flat_map(|most| [Some(most + 1), None]).map(Change::MostVictims))
            .collect(),
    };
    if !piece.can(Capture::Jump) && !piece.can(Capture::Sweep) {
        changes.retain(|change| change.kind() != EditKind::MaxCaptures);
    }
    // A game in which one blow takes any piece is not given health.
    let toughest = rules.kinds().map(|kind| rules.piece(kind).health()).max().filter(|&health| health > 1);
    let near = |old: u8, most: u8| {
        (1..=most).filter(move |&new| (new < old) == weaker && (1..=2).contains(&new.abs_diff(old)))
    };
    changes.extend(toughest.into_iter().flat_map(|_| near(piece.health(), MOST_HEALTH)).map(Change::Health));
    changes.extend(toughest.into_iter().flat_map(|most| near(piece.damage(), most)).map(Change::Damage));
    changes.into_iter().map(|change| rewrite(rules, kind, vec![change])).collect()
}

/// Further single changes, which give a piece a whole ability or take one away.
pub(super) fn of_abilities(rules: &Rules, kind: Kind, weaker: bool) -> Vec<Rewrite> {
    let (piece, values) = (rules.piece(kind), Values::estimated(rules));
    let terms = |key| spelled(rules.betza(kind, key).unwrap_or_default()).len();
    let mut changes: Vec<_> = match weaker {
        true => BETZA_KEYS
            .into_iter()
            .flat_map(|key| (0..terms(key)).map(move |index| Change::Without(key, index)))
            .chain([
                Change::Terms { way: Way::Lame, captures_only: false },
                Change::Promotes(None),
                Change::NoInfection,
            ])
            .collect(),
        false => in_both_scopes(&[Way::AllLines, Way::Capturing]).chain([Change::Step(LEAP)]).collect(),
    };
    if let Some(best) = piece.promotes.iter().map(|&into| values.of(into)).max().filter(|_| !piece.is_royal()) {
        let fits = |into: &Kind| rules.piece(*into).promotes.is_empty() && (values.of(*into) < best) == weaker;
        changes.extend(rules.commoners().filter(fits).map(|into| Change::Promotes(Some(into))));
    }
    changes.into_iter().map(|change| rewrite(rules, kind, vec![change])).collect()
}

fn rewrite(rules: &Rules, kind: Kind, changes: Vec<Change>) -> Rewrite {
    let mut keys = Vec::new();
    for key in BETZA_KEYS {
        let old = rules.betza(kind, key).unwrap_or_default();
        let new = changes.iter().fold(old.to_owned(), |text, &change| match change {
            Change::Terms { way, captures_only } => rewritten(&text, key, way, captures_only),
            Change::Step((term, _)) if key == "moves" => text + term,
            Change::Without(under, index) if under == key => {
                spelled(&text).into_iter().enumerate().filter(|term| term.0 != index).map(|term| term.1).collect()
            }
            _ => text,
        });
        keys.extend((new != old).then(|| (key, if new.is_empty() { false.into() } else { new.into() })));
    }
    keys.extend(changes.iter().filter_map(|change| change.setting(rules)));
    Rewrite { keys, changes }
}
