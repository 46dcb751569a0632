//! Betza notation, after Fairy-Stockfish. docs/notation.md lists the differences.

use super::action::{Action, Capture, Leap, Line, Manner, Start, UNLIMITED};
use crate::input::Defect;
use std::ops::Range;

/// A shorter range is a limit on every board, however small.
const SHORTEST_UNLIMITED: u8 = 7;
const LONGEST_TEXT: usize = 200;

/// Modifiers, an atom and a range, such as `fmR4`.
pub(crate) struct Term<'a> {
    pub modifiers: &'a str,
    pub atom: char,
    pub range: u8,
    pub span: Range<usize>,
}

impl Term<'_> {
    /// The atom's leaps, each as (long, short).
    fn leaps(&self) -> &'static [(i8, i8)] {
        match self.atom {
            'W' | 'R' => &[(1, 0)],
            'F' | 'B' => &[(1, 1)],
            'K' | 'Q' => &[(1, 0), (1, 1)],
            'D' => &[(2, 0)],
            'N' => &[(2, 1)],
            'A' => &[(2, 2)],
            'H' => &[(3, 0)],
            'C' | 'L' => &[(3, 1)],
            'Z' | 'J' => &[(3, 2)],
            'G' => &[(3, 3)],
            _ => &[],
        }
    }

    fn manner(&self) -> Result<Manner, &'static str> {
        let manners = [('n', Manner::Lame), ('p', Manner::Cannon), ('g', Manner::Grasshopper)];
        let named: Vec<_> = manners.into_iter().filter(|&(letter, _)| self.modifiers.contains(letter)).collect();
        match named[..] {
            [] => Ok(Manner::Free),
            [(_, Manner::Lame)] if self.leaps().iter().all(|leap| leap.0 == 1) => Ok(Manner::Free),
            [(_, Manner::Lame)] if self.range > 1 => Err("`n` works on single leaps only, as in nN"),
            [(_, Manner::Cannon | Manner::Grasshopper)] if self.range < UNLIMITED => {
                Err("`p` and `g` need a rider without a range, as in pR or gQ")
            }
            [(_, manner)] => Ok(manner),
            _ => Err("use one of `n`, `p` and `g` on an atom; repeat the atom for another"),
        }
    }

    /// The other keys allow less than `moves`.
    fn actions(&self, capture: Capture) -> Result<Vec<Action>, &'static str> {
        let has = |letter| self.modifiers.contains(letter);
        let (quiet, captures) = (has('m') || !has('c'), has('c') || !has('m'));
        let manner = self.manner()?;
        let along_lines = self.leaps().iter().all(|leap| leap.0 == 1) && manner == Manner::Free && !has('i');
        match capture {
            Capture::Jump | Capture::Sweep | Capture::Shoot if !captures => {
                Err("this key only captures; leave out the `m`")?
            }
            Capture::Jump | Capture::Sweep if !along_lines => {
                Err("this key takes W, F, K, R, B and Q, with directions")?
            }
            Capture::Jump if ![1, UNLIMITED].contains(&self.range) => {
                Err("jumps are short (W, F, K) or flying (R, B, Q), without a range")?
            }
            _ => {}
        }
        let (start, mut actions) = (if has('i') { Start::Home } else { Start::Anywhere }, Vec::new());
        for &leap in self.leaps() {
            for (right, forward) in directions(self.modifiers, leap)? {
                let line = Line { right, forward, range: self.range, quiet, captures, manner };
                actions.push(Action { capture, line, start });
            }
        }
        Ok(actions)
    }
}

/// The directions of one leap that the modifiers select.
fn directions(modifiers: &str, (long, short): (i8, i8)) -> Result<Vec<(i8, i8)>, &'static str> {
    let all: Vec<_> = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .flat_map(|(x, y)| [(x * long, y * short), (x * short, y * long)])
        .collect();
    let (vertical, horizontal) = (|c| "fbvh".contains(c), |c| "lrsh".contains(c));
    let mut letters = modifiers.chars().peekable();
    let mut pairs = Vec::new();
    while let Some(first) = letters.next() {
        if vertical(first) || horizontal(first) {
            let pairs_up =
                |&c: &char| c == first || (vertical(first) && horizontal(c)) || (horizontal(first) && vertical(c));
            pairs.push((first, letters.next_if(pairs_up).unwrap_or(first)));
        }
    }
    if pairs.is_empty() {
        return Ok(all);
    }
    let mut selected = Vec::new();
    for (first, second) in pairs {
        let before = selected.len();
        selected.extend(all.iter().filter(|&&way| selects(first, second, way)));
        if selected.len() == before {
            return Err("these directions select no move; use f, b, l, r, v, s, or pairs such as fl, fs and fh");
        }
    }
    Ok(selected)
}

fn selects(first: char, second: char, (x, y): (i8, i8)) -> bool {
    let towards = |letter| match letter {
        'f' => y > 0,
        'b' => y < 0,
        'r' => x > 0,
        'l' => x < 0,
        'v' => y != 0,
        's' => x != 0,
        _ => false,
    };
    let mainly =
        |letter| towards(letter) && if "fbv".contains(letter) { y.abs() >= x.abs() } else { x.abs() >= y.abs() };
    match (first, second) {
        ('h', 'l' | 'r') if x != 0 && y != 0 && x.abs() != y.abs() => {
            ((x * y > 0) == (y.abs() > x.abs())) == (second == 'r')
        }
        ('h', _) | ('v' | 's', 'h') => false,
        (_, 'h') => towards(first),
        // On a rank or file nothing lies both forward and sideways, so `fsW` means either.
        _ if x == 0 || y == 0 => towards(first) || towards(second),
        _ => towards(first) && mainly(second),
    }
}

pub(crate) fn terms(text: &str) -> Result<Vec<Term<'_>>, Defect> {
    if text.len() > LONGEST_TEXT {
        return Err(Defect::new(
            0..text.len(),
            "this Betza string is too long",
            format!("the limit is {LONGEST_TEXT} letters"),
        ));
    }
    let mut terms = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (modifiers, tail) = rest.split_at(rest.find(|c| !"mcfblrvshnpgi".contains(c)).unwrap_or(rest.len()));
        let atom = tail.chars().next().unwrap_or(' ');
        let mut term = Term { modifiers, atom, range: 1, span: start..start };
        if term.leaps().is_empty() {
            let at = start + modifiers.len();
            let remedy = "write modifiers (m c f b l r v s h n p g i) in lower case, then an atom (W F D N A H C L Z J G K R B Q) in upper case";
            return Err(match atom {
                ' ' => Defect::new(start..at, format!("no atom follows `{modifiers}`"), remedy),
                _ => {
                    Defect::new(at..at + atom.len_utf8(), format!("`{atom}` is not supported in Betza strings"), remedy)
                }
            });
        }
        let slider = "RBQ".contains(atom);
        let tail = &tail[1..];
        let (digits, after) = tail.split_at(tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len()));
        (term.range, rest) = match tail.strip_prefix(atom) {
            Some(after) if !slider => (UNLIMITED, after),
            _ if digits.is_empty() => (if slider { UNLIMITED } else { 1 }, tail),
            _ => (digits.parse().ok().filter(|range| (1..UNLIMITED).contains(range)).unwrap_or(UNLIMITED), after),
        };
        term.span.end = text.len() - rest.len();
        terms.push(term);
        rest = rest.trim_start();
    }
    Ok(terms)
}

/// A range that crosses the whole board is none.
pub(super) fn parse(text: &str, capture: Capture, longest_line: u8) -> Result<Vec<Action>, Defect> {
    let mut actions = Vec::new();
    for mut term in terms(text)? {
        if term.range >= longest_line.max(SHORTEST_UNLIMITED) {
            term.range = UNLIMITED;
        }
        let unsupported = |remedy| {
            Defect::new(term.span.clone(), format!("`{}` is not supported here", &text[term.span.clone()]), remedy)
        };
        actions.extend(term.actions(capture).map_err(unsupported)?);
    }
    actions.sort_unstable();
    actions.dedup();
    Ok(actions)
}

/// Single leaps with directions, none longer than `longest` squares along a rank or a file.
pub(super) fn leaps(text: &str, longest: i8) -> Result<Vec<Leap>, Defect> {
    let mut leaps = Vec::new();
    for term in terms(text)? {
        let unsupported = |remedy| {
            Defect::new(term.span.clone(), format!("`{}` is not supported here", &text[term.span.clone()]), remedy)
        };
        if term.range > 1 || term.modifiers.contains(['m', 'c', 'n', 'p', 'g', 'i']) || term.leaps()[0].0 > longest {
            return Err(unsupported(match longest {
                1 => "this key takes the steps W, F and K, with directions",
                _ => "this key takes single leaps such as K, W, D and N, with directions; `KDAN` reaches two squares",
            }));
        }
        for &leap in term.leaps() {
            let ways = directions(term.modifiers, leap).map_err(unsupported)?;
            leaps.extend(ways.into_iter().map(|(right, forward)| Leap { right, forward }));
        }
    }
    leaps.sort_unstable();
    leaps.dedup();
    Ok(leaps)
}
