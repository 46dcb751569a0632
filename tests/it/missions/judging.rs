//! A mission's two goals end a game as the plain generator says that the same conditions would in the rules.

use crate::generator::{compiled, end_of, plain_move, start_of};
use crate::plain::{self, Board, Description};
use evenmatch::game::{Goal, Objective};
use evenmatch::rules::{Condition, Kinds};
use evenmatch::{Dice, Game, Rules, board::Side};

fn translated(rules: &Rules, description: &Description, white: bool) -> Condition {
    let kinds =
        |letters: &[char]| rules.kinds().filter(|&kind| letters.contains(&rules.piece(kind).letter())).collect();
    match description.wins(white)[0].clone() {
        plain::Condition::Reach { zone, piece, count } => Condition::Reach {
            zone: rules
                .squares()
                .iter()
                .filter(|at| zone.contains(white, (at.file(), at.rank()), description.ranks))
                .collect(),
            pieces: piece.map_or(Kinds::ALL, |letter| kinds(&[letter])),
            count: count as u8,
        },
        plain::Condition::Capture { kinds: letters, left } => {
            Condition::Capture { kinds: kinds(&letters), left: left as u8 }
        }
        plain::Condition::Checks(count) => Condition::Checks { count },
    }
}

#[test]
fn goals_are_met_when_the_same_wins_would_be() {
    let (mut dice, mut met) = (Dice::new(1), [0; 2]);
    for _ in 0..300 {
        let mut bare = Description { draws: Vec::new(), ..plain::mixed_rules(&mut dice) };
        (bare.both.wins, bare.white.wins, bare.black.wins) = (None, None, None);
        let mut whole = bare.clone();
        [whole.white.wins, whole.black.wins] = [(); 2].map(|()| Some(vec![plain::condition(&bare, &mut dice)]));
        let Some(board) = plain::random_battlefield(&whole, &mut dice) else { continue };
        let (rules, mut board, mut earlier) = (compiled(&bare), Board { checks: [0; 2], ..board }, Vec::new());
        let [own, theirs] = [true, false].map(|white| translated(&rules, &whole, white));
        let objective = Objective { opponent_goal: Some(theirs), ..Objective::new(Side::White, Goal::meeting(own)) };
        let start = start_of(&rules, &Board { rules: &bare, ..board.clone() });
        let mut game = Game::new(&rules, start, Some(objective)).unwrap();
        while let Some(mv) = game.moves().get(dice.below(game.moves().len().max(1))).filter(|_| earlier.len() < 20) {
            game.play(mv).unwrap();
            let next = board.after(&plain_move(&rules, mv));
            earlier.push(std::mem::replace(&mut board, next));
            assert_eq!(end_of(&game), board.end(&earlier), "{mv:?} to {} under\n{}", board.fen(), whole.toml());
        }
        if let Some((Some(white), "goal met")) = end_of(&game) {
            met[usize::from(white)] += 1;
        }
    }
    assert!(met.iter().all(|&count| count >= 10), "{met:?}");
}
