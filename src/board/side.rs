use std::{fmt, ops::Not};

/// White moves up the ranks, and Black down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black: the rank step that is forward.
    pub const fn sign(self) -> i8 {
        1 - 2 * self as i8
    }

    pub(crate) const fn letter(self) -> char {
        ['w', 'b'][self.index()]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.letter() == letter.to_ascii_lowercase())
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["white", "black"][self.index()])
    }
}
