//! Any mix of keys is either played to its end, or refused with the reason.

use crate::generator::start_of;
use crate::plain::{self, Description};
use evenmatch::{Dice, Game, Rules};
use std::collections::BTreeSet;

const REASONS: [&str; 6] = [
    "a turn has one move",
    "has no move for a drop",
    "cannot be declined",
    "a royal never goes to a hand",
    "no use for health",
    "keeps exactly the royal that it starts with",
];

/// Returns the moves of a random game.
fn play_to_the_end(rules: &Rules, description: &Description, dice: &mut Dice) -> usize {
    let Some(board) = plain::random_battlefield(description, dice) else { return 0 };
    let mut game = Game::new(rules, start_of(rules, &board), None).unwrap();
    let mut left_in_turn = 0;
    while game.outcome().is_none() {
        let position = game.position();
        if position.last_mover() != position.turn() {
            left_in_turn = position.side(position.turn()).len().max(3);
        }
        assert!(left_in_turn > 0 && position.ply() < 400, "no end from {} under\n{}", board.fen(), rules.patch());
        left_in_turn -= 1;
        game.play(game.moves().get(dice.below(game.moves().len())).unwrap()).unwrap();
    }
    game.played().len()
}

#[test]
fn a_thousand_rule_sets_are_played_or_refused() {
    let (mut dice, mut moves, mut given) = (Dice::new(6), 0, BTreeSet::<&str>::new());
    for family in [plain::random_rules, plain::random_rules, plain::random_chess_like_rules].repeat(334) {
        let description = plain::with_clashing_mechanics(family(&mut dice), &mut dice);
        let text = description.toml();
        let clashes = plain::without_clashes(description.clone()).toml() != text;
        match Rules::parse(&text) {
            Ok(rules) => {
                assert!(!clashes, "these rules were not refused:\n{text}");
                moves += play_to_the_end(&rules, &description, &mut dice);
            }
            Err(faults) => {
                let message = faults.to_string();
                let reasons = Vec::from_iter(REASONS.into_iter().filter(|reason| message.contains(reason)));
                assert!(clashes && !reasons.is_empty(), "{message}\n{text}");
                given.extend(reasons);
            }
        }
    }
    assert!(moves > 10_000 && given.len() == REASONS.len(), "{moves} moves, and only {given:?}");
}
