//! Random positions.

use super::description::{Description, Turn};
use super::random::{one_in, pick};
use super::{Board, Man, Square, Wave};
use evenmatch::stats::Dice;

/// A position of pieces and walls in which a game can start, if a few tries find one.
pub fn random_board<'a>(rules: &'a Description, dice: &mut Dice) -> Option<Board<'a>> {
    (0..20).map(|_| scattered(rules, dice)).find(is_playable)
}

/// As [`random_board`], and some have water, mud, wounds, pieces in hand, checks given, or waves to come.
pub fn random_battlefield<'a>(rules: &'a Description, dice: &mut Dice) -> Option<Board<'a>> {
    let is_playable = |board: &Board| is_playable(board) && is_playable(&Board { waves: Vec::new(), ..board.clone() });
    (0..20).map(|_| furnished(scattered(rules, dice), dice)).find(is_playable)
}

fn is_playable(board: &Board) -> bool {
    // In a FEN `K` means the outermost partner, so it cannot name one on file k that has another beyond it.
    let is_hidden = |&(file, rank): &Square| file == 10 && board.men.contains_key(&(11, rank));
    [true, false].iter().all(|&white| board.squares_of(white).next().is_some())
        && !board.castling.iter().any(is_hidden)
        && !(board.rules.check && board.can_take_royal())
        && board.win_after(true, None).is_none()
        && !board.legal_moves().is_empty()
}

fn column(rules: &Description, dice: &mut Dice) -> i8 {
    dice.below(rules.files as usize) as i8
}

pub(super) fn anywhere(rules: &Description, dice: &mut Dice) -> Square {
    (column(rules, dice), dice.below(rules.ranks as usize) as i8)
}

fn scattered<'a>(rules: &'a Description, dice: &mut Dice) -> Board<'a> {
    let mut board = Board::empty(rules, one_in(dice, 2));
    let (royals, partners) = (rules.letters(|piece| piece.royal), rules.letters(|piece| piece.castles));
    let others = rules.letters(|piece| !(piece.royal && rules.check));
    for white in [true, false] {
        let (castles, rank) = (rules.has_castling() && one_in(dice, 2), rules.castling_rank(white));
        let throne = if castles { (column(rules, dice), rank) } else { anywhere(rules, dice) };
        if let Some(letter) = dice.pick(&royals).filter(|_| board.is_free(throne) && !one_in(dice, 10)) {
            board.men.insert(throne, Man::whole(white, letter));
            for corner in [0, rules.files - 1] {
                let (file, nearest) = match rules.castles_to {
                    Some(_) => (pick(dice, &Vec::from_iter(corner.min(throne.0)..=corner.max(throne.0))), 1),
                    None => (corner, 3),
                };
                if castles && (file - throne.0).abs() >= nearest && board.is_free((file, rank)) {
                    board.men.insert((file, rank), Man::whole(white, pick(dice, &partners)));
                    board.castling.insert((file, rank));
                }
            }
        }
        for _ in 0..=dice.below(2 + (rules.files * rules.ranks) as usize / 6) {
            // Double steps and captures en passant need pieces on the second and fifth ranks.
            let square = match one_in(dice, 3) {
                true => (column(rules, dice), rules.rank_for(white, pick(dice, &[1, 4]))),
                false => anywhere(rules, dice),
            };
            if board.is_free(square) {
                board.men.insert(square, Man::whole(white, pick(dice, &others)));
            }
        }
    }
    let walls = (0..pick(dice, &[0, 0, 2, 5])).map(|_| anywhere(rules, dice));
    board.walls = walls.filter(|&square| board.is_free(square)).collect();
    board.crowned = [true, false].into_iter().filter(|&white| !board.royals(white).is_empty()).collect();
    board
}

fn furnished<'a>(mut board: Board<'a>, dice: &mut Dice) -> Board<'a> {
    let rules = board.rules;
    let patches = |dice: &mut Dice| {
        let count = pick(dice, &[0, 0, 1, 2]) * (1 + rules.squares().count() / 10);
        Vec::from_iter((0..count).map(|_| anywhere(rules, dice)))
    };
    board.water = patches(dice).into_iter().filter(|&at| board.is_free(at)).collect();
    board.mud = patches(dice).into_iter().filter(|&at| board.is_free(at) || board.men.contains_key(&at)).collect();
    for man in board.men.values_mut() {
        man.wounds = if one_in(dice, 2) { dice.below(rules.piece(man.letter).health().into()) as u8 } else { 0 };
    }
    let commoners = rules.letters(|piece| !piece.royal);
    let recruit = |dice: &mut Dice| Some(Man::whole(one_in(dice, 2), dice.pick(&commoners)?));
    board.hands = (0..pick(dice, &[0, 0, 0, 1, 3])).filter_map(|_| recruit(dice)).collect();
    board.hands.retain(|man| rules.turn(man.white) != Turn::Each);
    board.hands.sort();
    board.checks = [false, true].map(|white| rules.checks_to_win(white).map_or(0, |n| dice.below(n.into()) as u8));
    board.player_is_white = one_in(dice, 2);
    for _ in 0..pick(dice, &[0, 0, 0, 1, 3]) {
        let mut squares =
            Vec::from_iter(rules.squares().filter(|&at| board.is_free(at) || board.men.contains_key(&at)));
        dice.shuffle(&mut squares);
        squares.truncate(1 + dice.below(3));
        let men = Vec::from_iter(squares.into_iter().filter_map(|at| Some((at, recruit(dice)?))));
        board.waves.extend((!men.is_empty()).then(|| Wave { after: pick(dice, &[1, 1, 2, 3, 5, 8]), men }));
    }
    board
}
