//! Zones, ways to win, blasts, health and the other keys, mixed into rules at random.

use super::betza::Lines;
use super::description::{Condition, Description, Limits, Piece, Terms, Turn};
use super::random::{any_term, directed, one_in, pick, some};
use super::scatter::anywhere;
use super::zone::{Area, Spelling, Zone};
use super::{random_chess_like_rules, random_pawn_rules, random_rules};
use evenmatch::stats::Dice;

/// Rules of any family that may use every key.
pub fn mixed_rules(dice: &mut Dice) -> Description {
    let family = pick(dice, &[random_rules, random_rules, random_chess_like_rules, random_pawn_rules]);
    with_mechanics(family(dice), dice)
}

/// Adds keys that the manual allows together. The board's size must be settled, since zones depend on it.
pub fn with_mechanics(rules: Description, dice: &mut Dice) -> Description {
    without_clashes(with_clashing_mechanics(rules, dice))
}

/// The rules without the keys that the manual says are refused, and no others.
pub fn without_clashes(mut rules: Description) -> Description {
    let (royals, check) = (rules.letters(|piece| piece.royal), rules.check);
    for piece in &mut rules.pieces {
        piece.may_decline &= !piece.promotes_mid_chain;
        piece.returns_as.take_if(|letter| royals.contains(letter));
        if check {
            piece.becomes.take_if(|letter| piece.royal != royals.contains(letter));
            piece.leaves.take_if(|letter| royals.contains(letter));
            piece.health.take_if(|_| piece.royal);
        }
    }
    let clashes = |turn| (check && turn != Turn::Moves(1)) || (rules.drops && turn == Turn::Each);
    if clashes(rules.turn(true)) || clashes(rules.turn(false)) {
        for terms in [&mut rules.both, &mut rules.white, &mut rules.black] {
            terms.turn.take_if(|turn| clashes(*turn));
        }
    }
    rules
}

/// As [`with_mechanics`], with no regard for what is refused.
pub fn with_clashing_mechanics(mut rules: Description, dice: &mut Dice) -> Description {
    // A few keys at a time leave the engine on its fast paths, and many at a time test how they meet.
    let rarity = pick(dice, &[2, 4, 4, 12]);
    let [for_pieces, for_game] = [dice.below(usize::MAX), dice.below(usize::MAX)].map(|seed| seed as u64);
    game_keys(&mut rules, rarity, &mut Dice::new(for_game));
    let mut pieces = rules.pieces.clone();
    for piece in &mut pieces {
        // Each piece draws the same choice of keys, and then takes each of those by chance.
        let mut choice = Dice::new(for_pieces);
        piece_keys(piece, &rules, dice, |dice| one_in(&mut choice, rarity) && one_in(dice, 2));
    }
    Description { pieces, ..rules }
}

fn piece_keys(piece: &mut Piece, rules: &Description, dice: &mut Dice, mut takes: impl FnMut(&mut Dice) -> bool) {
    let letters = rules.letters(|_| true);
    let mut leaps = |atoms: &str| -> Vec<Lines> {
        if takes(dice) { some(dice, 2, |dice| directed(dice, &[""], atoms, &[1])) } else { Vec::new() }
    };
    (piece.flanks, piece.pushes) = (leaps("WF"), leaps("WF"));
    (piece.blasts, piece.explodes) = (leaps("WFWFND"), leaps("WFWFNA"));
    [piece.becomes, piece.leaves, piece.returns_as] = [(); 3].map(|()| takes(dice).then(|| pick(dice, &letters)));
    [piece.home, piece.confined, piece.promotes_in, piece.drops_in, piece.en_passant_from] =
        [2, 5, 2, 3, 3].map(|areas| takes(dice).then(|| zone(rules, areas, dice)));
    [piece.may_decline, piece.must_capture, piece.blast_proof, piece.flies] = [(); 4].map(|()| takes(dice));
    piece.health = (takes(dice) | takes(dice)).then(|| pick(dice, &[2, 2, 3, 9]));
    piece.damage = takes(dice).then(|| pick(dice, &[2, 2, 3, 9]));
    if takes(dice) {
        piece.immune = letters.iter().copied().filter(|_| !one_in(dice, 3)).collect();
    }
    if takes(dice) {
        for spelling in [Spelling::Words, Spelling::Named].into_iter().take(1 + dice.below(2)) {
            piece.moves_in.push((Zone { spelling, ..zone(rules, 3, dice) }, some(dice, 2, any_term)));
        }
    }
    // Keys that would mean nothing.
    piece.en_passant_from.take_if(|_| !piece.en_passant);
    piece.promotes_in.take_if(|_| piece.promotes.is_empty());
    piece.may_decline &= !piece.promotes.is_empty();
    piece.returns_as.take_if(|_| !rules.drops || piece.royal);
}

fn game_keys(rules: &mut Description, rarity: usize, dice: &mut Dice) {
    rules.drops = one_in(dice, 1 + rarity);
    rules.both = Terms { forced_capture: None, ..terms(rules, rarity, dice) };
    (rules.white, rules.black) = (terms(rules, 3 * rarity, dice), terms(rules, 3 * rarity, dice));
    if rules.has_castling() && rules.files >= 3 && one_in(dice, 2) {
        let left = dice.below(rules.files as usize - 1) as i8;
        let right = pick(dice, &Vec::from_iter(left + 1..rules.files));
        let rank = i8::from(rules.ranks > 4 && one_in(dice, 4));
        rules.castles_to = Some([(left, rank), (right, rank)]);
    }
    if one_in(dice, rarity) {
        let letters = rules.letters(|_| true);
        let army = |dice: &mut Dice| (0..=dice.below(2)).map(|_| pick(dice, &letters)).collect();
        rules.draws = (0..20).map(|_| [army(dice), army(dice)]).collect();
    }
    if one_in(dice, 2) {
        let (quiet_limit, ply_limit) = (pick(dice, &[0, 3, 4, 8, 100]), pick(dice, &[5, 15, 400, 400]));
        let repetitions = pick(dice, &[0, 2, 2, 3]);
        rules.limits = Some(Limits { quiet_limit, repetitions, ply_limit });
        rules.repeating_loses = repetitions > 0 && one_in(dice, 2);
    }
}

fn terms(rules: &Description, rarity: usize, dice: &mut Dice) -> Terms {
    let turns = [Turn::Moves(1), Turn::Moves(2), Turn::Moves(2), Turn::Moves(3), Turn::Each, Turn::Each];
    Terms {
        wins: one_in(dice, rarity).then(|| (0..=dice.below(2)).map(|_| condition(rules, dice)).collect()),
        no_moves: one_in(dice, rarity).then(|| pick(dice, &["loss", "draw", "win"])),
        forced_capture: one_in(dice, rarity).then(|| pick(dice, &["no", "any", "longest"])),
        may_pass: one_in(dice, rarity).then(|| !one_in(dice, 4)),
        turn: one_in(dice, rarity).then(|| pick(dice, &turns)),
    }
}

pub fn condition(rules: &Description, dice: &mut Dice) -> Condition {
    let letters = rules.letters(|_| true);
    let letter = pick(dice, &letters);
    match dice.below(3) {
        0 if rules.pieces.iter().any(|piece| piece.royal) => Condition::Checks(1 + dice.below(3) as u8),
        1 => {
            let odds = pick(dice, &[1, 2, 100]);
            let kinds = letters.into_iter().filter(|&other| other == letter || one_in(dice, odds)).collect();
            Condition::Capture { kinds, left: pick(dice, &[0, 0, 1, 2]) }
        }
        _ => {
            let zone = zone(rules, 2, dice);
            let room = |white| rules.squares().filter(|&at| zone.contains(white, at, rules.ranks)).count();
            let count = pick(dice, &[1, 1, 2, 3]).min(room(true)).min(room(false)).max(1);
            Condition::Reach { zone, piece: (!one_in(dice, 3)).then_some(letter), count }
        }
    }
}

fn zone(rules: &Description, most_areas: usize, dice: &mut Dice) -> Zone {
    let areas = |dice: &mut Dice| (0..=dice.below(most_areas)).map(|_| area(rules, dice)).collect();
    let black = one_in(dice, 4).then(|| if one_in(dice, 4) { Vec::new() } else { areas(dice) });
    Zone { white: areas(dice), black, spelling: pick(dice, &[Spelling::Words, Spelling::List, Spelling::Named]) }
}

fn area(rules: &Description, dice: &mut Dice) -> Area {
    let (one, other) = (anywhere(rules, dice), anywhere(rules, dice));
    match dice.below(20) {
        0 => Area::Board,
        1..4 => Area::Square(one),
        4..7 => Area::File(one.0),
        7..13 => Area::Rank(one.1),
        _ => Area::Rectangle((one.0.min(other.0), one.1.min(other.1)), (one.0.max(other.0), one.1.max(other.1))),
    }
}
