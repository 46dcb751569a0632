use super::action::{Action, Capture, Leap, Start};
use super::{Kind, Kinds, Zone};
use crate::identity::Identity;

/// The most `health` and `damage`.
pub(crate) const MOST_HEALTH: u8 = 9;

/// What the rule file says of one kind of piece.
#[derive(Clone, Debug)]
pub struct Piece {
    pub(super) name: String,
    pub(super) letter: char,
    pub(super) value: f64,
    pub(super) royal: bool,
    /// In order, and each once.
    pub(crate) actions: Vec<Action>,
    pub(crate) max_captures: Option<u16>,
    pub(crate) infects: Option<Kind>,
    pub(crate) promotes: Vec<Kind>,
    pub(crate) promotes_mid_chain: bool,
    pub(crate) castles: bool,
    pub(crate) en_passant: bool,
    /// The zones that the file gives. Each has a default.
    pub(crate) home: Option<Zone>,
    pub(crate) en_passant_from: Option<Zone>,
    pub(crate) confined: Option<Zone>,
    pub(crate) promotes_in: Option<Zone>,
    pub(crate) drops_in: Option<Zone>,
    pub(crate) may_decline: bool,
    pub(crate) becomes: Option<Kind>,
    pub(crate) must_capture: bool,
    /// The kinds that cannot take it.
    pub(crate) immune: Kinds,
    pub(crate) flanks: Vec<Leap>,
    pub(crate) pushes: Vec<Leap>,
    pub(crate) blasts: Vec<Leap>,
    pub(crate) explodes: Vec<Leap>,
    pub(crate) blast_proof: bool,
    pub(crate) returns_as: Option<Kind>,
    pub(crate) leaves: Option<Kind>,
    pub(crate) flies: bool,
    pub(super) health: u8,
    pub(super) damage: u8,
}

impl Piece {
    /// The price of a listed value of 1.
    pub(crate) const POINT: i64 = 1_000_000;
    pub(crate) const VALUES: std::ops::RangeInclusive<f64> = 0.001..=1e9;

    /// The name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The letter, in upper case.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// The designer's listed value.
    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn is_royal(&self) -> bool {
        self.royal
    }

    /// The damage that it takes to remove it when it is whole.
    pub fn health(&self) -> u8 {
        self.health
    }

    /// The health that its captures and blasts take from each victim.
    pub fn damage(&self) -> u8 {
        self.damage
    }

    /// The kinds that it can turn into.
    pub(crate) fn successors(&self) -> impl Iterator<Item = Kind> {
        self.promotes.iter().copied().chain(self.becomes)
    }

    pub(crate) fn actions_that(&self, capture: Capture) -> impl Iterator<Item = &Action> + Clone {
        self.actions.iter().filter(move |action| action.capture == capture)
    }

    pub(crate) fn can(&self, capture: Capture) -> bool {
        self.actions_that(capture).next().is_some()
    }

    /// The ways of taking that its actions have, each once.
    pub(crate) fn captures(&self) -> impl Iterator<Item = Capture> {
        self.actions.chunk_by(|one, other| one.capture == other.capture).map(|alike| alike[0].capture)
    }

    /// The actions that Betza's `i` marks.
    pub(crate) fn initial_actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().filter(|action| action.start == Start::Home)
    }

    pub(super) fn identity(&self) -> String {
        let Self {
            name: _,
            letter,
            value,
            royal,
            actions,
            max_captures,
            infects,
            promotes,
            promotes_mid_chain,
            castles,
            en_passant,
            home,
            en_passant_from,
            confined,
            promotes_in,
            drops_in,
            may_decline,
            becomes,
            must_capture,
            immune,
            flanks,
            pushes,
            blasts,
            explodes,
            blast_proof,
            returns_as,
            leaves,
            flies,
            health,
            damage,
        } = self;
        Identity::of("piece")
            .with("letter", letter)
            .with("value", value)
            .flag("royal", *royal)
            .each("action", actions.iter().map(Action::identity))
            .each("max_captures", max_captures)
            .each("infects", infects.map(Kind::index))
            .each("promotes", promotes.iter().map(|kind| kind.index()))
            .flag("promotes_mid_chain", *promotes_mid_chain)
            .flag("castles", *castles)
            .flag("en_passant", *en_passant)
            .each("home", home.map(Zone::identity))
            .each("en_passant_from", en_passant_from.map(Zone::identity))
            .each("confined", confined.map(Zone::identity))
            .each("promotes_in", promotes_in.map(Zone::identity))
            .each("drops_in", drops_in.map(Zone::identity))
            .flag("may_decline", *may_decline)
            .each("becomes", becomes.map(Kind::index))
            .flag("must_capture", *must_capture)
            .unless("immune", immune.bits(), 0)
            .each("flanks", flanks.iter().map(Leap::identity))
            .each("pushes", pushes.iter().map(Leap::identity))
            .each("blasts", blasts.iter().map(Leap::identity))
            .each("explodes", explodes.iter().map(Leap::identity))
            .flag("blast_proof", *blast_proof)
            .each("returns_as", returns_as.map(Kind::index))
            .each("leaves", leaves.map(Kind::index))
            .flag("flies", *flies)
            .unless("health", *health, 1)
            .unless("damage", *damage, 1)
            .text()
    }

    /// The listed value in millionths, so that sums of fractions tie exactly.
    pub(crate) fn price(&self) -> i64 {
        (self.value * Self::POINT as f64).round() as i64
    }
}
