//! Kinds of piece, and sets of them.

use crate::input::{Fields, choose_from};
use std::{fmt, num::NonZeroU8};

/// One piece for each letter of the alphabet.
pub(crate) const MOST_KINDS: usize = 26;

/// A kind of piece: an index into the rules that it came from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(NonZeroU8);

impl Kind {
    /// The length of tables by kind. A power of two spares them bounds checks.
    pub(crate) const SLOTS: usize = 32;

    /// A set bit above the index lets an optional kind fit one byte, and a move's small fields one word.
    pub(crate) const fn new(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add((Self::SLOTS - 1 + index % Self::SLOTS) as u8))
    }

    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::SLOTS
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self::new(0)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Kind").field(&self.index()).finish()
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u32);

impl Kinds {
    /// Every kind, of any rules.
    pub const ALL: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        let rests = std::iter::successors(Some(self.0 % (1 << MOST_KINDS)), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Kind::new(rest.trailing_zeros() as usize))
    }

    /// Its kind, if it has just one.
    pub fn only(self) -> Option<Kind> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, kind: Kind, is_member: bool) {
        self.0 = self.0 & !(1 << kind.index()) | u32::from(is_member) << kind.index();
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// The kinds under a key: a name, a list of names, or `"*"` for all. It is none if the key is not given.
    pub(crate) fn under(fields: &mut Fields, key: &str, known: &[(&str, Kind)]) -> Option<Self> {
        fields.given(key)?;
        let (mut kinds, mut is_sound) =
            (Self::default(), fields.entry(key).is_some_and(|entry| entry.value.is_array()));
        for name in fields.names(key).iter().filter(|name| !name.value.is_empty()) {
            let named = match name.value.trim() {
                "*" => Some(Self::ALL),
                _ => fields.parsed(name, |name| choose_from("piece", name, known)).map(Self::from),
            };
            (kinds.0, is_sound) = (kinds.0 | named.unwrap_or_default().0, named.is_some());
        }
        is_sound.then_some(kinds)
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self(1 << kind.index())
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | Self::from(kind).0))
    }
}
