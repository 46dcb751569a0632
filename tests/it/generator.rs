//! The fast move generator equals the plain one.

use crate::plain::{self, BOARD_GAMES, BUILT_IN, Board, Description, End, Family, Scatter};
use evenmatch::board::{Side, Square};
use evenmatch::game::Wave;
use evenmatch::{Game, Move, Position, Rules, stats::Dice};
use std::collections::{BTreeMap, BTreeSet};

const PLIES: usize = 24;

pub fn compiled(description: &Description) -> Rules {
    Rules::parse(&description.toml()).unwrap_or_else(|faults| panic!("{faults}\n{}", description.toml()))
}

/// The position that a plain board is, before any move.
pub fn start_of(rules: &Rules, board: &Board) -> Position {
    let side = |white| if white { Side::White } else { Side::Black };
    let piece = |&((file, rank), man): &(plain::Square, plain::Man)| {
        let kind = rules.kinds().find(|&kind| rules.piece(kind).letter() == man.letter).unwrap();
        (Square::new(file, rank).unwrap(), side(man.white), kind)
    };
    let wave = |wave: &plain::Wave| Wave { after: wave.after, pieces: wave.men.iter().map(piece).collect() };
    let position = Position::parse(rules, &board.fen()).unwrap_or_else(|faults| panic!("{faults}\n{}", rules.patch()));
    position.with_waves(rules, side(board.player_is_white), &Vec::from_iter(board.waves.iter().map(wave)))
}

pub fn plain_move(rules: &Rules, mv: Move) -> plain::Move {
    let square = |square: Square| -> plain::Square { (square.file(), square.rank()) };
    let letter = |kind| rules.piece(kind).letter();
    plain::Move {
        from: square(mv.from()),
        to: square(mv.to()),
        victims: mv.victims().iter().map(square).collect(),
        promotion: mv.promotion().map(letter),
        partner: mv.partner().map(|(from, to)| (square(from), square(to))),
        dropped: mv.dropped().map(letter),
        is_pass: mv.is_pass(),
    }
}

pub fn end_of(game: &Game) -> Option<End> {
    game.outcome().map(|outcome| (outcome.winner.map(|winner| winner == Side::White), outcome.ending.name()))
}

/// Where the board fits the narrow grid, that lists the same moves in the same order, and they lead to the same.
fn compare_geometries(game: &Game, story: &dyn Fn() -> String) {
    let (rules, position, moves) = (game.rules(), game.position(), game.moves());
    let Some(narrow_rules) = rules.narrow() else { return };
    let narrow = position.on();
    let narrow_moves = narrow.legal_moves(narrow_rules).unwrap();
    assert_eq!(narrow_moves.len(), moves.len(), "narrow and wide {}", story());
    for (index, (narrow_move, mv)) in narrow_moves.iter().zip(moves.iter()).enumerate() {
        let (narrow_next, next) = (narrow.after(narrow_rules, narrow_move), position.after(rules, mv));
        assert_eq!(
            (narrow_moves.get(index), narrow_move.on(), narrow_next.fen(narrow_rules), narrow_next.hash()),
            (Some(narrow_move), mv, next.fen(rules), next.hash()),
            "narrow and wide {}",
            story()
        );
        assert_eq!(narrow_next.winner(), next.winner(), "narrow and wide {}", story());
    }
}

/// A move, with the position that it leads to in both generators.
struct Branch<'a> {
    mv: Move,
    position: Position,
    board: Board<'a>,
}

fn compare_moves<'a>(game: &Game, board: &Board<'a>, story: &dyn Fn() -> String) -> Vec<Branch<'a>> {
    let (rules, moves) = (game.rules(), game.moves());
    assert!(moves.iter().map(Some).chain([None]).eq((0..=moves.len()).map(|index| moves.get(index))));
    let (fast, slow) = (BTreeSet::from_iter(moves.iter().map(|mv| plain_move(rules, mv))), board.legal_moves());
    let (invented, missed) = (Vec::from_iter(fast.difference(&slow)), Vec::from_iter(slow.difference(&fast)));
    assert!(fast == slow, "invented {invented:?} and missed {missed:?} {}", story());
    assert_eq!(fast.len(), moves.len(), "a move is listed twice {}", story());
    let branch = |mv| {
        let (position, board) = (game.position().after(rules, mv), board.after(&plain_move(rules, mv)));
        assert_eq!(position.fen(rules), board.fen(), "after {mv:?} {}", story());
        if board.won.is_none_or(|(_, ending)| ending == "goal met") {
            let winner = position.winner().map(|winner| winner == Side::White);
            assert_eq!(winner, board.won.and_then(|(winner, _)| winner), "the winner by {mv:?} {}", story());
        }
        Branch { mv, position, board }
    };
    moves.iter().map(branch).collect()
}

/// What is rare in random play is sought out: en passant, castling, a repetition, or else a capture or a push.
fn choose(branches: &[Branch], earlier: &[Position], dice: &mut Dice) -> usize {
    let wishes: [&dyn Fn(&Branch) -> bool; 4] = [
        &|next| next.board.double_step.is_some() && next.board.usable_double_step().is_some(),
        &|next| next.mv.castles(),
        &|next| earlier.contains(&next.position),
        &|next| (next.mv.victims().any() || next.mv.is_push()) && next.board.won.is_none(),
    ];
    for wish in wishes {
        let fitting = Vec::from_iter((0..branches.len()).filter(|&index| wish(&branches[index])));
        if let Some(index) = dice.pick(&fitting).filter(|_| dice.below(3) == 0) {
            return index;
        }
    }
    dice.below(branches.len())
}

/// The positions that were compared, and the ways in which games ended.
#[derive(Default)]
struct Coverage {
    positions: usize,
    endings: BTreeSet<&'static str>,
}

impl Coverage {
    /// Plays a random game with both generators.
    fn compare_along_a_game(&mut self, rules: &Rules, start: Option<Board>, dice: &mut Dice) {
        let Some(start) = start else { return };
        let mut game = Game::new(rules, start_of(rules, &start), None).unwrap();
        let (mut board, mut boards, mut positions) = (start.clone(), Vec::new(), Vec::new());
        for _ in 0..PLIES {
            let story = || {
                let played = Vec::from_iter(game.turns().map(|(before, mv)| mv.text(rules, &before))).join(" ");
                let waves = format!("{:?} for White: {}", start.waves, start.player_is_white);
                format!("in {}\nfrom {} by {played}\nwith {waves}\n{}", board.fen(), start.fen(), rules.patch())
            };
            self.positions += 1;
            assert_eq!(end_of(&game), board.end(&boards), "the end {}", story());
            if let Some((_, ending)) = end_of(&game) {
                self.endings.insert(ending);
                return;
            }
            compare_geometries(&game, &story);
            let mut branches = compare_moves(&game, &board, &story);
            boards.push(board.clone());
            positions.push(*game.position());
            for (index, next) in branches.iter().enumerate() {
                let siblings = branches[..index].iter().rev().take(8).map(|other| (&other.position, &other.board));
                for (position, board) in positions.iter().zip(&boards).chain(siblings) {
                    let fast = [*position == next.position, position.hash() == next.position.hash()];
                    assert_eq!(fast, [board.repeats(&next.board); 2], "a repetition by {:?} {}", next.mv, story());
                }
            }
            let chosen = branches.swap_remove(choose(&branches, &positions, dice));
            game.play(chosen.mv).unwrap();
            board = chosen.board;
        }
    }
}

fn compare_under_random_rules(rule_sets: usize, describe: Family, scatter: Scatter) -> Coverage {
    let (mut dice, mut coverage) = (Dice::new(1), Coverage::default());
    for _ in 0..rule_sets {
        let description = describe(&mut dice);
        let rules = compiled(&description);
        (0..2).for_each(|_| coverage.compare_along_a_game(&rules, scatter(&description, &mut dice), &mut dice));
    }
    assert!(coverage.positions > 12 * rule_sets, "only {} positions were compared", coverage.positions);
    coverage
}

#[test]
fn agrees_on_random_layouts_of_the_built_in_rules() {
    let mut dice = Dice::new(1);
    for (names, games) in [(&BUILT_IN[..], 40), (&BOARD_GAMES, 12)] {
        for name in names {
            let (rules, description, mut coverage) =
                (Rules::load(name).unwrap(), plain::built_in(name), Coverage::default());
            for scatter in [plain::random_board, plain::random_battlefield].into_iter().cycle().take(games) {
                coverage.compare_along_a_game(&rules, scatter(&description, &mut dice), &mut dice);
            }
            assert!(coverage.positions > 4 * games, "{name}: only {} positions were compared", coverage.positions);
        }
    }
}

#[test]
fn agrees_under_random_rules() {
    compare_under_random_rules(400, plain::random_rules, plain::random_board);
}

#[test]
fn agrees_on_checks_and_pins_of_random_leapers_and_sliders() {
    compare_under_random_rules(200, plain::random_chess_like_rules, plain::random_board);
}

#[test]
fn agrees_with_many_pawn_like_kinds() {
    compare_under_random_rules(100, plain::random_pawn_rules, plain::random_board);
}

/// Rules that use no mechanic take the short way through the generator, until the position has one.
#[test]
fn agrees_on_terrain_hands_and_waves_under_simple_rules() {
    compare_under_random_rules(100, plain::random_rules, plain::random_battlefield);
}

#[test]
fn agrees_with_all_keys_mixed() {
    let coverage = compare_under_random_rules(400, plain::mixed_rules, plain::random_battlefield);
    assert_eq!(coverage.endings.len(), 9, "{:?}", coverage.endings);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn agrees_with_all_keys_mixed_at_length() {
    // Dice of their own, so that these are not the quick test's rules again.
    let describe = |dice: &mut Dice| plain::mixed_rules(&mut Dice::new(dice.below(usize::MAX) as u64));
    compare_under_random_rules(1200, describe, plain::random_battlefield);
}

#[test]
fn agrees_on_boards_of_every_size() {
    let (mut dice, mut compared) = (Dice::new(1), BTreeMap::<_, Coverage>::new());
    // Many games end at once, so each size gets new rules until it has had its share of positions.
    for round in 0..40 {
        for description in plain::rules_of_every_size(&mut dice) {
            let coverage = compared.entry((description.files, description.ranks)).or_default();
            if coverage.positions < 40 {
                let (description, scatter): (_, Scatter) = match round % 2 {
                    0 => (description, plain::random_board),
                    _ => (plain::with_mechanics(description, &mut dice), plain::random_battlefield),
                };
                coverage.compare_along_a_game(&compiled(&description), scatter(&description, &mut dice), &mut dice);
            }
        }
    }
    assert_eq!(compared.len(), 118);
    assert!(compared.values().all(|coverage| coverage.positions >= 40));
}
