//! What holds in every position of every game.

use crate::generator::{compiled, start_of};
use crate::plain::{self, BOARD_GAMES, BUILT_IN, Description};
use evenmatch::board::{Side, Square};
use evenmatch::bot::audit;
use evenmatch::game::{Goal, Objective, PlayError, Step};
use evenmatch::{Game, Move, Player, Position, Rules, stats::Dice};
use std::collections::{BTreeMap, BTreeSet};

fn texts_round_trip(rules: &Rules, position: &Position) {
    // No text holds the waves, or how far a turn has come.
    if position.last_mover() == position.turn() || position.waves().next().is_some() {
        return;
    }
    // A game goes on for a move after a side has blown up its last piece, or its last wave has found no room.
    if position.side(!position.turn()).is_empty() {
        return;
    }
    for text in [position.text(rules), position.fen(rules)] {
        let read = Position::parse(rules, &text).unwrap_or_else(|faults| panic!("{faults}\n{}", rules.patch()));
        assert!(read == *position, "{text} reads as {} under\n{}", read.fen(rules), rules.patch());
        assert_eq!(read.hash(), position.hash(), "the running hash of {text} under\n{}", rules.patch());
    }
}

fn move_texts_round_trip(game: &Game) {
    // Each text finds its own move, so no two are alike.
    for mv in game.moves().iter() {
        let text = game.move_text(mv);
        assert_eq!(game.find_move(&text), Some(mv), "{text} in {}", described(game.rules(), game.position()));
    }
}

fn described(rules: &Rules, position: &Position) -> String {
    format!("{} under\n{}", position.fen(rules), rules.patch())
}

/// The search and the solver ask for less than the whole list.
fn shortcuts_agree_with_the_full_list(rules: &Rules, position: &Position) {
    let all = position.legal_moves(rules).unwrap();
    let mut captures = [audit::captures(rules, position), all.iter().filter(|mv| mv.victims().any()).collect()];
    captures.iter_mut().for_each(|list| list.sort());
    assert_eq!(captures[0], captures[1], "the captures in {}", described(rules, position));
    assert!(!all.is_empty() || !audit::surely_moves(rules, position), "no move in {}", described(rules, position));
}

fn steps_rebuild_the_next_position(rules: &Rules, position: &Position, mv: Move) {
    let whole = |kind| rules.piece(kind).health();
    let contents = |position: &Position| {
        let piece = |(at, side, kind)| (at, (side, kind, whole(kind) - position.health_on(rules, at)));
        let hands = Side::BOTH.map(|side| Vec::from_iter(rules.kinds().map(|kind| position.in_hand(side, kind))));
        (BTreeMap::from_iter(position.pieces().map(piece)), hands)
    };
    let ((mut board, mut hands), us) = (contents(position), position.turn());
    for step in mv.steps(rules, position) {
        let is_sound = match step {
            Step::Move { from, to } => board.remove(&from).is_some_and(|piece| board.insert(to, piece).is_none()),
            Step::Take { at } => board.remove(&at).is_some(),
            Step::Convert { at, into } => board.insert(at, (us, into, 0)).is_none(),
            Step::Promote { at, into } => {
                board.get_mut(&at).map(|piece| *piece = (us, into, piece.2.min(whole(into) - 1))).is_some()
            }
            Step::Wound { at, health } => board.get_mut(&at).map(|piece| piece.2 = whole(piece.1) - health).is_some(),
            Step::Stow { side, kind } => {
                hands[side as usize][kind.index()] += 1;
                true
            }
            Step::Drop { at, kind } => {
                hands[us as usize][kind.index()] -= 1;
                board.insert(at, (us, kind, 0)).is_none()
            }
            Step::Appear { at, side, kind } => board.insert(at, (side, kind, 0)).is_none(),
        };
        let is_grounded = position.walls().iter().all(|wall| !board.contains_key(&wall));
        assert!(is_sound && is_grounded, "{step:?} of {mv:?} in {}", described(rules, position));
    }
    assert_eq!((board, hands), contents(&position.after(rules, mv)), "{mv:?} in {}", described(rules, position));
}

/// Cuts a text between all letters that do not belong together.
fn parts(text: &str, belong: fn(char, char) -> bool) -> Vec<String> {
    Vec::from_iter(text.chars()).chunk_by(|&one, &next| belong(one, next)).map(String::from_iter).collect()
}

/// Moves that were legal earlier in the game are the likeliest to be played by mistake.
fn only_legal_moves_are_played(game: &Game, earlier: &BTreeSet<Move>) {
    let (legal, mut trial) = (BTreeSet::from_iter(game.moves().iter()), game.clone());
    for &mv in earlier.difference(&legal) {
        assert_eq!(trial.play(mv), Err(PlayError::Illegal), "{mv:?} in {}", game.position().text(game.rules()));
    }
    assert!(trial.position() == game.position() && trial.played() == game.played());
    assert!(legal.iter().all(|&mv| game.moves().contains(mv)));
}

/// The mirror turns the board round and swaps the colours, since Black's left is White's right.
fn mirrored_position_has_mirrored_moves(rules: &Rules, position: &Position) {
    let corner = rules.squares().iter().last().unwrap();
    let turned = |at: Square| Square::new(corner.file() - at.file(), corner.rank() - at.rank()).unwrap();
    let turned_name = |name: &str| Square::parse(name).map_or(name.to_owned(), |at| turned(at).to_string());
    let other_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let other_corner = |right| "KQkq".find(right).map_or(right, |index| b"qkQK"[index].into());
    let fen = position.fen(rules);
    let fields: Vec<_> = fen.split(' ').collect();
    let mirrored = [
        parts(fields[0], |one, next| one.is_numeric() && next.is_numeric())
            .iter()
            .rev()
            .flat_map(|part| part.chars())
            .map(other_case)
            .collect(),
        if position.turn() == Side::White { "b" } else { "w" }.to_owned(),
        fields[2].chars().map(other_corner).collect(),
        parts(fields[3], |_, next| next.is_numeric()).iter().map(|name| turned_name(name)).collect(),
    ];
    let moves = |position: &Position, view: &dyn Fn(Square) -> Square| {
        let seen = |mv: Move| {
            (view(mv.from()), view(mv.to()), mv.victims().iter().map(view).collect::<BTreeSet<_>>(), mv.promotion())
        };
        let mut moves: Vec<_> = position.legal_moves(rules).unwrap().iter().map(seen).collect();
        moves.sort();
        moves
    };
    let mirrored = Position::parse(rules, &mirrored.join(" ")).unwrap();
    assert_eq!(moves(&mirrored, &turned), moves(position, &|at| at), "{fen} under\n{}", rules.patch());
}

/// Returns the game, which stops after some moves if it has not ended.
fn check_a_game<'r>(rules: &'r Rules, start: Position, moves: usize, dice: &mut Dice) -> Game<'r> {
    let (mut game, mut earlier) = (Game::new(rules, start, None).unwrap(), BTreeSet::new());
    while game.outcome().is_none() && game.played().len() < moves {
        texts_round_trip(rules, game.position());
        move_texts_round_trip(&game);
        game.moves().iter().for_each(|mv| steps_rebuild_the_next_position(rules, game.position(), mv));
        earlier.extend(game.moves().iter());
        game.play(game.moves().get(dice.below(game.moves().len())).unwrap()).unwrap();
        shortcuts_agree_with_the_full_list(rules, game.position());
        only_legal_moves_are_played(&game, &earlier);
    }
    assert_eq!(audit::first_wrong_evaluation(&game), None, "the evaluation from {}", described(rules, &start));
    assert_eq!(game.outcome().is_some(), game.moves().is_empty());
    game
}

/// For rules without zones, which treat the sides alike. Returns the number of positions checked.
fn check_an_even_game(rules: &Rules, start: Position, moves: usize, dice: &mut Dice) -> usize {
    let game = check_a_game(rules, start, moves, dice);
    game.turns().for_each(|(position, _)| mirrored_position_has_mirrored_moves(rules, &position));
    game.played().len()
}

fn check_a_random_layout(rules: &Rules, description: &Description, dice: &mut Dice) -> usize {
    plain::random_board(description, dice)
        .map_or(0, |board| check_an_even_game(rules, start_of(rules, &board), 30, dice))
}

#[test]
fn hold_under_the_built_in_rules() {
    let mut dice = Dice::new(2);
    for name in BUILT_IN {
        let (rules, description) = (Rules::load(name).unwrap(), plain::built_in(name));
        let mut checked: usize = (0..40).map(|_| check_a_random_layout(&rules, &description, &mut dice)).sum();
        for start in Position::start(&rules).into_iter().cycle().take(5) {
            checked += check_an_even_game(&rules, start, usize::MAX, &mut dice);
        }
        assert!(checked > 500, "{name}: only {checked} positions were checked");
    }
}

#[test]
fn hold_in_the_built_in_board_games() {
    let mut dice = Dice::new(2);
    for name in BOARD_GAMES {
        let rules = Rules::load(name).unwrap();
        let game = check_a_game(&rules, Position::start(&rules).unwrap(), 150, &mut dice);
        assert!(game.played().len() > 10, "{name}");
    }
}

#[test]
fn hold_with_all_keys_mixed() {
    let (mut dice, mut checked) = (Dice::new(2), 0);
    for _ in 0..400 {
        let description = plain::mixed_rules(&mut dice);
        let (rules, board) = (compiled(&description), plain::random_battlefield(&description, &mut dice));
        checked +=
            board.map_or(0, |board| check_a_game(&rules, start_of(&rules, &board), 30, &mut dice).played().len());
    }
    assert!(checked > 3000, "only {checked} positions were checked");
}

#[test]
fn hold_under_random_rules() {
    let (mut dice, mut checked) = (Dice::new(2), 0);
    for _ in 0..400 {
        let description = plain::random_rules(&mut dice);
        checked += check_a_random_layout(&Rules::parse(&description.toml()).unwrap(), &description, &mut dice);
    }
    assert!(checked > 4000, "only {checked} positions were checked");
}

#[test]
fn hold_on_boards_of_every_size() {
    let (mut dice, mut checked) = (Dice::new(2), 0);
    for description in plain::rules_of_every_size(&mut dice) {
        checked += check_a_random_layout(&Rules::parse(&description.toml()).unwrap(), &description, &mut dice);
    }
    assert!(checked > 1200, "only {checked} positions were checked");
}

#[test]
fn bots_play_the_same_games_on_both_geometries() {
    let (mut dice, mut compared) = (Dice::new(4), 0);
    for name in ["easy", "good", "casual", "search:nodes=400:blind=0.2", "mcts:playouts=8"].repeat(24) {
        let description = [plain::random_rules, plain::mixed_rules][dice.below(2)](&mut dice);
        let rules = compiled(&description);
        let Some(board) = plain::random_battlefield(&description, &mut dice) else { continue };
        let (start, player) = (start_of(&rules, &board), Player::parse(name, &rules).unwrap());
        let goals = [Goal::Defeat, Goal::Reach(rules.squares().first().unwrap().bit(), None)];
        let objective = Some(Objective {
            player: Side::Black,
            goal: dice.pick(&goals).unwrap(),
            move_limit: Some(8),
            opponent_goal: None,
        });
        let [wide, narrow] = audit::self_play(&player, &Game::new(&rules, start, objective).unwrap());
        assert_eq!(wide, narrow, "{name} in {} under\n{}", board.fen(), rules.patch());
        compared += wide.unwrap().len();
    }
    assert!(compared > 400, "only {compared} moves were compared");
}

#[test]
fn random_chess_games_agree_with_cozy_chess() {
    let (rules, mut dice) = (Rules::load("chess").unwrap(), Dice::new(3));
    let uci = |mv: Move| {
        let promotion = mv.promotion().map(|kind| rules.piece(kind).letter().to_ascii_lowercase());
        format!("{}{}{}", mv.from(), mv.to(), String::from_iter(promotion))
    };
    for _ in 0..100 {
        let (mut ours, mut theirs) = (Position::start(&rules).unwrap(), cozy_chess::Board::default());
        for _ in 0..200 {
            let mut our_moves: Vec<_> = ours.legal_moves(&rules).unwrap().iter().map(|mv| (uci(mv), mv)).collect();
            let mut their_moves = BTreeMap::new();
            theirs.generate_moves(|moves| {
                let text = |mv| cozy_chess::util::display_uci_move(&theirs, mv).to_string();
                their_moves.extend(moves.into_iter().map(|mv| (text(mv), mv)));
                false
            });
            our_moves.sort();
            assert!(our_moves.iter().map(|(text, _)| text).eq(their_moves.keys()), "{theirs}");
            assert!(ours.fen(&rules).split(' ').take(3).eq(theirs.to_string().split(' ').take(3)), "{theirs}");
            let Some((text, mv)) = our_moves.get(dice.below(our_moves.len())) else { break };
            ours = ours.after(&rules, *mv);
            theirs.play(their_moves[text]);
        }
    }
}
