//! Random rules: the board, and how the pieces move.

use super::betza::{FAR, Lines, Term, lines, term};
use super::description::{Description, Piece};
use evenmatch::stats::Dice;

pub(super) fn one_in(dice: &mut Dice, count: usize) -> bool {
    dice.below(count) == 0
}

pub(super) fn pick<T: Copy>(dice: &mut Dice, items: &[T]) -> T {
    dice.pick(items).unwrap()
}

pub(super) fn directed(dice: &mut Dice, modes: &[&'static str], atoms: &str, ranges: &[i8]) -> Term {
    let term = term(pick(dice, modes), "", pick(dice, atoms.as_bytes()).into(), pick(dice, ranges));
    let spellings = term.spellings();
    if one_in(dice, 2) { term } else { Term { directions: spellings[dice.below(spellings.len())].0, ..term } }
}

/// A leap or a slide: what the generator's check and pin masks cover.
fn plain_term(dice: &mut Dice) -> Term {
    match dice.below(5) {
        0 | 1 => directed(dice, &["", "", "m", "c", "i"], "WFWFNDAHCLZJG", &[1]),
        2 => directed(dice, &["n", "n", "mn", "cn", "in"], "DAHG", &[1]),
        _ => directed(dice, &["", "", "m", "c", "i"], "WF", &[2, 3, 5, FAR, FAR, FAR]),
    }
}

pub(super) fn any_term(dice: &mut Dice) -> Term {
    match dice.below(8) {
        0 => directed(dice, &["", "m", "c", "i"], "NDACLZH", &[2, FAR]),
        1 => directed(dice, &["n", "mn", "cn"], "NNCZ", &[1]),
        2 => directed(dice, &["p", "cp", "mp", "g", "cg", "ig"], "WFWFND", &[FAR]),
        _ => plain_term(dice),
    }
}

pub(super) fn some(dice: &mut Dice, most: usize, make: impl Fn(&mut Dice) -> Term) -> Vec<Lines> {
    lines((0..=dice.below(most)).map(|_| make(dice)))
}

fn pawn_moves(dice: &mut Dice) -> Vec<Lines> {
    let double_steps = [term("imn", "f", 'D', 1), term("im", "f", 'W', 2), term("m", "f", 'D', 1)];
    let takes = [term("c", "f", 'F', 1), term("", "f", 'F', 1), term("c", "s", 'W', 1), term("c", "ff", 'N', 1)];
    match one_in(dice, 4) {
        true => lines([term("m", "f", 'F', 1), term("c", "f", 'W', 1), term("imn", "f", 'A', 1)]),
        false => lines([term("m", "f", 'W', 1), pick(dice, &double_steps), pick(dice, &takes)]),
    }
}

/// Rules of leapers, sliders and pawns under the check rule. `A` is royal.
pub fn random_chess_like_rules(dice: &mut Dice) -> Description {
    let kinds = 3 + dice.below(4);
    with_pieces(dice, kinds, true, |dice| if one_in(dice, 4) { pawn_moves(dice) } else { some(dice, 3, plain_term) })
}

/// Rules with more pawn-like kinds than the generator moves set-wise.
pub fn random_pawn_rules(dice: &mut Dice) -> Description {
    let check = one_in(dice, 2);
    with_pieces(dice, 8, check, pawn_moves)
}

/// Rules that may use every way to move and to take.
pub fn random_rules(dice: &mut Dice) -> Description {
    let (kinds, check) = (2 + dice.below(5), one_in(dice, 3));
    let moves = |dice: &mut Dice| if one_in(dice, 5) { pawn_moves(dice) } else { some(dice, 3, any_term) };
    let mut rules = with_pieces(dice, kinds, check, moves);
    let letters: Vec<_> = rules.pieces.iter().skip(check.into()).map(|piece| piece.letter).collect();
    for piece in &mut rules.pieces {
        if one_in(dice, 3) {
            piece.jumps = some(dice, 2, |dice| directed(dice, &["", "c"], "WF", &[1, 1, FAR]));
        }
        if one_in(dice, 5) {
            piece.sweeps = some(dice, 2, |dice| directed(dice, &[""], "WF", &[1, 3, FAR, FAR]));
        }
        if one_in(dice, 5) {
            piece.shoots = some(dice, 2, any_term);
            piece.shoots.retain(|lines| !lines.term.has('m'));
        }
        piece.max_captures = one_in(dice, 4).then(|| 1 + dice.below(3));
        piece.infects = one_in(dice, 5).then(|| pick(dice, &letters));
        piece.promotes_mid_chain = one_in(dice, 2);
        if !check && one_in(dice, 8) {
            piece.royal = !piece.royal;
        }
    }
    rules
}

fn with_pieces(dice: &mut Dice, kinds: usize, check: bool, moves: impl Fn(&mut Dice) -> Vec<Lines>) -> Description {
    let letters: Vec<_> = ('A'..).take(kinds).collect();
    let mut pieces = Vec::new();
    for &letter in &letters {
        let royal = letter == 'A';
        let mut piece = Piece { letter, royal, moves: moves(dice), ..Piece::default() };
        if !(royal && check) {
            piece.en_passant = !one_in(dice, 3);
            piece.promotes = letters[1..].iter().copied().filter(|_| one_in(dice, 2 * kinds)).collect();
        }
        piece.castles = !royal && one_in(dice, 3);
        pieces.push(piece);
    }
    let [files, ranks] = [(); 2].map(|()| pick(dice, &[2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 8, 8]));
    let forced_capture = pick(dice, &["no", "no", "no", "any", "longest"]);
    Description { files, ranks, check, forced_capture, pieces, ..Description::default() }
}

/// Random rules of each family in turn, on every size of board that there is.
pub fn rules_of_every_size(dice: &mut Dice) -> Vec<Description> {
    let sizes = (2..=12).flat_map(|files| (2..=12).map(move |ranks| (files, ranks)));
    let families = [random_rules, random_chess_like_rules, random_rules, random_pawn_rules];
    let sized = |(files, ranks): (i8, i8)| {
        let family = pick(dice, &families);
        let mut rules = Description { files, ranks, ..family(dice) };
        // Ranges that are limits only on a large board.
        for lines in rules.pieces.iter_mut().flat_map(|piece| piece.moves.iter_mut().chain(&mut piece.sweeps)) {
            if lines.term.range == FAR && !lines.term.has('p') && !lines.term.has('g') && one_in(dice, 4) {
                lines.term.range = pick(dice, &[7, 8, 10]);
            }
        }
        rules
    };
    sizes.filter(|&(files, ranks)| i16::from(files) * i16::from(ranks) <= 128).map(sized).collect()
}
