//! Betza terms, with the leaps that each spelling means.

/// One Betza atom with its modifiers.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub atom: char,
    pub directions: &'static str,
    /// Any of `m c n p g i`.
    pub modes: &'static str,
    pub range: i8,
}

pub const FAR: i8 = 11;

pub fn term(modes: &'static str, directions: &'static str, atom: char, range: i8) -> Term {
    Term { atom, directions, modes, range }
}

impl Term {
    pub fn has(&self, mode: char) -> bool {
        self.modes.contains(mode)
    }

    /// The long and the short side of the leap.
    fn leap(&self) -> (i8, i8) {
        let leaps = [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (3, 1), (3, 2), (3, 2), (3, 3)];
        leaps["WFDNAHCLZJG".find(self.atom).unwrap()]
    }

    /// Each spelling of directions that suits the atom, with its leaps as (right, forward).
    pub fn spellings(&self) -> Vec<(&'static str, Vec<(i8, i8)>)> {
        let (long, short) = self.leap();
        let compass = |names: &[(&'static str, &str)], points: &[(i8, i8)]| {
            let leaps = |digits: &str| digits.bytes().map(|digit| points[usize::from(digit - b'0')]).collect();
            names.iter().map(|&(name, digits)| (name, leaps(digits))).collect()
        };
        // Points go clockwise from straight ahead, and each digit names one.
        if short == 0 {
            let names =
                [("", "0123"), ("f", "0"), ("r", "1"), ("b", "2"), ("l", "3"), ("v", "02"), ("s", "13"), ("fs", "013")];
            compass(&names, &[(0, long), (long, 0), (0, -long), (-long, 0)])
        } else if short == long {
            let names = [
                ("", "0123"),
                ("f", "03"),
                ("b", "12"),
                ("r", "01"),
                ("l", "23"),
                ("fr", "0"),
                ("bl", "2"),
                ("lf", "3"),
            ];
            compass(&names, &[(long, long), (long, -long), (-long, -long), (-long, long)])
        } else {
            let halves = [("", "01234567"), ("fh", "0167"), ("bh", "2345"), ("lh", "4567"), ("rh", "0123")];
            let quarters = [("ff", "07"), ("fs", "16"), ("bb", "34"), ("rv", "03"), ("ll", "56"), ("v", "0347")];
            let others = [("s", "1256"), ("fr", "1"), ("rf", "0"), ("hr", "0246"), ("hl", "1357")];
            let right = [(short, long), (long, short), (long, -short), (short, -long)];
            compass(&[&halves[..], &quarters, &others].concat(), &[right, right.map(|(x, y)| (-x, -y))].concat())
        }
    }

    pub fn betza(&self) -> String {
        let atom = match (self.atom, self.range) {
            (atom, 1) => atom.to_string(),
            ('W', FAR) => "R".to_owned(),
            ('F', FAR) => "B".to_owned(),
            (atom @ ('N' | 'C' | 'D'), FAR) => format!("{atom}{atom}"),
            (atom, range) => format!("{atom}{}", range % FAR),
        };
        format!("{}{}{atom}", self.directions, self.modes)
    }
}

/// A term, with the leaps that its directions select.
#[derive(Clone, Debug)]
pub struct Lines {
    pub term: Term,
    pub leaps: Vec<(i8, i8)>,
}

pub fn lines(terms: impl IntoIterator<Item = Term>) -> Vec<Lines> {
    let leaps = |term: Term| term.spellings().into_iter().find(|(name, _)| *name == term.directions).unwrap().1;
    terms.into_iter().map(|term| Lines { term, leaps: leaps(term) }).collect()
}
