//! Rule files: read, merged, checked, and compiled once into flat tables.

mod action;
mod betza;
mod condition;
pub(crate) mod group;
mod kind;
mod kind_tables;
mod mechanics;
mod patch;
mod pattern;
mod piece;
mod reach;
mod read;
mod settings;
mod stepper;
mod tables;
mod way;
mod wording;
mod zone;

pub(crate) use action::{Action, Capture, Leap, Start, UNLIMITED};
pub(crate) use betza::{Term, terms as betza_terms};
pub use condition::Condition;
pub(crate) use condition::{CONDITION_EXAMPLES, MOST_CHECKS, Vocabulary};
pub(crate) use kind::MOST_KINDS;
pub use kind::{Kind, Kinds};
pub(crate) use kind_tables::KindTables;
pub(crate) use mechanics::Mechanics;
pub use patch::Patch;
pub(crate) use patch::{BUILT_IN, is_built_in, toml_value};
pub(crate) use piece::MOST_HEALTH;
pub use piece::Piece;
pub(crate) use reach::{Aim, Reach};
pub(crate) use settings::{ForcedCapture, NoMoves, Settings, Size, Turn};
pub(crate) use stepper::Steps;
pub(crate) use zone::{Reading, Zone, Zones};

use crate::board::{Bitboard, Geometry, Narrow, OnGeometry, Side, Wide};
use crate::identity::Identity;
use crate::input::{Fault, Faults, Fields, Located, Place, choose_from};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use tables::Tables;

/// The keys of a piece that hold Betza strings.
pub(crate) const BETZA_KEYS: [&str; 4] = {
    let [first, second, third, fourth] = Capture::ALL;
    [first.key(), second.key(), third.key(), fourth.key()]
};

/// A checked and compiled rule set. It is immutable, and shared by reference between threads.
#[derive(Debug)]
pub struct Rules<G: Geometry = Wide> {
    name: String,
    pieces: Vec<Piece>,
    patch: Arc<Patch>,
    pub(crate) size: Size,
    pub(crate) start: Option<Located<String>>,
    /// What White is meant to score from the start. It has no part in play.
    pub(crate) white_score: Option<(f64, f64)>,
    pub(crate) settings: Settings,
    pub(crate) zones: Arc<Zones>,
    /// For `rules` and `game` alone. Others ask for a [`reach`].
    pub(crate) tables: Tables<G>,
    narrow: OnceLock<Box<Rules<Narrow>>>,
    identity: OnceLock<String>,
}

impl Rules {
    /// Loads a built-in rule set by name, or a rule file.
    ///
    /// ```
    /// let rules = evenmatch::Rules::load("checkers")?;
    /// assert_eq!(rules.name(), "English checkers");
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn load(name_or_path: &str) -> Result<Self, Faults> {
        Self::compile(Patch::load(name_or_path, Path::new(""))?)
    }

    /// Reads the text of a rule file.
    ///
    /// ```
    /// let rules = evenmatch::Rules::parse("extends = 'zombies'\npieces.cube.value = 12")?;
    /// assert_eq!(rules.piece(rules.kind_named("cube")?).value(), 12.0);
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Faults> {
        Self::compile(Patch::parse(text)?)
    }

    /// Checks and compiles the rules that a patch makes out of nothing.
    pub fn compile(patch: Patch) -> Result<Self, Faults> {
        read::rules(patch)
    }

    /// These rules with a change.
    pub fn with(&self, change: Patch) -> Result<Self, Faults> {
        Self::compile(self.patch().clone().then(change))
    }

    /// These rules on the faster geometry, if the board has at most 8 files and 8 ranks.
    /// Only a program that plays moves itself needs this: studies and bots change over unasked.
    ///
    /// ```
    /// use evenmatch::{Game, Position, Rules};
    /// let rules = Rules::load("chess")?;
    /// let game = Game::new(rules.narrow().unwrap(), Position::start(&rules)?.on(), None)?;
    /// assert_eq!(game.moves().len(), 20);
    /// assert!(rules.with(evenmatch::rules::Patch::setting("board.files=9")?)?.narrow().is_none());
    /// # Ok::<(), evenmatch::Error>(())
    /// ```
    pub fn narrow(&self) -> Option<&Rules<Narrow>> {
        let Self { name, pieces, patch, size, settings, zones, .. } = self;
        let compile =
            || Rules::new(name.clone(), pieces.clone(), patch.clone(), *size, settings.clone(), zones.clone()).into();
        size.fits::<Narrow>().then(|| &**self.narrow.get_or_init(compile))
    }

    /// Reads the table of a condition for one side of a mission, whose squares are never mirrored.
    pub(crate) fn condition(&self, table: &mut Fields, place: &Place, side: Side) -> Option<Condition> {
        let (kinds, has_royals) = (&self.names(), self.pieces.iter().any(Piece::is_royal));
        let vocabulary = Vocabulary { zones: &self.zones, reading: Reading::AsWritten, kinds, has_royals };
        vocabulary.condition(table, place).map(|by_side| by_side[side.index()])
    }

    pub(crate) fn fastest(&self) -> OnGeometry<&Rules<Narrow>, &Self> {
        self.narrow().map_or(OnGeometry::Wide(self), OnGeometry::Narrow)
    }
}

impl<G: Geometry> Rules<G> {
    fn new(
        name: String,
        pieces: Vec<Piece>,
        patch: Arc<Patch>,
        size: Size,
        settings: Settings,
        zones: Arc<Zones>,
    ) -> Self {
        let tables = Tables::new(size, &settings, &pieces);
        Self {
            name,
            pieces,
            patch,
            size,
            start: None,
            white_score: None,
            settings,
            zones,
            tables,
            narrow: OnceLock::new(),
            identity: OnceLock::new(),
        }
    }

    /// Every key that makes up these rules.
    pub fn patch(&self) -> &Patch {
        &self.patch
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kinds of piece, in the order of the rule file.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<G> {
        (0..self.pieces.len()).map(Kind::new)
    }

    /// The kinds that are not royal.
    pub fn commoners(&self) -> impl Iterator<Item = Kind> + Clone {
        self.kinds().filter(|&kind| !self.piece(kind).is_royal())
    }

    /// The piece of a kind of these rules.
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[kind.index()]
    }

    pub fn kind_named(&self, name: &str) -> Result<Kind, Fault> {
        choose_from("piece", name, &self.names())
    }

    pub(crate) fn names(&self) -> Vec<(&str, Kind)> {
        self.kinds().map(|kind| (self.piece(kind).name(), kind)).collect()
    }

    pub(crate) fn kind_lettered(&self, letter: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letter() == letter.to_ascii_uppercase())
    }

    /// Whether any piece can outlive a blow.
    pub(crate) fn has_health(&self) -> bool {
        self.pieces.iter().any(|piece| piece.health() > 1)
    }

    /// The fewest checks by which a side wins under these rules.
    pub(crate) fn checks_to_win(&self, side: Side) -> Option<u8> {
        self.settings.of(side).wins.iter().filter_map(|win| win.checks()).min()
    }

    /// The squares of the board.
    pub fn squares(&self) -> Bitboard<G> {
        self.tables.board
    }

    /// What the rule file says under one of [`BETZA_KEYS`].
    pub(crate) fn betza(&self, kind: Kind, key: &str) -> Option<&str> {
        self.patch.value(&["pieces", self.piece(kind).name(), key])?.as_str().filter(|text| !text.trim().is_empty())
    }

    /// A hash of everything that decides play. Names and the start do not.
    pub(crate) fn identity(&self) -> &str {
        self.identity.get_or_init(|| {
            let (Size { files, ranks }, pieces) = (self.size, self.pieces.iter().map(Piece::identity));
            let board = Identity::of("rules").with("files", files).with("ranks", ranks);
            blake3::hash(board.with("game", self.settings.identity()).each("piece", pieces).text().as_bytes())
                .to_string()
        })
    }
}
